use crate::desk::*;

#[test]
fn each_stage_is_measured_by_problem_engine_and_threads() {
    let said = Desk::new()
        .feed("bench - -j 2 --runs 2", format!("{SWAP}{GRID}{STAIRS}"))
        .exits(0)
        .tells("The engines agree on the 3 cases");
    let labels: Vec<String> = said
        .out
        .lines()
        .skip(1)
        .map(|row| row.split(',').take(5).collect::<Vec<_>>().join(" "))
        .collect();
    let stages =
        ["parse ", "solve fast", "end-to-end fast", "solve backtrack", "end-to-end backtrack"];
    let rows = |(problem, cases)| {
        stages.into_iter().flat_map(move |stage| {
            [1, 2].map(|threads| format!("{problem} {stage} {threads} {cases}"))
        })
    };
    assert_eq!(labels, [("ladder", 2), ("pipe", 1)].into_iter().flat_map(rows).collect::<Vec<_>>());
    assert!(said.column("cases_per_s").iter().all(|rate| rate.parse::<f64>().unwrap() > 0.0));
}

#[test]
fn an_engine_that_would_never_finish_is_not_waited_for() {
    let said = Desk::new()
        .feed("bench - -j 1 --runs 1 --timeout 0.05", format!("40{}", " 0".repeat(1600)));
    assert_eq!(
        said.exits(0).tells("`backtrack` solved none").column("engine"),
        ["", "fast", "fast"]
    );
}

const HEADER: &str = "problem,stage,engine,threads,cases,cases_per_s,mb_per_s,median_ms,spread_pct";
/// It measures three figures once each, so their own spread is 0.
const QUICK: &str = "bench swap.in --threads 1 --runs 1 --engine fast";

fn desk() -> Desk {
    Desk::with(&[("swap.in", SWAP)])
}

/// A baseline with one figure. No machine comes near the rates that the tests give it.
fn solving_at(rate: &str, spread: &str) -> String {
    format!("{HEADER}\nladder,solve,fast,1,1,{rate},,,{spread}\n")
}

fn against(baseline: impl AsRef<[u8]>, flags: &str) -> Said {
    desk().feed(&format!("{QUICK} --baseline - {flags}"), baseline)
}

fn numbers(said: &Said, column: &str) -> Vec<f64> {
    said.column(column).iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn a_sweep_is_in_rising_order_and_scales_from_its_fewest_threads() {
    let said = desk().run("bench swap.in --threads 4,2,4 --runs 1 --engine fast").exits(0);
    assert_eq!(said.column("threads"), ["2", "4"].repeat(3));
    let rates = numbers(&said, "cases_per_s");
    let speedups = numbers(&said, "speedup");
    let efficiencies = numbers(&said, "efficiency");
    for first in [0, 2, 4] {
        assert_eq!([speedups[first], efficiencies[first]], [1.0, 1.0]);
        let speedup = rates[first + 1] / rates[first];
        let rounding = 0.01 + speedup / 50.0;
        assert!((speedups[first + 1] - speedup).abs() < rounding, "{said:?}");
        assert!((efficiencies[first + 1] - speedup / 2.0).abs() < rounding, "{said:?}");
    }
    assert_eq!(said.column("version")[0], env!("CARGO_PKG_VERSION"));
    assert_ne!(said.column("processor")[0], "");
    let known = ["sse2", "sse4.2", "avx2", "avx512", "neon", "fallback"];
    assert!(known.contains(&&*said.column("instruction_set")[0]), "{said:?}");
}

#[test]
fn flags_out_of_range_are_bad_usage() {
    for flags in ["--threads 0", "--threads 1,,2", "--threads 1025", "--threads two"] {
        desk().run(&format!("bench swap.in {flags}")).exits(2).tells("from 1 to 1024");
    }
    for percent in ["-1", "NaN", "inf"] {
        against("", &format!("--tolerance={percent}")).exits(2).tells("from 0 up");
    }
    desk().run("bench swap.in --tolerance 5").exits(2).tells("--baseline");
    desk().feed("bench - --baseline -", SWAP).exits(2).tells("cannot be both");
}

#[test]
fn a_figure_fails_only_past_both_the_tolerance_and_the_spread() {
    let said = against(solving_at("1e13", "5"), "").exits(1).tells("1 regression in the 1 of 3");
    assert_eq!(said.column("change"), ["", "slower", ""]);
    assert_eq!(said.column("ratio"), ["", "0.00", ""]);
    let said = against(solving_at("1e13", "1e18"), "").exits(1);
    assert_eq!(said.column("change")[1], "unsure");
    let said = against(solving_at("1e13", "1e18"), "--tolerance 1e17").exits(1);
    assert_eq!(
        said.tells("could hide a change").tells("No clear result").column("change")[1],
        "unsure"
    );
    let said = against(solving_at("1e13", "5"), "--tolerance 1e18%").exits(0);
    assert_eq!(said.column("change")[1], "same");
    let said = against(solving_at("1", "5"), "").exits(0).tells("No regression");
    assert_eq!(said.column("change")[1], "faster");
}

#[test]
fn a_table_from_the_release_is_a_baseline() {
    let samples = repository().join("crates/batch/tests/format-1");
    let desk = Desk::new();
    for name in ["three.csv", "measured.csv"] {
        desk.write(name, std::fs::read(samples.join(name)).unwrap());
    }
    let said = desk.run("bench three.csv -j 2 --runs 1 --baseline measured.csv --tolerance 1e18");
    let said = said.exits(0).tells("No regression in 20 figures");
    assert!(!said.err.contains("warning"), "{said:?}");
    let released = Said { code: 0, out: desk.read("measured.csv"), err: String::new() };
    assert_eq!(said.column("baseline_cases_per_s"), released.column("cases_per_s"));
}

#[test]
fn every_table_that_bench_writes_is_a_baseline() {
    let desk = desk();
    let files = ["b.csv", "b.tsv", "b.jsonl", "b.md", "b.xlsx", "b.html", "boxed"];
    let first = desk.run(&format!("{QUICK} --format table -o {}", files.join(" -o "))).exits(0);
    let written = Said { out: desk.read("b.csv"), ..first };
    for file in files {
        let said = desk.run(&format!("{QUICK} --baseline {file} --tolerance 1e18 --max-added 2"));
        let said = said.exits(0).tells("another --max-added: 3, not 2");
        assert_eq!(said.err.matches("warning").count(), 1, "{file}: {said:?}");
        assert_eq!(said.column("baseline_cases_per_s"), written.column("cases_per_s"), "{file}");
    }
}

#[test]
fn a_baseline_may_have_been_saved_by_a_spreadsheet() {
    let tables = [
        "측정\n\n;Problem;Stage;Engine;Threads;Cases per s;Spread pct\n0;Ladder;Solve;Fast;1,0;1.234;7,5\n;평균;;;;1.234;\n",
        "problem,stage,engine,threads,cases_per_s,spread_pct\nladder,solve,fast,1,\"1,234.0\",7.5%\n",
        "problem\tstage\tengine\tthreads\tcases_per_s\nladder\tsolve\tfast\t1\t1.234E+03\n",
    ];
    for table in tables {
        for bytes in [cp949(table), utf16(&format!("\u{FEFF}{table}"), u16::to_le_bytes)] {
            let said = against(bytes, "--tolerance 1e18").exits(0);
            assert_eq!(said.column("baseline_cases_per_s"), ["", "1234", ""], "{table}");
        }
    }
}

#[test]
fn a_baseline_that_is_no_use_is_trouble() {
    let sound = solving_at("5", "1");
    let faults = [
        ("id,problem,answer\na,ladder,1\n".to_owned(), "not a table from `bench`"),
        (String::new(), "empty"),
        (HEADER.to_owned(), "no figure in common with this run (it has no rows)"),
        (sound.replace("fast,1", "fast,8"), "(it has ladder solve fast on 8 threads)"),
        (solving_at("0", "1"), "no cases_per_s above 0"),
        (solving_at("NaN", "1"), "cases_per_s is `NaN`"),
        (solving_at("5", "wide"), "spread_pct is `wide`"),
        (format!("{sound}ladder,solve,fast,1,1,6,,,1\n"), "repeated from line 2"),
    ];
    for (baseline, words) in faults {
        assert_eq!(against(baseline, "").exits(2).tells(words).out, "");
    }
}

#[test]
fn an_output_never_replaces_the_baseline() {
    let desk = desk();
    desk.write("old.csv", solving_at("5", "1"));
    desk.run(&format!("{QUICK} --baseline old.csv -o ./old.csv"))
        .exits(2)
        .tells("will not overwrite");
    assert_eq!(desk.read("old.csv"), solving_at("5", "1"));
}

#[test]
fn a_baseline_that_was_measured_otherwise_says_how() {
    let table = |cases| {
        format!(
            "{HEADER},processor,instruction_set\nladder,parse,,1,{cases},1000,0.5,1,1,Z80\x1b[2J,mmx\n\
             pipe,parse,,1,1,1000,0.5,1,1,,\n"
        )
    };
    against(table(9), "--tolerance 1e18")
        .exits(0)
        .tells("another processor: Z80\\u{1b}[2J, not")
        .tells("another instruction set: mmx, not")
        .tells("another workload: 9 ladder cases, not 1")
        .tells("leaves out 1 figure of the baseline: pipe parse on 1 thread");
    against(table(1), "--tolerance 1e18").exits(0).tells("ladder cases of 500 bytes, not");
}

#[test]
fn an_engine_is_measured_on_the_sample_that_the_baseline_had() {
    let desk = Desk::with(&[("swap.in", &SWAP.repeat(5))]);
    let baseline = format!("{HEADER}\nladder,parse,,1,5,1,,,\nladder,solve,fast,1,2,1,,,\n");
    let said = desk.feed(&format!("{QUICK} --baseline -"), baseline).exits(0);
    assert_eq!(said.column("cases"), ["5", "2", "2"]);
}

#[test]
fn the_page_has_three_plots_for_each_problem_and_needs_no_network() {
    let desk = Desk::with(&[("both.in", &format!("{SWAP}{GRID}"))]);
    let page = desk.run("bench both.in --threads 1,2 --runs 1 --format html").exits(0).out;
    let plots: Vec<&str> = page.split("<svg").skip(1).collect();
    assert_eq!(plots.len(), 6);
    for plot in plots {
        let svg = format!("<svg{}</svg>", plot.split("</svg>").next().unwrap());
        assert!(roxmltree::Document::parse(&svg).is_ok(), "{svg}");
        assert!(svg.contains("colour-1") && !svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
    assert!(["://", "src=", "href=", "<script"].iter().all(|link| !page.contains(link)));

    let page = desk.run("bench both.in -j 1 --runs 1 --engine fast --format html").exits(0).out;
    assert_eq!(page.matches("<svg").count(), 2);
    assert!(page.contains("Only one engine") && page.contains("Only one number of threads"));
}

#[test]
fn the_page_draws_the_baseline_and_carries_the_warnings() {
    let baseline = solving_at("1e15", "0") + "pipe,solve,fast,1,1,5,,,0\n";
    let page = against(&baseline, "--format html").exits(1).out;
    assert!(page.contains("Against the baseline") && page.contains("class=\"bar bad\""));
    // The one figure in common has a mark among the ratios, and one among the stages.
    assert_eq!(page.matches("<polyline class=\"baseline\"").count(), 2);
    assert!(page.contains("swap.in") && page.contains("leaves out 1 figure of the baseline"));

    let said = against(&baseline, "--format html --lang ko").exits(1).tells("1개가 느려짐");
    assert!(said.out.contains("기준과 비교") && said.out.contains("이번에 재지 않습니다"));
    let alone = desk().run(&format!("{QUICK} --format html")).exits(0).out;
    assert!(!alone.contains("Against the baseline") && !alone.contains("class=\"baseline\""));
}
