//! The text of a formula, or the lack of it.

use super::{Real, Whole};

/// How tightly a text holds together, which decides where brackets go.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Binding {
    Sum,
    Product,
    #[default]
    Atom,
}

/// A formula in words and numbers.
#[derive(Clone, Default)]
pub(crate) struct Spelling {
    pub(super) text: String,
    pub(super) binding: Binding,
}

impl Spelling {
    pub fn atom(text: impl Into<String>) -> Self {
        Self { text: text.into(), binding: Binding::Atom }
    }

    /// The text, in brackets if it holds together less tightly than `needed`.
    pub(super) fn within(self, needed: Binding) -> String {
        if self.binding < needed { format!("({})", self.text) } else { self.text }
    }

    pub(super) fn join(self, sign: char, other: Self) -> Self {
        let (binding, right) = match sign {
            '+' => (Binding::Sum, Binding::Sum),
            '-' => (Binding::Sum, Binding::Product),
            '×' => (Binding::Product, Binding::Product),
            _ => (Binding::Product, Binding::Atom),
        };
        Self { text: format!("{} {sign} {}", self.within(binding), other.within(right)), binding }
    }

    pub(super) fn inside(self, function: &str) -> Self {
        Self::atom(format!("{function}({})", self.text))
    }

    pub(super) fn beside(self, other: Self) -> Self {
        Self::atom(format!("{}, {}", self.text, other.text))
    }

    fn labelled(label: &str, number: String) -> Self {
        Self::atom(if label.is_empty() { number } else { format!("{label} {number}") })
    }
}

/// What a formula is written with: [`Spelling`], or `()` for its value alone.
pub(crate) trait Explain: Clone {
    const SPELLS: bool;

    fn write(spell: impl FnOnce() -> Spelling) -> Self;

    fn read(self) -> Spelling;

    /// A number with its label, which may be empty.
    fn real(label: &str, value: impl Into<f64>) -> Real<Self> {
        let value = value.into();
        Real { value, ink: Self::write(|| Spelling::labelled(label, short(value))) }
    }

    /// A whole number with its label, which may be empty.
    fn whole(label: &str, value: impl Into<u64>) -> Whole<Self> {
        let value = value.into();
        Whole { value, ink: Self::write(|| Spelling::labelled(label, value.to_string())) }
    }
}

impl Explain for () {
    const SPELLS: bool = false;

    fn write(_: impl FnOnce() -> Spelling) {}

    fn read(self) -> Spelling {
        Spelling::default()
    }
}

impl Explain for Spelling {
    const SPELLS: bool = true;

    fn write(spell: impl FnOnce() -> Spelling) -> Self {
        spell()
    }

    fn read(self) -> Spelling {
        self
    }
}

/// A number to five significant digits, or to all of its whole digits.
pub fn short(number: f64) -> String {
    let rounded: f64 = format!("{number:.4e}").parse().unwrap_or(number);
    match number.abs() {
        0.0 => "0".to_owned(),
        1e-4..1e5 => rounded.to_string(),
        1e5..1e10 => format!("{number:.0}"),
        _ => format!("{rounded:e}"),
    }
}
