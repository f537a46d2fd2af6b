//! A few words for writing seccomp filters.

use std::collections::BTreeMap;
use std::io;

use libc::{c_int, c_long};
use seccompiler::{
    BackendError, BpfProgram, BpfProgramRef, SeccompAction, SeccompCmpArgLen, SeccompCmpOp,
    SeccompCondition, SeccompFilter, SeccompRule,
};

/// A system call, or only some uses of it.
#[derive(Clone, Copy)]
pub(super) struct SystemCall {
    number: c_long,
    argument: u8,
    test: ArgumentTest,
}

#[derive(Clone, Copy)]
enum ArgumentTest {
    Always,
    Is(u32),
    IsNoneOf(&'static [u32]),
    HasBits { among: u32, bits: u32 },
}

impl SystemCall {
    pub(super) const fn any(number: c_long) -> Self {
        Self { number, argument: 0, test: ArgumentTest::Always }
    }

    /// Arguments count from 0.
    pub(super) const fn with(number: c_long, argument: u8, value: u32) -> Self {
        Self { number, argument, test: ArgumentTest::Is(value) }
    }

    pub(super) const fn without(number: c_long, argument: u8, values: &'static [u32]) -> Self {
        Self { number, argument, test: ArgumentTest::IsNoneOf(values) }
    }

    pub(super) const fn with_bits(number: c_long, argument: u8, among: c_int, bits: c_int) -> Self {
        Self {
            number,
            argument,
            test: ArgumentTest::HasBits { among: among as u32, bits: bits as u32 },
        }
    }

    fn rule(self) -> Result<Option<SeccompRule>, BackendError> {
        // Every argument that we test is an `int`, of which the kernel ignores the upper half.
        let condition = |operator, value: u32| {
            SeccompCondition::new(self.argument, SeccompCmpArgLen::Dword, operator, value.into())
        };
        let conditions = match self.test {
            ArgumentTest::Always => return Ok(None),
            ArgumentTest::Is(value) => vec![condition(SeccompCmpOp::Eq, value)?],
            ArgumentTest::IsNoneOf(values) => {
                let each = values.iter().map(|&value| condition(SeccompCmpOp::Ne, value));
                each.collect::<Result<_, _>>()?
            }
            ArgumentTest::HasBits { among, bits } => {
                vec![condition(SeccompCmpOp::MaskedEq(among.into()), bits)?]
            }
        };
        SeccompRule::new(conditions).map(Some)
    }
}

/// Any other call seems not to exist, on which a C library falls back on an older one.
pub(super) fn allowing_only(calls: impl IntoIterator<Item = SystemCall>) -> io::Result<BpfProgram> {
    let no_such_call = SeccompAction::Errno(libc::ENOSYS as u32);
    compile(calls, SeccompAction::Allow, no_such_call).map_err(io::Error::other)
}

/// These calls fail with "operation not permitted".
pub(super) fn refusing(calls: impl IntoIterator<Item = SystemCall>) -> io::Result<BpfProgram> {
    let not_permitted = SeccompAction::Errno(libc::EPERM as u32);
    compile(calls, not_permitted, SeccompAction::Allow).map_err(io::Error::other)
}

fn compile(
    calls: impl IntoIterator<Item = SystemCall>,
    if_listed: SeccompAction,
    otherwise: SeccompAction,
) -> Result<BpfProgram, BackendError> {
    let mut rules: BTreeMap<c_long, Vec<SeccompRule>> = BTreeMap::new();
    for call in calls {
        rules.entry(call.number).or_default().extend(call.rule()?);
    }
    SeccompFilter::new(rules, otherwise, if_listed, std::env::consts::ARCH.try_into()?)?.try_into()
}

/// Binds the calling thread and all that it starts. It allocates nothing.
pub(super) fn apply_filter(filter: BpfProgramRef<'_>) -> io::Result<()> {
    seccompiler::apply_filter(filter).map_err(|error| match error {
        seccompiler::Error::Prctl(error) | seccompiler::Error::Seccomp(error) => error,
        _ => io::ErrorKind::InvalidInput.into(),
    })
}
