//! Where swings start and what they can strike, as the physics engine has it, for the panel to draw.

use std::f32::consts::TAU;

use bevy::{ecs::entity::EntityHashMap, math::bounding::BoundingVolume, prelude::*};
use mettle_rules::anatomy::BodyPart;

use super::Targets;
use crate::{
    base::Dimensions,
    space::{
        scene::{Collider, Engine, Lookout, Shape},
        targeting::Stand,
    },
};

const OUTLINE_POINTS: u8 = 32;

/// Fills in the [`Survey`], in `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Surveying;

#[derive(Resource, Default)]
pub(crate) struct Survey {
    pub wanted: Vec<Entity>,
    /// Where colliders are seen from, if their outlines are wanted.
    pub eye: Option<Vec3>,
    pub found: EntityHashMap<Surveyed>,
}

/// One fighter or prop, in the world's units.
pub(crate) struct Surveyed {
    /// Where its reach is measured from.
    pub origin: Vec3,
    /// What its body adds to that reach.
    pub front: f32,
    /// Each collider that it can be struck on, from the top, with the part that its hitbox names.
    pub outlines: Vec<(Option<BodyPart>, Vec<Vec3>)>,
}

pub(super) fn serve<E: Engine>(app: &mut App) {
    let is_wanted = |survey: Option<Res<Survey>>| survey.is_some_and(|it| !it.wanted.is_empty());
    app.add_systems(PostUpdate, survey::<E>.run_if(is_wanted).in_set(Surveying));
}

fn survey<E: Engine>(mut lookout: Lookout<E>, targets: Targets, survey: ResMut<Survey>) {
    let Survey { wanted, eye, found } = survey.into_inner();
    lookout.look();
    for &entity in &*wanted {
        let Some(scene) = lookout.scene(entity) else { continue };
        if let Some(Stand { origin, front, .. }) = targets.stand(&scene, entity) {
            let mut colliders = Vec::from_iter(targets.owners.own_colliders(&scene, entity));
            colliders.extend(targets.owners.home(&scene, entity));
            let outlines = colliders.into_iter().filter_map(|collider| {
                let (_, part) = targets.owners.target_on(&scene, &collider)?;
                let ahead = match scene.frame.dimensions {
                    Dimensions::Two => eye.map(|_| Vec3::NEG_Z),
                    Dimensions::Three => {
                        eye.map(|eye| Vec3::from(collider.bounds().center()) - eye)
                    }
                };
                Some((part, outline(&collider, ahead?.try_normalize()?)))
            });
            found.insert(entity, Surveyed { origin, front, outlines: outlines.collect() });
        }
    }
}

/// The convex outline of a collider, to one who looks along `ahead`.
fn outline(collider: &Collider<impl Shape>, ahead: Vec3) -> Vec<Vec3> {
    let bounds = collider.bounds();
    // From so far to the side, the nearest point is nearly the outermost.
    let (centre, far) = (Vec3::from(bounds.center()), 20.0 * bounds.half_size().length());
    let up = Vec3::Y.reject_from_normalized(ahead).normalize_or(Vec3::Z);
    let turned = |step| TAU * f32::from(step) / f32::from(OUTLINE_POINTS);
    let directions =
        (0..OUTLINE_POINTS).map(|step| Quat::from_axis_angle(ahead, turned(step)) * up);
    let nearest = |direction| collider.nearest_point(centre + direction * far);
    let mut points = Vec::from_iter(directions.map(nearest));
    points.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-3));
    points
}
