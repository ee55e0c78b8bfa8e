//! The camera, which orbits the player.

use bevy::{
    input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll},
    prelude::*,
    render::view::{ColorGrading, ColorGradingGlobal},
};
use bevy_mettle::inspector::{InspectorPanel, panel_has_pointer};
use bevy_rapier3d::prelude::*;

use crate::{controls::Controls, player::Player, scenery::SKY, walker::Walker};

pub fn plugin(app: &mut App) {
    app.insert_resource(View::default())
        .add_systems(Startup, spawn)
        .add_systems(Update, (drag.run_if(not(panel_has_pointer)), follow, clear_the_view).chain());
}

/// Angles are in radians.
#[derive(Resource, Clone, Copy)]
pub struct View {
    pub yaw: f32,
    /// How far it looks down.
    pub pitch: f32,
    /// In metres.
    pub distance: f32,
}

impl Default for View {
    fn default() -> Self {
        Self { yaw: -0.3, pitch: 0.26, distance: 7.0 }
    }
}

/// Scenery that is hidden while it is within so many metres of the line from the camera to the player.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct Obstruction(pub f32);

fn spawn(mut commands: Commands) {
    let falloff = FogFalloff::Linear { start: 35.0, end: 130.0 };
    commands.spawn((
        Camera3d::default(),
        // The usual one needs tables, which the page does not download.
        #[cfg(target_family = "wasm")]
        bevy::core_pipeline::tonemapping::Tonemapping::SomewhatBoringDisplayTransform,
        Projection::Perspective(PerspectiveProjection {
            fov: 55_f32.to_radians(),
            near: 0.25,
            ..default()
        }),
        DistanceFog { color: SKY, falloff, ..default() },
        ColorGrading {
            global: ColorGradingGlobal { post_saturation: 1.15, ..default() },
            ..default()
        },
        SpatialListener::new(0.3),
    ));
}

fn drag(
    buttons: Res<ButtonInput<MouseButton>>,
    motion: Res<AccumulatedMouseMotion>,
    scroll: Res<AccumulatedMouseScroll>,
    mut view: ResMut<View>,
) {
    if buttons.pressed(MouseButton::Right) {
        view.yaw -= 0.005 * motion.delta.x;
        view.pitch += 0.005 * motion.delta.y;
    }
    view.distance =
        (view.distance * 0.9_f32.powf(scroll.delta.y.clamp(-1.0, 1.0))).clamp(2.5, 30.0);
}

fn follow(
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
    (controls, panel): (Res<Controls>, Res<InspectorPanel>),
    mut view: ResMut<View>,
    player: Single<(&Walker, &Transform), With<Player>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Player>)>,
    physics: ReadRapierContext,
    walkers: Query<(), With<Walker>>,
) -> Result {
    view.yaw -= 2.2 * controls.look.x * time.delta_secs();
    view.pitch = (view.pitch - 1.4 * controls.look.y * time.delta_secs()).clamp(-0.5, 1.4);

    let head = player.0.shown_at(player.1, &fixed) + Vec3::Y * 0.7;
    let rotation = Quat::from_euler(EulerRot::YXZ, view.yaw, -view.pitch, 0.0);
    // Looking past the shoulder keeps the player clear of the panel.
    let boom = rotation * Vec3::new(if panel.open { 0.24 } else { 0.08 }, 0.0, 1.0) * view.distance;
    let is_scenery = |entity| !walkers.contains(entity);
    let filter = QueryFilter::new().exclude_sensors().predicate(&is_scenery);
    let clear =
        physics.single()?.cast_ray(head, boom, 1.0, true, filter).map_or(1.0, |hit| 0.9 * hit.1);
    **camera = Transform::from_translation(head + boom * clear).with_rotation(rotation);
    Ok(())
}

fn clear_the_view(
    player: Single<&Transform, With<Player>>,
    camera: Single<&Transform, With<Camera>>,
    mut obstructions: Query<(&Obstruction, &GlobalTransform, &mut Visibility)>,
) {
    let (eye, sight) = (camera.translation.xz(), (player.translation - camera.translation).xz());
    for (&Obstruction(radius), place, mut visibility) in &mut obstructions {
        let offset = place.translation().xz() - eye;
        let along = offset.dot(sight) / sight.length_squared();
        let is_in_the_way = along < 1.0 && offset.distance(sight * along.max(0.0)) < radius;
        visibility.set_if_neq(if is_in_the_way { Visibility::Hidden } else { default() });
    }
}
