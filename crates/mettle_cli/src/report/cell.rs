//! One value of a table.

use std::fmt;

use mettle_rules::{names::NameList, plumbing::short};

#[derive(Clone, Debug)]
pub enum Cell {
    Empty,
    Flag(bool),
    Text(String),
    Whole(i128),
    Number(f64),
    /// From 0 to 1. Scripts get it so, and people in per cent.
    Share(f64),
}

impl Cell {
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Whole(_) | Self::Number(_) | Self::Share(_))
    }

    /// An f32 by its own digits, so that 7.7 does not become 7.699999809265137.
    pub fn widen(value: f32) -> f64 {
        value.to_string().parse().unwrap_or(value.into())
    }
}

/// An array of cells, from values of any types that make one.
macro_rules! cells {
    ($($value:expr),*) => { [$($crate::report::Cell::from($value)),*] };
}
pub(crate) use cells;

macro_rules! conversions {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Cell {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
conversions!(bool => Flag, &str => Text, String => Text, f64 => Number);
conversions!(i32 => Whole, u32 => Whole, i64 => Whole, u64 => Whole);

impl From<f32> for Cell {
    fn from(value: f32) -> Self {
        Self::Number(Self::widen(value))
    }
}

impl From<NameList> for Cell {
    fn from(names: NameList) -> Self {
        let texts: Vec<_> = names.iter().map(|name| name.text()).collect();
        (!texts.is_empty()).then(|| texts.join(", ")).into()
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// As people read it.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::Text(text) => f.write_str(text),
            Self::Whole(whole) => write!(f, "{whole}"),
            Self::Number(number) => f.write_str(&short(*number)),
            Self::Share(share) if *share > 0.0 && *share < 0.00005 => f.write_str("<0.01%"),
            Self::Share(share) => write!(f, "{:.2}%", 100.0 * share),
        }
    }
}
