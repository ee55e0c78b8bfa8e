//! The yard and the arena, played with a gamepad alone.

use bevy::prelude::{GamepadButton::*, *};
use bevy_mettle::prelude::*;

use super::{cued, parry};
use crate::{
    camera::View,
    controls::{Controls, Device},
    marks::Mark,
    moves::{HEAVY, KICK, LIGHT, OIL},
    player::roll_of,
    tour::{
        hands::Input,
        stage::Stage,
        step::{Script, until, wait, walk},
    },
};

pub fn play(script: &mut Script) {
    let helps = |shown| {
        move |stage: &Stage| {
            let controls = stage.world.resource::<Controls>();
            controls.help == shown && controls.device == Device::Gamepad
        }
    };
    script
        .then(
            until("the right stick to turn the view", |stage| {
                stage.world.resource::<View>().yaw < -0.05
            })
            .holding(Input::Tilt(GamepadAxis::RightStickX, 1.0)),
        )
        .then(walk(Vec3::new(2.6, 0.0, 5.3)).by_stick());
    for (button, name) in [(West, LIGHT), (North, HEAVY), (RightTrigger, KICK)] {
        let struck = move |stage: &Stage| stage.own_moves().contains(&name);
        script.then(until(&format!("the button for {name}"), struck).tapping(button));
    }
    script
        .then(until("oil", |stage| stage.shows("player", Mark::Sheen(OIL))).tapping(DPadDown))
        .then(until("a potion", |stage| stage.suffers("player", "mending")).tapping(DPadUp))
        .then(until("the buttons' names", helps(true)).pressing(Select))
        .picture("gamepad", 1.0, 0.2, 5.5)
        .then(until("only a few controls", helps(false)).pressing(Select))
        .then(until("a bomb", cued("player", Cue::Blast)).tapping(RightTrigger2))
        .then(wait(1.5))
        .then(
            until("Quen", |stage| stage.player(|quen: &Quen| quen.fraction() == 1.0))
                .tapping(LeftTrigger),
        )
        .then(until("a jump", |stage| stage.feet("player").y > 1.0).pressing(South))
        .then(until("a roll", |stage| roll_of(stage.get("player")).is_some()).tapping(East))
        .then(wait(1.0))
        .place(Vec3::new(-10.0, 0.0, -7.5))
        .then(parry("greatsword", LeftTrigger2).closing_on("greatsword").by_stick())
        .then(until("a respawn", |stage| stage.feet("player").z > 9.0).pressing(Start));
}
