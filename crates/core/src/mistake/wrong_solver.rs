//! A solver with known mistakes in it.

use super::known::Mistake;
use super::misstep::Misstep;
use crate::shrink::lightest_cut_of_any;
use crate::{Answer, Case, Kind, Problem, ladder, pipe, solver};

/// Answers as a program with certain mistakes does, in microseconds on a small case.
///
/// ```
/// use ladderpipe_core::{Case, Kind, Mistake, WrongSolver};
///
/// let spare_row = Mistake::all(Kind::Ladder).find(|it| it.name() == "outside-the-rows").unwrap();
/// // One row, whose rung leaves no room for another: the true answer is -1.
/// let case: Case = "2 1 1  1 1".parse()?;
/// assert_eq!(WrongSolver::new(&[spare_row]).answer(&case), Some(1.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct WrongSolver {
    mistakes: Vec<Mistake>,
    on_ladders: ladder::mistakes::LadderRules,
    on_grids: pipe::mistakes::GridRules,
}

impl WrongSolver {
    /// It makes all of these mistakes at once, and is right on a kind of case that none is about.
    pub fn new(mistakes: &[Mistake]) -> Self {
        let mut on_ladders = ladder::mistakes::LadderRules::default();
        let mut on_grids = pipe::mistakes::GridRules::default();
        for &Mistake { kind, index } in mistakes {
            match kind {
                Kind::Ladder => (ladder::mistakes::CATALOGUE[index].make)(&mut on_ladders),
                Kind::Pipe => (pipe::mistakes::CATALOGUE[index].make)(&mut on_grids),
            }
        }
        Self { mistakes: mistakes.to_vec(), on_ladders, on_grids }
    }

    /// The mistakes that it makes.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// What it prints. `None` for a case past every statement's bounds.
    pub fn answer(&self, case: &Case) -> Option<Answer> {
        is_simulated(case).then(|| match case {
            Case::Ladder(ladder) => self.on_ladders.answer(ladder).into(),
            Case::Pipe(grid) => self.on_grids.answer(grid).into(),
        })
    }

    /// The rungs or the route by which it breaks a rule on this case, if it breaks one.
    pub fn misstep(&self, case: &Case) -> Option<Misstep> {
        if !is_simulated(case) {
            return None;
        }
        match case {
            Case::Ladder(ladder) => self.on_ladders.illegal_fix(ladder).map(Misstep::Rungs),
            Case::Pipe(grid) => pipe::mistakes::illegal_route(&self.on_grids, grid),
        }
    }

    /// The smallest case within the bounds of `problem` that it gets wrong, of all that can be cut
    /// from `cases`. `None` if it is right on each of those.
    pub fn smallest_failure<'a>(
        &self,
        cases: impl IntoIterator<Item = &'a Case>,
        problem: Problem,
    ) -> Option<Case> {
        let fails = |case: &Case| problem.check(case).is_ok() && self.is_wrong_on(case);
        lightest_cut_of_any(cases.into_iter().collect(), &fails)
    }

    pub(super) fn is_wrong_on(&self, case: &Case) -> bool {
        self.answer(case).is_some_and(|answer| answer != solver::answer(case))
    }
}

/// The simulations are plain searches, which are quick only within the statements' bounds.
pub(super) fn is_simulated(case: &Case) -> bool {
    let loosest = match case.kind() {
        Kind::Ladder => Problem::Ladder,
        Kind::Pipe => Problem::LargePipe,
    };
    loosest.check(case).is_ok()
}
