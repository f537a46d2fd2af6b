//! Finding the problem of a solution whose path names none, by trying it on each.

use ladderpipe_io::{Message, Verdict};
use ladderpipe_runner::Program;

use crate::error::Error;
use crate::problem::{AnyProblem, CaseSets, Cases, ListedCase, not_judged};
use crate::running::Runners;
use crate::solutions::{Assigned, Submission};

/// A solution is for the problem on which it passes this many of the first cases.
const FIRST_CASES: usize = 5;

/// What is needed to give each solution of a run its cases.
pub(super) struct Placing<'a> {
    pub(super) runners: &'a Runners,
    pub(super) sets: &'a CaseSets,
    pub(super) solutions: &'a [Submission],
}

impl<'a> Placing<'a> {
    /// The cases of the problem that it names or, failing that, of the only one whose first cases it
    /// passes. Where it passes several, those that its student has handed in by name are set aside.
    pub(super) fn cases_of(
        &self,
        solution: &Submission,
        built: &Result<Program, ladderpipe_runner::Error>,
    ) -> Result<&'a Cases, Error> {
        let candidates = self.sets.candidates(solution.problem_name());
        if candidates.is_empty() {
            return Ok(self.sets.of(solution.problem_name()));
        }
        let program = built.as_ref().map_err(|error| {
            Error::Unplaced(match error {
                ladderpipe_runner::Error::Compile(_) => Message::new("placing-not-built"),
                other => other.message(),
            })
        })?;
        // A student's only program is not to lose its marks to a date or an id in its name.
        let needs_one = solution.assigned == Assigned::TrialDespiteNumber && candidates.len() == 1;
        let mut passed = Vec::new();
        for cases in candidates {
            if self.passes_first_cases(program, cases, needs_one)? {
                passed.push(cases);
            }
        }
        let mut open = passed.clone();
        open.retain(|cases| !self.is_handed_in(solution.student(), cases));
        match (&passed[..], &open[..]) {
            (&[only], _) | (_, &[only]) => Ok(only),
            ([], _) => Err(Error::Unplaced(Message::new("placing-passes-none"))),
            (several, _) => {
                let problems = several.iter().filter_map(|cases| cases.problem());
                let names = problems.map(|problem| Message::verbatim(problem.name()));
                let and = |first, next| {
                    Message::new("placing-and").saying("first", first).saying("next", next)
                };
                let names = names.reduce(and).unwrap_or_default();
                Err(Error::Unplaced(
                    Message::new("placing-passes-several").saying("problems", names),
                ))
            }
        }
    }

    /// What stands for the cases of a solution that has none, so that it still gets a row.
    pub(super) fn no_cases(error: &Error) -> Cases {
        let test = Err(not_judged(error.message()));
        [ListedCase { id: "-".into(), label: String::new(), test }].into_iter().collect()
    }

    /// Whether it passes all of them, or any if it `needs_one`.
    fn passes_first_cases(
        &self,
        program: &Program,
        cases: &Cases,
        needs_one: bool,
    ) -> Result<bool, Error> {
        let mut has_passed_one = false;
        for test in cases.tests().take(FIRST_CASES) {
            let result = self.runners.run(program, test)?;
            if result.is_failure() && !needs_one {
                return Ok(false);
            }
            has_passed_one |= result.verdict == Verdict::Accepted;
        }
        Ok(has_passed_one)
    }

    fn is_handed_in(&self, student: Option<&str>, cases: &Cases) -> bool {
        let name = cases.problem().map(|problem| AnyProblem::name(&**problem));
        let is_for_it = |other: &Submission| other.problem_name() == name.as_deref();
        self.solutions.iter().any(|other| other.student() == student && is_for_it(other))
    }
}
