//! Falls: measuring them in rapier's world, and charging for the landing.

mod components;
#[cfg(feature = "rapier3d")]
mod rapier;
mod tracker;

use bevy::{ecs::system::SystemParam, prelude::*};
pub use components::{Cushion, FallImmune, Hover, OwnFallRules};
use mettle_rules::falls::FallCost;
#[cfg(all(feature = "rapier3d", feature = "ggrs"))]
pub(crate) use rapier::Probe;
pub use tracker::{FallTracker, Landed};

use crate::{cues::Cues, plugins::combat_schedule, prelude::*, schedule::Step};

/// Measures the falls of each [`FallTracker`], in whichever schedule rapier runs in, and turns
/// their landings into harm. `Harm::fall` needs neither this plugin nor rapier.
#[derive(Clone, Copy, Debug, Default)]
pub struct FallPlugin;

impl Plugin for FallPlugin {
    fn build(&self, app: &mut App) {
        let schedule = combat_schedule(app);
        app.add_message::<Landed>()
            .add_systems(schedule, charge_landings.in_set(Step::ChargeFalls));
        #[cfg(feature = "rapier3d")]
        rapier::build(app);
        #[cfg(not(feature = "rapier3d"))]
        app.add_observer(|add: On<Add, FallTracker>| {
            warn_once!(
                "{}: a FallTracker measures nothing without bevy_mettle's `rapier3d` feature; \
                 enable it, or report falls with `Harm::fall`",
                add.entity
            );
        });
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

/// What falls would cost entities with the rules and shields that they have now, for a HUD or an AI.
/// It does not know what surface they will land on.
#[derive(SystemParam)]
pub struct FallForecast<'w, 's> {
    rules: FallRulesOf<'w, 's>,
    trackers: Query<'w, 's, &'static FallTracker>,
    shields: Query<'w, 's, &'static Quen>,
}

impl FallForecast<'_, '_> {
    /// The cost of `entity`'s fall so far, were it to land now. `None` without a [`FallTracker`].
    pub fn so_far(&self, entity: Entity) -> Option<FallCost> {
        let tracker = self.trackers.get(entity).ok()?;
        Some(self.from_height(entity, tracker.height(), tracker.landing()))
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
        self.rules.of(entity).cost(height, landing, shield)
    }
}

fn charge_landings(
    mut trackers: Query<(Entity, &mut FallTracker), Changed<FallTracker>>,
    mut harm: ResMut<PendingHarm>,
    mut landings: MessageWriter<Landed>,
    mut cues: Cues,
) {
    trackers.iter_mut().for_each(|(entity, mut tracker)| {
        if tracker.unpaid.is_empty() && tracker.cushioned.is_none() {
            return;
        }
        if let Some(height) = tracker.cushioned.take() {
            cues.write(entity, Cue::Cushioned, None, height);
        }
        for mut landed in tracker.unpaid.drain(..) {
            // A tracker can be cloned onto another entity.
            landed.entity = entity;
            landings.write(landed);
            let amount = Amount::Fall { height: landed.effective_height, landing: landed.landing };
            let mut fall = Harm::of(entity, amount).at(landed.place);
            fall.source = landed.cause;
            harm.push(fall);
        }
    });
}
