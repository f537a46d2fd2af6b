//! How many exchanges one rider needs to reach a track, if the others go wherever it likes.

use super::tracks::{Exchange, Stretch};

/// A lower bound for each row, track and goal.
pub(super) struct Travel {
    /// `hops[layer][track][goal]`, where layer `k` may use the rows from `k << shift` on.
    hops: Vec<u8>,
    tracks: usize,
    shift: u32,
}

/// A shortest way visits no track twice, so a real distance is below 64.
const NEVER: u8 = u8::MAX;

/// Tall ladders keep a layer for every 2nd, 4th, … row to stay within this many bytes. Looking up
/// an earlier row than the true one only weakens the bound.
const MOST_BYTES: usize = 2 << 20;

impl Travel {
    /// O(lines² × rows), from the bottom up.
    pub(super) fn of(stretch: &Stretch<'_>) -> Self {
        let (tracks, rows) = (stretch.ladder.lines(), stretch.rows.len());
        let layer = tracks * tracks;
        let shift = (rows * layer).div_ceil(MOST_BYTES).next_power_of_two().ilog2();
        let mut exchanges = Vec::new();
        stretch.follow(|exchange, _| exchanges.push(exchange));

        let mut hops = vec![NEVER; ((rows >> shift) + 1) * layer];
        let mut here = vec![NEVER; layer];
        here.iter_mut().step_by(tracks + 1).for_each(|already_there| *already_there = 0);
        let mut below = here.clone();
        for row in (0..=rows).rev() {
            below.copy_from_slice(&here);
            while let Some(Exchange { a, b, .. }) =
                exchanges.pop_if(|at| usize::from(at.row) == row)
            {
                for (from, to) in [(usize::from(a), usize::from(b)), (b.into(), a.into())] {
                    let onward = &below[to * tracks..][..tracks];
                    for (best, onward) in here[from * tracks..].iter_mut().zip(onward) {
                        *best = onward.saturating_add(1).min(*best);
                    }
                }
            }
            if row % (1 << shift) == 0 {
                hops[(row >> shift) * layer..][..layer].copy_from_slice(&here);
            }
        }
        Self { hops, tracks, shift }
    }

    /// The fewest exchanges from `row` on that take the rider of `track` to `goal`, if any do.
    #[inline]
    pub(super) fn hops(&self, row: usize, track: usize, goal: usize) -> Option<usize> {
        let hops = self.hops[((row >> self.shift) * self.tracks + track) * self.tracks + goal];
        (hops != NEVER).then_some(hops.into())
    }
}
