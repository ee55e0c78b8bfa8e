//! The ally, who runs to a player who falls anywhere but in the hunt. The plugin has it spend its medicine on the defeated;
//! tending one who is dead, or whom no dose would wake, is the sandbox's own doing.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use crate::{
    Play,
    cast::Role,
    hunt,
    player::Player,
    walker::{Walker, Wits},
};

const SPEED: f32 = 5.5;
const TENDING_SECONDS: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, help.in_set(Play::Others));
}

#[derive(Component, Default)]
pub struct Ally {
    /// The seconds for which it has knelt by the player.
    pub tended: f32,
}

fn help(
    time: Res<Time>,
    player: Single<(Entity, &Transform, Wits, Has<Dead>), With<Player>>,
    ally: Single<(Entity, &mut Ally, &Role, &mut Walker, &Transform, Wits)>,
    mut commands: Commands,
) {
    let (patient, patient_place, patient_wits, dead) = player.into_inner();
    let (medic, mut ally, role, mut walker, place, wits) = ally.into_inner();
    if patient_wits.is_up() || !wits.is_up() || hunt::covers(patient_place.translation) {
        ally.tended = 0.0;
        if walker.approach(role.home.translation - place.translation, 0.3, SPEED / 2.0) {
            walker.facing = Some(patient_place.translation - place.translation);
        }
    } else if walker.approach(patient_place.translation - place.translation, 1.3, SPEED) {
        ally.tended += time.delta_secs();
    }
    if ally.tended > TENDING_SECONDS {
        ally.tended = f32::EPSILON;
        if dead {
            commands.write_message(Revive::new(patient, 0.6));
        } else {
            commands.write_message(UseDose::new(medic, "painkiller").on(patient));
        }
    }
}
