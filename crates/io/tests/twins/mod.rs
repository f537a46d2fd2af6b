//! The check that the property tests and the fuzzer share.

use ladderpipe_io::{Answers, Batch, Chunk, ReadOptions, Reader};

/// Every entry and every warning. Chunks are taken three at a time, and parsed from the last on.
fn everything(name: &str, bytes: &[u8], options: ReadOptions) -> Vec<String> {
    let mut reader = Reader::from_bytes(name, bytes, options);
    let mut found = Vec::new();
    let mut chunks: [Chunk; 3] = Default::default();
    let mut batch = Batch::default();
    loop {
        let taken = chunks.iter_mut().map(|chunk| reader.read(chunk)).filter(|&has| has).count();
        let mut rows = vec![Vec::new(); taken];
        for (chunk, rows) in chunks.iter_mut().zip(&mut rows).rev() {
            while chunk.parse(&mut batch) {
                for entry in batch.entries() {
                    rows.push(format!("{:?}", (entry.id, entry.case, entry.stored, entry.problem)));
                }
            }
        }
        found.extend(rows.concat());
        if taken < chunks.len() {
            found.extend(reader.warnings().iter().map(ToString::to_string));
            return found;
        }
    }
}

/// Panics unless the file reads the same with the plain parser, with the vector parser, and in small
/// slabs. `choice` picks their size and the options.
pub(crate) fn reads_the_same_every_way(name: &str, bytes: &[u8], choice: u8) {
    let mut options = ReadOptions::default();
    options.strict = choice % 7 == 1;
    if choice % 5 == 1 {
        options.answers = Answers::Ignored;
    }
    let mut plainly = options.clone();
    plainly.keep_inputs = true;
    let expected = everything(name, bytes, plainly.clone());
    assert_eq!(everything(name, bytes, options.clone()), expected, "with the vector parser");

    options.small_slab = Some(choice);
    plainly.small_slab = Some(choice);
    assert_eq!(everything(name, bytes, options), expected, "in slabs");
    assert_eq!(everything(name, bytes, plainly), expected, "in slabs, with the plain parser");
}
