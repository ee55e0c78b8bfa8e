//! Rules, definitions, items, medicines and fighters in `*.mettle.ron` files, and the built-in armoury.
//!
//! ```
//! use mettle_rules::files::Catalogue;
//!
//! let text = r#"(
//!     version: 1,
//!     rules: (preset: Ivan, pain: (healing: 4)),
//!     items: { "runed sword": (like: "iron long sword", enchantment: 2) },
//!     fighters: { "hero": (like: "human", equipment: (right_hand: "runed sword")) },
//! )"#;
//! let catalogue = Catalogue::parse("game.mettle.ron", text.as_bytes())?;
//! assert_eq!(catalogue.rules().pain.healing, 4.0);
//! assert_eq!(catalogue.fighter("hero")?.equipment[0].gear.item.enchantment, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bodies;
mod brackets;
mod catalogue;
mod components;
mod describe;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod document;
mod draft;
mod edit;
mod editing;
mod effects;
mod error;
mod field_path;
mod fields;
mod fighter;
mod items;
mod moves;
mod narrow;
mod nearest;
mod node;
mod paths;
mod rewrite;
mod section;
mod set;
mod setting;
mod slots;
mod splice;
mod syntax;
mod targets;
mod texts;
mod tree;
mod warnings;
mod write;
mod write_definitions;

pub use catalogue::Catalogue;
pub use edit::Edit;
pub use error::{FileError, UnknownName};
pub use rewrite::Rewrite;
pub use set::FileSet;
pub use targets::{Freedom, Target};
pub use warnings::Warning;

pub use crate::combat::RuleSet;

/// What the crate's `plumbing` exports from here.
pub(crate) mod plumbing {
    pub use super::{
        error::NumberField, field_path::FieldPath, nearest::did_you_mean, set::MAX_FILE_BYTES,
        slots::slot_key, write::ron_number,
    };
}

/// The format version that is written, and the newest that is read.
const VERSION: u64 = 1;
