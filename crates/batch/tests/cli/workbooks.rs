//! Workbooks, read and written.

use std::io::{Cursor, Read};

use calamine::{Data, Reader};

use crate::desk::*;

/// A cell that parses as a number is stored as one, as a spreadsheet would have it.
fn workbook(sheets: &[(&str, &[&[&str]])]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, rows) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (row, cells) in (0..).zip(*rows) {
            for (column, cell) in (0..).zip(*cells) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, *cell).unwrap(),
                };
            }
        }
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn workbooks_from_libreoffice_are_read_alone_in_a_folder_and_in_a_zip() {
    for name in ["libreoffice.xlsx", "libreoffice.xls", "libreoffice.ods"] {
        let desk = Desk::with_sample(name);
        let said = desk.run(&format!("grade {name}")).exits(0);
        assert_eq!(
            [said.column("id"), said.column("answer")],
            [["호", "나", "c"], ["1", "3", "2"]]
        );
        let in_folder = desk.run("grade .").exits(0).out;
        desk.write("all.zip", zipped(&[(name, &sample(name))]));
        assert_eq!(desk.run("grade all.zip").exits(0).out, in_folder);
    }
}

#[test]
fn every_sheet_with_an_input_column_is_read() {
    let desk = Desk::new();
    desk.write(
        "t.xlsx",
        workbook(&[
            ("notes", &[&["to do"]]),
            (
                "사다리",
                &[&["Week 3"], &[], &["", "Expected Output", "INPUT", "No"], &["", "1", SWAP, "7"]],
            ),
            (
                "pipe",
                &[&["input", "answer"], &[GRID, "3"], &["input", "answer"], &[], &[GRID, "4"]],
            ),
            ("drafts", &[&["data"], &[STAIRS]]),
        ]),
    );
    let said = desk.run("grade t.xlsx").exits(1).tells("t.xlsx:drafts: skipped; it holds cases");
    assert_eq!(said.column("id"), ["사다리/7", "pipe/1", "pipe/3"]);
    assert_eq!(said.column("verdict"), ["AC", "AC", "WA"]);
}

#[test]
fn a_fault_names_the_sheet_and_the_cell() {
    let desk = Desk::new();
    let wide = format!("48{}", " 0".repeat(48 * 48));
    let long_answer = desk.feed("solve", &wide).out;
    let rows: &[&[&str]] = &[
        &["problem", "input", "expected"],
        &["", "4 2 3\n1 1\n1 2", "0"],
        &["", SWAP, "1.5"],
        &["maze", SWAP, "1"],
        &["17069", &wide, long_answer.trim()],
    ];
    desk.write("t.xlsx", workbook(&[("week 1", rows)]));
    let details = desk.run("grade t.xlsx").exits(2).tells("--> t.xlsx:week 1!B2").column("detail");
    let causes =
        ["B2: rung 1 2 touches", "C3: the answer `1.5`", "A4: no problem is", "C5: the answer"];
    for (detail, cause) in details.iter().zip(causes) {
        assert!(detail.starts_with(&format!("t.xlsx:week 1!{cause}")), "{detail}");
    }
    assert!(details.len() == 4 && details[3].contains("rounded"));
}

#[test]
fn a_workbook_that_is_no_use_says_why() {
    let whole = sample("libreoffice.xlsx");
    let spaces = vec![b' '; 65 << 20];
    let files = [
        (
            workbook(&[("a", &[&["id", "data"], &["1", SWAP]])]),
            "no input column; the columns found are `id`, `data`",
        ),
        (
            workbook(&[("a", &[&["input", "input"], &[SWAP, SWAP]])]),
            "two columns are called `input`",
        ),
        (workbook(&[("a", &[])]), "no case in the file"),
        (whole[..whole.len() / 2].to_vec(), "cannot read the workbook"),
        (zipped(&[("xl/workbook.xml", &spaces)]), "a workbook may unpack to 64 MiB"),
    ];
    let desk = Desk::new();
    for (bytes, cause) in files {
        desk.write("t.xlsx", bytes);
        desk.run("solve t.xlsx").exits(2).tells(cause);
    }
}

#[test]
fn a_written_workbook_keeps_text_as_text_and_long_answers_exact() {
    let wide = format!("48{}", " 0".repeat(48 * 48));
    let desk =
        Desk::with(&[("t/t.csv", &format!("id,input,expected\n=1+1,2 0 1,0\n007,{wide},5\n"))]);
    let long_answer = desk.feed("solve", &wide).out.trim().to_owned();
    desk.run("grade t/t.csv -o t/r.xlsx").exits(1);

    let bytes = Cursor::new(std::fs::read(desk.path("t/r.xlsx")).unwrap());
    let mut written = calamine::Xlsx::new(bytes.clone()).unwrap();
    let cells = written.worksheet_range("results").unwrap();
    let text = |text: &str| Data::String(text.into());
    assert_eq!(cells[1][..5], [text("=1+1"), text("ladder"), 0.0.into(), 0.0.into(), text("AC")]);
    assert_eq!(
        cells[2][..5],
        [text("007"), text("pipe"), text(&long_answer), 5.0.into(), text("WA")]
    );

    let mut parts = zip::ZipArchive::new(bytes).unwrap();
    let mut part = |name: &str| {
        let mut xml = String::new();
        parts.by_name(name).unwrap().read_to_string(&mut xml).unwrap();
        xml
    };
    let sheet = part("xl/worksheets/sheet1.xml");
    assert!(sheet.contains("state=\"frozen\"") && sheet.contains("<autoFilter ref=\"A1:F3\""));
    assert!(!sheet.contains("<f>"));
    let styles = part("xl/styles.xml");
    assert!(styles.contains("FFC6EFCE") && styles.contains("FFFFC7CE"));
    // In its folder it is litter, and so may be written again.
    desk.run("grade t -o t/r.xlsx").exits(1).tells("1 other file skipped");
}

#[test]
#[ignore = "takes a minute unoptimised; .ci/run runs it in release"]
fn a_table_past_excels_row_limit_is_refused_and_keeps_the_old_file() {
    let desk = Desk::with(&[("r.xlsx", "old")]);
    let table = format!("id,input\n{}", "a,2 0 1\n".repeat(1_048_576));
    desk.feed("solve - -o r.xlsx --force", table).exits(2).tells("at most 1,048,575 rows");
    assert_eq!(desk.read("r.xlsx"), "old");
}

#[test]
fn a_formula_with_no_saved_value_is_named() {
    let desk = Desk::with_sample("unsaved-formula.xlsx");
    desk.run("grade unsaved-formula.xlsx").exits(2).tells("a formula with no saved value");
}

#[test]
fn a_cell_past_the_limit_of_excel_is_cut_short() {
    for (letter, kept) in [("a", 32_766), ("😀", 16_383)] {
        let desk = Desk::new();
        let table = format!("id,input,expected\n{},2 0 1,0\n", letter.repeat(40_000));
        desk.feed("grade - -o r.xlsx", table).exits(0);
        let cut = format!("id,verdict,answer\n{}…,AC,0\n", letter.repeat(kept));
        desk.feed("diff r.xlsx -", cut).exits(0).tells("No difference in 1 row");
    }
}

#[test]
#[cfg_attr(windows, ignore = "it needs the `ulimit` of Unix")]
fn a_full_disk_is_an_error_that_names_the_workbook() {
    // With few rows the temporary file is first written as the workbook is saved.
    for rows in [10, 3000] {
        let desk = Desk::with(&[("t.csv", &format!("input\n{}", "2 0 1\n".repeat(rows)))]);
        let said = desk.shell("trap '' XFSZ; ulimit -f 1; ladderpipe solve t.csv -o r.xlsx");
        let said = said.exits(2).tells("cannot write r.xlsx");
        assert!(!said.err.contains("panicked") && !said.err.contains("bug"), "{said:?}");
        assert_eq!(desk.names(), ["t.csv"]);
    }
}
