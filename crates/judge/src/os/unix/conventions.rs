//! What programs expect of the system on Unix.

use crate::os::conventions::Conventions;

const UTF_8_LOCALE: &str = if cfg!(target_vendor = "apple") { "en_US.UTF-8" } else { "C.UTF-8" };
const C_SYSTEM_MACRO: Option<&str> = if cfg!(target_os = "linux") {
    Some("__linux__")
} else if cfg!(target_os = "macos") {
    Some("__APPLE__")
} else {
    None
};

pub(crate) const CONVENTIONS: Conventions = Conventions {
    home_variables: &["HOME"],
    temporary_variables: &["TMPDIR"],
    locale: &[("LANG", UTF_8_LOCALE), ("LC_ALL", UTF_8_LOCALE)],
    system_variables: &[],
    system_path: || ["/usr/local/bin", "/usr/bin", "/bin"].map(Into::into).into(),
    python_names: &["pypy3", "python3"],
    usual_c_target: "unix",
    c_system_macro: C_SYSTEM_MACRO,
    can_enlarge_any_stack: true,
    java_takes_any_name: true,
    has_backslash_escapes: true,
    finds_commands_in_current_folder: false,
};
