//! What effects make of a sheet's values. Each gets a line only where they change it.

use super::build::Attribute;
use crate::{
    authored::{Active, DamageType, Stat, affected},
    base::{Explain, NameList, Page},
};

/// The least that effects leave of speed.
const SLOWEST: f64 = 0.01;

/// Writes down how effects change an attribute, and returns its level if they do.
pub(super) fn note_attribute<I: Explain>(
    name: &'static str,
    attribute: Attribute,
    page: &mut Page<I>,
) -> Option<u32> {
    let changed = I::SPELLS && attribute.level() != attribute.trained;
    changed.then(|| page.enter(name, attribute.level(), attribute.terms()))
}

/// What a creature's `effects` make of its speed, which is otherwise 1.
pub(crate) fn speed_under(effects: &[Active]) -> f64 {
    affected(effects, Stat::SPEED, <()>::real("", 1.0)).value.max(SLOWEST)
}

/// The effects on a creature, and on the item that it strikes with.
#[derive(Clone, Copy)]
pub(super) struct Influence<'a> {
    pub creature: &'a [Active],
    pub item: &'a [Active],
}

impl<'a> Influence<'a> {
    fn all(self) -> impl DoubleEndedIterator<Item = &'a Active> + Clone {
        self.creature.iter().chain(self.item)
    }

    /// `plain` under the effects, which bring it no lower than `least`.
    pub fn on<I: Explain>(
        self,
        name: &'static str,
        stat: Stat,
        (plain, least): (f64, f64),
        page: &mut Page<I>,
    ) -> f64 {
        let value = affected(self.all(), stat, I::real("", plain));
        if value.value == plain {
            return plain;
        }
        page.real(name, value.if_it_counts(|it| it.at_least(least)))
    }

    pub fn speed<I: Explain>(self, page: &mut Page<I>) -> f64 {
        self.on("speed", Stat::SPEED, (1.0, SLOWEST), page)
    }

    /// Changes the to-hit, the damage and the action points of something that strikes.
    pub fn on_strikes<I: Explain>(
        self,
        (to_hit, damage, action_points): (&mut f64, &mut f64, &mut u32),
        page: &mut Page<I>,
    ) {
        if *damage <= 0.0 || self.all().next().is_none() {
            return;
        }
        *to_hit = self.on("to-hit with effects", Stat::TO_HIT, (*to_hit, 0.0), page);
        *damage = self.on("damage with effects", Stat::DAMAGE, (*damage, 0.0), page);
        let speed = self.speed(page);
        if speed != 1.0 {
            let time = I::real("", *action_points) / I::real("speed", speed);
            let time = time.if_it_counts(|it| it.at_least(1.0)).floor();
            *action_points = page.whole("action points with effects", time);
        }
    }

    /// The effects that a wound starts: its weapon's `own`, and then those of oils.
    pub fn on_wound(self, own: NameList) -> NameList {
        self.all().fold(own, |list, active| list.and(active.effect.on_wound))
    }

    /// The type of the item's newest effect that gives one, or else of the creature's, or `own`.
    pub fn damage_type(self, own: Option<DamageType>) -> DamageType {
        self.all().rev().find_map(|active| active.effect.damage_type).or(own).unwrap_or_default()
    }
}
