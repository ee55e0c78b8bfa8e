//! A bevy-tnua character floats on a spring, and so lands without touching the ground. `Hover` tells
//! the `FallTracker` how high it floats.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_tnua::{builtins::*, prelude::*};
use bevy_tnua_rapier3d::prelude::*;

const HEIGHT: f32 = 8.0;
const FLOAT_HEIGHT: f32 = 1.2;

#[derive(TnuaScheme)]
#[scheme(basis = TnuaBuiltinWalk)]
enum Moves {
    #[expect(dead_code, reason = "this character only falls")]
    Jump(TnuaBuiltinJump),
}

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default()))
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
        .add_plugins(TnuaControllerPlugin::<Moves>::new(FixedUpdate))
        .add_plugins((TnuaRapier3dPlugin::new(FixedUpdate), MettlePlugins::default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Startup, spawn)
        .add_systems(Update, report);
    (0..200).for_each(|_| app.update());

    let world = app.world_mut();
    let health = world.query::<&Health>().single(world).expect("there is one character");
    let cost = FallRules::default().cost(HEIGHT, Landing::Plain, 0.0).health;
    assert!((health.fraction() - (1.0 - cost)).abs() < 0.03, "the whole fall is charged, and once");
}

fn spawn(mut commands: Commands, mut configs: ResMut<Assets<MovesConfig>>) {
    let basis = TnuaBuiltinWalkConfig { float_height: FLOAT_HEIGHT, ..default() };
    let config = configs.add(MovesConfig { basis, jump: default() });
    commands.spawn((Collider::cuboid(20.0, 1.0, 20.0), Transform::from_xyz(0.0, -1.0, 0.0)));
    commands.spawn((
        (RigidBody::Dynamic, Collider::capsule_y(0.5, 0.4), LockedAxes::ROTATION_LOCKED),
        (TnuaController::<Moves>::default(), TnuaConfig::<Moves>(config)),
        (FallTracker::default(), Hover::new(FLOAT_HEIGHT), Health::new(100.0)),
        Transform::from_xyz(0.0, HEIGHT + FLOAT_HEIGHT, 0.0),
    ));
}

fn report(mut landings: MessageReader<Landed>, health: Single<&Health>) {
    for landed in landings.read() {
        println!("It fell {:.2} m, and has {:.0} Health left.", landed.height, health.current());
    }
}
