//! Reading a small file that needs no unpacking and no decoding, as nearly all of them do.

use super::file::SourceFile;
use super::magic::Container;
use super::scratch::ReadScratch;
use crate::fault::Fault;

impl SourceFile {
    /// Puts the file into an empty `text`, if it is ASCII text of at most `limit` bytes. Any other
    /// file must be opened.
    pub(crate) fn read_if_plain(
        &self,
        _: &mut ReadScratch,
        text: &mut Vec<u8>,
        limit: usize,
    ) -> Result<bool, Fault> {
        if self.size.is_none() || self.may_exceed(limit as u64) {
            return Ok(false);
        }
        *text = self.read(limit + 1)?;
        let is_plain = text.len() <= limit
            && text.is_ascii()
            && !text.contains(&0)
            && Container::of(text).is_none();
        if !is_plain {
            text.clear();
        }
        Ok(is_plain)
    }
}
