//! Archives. `ladderpipe-io` has the property test that holds them to their folders.

use std::io::Write;

use crate::desk::*;

pub(crate) fn gzipped(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes.as_ref()).unwrap();
    gzip.finish().unwrap()
}

pub(crate) fn tarred(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, *bytes).unwrap();
    }
    tar.into_inner().unwrap()
}

const PAIR: &[(&str, &[u8])] = &[("t/1.in", SWAP.as_bytes()), ("t/1.out", b"1\n")];

#[test]
fn links_in_a_zip_are_followed() {
    let said = Desk::with_sample("link.zip").run("grade link.zip").exits(1);
    assert_eq!(said.column("verdict"), ["AC", "AC", "WA"]);
}

#[test]
fn each_entry_of_a_zip_says_whether_its_name_is_utf8() {
    let said = Desk::with_sample("mixed-names.zip").run("grade mixed-names.zip");
    // All three are the same ladder, which takes one rung, and the last file of answers says two.
    assert_eq!(
        [said.column("expected"), said.column("verdict")],
        [["1", "1", "2"], ["AC", "AC", "WA"]]
    );
    assert_eq!(said.column("id"), ["예제입력1", "예제입력2", "입력3"]);
}

#[test]
fn deflate64_is_read() {
    Desk::with_sample("deflate64.zip").run("grade deflate64.zip").exits(0).tells("1 AC");
}

#[test]
fn each_kind_is_read_alone_and_in_a_folder() {
    let archives = [
        ("a.tar", tarred(PAIR)),
        ("a.TAR.GZ", gzipped(tarred(PAIR))),
        ("a.tgz", gzipped(tarred(PAIR))),
        ("a.tar-1.gz", gzipped(tarred(PAIR))),
        ("a.zip.gz", gzipped(zipped(PAIR))),
        ("a.tgz.gz", gzipped(gzipped(tarred(PAIR)))),
    ];
    for (name, bytes) in archives {
        let desk = Desk::new();
        desk.write(&format!("all/{name}"), bytes);
        assert_eq!(desk.run(&format!("grade all/{name}")).exits(0).column("id"), ["t/1"]);
        assert_eq!(desk.run("grade all").exits(0).column("id"), [format!("{name}/t/1")]);
    }
}

#[test]
fn a_gzip_of_any_source_gives_the_rows_of_that_source() {
    let sources: [(&str, &[u8]); 5] = [
        ("t.csv", b"id,input,expected\na,2 0 1,0\n"),
        ("t.txt", b"2 0 1\n0\n2 0 2\n0\n"),
        ("t.jsonl", br#"{"input": "2 0 1", "output": 0}"#),
        ("t.xlsx", &sample("libreoffice.xlsx")),
        ("t.in", b"2 0 1\n"),
    ];
    for (name, bytes) in sources {
        let desk = Desk::with(&[("plain/t.out", "0")]);
        desk.write("packed/t.out.gz", gzipped("0"));
        desk.write(&format!("plain/{name}"), bytes);
        desk.write(&format!("packed/{name}.gz"), gzipped(bytes));
        if name == "t.txt" {
            for answer in ["plain/t.out", "packed/t.out.gz"] {
                std::fs::remove_file(desk.path(answer)).unwrap();
            }
        }
        let alone = desk.run(&format!("grade plain/{name}")).exits(0).out;
        assert_eq!(desk.run(&format!("grade packed/{name}.gz")).exits(0).out, alone);
        assert_eq!(desk.run("grade packed").exits(0).out, desk.run("grade plain").out);
    }
    assert_eq!(Desk::new().feed("solve", gzipped(SWAP)).exits(0).out, "1\n");
}

#[test]
fn archives_inside_archives_are_read_up_to_the_limit() {
    let desk = Desk::new();
    let mut archive = zipped(PAIR);
    for depth in 2..=9 {
        archive = match depth % 2 {
            0 => gzipped(tarred(&[("in.zip", &archive)])),
            _ => zipped(&[("in.tgz", &archive)]),
        };
        desk.write("a", &archive);
        if depth <= 8 {
            desk.run("grade a").exits(0).tells("1 AC");
        }
    }
    desk.run("grade a").exits(2).tells("archives may be nested 8 deep");
}

#[test]
fn of_a_name_that_occurs_twice_the_last_counts() {
    let desk = Desk::new();
    let files = |last| [("t/1.in", SWAP.as_bytes()), ("t/1.out", b"1"), (last, b"7")];
    desk.write("a.tar", tarred(&files("t/1.out")));
    // The library refuses to write a name twice.
    desk.write("a.zip", replaced(zipped(&files("t/2.out")), b"t/2.out", b"t/1.out"));
    for name in ["a.tar", "a.zip"] {
        let warning = format!("{name}: the name `t/1.out` occurs twice");
        let said = desk.run(&format!("grade {name}")).exits(1).tells(&warning);
        assert_eq!(said.column("expected"), ["7"]);
    }
}

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
    bytes
}

#[test]
fn bzip2_and_lzma_are_read() {
    Desk::with_sample("methods.zip").run("grade methods.zip").exits(0).tells("2 AC");
}

#[test]
fn a_method_that_is_not_read_is_named_with_advice() {
    let mut zip = zipped(PAIR);
    // The method stands 10 bytes into each entry of the index, and 8 into each header.
    for (signature, offset) in [(b"PK\x01\x02", 10), (b"PK\x03\x04", 8)] {
        let starts: Vec<usize> =
            (0..zip.len()).filter(|&at| zip[at..].starts_with(signature)).collect();
        starts.into_iter().for_each(|start| zip[start + offset] = 98);
    }
    let desk = Desk::new();
    desk.write("a.zip", zip);
    desk.run("grade a.zip").exits(2).tells("packed with PPMd").tells("unpack the zip");
}

#[test]
fn a_damaged_archive_is_named_and_costs_no_other_case() {
    let whole = gzipped(tarred(PAIR));
    let damaged = [
        ("a.tgz", whole[..whole.len() - 4].to_vec(), "damaged or cut short"),
        ("a.tar", tarred(PAIR)[..515].to_vec(), "ends in the middle of t/1.in"),
        ("a.tar", vec![b'x'; 600], "cannot read the tar"),
        ("a.csv.gz", gzipped("input\n2 0 1\n")[..20].to_vec(), "damaged or cut short"),
        ("a.zip", zipped(&[("b.zip", b"PK\x03\x04")]), "cannot read the zip"),
    ];
    for (name, bytes, cause) in damaged {
        let desk = Desk::with(&[("z.in", SWAP)]);
        desk.write(name, bytes);
        desk.run(&format!("solve {name}")).exits(2).tells(cause);
        assert_eq!(desk.run("solve .").exits(2).tells(cause).column("answer"), ["", "1"]);
    }
}

#[test]
#[ignore = "needs the `ulimit -v` of Linux, and is slow unoptimised; .ci/run runs it in release"]
fn archives_past_the_limits_are_refused_under_a_memory_cap() {
    let header_of = |kind, size| {
        let mut header = tar::Header::new_gnu();
        header.set_path("1.in").unwrap();
        header.set_entry_type(kind);
        header.set_size(size);
        header.set_cksum();
        header.as_bytes().to_vec()
    };
    // A gzip may have many members, so one packed mebibyte serves for any number of them.
    let spaces = gzipped(vec![b' '; 1 << 20]);
    let followed_by_spaces = |start: Vec<u8>| [gzipped(start), spaces.repeat(600)].concat();
    let mut many = zipped(PAIR);
    for _ in 0..5 {
        let names: Vec<String> = (0..10).map(|copy| format!("{copy}.zip")).collect();
        many = zipped(&names.iter().map(|name| (&**name, &many[..])).collect::<Vec<_>>());
    }
    let huge = header_of(tar::EntryType::Regular, 7 << 30);
    let long_name = header_of(tar::EntryType::GNULongName, 600 << 20);
    let bombs = [
        ("huge.tgz", followed_by_spaces(huge), "an archive may unpack to 1 GiB"),
        ("name.tgz", followed_by_spaces(long_name), "the header of a tar's entry may take 1 MiB"),
        ("text.in.gz", followed_by_spaces(Vec::new()), "the text around it, may take 16 MiB"),
        ("many.zip", many, "an archive may hold 10,000 other archives"),
    ];
    let desk = Desk::new();
    for (name, bytes, cause) in bombs {
        desk.write(name, bytes);
        desk.shell(&format!("ulimit -v 409600; ladderpipe solve -j 2 {name}"))
            .exits(2)
            .tells(cause);
    }
}

#[test]
fn a_packed_copy_beside_its_file_is_not_a_second_case() {
    let desk = Desk::with(&[("1.in", SWAP), ("1.out", "1")]);
    desk.write("1.in.gz", gzipped(SWAP));
    desk.write("1.out.gz", gzipped("1"));
    assert_eq!(desk.run("grade .").exits(0).tells("1.in.gz: skipped").column("id"), ["1"]);
}
