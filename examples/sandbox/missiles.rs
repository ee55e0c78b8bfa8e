//! Arrows and bombs in flight. The plugin flies the arrows, and the sandbox lobs the bombs.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_mettle::action::*;

use crate::{Play, walker::GRAVITY, workshop::*};

/// The name of both the missile and its blast.
const BOMB: &str = "bomb";
const BOMB_SECONDS: f32 = 0.9;
const LIFETIME_SECONDS: f32 = 4.0;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, fly.in_set(Play::Move)).add_observer(fletch).add_observer(land);
}

/// Moves an entity through the air for a few seconds, and then despawns it.
#[derive(Component)]
#[require(Visibility)]
pub struct Flight {
    /// In m/s.
    velocity: Vec3,
    age: f32,
}

impl Flight {
    pub fn thrown(velocity: Vec3) -> Self {
        Self { velocity, age: 0.0 }
    }
}

/// A bomb that is lobbed from one place to another.
pub fn bomb(shop: &mut Workshop, thrower: Entity, from: Vec3, to: Vec3) -> impl Bundle {
    let velocity = (to - from) / BOMB_SECONDS + Vec3::Y * GRAVITY * BOMB_SECONDS / 2.0;
    (
        (Missile::new(BOMB, thrower), Flight::thrown(velocity)),
        shop.part(ball(0.16), Srgba::rgb(0.1, 0.1, 0.12), Transform::from_translation(from)),
        children![shop.glow(ball(0.07), Srgba::rgb(1.0, 0.7, 0.2), at(0.0, 0.2, 0.0))],
    )
}

/// The archer's move has spawned the missile, and the plugin flies it.
fn fletch(
    add: On<Add, Missile>,
    missiles: Query<&Missile>,
    mut shop: Workshop,
    mut commands: Commands,
) {
    if missiles.get(add.entity).is_ok_and(Missile::is_flown) {
        let along = |z| at(0.0, 0.0, z).with_rotation(Quat::from_rotation_x(-FRAC_PI_2));
        commands.entity(add.entity).insert((
            Visibility::default(),
            children![
                shop.part(rod(0.018, 0.9), WOOD, along(0.45)),
                shop.part(spire(0.05, 0.16, 4), STEEL, along(0.0)),
                shop.glow(spire(0.07, 0.25, 3), Srgba::WHITE, along(0.8)),
            ],
        ));
    }
}

fn fly(
    time: Res<Time>,
    mut flying: Query<(Entity, &mut Flight, &mut Transform)>,
    mut commands: Commands,
) {
    for (entity, mut flight, mut place) in &mut flying {
        flight.age += time.delta_secs();
        if flight.age > LIFETIME_SECONDS {
            commands.entity(entity).try_despawn();
        } else if place.translation.y > 0.0 {
            flight.velocity.y -= GRAVITY * time.delta_secs();
            place.translation += flight.velocity * time.delta_secs();
        }
    }
}

fn land(landed: On<MissileLanded>, mut blasts: MessageWriter<Blast>, mut commands: Commands) {
    if landed.missile.text() == BOMB {
        blasts.write(Blast::new(BOMB, landed.place + Vec3::Y * 0.2).by(landed.shooter));
    }
    commands.entity(landed.entity).try_despawn();
}
