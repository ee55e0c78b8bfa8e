//! Finding an entity's rapier context, and the collider that its components describe.

use bevy::{
    ecs::{
        query::QueryData,
        system::{SystemParam, SystemParamItem},
    },
    prelude::*,
};

use super::bevy_rapier::{
    parry::shape::SharedShape,
    prelude::{
        Collider, ColliderDisabled, ColliderScale, CollisionGroups, DefaultRapierContext,
        RapierConfiguration, RapierContextEntityLink, RigidBody, RigidBodyDisabled, Sensor,
        SolverGroups,
    },
};
use super::dimension::*;
use super::{
    filter::Groups,
    mirror,
    scene::{Context, RapierScene},
};
use crate::{
    base::Dimensions,
    physics::parry::SUBDIVISIONS,
    space::{Authored, Engine},
};

pub(crate) struct Backend;

#[derive(QueryData)]
struct Shaped {
    collider: &'static Collider,
    scale: Option<&'static ColliderScale>,
    collision: Option<&'static CollisionGroups>,
    solver: Option<&'static SolverGroups>,
    is_sensor: Has<Sensor>,
}

#[derive(SystemParam)]
pub(crate) struct RapierWorlds<'w, 's> {
    contexts: Query<'w, 's, Context>,
    default: Query<'w, 's, (Entity, &'static RapierConfiguration), With<DefaultRapierContext>>,
    links: Query<'w, 's, &'static RapierContextEntityLink>,
    parents: Query<'w, 's, &'static ChildOf>,
    colliders: Query<'w, 's, Shaped, Without<ColliderDisabled>>,
    bodies: Query<'w, 's, (Entity, Has<RigidBodyDisabled>), With<RigidBody>>,
}

impl RapierWorlds<'_, '_> {
    fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.parents.iter_ancestors(entity))
    }
}

impl Engine for Backend {
    const DIMENSIONS: Dimensions = DIMENSIONS;

    type Param = RapierWorlds<'static, 'static>;
    type Shape = SharedShape;
    type Scene<'a> = RapierScene<'a>;
    type Collider = Collider;
    type Body = RigidBody;
    type Switches =
        (Collider, ColliderDisabled, RigidBodyDisabled, Sensor, CollisionGroups, SolverGroups);

    fn scene<'a>(all: &'a SystemParamItem<Self::Param>, entity: Entity) -> Option<RapierScene<'a>> {
        if all.contexts.is_empty() {
            return None;
        }
        let link = all.lineage(entity).find_map(|entity| Some(all.links.get(entity).ok()?.0));
        all.contexts
            .get(link.or_else(|| Some(all.default.single().ok()?.0))?)
            .ok()
            .map(RapierScene::new)
    }

    fn gravity(all: &SystemParamItem<Self::Param>) -> Vec3 {
        all.default.single().map_or(Vec3::ZERO, |(_, configuration)| lift(configuration.gravity))
    }

    fn authored(
        all: &SystemParamItem<Self::Param>,
        entity: Entity,
        scale: Vec3,
    ) -> Option<Authored<SharedShape>> {
        let own = all.colliders.get(entity).ok()?;
        let body = match all.bodies.iter_many(all.lineage(entity)).next() {
            Some((_, true)) => return None,
            body => body.map(|(body, _)| body),
        };
        let mut collider = own.collider.clone();
        let scale = lower(scale);
        let scale = match own.scale {
            Some(&ColliderScale::Absolute(own)) => own,
            Some(&ColliderScale::Relative(own)) => own * scale,
            None => scale,
        };
        collider.set_scale(scale, SUBDIVISIONS);
        mirror::mend(&mut collider);
        let collision = own.collision.copied().unwrap_or_default().into();
        let solver = own.solver.copied().unwrap_or_default().into();
        let filter = Groups { collision, solver, ..default() };
        Some(Authored { body, shape: collider.raw, is_sensor: own.is_sensor, filter })
    }
}
