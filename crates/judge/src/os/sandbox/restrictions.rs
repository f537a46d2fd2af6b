//! All that a child takes on between its birth and `exec`.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use landlock::ABI;
use procfs::{Current, LoadAverage};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};

use super::old_kernel::OldKernelFilter;
use super::ruleset::{self, LandlockRules, WITH_SIGNALS};
use super::system_calls::CommonFilters;
use crate::os::launch::{Confinement, Launch};

/// The meter stops a program long before it has this many threads. The kernel's limit is only
/// a backstop, and a wide one, since it counts all of the user's threads and does not bind root.
const SPARE_THREADS: u64 = 8192;
const FIRST_AFTER_STANDARD_STREAMS: libc::c_uint = 3;

/// What differs from one program to the next. `CommonFilters` is the rest.
pub(super) struct Restrictions {
    rules: LandlockRules,
    old_kernel_filter: Option<OldKernelFilter>,
    most_file_bytes: u64,
    most_threads_of_user: Option<u64>,
}

impl Restrictions {
    pub(super) fn new(launch: &Launch, confinement: &Confinement) -> io::Result<Self> {
        Self::with_landlock(WITH_SIGNALS, launch, confinement)
    }

    fn with_landlock(version: ABI, launch: &Launch, confinement: &Confinement) -> io::Result<Self> {
        let is_old_kernel = !ruleset::stops_signals(version);
        let threads_now = LoadAverage::current().ok().map(|load| u64::from(load.max));
        Ok(Self {
            rules: LandlockRules::new(&launch.input, confinement, version)?,
            old_kernel_filter: is_old_kernel.then(OldKernelFilter::new).transpose()?,
            most_file_bytes: confinement.most_file_bytes,
            most_threads_of_user: threads_now.map(|threads| threads + SPARE_THREADS),
        })
    }

    /// The process must have taken on `CommonFilters`, which also keeps `exec` from giving back any
    /// right. This only makes system calls: it neither allocates nor locks.
    pub(super) fn apply(&mut self) -> io::Result<()> {
        lower_for_good(Resource::Fsize, self.most_file_bytes)?;
        if let Some(most) = self.most_threads_of_user {
            lower_for_good(Resource::Nproc, most)?;
        }
        close_inherited_files_at_exec()?;
        give_up_the_powers_of_root()?;
        self.rules.apply()?;
        if let Some(filter) = &mut self.old_kernel_filter {
            filter.apply()?;
        }
        Ok(())
    }
}

fn lower_for_good(resource: Resource, most: u64) -> io::Result<()> {
    let limit = Some(getrlimit(resource).maximum.map_or(most, |maximum| maximum.min(most)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}

/// The user's shell may have left us a file that is open, and Landlock checks only the opening.
#[allow(unsafe_code)]
fn close_inherited_files_at_exec() -> io::Result<()> {
    let first = FIRST_AFTER_STANDARD_STREAMS;
    // SAFETY: the call takes three numbers, and closes nothing before `exec`.
    let result = unsafe {
        libc::syscall(libc::SYS_close_range, first, libc::c_uint::MAX, libc::CLOSE_RANGE_CLOEXEC)
    };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Root keeps only the power to read what Landlock allows, since under `sudo` the toolchain may be
/// in another user's home.
fn give_up_the_powers_of_root() -> io::Result<()> {
    let kept = capabilities(None)?.permitted & CapabilitySet::DAC_READ_SEARCH;
    let inheritable = CapabilitySet::empty();
    Ok(set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?)
}

/// Makes the child of `command` confine itself. Any parent may use this, at the cost of a `fork`.
pub(in crate::os) fn confine_child(
    command: &mut Command,
    launch: &Launch,
    confinement: &Confinement,
) -> io::Result<()> {
    apply_in_child(command, Restrictions::new(launch, confinement)?)
}

#[allow(unsafe_code)]
fn apply_in_child(command: &mut Command, mut restrictions: Restrictions) -> io::Result<()> {
    let filters = CommonFilters::new()?;
    let apply_all = move || {
        filters.apply()?;
        restrictions.apply()
    };
    // SAFETY: between fork and exec the closure only makes system calls: it neither allocates nor
    // locks.
    unsafe { command.pre_exec(apply_all) };
    Ok(())
}

/// Fails, with the reason in words, unless both Landlock and seccomp work here. A container may
/// shut either, so they are really tried, on a thread that then ends.
pub(crate) fn check_sandbox() -> io::Result<()> {
    let try_both = || {
        let nothing = Confinement::default();
        let rules = LandlockRules::new("".as_ref(), &nothing, WITH_SIGNALS)?;
        let refused = |part, error| io::Error::other(format!("{part} is refused: {error}"));
        CommonFilters::new()?.apply().map_err(|error| refused("seccomp", error))?;
        rules.apply().map_err(|error| refused("Landlock", error))
    };
    let tried = std::thread::Builder::new().spawn(try_both)?.join();
    tried.unwrap_or_else(|_| Err(io::Error::other("trying it has failed")))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::os::launch::Environment;

    /// What a script prints under the first version of Landlock, as on Linux 5.13.
    fn on_an_old_kernel(script: &str, readable: &str) -> String {
        let system = ["/bin", "/lib", "/lib64", "/usr", "/etc", readable];
        let readable = system.map(Into::into).into();
        let confinement = Confinement { readable, ..Confinement::default() };
        let launch = Launch {
            program: "/bin/sh".into(),
            arguments: vec!["-c".into(), script.into()],
            folder: "/".into(),
            input: "/dev/null".into(),
            environment: Environment::default(),
            stack_bytes: None,
            confinement: None,
        };
        let mut command = launch.to_command();
        let restrictions = Restrictions::with_landlock(ABI::V1, &launch, &confinement).unwrap();
        apply_in_child(command.process_group(0), restrictions).unwrap();
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    }

    #[test]
    #[ignore = "needs Landlock; .ci/run runs it"]
    fn on_an_old_kernel_a_program_signals_itself_and_no_other() {
        let mut bystander = Command::new("sleep").arg("60").spawn().unwrap();
        let script = format!(
            "trap 'echo caught' USR1; kill -USR1 $$; kill -KILL {} || echo refused",
            bystander.id()
        );
        let printed = on_an_old_kernel(&script, "/usr");
        let has_survived = bystander.try_wait().unwrap().is_none();
        bystander.kill().unwrap();
        bystander.wait().unwrap();
        assert_eq!(printed, "caught\nrefused\n");
        assert!(has_survived);
    }

    #[test]
    #[ignore = "needs Landlock and Perl; .ci/run runs it"]
    fn on_an_old_kernel_a_readable_file_cannot_be_emptied() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("notes");
        fs::write(&file, "kept").unwrap();
        let script = format!(
            "perl -MFcntl -e 'sysopen(F, $ARGV[0], O_TRUNC); truncate($ARGV[0], 0); print <>' {}",
            file.display()
        );
        assert_eq!(on_an_old_kernel(&script, file.to_str().unwrap()), "kept");
    }
}
