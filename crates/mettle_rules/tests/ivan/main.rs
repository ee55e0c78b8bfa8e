//! `MeleeRules::ivan()` against the figures recorded from IVAN, which `tests/data/README.md`
//! describes. `METTLE_IVAN_DATA=DIR` reads the same file names from another folder.

mod arms;
mod beasts;
mod exchanges;
mod items;
mod matchup;
mod parts;
mod rules;
mod table;
mod traces;
