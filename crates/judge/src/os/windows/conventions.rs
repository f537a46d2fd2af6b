//! What programs expect of the system on Windows.

use std::path::PathBuf;

use crate::os::conventions::Conventions;

pub(crate) const CONVENTIONS: Conventions = Conventions {
    home_variables: &["USERPROFILE", "HOME", "APPDATA", "LOCALAPPDATA"],
    temporary_variables: &["TEMP", "TMP"],
    // The code page is no variable, so each runtime is told of UTF-8 by its own option.
    locale: &[],
    // The last three are how compilers find Microsoft's linker.
    system_variables: &[
        "SystemRoot",
        "SystemDrive",
        "windir",
        "ComSpec",
        "PATHEXT",
        "OS",
        "ProgramData",
        "ProgramFiles",
        "ProgramFiles(x86)",
    ],
    system_path,
    python_names: &["pypy3", "py", "python3", "python"],
    usual_c_target: "w64-mingw32",
    c_system_macro: Some("_WIN32"),
    can_enlarge_any_stack: false,
    java_takes_any_name: false,
    has_backslash_escapes: false,
    finds_commands_in_current_folder: true,
};

fn system_path() -> Vec<PathBuf> {
    let Some(root) = std::env::var_os("SystemRoot").map(PathBuf::from) else { return Vec::new() };
    vec![root.join("System32"), root]
}
