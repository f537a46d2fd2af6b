//! Writing the answers to one input file.

use std::io::{self, Write};
use std::path::Path;

use ladderpipe_core::Answer;

use super::whole_file::WholeFile;
use crate::read::AnswerFile;

impl AnswerFile {
    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it was there when its folder was listed.
    pub fn exists(&self) -> bool {
        self.exists
    }

    /// Writes it whole. Returns `false` if it is already there and `force` is not set.
    pub fn write<'a>(
        &self,
        answers: impl IntoIterator<Item = &'a Answer>,
        force: bool,
    ) -> io::Result<bool> {
        if self.exists && !force {
            return Ok(false);
        }
        let mut text = Vec::new();
        for (number, answer) in (1..).zip(answers) {
            if self.is_numbered {
                write!(text, "#{number} ")?;
            }
            writeln!(text, "{answer}")?;
        }
        let file = WholeFile::holding(&self.path, &text)?;
        if self.exists {
            file.finish()?;
        } else {
            file.finish_new()?;
        }
        Ok(true)
    }
}
