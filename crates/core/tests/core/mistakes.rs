//! The catalogue of mistakes, and the cases that bring them out.

use ladderpipe_core::*;
use ladderpipe_messages::Lang;

use crate::{probes, suite};

fn first(kind: Kind, name: &str, variant: &str) -> Mistake {
    Mistake::all(kind).find(|it| it.name() == name && it.variant() == variant).unwrap()
}

fn solver(case: &Case, name: &str, variant: &str) -> WrongSolver {
    WrongSolver::new(&[first(case.kind(), name, variant)])
}

/// Three lines that six rungs bring back, with three rungs in each column.
const BRAID: &str = "3 6 6  1 1  2 2  3 1  4 2  5 1  6 2";

#[test]
fn each_kind_of_mistake_gives_the_answer_worked_out_on_paper() {
    for (name, variant, case, right, wrong) in [
        ("outside-the-rows", "spare-rows", "2 1 1  1 1", -1, 1),
        ("wrong-cap", "two", "6 3 2  1 1  1 3  1 5", 3, -1),
        ("wrong-cap", "four", "8 4 2  1 1  1 3  1 5  1 7", -1, 4),
        ("odd-columns", "as-answer", BRAID, 0, 2),
        ("odd-columns", "inside", BRAID, 0, -1),
        ("misses-a-fix", "last-row", "2 1 2  1 1", 1, -1),
        ("misses-a-fix", "same-row", "4 2 2  1 1  1 3", 2, -1),
        ("misses-a-fix", "no-rung", "2 0 2", 0, 2),
        ("goal-wall", "ignored", "3  0 0 0  0 0 0  0 0 1", 0, 1),
        ("diagonal-past-wall", "right", "3  0 0 1  0 0 0  0 0 0", 0, 1),
        ("diagonal-past-wall", "below", "3  0 0 1  0 0 0  0 0 0", 0, 0),
        // From (1, 2) the head makes one move right and two down in any of 3 orders, or has a
        // diagonal and one move down in either order.
        ("sharp-turn", "both", "3  0 0 0  0 0 0  0 0 0", 1, 5),
    ] {
        let case: Case = case.parse().unwrap();
        assert_eq!(WrongSolver::new(&[]).answer(&case), Some(right.into()), "{case}");
        assert_eq!(solver(&case, name, variant).answer(&case), Some(wrong.into()), "{name} {case}");
    }
}

#[test]
fn with_no_mistake_the_simulation_is_right_and_each_mistake_shows_on_several_probes() {
    for problem in [Problem::Ladder, Problem::LargePipe] {
        let probes = probes(problem);
        let failures = |mistakes: &[Mistake]| {
            let solver = WrongSolver::new(mistakes);
            probes.iter().filter(|it| solver.answer(&it.case).unwrap() != it.answer).count()
        };
        assert!(probes.iter().all(|it| problem.check(&it.case).is_ok()));
        assert_eq!(failures(&[]), 0);
        for mistake in Mistake::all(problem.kind()) {
            assert!(failures(&[mistake]) >= 5, "{mistake:?}");
        }
        for feature in Feature::all(problem.kind()) {
            let having = probes.iter().filter(|it| feature.is_in(&it.case)).count();
            assert!((1..probes.len()).contains(&having), "{feature:?}");
        }
    }
}

#[test]
fn mistakes_that_are_told_in_different_words_differ_on_some_probe() {
    for problem in [Problem::Ladder, Problem::LargePipe] {
        let probes = probes(problem);
        let mut seen = std::collections::HashMap::new();
        for mistake in Mistake::all(problem.kind()) {
            let solver = WrongSolver::new(&[mistake]);
            let answers: Vec<_> = probes.iter().map(|it| solver.answer(&it.case)).collect();
            let words = (mistake.name(), mistake.variant());
            assert_eq!(*seen.entry(answers).or_insert(words), words);
        }
    }
}

#[test]
fn a_rung_left_of_line_one_shrinks_to_nine_rungs_and_is_shown() {
    let solver = WrongSolver::new(&[first(Kind::Ladder, "left-of-first-line", "one-line")]);
    let probes = probes(Problem::Ladder);
    let small = solver.smallest_failure(probes.iter().map(|it| &it.case), Problem::Ladder).unwrap();
    assert!(matches!(&small, Case::Ladder(ladder) if ladder.rungs().count() == 9), "{small}");
    let Some(Misstep::Rungs(added)) = solver.misstep(&small) else { panic!("no rung is shown") };
    assert!(added.iter().any(|rung| rung.column == 0), "{added:?}");
}

#[test]
fn the_route_through_a_corner_is_shown_with_its_wrong_move() {
    let case: Case = "3  0 0 1  0 0 0  0 0 0".parse().unwrap();
    let Some(Misstep::Route { cells, wrong_move, .. }) =
        solver(&case, "diagonal-past-wall", "right").misstep(&case)
    else {
        panic!("no route is shown")
    };
    assert_eq!((cells, wrong_move), (vec![(1, 1), (1, 2), (2, 3), (3, 3)], 2));
    assert_eq!(solver(&case, "diagonal-past-wall", "below").misstep(&case), None);
}

#[test]
fn a_case_past_every_statement_is_not_simulated() {
    let case = Case::Ladder(Ladder::new(64, 10_000).unwrap());
    assert_eq!(solver(&case, "wrong-cap", "four").answer(&case), None);
    assert!(Feature::all(Kind::Ladder).all(|feature| !feature.is_in(&case)));
}

fn covered_by(samples: &[Sample], problem: Problem) -> Coverage {
    let each = samples.iter().map(|sample| Coverage::of(&sample.case, problem));
    each.fold(Coverage::none(problem), |all, one| all | one)
}

#[test]
fn the_suites_cover_all_that_is_required() {
    for &problem in Problem::ALL {
        let holes = Coverage::required(problem).without(covered_by(suite(problem), problem));
        let mistakes: Vec<_> = holes.mistakes().collect();
        let features: Vec<_> = holes.features().collect();
        assert!(holes.is_empty(), "{problem}: {mistakes:?} {features:?}");
    }
}

#[test]
fn only_the_mistakes_that_no_probe_of_17070_shows_are_not_required_there() {
    let probes = probes(Problem::Pipe);
    for mistake in Mistake::all(Kind::Pipe) {
        let solver = WrongSolver::new(&[mistake]);
        let shows = probes.iter().any(|it| solver.answer(&it.case).unwrap() != it.answer);
        assert_eq!(Coverage::required(Problem::Pipe).has_mistake(mistake), shows, "{mistake:?}");
    }
}

#[test]
fn every_problem_mistake_and_feature_has_its_words() {
    for problem in Problem::ALL {
        let mut ids = vec![format!("title-{problem}")];
        for mistake in Mistake::all(problem.kind()) {
            let id = format!("{}--{}", mistake.name(), mistake.variant());
            ids.extend([format!("{id}.advice"), id]);
        }
        ids.extend(Feature::all(problem.kind()).map(|it| format!("feature-{}", it.name())));
        for id in ids {
            assert!(Lang::ALL.iter().all(|lang| lang.find(&id).is_some()), "{id}");
        }
    }
}
