//! What every command gives: tables, which print as text, JSON or CSV.

mod cell;
mod machine;
mod text;

use std::io::Write;

use anyhow::Result;
pub use cell::Cell;
pub(crate) use cell::cells;
pub use mettle_rules::plumbing::short;
use mettle_rules::{files::Catalogue, melee::Preset};

use crate::content::Content;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Json,
    Csv,
}

#[derive(Default)]
pub struct Report {
    pub tables: Vec<Table>,
    pub warnings: Vec<String>,
    /// The preset that was used.
    pub preset: Option<Preset>,
    /// Whether a game that has chosen another would play the same files otherwise.
    pub is_preset_open: bool,
    /// What people get below the tables.
    pub last_lines: String,
    /// Whether the exit status is 1.
    pub failed: bool,
}

impl From<Vec<Table>> for Report {
    fn from(tables: Vec<Table>) -> Self {
        Self { tables, ..Self::default() }
    }
}

impl Report {
    /// The same with the warnings and the preset of what it is about.
    pub fn about(self, content: Content) -> Self {
        let catalogue = &content.catalogue;
        let is_preset_open =
            catalogue.leaves_the_preset_open() && catalogue != Catalogue::armoury();
        Self {
            preset: Some(catalogue.preset()),
            is_preset_open,
            warnings: content.warnings,
            ..self
        }
    }

    pub fn render(mut self, format: Format) -> Result<String> {
        let warnings = warning_lines(&self.warnings);
        let keys = distinct(self.tables.iter().map(|table| table.key.clone()));
        self.tables.iter_mut().zip(keys).for_each(|(table, key)| table.key = key);
        match format {
            Format::Text => {
                let advice = ", since no file names one. If your game has another, add --set rules.preset=NAME";
                let note = |preset| {
                    format!("Preset: {preset:?}{}\n", if self.is_preset_open { advice } else { "" })
                };
                let blocks = [
                    warnings,
                    self.preset.map(note).unwrap_or_default(),
                    text::render(&self.tables),
                    self.last_lines,
                ];
                Ok(Vec::from_iter(blocks.into_iter().filter(|it| !it.is_empty())).join("\n"))
            }
            Format::Json => {
                let mut table = Table::new("warnings", "", &["warning"]);
                self.warnings.into_iter().for_each(|warning| table.row([warning.into()]));
                self.tables.extend(Some(table).filter(Table::has_rows));
                machine::json(&self.tables, self.preset)
            }
            Format::Csv => {
                // Another table would change the header.
                tell(&warnings);
                machine::csv(&self.tables)
            }
        }
    }
}

pub fn warning_lines(warnings: &[String]) -> String {
    warnings.iter().map(|it| format!("warning: {it}\n")).collect()
}

/// Writes to standard error. Unlike `eprint!`, it does not panic if nobody reads that any more.
pub fn tell(text: &str) {
    _ = std::io::stderr().write_all(text.as_bytes());
}

/// `keys`, with `_` added to each that has come before. A file's names become keys too.
fn distinct(keys: impl IntoIterator<Item = String>) -> Vec<String> {
    keys.into_iter().fold(Vec::new(), |mut all, mut key| {
        while all.contains(&key) {
            key.push('_');
        }
        all.push(key);
        all
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Rows,
    /// Few rows of many values, which read better turned on their side.
    Sideways,
    /// One row, which is an object in JSON.
    Record,
}

pub struct Table {
    /// Its name for scripts.
    key: String,
    /// Its heading for people.
    pub title: String,
    layout: Layout,
    /// As scripts get them.
    columns: Vec<String>,
    /// As people read them.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(key: &str, title: impl Into<String>, columns: &[&str]) -> Self {
        let headings = columns.iter().map(|name| name.replace('_', " ")).collect();
        let columns = distinct(columns.iter().map(|name| name.replace(' ', "_")));
        let (key, title) = (key.replace(' ', "_"), title.into());
        Self { key, title, layout: Layout::Rows, columns, headings, rows: Vec::new() }
    }

    pub fn record<const N: usize>(
        key: &str,
        title: impl Into<String>,
        fields: [(&str, Cell); N],
    ) -> Self {
        let (columns, row): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
        Self { layout: Layout::Record, rows: vec![row], ..Self::new(key, title, &columns) }
    }

    pub fn sideways(self) -> Self {
        Self { layout: Layout::Sideways, ..self }
    }

    pub fn has_rows(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Adds a row. Its first cell names it, and those left out at its end are empty.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let padded = cells.into_iter().chain(std::iter::repeat(Cell::Empty));
        self.rows.push(padded.take(self.columns.len()).collect());
    }
}
