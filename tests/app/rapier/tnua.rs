//! A character that floats on bevy-tnua's spring.

use bevy::prelude::*;
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_tnua::{builtins::*, prelude::*};
use bevy_tnua_rapier3d::prelude::*;

use crate::sim::{Sim, assert_near};

const FLOAT_HEIGHT: f32 = 1.2;

#[derive(TnuaScheme)]
#[scheme(basis = TnuaBuiltinWalk)]
enum Moves {
    Jump(TnuaBuiltinJump),
}

#[derive(Resource, Default)]
struct Jumping(bool);

fn control(mut characters: Query<&mut TnuaController<Moves>>, jumping: Res<Jumping>) {
    for mut controller in &mut characters {
        controller.initiate_action_feeding();
        if jumping.0 {
            controller.action(Moves::Jump(default()));
        }
    }
}

fn character_at(height: f32) -> (Sim, Entity) {
    let mut sim = Sim::built(|app| {
        app.insert_resource(TimestepMode::Fixed { dt: 1.0 / 60.0, substeps: 1 })
            .init_resource::<Jumping>();
        app.add_plugins((
            AssetPlugin::default(),
            RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(),
            MettlePlugins::default(),
        ));
        app.add_plugins((
            TnuaControllerPlugin::<Moves>::new(FixedUpdate),
            TnuaRapier3dPlugin::new(FixedUpdate),
        ));
        app.add_systems(FixedUpdate, control.in_set(TnuaUserControlsSystems));
    });
    sim.spawn((Collider::cuboid(20.0, 1.0, 20.0), Transform::from_xyz(0.0, -1.0, 0.0)));
    let config = sim.rules::<Assets<MovesConfig>>().add(MovesConfig {
        basis: TnuaBuiltinWalkConfig { float_height: FLOAT_HEIGHT, ..default() },
        jump: TnuaBuiltinJumpConfig { height: 2.0, ..default() },
    });
    let character = sim.spawn((
        (
            RigidBody::Dynamic,
            Collider::capsule_y(0.5, 0.4),
            LockedAxes::ROTATION_LOCKED,
            Transform::from_xyz(0.0, height + FLOAT_HEIGHT, 0.0),
        ),
        (TnuaController::<Moves>::default(), TnuaConfig::<Moves>(config)),
        (FallTracker::default(), Hover::new(FLOAT_HEIGHT), Health::new(100.0)),
    ));
    (sim, character)
}

#[test]
fn it_takes_the_damage_of_its_height() {
    for (height, health) in [(1.5, 100.0), (3.0, 100.0), (7.7, 66.7), (8.4, 33.3), (30.0, 0.0)] {
        let (mut sim, character) = character_at(height);
        sim.frames(300);
        assert_near(sim.one::<Landed>().height, height, 0.05);
        assert_near(sim.health(character), health, 2.4);
    }
}

#[test]
fn floating_is_no_fall_and_a_jump_is_one() {
    let (mut sim, character) = character_at(0.0);
    sim.frames(120);
    assert_eq!(sim.take::<Landed>(), []);
    let mut apex: f32 = 0.0;
    for frame in 0..180 {
        sim.rules::<Jumping>().0 = frame < 40;
        sim.update();
        apex = apex.max(sim.get::<Transform>(character).translation.y - FLOAT_HEIGHT);
    }
    assert!(apex > 1.5);
    assert_near(sim.one::<Landed>().height, apex, 0.05);
}
