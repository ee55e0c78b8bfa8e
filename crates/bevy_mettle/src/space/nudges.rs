//! Changes to the velocities of dynamic bodies, from pushes, from moves that travel and from walking.

use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};
use serde::{Deserialize, Serialize};

use super::Steps;
use crate::{
    base::{Frames, Mirror, Pushed, Step},
    combat::{Carried, Swinging},
};

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let any_carried = |carried: Res<Carried>| !carried.is_empty();
    let any_travels = any_carried.or_else(any_with_component::<Travelling>);
    let systems = (carry.run_if(any_travels), pass_on_pushes.run_if(on_message::<Pushed>));
    app.add_message::<Nudge>()
        .init_resource::<Carried>()
        .add_systems(schedule, systems.chain_ignore_deferred().in_set(Step::Nudge));
}

/// Has the physics engine change the velocity of the dynamic body that `entity` is, or lives in.
#[derive(Message, Clone, Copy)]
pub(crate) struct Nudge {
    pub entity: Entity,
    pub change: Change,
}

/// Velocities are in the world's units a second.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    Add(Vec3),
    /// Has it go as fast along this, whatever it does across that.
    Carry(Vec3),
    /// Takes away what is left of this, which a wall may have taken already.
    Brake(Vec3),
    /// Brings its velocity across `up` nearer to `wanted`, by at most `most`.
    Walk {
        wanted: Vec3,
        up: Vec3,
        most: f32,
    },
}

impl Change {
    pub fn of(self, velocity: Vec3) -> Vec3 {
        let along = |way: Vec3| (way.normalize_or_zero(), velocity.dot(way.normalize_or_zero()));
        match self {
            Self::Add(more) => velocity + more,
            Self::Carry(wanted) => {
                let (direction, speed) = along(wanted);
                velocity - direction * speed + wanted
            }
            Self::Brake(given) => {
                let (direction, speed) = along(given);
                velocity - direction * speed.max(0.0).min(given.length())
            }
            Self::Walk { wanted, up, most } => {
                velocity.move_towards(wanted + up * velocity.dot(up), most)
            }
        }
    }
}

/// The velocity that a move gave its fighter in the last tick, in the world's units a second.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[component(storage = "SparseSet")]
#[type_path = "bevy_mettle"]
pub(crate) struct Travelling(Vec3);

fn pass_on_pushes(mut pushes: MessageReader<Pushed>, mut nudges: MessageWriter<Nudge>) {
    let nudge = |it: &Pushed| Nudge { entity: it.entity, change: Change::Add(it.velocity) };
    nudges.write_batch(pushes.read().map(nudge));
}

fn carry(
    swings: Query<(Entity, &Swinging), Without<Mirror>>,
    mut carried: ResMut<Carried>,
    travellers: Query<(Entity, &Travelling)>,
    (frames, steps): (Res<Frames>, Res<Steps>),
    mut nudges: MessageWriter<Nudge>,
    mut commands: Commands,
) {
    let velocity = |(entity, swing): (Entity, &Swinging)| {
        let frame = frames.of(entity);
        Some(swing.velocity() * frame.units * steps.of(frame.dimensions).haste())
            .filter(|it| *it != Vec3::ZERO && it.is_finite())
    };
    for (entity, &Travelling(given)) in &travellers {
        nudges.write(Nudge { entity, change: Change::Brake(given) });
        if swings.get(entity).ok().and_then(velocity).is_none() {
            commands.entity(entity).try_remove::<Travelling>();
        }
    }
    for (entity, wanted) in
        swings.iter_many(carried.drain(..)).filter_map(|it| Some((it.0, velocity(it)?)))
    {
        nudges.write(Nudge { entity, change: Change::Carry(wanted) });
        commands.entity(entity).try_insert(Travelling(wanted));
    }
}
