//! Any bytes as the rows of a CSV. The first two pick the slabs and the options, and the header.

#![no_main]

#[path = "../../crates/io/tests/twins/mod.rs"]
mod twins;

const HEADERS: &[&str] =
    &["id,input\n", "input\n", "input;expected\r\n", "problem\tinput\tnote\tid\n", ""];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [choice, header, rows @ ..] = data {
        let header = HEADERS[usize::from(*header) % HEADERS.len()];
        twins::reads_the_same_every_way("t.csv", &[header.as_bytes(), rows].concat(), *choice);
    }
});
