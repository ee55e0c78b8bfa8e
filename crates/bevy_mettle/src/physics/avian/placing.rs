//! A game may place an entity by its `Position` or by its `Transform`. Combat reads the second.

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemChangeTick},
    prelude::*,
};

use super::bevy_avian::prelude::{Physics, Position, Rotation};
use super::dimension::*;
use crate::space::{Missile, Steps};

/// Avian would copy these only after its next step.
pub(super) fn follow_positions(
    mut placed: Query<
        (Ref<Position>, Ref<Rotation>, &mut Transform, Option<&mut Missile>),
        Without<ChildOf>,
    >,
    (steps, ticks): (Res<Steps>, SystemChangeTick),
) {
    let (steps, now) = (steps.of(DIMENSIONS), ticks.this_run());
    placed.iter_mut().for_each(|(position, rotation, mut transform, missile)| {
        if !(steps.have_missed(&position, now) || steps.have_missed(&rotation, now)) {
            return;
        }
        // A new one takes its place from its `Transform`.
        let written = transform.last_changed();
        let leads = |changed, added| changed != added && !written.is_newer_than(changed, now);
        if leads(position.last_changed(), position.added())
            && !lower(transform.translation).abs_diff_eq(position.0, 1e-4)
        {
            transform.translation = lift_like(position.0, transform.translation);
            missile
                .into_iter()
                .for_each(|mut missile| missile.bypass_change_detection().place_anew());
        }
        if leads(rotation.last_changed(), rotation.added())
            && !transform.rotation.abs_diff_eq(Quat::from(*rotation), 1e-4)
        {
            transform.rotation = Quat::from(*rotation);
        }
    });
}

/// Avian would never hear of a move that was made while the entity was `Disabled`.
pub(super) fn notice_return(remove: On<Remove, Disabled>, mut commands: Commands) {
    commands.entity(remove.entity).queue_silenced(|mut entity: EntityWorldMut| {
        let (now, both) = (
            entity.world().read_change_tick(),
            entity.get_ref::<Position>().zip(entity.get_ref::<Transform>()),
        );
        if both.is_some_and(|(position, transform)| {
            position.0 != lower(transform.translation)
                && position.last_changed().is_newer_than(transform.last_changed(), now)
        }) {
            entity.get_mut::<Position>().iter_mut().for_each(Mut::set_changed);
        } else {
            entity.get_mut::<Transform>().iter_mut().for_each(Mut::set_changed);
        }
    });
}

pub(super) fn note_step(
    time: Res<Time<Physics>>,
    mut steps: ResMut<Steps>,
    ticks: SystemChangeTick,
) {
    steps.of_mut(DIMENSIONS).note(ticks.this_run(), time.delta_secs(), time.delta_secs() > 0.0);
}
