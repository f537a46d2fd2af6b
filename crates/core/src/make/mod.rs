//! Seeded case makers, in families named for the mistake that they catch.
//!
//! A maker draws candidates, and the solver sifts them. Only integers are used, so a seed gives
//! the same cases on every machine.

mod dice;
mod suite;

use serde::{Serialize, Serializer};

pub(crate) use dice::Dice;
pub(crate) use suite::Marks;
pub use suite::suite;

use crate::{Answer, Case, Problem, ladder, pipe, solver};

/// A full-size case for measuring throughput: a 10 × 30 ladder for an even index, and a 16 × 16
/// grid for an odd one.
#[doc(hidden)]
pub fn workload_case(seed: u64, index: u64) -> Case {
    let mut dice = Dice::new(seed, index);
    let walls = dice.between(3, 38);
    match index % 2 {
        0 => Case::Ladder(ladder::make::nearly_solved(&mut dice, 10, 30)),
        _ => Case::Pipe(pipe::make::scattered(&mut dice, 16, walls)),
    }
}

/// Lines and rows; for a grid, its side twice.
pub(crate) type Size = (usize, usize);

/// How a family's cases are made.
pub(crate) struct Recipe {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// The answers that its cases take in turn; empty for any.
    pub(crate) answers: &'static [i64],
    /// The most cases that the suite takes, and the number drawn to choose them from.
    pub(crate) picks: (usize, u64),
    /// A candidate, or `None` if this draw does not belong in the family. It may aim for the
    /// answer that it is given, but need not hit it.
    pub(crate) draw: fn(&mut Dice, Size, i64) -> Option<Case>,
}

/// A kind of case, within one statement's bounds, that catches one kind of mistake.
#[derive(Clone, Copy)]
pub struct Family {
    problem: Problem,
    recipe: &'static Recipe,
}

/// A case of our making.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sample {
    /// Where it comes from.
    pub family: Family,
    /// The input.
    pub case: Case,
    /// The statement's answer.
    pub answer: Answer,
}

impl Sample {
    /// The name of the sample at this index of a list, counted from 0: `001-braid` for the first.
    pub fn id(&self, index: u64) -> String {
        format!("{:03}-{}", index + 1, self.family.name())
    }
}

impl Family {
    /// The families of a problem.
    pub fn all(problem: Problem) -> impl Iterator<Item = Self> {
        let (shared, own) = match problem {
            Problem::Ladder => (ladder::make::RECIPES, &[][..]),
            Problem::Pipe => (pipe::make::RECIPES, pipe::make::FOR_17070),
            Problem::LargePipe => (pipe::make::RECIPES, pipe::make::FOR_17069),
        };
        shared.iter().chain(own).map(move |recipe| Self { problem, recipe })
    }

    /// A name such as `one-fix` or `braid`.
    pub fn name(self) -> &'static str {
        self.recipe.name
    }

    /// A sentence on what its cases have in common.
    pub fn about(self) -> &'static str {
        self.recipe.about
    }

    /// The statement whose bounds its cases keep.
    pub fn problem(self) -> Problem {
        self.problem
    }

    /// The case with this index in the stream of this seed. Its answers come in turn.
    pub fn sample(self, seed: u64, index: u64) -> Sample {
        let answers = self.recipe.answers;
        let wanted = index.checked_rem(answers.len() as u64).map(|turn| answers[turn as usize]);
        self.sample_with(&mut Dice::new(seed, index), wanted)
    }

    /// The same from all of a problem's families. A ladder's answers are 0, 1, 2, 3 and -1 in
    /// turn; a grid's have any number of digits, and are seldom 0.
    pub fn mixed_sample(problem: Problem, seed: u64, index: u64) -> Sample {
        let mut dice = Dice::new(seed, index);
        let wanted = (problem == Problem::Ladder).then(|| [0, 1, 2, 3, -1][(index % 5) as usize]);
        let suits =
            |family: &Self| wanted.is_none_or(|answer| family.recipe.answers.contains(&answer));
        let families: Vec<Self> = Self::all(problem).filter(suits).collect();
        // A family's pool is small where its cases are slow to find, so that is its weight too.
        let pool = |family: &Self| family.recipe.picks.1 as usize;
        let (mut lot, mut at) = (dice.below(families.iter().map(pool).sum()), 0);
        while let Some(rest) = lot.checked_sub(pool(&families[at])) {
            (lot, at) = (rest, at + 1);
        }
        families[at].sample_with(&mut dice, wanted)
    }

    /// A test draws every answer of every family, which shows that this loop ends.
    fn sample_with(self, dice: &mut Dice, wanted: Option<i64>) -> Sample {
        loop {
            let size = match self.problem {
                Problem::Ladder => ladder::make::size(dice),
                problem => pipe::make::size(dice, problem.widest()),
            };
            if let Some(case) = self.draw(dice, size, wanted) {
                let answer = solver::answer(&case);
                if wanted.is_none() || wanted == answer.to_i64() {
                    return Sample { family: self, case, answer };
                }
            }
        }
    }

    /// One try at a case of about this size.
    pub(crate) fn draw(self, dice: &mut Dice, size: Size, wanted: Option<i64>) -> Option<Case> {
        let aim = wanted.or_else(|| dice.pick(self.recipe.answers)).unwrap_or_default();
        (self.recipe.draw)(dice, size, aim).filter(|case| self.problem.check(case).is_ok())
    }
}

impl std::fmt::Debug for Family {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({})", self.name(), self.problem)
    }
}

/// Its [name](Family::name).
impl Serialize for Family {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
