//! What can be wrong with a file or a name.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::base::{FieldInfo, Source};

/// Reading stops at this many mistakes, and so does the search for lints.
pub(super) const MOST_MISTAKES: usize = 100;

/// Why a file was refused. It displays as `path:line:column: cause`, and [`all`](Self::all) has the
/// other mistakes that were found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", place(path, *position))]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// The line and the column, in characters, both from 1; `None` if the whole file is at fault.
    pub position: Option<(usize, usize)>,
    /// What is wrong.
    pub cause: String,
    pub(super) more: Vec<Self>,
}

impl FileError {
    /// This mistake and the others, up to 100, by file and position.
    pub fn all(&self) -> Vec<Self> {
        let mut all = vec![Self { more: Vec::new(), ..self.clone() }];
        all.extend(self.more.iter().flat_map(Self::all));
        all.sort_by(|a, b| (&a.path, a.position).cmp(&(&b.path, b.position)));
        all.dedup();
        all.truncate(MOST_MISTAKES);
        all
    }

    /// The first of `errors`, with the others in it.
    pub(super) fn gathered(mut errors: impl Iterator<Item = Self>) -> Option<Self> {
        let mut first = errors.next()?;
        first.more.extend(errors);
        Some(first)
    }

    pub(super) fn whole(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), position: None, cause: cause.to_string(), more: Vec::new() }
    }
}

/// `path:line:column`, or the path alone.
pub(super) fn place(path: &Path, position: Option<(usize, usize)>) -> String {
    let position = position.map(|(line, column)| format!(":{line}:{column}"));
    format!("{}{}", path.display(), position.unwrap_or_default())
}

/// A name that a catalogue does not have. It displays with the nearest, and the names that it does have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct UnknownName {
    /// The name that was asked for.
    pub name: String,
    pub(super) message: String,
}

/// A mistake in a text whose file is not known yet.
#[derive(Debug)]
pub(super) struct Mistake<'a> {
    /// The slice of the text that begins where the mistake is.
    pub at: &'a str,
    pub cause: String,
    pub wanted: Option<Box<Wanted>>,
    /// Others that were found after it.
    more: Vec<Self>,
}

/// What would have been right in place of a mistake.
#[derive(Debug)]
pub(super) enum Wanted {
    Number(NumberField),
    /// The fields of the group.
    OneOf(Vec<&'static str>),
}

/// A field that holds one number.
#[derive(Clone, Copy, Debug)]
pub struct NumberField {
    /// Its name, unit and range.
    pub info: FieldInfo,
    /// Whether it holds whole numbers only.
    pub is_whole: bool,
    /// What it is now, unless it is left out.
    pub value: Option<f64>,
}

pub(super) type Read<'a, T> = Result<T, Mistake<'a>>;

impl<'a> Mistake<'a> {
    pub fn new(at: &'a str, cause: impl fmt::Display) -> Self {
        Self { at, cause: cause.to_string(), wanted: None, more: Vec::new() }
    }

    pub fn wanting(self, wanted: Wanted) -> Self {
        Self { wanted: Some(Box::new(wanted)), ..self }
    }

    /// Notes the `value` that a refused number would have replaced.
    pub fn in_place_of(mut self, value: Option<f64>) -> Self {
        if let Some(Wanted::Number(field)) = self.wanted.as_deref_mut() {
            field.value = value;
        }
        self
    }

    pub fn locate(self, sources: &[Arc<Source>]) -> FileError {
        let source = Source::holding(sources, self.at);
        FileError {
            path: source.map(|it| it.path.clone()).unwrap_or_default(),
            position: source.and_then(|it| it.position(it.offset(self.at))),
            cause: self.cause,
            more: self.more.into_iter().map(|other| other.locate(sources)).collect(),
        }
    }
}

/// The mistakes of several things that are read one after another.
#[derive(Default)]
pub(super) struct Mistakes<'a>(Vec<Mistake<'a>>);

impl<'a> Mistakes<'a> {
    /// What was read, if it had no mistake.
    pub fn note<T>(&mut self, read: Read<'a, T>) -> Option<T> {
        let keep = |mut mistake: Mistake<'a>| {
            let more = std::mem::take(&mut mistake.more);
            self.0.extend([mistake].into_iter().chain(more));
            self.0.truncate(MOST_MISTAKES);
        };
        read.map_err(keep).ok()
    }

    pub fn is_full(&self) -> bool {
        self.0.len() == MOST_MISTAKES
    }

    pub fn finish(self) -> Read<'a, ()> {
        let mut all = self.0.into_iter();
        all.next().map_or(Ok(()), |first| Err(Mistake { more: all.collect(), ..first }))
    }
}
