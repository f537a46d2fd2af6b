//! The sandbox on Linux. It needs no root, since a process may always give up its own rights.
//!
//! Between its birth and `exec` a child takes on its [`Restrictions`]: limits, the filters of
//! `linux_seccomp`, and Landlock's rules, under which nothing on disk may be used but what is
//! listed. Each process that takes on the rules starts a domain of its own. It cannot trace a
//! process outside that, nor read its memory or its environment, nor, from Linux 6.12, signal it.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::fs::File;
use std::io::{self, PipeWriter};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use ladderpipe_messages::Message;
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use procfs::{Current, LoadAverage};
use rustix::process::{
    Pid, Resource, Rlimit, WaitOptions, chdir, getrlimit, setpgid, setrlimit, waitpid,
};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};

use super::linux_seccomp::{CommonFilters, OldKernelFilter};
use super::{Confinement, Environment, Launch};

/// The meter stops a program long before it has this many threads. The kernel's limit is only
/// a backstop, and a wide one, since it counts all of the user's threads and does not bind root.
const SPARE_THREADS: u64 = 8192;
const FIRST_AFTER_STANDARD_STREAMS: libc::c_uint = 3;

/// What differs from one program to the next. `CommonFilters` is the rest.
struct Restrictions {
    rules: LandlockRules,
    old_kernel_filter: Option<OldKernelFilter>,
    most_file_bytes: u64,
    most_threads_of_user: Option<u64>,
}

impl Restrictions {
    fn new(launch: &Launch, confinement: &Confinement) -> io::Result<Self> {
        Self::with_landlock(WITH_SIGNALS, launch, confinement)
    }

    fn with_landlock(version: ABI, launch: &Launch, confinement: &Confinement) -> io::Result<Self> {
        let is_old_kernel = !stops_signals(version);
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
    fn apply(&mut self) -> io::Result<()> {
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
pub(super) fn confine_child(
    command: &mut Command,
    launch: &Launch,
    confinement: &Confinement,
) -> io::Result<()> {
    apply_in_child(command, Restrictions::new(launch, confinement)?)
}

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
        let refused = |part, error| {
            io::Error::other(
                Message::new("sandbox-part-refused")
                    .with("part", part)
                    .saying("cause", Message::of_io(&error)),
            )
        };
        CommonFilters::new()?.apply().map_err(|error| refused("seccomp", error))?;
        rules.apply().map_err(|error| refused("Landlock", error))
    };
    let tried = std::thread::Builder::new().spawn(try_both)?.join();
    tried.unwrap_or_else(|_| Err(io::Error::other(Message::new("sandbox-trial-failed"))))
}

/// The first version of Landlock that stops signals, and the last whose rules we use.
const WITH_SIGNALS: ABI = ABI::V6;

const READABLE_DEVICES: &[&str] = &["/dev/zero", "/dev/random", "/dev/urandom"];
const WRITABLE_DEVICES: &[&str] = &["/dev/null"];

/// Rules that the kernel holds, ready for any number of processes to take on.
struct LandlockRules(OwnedFd);

impl LandlockRules {
    /// It uses as much of `version` as the kernel has, and passes over a path that is not there.
    fn new(input: &OsStr, confinement: &Confinement, version: ABI) -> io::Result<Self> {
        match create_ruleset(input, confinement, version).map_err(io::Error::other)? {
            Some(descriptor) => Ok(Self(descriptor)),
            None => Err(io::Error::other(Message::new("sandbox-needs-landlock"))),
        }
    }

    /// Binds the calling thread and all that it starts. The crate's own call would use up the
    /// rules, and so could not be made from a child that shares our memory.
    fn apply(&self) -> io::Result<()> {
        const NO_FLAGS: u32 = 0;
        // SAFETY: the call takes two numbers, and touches none of our memory.
        let result = unsafe {
            libc::syscall(libc::SYS_landlock_restrict_self, self.0.as_raw_fd(), NO_FLAGS)
        };
        if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    }
}

/// Whether the kernel can stop signals, and `version` asks it to.
fn stops_signals(version: ABI) -> bool {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    version >= WITH_SIGNALS && strict.scope(Scope::Signal).is_ok()
}

fn create_ruleset(
    input: &OsStr,
    confinement: &Confinement,
    version: ABI,
) -> Result<Option<OwnedFd>, RulesetError> {
    let everything = AccessFs::from_all(version);
    let reading = AccessFs::from_read(version);
    let writing = everything & !(AccessFs::MakeBlock | AccessFs::MakeChar | AccessFs::IoctlDev);

    let mut ruleset = Ruleset::default().handle_access(everything)?;
    if version >= WITH_SIGNALS {
        ruleset = ruleset.scope(Scope::from_all(version))?;
    }
    let rules = ruleset
        .create()?
        .add_rules(path_beneath_rules(confinement.readable.iter(), reading))?
        .add_rules(path_beneath_rules(confinement.listable.iter(), AccessFs::ReadDir))?
        // Node's solutions open their input again, as `/dev/stdin`.
        .add_rules(path_beneath_rules([input], reading))?
        .add_rules(path_beneath_rules(READABLE_DEVICES, reading))?
        .add_rules(path_beneath_rules([&confinement.own_folder], writing))?
        .add_rules(path_beneath_rules(WRITABLE_DEVICES, writing))?;
    Ok(rules.into())
}

/// The child only makes a dozen system calls on this stack.
const CHILD_STACK_BYTES: usize = 64 << 10;
/// What a shell gives for a program that it cannot start. Nobody looks at it.
const CANNOT_START: c_int = 127;

/// A program that is ready to be started in the sandbox, by a process that has one thread and no
/// other work.
///
/// The standard library can confine a child only after a `fork`, and the kernel compiles a seccomp
/// filter for each process that takes it on. Together these cost half as much as running a small
/// solution. So the supervisor takes on the filters itself, once, and its child borrows the
/// supervisor's memory until `exec`, as the child of `posix_spawn` does.
pub(super) struct ConfinedCommand {
    prepared: PreparedExec,
    /// A stack has to be aligned to 16 bytes, as `u128` is.
    child_stack: Vec<u128>,
}

struct PreparedExec {
    program: CString,
    words: CStrings,
    variables: CStrings,
    folder: CString,
    restrictions: Restrictions,
}

/// What the child is lent, and what it leaves if it cannot become the program.
struct ChildSetup<'a> {
    prepared: &'a mut PreparedExec,
    stdin: BorrowedFd<'a>,
    stdout: BorrowedFd<'a>,
    stderr: BorrowedFd<'a>,
    failure: Option<io::Error>,
}

impl ConfinedCommand {
    /// From now on this process itself may make only the calls that a confined one may.
    pub(super) fn new(launch: &Launch, confinement: &Confinement) -> io::Result<Self> {
        static HAS_THE_FILTERS: AtomicBool = AtomicBool::new(false);
        if !HAS_THE_FILTERS.load(Relaxed) {
            CommonFilters::new()?.apply()?;
            HAS_THE_FILTERS.store(true, Relaxed);
        }
        let words = std::iter::once(&launch.program).chain(&launch.arguments);
        let prepared = PreparedExec {
            program: c_string(&launch.program)?,
            words: CStrings::new(words)?,
            variables: CStrings::new(&assignments(&launch.environment))?,
            folder: c_string(&launch.folder)?,
            restrictions: Restrictions::new(launch, confinement)?,
        };
        Ok(Self { prepared, child_stack: vec![0; CHILD_STACK_BYTES / size_of::<u128>()] })
    }

    /// Starts the program in a process group of its own.
    pub(super) fn spawn(
        &mut self,
        stdin: &File,
        stdout: &PipeWriter,
        stderr: &PipeWriter,
    ) -> io::Result<Pid> {
        let mut child = ChildSetup {
            prepared: &mut self.prepared,
            stdin: stdin.as_fd(),
            stdout: stdout.as_fd(),
            stderr: stderr.as_fd(),
            failure: None,
        };
        let top_of_stack = self.child_stack.as_mut_ptr_range().end;
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: `CLONE_VFORK` holds this thread until the child has called `exec` or has ended,
        // so the child alone uses `child` and the stack, and both outlive that use.
        let id = unsafe {
            libc::clone(start_child, top_of_stack.cast(), flags, (&raw mut child).cast())
        };
        let Some(program) = Pid::from_raw(id.max(0)) else {
            return Err(io::Error::last_os_error());
        };
        if let Some(failure) = child.failure {
            waitpid(Some(program), WaitOptions::empty())?;
            return Err(failure);
        }
        Ok(program)
    }
}

extern "C" fn start_child(child: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `ChildSetup`, and does not run again until this process is done
    // with it.
    let child = unsafe { &mut *child.cast::<ChildSetup<'_>>() };
    let Err(failure) = child.become_the_program();
    child.failure = Some(failure);
    CANNOT_START
}

impl ChildSetup<'_> {
    /// This runs in the supervisor's memory, so it only makes system calls.
    fn become_the_program(&mut self) -> io::Result<std::convert::Infallible> {
        let PreparedExec { program, words, variables, folder, restrictions } = self.prepared;
        setpgid(None, None)?;
        dup2_stdin(self.stdin)?;
        dup2_stdout(self.stdout)?;
        dup2_stderr(self.stderr)?;
        chdir(folder.as_c_str())?;
        // Rust ignores this signal, and the program would inherit that.
        // SAFETY: the default needs no handler, and the child has its own table of handlers.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
        restrictions.apply()?;
        // SAFETY: the path ends in a zero, and both lists are of such strings and end in null.
        unsafe {
            libc::execve(program.as_ptr(), words.pointers.as_ptr(), variables.pointers.as_ptr())
        };
        Err(io::Error::last_os_error())
    }
}

/// A list of strings as `execve` takes it.
struct CStrings {
    /// One for each string, and then null.
    pointers: Vec<*const c_char>,
    _strings: Vec<CString>,
}

impl CStrings {
    fn new<'a>(texts: impl IntoIterator<Item = &'a OsString>) -> io::Result<Self> {
        let strings =
            texts.into_iter().map(|text| c_string(text)).collect::<io::Result<Vec<_>>>()?;
        let mut pointers: Vec<_> = strings.iter().map(|string| string.as_ptr()).collect();
        pointers.push(std::ptr::null());
        Ok(Self { pointers, _strings: strings })
    }
}

fn c_string(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_bytes())?)
}

/// `NAME=value` for each variable.
fn assignments(environment: &Environment) -> Vec<OsString> {
    let mut variables = BTreeMap::new();
    if environment.keeps_the_users {
        variables.extend(std::env::vars_os());
    }
    variables.extend(environment.variables.iter().cloned());
    variables.into_iter().map(|(name, value)| [name, value].join(OsStr::new("="))).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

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
