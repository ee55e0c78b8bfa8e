//! The hunt. Each monster does its worst to a player who stands still, and is then answered.

use bevy::prelude::{
    KeyCode::{Digit4, Digit5, KeyA, KeyB, KeyF, KeyG, KeyQ, KeyW, ShiftLeft},
    *,
};
use bevy_mettle::{action::*, prelude::*};

use super::{cued, parry, respawn, wind_up};
use crate::{
    hunt::{BARRELS, BEND, CLEARINGS, GATE, Trophies},
    marks::Mark,
    moves::{KICK, OIL, SHOOT},
    player::roll_of,
    tour::{
        hands::Input,
        stage::Stage,
        step::{Script, Step, until, wait, walk},
    },
    walker::Walker,
};

const WOLF: &str = "grey wolf";

fn position(quarry: &str) -> usize {
    CLEARINGS.iter().position(|it| it.quarry == quarry).expect("the script names a quarry")
}

/// Goes from the trail toward a clearing, until it is this many metres from its centre.
pub fn enter(script: &mut Script, quarry: &str, distance: f32) {
    let clearing = &CLEARINGS[position(quarry)];
    let stop = clearing.centre.move_towards(clearing.turning(), distance);
    script.place(stop.move_towards(clearing.turning(), 2.0)).then(walk(stop));
}

/// Closes on a quarry until its clearing is empty.
fn trophy(quarry: &'static str) -> Step {
    let taken = move |stage: &Stage| stage.world.resource::<Trophies>().0[position(quarry)];
    until(&format!("the {quarry} as a trophy"), taken).closing_on(quarry)
}

/// The same, attacking without pause, and casting Quen whenever that is gone.
fn slay(quarry: &'static str) -> Step {
    let bare = |stage: &Stage| stage.player(|quen: &Quen| quen.remaining() == 0.0);
    trophy(quarry).attacking().holding_while(KeyQ, bare)
}

fn crippled(part: BodyPart) -> impl Fn(&Stage) -> bool {
    move |stage| {
        stage.player(|sheet: &CombatSheet| sheet.body.part(part).state == LimbState::Unusable)
            && stage.shows("player", Mark::Blood)
    }
}

fn has_an_opening(stage: &Stage, foe: &str) -> bool {
    stage.get::<Swinging>("player").is_none()
        && stage.player(|stamina: &Stamina| stamina.fraction() > 0.3)
        && stage.winding_up(foe, 0.2).is_none()
}

fn drink() -> Step {
    until("a potion to mend the limb", |stage| {
        stage.cued("player", Cue::LimbRestored) && !stage.shows("player", Mark::Blood)
    })
    .tapping(Digit4)
}

pub fn barrels(script: &mut Script) {
    script
        .then(walk(GATE + Vec3::X * 4.0))
        .picture("gate", 1.35, 0.15, 7.0)
        .then(walk(GATE.with_x(-22.0)))
        .then(walk(BARRELS + Vec3::new(6.5, 0.0, -1.0)))
        .then(until("four barrels", |stage| stage.count::<Attackable>() == 4))
        .then(
            until("a bomb in the air", |stage| stage.count::<Missile>() == 1)
                .pressing(KeyB)
                .holding(KeyA),
        )
        .then(until("the bomb to break them all", |stage| stage.count::<Attackable>() == 0))
        .then(wait(0.25))
        .picture("bomb", 2.2, 0.25, 6.0);
    respawn(script);
    script
        .then(until("to start again on the trail", |stage| {
            stage.feet("player").distance(BEND) < 0.5
        }))
        .picture("trail", 0.0, 0.6, 20.0);
}

pub fn wolves(script: &mut Script) {
    let limps = |stage: &Stage| {
        let speed = |walker: &Walker| walker.velocity.xz().length() / walker.wish.length();
        let factor = stage.get("player").map_or(1.0, |sheet: &CombatSheet| sheet.walk_factor);
        stage.seconds > 0.5
            && factor <= 0.75
            && stage.player(|walker| (speed(walker) - factor).abs() < 0.02)
    };
    enter(script, WOLF, 5.3);
    script
        .then(wait(1.0))
        .then(wind_up(WOLF, "lunge"))
        .picture("wolves", 0.6, 0.3, 6.0)
        .then(until("a lame leg", crippled(BodyPart::LEFT_LEG)))
        // They would follow him to the bend.
        .place(GATE - Vec3::X * 2.0)
        // The bite may have staggered him too.
        .then(wait(1.2))
        .then(until("a limp", limps).holding(KeyA))
        .picture("limp", 1.9, 0.15, 4.0)
        .then(drink())
        .then(wait(3.0));
    respawn(script);
    enter(script, WOLF, 8.5);
    script
        .then(
            until("a bomb to wound the whole pack", |stage| {
                stage.seen.harms.iter().filter(|harmed| harmed.kind == HarmKind::Blast).count() == 3
            })
            .pressing(KeyB),
        )
        .then(slay(WOLF));
}

pub fn spider(script: &mut Script) {
    let poisoned = |stage: &Stage| {
        stage.shows("player", Mark::Motes("venom"))
            && stage.harms_to("player").any(|harmed| harmed.kind == HarmKind::Effect)
    };
    enter(script, "spider", 4.5);
    script
        .then(until("venom", poisoned))
        .then(wind_up("spider", "venomous bite"))
        .picture("spider", -0.6, 0.3, 6.0)
        .then(slay("spider"));
}

pub fn archer(script: &mut Script) {
    let shot = |stage: &Stage| {
        stage.seen.strikes.iter().any(|struck| struck.outcome == Outcome::Hit)
            && stage.harms_to("player").count() > 0
    };
    let sidestepped = |stage: &Stage| {
        stage.seconds > 1.0 && !stage.seen.swings.is_empty() && stage.seen.strikes.is_empty()
    };
    enter(script, "archer", 8.5);
    script
        .then(wind_up("archer", SHOOT))
        .picture("archer", 1.2, 0.25, 5.5)
        .then(until("an arrow", shot))
        .then(until("an arrow to be blocked", cued("player", Cue::Block)).holding(KeyF))
        .then(wind_up("archer", SHOOT))
        .then(wait(0.1))
        .then(until("an arrow to be sidestepped", sidestepped).holding(KeyW));
    enter(script, "archer", 2.0);
    script
        .then(
            until("a kick to push the archer", |stage| {
                stage.own_moves().contains(&KICK) && stage.cued("archer", Cue::Push)
            })
            .closing_on("archer")
            .tapping(KeyG),
        )
        .then(slay("archer"));
}

pub fn ghost(script: &mut Script) {
    let unhurt = |stage: &Stage| {
        stage.cued("ghost", Cue::Resisted)
            && stage.get("ghost").is_some_and(|health: &Health| health.fraction() == 1.0)
    };
    let is_lamed = |stage: &Stage| crippled(BodyPart::RIGHT_ARM)(stage);
    enter(script, "ghost", 4.5);
    script
        .then(until("steel to do nothing", unhurt).closing_on("ghost").attacking())
        .then(until("a useless arm", crippled(BodyPart::RIGHT_ARM)))
        .then(wait(0.5))
        .picture("useless-arm", -0.3, 0.2, 5.0)
        .place(BEND)
        .then(drink())
        .then(until("oil", |stage| stage.shows("player", Mark::Sheen(OIL))).tapping(Digit5))
        .then(wait(3.0));
    enter(script, "ghost", 4.5);
    script
        .then(
            until("silver to wound", |stage| {
                stage.harms_to("ghost").any(|harmed| harmed.health_lost > 0.0)
            })
            .closing_on("ghost")
            .attacking(),
        )
        .picture("silver", -0.3, 0.2, 5.0)
        .then(
            trophy("ghost")
                .pointing_at_the_game()
                .holding_while(Input::Click, move |stage| {
                    has_an_opening(stage, "ghost") && !is_lamed(stage)
                })
                .holding_while(Digit4, move |stage| {
                    has_an_opening(stage, "ghost") && is_lamed(stage)
                })
                .holding_while(ShiftLeft, |stage| stage.winding_up("ghost", 0.75).is_some()),
        );
}

pub fn troll(script: &mut Script) {
    let thrown = |stage: &Stage| stage.feet("player").y > 0.7 && stage.player(Walker::is_thrown);
    let sweeps = |stage: &Stage| stage.winding_up("troll", 0.75) == Some("sweep");
    let rolled_clear = |stage: &Stage| {
        stage.seen.swings.iter().any(|swung| swung.with_move == Some("sweep".into()))
            && roll_of(stage.get("player")).is_some()
            && !stage.cued("player", Cue::Push)
    };
    enter(script, "troll", 5.0);
    script
        .then(wind_up("troll", "sweep"))
        .picture("troll", 0.9, 0.25, 8.0)
        .then(until("the sweep to throw one who guards", thrown).holding(KeyF))
        .picture("thrown", 1.1, 0.15, 8.0)
        .then(wait(1.0))
        .then(parry("troll", KeyF).closing_on("troll"))
        .then(until("a roll to escape the sweep", rolled_clear).holding_while(ShiftLeft, sweeps))
        .then(
            trophy("troll")
                .pointing_at_the_game()
                .holding_while(Input::Click, |stage| has_an_opening(stage, "troll"))
                .holding_while(KeyF, |stage| stage.winding_up("troll", 0.8) == Some("smash"))
                .holding_while(ShiftLeft, sweeps),
        )
        .then(wait(0.8));
}
