//! The new contents of a file.

use std::path::PathBuf;

/// A file with edits typed into it, from [`Catalogue::rewritten`](super::Catalogue::rewritten).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rewrite {
    /// The file, as its [`FileSet`](super::FileSet) knows it.
    pub path: PathBuf,
    /// The exact bytes that were read; `None` if the file is new.
    pub before: Option<Vec<u8>>,
    /// The bytes to write.
    pub after: Vec<u8>,
}

impl Rewrite {
    /// A change of the file at `path` from the bytes `before` to the bytes `after`.
    pub fn new(path: impl Into<PathBuf>, before: Option<Vec<u8>>, after: Vec<u8>) -> Self {
        Self { path: path.into(), before, after }
    }
}
