//! Fights in the arena, and what comes of losing one.

use bevy::prelude::{KeyCode::*, *};
use bevy_mettle::prelude::*;

use super::{cued, parry, respawn, wind_up};
use crate::{
    hospital::HOSPITAL,
    player::roll_of,
    scenery::ARENA,
    tour::step::{Script, until, wait, walk},
};

const GATE: Vec3 = Vec3::new(-6.0, 0.0, -3.0);

pub fn duels(script: &mut Script) {
    script
        .then(walk(GATE.with_z(3.0)))
        .then(walk(GATE))
        .then(until("a block", cued("player", Cue::Block)).closing_on("shieldbearer").holding(KeyF))
        .then(parry("shieldbearer", KeyF))
        .then(wait(0.15))
        .picture("parry", 0.5, 0.18, 4.5)
        .then(wind_up("shieldbearer", "cut").closing_on("shieldbearer"))
        .then(
            until("a roll", |stage| stage.seconds > 0.3 && roll_of(stage.get("player")).is_some())
                .pressing(ShiftLeft),
        )
        .picture("roll", 0.6, 0.2, 5.0)
        .then(
            until("to be blocked", cued("shieldbearer", Cue::Block))
                .closing_on("shieldbearer")
                .attacking(),
        )
        .then(wait(0.06))
        .then(
            until("a fresh shield", |stage| {
                stage.player(|quen: &Quen| quen.fraction() == 1.0) && stage.seconds > 0.1
            })
            .tapping(KeyQ),
        )
        .then(
            until("the shieldbearer to fall", |stage| stage.is_down("shieldbearer"))
                .closing_on("shieldbearer")
                .attacking(),
        )
        .then(wait(0.7));
    respawn(script);
    script
        .place(ARENA)
        .then(
            until("Pain", |stage| stage.player(|pain: &Pain| pain.level() > 72.0))
                .closing_on("two blades"),
        )
        .then(wait(0.1))
        .picture("pain", -1.0, 0.2, 5.0)
        .then(until("a painkiller", cued("player", Cue::Treatment)).tapping(Digit1).toward(ARENA))
        .then(walk(ARENA))
        .then(walk(GATE.with_z(1.0)))
        .then(walk(HOSPITAL))
        .then(
            until("the hospital's care", |stage| {
                stage.cued("player", Cue::Treatment)
                    && stage.player(|pain: &Pain| pain.level() == 0.0)
            })
            .pressing(KeyE),
        )
        .then(wait(0.3))
        .picture("hospital", 0.3, 0.12, 8.0);
}

pub fn aftermath(script: &mut Script) {
    let cued = |cue| cued("player", cue);
    script
        .place(ARENA)
        .wound(55.0)
        .then(until("to be robbed", cued(Cue::Loot)).closing_on("looter"))
        .then(wait(0.6))
        .picture("looted", 0.3, 0.45, 6.0);
    respawn(script);
    script
        .place(GATE)
        .wound(55.0)
        .then(until("to be defeated", cued(Cue::Defeat)).closing_on("greatsword"))
        .then(until("the ally's medicine", |stage| {
            stage.cued("player", Cue::Treatment) && stage.cued("player", Cue::Wake)
        }));
    respawn(script);
    script
        .place(ARENA)
        .wound(55.0)
        .then(
            until("a raised axe", |stage| {
                stage.get("executioner").is_some_and(|work: &Executing| work.progress() > 0.55)
            })
            .closing_on("executioner"),
        )
        .picture("execution", 1.4, 0.25, 5.5)
        .then(until("an execution", cued(Cue::Execution)))
        .then(until("to be revived", cued(Cue::Heal)));
}
