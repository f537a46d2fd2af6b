//! What the page of an audit shows beyond its findings.

/// What the cases of one problem catch.
#[derive(Clone)]
pub struct CoverageSheet {
    /// Its heading.
    pub title: String,
    /// The ids of the cases that have a column. Those that are needed come first.
    pub columns: Vec<String>,
    /// How many of the columns are of needed cases.
    pub needed: usize,
    /// The cases in all.
    pub cases: usize,
    /// A row for each mistake.
    pub mistakes: Vec<MistakeRow>,
    /// How sizes and answers are spread.
    pub spreads: Vec<Spread>,
    /// The first ids of the cases that catch nothing that the needed ones do not.
    pub spare: Vec<String>,
    /// The number of all such cases.
    pub spare_count: usize,
}

/// Which cases catch one mistake.
#[derive(Clone)]
pub struct MistakeRow {
    /// The mistake's name, or the solution's.
    pub name: String,
    /// What such a program does.
    pub about: String,
    /// Whether it is caught in whichever way it is made.
    pub is_caught: bool,
    /// The number of cases that catch it in some way.
    pub caught_by: usize,
    /// For each column, whether its case does.
    pub cells: Vec<bool>,
}

/// A bar chart.
#[derive(Clone)]
pub struct Spread {
    /// What is counted.
    pub title: &'static str,
    /// The label of each bar, and its number of cases.
    pub bars: Vec<(String, usize)>,
}

impl Spread {
    /// A bar's length, where the longest has 100.
    pub(super) fn percent(&self, count: &usize) -> usize {
        let most = self.bars.iter().map(|&(_, count)| count).max().unwrap_or(0);
        (100 * count).div_ceil(most.max(1))
    }
}
