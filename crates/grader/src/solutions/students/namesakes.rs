//! Two people under one name, and one person under two.

use std::collections::{HashMap, HashSet};

use super::owner::Owner;
use super::person::identity;

/// `20231236_박철수` and `박철수(20231236)_dp` are one student, who gets the shorter spelling.
pub(super) fn join_spellings(owners: &mut [Owner]) {
    let mut shortest: HashMap<_, String> = HashMap::new();
    let spellings = owners.iter().filter(|it| !it.is_upload).filter_map(|it| it.student.as_ref());
    for student in spellings {
        let Some(identity) = identity(student) else { continue };
        let kept = shortest.entry(identity).or_insert_with(|| student.clone());
        if student.len() < kept.len() {
            kept.clone_from(student);
        }
    }
    for student in owners.iter_mut().filter(|it| !it.is_upload).filter_map(|it| it.student.as_mut())
    {
        if let Some(spelling) = identity(student).and_then(|it| shortest.get(&it)) {
            student.clone_from(spelling);
        }
    }
}

/// A name that occurs in two sections is two people's, and each gets the section after it.
pub(super) fn tell_apart(owners: &mut [Owner]) {
    let mut sections: HashMap<Option<String>, HashSet<Option<String>>> = HashMap::new();
    for owner in owners.iter() {
        sections.entry(owner.student.clone()).or_default().insert(owner.section.clone());
    }
    for owner in owners.iter_mut().filter(|owner| sections[&owner.student].len() > 1) {
        if let (Some(student), Some(section)) = (&mut owner.student, &owner.section) {
            *student += &format!(" ({section})");
        }
    }
}
