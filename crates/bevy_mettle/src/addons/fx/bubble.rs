//! The bubble around a `Quen`. It is fainter as the shield weakens, and flashes and ripples when hit.

use std::f32::consts::TAU;

use bevy::{ecs::entity::EntityHashSet, light::NotShadowCaster, prelude::*};
use mettle_rules::quen::Quen;

use super::FxSettings;
use crate::base::{Cue, VfxCue};

pub(super) const GOLD: Srgba = Srgba::rgb(1.0, 0.72, 0.15);
const FLASH_SECONDS: f32 = 0.6;

/// Fits the Quen bubble to an entity. Without it, the bubble suits a human whose origin is its middle.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BubbleShape {
    /// The bubble's centre, from the entity's origin, in its own units.
    pub offset: Vec3,
    /// The bubble's radius along each axis, in the entity's own units.
    pub radii: Vec3,
}

impl BubbleShape {
    /// A bubble with this centre and these radii.
    pub fn new(offset: Vec3, radii: Vec3) -> Self {
        Self { offset, radii }
    }
}

impl Default for BubbleShape {
    fn default() -> Self {
        Self::new(Vec3::ZERO, Vec3::new(0.9, 1.15, 0.9))
    }
}

/// It is no child of its owner, so that it is never saved or replicated with it.
#[derive(Component)]
pub(super) struct Bubble {
    owner: Entity,
    /// 1 when just cast or hit, falling to 0.
    flash: f32,
}

/// A faint ball in three dark hoops. Light alone would not show against sand or snow.
fn hooped_sphere() -> Mesh {
    let painted = |mesh: Mesh, colour: [f32; 4]| {
        let colours = vec![colour; mesh.count_vertices()];
        mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
    };
    let mut whole = painted(Sphere::new(1.0).mesh().uv(32, 18), [1.0, 1.0, 1.0, 0.22]);
    for third in [0.0, 1.0, 2.0] {
        let turn = Quat::from_euler(EulerRot::YXZ, third * TAU / 3.0, 0.9, 0.0);
        let hoop = Torus::new(0.995, 1.025).mesh().major_resolution(40).minor_resolution(4).build();
        // Both are lists of triangles with the same attributes.
        _ = whole.merge(&painted(hoop.rotated_by(turn), [0.6, 0.16, 0.0, 1.0]));
    }
    whole
}

/// Gives each shield that has something left a bubble, and no other.
pub(super) fn raise(
    settings: Res<FxSettings>,
    shields: Query<(Entity, &Quen), With<GlobalTransform>>,
    bubbles: Query<(Entity, &Bubble)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut commands: Commands,
    (mut sphere, mut bare): (Local<Option<Handle<Mesh>>>, Local<EntityHashSet>),
) {
    bare.clear();
    bare.extend(
        shields
            .iter()
            .filter(|(_, quen)| settings.bubbles && quen.remaining() > 0.0)
            .map(|(owner, _)| owner),
    );
    for (entity, bubble) in &bubbles {
        if !bare.remove(&bubble.owner) {
            commands.entity(entity).try_despawn();
        }
    }
    for &owner in bare.iter() {
        let mesh = sphere.get_or_insert_with(|| meshes.add(hooped_sphere())).clone();
        let material = materials.add(StandardMaterial {
            alpha_mode: AlphaMode::Blend,
            perceptual_roughness: 0.15,
            reflectance: 1.0,
            ..default()
        });
        commands.spawn((
            Bubble { owner, flash: 1.0 },
            Mesh3d(mesh),
            MeshMaterial3d(material),
            NotShadowCaster,
        ));
    }
}

pub(super) fn flash(
    time: Res<Time>,
    mut cues: MessageReader<VfxCue>,
    shields: Query<&Quen>,
    mut bubbles: Query<(&mut Bubble, &MeshMaterial3d<StandardMaterial>)>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut hit: Local<EntityHashSet>,
) {
    hit.clear();
    hit.extend(
        cues.read().filter(|cue| matches!(cue.cue, Cue::ShieldHit { .. })).map(|cue| cue.entity),
    );
    for (mut bubble, material) in &mut bubbles {
        if hit.contains(&bubble.owner) {
            bubble.flash = 1.0;
        }
        let strength = shields.get(bubble.owner).map_or(0.0, Quen::fraction);
        let colour = GOLD
            .mix(&Srgba::WHITE, 0.5 * bubble.flash)
            .with_alpha(0.35 + 0.45 * strength + 0.2 * bubble.flash);
        let outdated =
            materials.get(material).is_some_and(|material| material.base_color != colour.into());
        if outdated && let Some(mut material) = materials.get_mut(material) {
            material.base_color = colour.into();
            material.emissive = LinearRgba::from(GOLD) * (0.1 + 2.0 * bubble.flash);
        }
        bubble.flash = (bubble.flash - time.delta_secs() / FLASH_SECONDS).max(0.0);
    }
}

pub(super) fn follow(
    mut transforms: ParamSet<(crate::base::Places, Query<&mut Transform>)>,
    bubbles: Query<(Entity, &Bubble)>,
    shapes: Query<&BubbleShape>,
) {
    for (entity, bubble) in &bubbles {
        let Some(pose) = transforms.p0().drawn_pose(bubble.owner) else { continue };
        let shape = shapes.get(bubble.owner).copied().unwrap_or_default();
        let ripple = 0.12 * bubble.flash * ops::cos(18.0 * (1.0 - bubble.flash));
        let own = Transform::from_translation(shape.offset)
            .with_scale(shape.radii * (1.0 + Vec3::new(ripple, -ripple, ripple)));
        if let Ok(mut transform) = transforms.p1().get_mut(entity) {
            *transform = pose.compute_transform() * own;
        }
    }
}
