//! What the grids on which a program fails may have in common.

use super::count_small;
use super::grid::Grid;
use super::make::effort;
use crate::mistake::entry::{FeatureEntry, feature};

/// A plain search that makes this many moves can be too slow.
const HEAVY: u64 = 200_000;

pub(crate) const FEATURES: &[FeatureEntry<Grid>] = &[
    feature("side-3", |grid| grid.side() == 3),
    feature("side-16", |grid| grid.side() == 16),
    feature("side-32", |grid| grid.side() == 32),
    feature("side-from-16", |grid| grid.side() >= 16),
    feature("side-past-16", |grid| grid.side() > 16),
    feature("wall-on-goal", |grid| grid.is_wall(grid.side(), grid.side())),
    feature("no-route", |grid| count_small(grid) == 0),
    feature("some-route", |grid| count_small(grid) > 0),
    feature("count-past-31-bits", |grid| count_small(grid) >= 1 << 31),
    feature("count-from-a-million", |grid| count_small(grid) >= 1_000_000),
    feature("no-wall", |grid| grid.walls().next().is_none()),
    feature("some-wall", |grid| grid.walls().next().is_some()),
    feature("wall-before-goal", |grid| grid.is_wall(grid.side() - 1, grid.side() - 1)),
    feature("wall-in-first-row", |grid| grid.walls().any(|(row, _)| row == 1)),
    feature("wall-in-last-row", |grid| grid.walls().any(|(row, _)| row == grid.side())),
    feature("wall-in-last-column", |grid| grid.walls().any(|(_, column)| column == grid.side())),
    feature("heavy", |grid| effort(grid) >= HEAVY),
];
