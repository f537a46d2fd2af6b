//! What the runs show where no wrong solver fits: a program that is only slow, a search of ladders
//! that misses some fixes, or just what the failing cases share.

use ladderpipe_core::{Answer, Case, Feature, Kind, Solver};
use ladderpipe_io::{Message, Verdict};

use super::trials::{Probes, Trial, Trials, is_braid, is_heavy, is_large};
use super::{Diagnosis, SharedFeatures};
use crate::error::Error;
use crate::problem::{Puzzle, Test};

/// It must be seen to be right on this many cases.
const LEAST_PASSED: usize = 10;

/// Tells a program that is only slow from one that hangs, or is also wrong.
pub(super) fn too_slow(trials: &Trials<'_>, kind: Kind) -> Option<Diagnosis> {
    let is_wrong = |trial: &Trial| {
        let verdict = trial.result.late_verdict.unwrap_or(trial.result.verdict);
        !matches!(verdict, Verdict::Accepted | Verdict::TimeLimit | Verdict::MemoryLimit)
    };
    let right = trials.passed().count();
    if !has_tried_too_much(trials) || trials.all().iter().any(is_wrong) || right < LEAST_PASSED {
        return None;
    }
    let evidence = Message::new("evidence-slow").counting("right", right);
    Some(Diagnosis::of_plain("too-slow", kind.name()).because(evidence))
}

/// Whether the first failure can be put down to the size of a search.
pub(super) fn has_tried_too_much(trials: &Trials<'_>) -> bool {
    let Trial { test, result } = trials.first_failure();
    let limit = trials.runners.limits(trials.program, &*test.problem).cpu_time;
    match result.verdict {
        Verdict::TimeLimit => is_large(test) && result.has_worked_for_over(limit),
        // A breadth-first search runs out of memory first.
        Verdict::MemoryLimit => is_heavy(test),
        _ => false,
    }
}

/// A program that finds the fix on fewer ladders than this is not taken to be searching at all.
const LEAST_FOUND: usize = 3;
/// This many of the ladders that it fails are given to it again, with their fixes in place.
const SOLVED_AGAIN: usize = 8;
/// It is tried on this many braids, and on as many other ladders that need two or three rungs, and
/// on as many that cannot be fixed.
const OF_A_SORT: usize = 12;
/// To be put down to odd columns, it must fail on this many small braids.
const LEAST_BRAIDS: usize = 5;

/// If the program may only be missing fixes, tries it on the ladders that would show which ones.
pub(super) fn ask_about_fixes(trials: &mut Trials<'_>, probes: &Probes) -> Result<(), Error> {
    if !only_misses_fixes(trials) {
        return Ok(());
    }
    let needs_several = |it: &Test| matches!(fewest_rungs(it), Some(2 | 3));
    trials.ask(probes.choose(OF_A_SORT, is_braid))?;
    trials.ask(probes.choose(OF_A_SORT, |it| needs_several(it) && !is_braid(it)))?;
    trials.ask(probes.choose(OF_A_SORT, |it| it.answer() == Some(&Answer::IMPOSSIBLE)))
}

/// Names a search of ladders that misses some fixes, in a way that the catalogue does not have.
pub(super) fn missed_fix(trials: &mut Trials<'_>) -> Result<Option<Diagnosis>, Error> {
    if !only_misses_fixes(trials) {
        return Ok(None);
    }
    let diagnosis = if trials.failed_alike().all(|trial| is_braid(&trial.test)) {
        // Most large, dense ladders are braids, so only the small ones count against it.
        let small = trials.failed_alike().filter(|trial| !is_large(&trial.test));
        (small.count() >= LEAST_BRAIDS).then(|| Diagnosis::of("odd-columns", "some-way"))
    } else {
        knows_a_solved_ladder(trials)?.then(|| Diagnosis::of("misses-a-fix", "some-way"))
    };
    let evidence = Message::new("evidence-never-low")
        .counting("wrong", trials.failed_alike().count())
        .counting("tried", trials.all().len());
    Ok(diagnosis.filter(|_| only_misses_fixes(trials)).map(|it| it.because(evidence)))
}

fn only_misses_fixes(trials: &Trials<'_>) -> bool {
    let has_missed = |trial: &Trial| match trial.result.verdict {
        Verdict::Accepted | Verdict::TimeLimit => true,
        Verdict::WrongAnswer => is_a_larger_fix_or_none(trial),
        _ => false,
    };
    let found = trials.passed().filter(|it| fewest_rungs(&it.test) > Some(0));
    trials.first_failure().result.verdict == Verdict::WrongAnswer
        && trials.all().iter().all(has_missed)
        && found.count() >= LEAST_FOUND
}

fn fewest_rungs(test: &Test) -> Option<i64> {
    test.answer()?.to_i64()
}

/// The sizes of any two fixes of a ladder differ by an even number.
fn is_a_larger_fix_or_none(trial: &Trial) -> bool {
    let Some(fewest @ 0..=3) = fewest_rungs(&trial.test) else { return false };
    match trial.result.output.parse() {
        Ok(-1) => true,
        Ok(size @ 0..=3) => size == fewest + 2,
        _ => false,
    }
}

/// Whether the program answers 0 once the fixes that it has missed are put in for it. If it does
/// not, its reading or its walk down the lines is at fault, and not its search.
fn knows_a_solved_ladder(trials: &mut Trials<'_>) -> Result<bool, Error> {
    let failed = trials.failed_alike().take(SOLVED_AGAIN);
    let solved: Vec<Test> = failed.filter_map(|trial| with_its_fix(&trial.test)).collect();
    trials.ask(&solved)?;
    let has_passed = |it: &Test| trials.passed().any(|trial| trial.test.is_same_case_as(it));
    Ok(solved.iter().all(has_passed))
}

fn with_its_fix(test: &Test) -> Option<Test> {
    let puzzle = test.puzzle.as_deref()?;
    let Case::Ladder(mut ladder) = puzzle.case.clone() else { return None };
    let solution = Solver::new().witness(true).solve(&puzzle.case).ok()?;
    for &rung in solution.witness() {
        ladder.add(rung).ok()?;
    }
    let case = Case::Ladder(ladder);
    let input = case.to_scrambled_string().into();
    Some(Puzzle { case, input, answer: 0.into(), ..*puzzle }.into())
}

/// Fewer cases than these would share something by chance.
const LEAST_FAILING: usize = 3;
const LEAST_PASSING: usize = 10;
const MOST_FEATURES: usize = 3;
/// At most one in this many passing cases may have the features too.
const ONE_ALIKE_IN: usize = 4;
/// A first guess is put to the test on this many cases that have its features.
const MORE_ALIKE: usize = 12;

/// What the failing cases share and the passing ones lack.
pub(super) fn shared_features(
    trials: &mut Trials<'_>,
    probes: &Probes,
) -> Result<Option<SharedFeatures>, Error> {
    if trials.passed().next().is_none() {
        return Ok(None);
    }
    let guess = telling_features(trials, probes.kind());
    if !guess.features.is_empty() {
        let has_them = |it: &Test| guess.features.iter().all(|&feature| has(it, feature));
        trials.ask(probes.choose(MORE_ALIKE, |it| has_them(it) && !is_heavy(it)))?;
    }
    let shared = telling_features(trials, probes.kind());
    let says_something = shared.failing >= LEAST_FAILING
        && shared.passing >= LEAST_PASSING
        && shared.passing_alike * ONE_ALIKE_IN <= shared.passing;
    Ok(says_something.then_some(shared))
}

/// Picks from the features that all failing cases have, each time the one that the fewest passing
/// cases have too. A feature is taken only if it rules out half of the passing cases that are left.
fn telling_features(trials: &Trials<'_>, kind: Kind) -> SharedFeatures {
    let is_in_all = |feature: &Feature| trials.failed_alike().all(|it| has(&it.test, *feature));
    let candidates: Vec<Feature> = Feature::all(kind).filter(is_in_all).collect();
    let mut alike: Vec<&Trial> = trials.passed().collect();
    let passing = alike.len();
    let mut features = Vec::new();
    while features.len() < MOST_FEATURES && !alike.is_empty() {
        let having = |feature| alike.iter().filter(|trial| has(&trial.test, feature)).count();
        let Some(&best) = candidates.iter().min_by_key(|&&feature| having(feature)) else { break };
        if 2 * having(best) > alike.len() {
            break;
        }
        alike.retain(|trial| has(&trial.test, best));
        features.push(best);
    }
    SharedFeatures {
        features,
        failing: trials.failed_alike().count(),
        passing,
        passing_alike: alike.len(),
    }
}

fn has(test: &Test, feature: Feature) -> bool {
    test.case().is_some_and(|case| feature.is_in(case))
}
