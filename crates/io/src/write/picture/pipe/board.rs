//! What the picture of a grid holds, however it is drawn.

use ladderpipe_core::{Answer, Case, Grid, Misstep, Solver, Survey};

use crate::message::Message;
use crate::write::picture::drawing::View;

/// A longer count is cut to the like of `1.2e9`.
const MOST_DIGITS: usize = 7;

/// A row and a column.
pub(super) type GridCell = (usize, usize);

/// One of the counts that a cell can show.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Sum,
    Across,
    Down,
    Diagonal,
}

impl Layer {
    pub(super) fn all_in(view: View) -> &'static [Self] {
        if view.by_heading { &[Self::Across, Self::Down, Self::Diagonal] } else { &[Self::Sum] }
    }

    pub(super) fn arrow(self) -> &'static str {
        match self {
            Self::Sum => "",
            Self::Across => "→",
            Self::Down => "↓",
            Self::Diagonal => "↘",
        }
    }

    /// Whether a route that makes this move is among those that it counts.
    pub(super) fn counts_move(self, from: GridCell, to: GridCell) -> bool {
        match self {
            Self::Sum => true,
            Self::Across => from.0 == to.0,
            Self::Down => from.1 == to.1,
            Self::Diagonal => from.0 != to.0 && from.1 != to.1,
        }
    }
}

pub(in crate::write::picture) struct Board {
    pub(super) grid: Grid,
    survey: Survey,
    pub(super) answer: Option<Answer>,
    /// A true route, or one that a wrong program counts. It is empty if there is neither.
    pub(super) route: Vec<GridCell>,
    /// The two cells of the move on it that breaks a rule.
    pub(super) wrong_move: Option<[GridCell; 2]>,
}

impl Board {
    pub(in crate::write::picture) fn new(
        grid: &Grid,
        solver: Solver,
        misstep: Option<&Misstep>,
    ) -> Self {
        let solution = solver.solve(&Case::Pipe(grid.clone())).ok();
        let answer = solution.map(|solution| solution.answer().clone());
        let survey = Survey::of(grid);
        let (route, wrong_move) = match misstep {
            Some(Misstep::Route { cells, wrong_move, .. }) => {
                let so_far = cells.get(..=*wrong_move);
                (cells.clone(), so_far.and_then(<[GridCell]>::last_chunk).copied())
            }
            _ => (survey.route().to_vec(), None),
        };
        Self { grid: grid.clone(), survey, answer, route, wrong_move }
    }

    pub(super) fn has_counts(&self) -> bool {
        self.survey.count(1, 1).is_some()
    }

    /// It is empty where no route arrives.
    pub(super) fn count(&self, (row, column): GridCell, layer: Layer) -> String {
        let by_heading = self.survey.by_heading(row, column);
        let count = match layer {
            Layer::Sum => self.survey.count(row, column),
            Layer::Across => by_heading.map(|counts| &counts.across),
            Layer::Down => by_heading.map(|counts| &counts.down),
            Layer::Diagonal => by_heading.map(|counts| &counts.diagonal),
        };
        let digits = count.map(Answer::to_string).unwrap_or_default();
        if digits == "0" {
            String::new()
        } else if digits.len() > MOST_DIGITS {
            format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1)
        } else {
            digits
        }
    }

    /// The characters that the longest count in a column takes, or its number.
    pub(super) fn width_of(&self, column: usize, view: View) -> usize {
        let mut width = column.to_string().len();
        for row in 1..=self.grid.side() {
            for &layer in Layer::all_in(view) {
                width = width.max(self.count((row, column), layer).len());
            }
        }
        width
    }

    pub(super) fn sentences(&self, view: View) -> Vec<Message> {
        let key = match (self.has_counts(), view.by_heading) {
            (false, _) => "grid-too-large",
            (true, false) => "grid-key",
            (true, true) => "grid-key-by-heading",
        };
        let mut sentences = vec![Message::new(key)];
        if let Some([from, to]) = self.wrong_move {
            let misstep = Message::new("grid-misstep");
            sentences.push(misstep.with("from", spelled(from)).with("to", spelled(to)));
        }
        sentences.push(self.answer_in_full());
        sentences
    }

    fn answer_in_full(&self) -> Message {
        let side = self.grid.side();
        let Some(answer) = &self.answer else { return Message::new("grid-unknown") };
        let id = if self.grid.is_wall(side, side) {
            "grid-goal-is-wall"
        } else if self.survey.route().is_empty() {
            "grid-no-route"
        } else if self.wrong_move.is_some() {
            "grid-answer"
        } else {
            "grid-answer-and-route"
        };
        Message::new(id).with("answer", answer).with("goal", spelled((side, side)))
    }

    pub(super) fn answer_in_short(&self) -> Message {
        match &self.answer {
            Some(answer) => Message::new("grid-answer.short").with("answer", answer),
            None => Message::new("grid-unknown.short"),
        }
    }
}

fn spelled((row, column): GridCell) -> String {
    format!("({row}, {column})")
}
