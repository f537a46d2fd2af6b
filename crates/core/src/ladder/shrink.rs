//! The ways to cut a piece out of a ladder.

use std::ops::Range;

use super::tracks::IN_ORDER;
use super::{Ladder, Rung};
use crate::bits::ones;

/// Past this many rungs only the large cuts are offered: there would be too many small ones.
const MOST_RUNGS_FOR_SMALL_CUTS: usize = 200;

pub(crate) fn cuts(ladder: &Ladder) -> Vec<Ladder> {
    let rungs: Vec<Rung> = ladder.rungs().collect();
    let is_small = rungs.len() <= MOST_RUNGS_FOR_SMALL_CUTS && ladder.rows() <= 64;
    let mut cuts = Vec::new();
    let mut height = ladder.rows() / 2;
    while height > 0 && (is_small || cuts.len() < 16) {
        let stride = if is_small { 1 } else { height };
        let starts = (1..=ladder.rows() + 1 - height).step_by(stride);
        cuts.extend(starts.filter_map(|start| less_rows(ladder, start..start + height)));
        height /= 2;
    }
    let lines = if is_small { ladder.lines() } else { ladder.lines().min(4) };
    cuts.extend((0..lines).filter_map(|track| less_track(ladder, track)));
    if is_small {
        cuts.extend((1..ladder.lines()).filter_map(|column| less_column(ladder, column)));
        cuts.extend((1..ladder.rows()).filter_map(|row| rows_merged(ladder, row)));
        let less = |gone: &[Rung]| {
            let mut cut = ladder.clone();
            gone.iter().for_each(|&rung| cut.remove(rung));
            cut
        };
        cuts.extend(rungs.iter().map(|&rung| less(&[rung])));
        cuts.extend(pairs(ladder, &rungs).iter().map(|pair| less(pair)));
    }
    cuts
}

/// Pairs of rungs on which the same two tracks cross, and so cancel; on a small ladder, all pairs.
fn pairs(ladder: &Ladder, rungs: &[Rung]) -> Vec<[Rung; 2]> {
    let mut track_on = IN_ORDER;
    let crossing = |rung: &Rung| {
        track_on.swap(rung.column - 1, rung.column);
        1u64 << track_on[rung.column - 1] | 1 << track_on[rung.column]
    };
    let crossings: Vec<u64> = rungs.iter().map(crossing).collect();
    let all = rungs.len() <= 2 * ladder.lines().max(8);
    let indices = (0..rungs.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    indices
        .filter(|&(i, j)| all || crossings[i] == crossings[j])
        .map(|(i, j)| [rungs[i], rungs[j]])
        .collect()
}

fn less_rows(ladder: &Ladder, gone: Range<usize>) -> Option<Ladder> {
    let kept = ladder.rungs().filter(|rung| !gone.contains(&rung.row));
    let lift = |row| if row > gone.start { row - gone.len() } else { row };
    let rungs = kept.map(|rung| Rung::new(lift(rung.row), rung.column));
    Ladder::with_rungs(ladder.lines(), ladder.rows() - gone.len(), rungs).ok()
}

/// Row `row + 1` moved up onto `row`, if no rungs touch.
fn rows_merged(ladder: &Ladder, row: usize) -> Option<Ladder> {
    let rungs =
        ladder.rungs().map(|rung| Rung::new(rung.row - usize::from(rung.row > row), rung.column));
    Ladder::with_rungs(ladder.lines(), ladder.rows() - 1, rungs).ok()
}

fn less_column(ladder: &Ladder, column: usize) -> Option<Ladder> {
    let kept = ladder.rungs().filter(|rung| rung.column != column);
    let rungs =
        kept.map(|rung| Rung::new(rung.row, rung.column - usize::from(rung.column > column)));
    Ladder::with_rungs(ladder.lines() - 1, ladder.rows(), rungs).ok()
}

/// One track pulled out, with the rungs that it crosses. The others still cross as they did.
fn less_track(ladder: &Ladder, track: usize) -> Option<Ladder> {
    let (mut line, mut rungs) = (track, Vec::new());
    for row in 0..ladder.rows() {
        let above = line;
        for column in ones(ladder.row(row)) {
            if column == above {
                line += 1;
            } else if column + 1 == above {
                line -= 1;
            } else {
                rungs.push(Rung::new(row + 1, column + usize::from(column < above)));
            }
        }
    }
    Ladder::with_rungs(ladder.lines() - 1, ladder.rows(), rungs).ok()
}
