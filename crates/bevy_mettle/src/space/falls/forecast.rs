//! What a fall would cost.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::{
    damage::DamageType,
    falls::{FallCost, Landing},
    quen::Quen,
};

use super::FallTracker;
use crate::{
    combat::Swinging,
    life::{FallRulesOf, Wards},
};

/// What falls would cost entities with the rules, shields and resistances that they have now, for a HUD or an AI.
/// It does not know what surface they will land on.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn dares_to_jump(forecast: &FallForecast, goblin: Entity, metres: f32) -> bool {
///     forecast.from_height(goblin, metres, Landing::Plain).tier <= FallTier::Absorbed
/// }
/// ```
#[derive(SystemParam)]
pub struct FallForecast<'w, 's> {
    rules: FallRulesOf<'w, 's>,
    trackers: Query<'w, 's, &'static FallTracker>,
    shields: Query<'w, 's, &'static Quen>,
    swings: Query<'w, 's, &'static Swinging>,
    wards: Wards<'w, 's>,
}

impl FallForecast<'_, '_> {
    /// The cost of `entity`'s fall so far, were it to land now. `None` without a [`FallTracker`].
    pub fn so_far(&self, entity: Entity) -> Option<FallCost> {
        let tracker = self.trackers.get(entity).ok()?;
        let (own, swing) = (tracker.landing(), self.swings.get(entity));
        Some(self.from_height(entity, tracker.height(), swing.map_or(own, |it| it.0.landing(own))))
    }

    /// The heights in metres at which tiers 1, 2 and 3 end for `entity`, whether or not it is immune.
    pub fn tier_heights(&self, entity: Entity, landing: Landing) -> [f32; 3] {
        self.rules
            .of(entity)
            .tier_heights(landing, self.shields.get(entity).map_or(0.0, Quen::fraction))
    }

    /// The cost to `entity` of a fall of `height` metres.
    pub fn from_height(&self, entity: Entity, height: f32, landing: Landing) -> FallCost {
        let shield = self.shields.get(entity).map_or(0.0, Quen::fraction);
        if self.rules.is_immune(entity) {
            return FallCost::default();
        }
        let mut cost = self.rules.of(entity).cost(height, landing, shield);
        let factor = self.wards.of(entity).factor(DamageType::FALL, None);
        cost.health = (cost.health * factor as f32).min(1.0);
        cost
    }
}
