//! What the runs show where no wrong solver fits: a program that is only slow, a search of ladders
//! that misses some fixes, or just what the failing cases share.

use ladderpipe_core::{Answer, Case, Feature, Grid, Kind, Ladder, Solver};
use ladderpipe_io::{Message, Verdict};

use super::trials::{Probes, Trial, Trials, is_braid, is_heavy, is_large, is_tiny};
use super::{Diagnosis, SharedFeatures};
use crate::error::Error;
use crate::problem::{Puzzle, Test};

/// It must be seen to be right on this many cases.
const LEAST_PASSED: usize = 10;
/// No program follows this many routes to their ends within seconds.
const TOO_MANY_TO_WALK: i64 = 100_000_000_000;

/// Tells a program that is only slow from one that hangs, or is also wrong. Its first failure must
/// be a time-out.
pub(super) fn too_slow(
    trials: &mut Trials<'_>,
    probes: &Probes,
) -> Result<Option<Diagnosis>, Error> {
    let Trial { test, result } = trials.first_failure().clone();
    let limit = trials.runners.limits(trials.program, &*test.problem).cpu_time;
    if !is_large(&test) || !result.has_worked_for_over(limit) || !may_only_be_slow(trials) {
        return Ok(None);
    }
    let is_right =
        |it: &&Trial| it.has_passed() || it.result.late_verdict == Some(Verdict::Accepted);
    let counts = trials.all().iter().filter(is_right).filter_map(|it| it.test.answer()?.to_i64());
    let has_a_table = counts.max() >= Some(TOO_MANY_TO_WALK);
    if result.late_verdict.is_none() {
        // Nothing shows that it would ever end, so it must at least be a search that has much to try.
        if has_a_table {
            return Ok(Some(Diagnosis::default().because(Message::new("evidence-table"))));
        }
        let Some(easy) = with_nothing_to_search(&test) else { return Ok(None) };
        trials.ask([&easy])?;
        if !trials.has_passed(&easy) {
            return Ok(None);
        }
    }
    trials.ask(probes.survey())?;
    let right = trials.passed().count();
    let variant = if has_a_table { "table" } else { probes.kind().name() };
    let evidence = Message::new("evidence-slow").counting("right", right);
    let diagnosis = Diagnosis::of_plain("too-slow", variant).because(evidence);
    Ok((may_only_be_slow(trials) && right >= LEAST_PASSED).then_some(diagnosis))
}

fn may_only_be_slow(trials: &Trials<'_>) -> bool {
    trials.all().iter().all(|Trial { test, result }| {
        match result.late_verdict.unwrap_or(result.verdict) {
            Verdict::Accepted => true,
            Verdict::TimeLimit | Verdict::MemoryLimit => !is_tiny(test),
            _ => false,
        }
    })
}

/// A case of the same size whose answer is plainly 0: a bare ladder, or a grid full of walls.
fn with_nothing_to_search(test: &Test) -> Option<Test> {
    let puzzle = test.puzzle.as_deref()?;
    let case = match &puzzle.case {
        Case::Ladder(ladder) => Case::Ladder(Ladder::new(ladder.lines(), ladder.rows()).ok()?),
        Case::Pipe(grid) => {
            let side = grid.side();
            let mut walled = Grid::new(side).ok()?;
            for (row, column) in (1..=side).flat_map(|row| (1..=side).map(move |at| (row, at))) {
                if ![(1, 1), (1, 2), (side, side)].contains(&(row, column)) {
                    walled.add_wall(row, column).ok()?;
                }
            }
            Case::Pipe(walled)
        }
    };
    let input = case.to_string().into();
    Some(Puzzle { case, input, answer: 0.into(), ..*puzzle }.into())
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
    Ok(solved.iter().all(|test| trials.has_passed(test)))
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
