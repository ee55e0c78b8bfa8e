//! Telling a game when a `FallTracker` cannot work.

use bevy::{
    ecs::{
        entity_disabling::Disabled,
        system::{StaticSystemParam, SystemParam},
    },
    prelude::*,
};
use mettle_rules::falls::Hover;

use super::{FallTracker, OwnGravity};
use crate::{
    base::{Dimensions, Frames, Mirror, Plane, Warnings},
    space::scene::HOW_TO_GET_PHYSICS,
};

/// How many frames a game has to add a body and its colliders, which may come with a scene.
const GRACE_FRAMES: u32 = 60;

/// Trackers that have not been found in working order yet, each with its frames of grace left.
#[derive(Resource, Default)]
pub(crate) struct Newcomers(Vec<(Entity, u32)>);

/// An engine's look at how an entity is put together.
pub(crate) trait Embodiment: SystemParam {
    const DIMENSIONS: Dimensions;

    /// Whether the engine's gravity does not pull on it.
    fn is_weightless(engine: &Self::Item<'_, '_>, entity: Entity) -> bool;

    /// What to add so that its falls can be measured, if anything.
    fn lack(engine: &Self::Item<'_, '_>, entity: Entity) -> Option<&'static str>;
}

/// Who has an engine's collider component, `C`.
#[derive(SystemParam)]
pub(crate) struct Shapes<'w, 's, C: Component> {
    colliders: Query<'w, 's, (), With<C>>,
    children: Query<'w, 's, &'static Children>,
}

impl<C: Component> Shapes<'_, '_, C> {
    pub fn is_on(&self, entity: Entity) -> bool {
        self.colliders.contains(entity)
    }

    /// What to add to a rigid body that has no shape.
    pub fn lack(&self, body: Entity) -> Option<&'static str> {
        let shaped =
            self.is_on(body) || self.children.iter_descendants(body).any(|it| self.is_on(it));
        (!shaped).then_some("add a `Collider` to it or to a child")
    }
}

pub(super) fn any_newcomer(newcomers: Res<Newcomers>) -> bool {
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
    let advice = format_args!("{HOW_TO_GET_PHYSICS}, or report falls with `Harm::fall`");
    for (entity, _) in newcomers.0.drain(..) {
        let text = format_args!("its FallTracker cannot measure anything: {advice}");
        warnings.of_setup(entity, "tracker", text);
    }
}

/// Has each new tracker checked by the engine that the app was found to have.
pub(crate) fn check_newcomers_with<E: Embodiment + 'static>(schedules: &mut Schedules) {
    schedules.add_systems(Last, check_newcomers::<E>.run_if(any_newcomer).ambiguous_with_all());
}

fn check_newcomers<E: Embodiment + 'static>(
    mut newcomers: ResMut<Newcomers>,
    trackers: Query<(), With<FallTracker>>,
    floating: Query<(), (With<Hover>, Without<OwnGravity>)>,
    (engine, frames): (StaticSystemParam<E>, Res<Frames>),
    warnings: Warnings,
) {
    newcomers.0.retain_mut(|(entity, grace)| {
        if !frames.is_in(E::DIMENSIONS, *entity) {
            return true;
        }
        let lack = match floating.contains(*entity) && E::is_weightless(&engine, *entity) {
            _ if frames.of(*entity).plane == Plane::TopDown => {
                Some("nothing falls in `Plane::TopDown`, so give the engine gravity or insert `Plane::SideOn`")
            }
            true => Some("its `GravityScale` is 0, so add an `OwnGravity` that says how it falls"),
            false => E::lack(&engine, *entity),
        };
        let Some(lack) = lack.filter(|_| trackers.contains(*entity)) else { return false };
        *grace -= 1;
        if *grace == 0 {
            let text = format_args!("its FallTracker cannot measure anything: {lack}");
            warnings.once(*entity, "tracker", text);
        }
        *grace > 0
    });
}
