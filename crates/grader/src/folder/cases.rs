//! A folder's cases: the stored ones with their answers, and after them the `generated` ones.

use std::sync::Arc;

use ladderpipe_io::{BytePair, BytePairs, Message, SourceFile, without_byte_order_mark};
use ladderpipe_runner::Invocation;
use rayon::prelude::*;

use super::layout::FolderKind;
use super::programs::{OwnProgram, Printed};
use super::{MOST_BYTES, ProblemFolder};
use crate::error::Error;
use crate::problem::{
    AnyProblem, Cases, InputCheck, ListedCase, OutputCheck, Test, ungroup_if_alike,
};

/// The stored tests are held in memory, and may take this much of it.
const MOST_STORED_BYTES: u64 = 4 << 30;
/// A validator that rejects an input is tried on this many others.
const USUAL_INPUTS: usize = 5;

/// Which generated cases are made.
#[derive(Clone, Copy, Default)]
pub(crate) struct Draw {
    /// It chooses the generators' seeds, which otherwise count from 1.
    pub(crate) seed: Option<u64>,
    /// Marks may not depend on the machine's speed, nor on a case that the validator rejects.
    pub(crate) is_for_marks: bool,
}

/// An input, and the answer that is stored with it.
#[derive(Clone)]
pub(super) struct StoredTest {
    pub(super) input: Arc<[u8]>,
    pub(super) answer: Option<Arc<[u8]>>,
}

/// A case whose answer is still to be settled.
struct OpenCase {
    id: String,
    /// Its files, or why they cannot be read.
    stored: Result<StoredTest, Message>,
}

impl ProblemFolder {
    /// Fails if the folder alone gives nothing to judge by.
    pub(crate) fn check_for_cases(&self) -> Result<(), Error> {
        let layout = &self.layout;
        let has_answer = layout.stored.pairs.iter().any(|pair| pair.answer.is_some())
            || layout.fixed_generators.iter().any(|(_, answer)| answer.is_some());
        let has_input = !layout.stored.pairs.is_empty() || layout.makes_inputs();
        let why = match (has_input, has_answer || layout.reference.is_some()) {
            (true, true) => return Ok(()),
            (true, false) => Message::new("folder-has-no-answer"),
            (false, _) => Message::new("folder-has-no-test"),
        };
        Err(Error::Unjudgeable { folder: self.path.clone(), why })
    }

    /// Builds its programs side by side. One that does not build is reported when it is needed.
    pub(crate) fn build_programs(&self) {
        let is_used = |program: &&OwnProgram| {
            // A package has every answer, and its validators are asked only after a failure.
            self.layout.kind != FolderKind::Icpc
                || self.layout.checkers.iter().any(|checker| checker.name == program.name)
        };
        let programs: Vec<&OwnProgram> = self.layout.programs().filter(is_used).collect();
        programs.into_par_iter().with_max_len(1).for_each(|program| {
            self.host.build(program).ok();
        });
    }

    /// Its cases or, in their place, the user's `own`; and what the user should know about them.
    pub(crate) fn make_cases(
        self: &Arc<Self>,
        own: Option<&BytePairs>,
        draw: Draw,
    ) -> Result<(Cases, Vec<Message>), Error> {
        self.build_programs();
        for checker in &self.layout.checkers {
            self.host.build(checker)?;
        }
        let stored = own.unwrap_or(&self.layout.stored);
        let mut warnings = stored.warnings.clone();
        let mut open_cases = self.stored_cases(&stored.pairs)?;
        if own.is_none() {
            open_cases.extend(self.fixed_cases()?);
        }
        let mut cases = self.answered(open_cases, &mut warnings)?;
        ungroup_if_alike(&mut cases);
        if own.is_none() {
            let generated = self.generated(&cases, draw, &mut warnings)?;
            cases.extend(generated);
        }
        let tests: Vec<&Test> = cases.iter().filter_map(|case| case.test.as_ref().ok()).collect();
        let spread = tests.iter().step_by(tests.len().div_ceil(USUAL_INPUTS).max(1));
        self.usual_inputs.get_or_init(|| spread.map(|test| Arc::clone(&test.input)).collect());
        if draw.is_for_marks {
            cases.par_iter_mut().try_for_each(|case| self.validate(case))?;
        }
        if cases.is_empty() {
            return Err(Error::BrokenProblem(
                Message::new("folder-gives-no-case").with("path", self.path.display()),
            ));
        }
        let cases: Cases = cases.into_iter().collect();
        Ok((cases.of_problem(Arc::clone(self) as Arc<dyn AnyProblem>), warnings))
    }

    fn validate(&self, case: &mut ListedCase) -> Result<(), Error> {
        if let Ok(test) = &case.test
            && let InputCheck::Illegal(why) = self.check_input(test)?
        {
            case.test = Err(why);
        }
        Ok(())
    }

    fn stored_cases(&self, pairs: &[BytePair]) -> Result<Vec<OpenCase>, Error> {
        let files = pairs.iter().flat_map(|pair| pair.answer.iter().chain([&pair.input]));
        if files.map(SourceFile::size).fold(0, u64::saturating_add) > MOST_STORED_BYTES {
            let why = Message::new("folder-tests-too-large").with("path", self.path.display());
            return Err(Error::BrokenProblem(why.with("most", MOST_STORED_BYTES >> 30)));
        }
        Ok(pairs
            .par_iter()
            .map(|pair| OpenCase { id: pair.id.clone(), stored: self.read(pair) })
            .collect())
    }

    pub(super) fn read(&self, pair: &BytePair) -> Result<StoredTest, Message> {
        self.with_answer(read_whole(&pair.input)?, pair.answer.as_ref())
    }

    fn with_answer(
        &self,
        input: Arc<[u8]>,
        answer: Option<&SourceFile>,
    ) -> Result<StoredTest, Message> {
        Ok(StoredTest { input: self.as_input(input), answer: answer.map(read_whole).transpose()? })
    }

    /// testcase.ac's inputs are lines of text, which Git for Windows checks out with CRLF.
    pub(super) fn as_input(&self, bytes: Arc<[u8]>) -> Arc<[u8]> {
        let is_tidy = bytes.last().is_none_or(|&last| last == b'\n') && !bytes.contains(&b'\r');
        if is_tidy || self.layout.kind != FolderKind::TestcaseAc {
            return bytes;
        }
        let mut text = Vec::with_capacity(bytes.len() + 1);
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            text.extend_from_slice(line.strip_suffix(b"\r").unwrap_or(line));
            text.push(b'\n');
        }
        text.into()
    }

    /// The inputs that are too large to store, and the empty one of a problem that reads nothing.
    fn fixed_cases(&self) -> Result<Vec<OpenCase>, Error> {
        let mut open_cases = Vec::new();
        for (generator, answer) in &self.layout.fixed_generators {
            let limits = self.own_limits();
            let once = [Invocation::default()];
            for input in self.host.outputs(generator, &once, limits, |_, error| Err(error))? {
                let stored = input.and_then(|input| self.with_answer(input, answer.as_ref()));
                open_cases.push(OpenCase { id: generator.file_name().into(), stored });
            }
        }
        if self.layout.has_no_input {
            let stored = Ok(StoredTest { input: Arc::default(), answer: None });
            open_cases.push(OpenCase { id: "no-input".into(), stored });
        }
        Ok(open_cases)
    }

    /// Gives each its answer. A package's own stands; in any other folder the reference's does.
    fn answered(
        self: &Arc<Self>,
        open_cases: Vec<OpenCase>,
        warnings: &mut Vec<Message>,
    ) -> Result<Vec<ListedCase>, Error> {
        let asks_the_reference = |stored: &StoredTest| {
            let is_final = stored.answer.is_some() && self.layout.kind == FolderKind::Icpc;
            self.layout.reference.is_some() && !is_final
        };
        let readable =
            open_cases.iter().filter_map(|it| Some((it.id.as_str(), it.stored.as_ref().ok()?)));
        let asked = readable.filter(|(_, stored)| asks_the_reference(stored));
        let questions: Vec<_> = asked.map(|(id, stored)| (id, &stored.input)).collect();
        let mut true_answers = self.reference_outputs(&questions)?.into_iter();

        let mut cases = Vec::new();
        for OpenCase { id, stored } in open_cases {
            let stored_answer = stored.as_ref().ok().and_then(|stored| stored.answer.clone());
            let test = stored.and_then(|stored| {
                let answer = if asks_the_reference(&stored) {
                    true_answers.next()
                } else {
                    stored.answer.map(Ok)
                };
                let expected =
                    answer.ok_or_else(|| Message::new("folder-case-has-no-answer"))??;
                Ok(Test { expected, ..self.test(stored.input).stored_as(&id) })
            });
            if let (Ok(test), Some(answer)) = (&test, stored_answer)
                && self.is_wrong(test, &answer)?
            {
                let warning = Message::new("folder-stored-answer-differs").with("id", &id);
                warnings.push(warning.with("problem", &self.name));
            }
            cases.push(ListedCase { id, label: self.label(), test });
        }
        Ok(cases)
    }

    fn is_wrong(&self, test: &Test, stored_answer: &[u8]) -> Result<bool, Error> {
        if *stored_answer == *test.expected || self.layout.lacks_its_checker {
            return Ok(false);
        }
        Ok(self.check_output(test, stored_answer)? != OutputCheck::Right)
    }

    /// A test whose answer is not yet known.
    pub(super) fn test(self: &Arc<Self>, input: Arc<[u8]>) -> Test {
        Test::of_shared(Arc::clone(self) as Arc<dyn AnyProblem>, input, Arc::default())
    }

    /// The reference's answer to each input, which comes with its id.
    pub(super) fn reference_outputs(
        self: &Arc<Self>,
        questions: &[(&str, &Arc<[u8]>)],
    ) -> Result<Vec<Printed>, Error> {
        let Some(reference) = &self.layout.reference else { return Ok(Vec::new()) };
        let on_input = |input| Invocation { stdin: input, ..Invocation::default() };
        let invocations: Vec<_> = questions.iter().map(|(_, input)| on_input(input)).collect();
        self.host.outputs(reference, &invocations, self.own_limits(), |place, error| {
            let (id, input) = questions[place];
            self.excuse_reference(id, input, error)
        })
    }

    /// The reference may fail on an illegal input, so this gives the validator's reason if it has one.
    pub(super) fn excuse_reference(
        self: &Arc<Self>,
        id: &str,
        input: &Arc<[u8]>,
        error: Error,
    ) -> Result<Message, Error> {
        match self.fault_of_input(&self.test(Arc::clone(input))) {
            Ok(Some(why)) => Ok(why),
            Err(Error::Cancelled) => Err(Error::Cancelled),
            _ => Err(on_case(id, error)),
        }
    }
}

pub(super) fn on_case(id: &str, error: Error) -> Error {
    match error {
        Error::BrokenProblem(why) => {
            Error::BrokenProblem(Message::new("folder-on-case").with("id", id).saying("why", why))
        }
        other => other,
    }
}

fn read_whole(file: &SourceFile) -> Result<Arc<[u8]>, Message> {
    let too_large = || Message::new("folder-file-too-large").with("most", MOST_BYTES >> 20);
    if file.size() > MOST_BYTES as u64 {
        return Err(too_large());
    }
    let bytes = file.read(MOST_BYTES + 1).map_err(|fault| fault.message())?;
    if bytes.len() > MOST_BYTES {
        return Err(too_large());
    }
    Ok(without_byte_order_mark(&bytes).into())
}
