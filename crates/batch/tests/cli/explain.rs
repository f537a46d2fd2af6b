use crate::desk::*;

#[test]
fn a_ladder_shows_its_added_rungs_and_its_ends_without_colour() {
    let picture = "\
start   1   2
    1   ├───┤
    2   ╞═══╡   + added
given   2   1
fixed   1   2

As given, 2 lines end elsewhere: 1→2, 2→1.
The answer is 1: add 1 rung (2 1); no fewer will do.
";
    assert_eq!(Desk::new().feed("explain", SWAP).exits(0).out, picture);
}

#[test]
fn minus_one_comes_with_its_reason() {
    for (case, reason) in
        [("10 5 2 1 1 1 3 1 5 1 7 1 9", "needs 5 rungs"), ("2 1 1 1 1", "cannot be fixed")]
    {
        let desk = Desk::new();
        assert!(desk.feed("explain --svg p.svg", case).exits(0).out.contains(reason));
        assert!(
            roxmltree::Document::parse(&desk.read("p.svg"))
                .unwrap()
                .descendants()
                .any(|node| node.has_tag_name("text") && node.text().unwrap().contains(reason))
        );
    }
}

#[test]
fn a_grid_shows_walls_counts_and_a_route() {
    let out = Desk::new().feed("explain", "3\n0 0 0\n1 0 0\n0 0 0\n").exits(0).out;
    assert!(
        out.starts_with("      1  2  3\n   1 [=][1] 1\n   2  █  · [1]\n   3  ·  · [1]\n"),
        "{out}"
    );
}

#[test]
fn the_largest_cases_are_drawn() {
    for case in ["64 1 10000 5000 63".to_owned(), format!("200{}", " 0".repeat(40_000))] {
        let desk = Desk::new();
        assert!(desk.feed("explain --svg p.svg", case).exits(0).out.lines().count() < 210);
        roxmltree::Document::parse(&desk.read("p.svg")).unwrap();
    }
}

#[test]
fn one_of_several_cases_is_chosen_by_id() {
    let desk = Desk::with(&[("a.in", SWAP), ("b.in", GRID), ("c.in", "2 0 0")]);
    desk.run("explain .").exits(2).tells("choose one with --id: a, b, c");
    assert!(desk.run("explain . --id b").exits(0).out.contains("The answer is 3"));
    desk.run("explain . --id c").exits(2).tells("H is 0");
    desk.run("explain . --id d").exits(2).tells("no case has the id `d`");
}

#[test]
fn a_cell_can_show_its_three_counts() {
    let picture = "        1  2  3
   1 → [=][1] 1
     ↓  ·  ·  ·
     ↘  ·  ·  ·
   2 →  ·  ·  ·
     ↓  ·  ·  ·
     ↘  ·  · [1]
   3 →  ·  ·  ·
     ↓  ·  · [1]
     ↘  ·  ·  ·
";
    let desk = Desk::new();
    let out = desk.feed("explain --by-heading --svg p.svg", "3 0 0 0 0 0 0 0 0 0").exits(0).out;
    assert!(out.starts_with(picture), "{out}");
    assert!(desk.read("p.svg").contains(">↘ 1<"));
}

#[test]
fn the_svg_traces_each_line_that_ends_elsewhere() {
    for (case, astray) in [("4 0 1", 0), ("4 1 2 1 2", 2), (STAIRS, 3)] {
        let svg = Desk::new().feed("explain --svg -", case).exits(0).out;
        let page = roxmltree::Document::parse(&svg).unwrap();
        let is_a_trace = |node: &roxmltree::Node| {
            node.attribute("class").is_some_and(|class| class.starts_with("trace"))
                && node.attribute("d").is_some_and(|steps| steps.contains('H'))
        };
        assert_eq!(page.descendants().filter(is_a_trace).count(), astray);
    }
}

#[test]
fn every_kind_of_caption_is_korean_when_asked() {
    let walled = ["3 0 0 0 0 0 0 0 0 1", "3 0 0 1 0 0 0 0 0 0"];
    for case in [SWAP, GRID, "2 0 1", "2 1 1 1 1", "8 4 2 1 1 1 3 1 5 1 7", walled[0], walled[1]] {
        let out = Desk::new().feed("explain --lang ko", case).exits(0).out;
        assert!(
            out.contains("정답은") && !out.contains(|it: char| it.is_ascii_alphabetic()),
            "{out}"
        );
    }
}
