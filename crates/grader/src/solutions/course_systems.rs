//! The second rule for students: the names that Moodle, Canvas and Blackboard give in a download.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::listing::Item;
use super::problems::KnownProblems;
use super::students::{Attempt, Claim};

/// A system whose downloads need no pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CourseSystem {
    Moodle,
    Canvas,
    Blackboard,
}

fn regex(expression: &str) -> Regex {
    Regex::new(expression).expect("the tests compile each of these")
}

/// `Kim Minsu_123_assignsubmission_file_`, as a folder or before a file's name.
static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^(?<folder>(?<name>.+?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+_?)(?<file>.*)$")
});
/// `kimminsu_LATE_123_456_Main.java`. What was typed into a form has no number of its own.
static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"^(?:(?<late_first>LATE_)?(?<anonymous>anon_[0-9A-Za-z]{5})",
        r"|(?<name>.*?)(?<late>_LATE|_late)?_(?<id>[1-9]\d*))",
        r"_(?:(?<upload>[1-9]\d+)_(?<file>.+)|(?<form>text\.html|link\.html))$"
    ))
});
/// What Canvas puts before the last extension, to make a name unique over the whole course.
static CANVAS_SUFFIX: LazyLock<Regex> =
    LazyLock::new(|| regex(r"-(?:[1-9]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.[^.]*)?$"));
/// `TITLE_user_attempt_2026-10-05-21-14-07_main.c`, where `attempt` may be translated.
static BLACKBOARD: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^(?<who>.+?_.+?)_[^_]+_(?<time>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$")
});

/// The name on an item's path that a system has given.
struct Upload<'a> {
    system: CourseSystem,
    parts: Captures<'a>,
    path: &'a str,
    /// Where that name starts in the path.
    start: usize,
}

impl<'a> Upload<'a> {
    fn in_path(path: &'a str) -> Option<Self> {
        let systems = [
            (CourseSystem::Moodle, &*MOODLE),
            (CourseSystem::Blackboard, &*BLACKBOARD),
            (CourseSystem::Canvas, &*CANVAS),
        ];
        let mut start = 0;
        for name in path.split('/') {
            for (system, regex) in systems.into_iter().filter(|_| name.contains('_')) {
                if let Some(parts) = regex.captures(name) {
                    return Some(Self { system, parts, path, start });
                }
            }
            start += name.len() + 1;
        }
        None
    }

    /// It is empty if the name has no such part.
    fn part(&self, name: &str) -> &'a str {
        self.parts.name(name).map_or("", |part| part.as_str())
    }

    /// What follows the system's name on the path.
    fn rest(&self) -> &'a str {
        &self.path[self.start + self.parts[0].len()..]
    }
}

/// The system and a claim for each item that it has named, if that is most of the sources. `paths`
/// has one for each item.
pub(super) fn claims(
    items: &[Item],
    paths: &[&str],
    known: &KnownProblems,
) -> Option<(CourseSystem, Vec<Option<Claim>>)> {
    let mut uploads: Vec<Option<Upload<'_>>> = paths.iter().map(|it| Upload::in_path(it)).collect();
    if !could_be_from_canvas(items, &uploads, known) {
        for upload in &mut uploads {
            upload.take_if(|upload| upload.system == CourseSystem::Canvas);
        }
    }
    let system = uploads.iter().flatten().next()?.system;
    let sources = || items.iter().zip(&uploads).filter(|(item, _)| item.is_source());
    if sources().filter(|(_, upload)| upload.is_some()).count() * 2 < sources().count() {
        return None;
    }
    let users = blackboard_users(items, &uploads);
    let claim = |upload: &Upload<'_>| claim_of(upload, &users, known);
    Some((system, uploads.iter().map(|upload| upload.as_ref().map(claim)).collect()))
}

/// People call their files `kim_15684_10_dfs.py` and `hw_3_20231234_kim.c` too. In a real download an
/// id has one name, the ids are not all problems, and rival first uploads are not all under one name.
fn could_be_from_canvas(
    items: &[Item],
    uploads: &[Option<Upload<'_>>],
    known: &KnownProblems,
) -> bool {
    let of_canvas = || uploads.iter().flatten().filter(|it| it.system == CourseSystem::Canvas);
    let mut names = HashMap::new();
    let has_one_name = |upload: &Upload<'_>| {
        let name = upload.part("name").to_owned();
        *names.entry(upload.part("id").to_owned()).or_insert(name.clone()) == name
    };
    let has_no_problem = |upload: &Upload<'_>| {
        !known.chosen_in(&format!("{} {}", upload.part("id"), upload.part("upload"))).is_known()
    };
    let students: HashSet<[&str; 2]> =
        of_canvas().map(|it| [it.part("name"), it.part("anonymous")]).collect();
    let mut first_uploads = items.iter().zip(uploads).filter_map(|(item, upload)| {
        let upload = upload.as_ref()?;
        let is_first = !CANVAS_SUFFIX.is_match(upload.part("file"));
        (is_first && item.is_program()).then_some(upload)
    });
    let mut by_problem = HashMap::new();
    let has_rival = |upload: &Upload<'_>| {
        let name = upload.parts[0].to_owned();
        *by_problem.entry(known.chosen_in(upload.part("file"))).or_insert(name.clone()) != name
    };
    of_canvas().all(has_one_name)
        && of_canvas().any(has_no_problem)
        && (students.len() > 1 || !first_uploads.any(has_rival))
}

/// The user in each `TITLE_user`. Both may have a `_`, so the user is the one that the receipt has
/// in brackets, or else what follows the words that the titles share.
fn blackboard_users<'a>(
    items: &[Item],
    uploads: &[Option<Upload<'a>>],
) -> HashMap<&'a str, &'a str> {
    let all = || {
        let pairs = items.iter().zip(uploads).filter_map(|(item, it)| Some((item, it.as_ref()?)));
        pairs.filter(|(_, upload)| upload.system == CourseSystem::Blackboard)
    };
    let mut users = HashMap::new();
    for (item, upload) in all().filter(|(_, upload)| upload.part("file").is_empty()) {
        let who = upload.part("who");
        let line = item.first_line();
        let mut endings = who.match_indices('_').map(|(gap, _)| &who[gap + 1..]);
        users.extend(endings.find(|user| line.contains(&format!("({user})"))).map(|it| (who, it)));
    }
    let whos: HashSet<&str> = all().map(|(_, upload)| upload.part("who")).collect();
    for &who in &whos {
        let mut titles = who.match_indices('_').map(|(gap, _)| &who[..=gap]);
        let first_word = titles.next().unwrap_or_default();
        let alike = || whos.iter().filter(|other| other.starts_with(first_word));
        let shared = titles.take_while(|title| alike().all(|other| other.starts_with(title)));
        users.entry(who).or_insert(&who[shared.last().unwrap_or(first_word).len()..]);
    }
    users
}

fn claim_of(upload: &Upload<'_>, users: &HashMap<&str, &str>, known: &KnownProblems) -> Claim {
    let mut claim = Claim::of_entry(upload.path, upload.start);
    let mut file = upload.part("file").to_owned();
    let mut above = upload.path[..upload.start].to_owned();
    claim.name = upload.part("name").into();
    claim.id = upload.parts.name("id").map(|id| id.as_str().into());
    claim.folder = None;
    match upload.system {
        CourseSystem::Moodle => claim.folder = Some(upload.part("folder").into()),
        CourseSystem::Canvas => {
            if let Some(id) = upload.part("anonymous").strip_prefix("anon_") {
                claim.name = upload.part("anonymous").into();
                claim.id = Some(id.into());
            }
            // A name with no Latin letter may be left out altogether.
            if claim.name.is_empty() {
                claim.name = upload.part("id").into();
            }
            claim.short_name = upload.rest().is_empty().then(|| file.clone());
            file = CANVAS_SUFFIX.replace(&file, "$1").into_owned() + upload.part("form");
            claim.attempt = Attempt {
                is_late: ["late", "late_first"].iter().any(|it| !upload.part(it).is_empty()),
                upload: upload.part("upload").parse().ok().map(|number| (file.clone(), number)),
                ..Attempt::default()
            };
        }
        CourseSystem::Blackboard => {
            let who = upload.part("who");
            let user = users.get(who).copied().unwrap_or(who);
            above = format!("{above}{}/", &who[..who.len() - user.len()]);
            claim.name = user.into();
            claim.id = Some(user.into());
            claim.attempt.order = upload.part("time").into();
            claim.is_receipt = file.is_empty();
        }
    }
    claim.own_path = format!("{file}{}", upload.rest()).trim_start_matches('/').into();
    claim.naming = known.in_path(&claim.own_path).or_else(|| known.in_path(&above).if_known());
    claim
}
