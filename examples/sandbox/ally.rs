//! The ally, who runs to a fallen player whom it has a clear way to. The plugin has it spend its medicine
//! on the defeated. For one who is dead, or whom no dose would wake, it asks for a revival or a dose.

use bevy::prelude::*;
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::{
    Play,
    cast::{Casting, Role},
    hunt,
    player::Player,
    walker::{Stature, Walker, Wits},
};

const SPEED: f32 = 5.5;
const TENDING_SECONDS: f32 = 2.0;
const PATIENCE_SECONDS: f32 = 1.5;
/// How near it kneels, in metres.
const BESIDE: f32 = 1.3;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, help.in_set(Play::Others));
}

#[derive(Component, Default)]
pub struct Ally {
    /// The seconds for which it has knelt by the player.
    pub tended: f32,
    /// Whether it is on its way to the player, or with him.
    pub is_coming: bool,
    /// The seconds for which it has tried to walk and got nowhere.
    stuck: f32,
}

fn help(
    time: Res<Time>,
    player: Single<(Entity, &Transform, Wits, Has<Dead>), With<Player>>,
    ally: Single<(Entity, &mut Ally, &Role, &mut Walker, &Transform, Wits)>,
    (physics, walkers): (ReadRapierContext, Query<(), With<Stature>>),
    mut casting: Casting,
    mut commands: Commands,
) -> Result {
    let (patient, patient_place, patient_wits, dead) = player.into_inner();
    let (medic, mut ally, role, mut walker, place, wits) = ally.into_inner();
    let (way, physics) = (patient_place.translation - place.translation, physics.single()?);
    let is_scenery = |entity| !walkers.contains(entity);
    let scenery = QueryFilter::new().exclude_sensors().predicate(&is_scenery);
    // It finds no path, and steps up no higher than its knee.
    let knee = place.translation - Vec3::Y * 0.4;
    let is_clear =
        || way.y.abs() < 0.6 && physics.cast_ray(knee, way, 1.0, true, scenery).is_none();
    let is_needed =
        !patient_wits.is_up() && wits.is_up() && !hunt::covers(patient_place.translation);
    ally.is_coming = is_needed && (ally.is_coming || is_clear());

    if !ally.is_coming {
        ally.tended = 0.0;
        if walker.approach(role.home.translation - place.translation, 0.3, SPEED / 2.0) {
            walker.facing = Some(way);
        }
    } else if walker.approach(way, BESIDE, SPEED) {
        ally.tended += time.delta_secs();
    }
    let is_stuck = wits.is_up() && walker.wish != Vec3::ZERO && walker.has_stalled(place);
    ally.stuck = if is_stuck { ally.stuck + time.delta_secs() } else { 0.0 };
    if ally.stuck > PATIENCE_SECONDS {
        // It squeezes past whatever holds it up.
        let goal = match ally.is_coming {
            true => role.home.with_translation(patient_place.translation),
            false => role.home,
        };
        casting.renew(medic, role, goal);
    }
    if ally.tended > TENDING_SECONDS {
        ally.tended = f32::EPSILON;
        if dead {
            commands.write_message(Revive::new(patient, 0.6));
        } else {
            commands.write_message(UseDose::new(medic, "painkiller").on(patient));
        }
    }
    Ok(())
}
