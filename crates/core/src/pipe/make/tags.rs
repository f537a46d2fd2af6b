//! The facts about a grid that the suite tries to cover, and the effort by which it sorts grids.

use super::illegal_moves::{IllegalMove, count_allowing};
use crate::Grid;
use crate::clock::Clock;
use crate::make::tags::Tags;
use crate::pipe::count::sweep;

pub(crate) fn tags(grid: &Grid, answer: i64) -> Tags {
    let side = grid.side();
    let walls = grid.walls().count();
    let has_route = i64::from(answer > 0);
    let mut tags = Tags::default();
    tags.add("side", [side as i64, has_route, walls.min(1) as i64]);
    tags.add("bits of the answer", [(64 - answer.leading_zeros()).into()]);
    tags.add("goal", [side as i64, grid.is_wall(side, side).into()]);
    if walls <= side {
        for (row, column) in grid.walls() {
            tags.add("wall", [band(row, side), band(column, side), has_route]);
        }
    }
    for &illegal in IllegalMove::ALL {
        if count_allowing(grid, illegal) != answer as u64 {
            tags.add("illegal move", [illegal as i64, side.min(6) as i64, has_route]);
        }
    }
    tags
}

/// Further tags, by which a few cases are chosen to do the work of a suite.
pub(crate) fn tag_traps(tags: &mut Tags, grid: &Grid, answer: i64) {
    let side = grid.side();
    let has_route = i64::from(answer > 0);
    let has_open_goal = i64::from(!grid.is_wall(side, side));
    let digits_of_effort = i64::from(effort(grid).checked_ilog10().unwrap_or(0));
    if digits_of_effort >= 6 {
        tags.add("very heavy", [has_route, has_open_goal, (digits_of_effort >= 10).into()]);
    }
    let tenths_of_walls = 10 * grid.walls().count() / (side * side);
    tags.add("share of walls", [tenths_of_walls as i64, has_route]);
    if [3, 16, 32].contains(&side) {
        let has_wall = i64::from(grid.walls().next().is_some());
        tags.add("at a bound", [side as i64, has_route, has_wall]);
    }
}

/// Numbers a row or a column: the last two are -2 and -1, the first three 1 to 3, and the rest 4.
fn band(place: usize, side: usize) -> i64 {
    if place + 1 >= side { place as i64 - side as i64 - 1 } else { place.min(4) as i64 }
}

/// The moves that a plain search makes: every route to every cell.
pub(crate) fn effort(grid: &Grid) -> u64 {
    let mut moves = 0;
    // An endless clock never runs out, so the sweep cannot fail.
    let _ = sweep::<u64>(grid, Clock::ENDLESS, |row| {
        for cell in row {
            moves += cell.total();
        }
    });
    moves
}
