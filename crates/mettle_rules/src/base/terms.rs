//! The terms that make each derived value, for the balance tool and the panel to print.
//!
//! A formula is written once, over numbers that can spell themselves out. When nobody asks for the
//! terms they carry no text, and the formula compiles to plain arithmetic.

mod arithmetic;
mod explain;
mod page;

pub(crate) use arithmetic::{Real, Whole};
pub use explain::short;
pub(crate) use explain::{Explain, Spelling};
pub(crate) use page::Page;
pub use page::{Figure, Line, Subject};
