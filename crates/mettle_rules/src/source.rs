//! The text of a file, for telling where in it something is.

use std::path::PathBuf;

pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    /// The line and the column of the byte at `offset`, in characters, both from 1.
    pub fn position(&self, offset: usize) -> Option<(usize, usize)> {
        let before = self.text.get(..offset)?;
        let last_line = before.rsplit('\n').next().unwrap_or(before);
        Some((before.matches('\n').count() + 1, last_line.chars().count() + 1))
    }

    /// Where `slice` begins in the text. For a slice of another text, it is past the end.
    #[cfg(feature = "files")]
    pub fn offset(&self, slice: &str) -> usize {
        slice.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr())
    }
}
