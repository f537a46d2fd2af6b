//! What each twin finds out about a ladder: where its riders must end, and where its tracks meet.

/// Where the riders must end, when one, two or three exchanges are called for.
pub(super) struct Goal {
    /// The track on which each track's rider must end.
    pub(super) of_track: [u8; 16],
    /// A bit for each track that is not its own goal.
    pub(super) astray: u32,
    /// Tracks less cycles.
    pub(super) distance: usize,
    /// The number of tracks.
    pub(super) lines: usize,
}

/// Tracks in an order in which the goal of each is the next, and that of the last is the first.
#[derive(Clone, Copy)]
pub(super) enum Cycle {
    Two([usize; 2]),
    Three([usize; 3]),
    Four([usize; 4]),
}

impl Goal {
    /// Takes the first cycle out of `left`, which starts as [`Self::astray`].
    #[inline(always)]
    pub(super) fn take_cycle(&self, left: &mut u32) -> Option<Cycle> {
        if *left == 0 {
            return None;
        }
        let next = |track: usize| usize::from(self.of_track[track]) % 16;
        let a = left.trailing_zeros() as usize % 16;
        let b = next(a);
        let c = next(b);
        let d = next(c);
        *left &= !(1 << a | 1 << b | 1 << c | 1 << d);
        Some(if c == a {
            Cycle::Two([a, b])
        } else if d == a {
            Cycle::Three([a, b, c])
        } else {
            Cycle::Four([a, b, c, d])
        })
    }
}

/// Where the tracks of a ladder meet.
pub(super) trait Meetings {
    /// A bit for each row that has a free slot between the two tracks.
    fn rows(&self, a: usize, b: usize) -> u32;

    /// The line that a track is on just above a row.
    fn line(&self, track: usize, row: usize) -> u8;

    /// [`Self::rows`] for each pair of places `i < j` in `tracks`.
    #[inline(always)]
    fn among<const TRACKS: usize>(&self, tracks: [usize; TRACKS]) -> [[u32; TRACKS]; TRACKS] {
        let mut rows = [[0; TRACKS]; TRACKS];
        for j in 1..TRACKS {
            for i in 0..j {
                rows[i][j] = self.rows(tracks[i], tracks[j]);
            }
        }
        rows
    }
}
