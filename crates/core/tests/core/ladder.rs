//! `fast` held to `backtrack`, and every witness replayed by a walk of this file's own.

use std::time::Duration;

use ladderpipe_core::{Cap, Case, Engine, Family, Ladder, LadderError, Problem, Rung, Solver};
use proptest::prelude::*;

fn ladder(lines: usize, rows: usize, rungs: &[(usize, usize)]) -> Ladder {
    Ladder::with_rungs(lines, rows, rungs.iter().map(|&(row, column)| Rung::new(row, column)))
        .unwrap()
}

fn replay(ladder: &Ladder, added: &[Rung]) {
    let mut rungs: Vec<Rung> = ladder.rungs().chain(added.iter().copied()).collect();
    rungs.sort();
    let touch = |pair: &[Rung]| pair[0].row == pair[1].row && pair[1].column - pair[0].column < 2;
    assert!(!rungs.windows(2).any(touch), "{added:?} touch on\n{ladder}");
    let mut at: Vec<usize> = (0..ladder.lines()).collect();
    for rung in rungs {
        assert!((1..=ladder.rows()).contains(&rung.row));
        at.swap(rung.column - 1, rung.column);
    }
    assert!(at.is_sorted(), "{added:?} do not fix\n{ladder}");
}

/// The answer with and without a witness, which must agree, once the witness has been replayed.
fn answer(ladder: &Ladder, engine: Engine, cap: Cap) -> i64 {
    let (solver, case) = (Solver::new().engine(engine).cap(cap), Case::Ladder(ladder.clone()));
    let solution = solver.witness(true).solve(&case).unwrap();
    let answer = solution.answer().to_i64().unwrap();
    if engine == Engine::Fast {
        assert_eq!(solver.solve(&case).unwrap().answer(), solution.answer(), "{ladder}");
    }
    assert_eq!(solution.witness().len() as i64, answer.max(0));
    if answer >= 0 {
        replay(ladder, solution.witness());
    }
    answer
}

fn engines_agree(ladder: &Ladder, cap: Cap) {
    assert_eq!(
        answer(ladder, Engine::Fast, cap),
        answer(ladder, Engine::Backtrack, cap),
        "{ladder}"
    );
}

fn scattered(lines: usize, rows: usize, places: &[(usize, usize)]) -> Ladder {
    let mut ladder = Ladder::new(lines, rows).unwrap();
    for (row, column) in places {
        ladder.add(Rung::new(row % rows + 1, column % (lines - 1) + 1)).ok();
    }
    ladder
}

#[test]
fn engines_agree_on_every_ladder_up_to_4_by_5() {
    let mut count = 0u32;
    for (lines, rows) in (2..=4).flat_map(|lines| (1..=5).map(move |rows| (lines, rows))) {
        let columns = lines - 1;
        for set in 0..1u32 << (columns * rows) {
            let places = (0..columns * rows).filter(|place| set >> place & 1 == 1);
            let rungs = places.map(|place| Rung::new(place / columns + 1, place % columns + 1));
            if let Ok(ladder) = Ladder::with_rungs(lines, rows, rungs) {
                [0, 1, 2, 3].into_iter().for_each(|cap| engines_agree(&ladder, Cap::AtMost(cap)));
                engines_agree(&ladder, Cap::Any);
                count += 1;
            }
        }
    }
    // A row of 1, 2 or 3 columns can be filled in 2, 3 or 5 ways.
    assert_eq!(
        count,
        (1..=5).map(|rows| 2u32.pow(rows) + 3u32.pow(rows) + 5u32.pow(rows)).sum::<u32>()
    );
}

#[test]
fn engines_agree_on_every_family() {
    for family in Family::all(Problem::Ladder) {
        for index in 0..if family.name() == "slow" { 2 } else { 60 } {
            let Case::Ladder(ladder) = family.sample(99, index).case else { unreachable!() };
            engines_agree(&ladder, Cap::STATEMENT);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(15684, 400))]

    #[test]
    fn engines_agree_under_any_cap(
        lines in 2..=6usize,
        rows in 1..=7usize,
        places in prop::collection::vec((0..99usize, 0..99usize), 4..30),
        cap in 0..=6usize,
    ) {
        engines_agree(&scattered(lines, rows, &places), Cap::AtMost(cap));
    }

    /// Rows that are taken out again in the reverse order cancel, so the added rungs are known.
    #[test]
    fn a_large_mirrored_ladder_needs_no_more_than_was_taken_out(
        lines in 2..=64usize,
        half in 1..=100usize,
        places in prop::collection::vec((0..999usize, 0..999usize), 0..600),
        taken in 0..=4usize,
    ) {
        let top = scattered(lines, half, &places);
        let mirrored = top.rungs().map(|rung| Rung::new(2 * half + 1 - rung.row, rung.column));
        let taken = taken.min(top.rungs().count());
        let ladder = Ladder::with_rungs(lines, 2 * half, top.rungs().chain(mirrored.skip(taken))).unwrap();
        let found = answer(&ladder, Engine::Fast, Cap::AtMost(4));
        prop_assert!((0..=taken as i64).contains(&found) && found % 2 == taken as i64 % 2);
    }
}

#[test]
fn braid_cancels_although_both_columns_are_odd() {
    let braid = ladder(3, 6, &[(1, 1), (2, 2), (3, 1), (4, 2), (5, 1), (6, 2)]);
    assert_eq!(answer(&braid, Engine::Fast, Cap::STATEMENT), 0);
}

#[test]
fn the_largest_ladder_is_solved_exactly() {
    let ladder = ladder(64, 10_000, &[(1, 1), (5_000, 63), (10_000, 32)]);
    assert_eq!(answer(&ladder, Engine::Fast, Cap::STATEMENT), 3);
}

/// A brick wall of N rows reverses the lines, and bare rows below must uncross every pair.
#[test]
fn a_reversal_needs_a_rung_for_each_pair_and_a_row_for_each_line() {
    let reversal = |lines: usize, rows| {
        let places = (1..=lines).flat_map(|row| (1..lines).map(move |column| (row, column)));
        ladder(
            lines,
            rows,
            &places.filter(|(row, column)| (row + column) % 2 == 0).collect::<Vec<_>>(),
        )
    };
    assert_eq!(answer(&reversal(9, 18), Engine::Fast, Cap::Any), 36);
    assert_eq!(answer(&reversal(9, 18), Engine::Fast, Cap::AtMost(35)), -1);
    assert_eq!(answer(&reversal(9, 17), Engine::Fast, Cap::Any), -1);
}

#[test]
fn witnesses_do_not_depend_on_the_threads() {
    let places: Vec<_> = (0..16).map(|at| (at * 7, at * at + at / 3)).collect();
    for (engine, ladder) in [
        (Engine::Fast, scattered(9, 24, &places)),
        (Engine::Fast, scattered(14, 40, &places[..9])),
        (Engine::Backtrack, ladder(8, 12, &[(1, 7), (2, 5), (12, 1)])),
    ] {
        let solver = Solver::new().engine(engine).cap(Cap::Any).witness(true);
        let [one, many] = [1, 4].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| solver.solve(&Case::Ladder(ladder.clone())).unwrap())
        });
        replay(&ladder, one.witness());
        assert_eq!(one, many);
    }
}

#[test]
fn a_search_past_its_time_gives_no_answer() {
    let places: Vec<_> = (0..300).map(|at| (at * 7, at * at + at / 3)).collect();
    let case = Case::Ladder(scattered(40, 200, &places));
    for engine in [Engine::Fast, Engine::Backtrack] {
        let solver = Solver::new().engine(engine).cap(Cap::Any).timeout(Duration::from_millis(20));
        assert!(solver.solve(&case).is_err());
    }
}

#[test]
fn illegal_rungs_are_refused_by_name() {
    let mut ladder = ladder(64, 3, &[(1, 1), (1, 63)]);
    let mut refusal = |row, column| ladder.add(Rung::new(row, column)).unwrap_err().to_string();
    assert_eq!(refusal(1, 2), "rung 1 2 touches rung 1 1");
    assert_eq!(refusal(1, 62), "rung 1 62 touches rung 1 63");
    assert_eq!(refusal(1, 1), "rung 1 1 is already there");
    assert_eq!(refusal(4, 1), "rung 4 1 is on row 4, but H is 3");
    assert_eq!(refusal(2, 64), "rung 2 64 is in column 64, but the last is 63");
    assert_eq!(refusal(2, 0), "rung 2 0 is in column 0, but the first is 1");
    assert_eq!(Ladder::new(65, 1), Err(LadderError::Lines(65)));
}
