//! Reading a case with `FromStr`.

use ladderpipe_core::{Case, Family, Grid, Ladder, Problem, Rung};
use proptest::prelude::*;

fn message(text: &str) -> String {
    text.parse::<Case>().unwrap_err().to_string()
}

#[test]
fn seeded_cases_come_back_whatever_the_white_space() {
    for &problem in Problem::ALL {
        for index in 0..100 {
            let case = Family::mixed_sample(problem, 9, index).case;
            let text = case.to_scrambled_string();
            assert_eq!(case.to_string().parse().as_ref(), Ok(&case));
            for space in [" ", "\n", "\r", " \r\n\r\n", "\t", "\u{A0}"] {
                let respaced = format!("{space}{}", text.replace([' ', '\n'], space));
                assert_eq!(respaced.parse().as_ref(), Ok(&case), "{respaced:?}");
            }
        }
    }
}

#[test]
fn the_largest_cases_come_back() {
    let ladder = Ladder::with_rungs(64, 10_000, [Rung::new(10_000, 63)]).unwrap();
    assert_eq!("64 1 10000 10000 63".parse(), Ok(Case::Ladder(ladder)));
    let mut grid = Grid::new(1_000).unwrap();
    grid.add_wall(1_000, 999).unwrap();
    assert_eq!(grid.to_string().parse(), Ok(Case::Pipe(grid)));
}

#[test]
fn a_ladder_with_as_many_numbers_as_a_grid_is_a_ladder() {
    let ladder = Ladder::with_rungs(2, 1, [Rung::new(1, 1)]).unwrap();
    assert_eq!("2 1 1 1 1".parse(), Ok(Case::Ladder(ladder)));
}

#[test]
fn errors_say_what_is_wrong_and_on_which_line() {
    for (text, error) in [
        (" \n", "line 2: a ladder starts with N M H"),
        ("3 2 4\n1 1\n2", "line 3: the last rung has a row but no column"),
        ("3\n0 0 0\n0 0 0", "line 1: N is 3, but 6 cells follow, not 9"),
        ("3 1 4\n-1 1", "line 2: `-1` is negative"),
        ("3 1 4\n1 \u{1b}", "line 2: `\\u{1b}` is not a whole number"),
        ("4 0 1\n\n1 1", "line 3: M is 0, but more rungs follow"),
        ("3 2 4\n1 1\n1 1", "line 3: rung 1 1 repeats the rung on line 2"),
        ("3 0 0 0 0 2 0 0 0 0", "line 1: a cell is 0 or 1, not `2`"),
        ("3 0 1 0 0 0 0 0 0 0", "line 1: cell (1, 2) is a wall, but the pipe starts on this cell"),
        ("2 0 0", "line 1: H is 0, past the size limit: a ladder has 1 to 10,000 rows"),
    ] {
        assert_eq!(message(text), error);
    }
}

#[test]
fn huge_numbers_and_words_are_refused_briefly() {
    let most = usize::MAX;
    assert!(message(&format!("{most} 0 0 0")).contains("past the size limit"));
    assert!(message(&format!("2 0 {most}")).contains("past the size limit"));
    assert!(message(&format!("2 {most} 1")).ends_with("but 0 rungs follow"));
    assert!(
        message(&format!("{} 0 1", "9".repeat(10_000))).ends_with("9…` is past the size limit")
    );
    assert!(message(&format!("{} 0 1", "가".repeat(10_000))).len() < 200);
}

proptest! {
    #![proptest_config(crate::seeded(1, 2_000))]

    #[test]
    fn any_text_is_refused_or_comes_back(text in r"(([0-4]|[0-9]{1,21}|\PC)\s){0,12}") {
        if let Ok(case) = text.parse::<Case>() {
            prop_assert_eq!(case.to_string().parse(), Ok(case));
        }
    }
}
