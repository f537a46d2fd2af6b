//! The plain twin of the vector code, which runs on any processor.

use super::ways::{MOST, mend};
use crate::bits::{Compact, ones};
use crate::ladder::free_columns;
use crate::ladder::tracks::{IN_ORDER, distance};

/// The fewest rungs if that is at most [`MOST`], else `MOST + 1`.
pub(super) fn fewest(rungs: &Compact, lines: usize, rows: usize) -> usize {
    let rungs = &rungs[..rows];
    let mut goal = IN_ORDER;
    for &row in rungs {
        for column in ones(row.into()) {
            goal.swap(column, column + 1);
        }
    }
    let distance = distance(&goal, lines);
    if distance == 0 || distance > MOST {
        return distance.min(MOST + 1);
    }
    let mut astray = 0;
    for (track, &goal) in goal[..lines].iter().enumerate() {
        astray |= u32::from(usize::from(goal) != track) << track;
    }
    let meetings = meetings(rungs, lines);
    let goal = std::array::from_fn(|track| goal[track]);
    mend(&goal, astray, distance, lines, |a, b| meetings[a][b] | meetings[b][a])
}

/// `meetings[a][b]` has a bit for each row with a free slot that has track `a` on its left and
/// track `b` on its right.
#[inline]
fn meetings(rungs: &[u16], lines: usize) -> [[u32; 16]; 16] {
    let mut meetings = [[0; 16]; 16];
    let mut track_on = IN_ORDER;
    for (row, &rungs) in rungs.iter().enumerate() {
        for column in ones(free_columns(rungs.into(), lines)) {
            meetings[usize::from(track_on[column])][usize::from(track_on[column + 1])] |= 1 << row;
        }
        for column in ones(rungs.into()) {
            track_on.swap(column, column + 1);
        }
    }
    meetings
}
