use crate::desk::*;

#[test]
fn each_stage_is_measured_by_problem_engine_and_threads() {
    let said = Desk::new()
        .feed("bench - -j 2 --runs 2", format!("{SWAP}{GRID}{STAIRS}"))
        .exits(0)
        .tells("The engines agree on the 3 cases");
    let labels: Vec<String> = said
        .out
        .lines()
        .skip(1)
        .map(|row| row.split(',').take(5).collect::<Vec<_>>().join(" "))
        .collect();
    let stages =
        ["parse ", "solve fast", "end-to-end fast", "solve backtrack", "end-to-end backtrack"];
    let rows = |(problem, cases)| {
        stages.into_iter().flat_map(move |stage| {
            [1, 2].map(|threads| format!("{problem} {stage} {threads} {cases}"))
        })
    };
    assert_eq!(labels, [("ladder", 2), ("pipe", 1)].into_iter().flat_map(rows).collect::<Vec<_>>());
    assert!(said.column("cases_per_s").iter().all(|rate| rate.parse::<f64>().unwrap() > 0.0));
}

#[test]
fn an_engine_that_would_never_finish_is_not_waited_for() {
    let said = Desk::new()
        .feed("bench - -j 1 --runs 1 --timeout 0.05", format!("40{}", " 0".repeat(1600)));
    assert_eq!(
        said.exits(0).tells("`backtrack` solved none").column("engine"),
        ["", "fast", "fast"]
    );
}
