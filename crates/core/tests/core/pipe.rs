//! `fast` held to `backtrack` and to counts that are known from elsewhere.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use ladderpipe_core::{Case, Engine, Grid, Problem, Solver, Survey};
use proptest::prelude::*;

fn grid(side: usize, walls: impl IntoIterator<Item = (usize, usize)>) -> Grid {
    let mut grid = Grid::new(side).unwrap();
    for (row, column) in walls {
        grid.add_wall(row % side + 1, column % side + 1).ok();
    }
    grid
}

fn count(grid: &Grid, engine: Engine) -> String {
    Solver::new().engine(engine).solve(&Case::Pipe(grid.clone())).unwrap().answer().to_string()
}

/// One at a time, and all at once in vector lanes.
fn engines_agree(grids: &[Grid]) {
    let cases: Vec<Case> = grids.iter().cloned().map(Case::Pipe).collect();
    let mut together = Vec::new();
    Solver::new().solve_all(&cases, &mut together, |_| ());
    assert_eq!(together.len(), grids.len());
    for (grid, together) in grids.iter().zip(together) {
        let walked = count(grid, Engine::Backtrack);
        assert_eq!(count(grid, Engine::Fast), walked, "{grid}");
        assert_eq!(together.unwrap().answer().to_string(), walked, "{grid}");
    }
}

#[test]
fn engines_agree_on_every_grid_up_to_4_by_4() {
    for side in [3, 4] {
        let walls = |set: u32| (2..side * side).filter(move |cell| set >> (cell - 2) & 1 == 1);
        let sets = 0..1 << (side * side - 2);
        let grids: Vec<_> =
            sets.map(|set| grid(side, walls(set).map(|cell| (cell / side, cell)))).collect();
        engines_agree(&grids);
    }
}

fn grids() -> impl Strategy<Value = Grid> {
    let walls = prop::collection::vec((0..99usize, 0..99usize), 0..12);
    (3..=11usize, walls).prop_map(|(side, walls)| grid(side, walls))
}

proptest! {
    #![proptest_config(crate::seeded(17070, 100))]

    #[test]
    fn engines_agree_on_mixed_sizes(grids in prop::collection::vec(grids(), 0..60)) {
        engines_agree(&grids);
    }

    #[test]
    fn a_survey_ends_on_the_answer_and_its_route_keeps_the_rules(grid in grids()) {
        let (survey, side) = (Survey::of(&grid), grid.side());
        let (answer, route) = (count(&grid, Engine::Backtrack), survey.route());
        prop_assert_eq!(&survey.count(side, side).unwrap().to_string(), &answer);
        prop_assert_eq!(route.is_empty(), answer == "0");
        prop_assert!(route.is_empty() || route.starts_with(&[(1, 1), (1, 2)]) && route.ends_with(&[(side, side)]));
        for cells in route.windows(3) {
            let [(r0, c0), (r1, c1), (r2, c2)] = *cells else { unreachable!() };
            prop_assert!(r2 - r1 <= 1 && c2 - c1 <= 1 && (r1 - r0) * (r2 - r1) + (c1 - c0) * (c2 - c1) > 0);
            prop_assert!(!grid.is_wall(r2, c2) && !grid.is_wall(r1, c2) && !grid.is_wall(r2, c1));
        }
    }
}

/// The count modulo a prime, by a recurrence on the routes that *leave* each cell.
fn empty_grid_modulo(side: usize, prime: u64) -> u64 {
    let mut from = vec![vec![[0u64; 3]; side + 1]; side + 1];
    for (row, column) in
        (0..side).rev().flat_map(|row| (0..side).rev().map(move |column| (row, column)))
    {
        let (across, down, diagonal) =
            (from[row][column + 1][0], from[row + 1][column][1], from[row + 1][column + 1][2]);
        let goal = u64::from(row + column == 2 * side - 2);
        from[row][column] =
            [across, down, across + down].map(|straight| (straight + diagonal + goal) % prime);
    }
    from[0][1][0]
}

#[test]
fn counts_are_exact_at_every_width_of_integer() {
    let prime = 1_000_000_007;
    for side in [16, 17, 21, 22, 39, 40, 41, 64, 65, 1000] {
        let digits = count(&grid(side, []), Engine::Fast);
        let residue =
            digits.bytes().fold(0, |sum, digit| (sum * 10 + u64::from(digit - b'0')) % prime);
        assert_eq!(residue, empty_grid_modulo(side, prime), "side {side}");
    }
}

#[test]
fn grids_of_any_side_count_the_same_together_and_each_is_reported_once() {
    let sides = (3..=42).cycle().take(400);
    let walled = |(index, side)| grid(side, (0..index % 9).map(|at| (at * index, at * 7 + index)));
    let cases: Vec<Case> = sides.enumerate().map(walled).map(Case::Pipe).collect();
    let finished = AtomicUsize::new(0);
    let mut together = Vec::new();
    Solver::new().solve_all(&cases, &mut together, |count| {
        finished.fetch_add(count, Ordering::Relaxed);
    });
    let alone: Vec<_> = cases.iter().map(|case| Solver::new().solve(case)).collect();
    assert_eq!(together, alone);
    assert_eq!(finished.into_inner(), cases.len());
}

#[test]
fn the_empty_16_by_16_grid_is_past_17070_but_within_17069() {
    let case = Case::Pipe(grid(16, []));
    let refusal = Problem::Pipe.check(&case).unwrap_err().to_string();
    assert_eq!(refusal, "the answer is 3397993, but 17070 allows at most 1000000");
    assert!(Problem::LargePipe.check(&case).is_ok());
}

#[test]
fn walking_every_route_of_a_large_grid_times_out() {
    let solver = Solver::new().engine(Engine::Backtrack).timeout(Duration::from_millis(20));
    assert!(solver.solve(&Case::Pipe(grid(1000, []))).is_err());
}

/// Rows with a bit for each (row, column), both from 1.
fn rows_of(height: usize, places: impl Iterator<Item = (usize, usize)>) -> Vec<u64> {
    let mut rows = vec![0; height];
    for (row, column) in places {
        rows[row - 1] |= 1 << (column - 1);
    }
    rows
}

fn places() -> impl Strategy<Value = Vec<(usize, usize)>> {
    prop::collection::vec((0..999usize, 0..999usize), 0..40)
}

proptest! {
    #![proptest_config(crate::seeded(17069, 500))]

    #[test]
    fn a_grid_from_rows_equals_one_built_wall_by_wall(side in 3..=64usize, places in places()) {
        let mut grid = Grid::new(side).unwrap();
        for (row, column) in places {
            grid.add_wall(row % side + 1, column % side + 1).ok();
        }
        prop_assert_eq!(Grid::from_rows(side, &rows_of(side, grid.walls())), Some(grid));
    }
}

#[test]
fn illegal_rows_make_no_grid() {
    for side in [0, 2, 65] {
        assert_eq!(Grid::from_rows(side, &vec![0; side]), None);
    }
    let on_the_pipe = [[1, 0, 0], [2, 0, 0]];
    let outside = [[0, 0, 8], [0, 1 << 63, 0]];
    for rows in on_the_pipe.iter().chain(&outside) {
        assert_eq!(Grid::from_rows(3, rows), None);
    }
    assert_eq!(Grid::from_rows(3, &[0; 2]), None);
    assert_eq!(Grid::from_rows(3, &[0; 4]), None);
}
