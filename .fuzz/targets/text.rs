//! Any text as a text file. The first byte picks the size of the slabs and the options.

#![no_main]

#[path = "../../crates/io/tests/twins/mod.rs"]
mod twins;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [choice, text @ ..] = data {
        // The guess of an encoding depends on how much it sees, and is not what is tested here.
        let text = String::from_utf8_lossy(text).replace('\0', "?");
        twins::reads_the_same_every_way("t.txt", text.as_bytes(), *choice);
    }
});
