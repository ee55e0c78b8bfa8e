//! `mettle check`.

use std::path::PathBuf;

use anyhow::Result;
use mettle_rules::files::{Catalogue, FileError};

use crate::report::{Format, Table};

/// Each file with its mistake.
pub struct Checked(Vec<(PathBuf, Option<FileError>)>);

impl Checked {
    pub fn new(files: Vec<PathBuf>) -> Self {
        Self(files.into_iter().map(|file| (file.clone(), Catalogue::read(file).err())).collect())
    }

    pub fn is_clean(&self) -> bool {
        self.0.iter().all(|(_, error)| error.is_none())
    }

    pub fn render(&self, format: Format) -> Result<String> {
        // Lines of `file:line:column: cause`, which editors can follow.
        let mut lines = String::new();
        let mut table = Table::new("files", "", &["file", "ok", "line", "column", "cause"]);
        for (file, error) in &self.0 {
            lines += &match error {
                Some(error) => format!("{error}\n"),
                None => format!("{}: ok\n", file.display()),
            };
            let position = error.as_ref().and_then(|error| error.position);
            table.row([
                file.display().to_string().into(),
                error.is_none().into(),
                position.map(|(line, _)| line as u64).into(),
                position.map(|(_, column)| column as u64).into(),
                error.as_ref().map(|error| error.cause.as_str()).into(),
            ]);
        }
        if format == Format::Text { Ok(lines) } else { format.render(&[table]) }
    }
}
