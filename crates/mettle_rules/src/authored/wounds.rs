//! The wounds that single parts have taken.

use super::body::LimbState;
use crate::base::{BodyPart, Shapes, Validate, derives::*, fraction};

tunable! {
    /// Gives each part of a fighter hit points of its own, so that wounds can cripple it. `Health`
    /// stays the pool of life and the source of Pain.
    ///
    /// ```
    /// # use mettle_rules::{anatomy::BodyPart, duel::*, harm::*, melee::LimbState, plumbing::*};
    /// let (rules, mut hero, mut wounds) = (RuleSet::default(), FighterSpec::default(), Wounds::default());
    /// let sheet = hero.sheet(&rules);
    /// let mut victim = Victim::new(Some(&mut hero.health), None, Some(&sheet));
    /// victim.wounds = Some(&mut wounds);
    /// wound(&rules.pain, Wound::new(Amount::Points(9.0), Some(BodyPart::LEFT_ARM)), &mut victim);
    /// assert_eq!(wounds.state(BodyPart::LEFT_ARM), LimbState::Unusable);
    /// ```
    pub struct Wounds: Component {
        /// Multiplies the hit points of each of its parts.
        pub sturdiness: f32 = 1.0, 0.001..=1000.0, "";
    } with {
        /// The parts that are not whole, in the order in which they were first hurt.
        pub(crate) hurt: Vec<HurtPart>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect), reflect(Default), type_path = "bevy_mettle")]
#[serde(default)]
pub(crate) struct HurtPart {
    pub part: BodyPart,
    /// Its hit points, out of `max`.
    pub left: f32,
    /// Its maximum when it last changed. Under a new maximum it keeps the fraction.
    pub max: f32,
    pub state: LimbState,
}

impl Default for HurtPart {
    fn default() -> Self {
        Self { part: BodyPart::TORSO, left: 1.0, max: 1.0, state: LimbState::Usable }
    }
}

impl HurtPart {
    pub fn fraction(&self) -> f32 {
        fraction(self.left, self.max)
    }
}

impl Wounds {
    /// What wounds have made of a part. It may have been authored worse.
    pub fn state(&self, part: BodyPart) -> LimbState {
        self.find(part).map_or(LimbState::Usable, |hurt| hurt.state)
    }

    /// The fraction of its hit points that a part has left, from 0 to 1.
    pub fn fraction(&self, part: BodyPart) -> f32 {
        self.find(part).map_or(1.0, HurtPart::fraction)
    }

    pub(crate) fn find(&self, part: BodyPart) -> Option<&HurtPart> {
        self.hurt.iter().find(|hurt| hurt.part == part)
    }
}

impl Validate for Wounds {
    const SHAPES: Shapes = Shapes::TheSheetAtTimes;

    fn keep_progress(&mut self, live: &Self, _old: Option<&Self>) {
        self.hurt.clone_from(&live.hurt);
    }
}
