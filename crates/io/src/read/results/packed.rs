//! A whole result table in little memory.

use std::path::{Path, PathBuf};

use super::file::for_each_row;
use super::row::{RESULTS, RecordedRow};
use crate::fault::Fault;

/// The rows of a result table, back to back. Each takes about 20 bytes besides its text.
#[derive(Clone, Debug)]
pub struct ResultTable {
    path: PathBuf,
    bytes: Vec<u8>,
    /// Where each row starts among the bytes.
    starts: Vec<usize>,
}

impl ResultTable {
    /// Reads the table at `path`, or standard input for `-`. It may be in any format that has ids,
    /// and packed with gzip.
    ///
    /// It fails if the file cannot be read, is no result table, or has a row that cannot be trusted.
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let mut table = Self { path: path.into(), bytes: Vec::new(), starts: Vec::new() };
        for_each_row(path, RESULTS, &mut |cells| RecordedRow::read(cells, |row| table.push(row)))?;
        Ok(table)
    }

    fn push(&mut self, row: RecordedRow<'_>) {
        self.starts.push(self.bytes.len());
        postcard::to_io(&row, &mut self.bytes).expect("writing to a vector cannot fail");
    }

    /// Where it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The number of rows.
    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The row in this place, which must be less than the count.
    pub fn row(&self, place: usize) -> RecordedRow<'_> {
        postcard::from_bytes(&self.bytes[self.starts[place]..]).expect("`push` wrote a row here")
    }

    /// Every row, in order.
    pub fn rows(&self) -> impl Iterator<Item = RecordedRow<'_>> {
        (0..self.count()).map(|place| self.row(place))
    }
}
