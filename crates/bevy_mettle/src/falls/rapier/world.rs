//! One rapier context, as the measuring sees it.

use std::f32::consts::FRAC_1_SQRT_2;

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_rapier3d::{
    parry::{
        query::{DefaultQueryDispatcher, ShapeCastOptions},
        shape::Shape,
    },
    prelude::{
        RapierConfiguration, RapierContextColliders, RapierContextSimulation, RapierRigidBodySet,
        SimulationToRenderTime, TimestepMode,
    },
    rapier::prelude::{
        Collider, ColliderHandle, ColliderSet, ContactManifold, NarrowPhase, Pose, QueryFilter,
        RigidBody, RigidBodySet, SolverFlags,
    },
};
use mettle_rules::falls::{FallRules, FallSample, Footing};

/// How many loose bodies, one on another, are looked through for what holds them up.
const TALLEST_STACK: usize = 8;

/// Each context's unsimulated time before the step, which tells how often an interpolating one stepped.
#[derive(Resource, Default)]
pub(super) struct TimeOwed(pub Vec<(Entity, f32)>);

#[derive(QueryData)]
pub(super) struct Context {
    pub entity: Entity,
    pub owed: &'static SimulationToRenderTime,
    pub bodies: &'static RapierRigidBodySet,
    colliders: &'static RapierContextColliders,
    simulation: &'static RapierContextSimulation,
    configuration: &'static RapierConfiguration,
}

#[derive(Clone, Copy)]
pub(super) struct Physics<'a> {
    pub entity: Entity,
    pub bodies: &'a RigidBodySet,
    pub colliders: &'a ColliderSet,
    narrow_phase: &'a NarrowPhase,
    simulation: &'a RapierContextSimulation,
    /// The direction of gravity; zero without any.
    pub down: Vec3,
    /// In m/s².
    pub gravity: f32,
    /// How many metres one of the world's units is.
    pub metres: f32,
    /// The time simulated in this tick.
    pub seconds: f32,
    /// Whether the game has stopped physics.
    pub paused: bool,
    /// Whether this tick took more than one step, so that the contacts tell only of the last.
    pub several_steps: bool,
}

impl<'a> Physics<'a> {
    pub fn new(
        context: ContextItem<'a, '_>,
        mode: TimestepMode,
        delta: f32,
        owed: &TimeOwed,
    ) -> Self {
        let parameters = &context.simulation.integration_parameters;
        let (seconds, steps) = match mode {
            _ if !context.configuration.physics_pipeline_active => (0.0, 0),
            TimestepMode::Fixed { substeps, .. } | TimestepMode::Variable { substeps, .. } => {
                (parameters.dt, substeps)
            }
            TimestepMode::Interpolated { dt, time_scale, substeps } => {
                let before = owed
                    .0
                    .iter()
                    .find(|(entity, _)| *entity == context.entity)
                    .map_or(0.0, |owed| owed.1);
                let ticks = ((before + delta - context.owed.diff) / dt).round();
                (ticks * dt * time_scale, (ticks as usize).saturating_mul(substeps))
            }
        };
        let (down, gravity) = context.configuration.gravity.normalize_and_length();
        let metres = parameters.length_unit.recip();
        Self {
            entity: context.entity,
            bodies: &context.bodies.bodies,
            colliders: &context.colliders.colliders,
            narrow_phase: &context.simulation.narrow_phase,
            simulation: context.simulation,
            down: if gravity > 0.0 { down } else { Vec3::ZERO },
            gravity: gravity * metres,
            metres,
            seconds,
            paused: !context.configuration.physics_pipeline_active,
            several_steps: steps > 1,
        }
    }

    /// What `shape` meets first when it moves `reach` metres along `down`.
    pub fn cast(
        &self,
        shape: &dyn Shape,
        pose: Pose,
        down: Vec3,
        reach: f32,
        filter: QueryFilter,
    ) -> Option<Touch> {
        if !(reach.is_finite() && pose.translation.is_finite()) {
            return None;
        }
        let options = ShapeCastOptions {
            max_time_of_impact: reach / self.metres,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
            ..default()
        };
        let broad_phase = &self.simulation.broad_phase;
        let queries = broad_phase.as_query_pipeline(
            &DefaultQueryDispatcher,
            self.bodies,
            self.colliders,
            filter.exclude_sensors(),
        );
        let (collider, hit) = queries.cast_shape(&pose, down, shape, options)?;
        Some(Touch {
            collider,
            normal: hit.normal1,
            place: hit.witness1,
            gap: hit.time_of_impact * self.metres,
        })
    }

    pub fn collider_entity(&self, collider: ColliderHandle) -> Option<Entity> {
        self.colliders.get(collider).map(RapierContextColliders::entity_from_collider)
    }

    pub fn body_entity(&self, collider: ColliderHandle) -> Option<Entity> {
        let body = self.bodies.get(self.colliders.get(collider)?.parent()?)?;
        Entity::try_from_bits(body.user_data as u64)
    }

    /// The downward speed of what was touched, in m/s.
    pub fn speed_at(&self, touch: &Touch, down: Vec3) -> f32 {
        let (mut collider, mut slowest) = (touch.collider, f32::INFINITY);
        // A crate gives way for a step under an impact, but can sink no faster than what it rests on.
        for _ in 0..TALLEST_STACK {
            let body = self
                .colliders
                .get(collider)
                .and_then(|collider| self.bodies.get(collider.parent()?));
            slowest =
                slowest.min(body.map_or(0.0, |body| {
                    body.velocity_at_point(touch.place).dot(down) * self.metres
                }));
            match body
                .filter(|body| body.is_dynamic() && slowest > 0.0)
                .and_then(|body| self.under(body, down))
            {
                Some(support) => collider = support,
                None => break,
            }
        }
        slowest
    }

    /// A collider that `body` rests on.
    fn under(&self, body: &'a RigidBody, down: Vec3) -> Option<ColliderHandle> {
        let mut contacts = self.contacts(body);
        contacts
            .find(|(_, normal, _)| -normal.dot(down) > FRAC_1_SQRT_2)
            .map(|(collider, ..)| collider)
    }

    /// The colliders of `body` that are no sensors.
    pub fn solid_colliders(
        &self,
        body: &'a RigidBody,
    ) -> impl Iterator<Item = &'a Collider> + use<'a> {
        let colliders = self.colliders;
        body.colliders().iter().filter_map(|&own| colliders.get(own)).filter(|own| !own.is_sensor())
    }

    /// Each solid contact of `body`: the other collider, the normal out of that, and the manifold.
    pub fn contacts(
        &self,
        body: &'a RigidBody,
    ) -> impl Iterator<Item = (ColliderHandle, Vec3, &'a ContactManifold)> + use<'a> {
        let narrow_phase = self.narrow_phase;
        body.colliders().iter().flat_map(move |&own| {
            narrow_phase.contact_pairs_with(own).flat_map(move |pair| {
                let (other, outward) = if pair.collider1 == own {
                    (pair.collider2, -1.0)
                } else {
                    (pair.collider1, 1.0)
                };
                // Meshes, heightfields and compounds keep their impulses only in the solver's manifolds.
                let solid = pair.solver_manifolds().iter().filter(|manifold| {
                    manifold.data.solver_flags.contains(SolverFlags::COMPUTE_IMPULSES)
                        && !manifold.data.solver_contacts.is_empty()
                });
                solid.map(move |manifold| (other, manifold.data.normal * outward, manifold))
            })
        })
    }
}

/// Something under a body.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub collider: ColliderHandle,
    /// Points out of it.
    pub normal: Vec3,
    pub place: Vec3,
    /// How far down the body had to go to meet it, in metres.
    pub gap: f32,
}

impl Touch {
    /// The cosine of its slope: 1 on the level, 0 for a wall.
    pub fn levelness(&self, down: Vec3) -> f32 {
        -self.normal.dot(down)
    }

    pub fn is_ground(&self, down: Vec3, steepest_radians: f32) -> bool {
        self.levelness(down) >= ops::cos(steepest_radians)
    }
}

/// The more level of two touches.
pub(super) fn more_level(a: Touch, b: Touch, down: Vec3) -> Touch {
    if b.levelness(down) > a.levelness(down) { b } else { a }
}

/// How one body moved in a step.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub sample: FallSample,
    /// The direction of this body's gravity.
    pub down: Vec3,
    /// The move, in the world's units.
    pub displacement: Vec3,
    /// Whether the game moved it far before the step.
    pub teleported: bool,
    /// What it touched.
    pub touch: Option<Touch>,
    /// Its descent as far as touchdown, if it touched ground.
    pub to_ground: Option<f32>,
}

impl Motion {
    /// A move through the air, at speeds in m/s. The game may have moved the body to `from` since `last`.
    #[inline]
    pub fn new(
        physics: &Physics,
        down: Vec3,
        last: Option<Vec3>,
        [from, to]: [Vec3; 2],
        speeds: [f32; 2],
        rules: &FallRules,
    ) -> Self {
        let mut sample = FallSample::default();
        sample.seconds = physics.seconds;
        sample.gravity = if down == Vec3::ZERO { 0.0 } else { physics.gravity };
        sample.descent = (to - from).dot(down) * physics.metres;
        [sample.speed_before, sample.speed_after] = speeds;
        let limit = rules.teleport_distance / physics.metres;
        // A centimetre's grace keeps rounding from counting as a teleport when the limit is 0.
        let teleported =
            last.is_some_and(|last| last.distance_squared(from) > limit * limit + 1e-4);
        Self { sample, down, displacement: to - from, teleported, touch: None, to_ground: None }
    }

    /// Whether something took a real share off the speed that gravity, scaled by `pull`, should have added.
    #[inline]
    pub fn was_held(&self, pull: f32, rules: &FallRules) -> bool {
        let FallSample { speed_before, speed_after, gravity, seconds, .. } = self.sample;
        speed_after - speed_before < (1.0 - rules.holding_share) * gravity * pull * seconds
    }

    pub fn touching(&mut self, physics: &Physics, touch: Touch, to_ground: Option<f32>) {
        (self.touch, self.to_ground) = (Some(touch), to_ground);
        self.sample.footing = Footing::Glancing;
        self.sample.ground_speed = physics.speed_at(&touch, self.down);
    }
}
