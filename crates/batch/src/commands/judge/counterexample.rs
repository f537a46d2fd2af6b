//! From a failing case to a small one on which the program fails in the same way.

use std::time::{Duration, Instant};

use ladderpipe_core::{Answer, Case, Probe, shrink};
use ladderpipe_io::Verdict;
use ladderpipe_judge::{Error, Program};

use super::court::{Court, Ruling};
use super::trials::Trial;

const USUAL_TIME: Duration = Duration::from_secs(5);
/// A program that is slow to start gets time for this many runs, up to the most.
const RUNS: u32 = 150;
const MOST_TIME: Duration = Duration::from_secs(20);

/// `start_up` is the wall time of the program's quickest run.
pub(super) fn shrunk(
    court: &Court<'_>,
    program: &Program,
    mut best: (Trial, Ruling),
    start_up: Duration,
) -> Result<(Trial, Ruling), Error> {
    let (first, verdict) = (best.0.clone(), best.1.verdict);
    // A smaller case would only show that the program is quick on small cases.
    if verdict == Verdict::TimeLimit {
        return Ok(best);
    }
    let deadline = Instant::now() + start_up.saturating_mul(RUNS).clamp(USUAL_TIME, MOST_TIME);
    let mut probe = |case: &Case, input: String, answer: &Answer| {
        let trial = Trial { case: case.clone(), input, answer: answer.clone(), ..first };
        let ruling = court.rule(program, &trial)?;
        let fails = ruling.verdict == verdict;
        if fails {
            best = (trial, ruling);
        }
        Ok::<_, Error>(fails)
    };
    let (mut trouble, mut answer) = (None, first.answer.clone());
    let smallest = shrink(&first.case, first.problem, first.family, |case, its_answer| {
        if Instant::now() > deadline {
            return Probe::Stop;
        }
        match probe(case, case.to_scrambled_string(), its_answer) {
            Ok(true) => {
                answer.clone_from(its_answer);
                Probe::Fails
            }
            Ok(false) => Probe::Passes,
            Err(error) => {
                trouble = Some(error);
                Probe::Stop
            }
        }
    });
    trouble.map_or(Ok(()), Err)?;
    // Rungs from the top down are easier to read, unless their order is what trips the program.
    probe(&smallest, smallest.to_string(), &answer)?;
    Ok(best)
}
