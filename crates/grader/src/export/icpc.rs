//! An ICPC problem package, in the legacy version of the format, which the most judges import.

use ladderpipe_core::Problem;

use crate::clean_case::CleanCase;
use crate::problem::PackageTexts;

/// A source with no samples of its own gives this many of its cases for samples.
const SAMPLES: usize = 3;

/// Each file's path and text.
pub(super) fn package(problem: Problem, cases: &[&CleanCase]) -> Vec<(String, String)> {
    let seconds = problem.statement().time_limit.as_secs_f64();
    let texts = PackageTexts::of(problem);
    let fixed = [
        ("problem.yaml", manifest(problem, texts.title)),
        // The manifest of this version has no time limit, so each judge has a file for it.
        ("domjudge-problem.ini", format!("timelimit={seconds}\n")),
        (".timelimit", format!("{seconds}\n")),
        ("problem_statement/problem.en.tex", texts.statement),
        ("input_validators/validate.py", texts.validator),
        ("submissions/accepted/solution.cpp", texts.solution.into()),
    ];
    let mut files: Vec<_> = fixed.into_iter().map(|(path, text)| (path.into(), text)).collect();

    let samples = sample_places(cases);
    let is_sample = |place: &usize| samples.contains(place);
    let mut secret: Vec<usize> = (0..cases.len()).filter(|place| !is_sample(place)).collect();
    if secret.is_empty() {
        secret.clone_from(&samples);
    }
    for (group, places) in [("sample", samples), ("secret", secret)] {
        // Judges run the cases in the order of their names as text.
        let digits = places.len().to_string().len();
        for (number, place) in (1..).zip(places) {
            let name = format!("data/{group}/{number:0digits$}");
            files.push((format!("{name}.in"), cases[place].input.clone()));
            files.push((format!("{name}.ans"), cases[place].output()));
        }
    }
    files
}

fn manifest(problem: Problem, title: &str) -> String {
    let memory = problem.statement().memory_limit_mib;
    format!(
        "name: {title}\nsource: After Baekjoon {problem}\nvalidation: default\n\
         limits:\n  memory: {memory}\n"
    )
}

/// The cases that their source calls samples, or else the shortest few that have different answers.
fn sample_places(cases: &[&CleanCase]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..cases.len()).collect();
    let is_called_sample = |place: &usize| cases[*place].id.to_lowercase().contains("sample");
    let called: Vec<usize> = places.iter().copied().filter(is_called_sample).collect();
    if (1..cases.len()).contains(&called.len()) {
        return called;
    }
    places.sort_by_key(|&place| cases[place].input.len());
    let most = SAMPLES.min(cases.len().div_ceil(2));
    let mut samples: Vec<usize> = Vec::new();
    for place in places {
        let is_new = samples.iter().all(|&sample| cases[sample].answer != cases[place].answer);
        if is_new && samples.len() < most {
            samples.push(place);
        }
    }
    samples.sort_unstable();
    samples
}
