//! What the reader of each format hands over: the cells of one row at a time.

use crate::fault::Fault;
use crate::read::stored::DecimalMark;
use crate::read::table::{Column, Header};

/// The kind of table that is looked for.
#[derive(Clone, Copy)]
pub(super) struct Schema {
    /// The columns by which its header is found.
    pub(super) columns: &'static [Column],
    /// Those of them that a row must reach, if the header has them.
    pub(super) needed: &'static [Column],
    /// It fails unless the header is that of such a table.
    pub(super) check_header: fn(&Header) -> Result<(), Fault>,
}

/// Takes each row in turn. Its fault ends the reading.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Cells<'_>) -> Result<(), Fault>;

/// The cells of one row, each of which may be taken once.
pub(super) struct Cells<'a> {
    /// The line on which the row starts.
    pub(super) line: u64,
    pub(super) mark: DecimalMark,
    pub(super) header: &'a Header,
    pub(super) take_at: &'a mut dyn FnMut(usize) -> Option<String>,
}

impl Cells<'_> {
    /// The text in one of the schema's columns, if the row has any.
    pub(super) fn take(&mut self, column: Column) -> Option<String> {
        (self.take_at)(self.header.place(column)?)
    }

    /// The same for any column, by the name that we write.
    pub(super) fn take_named(&mut self, name: &str) -> Option<String> {
        let place = self.header.all_headings().iter().position(|it| is_called(it, name))?;
        (self.take_at)(place)
    }
}

/// Whether the heading is the name, but for letter case, spaces and signs.
pub(super) fn is_called(heading: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(heading).eq(letters(name))
}
