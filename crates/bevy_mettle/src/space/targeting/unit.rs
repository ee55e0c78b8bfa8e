//! Telling a 2D game that has not said how many pixels a metre is.

use bevy::{
    ecs::{schedule::InternedScheduleLabel, system::StaticSystemParam},
    prelude::*,
};
use mettle_rules::melee::Body;

use super::Owners;
use crate::{
    base::{Dimensions, Step, Warnings},
    space::scene::{Engine, Scene, Steps},
};

/// A collider that is so many times as large as its creature is taken to be in pixels.
const TOO_LARGE: f32 = 4.0;
/// How many creatures are tried in a tick, until one has a collider.
const MOST_TRIED: usize = 8;

/// The first creature with a collider has been measured.
#[derive(Resource, Default)]
struct UnitChecked(bool);

/// Has the first creature, or the first entity with a `Tracker`, checked in the worlds of `E`.
pub(crate) fn check_unit<E: Engine, Tracker: Component>(
    app: &mut App,
    schedule: InternedScheduleLabel,
) {
    if E::DIMENSIONS == Dimensions::Two {
        let is_due = |checked: Res<UnitChecked>, steps: Res<Steps>| {
            !checked.0 && steps.of(E::DIMENSIONS).is_running
        };
        let check = check::<E, Tracker>.run_if(is_due).in_set(Step::Shove).ambiguous_with_all();
        app.init_resource::<UnitChecked>().add_systems(schedule, check);
    }
}

fn check<E: Engine, Tracker: Component>(
    engine: StaticSystemParam<E::Param>,
    creatures: Query<(Entity, Option<&Body>), Or<(With<Body>, With<Tracker>)>>,
    (owners, warnings): (Owners, Warnings),
    mut checked: ResMut<UnitChecked>,
) {
    for (creature, body) in creatures.iter().take(MOST_TRIED) {
        let Some(scene) = E::scene(&engine, creature) else { continue };
        let Some(bounds) = owners.trunk(&scene, creature).map(|it| it.bounds()) else { continue };
        checked.0 = true;
        let size = (bounds.max - bounds.min).max_element();
        let expected = body.map_or(0, |body| body.size).max(Body::default().size) as f32 / 100.0;
        if scene.units_per_metre() == 1.0 && size > TOO_LARGE * expected {
            let advice = "say how many pixels a metre is, with `RapierPhysicsPlugin::pixels_per_meter` \
                          or avian's `PhysicsPlugins::with_length_unit`";
            warnings.of_setup(creature, "unit", format_args!("it is {size:.0} m tall: {advice}"));
        }
    }
}
