//! What the tour does, and what it expects to come of that. Each part can be played alone.

mod arena;
mod boss;
mod falls;
mod gamepad;
mod hunt;
mod mishaps;
mod panel;
mod yard;

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use super::{
    hands::Input,
    stage::Stage,
    step::{Entry, Script, Step, until},
};
use crate::marks::Mark;

pub type Part = (&'static str, fn(&mut Script));

pub const PARTS: [Part; 18] = [
    ("training", yard::training),
    ("gear", yard::gear),
    ("gamepad", gamepad::play),
    ("panel", panel::tune),
    ("readouts", panel::watch),
    ("arena", arena::duels),
    ("aftermath", arena::aftermath),
    ("barrels", hunt::barrels),
    ("wolves", hunt::wolves),
    ("spider", hunt::spider),
    ("archer", hunt::archer),
    ("ghost", hunt::ghost),
    ("troll", hunt::troll),
    ("boss", boss::fight),
    ("refusals", mishaps::refusals),
    ("leavings", mishaps::leavings),
    ("tower", falls::tower),
    ("landings", falls::soft_landings),
];

pub fn script(parts: &[Part]) -> Vec<Entry> {
    let mut script = Script::default();
    for &(name, part) in parts {
        script.0.push(Entry::Part(name));
        script.place(Vec3::Z * 9.5);
        respawn(&mut script);
        part(&mut script);
    }
    script.0
}

fn respawn(script: &mut Script) {
    let whole = |stage: &Stage| {
        stage.seconds > 0.3 && stage.player(|health: &Health| health.fraction() == 1.0)
    };
    script.then(until("a whole player", whole).pressing(KeyCode::KeyR));
}

fn cued(name: &'static str, cue: Cue) -> impl Fn(&Stage) -> bool {
    move |stage| stage.cued(name, cue)
}

/// Waits until an enemy's wedge is on the ground, and over half full.
fn wind_up(name: &'static str, move_name: &'static str) -> Step {
    until(&format!("the {name} to show its {move_name}"), move |stage| {
        stage.winding_up(name, 0.55) == Some(move_name) && stage.telegraphs(name)
    })
}

/// Raises the guard at the last moment, until that staggers the enemy.
fn parry(name: &'static str, guard: impl Into<Input>) -> Step {
    let reels =
        move |stage: &Stage| stage.cued("player", Cue::Parry) && stage.shows(name, Mark::Stars);
    until(&format!("a parry to stagger the {name}"), reels)
        .holding_while(guard, move |stage| stage.winding_up(name, 0.8).is_some())
}
