//! A program's classes, checked and changed for the harness.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use super::allowed::is_allowed;
use super::class_file::{ClassFile, ClassMember};

/// The class of `WarmJvm.java`, as class files spell it.
pub(super) const HARNESS_CLASS: &str = "ladderpipe/WarmJvm";
const EXIT: ClassMember =
    ClassMember { class: "java/lang/System", name: "exit", descriptor: "(I)V" };

/// The jar that the table of languages has Kotlin build.
const KOTLIN_JAR: &str = "main.jar";
/// What Kotlin puts in the jar besides the program. The cases share it.
const KOTLIN_RUNTIME: &[&str] = &["kotlin/", "META-INF/", "org/intellij/", "org/jetbrains/"];
/// `readln` keeps what it has read ahead in a static field, so this part is loaded for each case.
const KOTLIN_INPUT: &str = "kotlin/io/";

#[derive(Debug)]
pub(in crate::build) struct WarmClasses {
    /// The class to run, with dots in its name.
    pub(super) main: String,
    /// The class files that each case loads anew, by such names.
    pub(super) files: BTreeMap<String, Vec<u8>>,
    /// The jar with the classes that the cases share.
    pub(super) runtime: Option<PathBuf>,
}

impl WarmClasses {
    /// Those that were built in the `folder`, or `None` if the harness cannot hold them. A jar names
    /// its own main class.
    pub(crate) fn built_in(folder: &Path, main_class: &str) -> Option<Self> {
        let jar = folder.join(KOTLIN_JAR);
        if jar.is_file() {
            return Self::in_jar(jar);
        }
        let mut own_files = Vec::new();
        for entry in WalkDir::new(folder) {
            let path = entry.ok()?.into_path();
            if path.extension().is_some_and(|extension| extension == "class") {
                own_files.push(fs::read(path).ok()?);
            }
        }
        let files = checked_and_changed(&own_files)?;
        files.contains_key(main_class).then(|| Self {
            main: main_class.into(),
            files,
            runtime: None,
        })
    }

    fn in_jar(path: PathBuf) -> Option<Self> {
        let mut jar = ZipArchive::new(BufReader::new(File::open(&path).ok()?)).ok()?;
        let manifest = String::from_utf8(unpack(&mut jar, "META-INF/MANIFEST.MF")?).ok()?;
        let main = manifest.lines().find_map(|line| line.strip_prefix("Main-Class: "))?;

        let names: Vec<String> = jar.file_names().flatten().map(String::from).collect();
        let mut own_files = Vec::new();
        let mut files = BTreeMap::new();
        for name in &names {
            let Some(class) = name.strip_suffix(".class") else { continue };
            if class.starts_with(KOTLIN_INPUT) {
                files.insert(with_dots(class), unpack(&mut jar, name)?);
            } else if !KOTLIN_RUNTIME.iter().any(|start| class.starts_with(start)) {
                own_files.push(unpack(&mut jar, name)?);
            }
        }
        files.extend(checked_and_changed(&own_files)?);
        files.contains_key(main).then(|| Self { main: main.into(), files, runtime: Some(path) })
    }
}

fn unpack(jar: &mut ZipArchive<BufReader<File>>, name: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    jar.by_name(name).ok()?.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// The program's own files by name, each with the harness's `exit` in the place of the system's.
fn checked_and_changed(own_files: &[Vec<u8>]) -> Option<BTreeMap<String, Vec<u8>>> {
    let mut classes = BTreeMap::new();
    for bytes in own_files {
        let class = ClassFile::parse(bytes)?;
        classes.insert(class.name()?, class);
    }
    if classes.contains_key(HARNESS_CLASS) {
        return None;
    }
    let mut files = BTreeMap::new();
    for (name, class) in &classes {
        let may_use =
            |member: ClassMember<'_>| is_allowed(member, classes.contains_key(member.class));
        // A finalizer would run on another thread, and during another case.
        if class.mentions("finalize") || !class.members_used()?.into_iter().all(may_use) {
            return None;
        }
        files.insert(with_dots(name), class.redirected(EXIT, HARNESS_CLASS)?);
    }
    Some(files)
}

pub(super) fn with_dots(class: &str) -> String {
    class.replace('/', ".")
}
