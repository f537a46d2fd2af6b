//! Seeded cases, in families that are named for the mistake that they catch.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::recipe::{Aim, Dice, Recipe, Size};
use crate::{Answer, Case, Kind, Problem, ladder, pipe, solver};

/// A kind of case, within one statement's bounds, that catches one kind of mistake.
#[derive(Clone, Copy)]
pub struct Family {
    problem: Problem,
    pub(crate) recipe: &'static Recipe,
}

/// A case of our making.
#[derive(Clone, Debug)]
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

    /// About how many steps a plain search takes on it.
    pub(crate) fn effort(&self) -> u64 {
        match &self.case {
            Case::Ladder(ladder) => {
                ladder::recipes::effort(ladder, self.answer.to_i64().unwrap_or(-1))
            }
            Case::Pipe(grid) => pipe::recipes::effort(grid),
        }
    }
}

impl Family {
    /// The families of a problem.
    pub fn all(problem: Problem) -> impl Iterator<Item = Self> {
        let lists = problem.statement().recipes;
        lists.iter().copied().flatten().map(move |recipe| Self { problem, recipe })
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

    /// How many of its cases are worth drawing, which is few where they are slow to find.
    pub(crate) fn pool(self) -> usize {
        self.recipe.pool
    }

    /// The case with this index in the stream of this seed. Its answers come in turn.
    pub fn sample(self, seed: u64, index: u64) -> Sample {
        let wanted = in_turn(self.recipe.answers, index);
        self.sample_with(&mut Dice::new(seed, index), wanted)
    }

    /// The same from all of a problem's families. A ladder's answers are 0, 1, 2, 3 and -1 in
    /// turn; a grid's have any number of digits, and are seldom 0.
    pub fn mixed_sample(problem: Problem, seed: u64, index: u64) -> Sample {
        let wanted = match problem.kind() {
            Kind::Ladder => in_turn(ladder::recipes::EVERY_ANSWER, index),
            Kind::Pipe => None,
        };
        let mut families: Vec<Self> = Self::all(problem).collect();
        if let Some(answer) = wanted {
            families.retain(|family| family.recipe.answers.contains(&answer));
        }
        let mut dice = Dice::new(seed, index);
        pick_by_pool(&mut dice, &families).sample_with(&mut dice, wanted)
    }

    /// A test draws every answer of every family, which shows that this loop ends.
    fn sample_with(self, dice: &mut Dice, wanted: Option<i64>) -> Sample {
        loop {
            let size = match self.problem.kind() {
                Kind::Ladder => ladder::shapes::size(dice),
                Kind::Pipe => pipe::shapes::size(dice, self.problem.statement().largest_n),
            };
            if let Some(case) = self.draw(dice, size, wanted) {
                let answer = solver::answer(&case);
                if wanted.is_none() || wanted == answer.to_i64() {
                    return Sample { family: self, case, answer };
                }
            }
        }
    }

    /// Tries once for a case of about this size.
    pub(crate) fn draw(self, dice: &mut Dice, size: Size, wanted: Option<i64>) -> Option<Case> {
        let answer = match wanted {
            Some(answer) => answer,
            None => dice.pick(self.recipe.answers).unwrap_or(0),
        };
        let case = (self.recipe.draw)(dice, Aim { size, answer })?;
        self.problem.check(&case).ok()?;
        Some(case)
    }
}

/// The answer whose turn it is at this index, if there are any.
fn in_turn(answers: &[i64], index: u64) -> Option<i64> {
    let turn = index.checked_rem(answers.len() as u64)?;
    Some(answers[turn as usize])
}

/// Picks one of `families`, which must not be empty. A family's pool is small where its cases are
/// slow to find, so that is its weight here too.
fn pick_by_pool(dice: &mut Dice, families: &[Family]) -> Family {
    let total = families.iter().map(|family| family.recipe.pool).sum();
    let mut rest = dice.below(total);
    let mut index = 0;
    while rest >= families[index].recipe.pool {
        rest -= families[index].recipe.pool;
        index += 1;
    }
    families[index]
}

impl fmt::Debug for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name(), self.problem)
    }
}

/// Its [name](Family::name).
impl Serialize for Family {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A full-size case for measuring throughput: a 10 × 30 ladder for an even index, and a 16 × 16
/// grid for an odd one.
pub fn workload_case(seed: u64, index: u64) -> Case {
    let mut dice = Dice::new(seed, index);
    let walls = dice.between(3, 38);
    if index.is_multiple_of(2) {
        Case::Ladder(ladder::shapes::nearly_solved(&mut dice, ladder::shapes::FULL_SIZE))
    } else {
        Case::Pipe(pipe::shapes::scattered(&mut dice, 16, walls))
    }
}
