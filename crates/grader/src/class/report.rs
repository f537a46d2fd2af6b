//! The gradebook as a table, and as the top of the class page.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use ladderpipe_io::report::{
    Cell, ClassOverview, CommonMistake, Format, OverviewMark, OverviewRow, Row, Setup, Summary,
};
use ladderpipe_io::{Message, Verdict};

use super::{Gradebook, StudentMark, StudentRow, rounded};

const COLUMNS_OF_A_MARK: &[&str] = &["verdict", "score", "mistake", "time_ms", "solution"];

impl Gradebook<'_> {
    /// The formats that a gradebook is written in.
    pub const FORMATS: &'static [Format] = &[Format::Xlsx, Format::Csv, Format::Tsv];

    /// Writes the table, a CSV with the mark by which Excel knows UTF-8, and gives the writer back.
    /// It fails if the writer does.
    pub fn write<W: Write>(&self, format: Format, out: W) -> io::Result<W> {
        self.write_table(format, out, true)
    }

    /// What the table says apart from measured times, which differ from run to run.
    pub fn without_times(&self) -> io::Result<Vec<u8>> {
        self.write_table(Format::Csv, Vec::new(), false)
    }

    fn write_table<W: Write>(&self, format: Format, out: W, has_times: bool) -> io::Result<W> {
        let setup = Setup::new("ladderpipe gradebook", &self.columns());
        let mut table = format.writer(Setup { bom: true, ..setup }, out);
        for row in &self.students {
            let note = row.note();
            let total = row.total.map(rounded);
            let decimals = total.and_then(|it| Some(it.to_string().split_once('.')?.1.len()));
            let mut cells = vec![Cell::Text(row.student)];
            cells.extend(row.marks.iter().flat_map(|mark| cells_of(mark, has_times)));
            cells.push(Cell::Figure(total, decimals.unwrap_or(0)));
            cells.extend([Cell::Text(row.id.unwrap_or_default()), Cell::Text(&note)]);
            table.add(&Row { cells: &cells, status: row.worst().into(), case: None })?;
        }
        table.finish(&Summary::default())
    }

    fn columns(&self) -> Vec<String> {
        let mut columns = vec!["student".to_owned()];
        for problem in self.problems.iter().map(|problem| problem.name()) {
            columns.extend(COLUMNS_OF_A_MARK.iter().map(|column| format!("{problem}_{column}")));
        }
        columns.extend(["total", "id", "note"].map(String::from));
        columns
    }

    /// Every student with their scores, and the commonest mistakes, for [`Summary::class`].
    pub fn overview(&self) -> ClassOverview {
        let mark = |mark: &StudentMark<'_>| OverviewMark {
            verdict: mark.verdict,
            score: mark.score,
            solution: mark.solution.map(String::from),
        };
        let row = |row: &StudentRow<'_>| OverviewRow {
            student: row.student.into(),
            id: row.id.unwrap_or_default().into(),
            marks: row.marks.iter().map(mark).collect(),
            total: row.total.map(rounded),
            note: row.note(),
        };
        ClassOverview {
            problems: self.problems.iter().map(|problem| problem.name()).collect(),
            students: self.students.iter().map(row).collect(),
            mistakes: self.commonest_mistakes(),
            doubts: self.doubts.clone(),
        }
    }

    /// A failure with no named mistake goes by its verdict.
    fn commonest_mistakes(&self) -> Vec<CommonMistake> {
        let mut by_name: BTreeMap<(usize, &str), CommonMistake> = BTreeMap::new();
        for row in &self.students {
            for (place, mark) in row.marks.iter().enumerate() {
                let is_failure = !matches!(mark.verdict, Verdict::Accepted | Verdict::Invalid);
                let Some(counted) = mark.counted.filter(|_| is_failure) else { continue };
                let (name, meaning) = match counted.judged.diagnosis.mistakes.first() {
                    Some(it) => (it.name, format!("{}--{}", it.name, it.variant)),
                    None => (mark.verdict.word(), format!("verdict-{}", mark.verdict)),
                };
                let mistake = by_name.entry((place, name)).or_insert_with(|| CommonMistake {
                    problem: mark.problem.name(),
                    name,
                    meaning: Message::new(meaning).text(self.lang),
                    students: Vec::new(),
                });
                mistake.students.push(row.student.into());
            }
        }
        let mut mistakes: Vec<CommonMistake> = by_name.into_values().collect();
        mistakes.sort_by_key(|mistake| Reverse(mistake.students.len()));
        mistakes
    }
}

impl StudentRow<'_> {
    fn note(&self) -> String {
        [&self.notes[..], &self.private_notes].concat().join("; ")
    }

    fn worst(&self) -> Verdict {
        self.marks.iter().map(|mark| mark.verdict).max().unwrap_or(Verdict::Missing)
    }
}

fn cells_of<'a>(mark: &StudentMark<'a>, has_time: bool) -> [Cell<'a>; COLUMNS_OF_A_MARK.len()] {
    let time = mark.time.filter(|_| has_time);
    [
        Cell::Word(mark.verdict.word()),
        Cell::Figure(mark.score.map(f64::from), 0),
        Cell::Word(mark.mistake.unwrap_or_default()),
        Cell::Figure(time.map(|time| time.as_secs_f64() * 1e3), 0),
        Cell::Text(mark.solution.unwrap_or_default()),
    ]
}
