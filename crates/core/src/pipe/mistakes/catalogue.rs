//! The mistakes that programs make on grids. Of two that fit alike, the earlier is told.

use super::rules::Sides::{self, Below, Either, Neither, Right};
use super::rules::{GridRules, Pose};
use crate::mistake::entry::{MistakeEntry, entry, on_wide_counts};
use crate::pipe::heading::Heading::{self, Across, Diagonal, Down};

const GOAL: &str = "goal-wall";
const PAST: &str = "diagonal-past-wall";
const TURN: &str = "sharp-turn";
const OVERFLOW: &str = "overflow";
const ENTERS: &str = "enters-a-wall";
const MISSES: &str = "misses-a-move";
const START: &str = "wrong-start";
const MODULUS: &str = "modulus";

pub(crate) const CATALOGUE: &[MistakeEntry<GridRules>] = &[
    entry(GOAL, "ignored", |rules| rules.ignores_goal_wall = [true; 3]),
    entry(GOAL, "ignored", |rules| rules.ignores_goal_wall = [true, true, false]),
    entry(GOAL, "ignored", |rules| rules.ignores_goal_wall = [false, false, true]),
    entry(GOAL, "tested-first", |rules| rules.ignores_walls_at_goal = true),
    entry(PAST, "both", |rules| rules.sides = [Neither; 3]),
    entry(PAST, "right", |rules| rules.sides = [Below; 3]),
    entry(PAST, "below", |rules| rules.sides = [Right; 3]),
    entry(PAST, "either", |rules| rules.sides = [Either; 3]),
    entry(PAST, "some-headings", |rules| only_after(rules, Across, Neither)),
    entry(PAST, "some-headings", |rules| only_after(rules, Across, Right)),
    entry(PAST, "some-headings", |rules| only_after(rules, Across, Below)),
    entry(PAST, "some-headings", |rules| only_after(rules, Down, Neither)),
    entry(PAST, "some-headings", |rules| only_after(rules, Down, Right)),
    entry(PAST, "some-headings", |rules| only_after(rules, Down, Below)),
    entry(PAST, "some-headings", |rules| only_after(rules, Diagonal, Neither)),
    entry(PAST, "some-headings", |rules| only_after(rules, Diagonal, Right)),
    entry(PAST, "some-headings", |rules| only_after(rules, Diagonal, Below)),
    entry(TURN, "both", |rules| {
        rules.allow(Across, Down);
        rules.allow(Down, Across);
    }),
    entry(TURN, "down", |rules| rules.allow(Across, Down)),
    entry(TURN, "across", |rules| rules.allow(Down, Across)),
    on_wide_counts(entry(OVERFLOW, "32-bits", |rules| rules.summed = |sum| (sum as i32).into())),
    on_wide_counts(entry(OVERFLOW, "32-bits", |rules| rules.summed = |sum| (sum as u32).into())),
    on_wide_counts(entry(OVERFLOW, "32-bits", |rules| rules.kept = |count| (count as i32).into())),
    on_wide_counts(entry(OVERFLOW, "32-bits", |rules| rules.kept = |count| (count as u32).into())),
    entry(OVERFLOW, "16-bits", |rules| rules.summed = |sum| (sum as i16).into()),
    entry(OVERFLOW, "16-bits", |rules| rules.summed = |sum| (sum as u16).into()),
    entry(OVERFLOW, "16-bits", |rules| rules.kept = |count| (count as i16).into()),
    entry(OVERFLOW, "16-bits", |rules| rules.kept = |count| (count as u16).into()),
    entry(ENTERS, "first-row", |rules| rules.fills_first_row = true),
    entry(ENTERS, "diagonal", |rules| rules.enters_walls[Diagonal as usize] = true),
    entry(ENTERS, "straight", |rules| rules.enters_walls[Across as usize] = true),
    entry(ENTERS, "straight", |rules| rules.enters_walls[Down as usize] = true),
    entry(ENTERS, "straight", |rules| rules.enters_walls = [true, true, false]),
    entry(MISSES, "from-diagonal", |rules| rules.forbid(Diagonal, Across)),
    entry(MISSES, "from-diagonal", |rules| rules.forbid(Diagonal, Down)),
    entry(MISSES, "from-diagonal", |rules| rules.forbid(Diagonal, Diagonal)),
    entry(MISSES, "from-straight", |rules| rules.forbid(Across, Across)),
    entry(MISSES, "from-straight", |rules| rules.forbid(Down, Down)),
    entry(MISSES, "from-straight", |rules| rules.forbid(Down, Diagonal)),
    entry(MISSES, "at-goal", |rules| rules.ends[Across as usize] = false),
    entry(MISSES, "at-goal", |rules| rules.ends[Down as usize] = false),
    entry(MISSES, "at-goal", |rules| rules.ends[Diagonal as usize] = false),
    entry(START, "heading", |rules| rules.start.heading = Diagonal),
    entry(START, "heading", |rules| rules.start.heading = Down),
    entry(START, "cell", |rules| rules.start.cell = (1, 1)),
    entry(START, "transposed", |rules| rules.start = Pose { cell: (2, 1), heading: Down }),
    on_wide_counts(entry(MODULUS, "taken", |rules| rules.summed = |sum| sum % 1_000_000_007)),
    entry(MODULUS, "taken", |rules| rules.summed = |sum| sum % 10_007),
];

/// The branch for one heading looks at other cells than the two others do.
fn only_after(rules: &mut GridRules, heading: Heading, sides: Sides) {
    rules.sides[heading as usize] = sides;
}
