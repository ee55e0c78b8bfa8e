//! The tuning panel, over four fighters who swing at each other. The fallen get up again.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_timer};
use bevy_mettle::{action::*, inspector::InspectorPanel, prelude::*};
use bevy_rapier3d::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((
            DefaultPlugins,
            RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(),
        ))
        .add_plugins(MettlePlugins::default().with_preset(Preset::Action))
        .add_plugins((MettleAssetsPlugin, MettleInspectorPlugin))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, act.run_if(on_timer(Duration::from_secs(3))))
        .run()
}

fn spawn(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut panel: ResMut<InspectorPanel>,
) {
    let view = Transform::from_xyz(1.6, 5.0, 7.0).looking_at(vec3(1.6, 0.0, -0.5), Vec3::Y);
    commands.spawn((Camera3d::default(), Msaa::Off, view));

    let file = assets.load("hunt.mettle.ron");
    let clay = MeshMaterial3d(materials.add(Color::srgb(0.9, 0.8, 0.7)));
    let (trunk, head) = (meshes.add(Capsule3d::new(0.3, 0.8)), meshes.add(Sphere::new(0.16)));
    let mut fighter = |name, at: Vec3, facing| {
        let place = Transform::from_translation(at).looking_to(facing, Vec3::Y);
        let head = (
            (Mesh3d(head.clone()), clay.clone(), Transform::from_xyz(0.0, 0.88, 0.0)),
            (Collider::ball(0.16), Sensor, Hitbox::new(BodyPart::HEAD)),
        );
        let trunk = (Mesh3d(trunk.clone()), clay.clone(), Collider::capsule_y(0.4, 0.3));
        commands.spawn((FighterFrom::new(file.clone(), name), place, trunk, children![head])).id()
    };
    panel.subject = Some(fighter("hunter", vec3(-0.7, 0.0, 1.0), Vec3::X));
    panel.opponent = Some(fighter("troll", vec3(0.7, 0.0, 1.0), Vec3::NEG_X));
    fighter("scorpion", vec3(-0.5, 0.0, -3.2), Vec3::X);
    fighter("ghost", vec3(0.5, 0.0, -3.2), Vec3::NEG_X);
    (panel.draw_reach, panel.draw_arcs, panel.draw_hitboxes) = (true, true, true);
    commands.spawn((DirectionalLight::default(), view));
}

fn act(fighters: Query<(Entity, Has<Dead>), With<Fighter>>, mut commands: Commands) {
    for (fighter, is_dead) in &fighters {
        match is_dead {
            true => commands.write_message(Revive::new(fighter, 1.0)),
            false => commands.write_message(Swing::new(fighter)),
        };
    }
}
