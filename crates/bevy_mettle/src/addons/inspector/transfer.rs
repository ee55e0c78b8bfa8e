//! What came of a Save or a Load, on a disk or in a browser.

use mettle_rules::files::{Catalogue, FileError};

pub(super) enum Transfer {
    /// With the sentence that says so.
    Saved(String),
    /// With the file's name.
    Read(String, Box<Catalogue>),
    /// With the cause.
    Failed(String),
}

impl Transfer {
    pub fn of_reading(name: String, read: Result<Catalogue, FileError>) -> Self {
        match read {
            Ok(catalogue) => Self::Read(name, Box::new(catalogue)),
            Err(error) => {
                Self::Failed(Vec::from_iter(error.all().iter().map(ToString::to_string)).join("\n"))
            }
        }
    }
}
