//! Taking a harm past resistances and the shield, and a fall through the four tiers of whoever fell.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::{
    falls::{FallRules, FallTier},
    harm::Amount,
    health::Health,
    plumbing::meet_defences,
    quen::{Quen, QuenRules},
    tunable::Tunable,
};
use serde::{Deserialize, Serialize};

use super::Harm;
use crate::base::{
    Cue, Cues, Flaw, Watched,
    derives::{apply, saved_marker},
};

/// Makes falls cost an entity nothing. Its landings are still reported.
#[apply(saved_marker!)]
pub struct FallImmune;

/// Fall rules for one entity, in place of the resource.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
pub struct OwnFallRules(pub FallRules);

impl Watched for OwnFallRules {
    fn makes_sense(&self) -> bool {
        self.0.is_sensible()
    }

    fn put_in_range(&mut self) -> Vec<Flaw> {
        Flaw::in_type("FallRules", self.0.repair())
    }
}

/// The rules that apply to each entity.
#[derive(SystemParam)]
pub(crate) struct FallRulesOf<'w, 's> {
    shared: Res<'w, FallRules>,
    own: Query<'w, 's, &'static OwnFallRules>,
    immune: Query<'w, 's, (), With<FallImmune>>,
}

impl FallRulesOf<'_, '_> {
    pub fn shared(&self) -> &FallRules {
        &self.shared
    }

    pub fn of(&self, entity: Entity) -> &FallRules {
        self.own.get(entity).map_or(&self.shared, |own| &own.0)
    }

    pub fn is_immune(&self, entity: Entity) -> bool {
        self.immune.contains(entity)
    }
}

#[derive(SystemParam)]
pub(super) struct Tiers<'w, 's> {
    quen_rules: Res<'w, QuenRules>,
    falls: FallRulesOf<'w, 's>,
}

impl Tiers<'_, '_> {
    /// Takes a harm past resistances of `factor` and past `shield`, and says whether anything is left to report.
    pub fn pass(
        &self,
        harm: &mut Harm,
        factor: f64,
        shield: Option<&mut Quen>,
        health: Option<&Health>,
        cues: &mut Cues,
    ) -> bool {
        let is_fall = matches!(harm.amount, Amount::Fall { .. });
        if is_fall && self.falls.is_immune(harm.target) {
            return false;
        }
        let rules = if is_fall { self.falls.of(harm.target) } else { self.falls.shared() };
        let shielded = meet_defences(harm.amount, factor, shield, health, &self.quen_rules, rules);
        if let Some(tier) = shielded.tier {
            if tier == FallTier::Harmless {
                return false;
            }
            harm.floor = harm.floor.max(rules.floor(tier));
            if !harm.bypass.cues {
                cues.write(harm.target, Cue::HardLanding, harm.place, harm.amount.value());
            }
        }
        if let Some(hit) = shielded.hit.filter(|hit| hit.broke || !harm.bypass.cues) {
            cues.write(harm.target, Cue::ShieldHit { broke: hit.broke }, harm.place, hit.amount);
        }
        if factor == 0.0 && shielded.resisted > 0.0 && !harm.bypass.cues {
            cues.write(harm.target, Cue::Resisted, harm.place, shielded.resisted);
        }
        harm.resisted += shielded.resisted;
        (harm.amount, harm.shield_hit, harm.tier) = (shielded.passed, shielded.hit, shielded.tier);
        true
    }
}
