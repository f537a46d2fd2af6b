//! The parts of the JDK and of Kotlin's runtime that a program may use in a warm JVM.
//!
//! They start no thread, open no file, offer no reflection, and keep nothing that a later case could
//! see. Whatever is missing here only costs time, since the program then runs in new processes.

use super::class_file::ClassMember;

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
pub(super) fn is_allowed(member: ClassMember<'_>, is_its_own: bool) -> bool {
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
