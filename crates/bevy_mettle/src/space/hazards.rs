//! Places that keep an effect on whoever is in them.

use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};
use mettle_rules::{effects::Actor, names::Name};
use serde::{Deserialize, Serialize};

use super::{
    scene::{ColliderIn, Engine, Lookout, PhysicsSchedules, Scene, Traveller},
    targeting::{Owners, advice_without_physics},
};
use crate::{
    base::{Mirror, Step, Warnings},
    combat::Swinging,
    life::{Credit, Manner, Vitals},
};

/// A cast this long, in the world's units, meets only what it starts in.
const NO_WAY: f32 = 1e-5;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let has_no_engine = |schedules: Res<PhysicsSchedules>| schedules.0.is_empty();
    let warn = warn_without_physics.run_if(has_no_engine).ambiguous_with_all();
    app.add_systems(schedule, warn.in_set(Step::Expose));
}

/// Has hazards find who is in them, in the worlds of `E`.
pub(crate) fn serve<E: Engine>(app: &mut App, schedule: InternedScheduleLabel) {
    let expose = expose::<E>.run_if(any_with_component::<Hazard>);
    // Only one engine answers.
    app.add_systems(schedule, expose.in_set(Step::Expose).ambiguous_with(Step::Expose));
}

/// Keeps an effect on each fighter and `Attackable` that touches this entity's colliders, which are
/// usually sensors. The effect runs out after they have left, and this entity is credited with its
/// harm. One that is a fighter's child spares that fighter.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::action::*;
/// fn light_the_pit(commands: &mut Commands, sensor: Entity) {
///     commands.entity(sensor).insert(Hazard::new("burning"));
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[non_exhaustive]
pub struct Hazard {
    /// The name of the effect.
    pub effect: Name,
}

impl Hazard {
    /// A hazard that keeps the effect of this name.
    pub fn new(effect: impl Into<Name>) -> Self {
        Self { effect: effect.into() }
    }
}

fn warn_without_physics(
    hazards: Query<Entity, (Added<Hazard>, Without<Mirror>)>,
    warnings: Warnings,
) {
    for hazard in &hazards {
        let advice = advice_without_physics("`ModifyEffects`");
        warnings.of_setup(
            hazard,
            "hazard",
            format_args!("its Hazard cannot find anyone: {advice}"),
        );
    }
}

fn expose<E: Engine>(
    (mut lookout, owners): (Lookout<E>, Owners),
    hazards: Query<(Entity, &Hazard), Without<Mirror>>,
    swings: Query<&Swinging>,
    (mut vitals, warnings): (Vitals, Warnings),
) {
    lookout.look();
    let mut exposed = Vec::new();
    for (hazard, &Hazard { effect }) in &hazards {
        let Some(scene) = lookout.scene(hazard) else { continue };
        let mut regions = owners.own_colliders(&scene, hazard).peekable();
        if regions.peek().is_none() {
            warnings.once(hazard, "hazard", "its Hazard holds nobody while it has no `Collider`");
        }
        for region in regions {
            let place = region.pose.translation.to_array().map(f32::to_bits);
            within(&scene, region, |other| {
                let target = owners.target_on(&scene, other).map(|(target, _)| target);
                exposed.extend(target.map(|target| (target, effect, place, hazard)));
            });
        }
    }
    // Each creature's effects start in an order that owes nothing to the query's.
    exposed.sort_unstable();
    exposed.dedup_by_key(|&mut (target, effect, ..)| (target, effect));
    for (target, effect, _, hazard) in exposed {
        let is_spared = swings.get(target).is_ok_and(Swinging::is_invulnerable)
            || owners.lineage(hazard).any(|holder| holder == target);
        if !is_spared {
            vitals.bear(target, Manner::Aloud, Credit::to(Some(hazard), 0), |bearer, _| {
                bearer.keep(effect, Some(Actor::from(hazard)));
            });
        }
    }
}

/// Visits each collider that reaches into `region`.
fn within<S: Scene>(scene: &S, region: ColliderIn<S>, mut visit: impl FnMut(&ColliderIn<S>)) {
    let (bounds, shape, pose) = (region.bounds(), region.shape, region.pose);
    let region = Traveller::Shape { shape, pose, leaves_freely: false };
    if (bounds.min + bounds.max).is_finite() {
        scene.near(bounds, |other| {
            if other.met_by(region, Vec3::Y, NO_WAY).is_some() {
                visit(&other);
            }
        });
    }
}
