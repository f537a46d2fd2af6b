//! The plain twin of the vector code, for processors that have no vectors.

use super::goal::{Goal, Meetings};
use super::repair::{Repair, Wanted};
use super::ways::MOST;
use crate::bits::{Compact, ones};
use crate::ladder::free_columns;
use crate::ladder::tracks::{IN_ORDER, distance};

pub(super) fn repair(rungs: &Compact, lines: usize, rows: usize, wanted: Wanted) -> Repair {
    let rungs = &rungs[..rows];
    let mut goal = IN_ORDER;
    for &row in rungs {
        for column in ones(row.into()) {
            goal.swap(column, column + 1);
        }
    }
    let distance = distance(&goal, lines);
    if distance == 0 || distance > MOST {
        return Repair::without_rungs(distance);
    }
    let mut astray = 0;
    for (track, &goal) in goal[..lines].iter().enumerate() {
        astray |= u32::from(usize::from(goal) != track) << track;
    }
    let of_track = std::array::from_fn(|track| goal[track]);
    let goal = Goal { of_track, astray, distance, lines };
    Repair::of(&goal, &MeetingTable::of(rungs, lines), wanted)
}

struct MeetingTable {
    /// `rows[a][b]` has a bit for each row with a free slot that has track `a` on its left and
    /// track `b` on its right.
    rows: [[u32; 16]; 16],
    /// For each row, the line that each track is on above it.
    line_of: [[u8; 16]; 32],
}

impl MeetingTable {
    fn of(rungs: &[u16], lines: usize) -> Self {
        let mut table = Self { rows: [[0; 16]; 16], line_of: [[0; 16]; 32] };
        let mut track_on: [usize; 16] = std::array::from_fn(|line| line);
        for (row, &rungs) in rungs.iter().enumerate() {
            for (line, &track) in track_on.iter().enumerate() {
                table.line_of[row][track] = line as u8;
            }
            for column in ones(free_columns(rungs.into(), lines)) {
                table.rows[track_on[column]][track_on[column + 1]] |= 1 << row;
            }
            for column in ones(rungs.into()) {
                track_on.swap(column, column + 1);
            }
        }
        table
    }
}

impl Meetings for MeetingTable {
    fn rows(&self, a: usize, b: usize) -> u32 {
        self.rows[a][b] | self.rows[b][a]
    }

    fn line(&self, track: usize, row: usize) -> u8 {
        self.line_of[row][track]
    }
}
