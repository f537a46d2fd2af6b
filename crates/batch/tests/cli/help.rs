//! The help and the faults of usage, in Korean.

use crate::desk::*;

const COMMANDS: &str = "solve grade diff judge audit export explain gen bench completions";

#[track_caller]
fn assert_korean(text: &str) {
    assert!(text.contains(|letter| ('가'..='힣').contains(&letter)), "{text}");
    for clap_word in
        ["Usage", "Options", "default", "possible", "invalid", "tip:", "give ", " the "]
    {
        assert!(!text.contains(clap_word), "{text}");
    }
}

#[test]
fn every_help_is_korean_and_fits_80_columns() {
    let desk = Desk::new();
    for command in COMMANDS.split(' ').chain([""]) {
        let help = desk.run(&format!("{command} -h --lang ko")).exits(0).out;
        assert_korean(&help);
        assert!(help.contains(&format!("사용법: ladderpipe {command}")), "{help}");
        assert!(help.lines().all(|line| textwrap::core::display_width(line) <= 80), "{help}");
        assert_eq!(desk.run(&format!("--lang=ko {command} --help")).exits(0).out, help);
        assert_eq!(desk.run(&format!("help {command} --lang ko")).exits(0).out, help);
    }
    assert_korean(&desk.run("--lang ko help help").exits(0).out);
}

#[test]
fn the_flag_outranks_the_variable() {
    let desk = Desk::new();
    let run = |line| Said::from(desk.command(line).env("LADDERPIPE_LANG", "ko").output().unwrap());
    assert_korean(&run("gen -h").exits(0).out);
    assert_korean(&run("").exits(2).err);
    assert_korean(&run("gen --lang xx").exits(2).err);
    assert!(run("gen -h --lang en").exits(0).out.contains("Usage: ladderpipe gen"));
    assert!(desk.run("gen -h -- --lang ko").exits(0).out.contains("Usage: ladderpipe gen"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_korean_locale_gets_the_korean_help() {
    let mut command = Desk::new().command("-h");
    command.current_dir("/").env_clear().env("LANG", "ko_KR.UTF-8");
    assert_korean(&Said::from(command.output().unwrap()).exits(0).out);
}

#[test]
fn each_fault_of_usage_is_korean() {
    let desk = Desk::new();
    for (line, words) in [
        ("-q", "명령을 주세요"),
        ("jduge", "없는 명령입니다: `jduge`\n비슷한 이름: judge"),
        ("gen --cont 3", "알 수 없는 인자입니다: `--cont`\n비슷한 이름: --count"),
        ("--fill audit t", "옵션은 명령 뒤에"),
        ("audit", "꼭 필요한 인자가 빠졌습니다: <SOURCE>..."),
        ("gen --seed", "`--seed <N>`에 값을 주세요"),
        ("gen --seed 1 --seed 2", "한 번만"),
        ("gen --suite --seed 2", "함께 쓸 수 없는 인자입니다: `--suite`, `--seed <N>`"),
        ("gen --suite=1", "필요 없는 값입니다: `1`"),
        ("gen --count 0", "정수가 아니거나 범위를 벗어났습니다"),
        ("export t --to icp", "가능한 값: pairs, icpc, csv\n비슷한 이름: icpc"),
        ("gen --problem 1", "17069"),
        ("judge a --students x", "{student}"),
        ("judge a --time-limit 0", "0.5"),
        ("judge a --roster r --upload u --out-of 0", "주세요"),
        ("bench --threads 0", "1부터 1024까지"),
    ] {
        let said = desk.run(&format!("{line} --lang ko")).exits(2).tells(words);
        assert_korean(&said.err);
        assert_eq!(said.out, "");
    }
}
