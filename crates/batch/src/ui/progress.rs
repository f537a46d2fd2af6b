//! The progress bar, on a terminal only.

use std::fmt::Write;
use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressState, ProgressStyle};
use ladderpipe_grader::{Control, Progress, Stage};
use ladderpipe_io::{Message, visible};
use textwrap::core::display_width;

use super::messages::{is_quiet, lang};
use super::screen::error_width;

/// The end of a long path says the most, so a label keeps as much of that as fills these columns.
const LABEL_COLUMNS: usize = 24;
/// A narrower terminal has no room for the number of cases and the time that is left.
const ROOMY_WIDTH: usize = 80;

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
            let said = Message::new("progress-cases").counting("cases", done);
            out.write_str(&said.counting("rate", rate.round() as u64).text(lang())).ok();
        };
        let style = ProgressStyle::with_template(&template(stage, total))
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

fn template(stage: Stage<'_>, total: Option<u64>) -> String {
    let has_colour = anstream::stderr().current_choice() != anstream::ColorChoice::Never;
    let bar = if has_colour { "{wide_bar:.green}" } else { "{wide_bar}" };
    let is_roomy = error_width().is_none_or(|width| width >= ROOMY_WIDTH);
    let counts_cases = is_roomy && !matches!(stage, Stage::Building | Stage::Shrinking);
    let time_left = Message::new("progress-time-left").with("time", "{eta}").text(lang());
    match total {
        Some(_) if is_roomy => format!("{{prefix}} {bar} {{percent:>3}}%  {{cases}}  {time_left}"),
        Some(_) => format!("{{prefix}} {bar} {{percent:>3}}%"),
        None if counts_cases => "{prefix} {spinner} {cases}".into(),
        None => "{prefix} {spinner}".into(),
    }
}

fn label(stage: Stage<'_>) -> String {
    let id = match stage {
        Stage::Judging(solution) => return end_of(&visible(solution)).into(),
        Stage::Solving => "progress-solving",
        Stage::Grading => "progress-grading",
        Stage::Making => "progress-making",
        Stage::Comparing => "progress-comparing",
        Stage::Measuring => "progress-measuring",
        Stage::Building => "progress-building",
        Stage::Auditing => "progress-auditing",
        Stage::JudgingSeveral => "progress-judging",
        Stage::Stress => "progress-stress",
        Stage::Shrinking => "progress-shrinking",
        _ => "progress-working",
    };
    lang().word(id).into()
}

fn end_of(path: &str) -> &str {
    let endings = path.char_indices().rev().map(|(start, _)| &path[start..]);
    endings.take_while(|ending| display_width(ending) <= LABEL_COLUMNS).last().unwrap_or_default()
}
