//! A fighter's resistances, with those of its effects and of what it wears.

use super::build::Build;
use crate::{
    authored::{Active, Resistances},
    base::Slot,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct ResistanceSheet {
    /// Against harm with no part.
    pub whole: Resistances,
    /// By the position of the part. It is empty where none differs from the whole.
    pub parts: Vec<Resistances>,
}

/// A creature's own resistances times those of its effects.
pub(crate) fn innate(own: Option<&Resistances>, effects: &[Active]) -> Resistances {
    let mut all = own.cloned().unwrap_or_default();
    for active in effects.iter().filter(|active| !active.effect.resistances.is_none()) {
        all.combine(&active.effect.resistances, active.stacks());
    }
    all
}

impl ResistanceSheet {
    /// `None` for a fighter that takes all damage as it comes.
    pub fn new(build: &Build) -> Option<Box<Self>> {
        let worn = |slot: &Slot| build.in_slot(*slot)?.resistances;
        let mut whole = innate(build.resistances, build.effects);
        let trinkets = Slot::ALL.iter().filter(|slot| slot.is_trinket());
        trinkets.filter_map(worn).for_each(|it| whole.combine(it, 1));

        let mut parts = Vec::new();
        if Slot::HUMANOID.iter().any(|slot| worn(slot).is_some()) {
            parts.extend(build.parts.iter().map(|part| {
                let shields = build.shields().filter_map(|gear| gear.resistances);
                let mut own = whole.clone();
                let over = part.shape.soothes.iter().filter_map(worn);
                over.chain(shields).for_each(|it| own.combine(it, 1));
                own
            }));
        }
        (!(whole.is_none() && parts.is_empty())).then(|| Box::new(Self { whole, parts }))
    }
}
