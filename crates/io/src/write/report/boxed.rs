//! Drawing a box around aligned columns.

use comfy_table::presets::UTF8_FULL_CONDENSED;
use comfy_table::{CellAlignment, ContentArrangement};

/// A header and rows in a box, which may have to `fit` the terminal. Numbers align to the right.
pub(super) fn boxed(lines: &[Vec<String>], fit: bool) -> String {
    let Some((header, rows)) = lines.split_first() else { return String::new() };
    let mut table = comfy_table::Table::new();
    table.load_style(UTF8_FULL_CONDENSED).set_header(header).add_rows(rows);
    if fit && terminal_width().is_some() {
        table.set_content_arrangement(ContentArrangement::Dynamic);
    }
    for (place, (column, name)) in table.column_iter_mut().zip(header).enumerate() {
        let mut cells = rows.iter().filter_map(|row| row.get(place));
        if name != "id" && cells.all(|cell| is_number(cell)) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.to_string()
}

/// In characters. A terminal that reports a width of 0 does not know its own.
pub(super) fn terminal_width() -> Option<usize> {
    comfy_table::Table::new().width().map(usize::from).filter(|&width| width > 0)
}

fn is_number(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_digit() || b"-.,/%".contains(&byte))
}
