//! Problem packages, in which only some inputs are tests.

use crate::desk::*;

const TOUCHING: &str = "3 2 2\n1 1\n1 2\n";

#[test]
fn an_icpc_packages_invalid_inputs_are_counted_as_skipped() {
    let desk = Desk::with(&[
        ("p/problem.yaml", "name: x\n"),
        ("p/data/sample/1.in", SWAP),
        ("p/data/sample/1.ans", "1\n"),
        ("p/data/secret/g1/a.in", STAIRS),
        ("p/data/secret/g1/a.ans", "2\n"),
        ("p/data/secret/g1/a.hint", "2 rungs\n"),
        ("p/data/invalid_input/touch.in", TOUCHING),
        ("p/data/invalid_output/two.in", SWAP),
        ("p/data/invalid_output/two.ans", "1\n"),
        ("p/data/invalid_output/two.out", "2\n"),
        ("p/input_validators/tests/1.in", TOUCHING),
    ]);
    let said = desk.run("grade p").exits(0).tells("2 AC").tells("7 other files skipped");
    assert_eq!(said.column("id"), ["data/sample/1", "data/secret/g1/a"]);
    assert!(!said.err.contains("warning"), "{}", said.err);
    desk.run("grade .").exits(0).tells("2 AC");
    desk.run("grade p/data").exits(0).tells("2 AC");
    desk.run("grade p/data/invalid_input").exits(2).tells("touches");
}

#[test]
fn a_polygon_packages_other_tests_and_examples_are_skipped() {
    let desk = Desk::with(&[
        ("problem.xml", "<problem/>"),
        ("tests/01", SWAP),
        ("tests/01.a", "1\n"),
        ("files/tests/validator-tests/01", TOUCHING),
        ("files/tests/checker-tests/01", SWAP),
        ("files/tests/checker-tests/01.o", "5\n"),
        ("files/tests/checker-tests/01.a", "5\n"),
        ("statements/korean/example.01", SWAP),
        ("statements/korean/example.01.a", "1\n"),
    ]);
    assert_eq!(desk.run("grade .").exits(0).tells("7 other files").column("id"), ["tests/01"]);
}

#[test]
fn outside_a_package_those_names_mean_nothing() {
    let desk = Desk::with(&[("files/1.in", SWAP), ("bad/1.in", GRID), ("solutions/1.in", STAIRS)]);
    assert_eq!(desk.run("solve .").exits(0).column("answer"), ["3", "1", "2"]);
}

#[test]
fn tests_that_a_package_lists_and_lacks_get_a_warning() {
    let manifest =
        r#"<problem><testset name="tests"><test-count>2</test-count></testset></problem>"#;
    let desk = Desk::with(&[("problem.xml", manifest), ("tests/01", SWAP), ("tests/01.a", "1")]);
    desk.run("grade .").exits(0).tells("it lists 2 tests, and `tests` has 1");
    desk.write("tests/02", SWAP);
    assert!(!desk.run("solve .").exits(0).err.contains("warning"));
}
