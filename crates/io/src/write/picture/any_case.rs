//! The picture of a case of either problem.

use std::time::Duration;

use ladderpipe_core::{Answer, Cap, Case, Solver};

use super::drawing::{Drawing, Svg};
use super::ladder::LadderDrawing;
use super::pipe::GridDrawing;
use super::repair::Repair;

/// A drawing of a case that shows why its answer is what it is.
pub struct Picture {
    drawing: Box<dyn Drawing>,
}

const STYLE: &str = "\
.lp{font:12px sans-serif;text-anchor:middle;fill:#1f2328}\
.lp .paper{fill:#fff}.lp .faint{fill:#59636e}.lp .astray{fill:#cf222e;font-weight:bold}.lp .wall{fill:#57606a}\
.lp .ink{stroke:#1f2328;stroke-width:2;fill:none}.lp .rule{stroke:#c4ccd4;fill:none}\
.lp .added{stroke:#1a7f37;stroke-width:5;stroke-dasharray:7 3;fill:none}\
.lp .route{stroke:#2da44e;stroke-opacity:.35;stroke-width:14;stroke-linecap:round;stroke-linejoin:round;fill:none}\
@media(prefers-color-scheme:dark){.lp{fill:#e6edf3}.lp .paper{fill:#0d1117}.lp .faint{fill:#9198a1}\
.lp .astray{fill:#ff7b72}.lp .wall{fill:#768390}.lp .ink{stroke:#e6edf3}.lp .rule{stroke:#3d444d}.lp .added{stroke:#3fb950}}";

impl Picture {
    /// Solves the case under `cap`. If a ladder's answer is -1, it looks past the cap to say why.
    ///
    /// Each search may take `timeout`. Past 10 lines the search past the cap may never end, so it
    /// gets at most two seconds, and without a `timeout` it is not made.
    pub fn new(case: &Case, cap: Cap, timeout: Option<Duration>) -> Self {
        let mut solver = Solver::new().cap(cap).witness(true);
        if let Some(timeout) = timeout {
            solver = solver.timeout(timeout);
        }
        let drawing: Box<dyn Drawing> = match case {
            Case::Ladder(ladder) => {
                Box::new(LadderDrawing::new(ladder, Repair::of(ladder, solver, cap, timeout)))
            }
            Case::Pipe(grid) => Box::new(GridDrawing::new(grid, solver)),
            _ => Box::new(NoDrawing),
        };
        Self { drawing }
    }

    /// The answer, unless the search ran out of time.
    pub fn answer(&self) -> Option<&Answer> {
        self.drawing.answer()
    }

    /// A few sentences on the answer.
    pub fn caption(&self) -> Vec<String> {
        self.drawing.caption()
    }

    /// The drawing and the caption, in ANSI colours.
    pub fn to_text(&self) -> String {
        format!("{}\n{}\n", self.drawing.text(), self.caption().join("\n"))
    }

    /// The drawing as an `<svg>` element, for a file or a page, in light and dark.
    pub fn to_svg(&self) -> String {
        let Svg { width, height, elements } = self.drawing.svg();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"lp\" role=\"img\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\"><title>{}</title><style>{STYLE}</style>\
             <rect class=\"paper\" width=\"{width}\" height=\"{height}\"/>{elements}</svg>\n",
            self.caption().join(" ")
        )
    }
}

/// A kind of case that a later `ladderpipe-core` may bring.
struct NoDrawing;

impl Drawing for NoDrawing {
    fn answer(&self) -> Option<&Answer> {
        None
    }

    fn caption(&self) -> Vec<String> {
        vec!["There is no picture for this kind of case.".into()]
    }

    fn text(&self) -> String {
        String::new()
    }

    fn svg(&self) -> Svg {
        Svg { width: 1, height: 1, ..Svg::default() }
    }
}
