//! Something that can be run: a source built once, or a command.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use encoding_rs::{EUC_KR, Encoding};
use tempfile::TempDir;

use crate::supervise::{Job, supervise};
use crate::{Error, Language, Limits, Outcome, java};

/// A program that is ready to run. What was built for it is removed when it is dropped.
#[derive(Debug)]
pub struct Program {
    words: Vec<OsString>,
    /// The words that hold `{memory}`, by their place. The limit is known only at each run.
    templates: Vec<(usize, &'static str)>,
    built: Option<(&'static Language, TempDir)>,
    tool: String,
}

const MOST_SOURCE_BYTES: u64 = 16 << 20;

impl Program {
    /// Builds a source file in a temporary folder. It will run in another.
    pub fn build(source: &Path) -> Result<Self, Error> {
        let language = Language::of(source).ok_or(Error::UnknownLanguage)?;
        if fs::metadata(source)?.len() > MOST_SOURCE_BYTES {
            return Err(Error::Compile("the source is larger than 16 MiB".into()));
        }
        let text = as_utf8(fs::read(source)?);
        let java::Names { file, main } = match language.name() {
            "Java" => java::names(&String::from_utf8_lossy(&text)),
            _ => java::Names { file: "main".into(), main: String::new() },
        };
        let work = tempfile::Builder::new().prefix("ladderpipe-").tempdir()?;
        let folder = work.path().canonicalize()?;
        let copy = folder
            .join(file)
            .with_extension(source.extension().unwrap_or_default().to_ascii_lowercase());
        fs::write(&copy, text)?;

        let original = std::path::absolute(source)?;
        let home = original.parent().unwrap_or(&original);
        let values = [
            ("{source}", copy.as_os_str()),
            ("{home}", home.as_os_str()),
            ("{work}", folder.as_os_str()),
            ("{main}", main.as_ref()),
        ];
        let builds = language
            .build
            .iter()
            .map(|template| expand(template, &values))
            .collect::<Result<Vec<_>, _>>()?;
        let words = expand(language.run, &values)?;
        let mut first_complaint = None;
        for command in &builds {
            if let Some(complaint) = compile(command, &folder)? {
                let complaint =
                    complaint.replace(&*copy.to_string_lossy(), &source.to_string_lossy());
                first_complaint.get_or_insert(complaint);
                continue;
            }
            let templates = language
                .run
                .split(' ')
                .enumerate()
                .filter(|(_, word)| word.contains("{memory}"))
                .collect();
            let tool =
                base_name(if language.run.starts_with('{') { &command[0] } else { &words[0] });
            return Ok(Self { words, templates, built: Some((language, work)), tool });
        }
        Err(Error::Compile(first_complaint.unwrap_or_default()))
    }

    /// A command, split into words as a shell would split it. No shell runs it, so `|`, `>` and `$`
    /// are plain text. It runs in the current folder.
    pub fn from_command(command: &str) -> Result<Self, Error> {
        let words = shlex::split(command).unwrap_or_default();
        let (name, arguments) = words.split_first().ok_or(Error::BadCommand)?;
        let path = find(name).ok_or_else(|| Error::NotFound(vec![name.clone()]))?;
        let words = [path].into_iter().chain(arguments.iter().map(OsString::from)).collect();
        Ok(Self { words, templates: Vec::new(), built: None, tool: base_name(name.as_ref()) })
    }

    /// `None` for a command.
    pub fn language(&self) -> Option<&'static Language> {
        self.built.as_ref().map(|(language, _)| *language)
    }

    /// The name of its interpreter, or of its compiler if it has none: `pypy3`, `java`, `g++`.
    pub fn tool(&self) -> &str {
        &self.tool
    }

    pub(crate) fn job(&self, input: &Path, scratch: &Path, limits: Limits) -> Job {
        let mut words = self.words.clone();
        for &(at, template) in &self.templates {
            // A JVM does not start with less than this, which would be no fault of the program's.
            words[at] = template.replace("{memory}", &limits.memory_mib.max(16).to_string()).into();
        }
        let folder = if self.built.is_some() { scratch } else { Path::new(".") };
        Job { words, folder: folder.into(), input: input.into(), limits }
    }
}

fn base_name(program: &OsStr) -> String {
    Path::new(program).file_name().unwrap_or(program).to_string_lossy().into()
}

/// The source in UTF-8 with no byte-order mark, from UTF-16 or CP949 if need be. A CP949 source
/// that declares its coding, as Python allows, stays as it is.
fn as_utf8(bytes: Vec<u8>) -> Vec<u8> {
    let declares = || {
        bytes.split(|&byte| byte == b'\n').take(2).any(|line| {
            line.starts_with(b"#")
                && String::from_utf8_lossy(line).contains("coding")
                && !String::from_utf8_lossy(line).to_lowercase().contains("utf")
        })
    };
    match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into(),
        None if str::from_utf8(&bytes).is_ok() || declares() => bytes,
        None => EUC_KR.decode(&bytes).0.into_owned().into(),
    }
}

/// The words of a row of the language table. A value is put in whole, so it is never split or read.
fn expand(template: &str, values: &[(&str, &OsStr)]) -> Result<Vec<OsString>, Error> {
    let word = |(at, word): (usize, &str)| match values
        .iter()
        .find_map(|(name, value)| Some((value, word.strip_prefix(name)?)))
    {
        Some((value, rest)) => Ok([value, OsStr::new(rest)].into_iter().collect()),
        None if at == 0 => word
            .split('|')
            .find_map(find)
            .ok_or_else(|| Error::NotFound(word.split('|').map(String::from).collect())),
        None => Ok(word.into()),
    };
    template.split(' ').enumerate().map(word).collect()
}

/// Where a program is, as a shell would find it.
fn find(name: &str) -> Option<OsString> {
    let is_program = |path: &PathBuf| {
        path.metadata()
            .is_ok_and(|about| about.is_file() && about.permissions().mode() & 0o111 != 0)
    };
    let found = match name.contains('/') {
        true => Some(name.into()).filter(|path: &PathBuf| path.is_file()),
        false => std::env::split_paths(&std::env::var_os("PATH")?)
            .map(|folder| folder.join(name))
            .find(is_program),
    };
    std::path::absolute(found?).ok().map(PathBuf::into_os_string)
}

/// Runs a compiler, and returns its complaint if it has one.
fn compile(words: &[OsString], folder: &Path) -> Result<Option<String>, Error> {
    let limits = Limits::new(Duration::from_secs(120), 4096);
    let job = Job { words: words.into(), folder: folder.into(), input: "/dev/null".into(), limits };
    let run = supervise(&job, crate::supervise::Role::Compiler)?;
    let said = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).trim().to_owned();
    Ok(match run.outcome {
        Outcome::Exited(0) => None,
        Outcome::TimeLimit | Outcome::MemoryLimit => {
            Some("the compiler ran out of time or memory".into())
        }
        _ => Some(said),
    })
}
