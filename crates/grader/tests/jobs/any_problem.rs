//! Problems that are no puzzle, from their tests to a table, a gradebook and pages of feedback.

#![cfg(unix)]

use std::sync::Arc;
use std::time::Duration;

use ladderpipe_grader::report::Format;
use ladderpipe_grader::{
    AnyProblem, Cases, Error, Finder, Gradebook, Judge, Judgement, Lang, Limits, ListedCase,
    Message, OutputCheck, Program, Submissions, Test, Verdict,
};
use ladderpipe_runner::{Builder, Sandbox};

const ADDS: &str = "sh -c 'read a b; echo $((a + b))'";
const SUBTRACTS: &str = "sh -c 'read a b; echo $((a - b))'";

/// Print the sum of two numbers.
#[derive(Debug)]
struct Sum;

impl AnyProblem for Sum {
    fn name(&self) -> String {
        "a+b".into()
    }

    fn limits(&self) -> Limits {
        Limits::new(Duration::from_secs(7), 300)
    }

    fn allows_extras(&self) -> bool {
        false
    }

    fn fresh_case(self: Arc<Self>, seed: u64, index: u64) -> Result<Option<ListedCase>, Error> {
        let (input, sum) = (format!("{seed} {index}\n"), (seed + index).to_string());
        let test = Test::new(self, input.as_bytes(), sum.as_bytes());
        Ok(Some(ListedCase::new(index.to_string(), test)))
    }
}

/// Print any number that is larger than the input. Its checker breaks down on the word `crash`.
#[derive(Debug)]
struct Larger;

impl AnyProblem for Larger {
    fn name(&self) -> String {
        "larger".into()
    }

    fn limits(&self) -> Limits {
        Sum.limits()
    }

    fn allows_extras(&self) -> bool {
        false
    }

    fn check_output(&self, test: &Test, output: &[u8]) -> Result<OutputCheck, Error> {
        let number = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().parse::<i64>().ok();
        if output.starts_with(b"crash") {
            Err(Error::BrokenProblem(Message::verbatim("the checker has crashed")))
        } else if number(output) > number(&test.input) {
            Ok(OutputCheck::Right)
        } else {
            Ok(OutputCheck::Wrong("it is too small".into()))
        }
    }
}

fn cases(problem: Arc<dyn AnyProblem>, tests: &[(&str, &str, &str)]) -> Cases {
    let listed = |&(id, input, expected): &(&str, &str, &str)| {
        let test = Test::new(Arc::clone(&problem), input.as_bytes(), expected.as_bytes());
        ListedCase::new(id.into(), test)
    };
    tests.iter().map(listed).collect()
}

fn sums() -> Cases {
    let tests = [("zero", "4 0\n", "4\n"), ("same", "9 0\n", "9\n"), ("both", "1 2\n", "3\n")];
    cases(Arc::new(Sum), &tests)
}

fn program(command: &str) -> Program {
    Builder::new(Sandbox::Off).command(command).unwrap()
}

fn judge_class(commands: &[&str], cases: Cases) -> (Submissions, Judgement) {
    let finder = Finder::new().class(true).with_own_cases(true);
    let class = finder.find(&[] as &[&str], commands).unwrap();
    let judgement = Judge::new().run_each(&class.found, &cases.into()).unwrap();
    (class, judgement)
}

/// The first few cells of each row of a CSV, its header too.
fn first_cells(csv: &[u8], count: usize) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv);
    let cells = |row: csv::StringRecord| row.iter().take(count).collect::<Vec<_>>().join("|");
    reader.records().map(|row| cells(row.unwrap())).collect()
}

fn table_of(judgement: &Judgement) -> Vec<String> {
    let mut table = Format::Csv.writer(Judgement::setup(), Vec::new());
    judgement.write_rows(&mut table).unwrap();
    first_cells(&table.finish(&judgement.summary(Lang::English)).unwrap(), 6)
}

#[test]
fn a_sum_is_judged_through_to_a_table_a_gradebook_and_a_page() {
    let (class, judgement) = judge_class(&[ADDS, SUBTRACTS], sums());
    assert_eq!(judgement.solutions[0].limits, Some(Sum.limits()));
    assert_eq!(
        table_of(&judgement),
        [
            "id|problem|answer|expected|verdict|detail",
            "zero|a+b|4|4|AC|",
            "same|a+b|9|9|AC|",
            "both|a+b|3|3|AC|",
            "zero|a+b|4|4|AC|",
            "same|a+b|9|9|AC|",
            "both|a+b|-1|3|WA|",
        ]
    );
    let shown = judgement.first_counterexample().unwrap();
    assert_eq!([&shown.input, &shown.expected], ["1 2\n", "3"]);
    assert!(serde_json::to_string(&judgement).unwrap().contains(r#""problems":["a+b"]"#));

    // Each case is a group, and the wrong program passes two of the three.
    let gradebook = Gradebook::of(&class, &judgement, Lang::English);
    assert_eq!(
        first_cells(&gradebook.write(Format::Csv, Vec::new()).unwrap(), 3),
        [
            "student|a+b_verdict|a+b_score".to_owned(),
            format!("{ADDS}|AC|100"),
            format!("{SUBTRACTS}|WA|66")
        ]
    );

    let folder = tempfile::tempdir().unwrap();
    gradebook.write_feedback(folder.path()).unwrap();
    let page = std::fs::read_to_string(folder.path().join(format!("{SUBTRACTS}.html"))).unwrap();
    assert!(page.contains("a+b: wrong answer") && page.contains("1 2"), "{page}");
}

#[test]
fn a_problem_checks_outputs_in_its_own_way_and_a_broken_check_blames_nobody() {
    let cases = cases(Arc::new(Larger), &[("five", "5\n", "6\n")]);
    let (_, judgement) = judge_class(&["echo 70", "echo 2", "echo crash"], cases);
    assert_eq!(
        table_of(&judgement)[1..],
        [
            "five|larger|70|6|AC|",
            "five|larger|2|6|WA|it is too small",
            "five|larger||6|INVALID|not judged: the checker has crashed",
        ]
    );
}

#[test]
fn stress_runs_the_cases_that_the_problem_makes() {
    let given = cases(Arc::new(Sum), &[("zero", "4 0\n", "4\n")]);
    let judge = Judge::new().stress(Duration::from_secs(60)).seed(5);
    let judged = judge.run(&program(SUBTRACTS), &given).unwrap();
    assert_eq!(judged.first_failure().unwrap().case.id, "stress-5/1");
    assert_eq!(judged.counterexample.unwrap().input, "5 1\n");
}

#[test]
fn a_mistake_that_needs_no_puzzle_is_named() {
    let wordy = program("sh -c 'read a b; echo sum: $((a + b))'");
    let judged = Judge::new().run(&wordy, &sums()).unwrap();
    assert_eq!((judged.verdict(), judged.mistake()), (Verdict::WrongAnswer, Some("extra-output")));
}
