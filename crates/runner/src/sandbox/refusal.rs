//! Telling from a failed run that the sandbox has refused it something.
//!
//! The kernel reports a refusal only to the program, as an error number. So the evidence is the
//! program's own report of that number, and a program that says nothing leaves none.

use crate::run::outcome::Refusal;

/// How runtimes spell the errors that the sandbox gives, in lower case.
const ERRORS: &[&str] =
    &["permission denied", "not permitted", "function not implemented", "accessdeniedexception"];
/// A trace that leads to shared memory has one of these.
const SHARED_MEMORY: &[&str] = &["SemLock", "shm_open", "sem_open", "shmget"];
const KEPT_CHARACTERS: usize = 200;

/// The last refusal that a confined program reports in its standard error.
pub(crate) fn refusal_in(stderr: &str) -> Option<Refusal> {
    let lower_case = stderr.to_ascii_lowercase();
    let at = ERRORS.iter().filter_map(|error| lower_case.rfind(error)).max()?;
    let line_start = stderr[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = stderr[line_start..].lines().next()?;
    Some(Refusal {
        said: line.trim().chars().take(KEPT_CHARACTERS).collect(),
        is_of_shared_memory: SHARED_MEMORY.iter().any(|name| stderr.contains(name)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_that_reports_a_refusal_is_the_evidence() {
        let refusal =
            refusal_in("시작\nsh: 1: cannot create 메모: Permission denied\nend").unwrap();
        assert_eq!(refusal.said, "sh: 1: cannot create 메모: Permission denied");
        assert!(!refusal.is_of_shared_memory);
        let trace = "    sl = _multiprocessing.SemLock(\nPermissionError: Permission denied";
        assert!(refusal_in(trace).unwrap().is_of_shared_memory);
        assert_eq!(refusal_in("FileNotFoundError: No such file or directory: 'input.txt'"), None);
    }
}
