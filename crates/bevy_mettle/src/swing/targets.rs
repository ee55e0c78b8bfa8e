//! Whom a swing reaches.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::{
    parry::{
        query::{DefaultQueryDispatcher, Ray},
        shape::Ball,
    },
    prelude::{
        DefaultRapierContext, RapierContextColliders, RapierContextEntityLink,
        RapierContextSimulation, RapierRigidBodySet,
    },
    rapier::prelude::{Collider, ColliderHandle, Pose, QueryFilter},
};
use mettle_rules::melee::AttackOptions;

use crate::{places::Places, prelude::*};

#[derive(SystemParam)]
pub(super) struct Targets<'w, 's> {
    rules: Res<'w, RealTimeRules>,
    contexts: Query<
        'w,
        's,
        (
            &'static RapierContextSimulation,
            &'static RapierContextColliders,
            &'static RapierRigidBodySet,
        ),
    >,
    default_context: Query<'w, 's, Entity, With<DefaultRapierContext>>,
    links: Query<'w, 's, &'static RapierContextEntityLink>,
    fighters: Query<'w, 's, (&'static CombatSheet, &'static Body, Has<Dead>), With<Fighter>>,
    parents: Query<'w, 's, &'static ChildOf>,
    places: Places<'w, 's>,
    /// Each fighter reached, with the nearest point on it and the distance to that.
    found: Local<'s, Vec<(Entity, Vec3, f32)>>,
}

/// Whether `offset` lies within the arc of `degrees` in front of `pose`, seen from above.
fn in_front(pose: &GlobalTransform, offset: Vec3, degrees: f32) -> bool {
    let [forward, up] =
        [Vec3::NEG_Z, Vec3::Y].map(|axis| pose.affine().transform_vector3(axis).normalize_or(axis));
    let level = offset.reject_from_normalized(up).try_normalize();
    degrees >= 360.0
        || level.is_none_or(|level| level.dot(forward) >= ops::cos(degrees.to_radians() / 2.0))
}

impl Targets<'_, '_> {
    /// An attack on each living fighter that the swing reaches, nearest first.
    pub fn find(
        &mut self,
        attacker: Entity,
        options: &AttackOptions,
    ) -> impl Iterator<Item = Attack> {
        let mut found = std::mem::take(&mut *self.found);
        found.clear();
        let origin = self.gather(attacker, options, &mut found).unwrap_or_default();
        found.sort_unstable_by_key(|&(_, point, distance)| {
            (distance.to_bits(), point.to_array().map(f32::to_bits))
        });
        *self.found = found;

        let (places, field_of_view) = (&self.places, self.rules.field_of_view);
        self.found.iter().map(move |&(target, point, _)| {
            let mut attack = Attack::new(attacker, target).at(point);
            attack.options = *options;
            attack.attacker_unseen = places
                .pose(target)
                .is_some_and(|pose| !in_front(&pose, origin - pose.translation(), field_of_view));
            attack
        })
    }

    /// The fighter that a collider is part of.
    fn owner(&self, collider: &Collider) -> Option<Entity> {
        let entity = RapierContextColliders::entity_from_collider(collider);
        std::iter::once(entity)
            .chain(self.parents.iter_ancestors(entity))
            .find(|&entity| self.fighters.contains(entity))
    }

    /// Fills `found`, and returns the point from which the swing comes.
    fn gather(
        &self,
        attacker: Entity,
        options: &AttackOptions,
        found: &mut Vec<(Entity, Vec3, f32)>,
    ) -> Option<Vec3> {
        let context = self
            .links
            .get(attacker)
            .map(|link| link.0)
            .ok()
            .or_else(|| self.default_context.single().ok())?;
        let (simulation, colliders, bodies) = self.contexts.get(context).ok()?;
        let (sheet, body, _) = self.fighters.get(attacker).ok()?;
        let pose = self.places.pose(attacker)?;

        // From the middle of its colliders, since a model's origin is often at its feet.
        let own_body =
            bodies.entity2body().get(&attacker).and_then(|&handle| bodies.bodies.get(handle));
        let handles = own_body
            .into_iter()
            .flat_map(|body| body.colliders())
            .chain(colliders.entity2collider().get(&attacker));
        let own = handles
            .filter_map(|&handle| colliders.colliders.get(handle))
            .filter(|own| !own.is_sensor());
        let bounds = own.clone().map(Collider::compute_aabb).map(|aabb| (aabb.mins, aabb.maxs));
        let bounds = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let origin = bounds.map_or(pose.translation(), |(mins, maxs)| mins.midpoint(maxs));

        let striking = sheet
            .arms
            .iter()
            .filter(|&(limb, _)| options.own_values.is_some() || options.strikes_with(sheet, limb));
        let reach = striking.map(|(_, arm)| self.rules.reach(body, arm)).fold(0.0, f32::max);
        let ball = Ball::new(reach * simulation.integration_parameters.length_unit);
        if !origin.is_finite() {
            return None;
        }

        let is_wall = |_: ColliderHandle, collider: &Collider| self.owner(collider).is_none();
        let mut walls = QueryFilter::new().exclude_sensors().predicate(&is_wall);
        walls.groups = own.clone().next().map(Collider::collision_groups);
        let queries = |filter| {
            simulation.broad_phase.as_query_pipeline(
                &DefaultQueryDispatcher,
                &bodies.bodies,
                &colliders.colliders,
                filter,
            )
        };
        let (solids, walls) = (queries(QueryFilter::new().exclude_sensors()), queries(walls));

        for (_, collider) in solids.intersect_shape(Pose::from_translation(origin), &ball) {
            let Some(target) = self.owner(collider).filter(|&target| target != attacker) else {
                continue;
            };
            let point = collider.shape().project_point(collider.position(), origin, true).point;
            let (offset, dead) =
                (point - origin, self.fighters.get(target).is_ok_and(|(.., dead)| dead));
            if dead
                || !in_front(&pose, offset, self.rules.arc)
                || walls.cast_ray(&Ray::new(origin, offset), 1.0, true).is_some()
            {
                continue;
            }
            let reached = (target, point, offset.length());
            match found.iter_mut().find(|(known, ..)| *known == target) {
                Some(known) if reached.2 < known.2 => *known = reached,
                Some(_) => {}
                None => found.push(reached),
            }
        }
        Some(origin)
    }
}
