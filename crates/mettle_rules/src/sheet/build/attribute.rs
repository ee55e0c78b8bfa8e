//! An attribute under effects.

use crate::{
    authored::{Active, Stat, affected},
    base::{Explain, Real},
};

/// The range of every attribute.
const LEVELS: (f64, f64) = (1.0, 1000.0);

/// An attribute after training, and the effects on it.
#[derive(Clone, Copy)]
pub(crate) struct Attribute<'a> {
    pub trained: u32,
    pub stat: Stat,
    pub effects: &'a [Active],
}

impl Attribute<'_> {
    pub fn level(self) -> u32 {
        if self.effects.is_empty() { self.trained } else { self.terms::<()>().value as u32 }
    }

    /// To the nearest level.
    pub fn terms<I: Explain>(self) -> Real<I> {
        affected(self.effects, self.stat, I::real("", self.trained))
            .if_it_counts(|it| (it + 0.5).floor().real())
            .if_it_counts(|it| it.at_least(LEVELS.0))
            .if_it_counts(|it| it.at_most(LEVELS.1))
    }
}
