//! Falls and a swing on avian, with no window. A knight, who is moved with `MoveAndSlide`, jumps down
//! onto a tower, and kicks a dynamic body off it.

use avian3d::prelude::*;
use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_mettle::{action::*, prelude::*};

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default()))
        .add_plugins(MettlePlugins::default().with_preset(Preset::Action))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, move_characters)
        .add_systems(Update, swing_on_landing);
    // `App::run` would do this.
    app.finish();
    (0..6 * 64).for_each(|_| app.update());

    let mut dead = app.world_mut().query_filtered::<&Name, With<Dead>>();
    assert_eq!(dead.single(app.world()).unwrap().as_str(), "Bandit");
}

fn spawn(mut commands: Commands) {
    for (size, y) in [(Vec3::new(60.0, 1.0, 60.0), -0.5), (Vec3::new(3.0, 20.0, 3.0), 10.0)] {
        let shape = Collider::cuboid(size.x, size.y, size.z);
        commands.spawn((RigidBody::Static, shape, Transform::from_xyz(0.0, y, 0.0)));
    }
    let person = |name, y: f32, z| {
        let shape = (Collider::capsule(0.4, 1.0), Transform::from_xyz(0.0, y + 0.9, z));
        (Name::new(name), FallTracker::default(), shape)
    };
    commands.spawn((
        (person("Knight", 23.0, 0.0), BuiltIn::fighter("knight")),
        (RigidBody::Kinematic, CustomPositionIntegration),
    ));
    commands.spawn((
        (person("Bandit", 20.0, -1.0), Fighter::default(), Health::new(100.0)),
        Guard::new(Decision::Never, Decision::Never),
        (RigidBody::Dynamic, LockedAxes::ROTATION_LOCKED),
    ));
}

fn move_characters(
    mut characters: Query<
        (Entity, &Collider, &mut Transform, &mut LinearVelocity),
        With<CustomPositionIntegration>,
    >,
    (slide, gravity, time): (MoveAndSlide, Res<Gravity>, Res<Time>),
) {
    for (entity, shape, mut pose, mut velocity) in &mut characters {
        let moved = slide.move_and_slide(
            shape,
            pose.translation,
            pose.rotation,
            velocity.0 + gravity.0 * time.delta_secs(),
            time.delta(),
            &MoveAndSlideConfig::default(),
            &SpatialQueryFilter::from_excluded_entities([entity]),
            |_| MoveAndSlideHitResponse::Accept,
        );
        (pose.translation, velocity.0) = (moved.position, moved.projected_velocity);
    }
}

fn swing_on_landing(
    mut landings: MessageReader<Landed>,
    names: Query<&Name>,
    mut swings: MessageWriter<Swing>,
) -> Result {
    for landed in landings.read() {
        let name = names.get(landed.entity)?;
        println!("{name} falls {:.1} m.", landed.height);
        if name.as_str() == "Knight" {
            swings.write(Swing::new(landed.entity).with_move("kick"));
        }
    }
    Ok(())
}
