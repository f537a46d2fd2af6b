//! The cases that a folder's generators make from seeds, and its reference answers.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ladderpipe_io::Message;

use ladderpipe_runner::Invocation;

use super::ProblemFolder;
use super::cases::{Draw, on_case};
use super::programs::{OwnProgram, Printed};
use crate::error::Error;
use crate::problem::{AnyProblem, ListedCase, Test};

/// Each generator is given this many seeds, which is how testcase.ac checks its own folders.
const LEAST_SEEDS: u64 = 100;
/// Where no interpreter has to start, the generators share this many.
const SEEDS_IN_ALL: u64 = 500;
/// Cases are made in rounds that end at these seeds, so that large or slow ones are noticed early.
const ENDS_OF_ROUNDS: &[u64] = &[4, 12, 36, LEAST_SEEDS, 250, SEEDS_IN_ALL];
/// No round is begun once the generated cases have taken this much memory, or this long.
const ENOUGH_BYTES: usize = 32 << 20;
const ENOUGH_TIME: Duration = Duration::from_secs(30);

/// A test, or why its input is illegal.
type GeneratedTest = Result<Test, Message>;

impl ProblemFolder {
    /// The cases of the generators, from small to large, less any whose input has come before.
    pub(super) fn generated(
        self: &Arc<Self>,
        stored: &[ListedCase],
        draw: Draw,
        warnings: &mut Vec<Message>,
    ) -> Result<Vec<ListedCase>, Error> {
        if self.has_generator() && self.layout.reference.is_none() {
            warnings
                .push(Message::new("folder-generators-unused").with("path", self.path.display()));
            return Ok(Vec::new());
        }
        let stored_tests = stored.iter().filter_map(|case| case.test.as_ref().ok());
        let mut seen = stored_tests.map(|test| Arc::clone(&test.input)).collect();
        let mut cases = Vec::new();
        let mut illegal = Vec::new();
        let seeds = self.seeds_for_each_generator(draw);
        let first_seed = draw.seed.map_or(1, first_seed_of);
        let start = Instant::now();
        let mut done = 0;
        for end in ENDS_OF_ROUNDS.iter().map(|&end| end.min(seeds)) {
            let is_late = !draw.is_for_marks && start.elapsed() > ENOUGH_TIME;
            if is_late && done < seeds {
                let warning = Message::new("folder-slow-generators").with("problem", &self.name);
                warnings.push(warning.with("seeds", done));
            }
            if is_late || cases.iter().map(bytes_of).sum::<usize>() > ENOUGH_BYTES {
                break;
            }
            for generator in &self.layout.generators {
                let seeds = first_seed + done..first_seed + end;
                for (id, test) in self.round(generator, seeds, &mut seen)? {
                    match test {
                        Ok(test) => cases.push(ListedCase::new(id, test)),
                        Err(why) => illegal.push((id, why)),
                    }
                }
            }
            done = end;
        }
        if let Some((id, why)) = illegal.first() {
            let warning = Message::new("folder-generated-left-out")
                .counting("count", illegal.len())
                .with("problem", &self.name)
                .with("id", id);
            warnings.push(warning.saying("why", why.clone()));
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
    ) -> Result<Vec<(String, GeneratedTest)>, Error> {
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
            (id.to_owned(), self.generated_test(generator, Arc::clone(input), answer))
        };
        Ok(questions.into_iter().zip(answers).map(case).collect())
    }

    fn generated_test(
        self: &Arc<Self>,
        generator: &OwnProgram,
        input: Arc<[u8]>,
        answer: Printed,
    ) -> GeneratedTest {
        let group = Some(generator.file_name().to_owned());
        answer.map(|expected| Test { group, expected, ..self.test(input) })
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
        let test = self.generated_test(generator, input, answer);
        Ok(Some(ListedCase { id, label: self.label(), test }))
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
