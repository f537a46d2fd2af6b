//! Landlock's rules: nothing on disk may be used but what is listed.
//!
//! Each process that takes on the rules starts a domain of its own. It cannot trace a process
//! outside that, nor read its memory or its environment, nor, from Linux 6.12, signal it.

use std::ffi::OsStr;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

use crate::os::launch::Confinement;

/// The first version of Landlock that stops signals, and the last whose rules we use.
pub(super) const WITH_SIGNALS: ABI = ABI::V6;

const READABLE_DEVICES: &[&str] = &["/dev/zero", "/dev/random", "/dev/urandom"];
const WRITABLE_DEVICES: &[&str] = &["/dev/null"];

/// Rules that the kernel holds, ready for any number of processes to take on.
pub(super) struct LandlockRules(OwnedFd);

impl LandlockRules {
    /// It uses as much of `version` as the kernel has, and passes over a path that is not there.
    pub(super) fn new(input: &OsStr, confinement: &Confinement, version: ABI) -> io::Result<Self> {
        match create_ruleset(input, confinement, version).map_err(io::Error::other)? {
            Some(descriptor) => Ok(Self(descriptor)),
            None => Err(io::Error::other("it needs Landlock, which Linux has from 5.13")),
        }
    }

    /// Binds the calling thread and all that it starts. The crate's own call would use up the
    /// rules, and so could not be made from a child that shares our memory.
    #[allow(unsafe_code)]
    pub(super) fn apply(&self) -> io::Result<()> {
        const NO_FLAGS: u32 = 0;
        // SAFETY: the call takes two numbers, and touches none of our memory.
        let result = unsafe {
            libc::syscall(libc::SYS_landlock_restrict_self, self.0.as_raw_fd(), NO_FLAGS)
        };
        if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    }
}

/// Whether the kernel can stop signals, and `version` asks it to.
pub(super) fn stops_signals(version: ABI) -> bool {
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
        // Node's solutions open their input again, as `/dev/stdin`.
        .add_rules(path_beneath_rules([input], reading))?
        .add_rules(path_beneath_rules(READABLE_DEVICES, reading))?
        .add_rules(path_beneath_rules([&confinement.own_folder], writing))?
        .add_rules(path_beneath_rules(&confinement.cache, writing))?
        .add_rules(path_beneath_rules(WRITABLE_DEVICES, writing))?;
    Ok(rules.into())
}
