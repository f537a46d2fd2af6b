//! An archive gives the same rows as the folder that it unpacks to.
//!
//! The folder is made by the system itself, entry by entry, so that it is the one that says where a
//! link leads and which of two entries of one name is left.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::ops::ControlFlow;
#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as symlink;
use std::path::Path;

use ladderpipe_io::{Fault, ReadOptions, Reader};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use zip::write::SimpleFileOptions;

const FOLDERS: &[&str] = &["", "", "a/", "a/b/", "input/", "output/", "예제/", ".git/"];
const NAMES: &[&str] = &[
    "1.in",
    "1.out",
    "1.ans",
    "2.in",
    "2.out",
    "1.txt",
    "입력3.txt",
    "출력3.txt",
    "t.csv",
    "t.jsonl",
    "notes.md",
    "x",
    "y",
    "in.zip",
    "4.in.gz",
    "4.out",
];
const CONTENTS: &[&str] = &["2 1 2\n1 1\n", "2 0 1\n2 0 2\n", "1\n", "0\n", "2 0 0\n", "", "prose"];
const TARGETS: &[&str] = &[
    "1.in", "1.out", "x", "y", "../1.in", "a", "a/b", "../a", "a/1.in", "x/2.in", ".", "gone",
    "예제",
];

#[derive(Clone, Debug)]
enum Content {
    File(&'static str),
    Link(&'static str),
}

#[derive(Clone, Debug)]
struct Member {
    folder: &'static str,
    name: &'static str,
    content: Content,
    /// Whether a Korean Windows has written its name.
    is_cp949: bool,
}

impl Member {
    fn path(&self) -> String {
        format!("{}{}", self.folder, self.name)
    }

    fn raw_path(&self) -> Vec<u8> {
        if self.is_cp949 {
            encoding_rs::EUC_KR.encode(&self.path()).0.into()
        } else {
            self.path().into()
        }
    }

    fn bytes(&self, text: &'static str) -> Vec<u8> {
        let inner =
            |name| Member { folder: "", name, content: Content::File(text), is_cp949: false };
        match self.name {
            "t.csv" => format!("id,input\nk,\"{text}\"\n").into(),
            "t.jsonl" => format!("{{\"input\": {text:?}}}\n").into(),
            "in.zip" => zipped(&[inner("1.in"), inner("1.out")]),
            "4.in.gz" => gzipped(text.as_bytes()),
            _ => text.into(),
        }
    }
}

fn member() -> impl Strategy<Value = Member> {
    // Wine cannot make a symbolic link, and Windows restricts that, so there the members are files.
    let links = if cfg!(windows) { 0 } else { 1 };
    let content = prop_oneof![
        3 => select(CONTENTS).prop_map(Content::File),
        links => select(TARGETS).prop_map(Content::Link),
    ];
    (select(FOLDERS), select(NAMES), content, any::<bool>())
        .prop_map(|(folder, name, content, is_cp949)| Member { folder, name, content, is_cp949 })
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

/// The library writes no name twice and none in CP949, so each entry gets a stand-in of the same
/// length, which is then exchanged in the bytes. A stand-in that is not ASCII sets the UTF-8 flag.
fn zipped(members: &[Member]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut names = BTreeMap::new();
    for (number, member) in members.iter().enumerate() {
        let name = [b"./././", &member.raw_path()[..]].concat();
        let mark = if member.is_cp949 { "@@@" } else { "§@" };
        let mut stand_in = format!("{mark}{number:03}");
        stand_in += &"_".repeat(name.len() - stand_in.len());
        let options = SimpleFileOptions::default();
        match member.content {
            Content::Link(target) => zip.add_symlink(&stand_in, target, options).unwrap(),
            Content::File(text) => {
                zip.start_file(&stand_in, options).unwrap();
                zip.write_all(&member.bytes(text)).unwrap();
            }
        }
        names.insert(stand_in, name);
    }
    let mut bytes = zip.finish().unwrap().into_inner();
    for (stand_in, name) in names {
        while let Some(at) = memchr::memmem::find(&bytes, stand_in.as_bytes()) {
            bytes[at..at + name.len()].copy_from_slice(&name);
        }
    }
    bytes
}

fn tarred(members: &[Member]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for member in members {
        let mut header = tar::Header::new_gnu();
        let path = member.raw_path();
        // The library takes a name only as a path, which on Windows cannot be in CP949.
        header.as_old_mut().name[..path.len()].copy_from_slice(&path);
        match member.content {
            Content::Link(target) => {
                header.set_entry_type(tar::EntryType::Symlink);
                header.set_link_name_literal(target).unwrap();
                append(&mut tar, header, &[]);
            }
            Content::File(text) => append(&mut tar, header, &member.bytes(text)),
        }
    }
    tar.into_inner().unwrap()
}

fn append(tar: &mut tar::Builder<Vec<u8>>, mut header: tar::Header, bytes: &[u8]) {
    header.set_size(bytes.len() as u64);
    header.set_cksum();
    tar.append(&header, bytes).unwrap();
}

fn unpack(members: &[Member], folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    for member in members {
        let path = folder.join(member.path());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::remove_file(&path).ok();
        match member.content {
            Content::Link(target) => symlink(target, path).unwrap(),
            Content::File(text) => fs::write(path, member.bytes(text)).unwrap(),
        }
    }
}

/// Each row, with a fault by its file and its kind, and last the number of skipped files.
fn rows(source: &Path) -> Vec<String> {
    let mut reader = Reader::open(&[source], ReadOptions::default()).unwrap();
    let mut rows = Vec::new();
    let fault = |fault: &Fault| format!("{} {:?}", fault.file(), fault.kind());
    reader.for_each(|entry| {
        let (verdict, in_answer) = entry.stored.grade(&1.into());
        let case = entry.case.map(ToString::to_string).map_err(fault);
        rows.push(format!("{} {case:?} {verdict} {:?}", entry.id, in_answer.map(fault)));
        ControlFlow::Continue(())
    });
    rows.push(format!("{} skipped", reader.litter()));
    rows
}

#[test]
fn a_member_that_is_larger_than_the_index_says_cannot_be_read() {
    let content = Content::File("2 0 1\n2 0 2\n");
    let mut bytes = zipped(&[Member { folder: "", name: "1.in", content, is_cp949: false }]);
    let entry_in_index = memchr::memmem::find(&bytes, b"PK\x01\x02").unwrap();
    // The size of the unpacked member now takes in only its first case.
    bytes[entry_in_index + 24] = 6;
    let place = tempfile::tempdir().unwrap();
    fs::write(place.path().join("t.zip"), bytes).unwrap();
    let rows = rows(&place.path().join("t.zip"));
    assert!(rows.len() == 2 && rows[0].contains("1.in Unreadable"), "{rows:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(10),
        failure_persistence: None,
        // An unoptimised build is slow, so it tries fewer.
        ..ProptestConfig::with_cases(if cfg!(debug_assertions) { 120 } else { 600 })
    })]

    #[test]
    fn an_archive_gives_the_rows_of_its_folder(members in prop::collection::vec(member(), 0..24)) {
        let place = tempfile::tempdir().unwrap();
        let folder = place.path().join("empty/unpacked");
        unpack(&members, &folder);
        let expected = rows(&folder);
        let tar = tarred(&members);
        for (name, bytes) in [("t.zip", zipped(&members)), ("t.tgz", gzipped(&tar)), ("t.tar", tar)] {
            let archive = place.path().join(name);
            fs::write(&archive, bytes).unwrap();
            prop_assert_eq!(&rows(&archive), &expected, "{}", name);
        }
    }

    #[test]
    fn a_damaged_archive_gives_rows_or_a_fault(
        members in prop::collection::vec(member(), 1..6),
        is_zip: bool,
        damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..6),
    ) {
        let mut bytes = if is_zip { zipped(&members) } else { tarred(&members) };
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        let place = tempfile::tempdir().unwrap();
        fs::write(place.path().join(if is_zip { "t.zip" } else { "t.tar" }), bytes).unwrap();
        prop_assert!(rows(place.path()).iter().all(|row| !row.starts_with(' ')));
    }
}
