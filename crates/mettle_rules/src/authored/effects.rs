//! The effects that are on a creature or an item.

mod saved;

use std::time::Duration;

use smallvec::SmallVec;

use super::{
    effect::{Effect, Stat},
    modifier::Modifier,
};
use crate::base::{
    Explain, Knobs, Name, NameList, Real, Repair, Shapes, Shared, Tunable, Validate, derives::*,
    nanos_in, seconds, titled,
};

/// Someone whom the rules remember, to give credit. In a game it is an `Entity`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Actor(pub u64);

/// The effects that are on a creature or an item. A `Bearer` changes them.
///
/// ```
/// # use mettle_rules::effects::Effects;
/// fn show(effects: &Effects) {
///     for effect in effects.iter() {
///         println!("{} ×{}, {:?} s left", effect.name, effect.stacks, effect.seconds_left);
///     }
/// }
/// ```
#[apply(saved_whole!)]
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", component(map_entities))]
#[serde(from = "saved::Effects", into = "saved::Effects")]
pub struct Effects {
    /// The effects that it has by nature, such as a troll's healing.
    pub own: NameList,
    /// The nanoseconds that have passed since the times in `borne` were right.
    pub(crate) unbooked: u64,
    /// The value of that at which something happens, or [`NEVER`].
    pub(crate) due_at: u64,
    /// It lies apart, since each tick reads the rest of every creature's.
    pub(crate) borne: Box<Borne>,
}

/// The moment of what is not going to happen.
pub(crate) const NEVER: u64 = u64::MAX;

impl Default for Effects {
    fn default() -> Self {
        Self { own: NameList::EMPTY, unbooked: 0, due_at: NEVER, borne: Box::default() }
    }
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Borne {
    /// Oldest first.
    pub active: SmallVec<[Active; 1]>,
    /// Its own and its worn effects that have been started, so that none starts twice.
    pub followed: Vec<Name>,
    /// The nanoseconds until a timed effect can make it helpless again.
    pub immune_for: u64,
}

/// One effect in force. Its times are in nanoseconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Active {
    pub name: Name,
    /// A copy, so that a creature is whole without the game's definitions.
    pub effect: Shared<Effect>,
    pub source: Option<Actor>,
    /// The stacks that requests, doses and wounds gave it.
    pub applied: u32,
    /// The stacks that nature and worn items give it.
    pub sustained: u32,
    pub left: Option<u64>,
    pub next_beat: u64,
    /// The time since the last beat, counted for each stack.
    pub unpaid: u64,
    /// Whether it is a timed Pain modifier. That has no name or definition: its source and the turns
    /// left are in `effect.pain`.
    #[serde(default)]
    pub is_modifier: bool,
}

impl Active {
    /// With no stack yet, and with its first beat after `beat` nanoseconds.
    pub fn new(name: Name, effect: Shared<Effect>, beat: u64) -> Self {
        Self {
            name,
            effect,
            source: None,
            applied: 0,
            sustained: 0,
            left: None,
            next_beat: beat,
            unpaid: 0,
            is_modifier: false,
        }
    }

    pub fn of_modifier(effect: Effect) -> Self {
        let new = Self::new(Name::new("Pain modifier"), Shared::new(effect), 0);
        Self { applied: 1, is_modifier: true, ..new }
    }

    pub fn is_called(&self, name: Name) -> bool {
        self.name == name && !self.is_modifier
    }

    pub fn is_modifier_from(&self, source: &str) -> bool {
        self.is_modifier && self.effect.pain.source == source
    }

    pub fn stacks(&self) -> u32 {
        let most = self.effect.stacks.min(Effect::MOST_STACKS);
        self.applied.saturating_add(self.sustained).min(most)
    }
}

/// One effect in force, as a HUD shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EffectStatus<'a> {
    /// What it is called.
    pub name: Name,
    /// How many have added up.
    pub stacks: u32,
    /// The seconds until it ends, if it is timed.
    pub seconds_left: Option<f32>,
    /// Who last applied it.
    pub source: Option<Actor>,
    /// What one stack of it does.
    pub effect: &'a Effect,
}

impl Effects {
    /// With this many different effects, a creature refuses another.
    pub const MOST: usize = 64;

    /// The effects of one who has these by nature.
    pub fn own<T: Into<Name>>(names: impl IntoIterator<Item = T>) -> Self {
        Self { own: NameList::new(names), ..Self::default() }
    }

    /// Each named effect in force, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = EffectStatus<'_>> {
        self.active().iter().filter(|active| !active.is_modifier).map(|active| EffectStatus {
            name: active.name,
            stacks: active.stacks(),
            seconds_left: active.left.map(|it| seconds(it.saturating_sub(self.unbooked)) as f32),
            source: active.source,
            effect: &active.effect,
        })
    }

    /// The effect called `name`, if it is in force.
    pub fn get(&self, name: impl Into<Name>) -> Option<EffectStatus<'_>> {
        let name = name.into();
        self.iter().find(|status| status.name == name)
    }

    /// Each timed Pain modifier in force, such as a medicine's, with the turns that it has left.
    pub fn modifiers(&self) -> impl Iterator<Item = &Modifier> {
        self.active().iter().filter(|active| active.is_modifier).map(|active| &active.effect.pain)
    }

    /// Whether no named effect is in force.
    pub fn is_empty(&self) -> bool {
        self.active().iter().all(|active| active.is_modifier)
    }

    /// Whether it has no room for another named effect.
    #[doc(hidden)]
    #[inline]
    pub fn is_full(&self) -> bool {
        self.active().len() >= Self::MOST && self.iter().count() >= Self::MOST
    }

    /// All that are in force, oldest first.
    #[inline]
    pub(crate) fn active(&self) -> &[Active] {
        &self.borne.active
    }

    /// Whether any of them gives a resistance or a weakness.
    pub(crate) fn resist(&self) -> bool {
        self.active().iter().any(|active| !active.effect.resistances.is_none())
    }

    /// Whether time would change anything.
    #[doc(hidden)]
    #[inline]
    pub fn is_timed(&self) -> bool {
        self.due_at != NEVER
    }

    /// Lets time pass, by one addition. If it returns true, an effect is due to harm, heal or end,
    /// which the next operation of a `Bearer` carries out.
    #[doc(hidden)]
    #[inline]
    pub fn pass(&mut self, time: Duration) -> bool {
        Self::passing(time)(self)
    }

    /// What does that to each of many.
    #[doc(hidden)]
    #[inline]
    pub fn passing(time: Duration) -> impl Fn(&mut Self) -> bool {
        let nanos = nanos_in(time);
        move |effects| {
            effects.is_timed() && {
                effects.unbooked = effects.unbooked.saturating_add(nanos);
                effects.unbooked >= effects.due_at
            }
        }
    }

    /// The nanoseconds until [`pass`](Self::pass) returns true.
    pub(crate) fn due_in(&self) -> Option<u64> {
        self.is_timed().then(|| self.due_at.saturating_sub(self.unbooked))
    }
}

/// `value` with the sums of `effects` for a stat, and then their factors.
pub(crate) fn affected<'a, I: Explain>(
    effects: impl IntoIterator<Item = &'a Active> + Clone,
    stat: Stat,
    mut value: Real<I>,
) -> Real<I> {
    // Far past any range, and yet two of it multiply to a finite number.
    const HUGE: f64 = 1e12;
    let label = |active: &Active| if I::SPELLS { active.name.text() } else { "" };
    for active in effects.clone() {
        let sum = stat.0(&active.effect).0 * f64::from(active.stacks());
        value = value.if_it_counts(|it| it + I::real(label(active), sum));
    }
    for active in effects {
        let factor = stat.0(&active.effect).1;
        if factor != 1.0 {
            value =
                value * I::real(label(active), libm::pow(factor, active.stacks().into()).min(HUGE));
            value.value = value.value.clamp(-HUGE, HUGE);
        }
    }
    value
}

impl Knobs for Effects {}

impl Validate for Effects {
    const SHAPES: Shapes = Shapes::TheSheetAtTimes;

    fn rest_is_sound(&self) -> bool {
        self.active().iter().all(|it| it.effect.is_sensible() && it.effect.rest_is_sound())
    }

    fn mend_rest(&mut self) -> Vec<Repair> {
        let effects = self.borne.active.iter_mut().map(|active| &mut active.effect);
        effects.flat_map(|it| [titled("Effect", it.repair()), it.mend_rest()].concat()).collect()
    }

    fn keep_progress(&mut self, live: &Self, _old: Option<&Self>) {
        *self = Self { own: self.own, ..live.clone() };
    }
}

#[cfg(feature = "bevy")]
mod entities {
    use bevy_ecs::entity::{Entity, EntityMapper, MapEntities};

    use super::{Actor, Effects};

    impl From<Entity> for Actor {
        fn from(entity: Entity) -> Self {
            Self(entity.to_bits())
        }
    }

    impl Actor {
        /// The entity that it stands for, which may have been despawned since.
        pub fn entity(self) -> Option<Entity> {
            Entity::try_from_bits(self.0)
        }
    }

    impl MapEntities for Effects {
        fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
            for active in &mut self.borne.active {
                let entity = active.source.and_then(Actor::entity);
                active.source = entity.map(|entity| mapper.get_mapped(entity).into());
            }
        }
    }
}
