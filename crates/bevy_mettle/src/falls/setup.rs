//! Telling a game when a `FallTracker` cannot work.

use bevy::{
    ecs::{
        entity_disabling::Disabled,
        system::{StaticSystemParam, SystemParam},
    },
    prelude::*,
};
use mettle_rules::falls::Hover;

use super::FallTracker;
use crate::{mirror::Mirror, warnings::Warnings};

/// How many frames a game has to add a body and its colliders, which may come with a scene.
const GRACE_FRAMES: u32 = 60;

/// Trackers that have not been found in working order yet, each with its frames of grace left.
#[derive(Resource, Default)]
pub(crate) struct Newcomers(Vec<(Entity, u32)>);

/// An engine's look at how an entity is put together.
pub(crate) trait Embodiment: SystemParam {
    /// What to add so that its falls can be measured, if anything.
    fn lack(engine: &Self::Item<'_, '_>, entity: Entity) -> Option<&'static str>;
}

pub(crate) fn any_newcomer(newcomers: Res<Newcomers>) -> bool {
    !newcomers.0.is_empty()
}

pub(super) fn welcome(
    add: On<Add, (FallTracker, Hover)>,
    mut trackers: Query<&mut FallTracker, (Allow<Disabled>, Without<Mirror>)>,
    mut newcomers: ResMut<Newcomers>,
) {
    if let Ok(mut tracker) = trackers.get_mut(add.entity) {
        newcomers.0.push((add.entity, GRACE_FRAMES));
        // So that a landing allocates nothing.
        tracker.unpaid.reserve_exact(1);
    }
}

pub(super) fn warn_without_physics(mut newcomers: ResMut<Newcomers>, warnings: Warnings) {
    let advice = if cfg!(feature = "rapier3d") {
        "add `RapierPhysicsPlugin` to the app"
    } else {
        "enable bevy_mettle's `rapier3d` feature, or report falls with `Harm::fall`"
    };
    for (entity, _) in newcomers.0.drain(..) {
        let text = format_args!("its FallTracker cannot measure anything: {advice}");
        warnings.of_setup(entity, "tracker", text);
    }
}

pub(crate) fn check_newcomers<E: Embodiment + 'static>(
    mut newcomers: ResMut<Newcomers>,
    trackers: Query<(), With<FallTracker>>,
    engine: StaticSystemParam<E>,
    warnings: Warnings,
) {
    newcomers.0.retain_mut(|(entity, grace)| {
        let lack = E::lack(&engine, *entity).filter(|_| trackers.contains(*entity));
        let Some(lack) = lack else { return false };
        *grace -= 1;
        if *grace == 0 {
            let text = format_args!("its FallTracker cannot measure anything: {lack}");
            warnings.once(*entity, "tracker", text);
        }
        *grace > 0
    });
}
