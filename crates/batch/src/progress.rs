//! The progress bar, on a terminal only.

use std::fmt::Write;
use std::io::IsTerminal;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use ladderpipe_io::report::grouped;

/// It is cleared when dropped.
pub(crate) struct Progress {
    bar: Option<ProgressBar>,
    cases: Arc<AtomicU64>,
}

impl Progress {
    pub(crate) fn hidden() -> Self {
        Self { bar: None, cases: Arc::default() }
    }

    /// A bar for `total` units of work, such as bytes or cases; a spinner if that is not known.
    pub(crate) fn new(label: &str, total: Option<u64>) -> Self {
        let colour = if anstream::stderr().current_choice() == anstream::ColorChoice::Never {
            ""
        } else {
            ":.green"
        };
        let template = match total {
            Some(_) => {
                format!("{{prefix}} {{wide_bar{colour}}} {{percent:>3}}%  {{cases}}  {{eta}} left")
            }
            None => "{prefix} {spinner} {cases}".to_owned(),
        };
        Self::drawn(label, total, &template)
    }

    /// A spinner for work that has no cases to count.
    #[cfg(unix)]
    pub(crate) fn stage(label: &str) -> Self {
        Self::drawn(label, None, "{prefix} {spinner}")
    }

    fn drawn(label: &str, total: Option<u64>, template: &str) -> Self {
        if crate::terminal::is_quiet() || !std::io::stderr().is_terminal() {
            return Self::hidden();
        }
        let cases = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&cases);
        let show_cases = move |state: &ProgressState, out: &mut dyn Write| {
            let (done, seconds) = (counter.load(Relaxed), state.elapsed().as_secs_f64().max(1e-3));
            write!(
                out,
                "{} cases  {}/s",
                grouped(done),
                grouped((done as f64 / seconds).round() as u64)
            )
            .ok();
        };
        // The end of a long path says the most.
        let label = ladderpipe_io::visible(label);
        let cut = label.char_indices().nth_back(31).map_or(0, |(at, _)| at);
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::stderr())
            .with_style(style.with_key("cases", show_cases))
            .with_prefix(label[cut..].to_owned());
        bar.enable_steady_tick(Duration::from_millis(100));
        Self { bar: Some(bar), cases }
    }

    #[inline]
    pub(crate) fn advance(&self, cases: u64, units: u64) {
        if let Some(bar) = &self.bar {
            self.cases.fetch_add(cases, Relaxed);
            bar.inc(units);
        }
    }

    /// Takes the bar off the screen while `write` writes to the same terminal.
    pub(crate) fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
