//! The fewest added rungs for *every* order of the riders, carried through the ladder.
//!
//! It costs O(N! × slots) whatever the answer, and it can prove a ladder impossible. One table
//! goes down from the top and one up from the bottom, on two threads, and they meet half-way.
//!
//! A slot sets `cost[p] = min(cost[p], before[p with two neighbours exchanged] + 1)` for every
//! order `p`. The layout makes that a pass of whole vectors. Call riders 0 to 3 *few* and the rest
//! *many*, and index an order by three things:
//!
//! ```text
//!   order         5 0 7 2 1 4 6 3
//!   block         . x . x x . . x     which lines the few are on
//!   vector        5   7     4 6       the order of the many among themselves
//!   lane            0   2 1     3     the order of the few: 24 bytes of a 32-byte vector
//! ```
//!
//! Exchanging neighbours changes just one of the three: a few and a many change the block, two of
//! the many change the vector, and two of the few shuffle the lanes. At N = 10 a table is 4.8 MB.
//!
//! Tested against the search, with witnesses replayed, on seeded ladders.

use fearless_simd::{Level, dispatch};

use super::free_columns;
use super::tracks::{IN_ORDER, Order, Stretch};
use crate::TimedOut;
use crate::bits::ones;
use crate::clock::Clock;

const FEW: usize = 4;
const MOST_LINES: usize = 10;
/// A smallest repair has at most 45 rungs, so costs that saturate here are never the answer.
const NEVER: u8 = u8::MAX;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct CostVector([u8; 32]);

/// The riders' order above `row` on some smallest repair, and the size of that repair.
pub(super) struct Midpoint {
    pub(super) rungs: usize,
    pub(super) row: usize,
    pub(super) order: Order,
}

/// The steps of search that each first choice gets before the table is the better bet.
/// `None` where there is no table.
pub(super) fn worth_in_steps(stretch: &Stretch<'_>) -> Option<u64> {
    let lines = stretch.ladder.lines();
    let rows = stretch.rows.len();
    let fits = (FEW..=MOST_LINES).contains(&lines) && rows >= 2;
    fits.then(|| (factorial(lines) as u64 * rows as u64 / 4096).max(256))
}

/// `None` if no set of rungs repairs the stretch. It must be one that has a table.
pub(super) fn midpoint(
    stretch: &Stretch<'_>,
    clock: &mut Clock,
) -> Result<Option<Midpoint>, TimedOut> {
    let layout = OrderLayout::new(stretch.ladder.lines());
    let row = stretch.rows.start + stretch.rows.len() / 2;
    let deadline = *clock;
    let rungs_on = |row| stretch.ladder.row(row);
    // A row undoes itself, so going up through it is the same as going down.
    let halves = clock.each(2, |half| match half {
        0 => layout.carry(&stretch.top, (stretch.rows.start..row).map(rungs_on), deadline),
        _ => layout.carry(&stretch.bottom, (row..stretch.rows.end).rev().map(rungs_on), deadline),
    });
    let [Ok(upper), Ok(lower)] = &halves[..] else { return Err(TimedOut) };

    let sums = |index: usize| -> [u8; 32] {
        std::array::from_fn(|lane| upper[index].0[lane].saturating_add(lower[index].0[lane]))
    };
    let least_in = |index| sums(index).into_iter().fold(NEVER, u8::min);
    let (rungs, index) =
        (0..upper.len()).map(|index| (least_in(index), index)).min().unwrap_or((NEVER, 0));
    let lane = sums(index).iter().position(|&sum| sum == rungs).filter(|_| rungs != NEVER);
    Ok(lane.map(|lane| Midpoint { rungs: rungs.into(), row, order: layout.order_at(index, lane) }))
}

/// Where each order stands in a table.
struct OrderLayout {
    lines: usize,
    /// For each block, the lines that the few are on, as bits; ascending.
    blocks: Vec<usize>,
    vectors_in_block: usize,
    /// For the k-th and next of the many, the pairs of vectors that their exchange swaps.
    vector_pairs: Vec<Vec<(u16, u16)>>,
}

impl OrderLayout {
    fn new(lines: usize) -> Self {
        let many = lines - FEW;
        let vectors_in_block = factorial(many);
        let pairs_for = |k| {
            let pairs =
                (0..vectors_in_block).map(|rank| (rank as u16, exchanged(rank, many, k) as u16));
            pairs.filter(|(rank, other)| rank < other).collect()
        };
        Self {
            lines,
            blocks: (0..1usize << lines).filter(|few| few.count_ones() as usize == FEW).collect(),
            vectors_in_block,
            vector_pairs: (0..many.saturating_sub(1)).map(pairs_for).collect(),
        }
    }

    fn block_start(&self, few: usize) -> usize {
        self.blocks.partition_point(|&other| other < few) * self.vectors_in_block
    }

    /// The vector and the lane of an order.
    fn place_of(&self, order: &Order) -> (usize, usize) {
        let order = &order[..self.lines];
        let is_few = |rider: u8| usize::from(rider) < FEW;
        let lines = (0..self.lines).filter(|&line| is_few(order[line])).map(|line| 1 << line).sum();
        let (few, many): (Vec<u8>, Vec<u8>) = order.iter().partition(|&&rider| is_few(rider));
        (self.block_start(lines) + rank(&many), rank(&few))
    }

    fn order_at(&self, vector: usize, lane: usize) -> Order {
        let lines_of_few = self.blocks[vector / self.vectors_in_block];
        let mut few = unrank(lane, 0..FEW);
        let mut many = unrank(vector % self.vectors_in_block, FEW..self.lines);
        let mut order = IN_ORDER;
        for line in (0..self.lines).rev() {
            let riders = if lines_of_few >> line & 1 == 1 { &mut few } else { &mut many };
            order[line] = riders.pop().unwrap_or_default();
        }
        order
    }

    /// The cost of reaching each order from `start` through `rows`.
    fn carry(
        &self,
        start: &Order,
        rows: impl Iterator<Item = u64>,
        clock: Clock,
    ) -> Result<Vec<CostVector>, TimedOut> {
        let mut cost = vec![CostVector([NEVER; 32]); self.blocks.len() * self.vectors_in_block];
        let (vector, lane) = self.place_of(start);
        cost[vector].0[lane] = 0;
        // The costs of one column earlier. A rung builds on these, so it touches no added one.
        let mut before = cost.clone();
        for rungs in rows {
            clock.check()?;
            let free = free_columns(rungs, self.lines);
            for column in ones(free) {
                if free << 1 >> column & 1 == 0 {
                    before.copy_from_slice(&cost);
                }
                offer_rung(self, column, &mut before, &cost);
                std::mem::swap(&mut before, &mut cost);
            }
            for column in ones(rungs) {
                cross_rung(self, column, &mut cost);
            }
        }
        Ok(cost)
    }

    /// Sets `table[p] = merge(p, table[p with lines column and column + 1 exchanged])` throughout.
    #[inline(always)]
    fn exchange(
        &self,
        column: usize,
        table: &mut [CostVector],
        merge: impl Fn(usize, CostVector) -> CostVector,
    ) {
        let size = self.vectors_in_block;
        let trade = |table: &mut [CostVector], p: usize, q: usize| {
            (table[p], table[q]) = (merge(p, table[q]), merge(q, table[p]));
        };
        for (block, &few) in self.blocks.iter().enumerate() {
            let start = block * size;
            let few_before = (few & ((1 << column) - 1)).count_ones() as usize;
            match few >> column & 0b11 {
                0b00 => {
                    for &(p, q) in &self.vector_pairs[column - few_before] {
                        trade(table, start + usize::from(p), start + usize::from(q));
                    }
                }
                0b01 => {
                    let other = self.block_start(few ^ 0b11 << column);
                    for offset in 0..size {
                        trade(table, start + offset, other + offset);
                    }
                }
                0b10 => {} // Done together with its partner, just above.
                _ => match few_before {
                    0 => shuffle::<0>(start, &mut table[start..][..size], &merge),
                    1 => shuffle::<1>(start, &mut table[start..][..size], &merge),
                    _ => shuffle::<2>(start, &mut table[start..][..size], &merge),
                },
            }
        }
    }
}

/// A free slot: `before` becomes the better of leaving it empty and of filling it.
fn offer_rung(layout: &OrderLayout, column: usize, before: &mut [CostVector], cost: &[CostVector]) {
    dispatch!(Level::new(), _ => layout.exchange(
        column,
        before,
        #[inline(always)]
        |p, filled| cheaper(filled, &cost[p]),
    ));
}

/// For each order, the less of `filled` with one more rung, and of `empty`.
#[inline(always)]
fn cheaper(mut filled: CostVector, empty: &CostVector) -> CostVector {
    for (filled, empty) in filled.0.iter_mut().zip(&empty.0) {
        *filled = filled.saturating_add(1).min(*empty);
    }
    filled
}

/// A given rung: every order crosses it, at no cost.
fn cross_rung(layout: &OrderLayout, column: usize, cost: &mut [CostVector]) {
    dispatch!(Level::new(), _ => layout.exchange(column, cost, |_, crossed| crossed));
}

/// The K-th and next of the few change places, in the block that starts at `start`. With a loop
/// for each K the lane numbers are constants, which lets the compiler use byte shuffles.
#[inline(always)]
fn shuffle<const K: usize>(
    start: usize,
    block: &mut [CostVector],
    merge: &impl Fn(usize, CostVector) -> CostVector,
) {
    let sources = const {
        let mut sources = [0; 32];
        let mut lane = 0;
        while lane < 32 {
            sources[lane] = if lane < factorial(FEW) { exchanged(lane, FEW, K) } else { lane };
            lane += 1;
        }
        sources
    };
    for (p, lanes) in (start..).zip(block) {
        let mut shuffled = *lanes;
        for (lane, source) in shuffled.0.iter_mut().zip(sources) {
            *lane = lanes.0[source];
        }
        *lanes = merge(p, shuffled);
    }
}

const fn factorial(count: usize) -> usize {
    if count == 0 { 1 } else { count * factorial(count - 1) }
}

/// The place of an order among all orders of its riders, in the dictionary. In the factorial base
/// each of its digits counts the later riders that are smaller.
fn rank(riders: &[u8]) -> usize {
    riders.iter().enumerate().fold(0, |rank, (at, rider)| {
        rank * (riders.len() - at) + riders[at..].iter().filter(|later| *later < rider).count()
    })
}

fn unrank(rank: usize, riders: std::ops::Range<usize>) -> Vec<u8> {
    let mut unused: Vec<u8> = riders.map(|rider| rider as u8).collect();
    (0..unused.len())
        .rev()
        .map(|later| unused.remove(rank / factorial(later) % (later + 1)))
        .collect()
}

/// The rank of an order of `count` riders once places `k` and `k + 1` are exchanged. Only those
/// two digits change: they trade places, and the larger rider gains or loses the smaller one.
const fn exchanged(rank: usize, count: usize, k: usize) -> usize {
    let high = factorial(count - k - 1);
    let low = factorial(count - k - 2);
    let first = rank / high % (count - k);
    let second = rank / low % (count - k - 1);
    let (new_first, new_second) =
        if first <= second { (second + 1, first) } else { (second, first - 1) };
    rank - first * high - second * low + new_first * high + new_second * low
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ladder::{search, shapes::scattered};
    use crate::recipe::{Dice, Size};

    #[test]
    fn exchanging_digits_matches_exchanging_riders() {
        for (rank_before, k) in (0..120).flat_map(|rank| (0..4).map(move |k| (rank, k))) {
            let mut riders = unrank(rank_before, 0..5);
            assert_eq!(rank(&riders), rank_before);
            riders.swap(k, k + 1);
            assert_eq!(exchanged(rank_before, 5, k), rank(&riders));
        }
    }

    #[test]
    fn table_agrees_with_the_search_and_its_midpoint_splits_the_repair() {
        let mut dice = Dice::new(7, 0);
        let searched = |stretch: &Stretch<'_>| {
            let found = search::fewest(stretch, usize::MAX, u64::MAX, &mut Clock::start(None));
            found.unwrap().map(|exchanges| exchanges.len())
        };
        for _ in 0..400 {
            let lines = dice.between(4, 7);
            let rows = dice.between(2, 9);
            let tries = dice.below(lines * rows);
            let ladder = scattered(&mut dice, Size { lines, rows }, tries);
            let whole = Stretch::whole(&ladder);
            let midpoint = midpoint(&whole, &mut Clock::start(None)).unwrap();
            assert_eq!(midpoint.as_ref().map(|at| at.rungs), searched(&whole), "{ladder}");
            if let Some(Midpoint { rungs, row, order }) = midpoint {
                let upper = searched(&Stretch { rows: 0..row, bottom: order, ..whole });
                let lower = searched(&Stretch { rows: row..rows, top: order, ..whole });
                assert_eq!(upper.unwrap() + lower.unwrap(), rungs, "{ladder}");
            }
        }
    }
}
