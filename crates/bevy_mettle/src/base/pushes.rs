//! Pushes, from moves, missiles and blasts.

use bevy::{
    ecs::{entity::MapEntities, system::SystemParam},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::{
    cues::{Cue, Cues},
    places::Places,
};

/// The most that a move, a missile or a blast can state, in m/s. Far more would break the physics.
const FASTEST: f32 = 1000.0;

/// Written when a move, a missile or a blast pushes something. The physics engine adds the velocity
/// to a dynamic body; a game that moves its characters itself reads it here. A fall that follows is
/// credited to the source.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::action::*;
/// #[derive(Component)]
/// struct Momentum(Vec3);
///
/// fn knock_back(mut pushes: MessageReader<Pushed>, mut characters: Query<&mut Momentum>) {
///     for pushed in pushes.read() {
///         if let Ok(mut momentum) = characters.get_mut(pushed.entity) {
///             momentum.0 += pushed.velocity;
///         }
///     }
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct Pushed {
    /// Who is pushed.
    #[entities]
    pub entity: Entity,
    /// By whom.
    #[entities]
    pub source: Option<Entity>,
    /// The speed that it is given, in m/s.
    pub speed: f32,
    /// That speed with its direction, in the world's units a second. It is zero where there are no
    /// transforms to give a direction.
    pub velocity: Vec3,
    /// The tag of the request that led to it.
    pub tag: u64,
}

#[derive(SystemParam)]
pub(crate) struct Pusher<'w, 's> {
    pub places: Places<'w, 's>,
    pushes: MessageWriter<'w, Pushed>,
}

impl Pusher<'_, '_> {
    /// `direction` need not have a length of 1.
    pub fn push(
        &mut self,
        entity: Entity,
        (direction, speed): (Vec3, f32),
        (source, tag): (Option<Entity>, u64),
        cues: &mut Cues,
    ) {
        let (speed, frame) = (speed.min(FASTEST), self.places.frame(entity));
        let velocity = frame.way(direction).normalize_or_zero() * speed * frame.units;
        let velocity = if velocity.is_finite() { velocity } else { Vec3::ZERO };
        self.pushes.write(Pushed { entity, source, speed, velocity, tag });
        cues.write(entity, Cue::Push, None, speed);
    }
}
