//! A ladder with its added rungs, and where each line ends without them and with them.

use anstyle::{AnsiColor, Style};
use ladderpipe_core::{Answer, Cap, Case, Ladder, Rung, Solver};

use super::{Drawing, label, path};
use crate::fault::counted;

const ADDED: Style = AnsiColor::Green.on_default().bold();
const ASTRAY: Style = AnsiColor::Red.on_default().bold();
const FAINT: Style = Style::new().dimmed();

pub(super) struct Drawn {
    ladder: Ladder,
    answer: Option<Answer>,
    /// The fewest rungs that fix it, even if they are too many.
    added: Vec<Rung>,
    /// The answer, and why.
    verdict: String,
    /// The same in a few words.
    gist: String,
}

impl Drawn {
    pub(super) fn new(ladder: &Ladder, solver: Solver, cap: Cap, past_cap: Option<Solver>) -> Self {
        let case = Case::Ladder(ladder.clone());
        let capped = solver.solve(&case).ok();
        let answer = capped.as_ref().map(|solution| solution.answer().clone());
        let is_refused = answer == Some(Answer::IMPOSSIBLE);
        let uncapped = match cap {
            Cap::AtMost(_) if is_refused => {
                past_cap.and_then(|solver| solver.cap(Cap::Any).solve(&case).ok())
            }
            _ => capped,
        };
        let added =
            uncapped.as_ref().map(|solution| solution.witness().to_vec()).unwrap_or_default();
        let (rungs, most) =
            (counted(added.len(), "rung"), if let Cap::AtMost(most) = cap { most } else { 0 });
        let list = added.iter().map(Rung::to_string).collect::<Vec<_>>().join(", ");
        let (gist, verdict) = match uncapped {
            _ if answer.is_none() => {
                ("not known".into(), "not known: the search ran out of time".into())
            }
            None => {
                ("-1".into(), format!("-1: no set of up to {} fixes it", counted(most, "rung")))
            }
            Some(solution) if *solution.answer() == Answer::IMPOSSIBLE => (
                "-1: cannot be fixed".into(),
                "-1: it cannot be fixed, however many rungs are added".into(),
            ),
            Some(_) if is_refused => (
                format!("-1: needs {rungs}"),
                format!("-1: it needs {rungs} ({list}), and at most {most} may be added"),
            ),
            Some(_) if added.is_empty() => ("0".into(), "0: no rung is needed".into()),
            Some(_) => (
                added.len().to_string(),
                format!("{}: add {rungs} ({list}); no fewer will do", added.len()),
            ),
        };
        Self { ladder: ladder.clone(), answer, added, verdict, gist }
    }

    /// For each line at the bottom, the line that arrives there as the ladder is given.
    fn arrivals(&self) -> Vec<usize> {
        let mut arrivals = vec![0; self.ladder.lines()];
        (1..).zip(self.ladder.ends()).for_each(|(start, end)| arrivals[end - 1] = start);
        arrivals
    }

    /// The rows to draw. In a tall ladder a run of bare rows is left out, as `None`.
    fn rows(&self) -> Vec<Option<usize>> {
        let mut is_shown = vec![self.ladder.rows() <= 40; self.ladder.rows() + 1];
        let used = self.ladder.rungs().chain(self.added.iter().copied()).map(|rung| rung.row);
        used.chain([1, self.ladder.rows()]).for_each(|row| is_shown[row] = true);
        let mut rows: Vec<_> =
            (1..=self.ladder.rows()).map(|row| is_shown[row].then_some(row)).collect();
        rows.dedup();
        rows
    }

    fn text_row(&self, row: usize) -> String {
        let is_added = |column| self.added.contains(&Rung::new(row, column));
        let is_given = |column| self.ladder.has(Rung::new(row, column));
        let piece = |line: usize| match line {
            _ if is_added(line) => format!("{ADDED}╞═══"),
            _ if is_added(line - 1) => format!("╡{ADDED:#}   "),
            _ if is_given(line) => "├───".to_owned(),
            _ if is_given(line - 1) => "┤   ".to_owned(),
            _ => "│   ".to_owned(),
        };
        let lines: String = (1..=self.ladder.lines()).map(piece).collect();
        let mark = if self.added.iter().any(|rung| rung.row == row) {
            format!("{ADDED}+ added{ADDED:#}")
        } else {
            String::new()
        };
        format!("{FAINT}{row:>5}{FAINT:#}   {lines}{mark}")
    }
}

impl Drawing for Drawn {
    fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    fn caption(&self) -> Vec<String> {
        let astray = (1..).zip(self.ladder.ends()).filter(|(start, end)| start != end);
        let astray: Vec<String> = astray.map(|(start, end)| format!("{start}→{end}")).collect();
        let ends = match astray.len() {
            0 => "As given, every line ends where it starts.".to_owned(),
            count => format!("As given, {count} lines end elsewhere: {}.", astray.join(", ")),
        };
        vec![ends, format!("The answer is {}.", self.verdict)]
    }

    fn text(&self) -> String {
        let in_order: Vec<usize> = (1..=self.ladder.lines()).collect();
        let numbers = |name: &str, lines: &[usize]| {
            let number = |(place, line): (usize, &usize)| {
                let style = if place == *line { Style::new() } else { ASTRAY };
                format!("{style}{line:>4}{style:#}")
            };
            format!("{FAINT}{name:>5}{FAINT:#}{}", (1..).zip(lines).map(number).collect::<String>())
        };
        let mut lines = vec![numbers("start", &in_order)];
        let gap = || format!("{:8}{}", "", "┆   ".repeat(self.ladder.lines()));
        lines.extend(
            self.rows().into_iter().map(|row| row.map_or_else(gap, |row| self.text_row(row))),
        );
        lines.push(numbers("given", &self.arrivals()));
        if !self.added.is_empty() {
            lines.push(numbers("fixed", &in_order));
        }
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    fn svg(&self) -> (usize, usize, String) {
        let (lines, rows) = (self.ladder.lines(), self.rows());
        let x = |line: usize| 24 + 40 * line;
        let bottom = 36 + 18 * rows.len() + 6;
        let mut y_of = vec![0; self.ladder.rows() + 1];
        let mut svg = label(24, 18, "faint", "start") + &label(24, bottom + 16, "faint", "given");
        for (at, row) in rows.iter().enumerate() {
            y_of[row.unwrap_or(0)] = 46 + 18 * at;
            svg += &label(
                24,
                50 + 18 * at,
                "faint",
                row.map_or_else(|| "…".to_owned(), |row| row.to_string()),
            );
        }
        for (line, arrival) in (1..).zip(self.arrivals()) {
            svg += &label(x(line), 18, "", line);
            svg +=
                &label(x(line), bottom + 16, if arrival == line { "" } else { "astray" }, arrival);
        }
        let step = |rung: Rung| format!("M{} {}h40", x(rung.column), y_of[rung.row]);
        svg += &path(
            "ink",
            (1..=lines)
                .map(|line| format!("M{} 26V{bottom}", x(line)))
                .chain(self.ladder.rungs().map(step)),
        );
        let mut height = bottom + 28;
        if !self.added.is_empty() {
            svg += &path("added", self.added.iter().copied().map(step));
            svg += &label(24, height + 6, "faint", "fixed");
            svg.extend((1..=lines).map(|line| label(x(line), height + 6, "", line)));
            svg += &path("added", [format!("M10 {}h37", height + 24)].into_iter());
            svg += &label(92, height + 28, "faint", format_args!("{} added", self.added.len()));
            height += 40;
        }
        let width = (x(lines) + 24).max(190);
        (
            width,
            height + 20,
            svg + &label(width / 2, height + 8, "", format_args!("answer {}", self.gist)),
        )
    }
}
