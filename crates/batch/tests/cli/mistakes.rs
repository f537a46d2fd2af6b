//! The built-in suites and the diagnosis against the wrong solutions in `tests/programs`.

use crate::desk::*;

/// The one name that each solution may be given, from reading its source. Any other must get none.
const TRUE_NAMES: &[(&str, &str)] = &[
    ("touching-rungs", "no-left-check"),
    ("odd-columns", "odd-gap-bound only-odd-gaps"),
    (
        "misses-a-fix",
        "skips-last-cell ends-at-lowest-rung resume-keeps-gap resume-next-row resume-too-far \
         first-found merges-empty-rows skips-empty-gaps one-rung-per-gap same-as-row-above \
         far-line-gives-up skips-settled-lines memo-on-ends memo-on-last-rung no-detours greedy",
    ),
    ("diagonal-past-wall", "squeezes-past-one-wall"),
    ("enters-a-wall", "first-row-jumps-walls"),
    ("goal-wall", "goal-wall-ignored"),
    ("overflow", "short-table wide-int-sum"),
];

fn true_name(solution: &str) -> &'static str {
    let is_listed = |solutions: &str| solutions.split(' ').any(|listed| listed == solution);
    TRUE_NAMES.iter().find(|(_, solutions)| is_listed(solutions)).map_or("", |&(name, _)| name)
}

/// Each wrong solution's name, and the numbers on the first line of its counterexample. It checks
/// the name of each one's mistake on the way.
fn counterexamples(
    program: &str,
    problem: u32,
    wanted: fn(&str) -> bool,
    right: &[&str],
) -> Vec<(String, Vec<usize>)> {
    let desk = Desk::new();
    build(&desk, program);
    let runs = |names: &[&str]| {
        names.iter().map(|name| format!(" --run './{program} {name}'")).collect::<String>()
    };
    // The limit is generous because only answers are on trial here.
    let judge = |names: &[&str]| {
        desk.run(&format!("judge --problem {problem} --time-limit 30{}", runs(names)))
    };
    judge(right).exits(0);

    let listed = desk.shell(&format!("./{program} --list")).out;
    let wrong: Vec<&str> = listed.lines().filter(|name| wanted(name)).collect();
    let said = judge(&wrong).exits(1);
    let solutions = said.column("solution");
    let mistakes = said.column("mistake");
    for name in &wrong {
        let rows = solutions.iter().zip(&mistakes);
        let own = rows.filter(|(solution, _)| **solution == format!("./{program} {name}"));
        assert_eq!(
            own.map(|(_, mistake)| &**mistake).collect::<String>(),
            true_name(name),
            "{name}"
        );
    }
    let told = said.err;
    let found = |name: &&str| {
        let (_, finding) = told
            .split_once(&format!("  ./{program} {name}\n"))
            .unwrap_or_else(|| panic!("{name} passes the suite"));
        let header = finding.split_once("input  ").unwrap().1.lines().next().unwrap();
        (name.to_string(), header.split(' ').map(|number| number.parse().unwrap()).collect())
    };
    wrong.iter().map(found).collect()
}

#[test]
#[cfg_attr(windows, ignore = "it needs rustc, which Wine lacks")]
fn every_wrong_ladder_solution_fails_on_at_most_12_rungs() {
    let found = counterexamples("ladder", 15684, |_| true, &["right", "right-pruned"]);
    assert!(found.len() >= 24 && found.iter().all(|(_, header)| header[1] <= 12), "{found:?}");
}

#[test]
#[cfg_attr(windows, ignore = "it needs rustc, which Wine lacks")]
fn every_wrong_pipe_solution_fails_on_at_most_5_by_5_unless_its_mistake_needs_more() {
    let found = counterexamples("pipe", 17070, |name| !name.starts_with("wide-"), &["right"]);
    let large: Vec<&str> =
        found.iter().filter(|(_, header)| header[0] > 5).map(|(name, _)| &**name).collect();
    assert!(found.len() >= 9 && large == ["short-table", "modulo-million"], "{found:?}");
}

#[test]
#[cfg_attr(windows, ignore = "it needs rustc, which Wine lacks")]
fn narrow_numbers_fail_the_suite_of_17069() {
    assert_eq!(
        counterexamples("pipe", 17069, |name| name.starts_with("wide-"), &["right"]).len(),
        3
    );
}
