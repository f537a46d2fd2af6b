//! Any text as the rows of a CSV. Two first bytes pick the slabs and the options, and the header.

#![no_main]

#[path = "../../crates/io/tests/twins/mod.rs"]
mod twins;

const HEADERS: &[&str] =
    &["id,input\n", "input\n", "input;expected\r\n", "problem\tinput\tnote\tid\n", ""];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [choice, header, rows @ ..] = data {
        let header = HEADERS[usize::from(*header) % HEADERS.len()];
        // The guess of an encoding depends on how much it sees, and is not what is tested here.
        let rows = String::from_utf8_lossy(rows).replace('\0', "?");
        twins::reads_the_same_every_way("t.csv", [header, &rows].concat().as_bytes(), *choice);
    }
});
