//! Making coloured shapes, from which everything in the sandbox is built.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};
use bevy_rapier3d::prelude::Collider;

pub const STONE: Srgba = Srgba::rgb(0.62, 0.6, 0.57);
pub const WOOD: Srgba = Srgba::rgb(0.5, 0.33, 0.18);
pub const LEATHER: Srgba = Srgba::rgb(0.3, 0.19, 0.12);
pub const STEEL: Srgba = Srgba::rgb(0.8, 0.83, 0.88);
pub const STRAW: Srgba = Srgba::rgb(0.9, 0.76, 0.33);
pub const BRASS: Srgba = Srgba::rgb(0.85, 0.63, 0.2);

pub fn plugin(app: &mut App) {
    app.init_resource::<Paints>();
}

/// A shape with its colour and its place.
pub type Part = (Mesh3d, MeshMaterial3d<StandardMaterial>, Transform);

#[derive(Resource, Default)]
struct Paints(HashMap<[u8; 4], Handle<StandardMaterial>>);

#[derive(SystemParam)]
pub struct Workshop<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
    paints: ResMut<'w, Paints>,
}

impl Workshop<'_> {
    pub fn part(&mut self, shape: impl Into<Mesh>, colour: Srgba, place: Transform) -> Part {
        let paint = self.paints.0.entry(colour.to_u8_array()).or_insert_with(|| {
            let perceptual_roughness =
                if colour == STEEL || colour.alpha < 1.0 { 0.3 } else { 0.9 };
            self.materials
                .add(StandardMaterial { perceptual_roughness, ..Color::from(colour).into() })
        });
        (Mesh3d(self.meshes.add(shape)), MeshMaterial3d(paint.clone()), place)
    }

    /// A box that can be stood on.
    pub fn block(&mut self, size: Vec3, colour: Srgba, centre: Vec3) -> (Part, Collider) {
        let part = self.part(Cuboid::from_size(size), colour, Transform::from_translation(centre));
        (part, Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0))
    }
}

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

/// A cylinder with few sides, which is cheap to draw.
pub fn rod(radius: f32, length: f32) -> Mesh {
    Cylinder::new(radius, length).mesh().resolution(10).build()
}

pub fn ball(radius: f32) -> Mesh {
    Sphere::new(radius).mesh().uv(14, 10)
}

pub fn limb(radius: f32, length: f32) -> Mesh {
    Capsule3d::new(radius, length).mesh().longitudes(10).latitudes(6).build()
}

/// A cone with flat faces.
pub fn spire(radius: f32, height: f32, sides: u32) -> Mesh {
    let cone = Cone { radius, height }.mesh().resolution(sides).build();
    cone.with_duplicated_vertices().with_computed_flat_normals()
}
