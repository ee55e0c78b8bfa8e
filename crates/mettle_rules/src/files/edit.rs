//! One changed value of a file.
#![allow(missing_docs, unused_variables)]

use std::path::PathBuf;

use super::{Catalogue, FileError};
use crate::{
    authored::{Defined, Gear},
    combat::{FighterSpec, RuleSet},
};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edit {
    pub path: String,
    pub old: Option<String>,
    pub new: Option<String>,
}
impl Edit {
    pub fn of_rules(old: &RuleSet, new: &RuleSet) -> Vec<Edit> {
        Vec::new()
    }
    pub fn of_item(name: &str, old: Option<&Gear>, new: &Gear) -> Vec<Edit> {
        Vec::new()
    }
    pub fn of_fighter(name: &str, old: Option<&FighterSpec>, new: &FighterSpec) -> Vec<Edit> {
        Vec::new()
    }
    pub fn of_definition<T: Defined>(name: &str, old: Option<&T>, new: Option<&T>) -> Vec<Edit> {
        Vec::new()
    }
    pub fn entry(&self) -> (&str, &str) {
        ("rules", "")
    }
    pub fn add_to(self, edits: &mut Vec<Edit>) {
        edits.push(self)
    }
}
impl Catalogue {
    pub fn with_edits(&self, edits: &[Edit]) -> Result<Catalogue, FileError> {
        Ok(self.clone())
    }
    pub fn rewritten(&self, edits: &[Edit]) -> Result<Vec<Rewrite>, FileError> {
        Ok(Vec::new())
    }
    pub fn edits_to(&self, other: &Catalogue) -> Vec<Edit> {
        Vec::new()
    }
    pub fn states(&self, section: &str, name: &str) -> bool {
        false
    }
}
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rewrite {
    pub path: PathBuf,
    pub before: Option<Vec<u8>>,
    pub after: Vec<u8>,
}
impl Rewrite {
    pub fn new(path: impl Into<PathBuf>, before: Option<Vec<u8>>, after: Vec<u8>) -> Self {
        Self { path: path.into(), before, after }
    }
    #[cfg(not(target_family = "wasm"))]
    pub fn write_all(all: &[Rewrite]) -> Result<(), FileError> {
        Ok(())
    }
}
