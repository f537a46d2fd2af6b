//! Building `WarmJvm.java`, once for all the programs that use one JDK.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::cache::{BuildCache, BuildKey, files_below};
use crate::error::Error;
use crate::run::Executor;
use crate::run::outcome::Outcome;
use crate::run::own_folder::OwnFolder;
use crate::sandbox::ProcessContext;
use crate::toolchain::Jvm;
use crate::toolchain::command::find_in_home;

const SOURCE: &str = include_str!("WarmJvm.java");
const SOURCE_FILE: &str = "WarmJvm.java";
/// So short a build is over before the JVM's optimising compiler would pay.
const BUILD: &str =
    "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -proc:none -nowarn -d .";

/// The harness that each `javac` has built, for as long as some program keeps it.
static BUILT: Mutex<BTreeMap<PathBuf, Weak<JvmHarness>>> = Mutex::new(BTreeMap::new());

#[derive(Debug)]
pub(crate) struct JvmHarness {
    folder: OwnFolder,
}

impl JvmHarness {
    /// `None` if the JVM comes with no `javac`, or that does not build it.
    pub(crate) fn for_jvm(
        jvm: &Jvm,
        context: &ProcessContext,
        cache: &BuildCache,
        executor: &mut Executor,
    ) -> Result<Option<Arc<Self>>, Error> {
        // In Java 8 the compiler's home is the folder above the JVM's.
        let mut homes = jvm.home.ancestors().take(2);
        let Some(javac) = homes.find_map(|home| find_in_home("javac", home)) else {
            return Ok(None);
        };
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(harness) = built.get(&javac).and_then(Weak::upgrade) {
            return Ok(Some(harness));
        }
        let harness = Self::build(&javac, context, cache, executor)?.map(Arc::new);
        if let Some(harness) = &harness {
            built.insert(javac, Arc::downgrade(harness));
        }
        Ok(harness)
    }

    fn build(
        javac: &Path,
        context: &ProcessContext,
        cache: &BuildCache,
        executor: &mut Executor,
    ) -> Result<Option<Self>, Error> {
        let folder = OwnFolder::new()?;
        let key = BuildKey::new().with_program(javac).with(BUILD).with(SOURCE);
        if cache.restore(&key, folder.path()).is_some() {
            return Ok(Some(Self { folder }));
        }
        fs::write(folder.path().join(SOURCE_FILE), SOURCE)?;
        let words = BUILD.split_whitespace().chain([SOURCE_FILE]);
        let arguments = words.map(Into::into).collect();
        match executor.execute(context.compiler_request(javac.into(), arguments, folder.path())) {
            Ok(run) if run.outcome == Outcome::Exited(0) => {
                cache.store(&key, folder.path(), &files_below(folder.path()), &[]);
                Ok(Some(Self { folder }))
            }
            Err(Error::Interrupted) => Err(Error::Interrupted),
            _ => Ok(None),
        }
    }

    /// The folder of its classes.
    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }
}
