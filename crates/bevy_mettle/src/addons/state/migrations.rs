//! Types that only earlier versions saved. Each turns into today's state as it is loaded.

use bevy::prelude::*;
use mettle_rules::plumbing::Timeline;

use crate::combat::Swinging;

pub(super) fn build(app: &mut App) {
    app.register_type::<Recovering>().add_observer(become_a_swing);
}

/// The seconds left of an attack that a network client asked for, as 0.1 saved them.
#[derive(Component, Reflect, Default)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
struct Recovering(f32);

fn become_a_swing(insert: On<Insert, Recovering>, mut commands: Commands) {
    commands.entity(insert.entity).queue_silenced(|mut fighter: EntityWorldMut| {
        if let Some(Recovering(left)) = fighter.take().filter(|old: &Recovering| old.0 > 0.0) {
            fighter.insert(Swinging(Timeline::recovering(left)));
        }
    });
}
