//! A folder's cases: the stored ones, those that its generators make, and fresh ones for stress.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ladderpipe_io::{BytePair, BytePairs, SourceFile, counted, without_byte_order_mark};
use ladderpipe_runner::Invocation;
use rayon::prelude::*;

use super::layout::FolderKind;
use super::programs::{OwnProgram, Printed};
use super::{MOST_BYTES, ProblemFolder};
use crate::error::Error;
use crate::problem::{
    AnyProblem, Cases, InputCheck, ListedCase, OutputCheck, Test, ungroup_if_alike,
};

/// Each generator is given this many seeds, which is how testcase.ac checks its own folders.
const LEAST_SEEDS: u64 = 100;
/// Where no interpreter has to start, the generators share this many.
const SEEDS_IN_ALL: u64 = 500;
/// Cases are made in rounds that end at these seeds, so that large or slow ones are noticed early.
const ENDS_OF_ROUNDS: &[u64] = &[4, 12, 36, LEAST_SEEDS, 250, SEEDS_IN_ALL];
/// No round is begun once the generated cases have taken this much memory, or this long.
const ENOUGH_BYTES: usize = 32 << 20;
const ENOUGH_TIME: Duration = Duration::from_secs(30);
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
struct Draft {
    id: String,
    /// Its files, or why they cannot be read.
    stored: Result<StoredTest, String>,
}

impl ProblemFolder {
    /// Fails if the folder alone gives nothing to judge by.
    pub(crate) fn check_for_cases(&self) -> Result<(), Error> {
        let layout = &self.layout;
        let has_answer = layout.stored.pairs.iter().any(|pair| pair.answer.is_some())
            || layout.fixed_generators.iter().any(|(_, answer)| answer.is_some());
        let has_input = !layout.stored.pairs.is_empty()
            || !layout.fixed_generators.is_empty()
            || !layout.generators.is_empty()
            || layout.has_no_input;
        let why = match (has_input, has_answer || layout.reference.is_some()) {
            (true, true) => return Ok(()),
            (true, false) => "it has no answer, and no reference solution such as correct.cpp",
            (false, _) => "it has no test, such as 1.in with 1.out, and no generator",
        };
        Err(Error::Unjudgeable { folder: self.path.clone(), why: why.into() })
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
    ) -> Result<(Cases, Vec<String>), Error> {
        self.build_programs();
        for checker in &self.layout.checkers {
            self.host.build(checker)?;
        }
        let stored = own.unwrap_or(&self.layout.stored);
        let mut warnings = stored.warnings.clone();
        let mut drafts = self.read_drafts(&stored.pairs)?;
        if own.is_none() {
            drafts.extend(self.fixed_drafts()?);
        }
        let mut cases = self.answered(drafts, &mut warnings)?;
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
            return Err(Error::BrokenProblem(format!(
                "{} gives no legal case",
                self.path.display()
            )));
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

    fn read_drafts(&self, pairs: &[BytePair]) -> Result<Vec<Draft>, Error> {
        let files = pairs.iter().flat_map(|pair| pair.answer.iter().chain([&pair.input]));
        if files.map(SourceFile::size).fold(0, u64::saturating_add) > MOST_STORED_BYTES {
            let (folder, most) = (self.path.display(), MOST_STORED_BYTES >> 30);
            let why =
                format!("the tests of {folder} are past the size limit: they may take {most} GiB");
            return Err(Error::BrokenProblem(why));
        }
        Ok(pairs
            .par_iter()
            .map(|pair| Draft { id: pair.id.clone(), stored: self.read(pair) })
            .collect())
    }

    pub(super) fn read(&self, pair: &BytePair) -> Result<StoredTest, String> {
        self.with_answer(read_whole(&pair.input)?, pair.answer.as_ref())
    }

    fn with_answer(
        &self,
        input: Arc<[u8]>,
        answer: Option<&SourceFile>,
    ) -> Result<StoredTest, String> {
        Ok(StoredTest { input: self.as_input(input), answer: answer.map(read_whole).transpose()? })
    }

    /// testcase.ac's inputs are lines of text, which Git for Windows checks out with CRLF.
    fn as_input(&self, bytes: Arc<[u8]>) -> Arc<[u8]> {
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
    fn fixed_drafts(&self) -> Result<Vec<Draft>, Error> {
        let mut drafts = Vec::new();
        for (generator, answer) in &self.layout.fixed_generators {
            let limits = self.own_limits();
            let once = [Invocation::default()];
            for input in self.host.outputs(generator, &once, limits, |_, error| Err(error))? {
                let stored = input.and_then(|input| self.with_answer(input, answer.as_ref()));
                drafts.push(Draft { id: generator.file_name().into(), stored });
            }
        }
        if self.layout.has_no_input {
            let stored = Ok(StoredTest { input: Arc::default(), answer: None });
            drafts.push(Draft { id: "no-input".into(), stored });
        }
        Ok(drafts)
    }

    /// Gives each its answer. A package's own stands; in any other folder the reference's does.
    fn answered(
        self: &Arc<Self>,
        drafts: Vec<Draft>,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<ListedCase>, Error> {
        let asks_the_reference = |stored: &StoredTest| {
            let is_final = stored.answer.is_some() && self.layout.kind == FolderKind::Icpc;
            self.layout.reference.is_some() && !is_final
        };
        let readable =
            drafts.iter().filter_map(|it| Some((it.id.as_str(), it.stored.as_ref().ok()?)));
        let asked = readable.filter(|(_, stored)| asks_the_reference(stored));
        let questions: Vec<_> = asked.map(|(id, stored)| (id, &stored.input)).collect();
        let mut true_answers = self.reference_outputs(&questions)?.into_iter();

        let mut cases = Vec::new();
        for Draft { id, stored } in drafts {
            let stored_answer = stored.as_ref().ok().and_then(|stored| stored.answer.clone());
            let test = stored.and_then(|stored| {
                let answer = if asks_the_reference(&stored) {
                    true_answers.next()
                } else {
                    stored.answer.map(Ok)
                };
                let expected =
                    answer.ok_or("it has no answer, and the folder has no reference")??;
                Ok(Test { expected, ..self.test(stored.input).stored_as(&id) })
            });
            if let (Ok(test), Some(answer)) = (&test, stored_answer)
                && self.is_wrong(test, &answer)?
            {
                let name = &self.name;
                warnings.push(format!(
                    "case {id} of {name} is run against the reference's answer; the stored one differs"
                ));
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
    fn reference_outputs(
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
    fn excuse_reference(
        self: &Arc<Self>,
        id: &str,
        input: &Arc<[u8]>,
        error: Error,
    ) -> Result<String, Error> {
        match self.check_input(&self.test(Arc::clone(input))) {
            Ok(InputCheck::Illegal(why)) => Ok(why),
            Err(Error::Cancelled) => Err(Error::Cancelled),
            _ => Err(on_case(id, error)),
        }
    }

    /// The cases of the generators, from small to large, less any whose input has come before.
    fn generated(
        self: &Arc<Self>,
        stored: &[ListedCase],
        draw: Draw,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<ListedCase>, Error> {
        if self.has_generator() && self.layout.reference.is_none() {
            let folder = self.path.display();
            warnings.push(format!(
                "the generators of {folder} are not used, since it has no reference"
            ));
            return Ok(Vec::new());
        }
        let stored_tests = stored.iter().filter_map(|case| case.test.as_ref().ok());
        let mut seen = stored_tests.map(|test| Arc::clone(&test.input)).collect();
        let mut cases = Vec::new();
        let seeds = self.seeds_for_each_generator(draw);
        let first_seed = draw.seed.map_or(1, first_seed_of);
        let start = Instant::now();
        let mut done = 0;
        for end in ENDS_OF_ROUNDS.iter().map(|&end| end.min(seeds)) {
            let is_late = !draw.is_for_marks && start.elapsed() > ENOUGH_TIME;
            if is_late && done < seeds {
                let name = &self.name;
                warnings
                    .push(format!("{name} is slow to make cases, so only {done} seeds are tried"));
            }
            if is_late || cases.iter().map(bytes_of).sum::<usize>() > ENOUGH_BYTES {
                break;
            }
            for generator in &self.layout.generators {
                cases.extend(self.round(
                    generator,
                    first_seed + done..first_seed + end,
                    &mut seen,
                )?);
            }
            done = end;
        }
        let illegal: Vec<ListedCase> = cases.extract_if(.., |case| case.test.is_err()).collect();
        if let Some(ListedCase { id, test: Err(why), .. }) = illegal.first() {
            let count = counted(illegal.len(), "generated case");
            warnings.push(format!("left out {count} of {}, such as {id}: {why}", self.name));
        }
        cases.sort_by_key(|case| case.test.as_ref().map_or(0, |test| test.input.len()));
        Ok(cases)
    }

    fn seeds_for_each_generator(&self, draw: Draw) -> u64 {
        let layout = &self.layout;
        let mut used = layout.generators.iter().chain(&layout.reference).chain(&layout.checkers);
        let is_cheap = !draw.is_for_marks && used.all(OwnProgram::is_native);
        let share = SEEDS_IN_ALL.checked_div(layout.generators.len() as u64).unwrap_or(0);
        if is_cheap { share.max(LEAST_SEEDS) } else { LEAST_SEEDS }
    }

    /// The cases that these seeds give, but for the inputs that have been `seen`.
    fn round(
        self: &Arc<Self>,
        generator: &OwnProgram,
        seeds: Range<u64>,
        seen: &mut HashSet<Arc<[u8]>>,
    ) -> Result<Vec<ListedCase>, Error> {
        let arguments: Vec<[String; 1]> = seeds.clone().map(|seed| [seed.to_string()]).collect();
        let ids: Vec<String> = seeds.map(|seed| id_of(generator, seed)).collect();
        let with = |arguments| Invocation { arguments, ..Invocation::default() };
        let invocations: Vec<_> = arguments.iter().map(|seed| with(&seed[..])).collect();
        let blame = |place: usize, error| Err(on_case(&ids[place], error));
        let inputs = self.host.outputs(generator, &invocations, self.own_limits(), blame)?;
        let inputs: Vec<_> = inputs.into_iter().flatten().map(|it| self.as_input(it)).collect();

        let mut questions: Vec<_> = ids.iter().map(String::as_str).zip(&inputs).collect();
        questions.retain(|(_, input)| seen.insert(Arc::clone(input)));
        let answers = self.reference_outputs(&questions)?;
        let case = |((id, input), answer): ((&str, &Arc<[u8]>), Printed)| {
            self.generated_case(generator, id.into(), Arc::clone(input), answer)
        };
        Ok(questions.into_iter().zip(answers).map(case).collect())
    }

    fn generated_case(
        self: &Arc<Self>,
        generator: &OwnProgram,
        id: String,
        input: Arc<[u8]>,
        answer: Printed,
    ) -> ListedCase {
        let group = Some(generator.file_name().to_owned());
        let test = answer.map(|expected| Test { group, expected, ..self.test(input) });
        ListedCase { id, label: self.label(), test }
    }

    /// The generators take turns. `None` if the folder cannot make cases.
    pub(super) fn stress_case(
        self: &Arc<Self>,
        seed: u64,
        index: u64,
    ) -> Result<Option<ListedCase>, Error> {
        let generators = &self.layout.generators;
        let (Some(reference), Some(turn)) =
            (&self.layout.reference, index.checked_rem(generators.len() as u64))
        else {
            return Ok(None);
        };
        let generator = &generators[turn as usize];
        let own_seed = first_seed_of(seed) + SEEDS_IN_ALL + index;
        let id = id_of(generator, own_seed);
        let with_seed = Invocation { arguments: &[own_seed.to_string()], ..Invocation::default() };
        let input = self.host.output(generator, &with_seed, self.own_limits());
        let input = self.as_input(input.map_err(|error| on_case(&id, error))?);
        let on_input = Invocation { stdin: &input, ..Invocation::default() };
        let answer = match self.host.output(reference, &on_input, self.own_limits()) {
            Ok(answer) => Ok(answer),
            Err(error) => Err(self.excuse_reference(&id, &input, error)?),
        };
        Ok(Some(self.generated_case(generator, id, input, answer)))
    }
}

/// Where the generators' seeds start for a seed of ours. They stay within a C `int`.
fn first_seed_of(seed: u64) -> u64 {
    1 + SEEDS_IN_ALL + seed.wrapping_mul(1_000_003) % 1_000_000_007
}

/// `generator.cpp:17` is what that program prints when it is given 17.
fn id_of(generator: &OwnProgram, seed: u64) -> String {
    format!("{}:{seed}", generator.file_name())
}

fn bytes_of(case: &ListedCase) -> usize {
    case.test.as_ref().map_or(0, |test| test.input.len() + test.expected.len())
}

fn on_case(id: &str, error: Error) -> Error {
    match error {
        Error::BrokenProblem(why) => Error::BrokenProblem(format!("on case {id}, {why}")),
        other => other,
    }
}

fn read_whole(file: &SourceFile) -> Result<Arc<[u8]>, String> {
    let too_large =
        || format!("past the size limit: a test's file may take {} MiB", MOST_BYTES >> 20);
    if file.size() > MOST_BYTES as u64 {
        return Err(too_large());
    }
    let bytes = file.read(MOST_BYTES + 1).map_err(|fault| fault.to_string())?;
    if bytes.len() > MOST_BYTES {
        return Err(too_large());
    }
    Ok(without_byte_order_mark(&bytes).into())
}
