//! Right and wrong solutions of the ladder problem (Baekjoon 15684).
//!
//! `ladder NAME` answers the case on stdin as the solution NAME does; `ladder --list` names the
//! wrong ones. Rows and lines count from 1, and gap `b` lies between lines `b` and `b + 1`.

use std::collections::HashSet;
use std::{env, io, process};

use Solution::*;

/// Declares `Solution` and the table of its names.
macro_rules! solutions {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        enum Solution { $($(#[$doc])* $variant,)* }
        const SOLUTIONS: &[(&str, Solution)] = &[$(($name, $variant),)*];
    };
}

solutions! {
    /// Tries every set of 0, 1, 2 and then 3 rungs.
    Right = "right",
    /// Also backs out when sorting the line ends takes more swaps than rungs remain.
    RightPruned = "right-pruned",
    /// Stops one cell short, so never adds a rung to the last gap of row H.
    SkipsLastCell = "skips-last-cell",
    /// Takes the lowest given rung for the bottom of the ladder.
    EndsAtLowestRung = "ends-at-lowest-rung",
    /// Has 30 rows counted from 0, so the rungs given on row 30 are lost.
    LosesRowThirty = "loses-row-thirty",
    /// Resumes every later row at the last rung's gap instead of the first gap.
    ResumeKeepsGap = "resume-keeps-gap",
    /// Resumes on the next row, so never adds two rungs to one row.
    ResumeNextRow = "resume-next-row",
    /// Resumes three gaps to the right instead of two.
    ResumeTooFar = "resume-too-far",
    /// Adds a rung without looking for one on its left.
    NoLeftCheck = "no-left-check",
    /// Guards the look to the right with `b + 2 < N`, so misses a neighbour in the last gap.
    LastNeighbourUnseen = "last-neighbour-unseen",
    /// Adds a rung on top of a given one, and the undo then erases both.
    UndoErasesGiven = "undo-erases-given",
    /// Marks the cells beside a rung as blocked, and the undo frees them whoever else blocks them.
    UndoFreesNeighbours = "undo-frees-neighbours",
    /// Prints the size of the first fix that a depth-first search meets.
    FirstFound = "first-found",
    /// Treats a run of empty rows as one row.
    MergesEmptyRows = "merges-empty-rows",
    /// Prints 0 if swapping lines in input order, as if sorted by row, restores them.
    AssumesSortedInput = "assumes-sorted-input",
    /// Prints the parity of M when there are two lines, even with no room for a rung.
    TwoLinesParity = "two-lines-parity",
    /// Backs out when more gaps hold an odd number of rungs than rungs remain.
    OddGapBound = "odd-gap-bound",
    /// Adds rungs only to gaps that hold an odd number of them.
    OnlyOddGaps = "only-odd-gaps",
    /// Never adds a rung to a gap that has none, since no line crosses it.
    SkipsEmptyGaps = "skips-empty-gaps",
    /// Never adds two rungs to one gap, since the two would cancel.
    OneRungPerGap = "one-rung-per-gap",
    /// Skips a cell as no different from the one above, overlooking a rung up and to the right.
    SameAsRowAbove = "same-as-row-above",
    /// Gives up when a line ends more than 3 lines from home, as if a rung moved it by one.
    FarLineGivesUp = "far-line-gives-up",
    /// Never adds a rung between two lines that both end where they start.
    SkipsSettledLines = "skips-settled-lines",
    /// Skips a state whose line ends and rung count were seen before, wherever the rungs were.
    MemoOnEnds = "memo-on-ends",
    /// Skips a state whose last rung and rung count were seen before, whatever the other rungs.
    MemoOnLastRung = "memo-on-last-rung",
    /// Tries only as many rungs as it takes swaps to sort the line ends.
    NoDetours = "no-detours",
    /// Keeps adding the rung that leaves the fewest lines misplaced, and never takes one back.
    Greedy = "greedy",
}

/// A row and a gap.
type Cell = (usize, usize);

/// For each row and gap, with a margin all round.
type Grid = [[bool; 12]; 32];

struct Ladder {
    lines: usize,
    rows: usize,
    rung: Grid,
    /// The number of rungs in each gap.
    in_gap: [usize; 12],
}

impl Ladder {
    fn set(&mut self, (a, b): Cell, present: bool) {
        self.in_gap[b] = self.in_gap[b] + usize::from(present) - usize::from(self.rung[a][b]);
        self.rung[a][b] = present;
    }

    fn is_free(&self, (a, b): Cell) -> bool {
        self.rung[a][b - 1..=b + 1] == [false; 3]
    }

    /// Rungs that touch, which only wrong solutions add, act as swaps from left to right.
    fn end_of(&self, line: usize) -> usize {
        self.rung[1..=self.rows].iter().fold(line, |at, row| {
            if row[at - 1] {
                at - 1
            } else {
                at + row[at..].iter().take_while(|&&rung| rung).count()
            }
        })
    }

    fn ends(&self) -> Vec<usize> {
        (1..=self.lines).map(|line| self.end_of(line)).collect()
    }

    fn misplaced(&self) -> usize {
        (1..=self.lines).filter(|&line| self.end_of(line) != line).count()
    }

    fn odd_gaps(&self) -> usize {
        self.in_gap.iter().filter(|&&count| count % 2 == 1).count()
    }
}

/// The textbook backtracking search, with one solution's mistake in it.
struct Search {
    solution: Solution,
    ladder: Ladder,
    given_in_gap: [usize; 12],
    blocked: Grid,
    seen: HashSet<(Vec<usize>, usize)>,
}

impl Search {
    fn fewest(solution: Solution, ladder: Ladder) -> Option<usize> {
        let mut search = Search {
            solution,
            given_in_gap: ladder.in_gap,
            ladder,
            blocked: Grid::default(),
            seen: HashSet::new(),
        };
        for a in 1..=search.ladder.rows {
            for b in 1..search.ladder.lines {
                search.blocked[a][b] = !search.ladder.is_free((a, b));
            }
        }
        let swaps = swaps_to_sort(search.ladder.ends());
        let mut budgets = match solution {
            FirstFound => 3..=3,
            NoDetours => swaps..=swaps.min(3),
            _ => 0..=3,
        };
        budgets.find_map(|budget| {
            search.seen.clear();
            search.extend((1, 1), budget).map(|spare| budget - spare)
        })
    }

    /// Adds up to `spare` rungs from `from` on. Returns how many were left over at the first fix.
    fn extend(&mut self, from: Cell, spare: usize) -> Option<usize> {
        if self.prunes(from, spare) {
            return None;
        }
        if (1..=self.ladder.lines).all(|line| self.ladder.end_of(line) == line) {
            return Some(spare);
        }
        if spare == 0 {
            return None;
        }
        for a in from.0..=self.ladder.rows {
            let first = if a == from.0 || self.solution == ResumeKeepsGap { from.1 } else { 1 };
            for b in first..self.ladder.lines {
                if !self.tries((a, b)) {
                    continue;
                }
                self.set((a, b), true);
                let found = self.extend(self.resume((a, b)), spare - 1);
                self.set((a, b), false);
                if found.is_some() {
                    return found;
                }
            }
        }
        None
    }

    fn prunes(&mut self, (a, b): Cell, spare: usize) -> bool {
        match self.solution {
            RightPruned => spare > 0 && swaps_to_sort(self.ladder.ends()) > spare,
            OddGapBound => self.ladder.odd_gaps() > spare,
            MemoOnEnds => spare > 0 && !self.seen.insert((self.ladder.ends(), spare)),
            MemoOnLastRung => spare > 0 && !self.seen.insert((vec![a, b], spare)),
            _ => false,
        }
    }

    fn tries(&self, (a, b): Cell) -> bool {
        let Ladder { lines, rows, rung, in_gap } = &self.ladder;
        let (left, here, right) = (rung[a][b - 1], rung[a][b], rung[a][b + 1]);
        let free = !left && !here && !right;
        match self.solution {
            NoLeftCheck => !here && !right,
            LastNeighbourUnseen => !(left || here || (b + 2 < *lines && right)),
            UndoErasesGiven => !left && !right,
            UndoFreesNeighbours => !here && !self.blocked[a][b],
            SkipsLastCell => free && (a, b + 1) != (*rows, *lines),
            OneRungPerGap => free && in_gap[b] == self.given_in_gap[b],
            SkipsSettledLines => free && (b..=b + 1).any(|line| self.ladder.end_of(line) != line),
            SkipsEmptyGaps => free && self.given_in_gap[b] > 0,
            OnlyOddGaps => free && in_gap[b] % 2 == 1,
            SameAsRowAbove => free && (a == 1 || rung[a - 1][b - 1] || rung[a - 1][b]),
            _ => free,
        }
    }

    fn set(&mut self, (a, b): Cell, present: bool) {
        self.ladder.set((a, b), present);
        if self.solution == UndoFreesNeighbours {
            self.blocked[a][b - 1..=b + 1].fill(present);
        }
    }

    /// Where to look for the next rung after adding this one.
    fn resume(&self, (a, b): Cell) -> Cell {
        match self.solution {
            ResumeKeepsGap => (a, b),
            ResumeNextRow => (a + 1, 1),
            ResumeTooFar => (a, b + 3),
            _ => (a, b + 2),
        }
    }
}

fn restored_in_input_order(lines: usize, given: &[Cell]) -> bool {
    let mut order: Vec<usize> = (0..=lines).collect();
    given.iter().for_each(|&(_, b)| order.swap(b, b + 1));
    order.into_iter().eq(0..=lines)
}

fn swaps_to_sort(mut ends: Vec<usize>) -> usize {
    let mut swaps = 0;
    while let Some(i) = (0..ends.len()).find(|&i| ends[i] != i + 1) {
        let home = ends[i] - 1;
        ends.swap(i, home);
        swaps += 1;
    }
    swaps
}

fn greedy(mut ladder: Ladder) -> Option<usize> {
    for added in 0..=3 {
        if ladder.misplaced() == 0 {
            return Some(added);
        }
        let cells = (1..=ladder.rows).flat_map(|a| (1..ladder.lines).map(move |b| (a, b)));
        let free: Vec<Cell> = cells.filter(|&cell| ladder.is_free(cell)).collect();
        let best = free.into_iter().min_by_key(|&cell| {
            ladder.set(cell, true);
            let misplaced = ladder.misplaced();
            ladder.set(cell, false);
            misplaced
        })?;
        ladder.set(best, true);
    }
    None
}

fn solve(solution: Solution, input: &str) -> Option<usize> {
    let numbers: Vec<usize> =
        input.split_whitespace().map(|word| word.parse().expect("a number")).collect();
    let (lines, mut rows) = (numbers[0], numbers[2]);
    let mut given: Vec<Cell> = numbers[3..].chunks(2).map(|pair| (pair[0], pair[1])).collect();
    match solution {
        EndsAtLowestRung => rows = given.iter().map(|&(a, _)| a).max().unwrap_or(0),
        LosesRowThirty => given.retain(|&(a, _)| a < 30),
        MergesEmptyRows => {
            let used = |row| given.iter().any(|&(a, _)| a == row);
            let kept: Vec<usize> =
                (1..=rows).filter(|&a| a == 1 || used(a) || used(a - 1)).collect();
            given.iter_mut().for_each(|(a, _)| *a = kept.partition_point(|row| row <= a));
            rows = kept.len();
        }
        _ => {}
    }
    let mut ladder = Ladder { lines, rows, rung: Grid::default(), in_gap: [0; 12] };
    given.iter().for_each(|&cell| ladder.set(cell, true));

    match solution {
        AssumesSortedInput if restored_in_input_order(lines, &given) => Some(0),
        TwoLinesParity if lines == 2 => Some(given.len() % 2),
        FarLineGivesUp if (1..=lines).any(|line| ladder.end_of(line).abs_diff(line) > 3) => None,
        Greedy => greedy(ladder),
        _ => Search::fewest(solution, ladder),
    }
}

fn main() {
    let wanted = env::args().nth(1).unwrap_or_default();
    if wanted == "--list" {
        for (name, _) in SOLUTIONS.iter().filter(|(name, _)| !name.starts_with("right")) {
            println!("{name}");
        }
    } else if let Some(&(_, solution)) = SOLUTIONS.iter().find(|(name, _)| *name == wanted) {
        let input = io::read_to_string(io::stdin()).expect("a case on stdin");
        println!("{}", solve(solution, &input).map_or(-1, |added| added as i32));
    } else {
        eprintln!("no solution named {wanted:?}; usage: ladder NAME | --list");
        process::exit(2);
    }
}
