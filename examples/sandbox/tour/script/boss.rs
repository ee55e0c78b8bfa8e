//! The boss, as the plugin plays the player against him: first as a novice, and then as a master.

use bevy::prelude::{KeyCode::*, *};
use bevy_mettle::{
    action::{ChosenFoe, Manual},
    prelude::*,
};

use super::{hunt::enter, panel, respawn, wind_up};
use crate::{
    autoplay::Autoplay,
    hunt::{BOSS, THRESHOLD},
    tour::{
        stage::Stage,
        step::{Script, Step, until, wait},
    },
};

fn hand_over(skill: Option<f32>) -> Step {
    until(&format!("autoplay at {skill:?}"), move |stage| {
        let is_manual = stage.get::<Manual>("player").is_some();
        stage.world.resource::<Autoplay>().0 == skill && is_manual == skill.is_none()
    })
    .pressing(KeyT)
}

fn beats(winner: &'static str, loser: &'static str) -> Step {
    until(&format!("the {winner} to beat the {loser}"), move |stage| {
        stage.is_down(loser) && !stage.is_down(winner)
    })
}

pub fn fight(script: &mut Script) {
    let starts_afresh = |stage: &Stage| {
        stage.feet("player").distance(THRESHOLD) < 6.0
            && stage.get(BOSS).is_some_and(|health: &Health| health.fraction() == 1.0)
    };
    let is_cut = |stage: &Stage| stage.harms_to(BOSS).any(|harmed| harmed.health_lost > 0.0);
    enter(script, BOSS, 8.0);
    script
        .then(wind_up(BOSS, "leap"))
        .picture("leap", 0.4, 0.3, 8.0)
        .then(hand_over(Some(20.0)))
        .then(wind_up(BOSS, "cleave"))
        .picture("boss", 0.9, 0.22, 7.0)
        .then(beats(BOSS, "player"));
    respawn(script);
    script
        .then(until("the boss to start afresh", starts_afresh))
        .then(hand_over(Some(95.0)))
        .then(until("him to face the boss, and not the ghost", |stage| {
            stage.get::<ChosenFoe>("player").is_some()
        }))
        .then(until("the blade to wound the boss", is_cut))
        .picture("cut", 1.0, 0.25, 6.0)
        .then(until("the second phase", |stage| stage.suffers(BOSS, "enraged")))
        .then(wait(0.3))
        .picture("roar", 0.6, 0.15, 7.0)
        .then(wind_up(BOSS, "nova"))
        .picture("nova", 0.6, 0.45, 11.0);
    panel::show(script, true);
    script.then(wait(0.2)).picture("boss-panel", 0.6, 0.3, 9.0);
    panel::show(script, false);
    script.then(beats("player", BOSS)).then(hand_over(None));
    script.place(THRESHOLD);
    respawn(script);
    script.then(until("a rematch", starts_afresh));
}
