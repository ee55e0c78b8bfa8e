//! The text that a catalogue was read from, kept so that it can be edited.

use std::{
    fmt,
    ops::Range,
    sync::{Arc, OnceLock},
};

use super::{Catalogue, fields::Fields, node::Node, splice::span};
use crate::base::Source;

/// Any two are equal, since a catalogue is what its files mean and not how they put it.
#[derive(Default)]
pub(super) struct Texts {
    /// With all edits so far, in the order in which they count.
    pub parts: Vec<Arc<Source>>,
    pub originals: Vec<Original>,
    statements: OnceLock<Vec<Statement>>,
    /// What they hold on top of the other built-in figures.
    pub under_other: OnceLock<Option<Box<Catalogue>>>,
}

/// A file as it was read.
#[derive(Clone)]
pub(super) struct Original {
    pub source: Arc<Source>,
    pub encoding: Encoding,
}

/// One entry of one file, or its rules.
pub(super) struct Statement {
    pub part: usize,
    pub section: &'static str,
    pub name: String,
    /// Where its value is in the file.
    pub span: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xEF, 0xBB, 0xBF, ..] => Self::MarkedUtf8,
            [0xFF, 0xFE, ..] => Self::Utf16Le,
            [0xFE, 0xFF, ..] => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        const MARK: &str = "\u{feff}";
        let units = MARK.encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::MarkedUtf8 => [MARK, text].concat().into(),
            Self::Utf16Le => units.flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => units.flat_map(u16::to_be_bytes).collect(),
        }
    }
}

impl Texts {
    pub fn new(parts: Vec<Arc<Source>>, originals: Vec<Original>) -> Self {
        Self { parts, originals, ..Self::default() }
    }

    /// The same texts, with nothing found in them yet.
    pub fn again(&self) -> Self {
        Self::new(self.parts.clone(), self.originals.clone())
    }

    /// All that the parts state, in their order. It is found once.
    pub fn statements(&self) -> &[Statement] {
        self.statements.get_or_init(|| {
            let parts = self.parts.iter().enumerate();
            parts.flat_map(|(part, source)| statements_in(part, &source.text)).collect()
        })
    }

    pub fn original(&self, part: &Source) -> Option<&Original> {
        self.originals.iter().find(|original| original.source.path == part.path)
    }
}

/// What the text of one part states, from its top to its bottom.
pub(super) fn statements_in(part: usize, text: &str) -> Vec<Statement> {
    let Ok(fields) = Node::root(text).and_then(Fields::of) else { return Vec::new() };
    let statement = |section, name, value: Node| Statement {
        part,
        section,
        name,
        span: span(text, value.text),
    };
    let mut all = Vec::from_iter(fields.peek("rules").map(|it| statement("rules", "".into(), it)));
    for &section in Catalogue::SECTIONS {
        for (key, value) in
            fields.peek(section).and_then(|it| it.entries().ok()).unwrap_or_default()
        {
            all.extend(key.name().ok().map(|name| statement(section, name, value)));
        }
    }
    all.sort_by_key(|statement| statement.span.start);
    all
}

impl PartialEq for Texts {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Texts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Texts").finish_non_exhaustive()
    }
}
