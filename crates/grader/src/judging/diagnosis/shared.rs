//! What the failing cases share and the passing ones lack.

use ladderpipe_core::{Feature, Kind};

use super::conclusion::SharedFeatures;
use super::probes::{Probes, is_heavy};
use crate::error::Error;
use crate::judging::trials::{Trial, Trials};
use crate::problem::Test;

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
