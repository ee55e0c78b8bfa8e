//! What can be wrong with a file or a name.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use crate::source::Source;

/// Why a file was refused. It displays as `path:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// The line and the column, in characters, both from 1; `None` if the whole file is at fault.
    pub position: Option<(usize, usize)>,
    /// What is wrong.
    pub cause: String,
}

impl FileError {
    pub(super) fn whole(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), position: None, cause: cause.to_string() }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some((line, column)) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

/// A name that a catalogue does not have. It displays with the names that it does have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct UnknownName {
    /// The name that was asked for.
    pub name: String,
    pub(super) kind: &'static str,
    /// The names that exist, or the nearest in the alphabet if there are very many.
    pub(super) known: Vec<String>,
    pub(super) unlisted: usize,
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, kind, known, unlisted } = self;
        let known: Vec<String> = known.iter().map(|name| format!("{name:?}")).collect();
        write!(f, "there is no {kind} called {name:?}")?;
        if !known.is_empty() {
            write!(f, "; the {kind}s are {}", known.join(", "))?;
        }
        if *unlisted > 0 {
            write!(f, " and {unlisted} more")?;
        }
        Ok(())
    }
}

/// A mistake in a text whose file is not known yet.
#[derive(Debug)]
pub(super) struct Mistake<'a> {
    /// The slice of the text that begins where the mistake is.
    pub at: &'a str,
    pub cause: String,
}

pub(super) type Read<'a, T> = Result<T, Mistake<'a>>;

impl<'a> Mistake<'a> {
    pub fn new(at: &'a str, cause: impl fmt::Display) -> Self {
        Self { at, cause: cause.to_string() }
    }

    pub fn locate(self, source: &Source) -> FileError {
        let position = source.position(source.offset(self.at));
        FileError { path: source.path.clone(), position, cause: self.cause }
    }
}
