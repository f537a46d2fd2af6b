//! The progress bar, on a terminal only.

use std::fmt::Write;
use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressState, ProgressStyle};
use ladderpipe_grader::{Control, Progress, Stage};
use ladderpipe_io::{grouped, visible};

use super::messages::is_quiet;

/// The end of a long path says the most, so a label keeps this many of its last characters.
const LABEL_CHARACTERS: usize = 32;

/// The part of the terminal that a bar is drawn in.
static SCREEN: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A control that draws a bar for each stage, if anybody is there to see it.
pub(crate) fn control() -> Control {
    if is_quiet() || !std::io::stderr().is_terminal() {
        return Control::new();
    }
    Control::new().progress(Arc::new(Bars::default()))
}

/// Takes any bar off the screen while `write` writes to the same terminal.
pub(crate) fn without_bar<T>(write: impl FnOnce() -> T) -> T {
    SCREEN.suspend(write)
}

#[derive(Default)]
struct Bars {
    current: Mutex<Option<ProgressBar>>,
    cases: Arc<AtomicU64>,
}

impl Progress for Bars {
    fn begin(&self, stage: Stage<'_>, total: Option<u64>) {
        self.cases.store(0, Relaxed);
        let cases = Arc::clone(&self.cases);
        let show_cases = move |state: &ProgressState, out: &mut dyn Write| {
            let done = cases.load(Relaxed);
            let rate = done as f64 / state.elapsed().as_secs_f64().max(1e-3);
            write!(out, "{} cases  {}/s", grouped(done), grouped(rate.round() as u64)).ok();
        };
        let style = ProgressStyle::with_template(template(stage, total))
            .unwrap_or_else(|_| ProgressStyle::default_bar())
            .with_key("cases", show_cases);
        let bar = SCREEN.add(total.map_or_else(ProgressBar::no_length, ProgressBar::new));
        bar.set_style(style);
        bar.set_prefix(label(stage));
        bar.enable_steady_tick(Duration::from_millis(100));
        if let Ok(mut current) = self.current.lock() {
            *current = Some(bar);
        }
    }

    fn advance(&self, cases: u64, units: u64) {
        self.cases.fetch_add(cases, Relaxed);
        if let Ok(current) = self.current.lock()
            && let Some(bar) = &*current
        {
            bar.inc(units);
        }
    }

    fn end(&self) {
        if let Ok(mut current) = self.current.lock()
            && let Some(bar) = current.take()
        {
            bar.finish_and_clear();
            SCREEN.remove(&bar);
        }
    }
}

fn template(stage: Stage<'_>, total: Option<u64>) -> &'static str {
    let has_colour = anstream::stderr().current_choice() != anstream::ColorChoice::Never;
    match total {
        Some(_) if has_colour => "{prefix} {wide_bar:.green} {percent:>3}%  {cases}  {eta} left",
        Some(_) => "{prefix} {wide_bar} {percent:>3}%  {cases}  {eta} left",
        None if matches!(stage, Stage::Building | Stage::Shrinking) => "{prefix} {spinner}",
        None => "{prefix} {spinner} {cases}",
    }
}

fn label(stage: Stage<'_>) -> String {
    let label = visible(match stage {
        Stage::Solving => "solving",
        Stage::Grading => "grading",
        Stage::Making => "making",
        Stage::Comparing => "comparing",
        Stage::Measuring => "measuring",
        Stage::Building => "building",
        Stage::Judging(solution) => solution,
        Stage::Auditing => "auditing",
        Stage::Stress => "stress",
        Stage::Shrinking => "looking into the failures",
        _ => "working",
    });
    let start = label.char_indices().nth_back(LABEL_CHARACTERS - 1).map_or(0, |(at, _)| at);
    label[start..].to_owned()
}
