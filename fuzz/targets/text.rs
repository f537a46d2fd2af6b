//! Any bytes as a text file. The first byte picks the size of the slabs and the options.

#![no_main]

#[path = "../../crates/io/tests/twins/mod.rs"]
mod twins;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [choice, text @ ..] = data {
        twins::reads_the_same_every_way("t.txt", text, *choice);
    }
});
