//! `judge` on every platform, with no shell and no compiler.
//!
//! Under another name this binary is the program that is judged, or a stand-in for a tool. So it has
//! no standard harness, whose printing would get into that output.

#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../cli/desk.rs"]
mod desk;
mod rogue;
mod runs;
mod stand_ins;
mod supervisor;
mod toolchains;

use libtest_mimic::{Arguments, Trial};

/// A test, and the reason that it cannot run on this platform, if there is one.
fn trial(name: &str, test: fn(), ignored_because: Option<&str>) -> Trial {
    let name = match ignored_because {
        Some(reason) => format!("{name} ({reason})"),
        None => name.into(),
    };
    let run = move || {
        test();
        Ok(())
    };
    Trial::test(name, run).with_ignored_flag(ignored_because.is_some())
}

macro_rules! trials {
    ($($test:path $(, if $condition:expr => $reason:literal)?;)*) => {
        vec![$(trial(stringify!($test), $test, None$(.or($condition.then_some($reason)))?)),*]
    };
}

fn main() {
    let program = std::env::current_exe().unwrap();
    match program.file_stem().unwrap().to_str().unwrap() {
        "rogue" | "악동" => return rogue::main(),
        name if !name.starts_with("platform") => return stand_ins::act_as(name),
        _ => {}
    }
    let mut trials = trials![
        runs::programs_that_misbehave_get_true_verdicts;
        runs::a_crash_is_named;
        runs::peak_memory_is_the_programs_own;
        runs::cpu_time_is_the_programs_own;
        runs::a_wrong_answer_is_shrunk;
        runs::a_path_may_be_korean_and_in_the_platforms_spelling;
        runs::no_grandchild_outlives_its_run;
        runs::no_grandchild_outlives_the_judge;
        toolchains::a_source_is_built_with_a_large_stack_and_the_header_of_gcc;
        toolchains::a_python_that_is_a_stub_is_passed_over;
        toolchains::a_jdk_is_found_through_java_home;
    ];
    trials.extend(trials![
        runs::a_command_has_a_stack_as_large_as_its_memory,
            if cfg!(windows) => "on Windows the stack is fixed when a program is linked";
        runs::a_signal_ends_the_run_and_leaves_nothing,
            if cfg!(windows) => "it sends signals";
    ]);
    // Windows has no supervisor.
    if cfg!(unix) {
        trials.extend(trials![
            supervisor::output_up_to_the_limit_comes_back_whole;
            supervisor::a_large_output_does_not_count_towards_the_next_programs_memory;
            supervisor::an_unconfined_program_may_follow_a_confined_one;
            supervisor::a_cancelled_run_ends_and_no_other_starts;
            supervisor::one_that_has_gone_is_an_error;
        ]);
    }
    if !cfg!(target_os = "linux") {
        trials.extend(trials![toolchains::with_no_sandbox_auto_says_so_once_and_on_refuses;]);
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
