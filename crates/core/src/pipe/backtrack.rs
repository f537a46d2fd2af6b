//! The textbook method: walk every route of the pipe, one move at a time.
//!
//! Its time grows with the number of routes, dead ends included. It is the oracle and the baseline.

use super::Grid;
use super::heading::Heading;
use crate::clock::{Clock, Halt, StepCounter};
use crate::{Answer, TimedOut};

pub(crate) fn count(grid: &Grid, clock: Clock) -> Result<Answer, TimedOut> {
    let routes = walk(grid, 0, 1, Heading::Across, &mut clock.step_counter(u64::MAX));
    routes.map(Answer::from).map_err(|_| TimedOut)
}

/// The routes from here. They are counted one by one, so they cannot outgrow 63 bits in a lifetime.
fn walk(
    grid: &Grid,
    row: usize,
    column: usize,
    heading: Heading,
    counter: &mut StepCounter<'_>,
) -> Result<i64, Halt> {
    counter.step()?;
    if row + 1 == grid.side() && column + 1 == grid.side() {
        return Ok(1);
    }
    let (right, below) = (grid.is_open(row, column + 1), grid.is_open(row + 1, column));
    let mut routes = 0;
    if right && heading != Heading::Down {
        routes += walk(grid, row, column + 1, Heading::Across, counter)?;
    }
    if below && heading != Heading::Across {
        routes += walk(grid, row + 1, column, Heading::Down, counter)?;
    }
    if right && below && grid.is_open(row + 1, column + 1) {
        routes += walk(grid, row + 1, column + 1, Heading::Diagonal, counter)?;
    }
    Ok(routes)
}
