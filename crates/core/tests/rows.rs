//! Grids built from rows of bits, held to those built a wall at a time.

use ladderpipe_core::Grid;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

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
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(17069), failure_persistence: None, ..ProptestConfig::with_cases(500) })]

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
