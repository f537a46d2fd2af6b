//! How the public types are spelled when they are serialized.

use ladderpipe_core::{Answer, Case, Engine, Family, Grid, Kind, Ladder, Problem, Rung, Solver};
use serde_json::json;

fn crossed_ladder() -> Ladder {
    Ladder::with_rungs(3, 2, [Rung::new(1, 1)]).unwrap()
}

#[test]
fn cases_are_the_statements_text() {
    let grid = Grid::new(3).unwrap();
    assert_eq!(json!(Case::Ladder(crossed_ladder())), json!("3 1 2\n1 1\n"));
    assert_eq!(json!(Case::Pipe(grid)), json!("3\n0 0 0\n0 0 0\n0 0 0\n"));
}

#[test]
fn answers_are_strings_whatever_their_size() {
    let large: Answer = "18446744073709551616".parse().unwrap();
    assert_eq!(json!([Answer::IMPOSSIBLE, large]), json!(["-1", "18446744073709551616"]));
}

#[test]
fn a_solution_has_its_answer_and_its_witness() {
    let solution = Solver::new().witness(true).solve(&Case::Ladder(crossed_ladder())).unwrap();
    assert_eq!(json!(solution), json!({"answer": "1", "witness": [{"row": 2, "column": 1}]}));
}

#[test]
fn a_solution_is_the_same_value_whichever_method_found_it() {
    let case = Case::Ladder(crossed_ladder());
    let [fast, backtrack] = [Engine::Fast, Engine::Backtrack]
        .map(|engine| Solver::new().engine(engine).witness(true).solve(&case).unwrap());
    assert_eq!(fast, backtrack);
    assert_eq!(
        format!("{fast:?}"),
        "Solution { answer: Answer(Small(1)), witness: [Rung { row: 2, column: 1 }] }"
    );
}

#[test]
fn problems_are_numbers_and_other_choices_are_names() {
    assert_eq!(json!(Problem::ALL), json!([15684, 17070, 17069]));
    assert_eq!(json!([Kind::Ladder, Kind::Pipe]), json!(["ladder", "pipe"]));
    assert_eq!(json!(Engine::ALL), json!(["fast", "backtrack"]));
    assert_eq!(json!(Family::all(Problem::Ladder).next()), json!("edge"));
    assert_eq!(format!("{:>6}", Engine::Fast), "  fast");
}

#[test]
fn a_samples_id_counts_from_one() {
    let sample = Family::all(Problem::Ladder).next().unwrap().sample(1, 0);
    assert_eq!(sample.id(0), "001-edge");
    assert_eq!(sample.id(1233), "1234-edge");
}
