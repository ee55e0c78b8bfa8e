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

    /// The one of `sources` whose text `slice` is a part of.
    #[cfg(feature = "files")]
    pub fn holding<'a>(
        sources: &'a [std::sync::Arc<Self>],
        slice: &str,
    ) -> Option<&'a std::sync::Arc<Self>> {
        // One text may begin where another ends, and only an empty slice lies at an end.
        let holds = |source: &Self| {
            source
                .text
                .len()
                .checked_sub(source.offset(slice))
                .is_some_and(|room| room >= slice.len())
        };
        sources.iter().find(|source| holds(source))
    }

    /// Where `slice` begins in the text. For a slice of another text, it is past the end.
    #[cfg(feature = "files")]
    pub fn offset(&self, slice: &str) -> usize {
        slice.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr())
    }
}
