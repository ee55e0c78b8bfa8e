//! What every command gives: tables, which print as text, JSON or CSV.

mod cell;
mod machine;
mod text;

use anyhow::Result;
pub use cell::Cell;
pub use mettle_rules::terms::short;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Json,
    Csv,
}

impl Format {
    pub fn render(self, tables: &[Table]) -> Result<String> {
        match self {
            Self::Text => Ok(text::render(tables)),
            Self::Json => machine::json(tables),
            Self::Csv => machine::csv(tables),
        }
    }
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
    title: String,
    layout: Layout,
    columns: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(key: &str, title: impl Into<String>, columns: &[&str]) -> Self {
        let columns = columns.iter().map(|name| name.replace(' ', "_")).collect();
        let (key, title) = (key.replace(' ', "_"), title.into());
        Self { key, title, layout: Layout::Rows, columns, rows: Vec::new() }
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

    /// Adds a row. Its first cell names it.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(cells.into_iter().collect());
    }
}
