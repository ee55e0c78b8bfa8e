//! The file format, the built-in armoury, and duels between the fighters of files.
#![cfg(feature = "files")]

mod armoury;
mod bodies;
mod corrections;
mod duels;
mod edit_properties;
mod edits;
mod effects;
mod format;
mod groups;
mod includes;
mod kills;
mod mistakes;
mod moves;
mod preset;
mod resistances;
mod tactics;
mod warnings;

use mettle_rules::files::{Catalogue, FileError};

/// Reads a file of version 1 with these other fields.
fn parse(fields: &str) -> Result<Catalogue, FileError> {
    Catalogue::parse("test.mettle.ron", format!("(version: 1,\n{fields})").as_bytes())
}
