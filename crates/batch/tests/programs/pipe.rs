//! Right and wrong solutions of the pipe problem (Baekjoon 17070 and 17069).
//!
//! `pipe NAME` answers the case on stdin as the solution NAME does; `pipe --list` names the wrong
//! ones. Those named `wide-…` are right within 17070's bounds and wrong within 17069's. Rows and
//! columns count from 1.

use std::collections::HashMap;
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
    /// Counts the ways to each cell and direction, row by row.
    Right = "right",
    /// Refuses a diagonal move only when both side cells are walls.
    SqueezesPastOneWall = "squeezes-past-one-wall",
    /// Prints 0 when more than half of the cells are walls.
    MostlyWallsShortcut = "mostly-walls-shortcut",
    /// Fills the first row with a 1 for each empty cell, even beyond a wall.
    FirstRowJumpsWalls = "first-row-jumps-walls",
    /// Counts a move onto (N,N) before looking for a wall there.
    GoalWallIgnored = "goal-wall-ignored",
    /// Prints 0 when the cell diagonally before the goal is a wall.
    CornerShortcut = "corner-shortcut",
    /// Stops at a row that no diagonal move enters, forgetting pipes that go straight down.
    StopsAtQuietRow = "stops-at-quiet-row",
    /// Memoises on the cell and on whether the pipe is diagonal, mixing up across and down.
    MemoMergesStraights = "memo-merges-straights",
    /// Keeps the table in 16 bits and only the final sum in more.
    ShortTable = "short-table",
    /// Takes the bound on the answer for a modulus, so prints 0 for exactly 1,000,000.
    ModuloMillion = "modulo-million",
    /// Keeps the table in 64 bits but the final sum in a signed 32-bit integer.
    WideIntSum = "wide-int-sum",
    /// Keeps the table in single-precision floats.
    WideFloatTable = "wide-float-table",
    /// Keeps each row's walls in a 32-bit mask indexed from 1, so loses those in column 32.
    WideMaskLosesColumn = "wide-mask-loses-column",
}

const ACROSS: usize = 0;
const DOWN: usize = 1;
const DIAGONAL: usize = 2;

struct House {
    n: usize,
    /// By row and column, with walls all round.
    empty: [[bool; 34]; 34],
}

impl House {
    fn read(solution: Solution, input: &str) -> House {
        let mut words = input.split_whitespace();
        let n: usize = words.next().and_then(|word| word.parse().ok()).expect("N");
        let mut empty = [[false; 34]; 34];
        for (i, word) in words.enumerate() {
            let (r, c) = (i / n + 1, i % n + 1);
            empty[r][c] = word == "0"
                || (solution == GoalWallIgnored && (r, c) == (n, n))
                || (solution == WideMaskLosesColumn && c == 32);
        }
        House { n, empty }
    }

    fn walls(&self) -> usize {
        self.n * self.n - self.empty.iter().flatten().filter(|&&empty| empty).count()
    }

    /// Whether a diagonal move may end on this cell.
    fn admits_diagonal(&self, solution: Solution, r: usize, c: usize) -> bool {
        let (above, left) = (self.empty[r - 1][c], self.empty[r][c - 1]);
        let sides_clear =
            if solution == SqueezesPastOneWall { above || left } else { above && left };
        self.empty[r][c] && sides_clear
    }
}

/// The textbook table, with one solution's mistake in it.
fn tabulate(solution: Solution, house: &House) -> i64 {
    let n = house.n;
    let mut ways = [[[0_i64; 3]; 34]; 34];
    for c in 2..=n {
        if house.empty[1][c] {
            ways[1][c][ACROSS] = 1;
        } else if solution != FirstRowJumpsWalls {
            break;
        }
    }
    for r in 2..=n {
        for c in (3..=n).filter(|&c| house.empty[r][c]) {
            let mut here = [0; 3];
            here[ACROSS] = ways[r][c - 1][ACROSS] + ways[r][c - 1][DIAGONAL];
            here[DOWN] = ways[r - 1][c][DOWN] + ways[r - 1][c][DIAGONAL];
            if house.admits_diagonal(solution, r, c) {
                here[DIAGONAL] = ways[r - 1][c - 1].iter().sum();
            }
            ways[r][c] = here.map(|count| match solution {
                ShortTable => i64::from(count as u16),
                WideFloatTable => count as f32 as i64,
                _ => count,
            });
        }
        if solution == StopsAtQuietRow && ways[r].iter().all(|cell| cell[DIAGONAL] == 0) {
            return 0;
        }
    }
    ways[n][n].iter().sum()
}

/// The ways from a head at (r,c) to the goal, under `MemoMergesStraights`'s key.
fn recurse(
    house: &House,
    (r, c, direction): (usize, usize, usize),
    memo: &mut HashMap<(usize, usize, bool), i64>,
) -> i64 {
    if (r, c) == (house.n, house.n) {
        return 1;
    }
    let key = (r, c, direction == DIAGONAL);
    if let Some(&ways) = memo.get(&key) {
        return ways;
    }
    let moves = [
        (direction != DOWN && house.empty[r][c + 1], (r, c + 1, ACROSS)),
        (direction != ACROSS && house.empty[r + 1][c], (r + 1, c, DOWN)),
        (house.admits_diagonal(Right, r + 1, c + 1), (r + 1, c + 1, DIAGONAL)),
    ];
    let ways =
        moves.iter().filter(|(open, _)| *open).map(|&(_, to)| recurse(house, to, memo)).sum();
    memo.insert(key, ways);
    ways
}

fn solve(solution: Solution, input: &str) -> i64 {
    let house = House::read(solution, input);
    match solution {
        CornerShortcut if !house.empty[house.n - 1][house.n - 1] => 0,
        MostlyWallsShortcut if 2 * house.walls() > house.n * house.n => 0,
        MemoMergesStraights => recurse(&house, (1, 2, ACROSS), &mut HashMap::new()),
        ModuloMillion => tabulate(solution, &house) % 1_000_000,
        WideIntSum => i64::from(tabulate(solution, &house) as i32),
        _ => tabulate(solution, &house),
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
        println!("{}", solve(solution, &input));
    } else {
        eprintln!("no solution named {wanted:?}; usage: pipe NAME | --list");
        process::exit(2);
    }
}
