//! The lines of an explained sheet.

use std::marker::PhantomData;

use super::{Explain, Real, Whole, arithmetic::Term};
use crate::base::{
    anatomy::{BodyPart, Limb},
    names::Name,
};

/// What a [`Line`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// The whole fighter.
    Fighter,
    /// One arm, with what it holds.
    Arm(Limb),
    /// One part of the body.
    Part(BodyPart),
    /// One natural weapon.
    Weapon(Name),
}

/// The value of a [`Line`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// A whole number.
    Whole(i128),
    /// Any other number.
    Number(f64),
    /// A word.
    Word(&'static str),
    /// The item in the arm's hand, whose name the rules do not know.
    HeldItem,
}

/// One derived value, with the terms that make it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// What it is about.
    pub subject: Subject,
    /// What the manual calls it, such as "dodge value".
    pub name: &'static str,
    /// Its value.
    pub value: Figure,
    /// Its formula with the numbers filled in, or a remark; empty if there is nothing to say.
    pub terms: String,
}

impl From<f64> for Figure {
    fn from(value: f64) -> Self {
        Self::Number(value)
    }
}

macro_rules! whole_figures {
    ($($whole:ty),*) => {$(
        impl From<$whole> for Figure {
            fn from(value: $whole) -> Self {
                Self::Whole(value.into())
            }
        }
    )*};
}
whole_figures!(i32, u32, u64);

/// Where a sheet's formulas are written down. Without ink it stays empty, and costs nothing.
pub(crate) struct Page<I> {
    pub subject: Subject,
    pub lines: Vec<Line>,
    ink: PhantomData<I>,
}

impl<I: Explain> Page<I> {
    pub fn new() -> Self {
        Self { subject: Subject::Fighter, lines: Vec::new(), ink: PhantomData }
    }

    /// Writes down a value that has a remark in place of a formula.
    pub fn note<R: Into<String>>(
        &mut self,
        name: &'static str,
        value: impl Into<Figure>,
        remark: impl FnOnce() -> R,
    ) {
        if I::SPELLS {
            let (subject, value, terms) = (self.subject, value.into(), remark().into());
            self.lines.push(Line { subject, name, value, terms });
        }
    }

    /// Writes down `value`, which is what `term` comes to, and returns it.
    pub fn enter<V: Into<Figure> + Copy, T>(
        &mut self,
        name: &'static str,
        value: V,
        term: Term<T, I>,
    ) -> V {
        self.note(name, value, || term.ink.read().text);
        value
    }

    pub fn real(&mut self, name: &'static str, term: Real<I>) -> f64 {
        self.enter(name, term.value, term)
    }

    pub fn whole(&mut self, name: &'static str, term: Whole<I>) -> u32 {
        self.enter(name, term.narrow(), term)
    }
}
