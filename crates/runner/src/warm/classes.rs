//! A program's classes, checked and changed for the harness.
//!
//! They may use only those parts of the JDK and of Kotlin's runtime that start no thread, open no
//! file, offer no reflection, and keep nothing that a later case could see. Whatever is missing
//! from the lists here only costs time, since the program then runs in new processes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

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
pub(crate) struct WarmClasses {
    /// The class to run, with dots in its name.
    pub(super) main: String,
    /// The class files that each case loads anew, by such names.
    pub(super) files: BTreeMap<String, Vec<u8>>,
    /// The jar with the classes that the cases share.
    pub(super) runtime: Option<PathBuf>,
}

impl WarmClasses {
    /// Those that were built in the `folder`, or `None` if the harness cannot hold them. A jar
    /// names its own main class.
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

/// Every class of these packages, but not of those below them.
const PACKAGES: &str = "java/math java/nio/charset java/util/concurrent/atomic java/util/function \
    java/util/regex java/util/stream \
    kotlin kotlin/collections kotlin/comparisons kotlin/coroutines kotlin/coroutines/intrinsics \
    kotlin/coroutines/jvm/internal kotlin/enums kotlin/internal kotlin/jdk7 kotlin/jvm/functions \
    kotlin/jvm/internal kotlin/math kotlin/properties kotlin/random kotlin/ranges kotlin/sequences \
    kotlin/text";

/// A package, and those of its classes that are allowed with the classes nested in them.
const CLASSES: &[(&str, &str)] = &[
    (
        "java/lang",
        "Appendable AutoCloseable Boolean Byte CharSequence Character Comparable Double Enum Float \
         Integer Iterable Long Math Number Object Record Runnable Short StrictMath String \
         StringBuffer StringBuilder Throwable",
    ),
    // The compiler makes lambdas, joined strings, records and switches from these.
    ("java/lang/invoke", "LambdaMetafactory StringConcatFactory"),
    ("java/lang/runtime", "ObjectMethods SwitchBootstraps"),
    (
        "java/io",
        "BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter \
         ByteArrayInputStream ByteArrayOutputStream Closeable DataInputStream DataOutputStream \
         InputStream InputStreamReader OutputStream OutputStreamWriter PrintStream PrintWriter \
         Reader StreamTokenizer StringReader StringWriter Writer",
    ),
    (
        "java/util",
        "AbstractCollection AbstractList AbstractMap AbstractSet ArrayDeque ArrayList Arrays BitSet \
         Collection Collections Comparator Deque EnumMap EnumSet Enumeration HashMap HashSet \
         Hashtable Iterator LinkedHashMap LinkedHashSet LinkedList List ListIterator Locale Map \
         NavigableMap NavigableSet Objects Optional OptionalDouble OptionalInt OptionalLong \
         PriorityQueue Queue Random Scanner Set SortedMap SortedSet Stack StringJoiner \
         StringTokenizer TreeMap TreeSet Vector",
    ),
    ("java/awt", "Point"),
    ("kotlin/io", "ByteStreamsKt CloseableKt ConsoleKt TextStreamsKt"),
];

/// A class, and the only members of it that are allowed.
const MEMBERS: &[(&str, &str)] = &[
    (
        "java/lang/System",
        "arraycopy currentTimeMillis err exit getProperty getenv in lineSeparator nanoTime out \
         setErr setIn setOut",
    ),
    ("java/lang/Class", "desiredAssertionStatus getName getSimpleName"),
];

/// These wait, use other threads, show the harness, or change the whole JVM. They are refused in
/// any class, since one of the program's own may have inherited them.
const REFUSED_NAMES: &str = "getStackTrace intern parallel parallelPrefix parallelSetAll \
    parallelSort parallelStream parallelMultiply setDefault wait";

/// Whether a program may use the `member`. `is_its_own` says that its class is the program's.
fn is_allowed(member: ClassMember<'_>, is_its_own: bool) -> bool {
    if has_word(REFUSED_NAMES, member.name) || opens_a_file(member) {
        return false;
    }
    let is_of_an_array = member.class.starts_with('[');
    is_its_own
        || is_of_an_array
        || is_allowed_whole(member.class)
        || is_listed(MEMBERS, member.class, member.name)
}

fn is_allowed_whole(class: &str) -> bool {
    let Some((package, name)) = class.rsplit_once('/') else { return false };
    let outermost = name.split_once('$').map_or(name, |(outer, _)| outer);
    let is_an_exception = has_word("java/io java/lang java/util", package)
        && (name.ends_with("Exception") || name.ends_with("Error"));
    is_an_exception || has_word(PACKAGES, package) || is_listed(CLASSES, package, outermost)
}

/// These two classes take a string for the name of a file to write.
fn opens_a_file(member: ClassMember<'_>) -> bool {
    has_word("java/io/PrintStream java/io/PrintWriter", member.class)
        && member.name == "<init>"
        && member.descriptor.starts_with("(Ljava/lang/String;")
}

fn is_listed(table: &[(&str, &str)], heading: &str, word: &str) -> bool {
    table.iter().any(|&(listed, words)| listed == heading && has_word(words, word))
}

fn has_word(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|listed| listed == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(class: &str, name: &str, descriptor: &str) -> bool {
        is_allowed(ClassMember { class, name, descriptor }, class == "Main")
    }

    #[test]
    fn what_a_usual_solution_needs_is_allowed() {
        assert!(allows("java/util/Map$Entry", "getKey", "()Ljava/lang/Object;"));
        assert!(allows("java/io/PrintWriter", "<init>", "(Ljava/io/Writer;)V"));
        assert!(allows("java/util/NoSuchElementException", "<init>", "()V"));
        assert!(allows("[[I", "clone", "()Ljava/lang/Object;"));
        assert!(allows("Main", "search", "(I)V"));
    }

    #[test]
    fn what_reaches_past_one_case_is_refused() {
        assert!(!allows("java/io/PrintWriter", "<init>", "(Ljava/lang/String;)V"));
        for (class, name) in [
            ("Main", "wait"),
            ("java/lang/Class", "forName"),
            ("java/lang/Runtime", "halt"),
            ("java/lang/String", "intern"),
            ("java/lang/System", "getProperties"),
            ("java/util/List", "parallelStream"),
            ("java/util/Locale", "setDefault"),
            ("java/util/Timer", "<init>"),
            ("kotlin/concurrent/ThreadsKt", "thread"),
            ("kotlin/io/FilesKt", "readText"),
        ] {
            assert!(!allows(class, name, "()V"), "{class}.{name}");
        }
    }
}
