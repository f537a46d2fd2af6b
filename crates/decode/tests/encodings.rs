//! Each text is decoded whole, as a stream and in pieces, and each way must give it back.

use std::io::{Cursor, Read};

fn cp949(text: &str) -> Vec<u8> {
    encoding_rs::EUC_KR.encode(text).0.into_owned()
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

/// The last piece is decoded first.
fn in_pieces(bytes: &[u8]) -> Vec<u8> {
    let pieces = ladderpipe_decode::Pieces::new(bytes);
    let mut cuts = vec![pieces.mark_bytes()];
    cuts.extend(
        (0..bytes.len()).step_by(2002).skip(1).map(|at| at + pieces.boundary(&bytes[at..])),
    );
    cuts.push(bytes.len());
    let decode = |cut: &[usize]| pieces.decode(&bytes[cut[0]..cut[1]], bytes).unwrap();
    let mut texts: Vec<_> = cuts.windows(2).rev().map(decode).collect();
    texts.reverse();
    texts.concat()
}

#[track_caller]
fn decodes_to(bytes: Vec<u8>, original: &str) {
    assert!(ladderpipe_decode::text(&bytes) == original, "whole: {original:.20}");
    assert!(in_pieces(&bytes) == original.as_bytes(), "in pieces: {original:.20}");
    let mut streamed = String::new();
    ladderpipe_decode::stream(Cursor::new(bytes)).unwrap().read_to_string(&mut streamed).unwrap();
    assert!(streamed == original, "streamed: {original:.20}");
}

#[test]
fn each_encoding_that_people_save_in_gives_the_same_text() {
    for repeats in [1, 100_000] {
        let text = "// 사다리 조작\nint main() {}\n".repeat(repeats);
        let marked = format!("\u{FEFF}{text}");
        decodes_to(text.clone().into(), &text);
        decodes_to(marked.clone().into(), &text);
        decodes_to(cp949(&text), &text);
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            decodes_to(utf16(&marked, bytes_of), &text);
            decodes_to(utf16(&text, bytes_of), &text);
        }
    }
}

#[test]
fn short_korean_names_come_out_right() {
    for name in ["가", "예제입력1.txt", "답", "1\u{3000}2", "똠방각하"] {
        decodes_to(cp949(name), name);
    }
}

/// In CP949, 철호 is also valid UTF-8, and 민지 is not.
#[test]
fn korean_far_into_a_file_comes_out_right_wherever_the_telling_word_is() {
    let filler = "a,2 0 1\n".repeat(100_000);
    for (first, second) in [("민지", "철호"), ("철호", "민지")] {
        let text = format!("{filler}{filler}{first}\n{filler}{second}\n{filler}{filler}철호");
        decodes_to(cp949(&text), &text);
        decodes_to(text.clone().into(), &text);
    }
}

#[test]
fn western_text_keeps_its_accents_and_no_break_spaces() {
    decodes_to(b"caf\xE9,2\xA00\xA01\n".into(), "café,2\u{A0}0\u{A0}1\n");
}

#[test]
fn no_character_is_cut_in_two() {
    let text = format!("\u{FEFF}{}", "가😀".repeat(5000));
    decodes_to(text.clone().into(), &text[3..]);
    decodes_to(utf16(&text, u16::to_le_bytes), &text[3..]);
    decodes_to(utf16(&text, u16::to_be_bytes), &text[3..]);
}
