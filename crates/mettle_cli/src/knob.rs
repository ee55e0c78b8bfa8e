//! The number that a sweep or a search varies.

use anyhow::{Error, Result, ensure};
use mettle_rules::{
    duel::Side,
    files::Catalogue,
    plumbing::{FieldPath, NumberField, ron_number},
};

use crate::{matchup::Matchup, report::short};

pub struct Knob {
    pub path: String,
    pub field: NumberField,
}

impl Knob {
    pub fn find(catalogue: &Catalogue, matchup: &Matchup, path: &str) -> Result<Self> {
        let field = FieldPath::parse(path)
            .and_then(|path| path.number(catalogue, matchup.first(path.side.unwrap_or(Side::A))));
        Ok(Self { path: path.to_owned(), field: field.map_err(Error::msg)? })
    }

    /// Refuses a value that is out of the field's range.
    pub fn check(&self, value: f64) -> Result<()> {
        let (info, written) = (&self.field.info, ron_number(value));
        let (label, min, max) = (self.label(), short(info.min), short(info.max));
        ensure!(info.allows(value), "{label}: it must be from {min} to {max}, not {written}");
        Ok(())
    }

    /// Its path and unit.
    pub fn label(&self) -> String {
        match self.field.info.unit {
            "" => self.path.clone(),
            unit => format!("{} ({unit})", self.path),
        }
    }
}

/// `value` to `count` significant digits.
pub fn digits(value: f64, count: usize) -> f64 {
    format!("{value:.*e}", count - 1).parse().unwrap_or(value)
}
