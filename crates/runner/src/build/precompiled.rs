//! `<bits/stdc++.h>`, compiled once for all the sources that start with it.
//!
//! GCC spends four fifths of such a build on the header. Compiling it alone takes twice as long as
//! a whole build, and slows whatever runs beside it. So a run that has missed it starts a compiler
//! as it ends, which goes on in the background for a few seconds.
//!
//! It lies in a folder of the cache that is named after the compiler. Making that folder claims the
//! work, and the list of headers, which GCC writes last, shows that it is done. Every failure here
//! only means that the source is built in the usual way.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use super::inputs::system_files_in;
use crate::cache::{BuildCache, BuildKey};
use crate::language::tokens::{Syntax, tokens};
use crate::language::{Language, Placeholders};
use crate::os;
use crate::run::own_folder::remove_whole;
use crate::sandbox::{COMPILER_LIMITS, ProcessContext};
use crate::toolchain::{Installation, children, name_of};

/// Only folders whose names start so are ever removed.
const PREFIX: &str = "header-for-";
const FIRST_LINE: &str = "#include <bits/stdc++.h>\n";
const SOURCE: &str = "all.hpp";
const COMPILED: &str = "bits/stdc++.h.gch";
const LIST_OF_HEADERS: &str = "bits/stdc++.h.d";
/// A compiler that has not finished after this has failed, or was killed.
const LONGEST_MAKING: Duration = Duration::from_secs(600);
const LONGEST_START: Duration = Duration::from_millis(100);
/// A run with more such builds is long enough to gain from the header itself, and starts it early.
const MISSES_OF_A_LARGE_CLASS: usize = 16;

/// Whether nothing but comments stands before the header, so that nothing can change its meaning.
pub(super) fn starts_with_the_header(source: &str) -> bool {
    let mut found = tokens(source, Syntax::C);
    tokens(FIRST_LINE, Syntax::C).all(|wanted| found.next().is_some_and(|it| it.is(wanted.text)))
}

/// The place of the header for one compiler and its usual options.
#[derive(Debug)]
pub(super) struct PrecompiledHeader {
    folder: PathBuf,
}

impl PrecompiledHeader {
    pub(super) fn in_cache(cache: &BuildCache, compiler: &BuildKey) -> Option<Self> {
        Some(Self { folder: cache.folder()?.join(format!("{PREFIX}{}", compiler.file_name())) })
    }

    /// The folder for the compiler to search first, if the header is made and is up to date.
    pub(super) fn ready_folder(&self) -> Option<&Path> {
        let begun = modified(&self.folder.join(SOURCE))?;
        let list = fs::read_to_string(self.folder.join(LIST_OF_HEADERS)).ok()?;
        let headers = system_files_in(&list, &self.folder);
        // An installer gives a new header an old time, but putting it there changes its folder.
        let mut places = headers.iter().flat_map(|header| Path::new(header).ancestors().take(2));
        let is_up_to_date = places.all(|place| modified(place).is_some_and(|time| time <= begun));
        (is_up_to_date && !headers.is_empty()).then_some(&self.folder)
    }

    /// The compiler that makes it. That reads only our one line, so it needs no sandbox.
    fn command(
        &self,
        language: &Language,
        compiler: &Installation,
        context: &ProcessContext,
    ) -> Command {
        let placeholders = Placeholders {
            source: &self.folder.join(SOURCE),
            executable: &self.folder.join(COMPILED),
            home: &self.folder,
            work: &self.folder,
            main: "",
            further: &[],
        };
        let line = placeholders.expand(&compiler.program, &[language.standards[0], language.build]);
        let arguments = line.arguments_under(COMPILER_LIMITS);
        context.compiler_request(line.program, arguments, &self.folder).launch.to_command()
    }

    /// Starts to make it, unless somebody is at it. Any other header goes, as each takes 100 MB.
    fn begin(&self, mut command: Command) -> io::Result<()> {
        let cache = self.folder.parent().ok_or(io::ErrorKind::NotFound)?;
        let headers = children(cache).filter(|folder| name_of(folder).starts_with(PREFIX));
        for old in headers.filter(|folder| !is_being_made(folder)) {
            remove_whole(&old)?;
        }
        let compiled = self.folder.join(COMPILED);
        fs::create_dir(&self.folder)?;
        fs::create_dir(compiled.with_file_name(""))?;
        fs::write(self.folder.join(SOURCE), FIRST_LINE)?;
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = os::start_in_the_background(&mut command)?;
        // A script may remove the cache once we have ended, which fails while files still appear.
        let start = Instant::now();
        while !compiled.exists() && start.elapsed() < LONGEST_START {
            std::thread::sleep(Duration::from_millis(1));
        }
        std::thread::Builder::new().spawn(move || child.wait()).map(drop)
    }
}

/// The header that a run's builds have had to do without.
#[derive(Debug, Default)]
pub(super) struct MissedHeader {
    wanted: Mutex<Option<(PrecompiledHeader, Command)>>,
    misses: AtomicUsize,
}

impl MissedHeader {
    pub(super) fn note(
        &self,
        header: PrecompiledHeader,
        language: &Language,
        compiler: &Installation,
        context: &ProcessContext,
    ) {
        let command = header.command(language, compiler, context);
        *self.wanted.lock().unwrap_or_else(PoisonError::into_inner) = Some((header, command));
        if self.misses.fetch_add(1, Relaxed) == MISSES_OF_A_LARGE_CLASS {
            self.begin();
        }
    }

    /// Starts to make it, if it has been missed and is still not there.
    pub(super) fn begin(&self) {
        let wanted = self.wanted.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some((header, command)) = wanted
            && header.ready_folder().is_none()
        {
            let _ = header.begin(command);
        }
    }
}

fn is_being_made(folder: &Path) -> bool {
    let age = modified(folder).and_then(|time| time.elapsed().ok());
    !folder.join(LIST_OF_HEADERS).exists() && age.is_none_or(|age| age < LONGEST_MAKING)
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_may_stand_before_the_header() {
        for start in ["", "// 사다리\r\n\r\n", "/* #define int long */ "] {
            assert!(starts_with_the_header(&format!("{start}# include<bits/stdc++.h>\nint a;")));
        }
        for start in ["#define int long\n", "#pragma GCC target(\"avx2\")\n", "int y1;\n", "//"] {
            assert!(!starts_with_the_header(&format!("{start}{FIRST_LINE}")), "{start}");
        }
    }

    #[test]
    fn a_header_is_ready_once_it_is_listed_and_until_the_system_changes() {
        let place = tempfile::tempdir().unwrap();
        let header = PrecompiledHeader { folder: place.path().join("made") };
        let vector = place.path().join("system/vector");
        for folder in ["made/bits", "system"] {
            fs::create_dir_all(place.path().join(folder)).unwrap();
        }
        fs::write(&vector, "").unwrap();
        let source = fs::File::create(header.folder.join(SOURCE)).unwrap();
        assert!(header.ready_folder().is_none() && is_being_made(&header.folder));

        let list = format!("all.gch: {}", vector.display().to_string().replace(' ', "\\ "));
        fs::write(header.folder.join(LIST_OF_HEADERS), list).unwrap();
        assert!(header.ready_folder().is_some() && !is_being_made(&header.folder));

        let earlier = SystemTime::now() - Duration::from_secs(60);
        source.set_modified(earlier).unwrap();
        let replaced = fs::File::options().write(true).open(&vector).unwrap();
        replaced.set_modified(earlier - Duration::from_secs(60)).unwrap();
        assert!(header.ready_folder().is_none());
    }
}
