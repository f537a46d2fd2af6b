//! What programs expect of the system, which each platform spells in its own way.

pub(crate) struct Conventions {
    /// The variables that name the user's home.
    pub(crate) home_variables: &'static [&'static str],
    /// The variables that name the folder for temporary files.
    pub(crate) temporary_variables: &'static [&'static str],
    /// The variables that ask for UTF-8.
    pub(crate) locale: &'static [(&'static str, &'static str)],
    /// The user's variables without which the system's own programs do not work.
    pub(crate) system_variables: &'static [&'static str],
    /// The folders of the system's own programs.
    pub(crate) system_path: fn() -> Vec<std::path::PathBuf>,
    /// The names that Python goes by, the best first, which is PyPy's.
    pub(crate) python_names: &'static [&'static str],
    /// What a C compiler that does not say is taken to build for.
    pub(crate) usual_c_target: &'static str,
    /// The macro by which a C program knows this system, if it is one of the usual three.
    pub(crate) c_system_macro: Option<&'static str>,
    /// Whether a program's stack is set when it is started, and not when it is linked.
    pub(crate) can_enlarge_any_stack: bool,
    /// Whether `java` can be given a class's name in any script.
    pub(crate) java_takes_any_name: bool,
    /// Whether a backslash in a command escapes the next character, or is a part of a path.
    pub(crate) has_backslash_escapes: bool,
    /// Whether a bare name may be a program in the current folder.
    pub(crate) finds_commands_in_current_folder: bool,
}
