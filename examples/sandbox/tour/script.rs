//! What the tour does, and what it expects to come of that.

use bevy::prelude::{KeyCode::*, *};
use bevy_mettle::{
    inspector::{Editor, InspectorPanel, Readout},
    prelude::*,
};

use super::step::{Entry, Script, Stage, Step, until, wait, walk};
use crate::{
    hospital::HOSPITAL,
    lift::LIFT,
    tower::{HAY, LAUNCH_PAD, LEDGE_MIDDLE, LEDGES, POOL},
    walker::Walker,
};

const GATE: Vec3 = Vec3::new(-6.0, 0.0, -3.0);
const ARENA_MIDDLE: Vec3 = Vec3::new(-6.0, 0.0, -14.0);
const BARE_STONE: Vec3 = Vec3::new(13.0, 0.0, -1.0);

pub fn script() -> Vec<Entry> {
    let mut script = Script::default();
    script.then(wait(1.0)).picture("start", -0.3, 0.16, 7.0);
    for chapter in [training, gear, arena, aftermath, tower, soft_landings] {
        chapter(&mut script);
    }
    script.0
}

fn panel(stage: &Stage, test: impl FnOnce(&InspectorPanel) -> bool) -> bool {
    test(stage.world.resource())
}

fn open(tab: Readout) -> Step {
    let x = match tab {
        Readout::Odds => -365.0,
        Readout::Sheet => -318.0,
        Readout::Falls => -273.0,
        _ => -233.0,
    };
    until(&format!("the tab {tab:?}"), move |stage| panel(stage, |panel| panel.readout == tab))
        .clicking(x, 423.0)
}

fn is_down(stage: &Stage, name: &str) -> bool {
    stage.get::<Dead>(name).is_some() || stage.get(name).is_some_and(Pain::is_blacked_out)
}

fn respawn(script: &mut Script) {
    let whole = |stage: &Stage| {
        stage.seconds > 0.3 && stage.player(|health: &Health| health.fraction() == 1.0)
    };
    script.then(until("a whole player", whole).pressing(KeyR));
}

fn training(script: &mut Script) {
    let hits_for = |least| {
        move |stage: &Stage| {
            stage.seen.strikes.iter().any(|struck| struck.rolled >= least && !struck.critical)
        }
    };
    let strong = |stage: &Stage| {
        stage.seconds > 0.5 && stage.player(|arms: &Arms| arms.right.strength > 100)
    };
    script
        .then(until("a hit on the dummy", hits_for(1)).closing_on("dummy").attacking())
        .then(wait(0.1))
        .picture("dummy", 1.0, 0.2, 4.5)
        .then(wait(1.5))
        .then(until("a click on the slider to raise strength", strong).clicking(-285.0, 151.0))
        .then(until("no swing from that click", |stage| {
            stage.get::<Swinging>("player").is_none() && stage.seconds < 0.1
        }))
        .then(wait(0.4).clicking(-240.0, 151.0))
        .then(
            until("keys to leave the player still while a field is typed in", |stage| {
                (0.5..0.6).contains(&stage.seconds)
                    && stage.player(|walker: &Walker| walker.velocity.xz().length() < 0.01)
            })
            .holding(KeyS),
        )
        .then(until("a far harder hit", hits_for(25)).attacking())
        .then(wait(0.1))
        .picture("stronger", 1.0, 0.2, 4.5)
        .then(
            until("the rules' tab", |stage| panel(stage, |panel| panel.editor == Editor::Rules))
                .clicking(-249.0, 78.0),
        )
        .then(open(Readout::Falls))
        .then(wait(0.3))
        .picture("rules", -0.7, 0.05, 9.0)
        .then(
            until("the fighter's tab", |stage| {
                panel(stage, |panel| panel.editor == Editor::Subject)
            })
            .clicking(-330.0, 78.0),
        );
    respawn(script);
}

fn gear(script: &mut Script) {
    let holds = |slot, name| move |stage: &Stage| stage.held(slot) == name;
    let burden_is =
        |state| move |stage: &Stage| stage.player(|burden: &Burden| burden.state() == state);
    script
        .then(walk(Vec3::new(-3.0, 0.0, 8.2)))
        .then(until("a burden", burden_is(BurdenState::Burdened)).pressing(KeyE))
        .then(walk(Vec3::new(-7.0, 0.0, 8.5)))
        .then(until("a shield", holds(Slot::LEFT_HAND, Some("round shield"))).pressing(KeyC))
        .then(until("swapped hands", holds(Slot::LEFT_HAND, Some("steel sword"))).pressing(KeyX))
        .then(walk(Vec3::new(-7.0, 0.0, 4.3)))
        .then(until("a mace", holds(Slot::RIGHT_HAND, Some("mace"))).pressing(KeyE))
        .then(open(Readout::Sheet))
        .then(wait(0.3))
        .picture("gear", 1.2, 0.25, 5.0)
        .then(until("no burden", burden_is(BurdenState::Unburdened)).pressing(KeyZ))
        .then(until("a free hand", holds(Slot::LEFT_HAND, None)).pressing(KeyZ))
        .then(
            until("a jump", |stage| stage.seen.landings.iter().any(|landed| landed.height > 1.0))
                .pressing(Space),
        );
    respawn(script);
}

fn arena(script: &mut Script) {
    let cued = |name, cue| move |stage: &Stage| stage.cued(name, cue);
    script
        .then(open(Readout::Odds))
        .then(walk(GATE.with_z(3.0)))
        .then(walk(GATE))
        .then(until("a parry", cued("player", Cue::Block)).closing_on("shieldbearer").holding(KeyF))
        .then(until("a wind-up", |stage| {
            stage.get("shieldbearer").is_some_and(|swing: &Swinging| swing.wind_up() < 0.5)
        }))
        .then(
            until("a roll", |stage| {
                stage.seconds > 0.3 && stage.player(|guard: &Guard| guard.dodge == Decision::Always)
            })
            .pressing(ShiftLeft),
        )
        .picture("roll", 0.6, 0.2, 5.0)
        .then(
            until("to be blocked", cued("shieldbearer", Cue::Block))
                .closing_on("shieldbearer")
                .attacking(),
        )
        .then(wait(0.06))
        .picture("blocked", 0.5, 0.18, 4.5)
        .then(open(Readout::Log))
        .then(
            until("a fresh shield", |stage| {
                stage.player(|quen: &Quen| quen.fraction() == 1.0) && stage.seconds > 0.1
            })
            .pressing(KeyQ),
        )
        .then(
            until("the shieldbearer to fall", |stage| is_down(stage, "shieldbearer"))
                .closing_on("shieldbearer")
                .attacking(),
        )
        .then(wait(0.7))
        .picture("victory", 0.5, 0.3, 5.5)
        .then(
            until("Pain", |stage| stage.player(|pain: &Pain| pain.level() > 72.0))
                .closing_on("two blades"),
        )
        .then(wait(0.1))
        .picture("pain", -1.0, 0.2, 5.0)
        .then(
            until("a painkiller", cued("player", Cue::Treatment))
                .pressing(Digit1)
                .toward(ARENA_MIDDLE),
        )
        .then(walk(ARENA_MIDDLE))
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
    respawn(script);
}

fn aftermath(script: &mut Script) {
    let cued = |cue| move |stage: &Stage| stage.cued("player", cue);
    let enter_arena =
        |script: &mut Script| _ = script.then(walk(GATE.with_z(3.0))).then(walk(ARENA_MIDDLE));
    enter_arena(script);
    script
        .then(until("to be robbed", cued(Cue::Loot)).closing_on("looter"))
        .then(wait(0.6))
        .picture("looted", 0.3, 0.45, 6.0);
    respawn(script);
    script
        .then(walk(GATE.with_z(3.0)))
        .then(walk(GATE))
        .then(until("to be defeated", cued(Cue::Defeat)).closing_on("greatsword"))
        .then(until("the ally's medicine", |stage| {
            stage.cued("player", Cue::Treatment) && stage.cued("player", Cue::Wake)
        }))
        .picture("rescued", -0.9, 0.3, 5.5);
    respawn(script);
    enter_arena(script);
    script
        .then(
            until("a raised axe", |stage| {
                stage.get("executioner").is_some_and(|work: &Executing| work.progress() > 0.55)
            })
            .closing_on("executioner"),
        )
        .picture("execution", 1.4, 0.25, 5.5)
        .then(until("an execution", cued(Cue::Execution)))
        .then(until("to be revived", cued(Cue::Heal)));
    respawn(script);
}

/// Casts Quen, rides the lift, and steps onto the ledge at `height`.
fn climb(script: &mut Script, height: f32) {
    script
        .then(walk(LIFT + Vec3::Z * 4.0).pressing(KeyQ))
        .then(wait(2.2))
        .then(
            until("the lift to reach its stop", move |stage| {
                stage.feet("player").y > height - 0.01
            })
            .toward(LIFT),
        )
        .then(walk(LEDGE_MIDDLE.with_x(BARE_STONE.x)));
}

fn tower(script: &mut Script) {
    let fall_of = |tier, cue| {
        move |stage: &Stage| {
            let shown = stage.seen.sounds.contains(&cue) && stage.seen.effects.contains(&cue);
            shown && stage.seen.harms.iter().any(|harmed| harmed.tier == Some(tier))
        }
    };
    let unharmed = |stage: &Stage| {
        stage.seen.landings.iter().any(|landed| landed.height > 4.5) && stage.seen.cues.is_empty()
    };
    script.then(open(Readout::Falls));
    climb(script, LEDGES[0]);
    script.then(until("a harmless fall", unharmed).toward(BARE_STONE));

    climb(script, LEDGES[1]);
    script
        .then(
            until("a fall", |stage| stage.player(|fall: &FallTracker| fall.height() > 7.5))
                .toward(BARE_STONE),
        )
        .picture("falling", -0.35, -0.08, 24.0)
        .then(
            until(
                "Quen to take the fall",
                fall_of(FallTier::Absorbed, Cue::ShieldHit { broke: false }),
            )
            .toward(BARE_STONE),
        )
        .then(wait(0.12))
        .picture("absorbed", -0.5, 0.15, 7.0);

    climb(script, LEDGES[2]);
    script
        .then(
            until("a wounding fall", fall_of(FallTier::Injuring, Cue::ShieldHit { broke: true }))
                .toward(BARE_STONE),
        )
        .then(wait(0.12))
        .picture("shattered", -0.5, 0.15, 7.0);

    climb(script, LEDGES[3]);
    script
        .picture("top", -1.1, 0.75, 8.0)
        .then(until("a lethal fall", fall_of(FallTier::Lethal, Cue::Death)).toward(BARE_STONE));
    respawn(script);
}

fn soft_landings(script: &mut Script) {
    let lands_unhurt_from = |height| {
        move |stage: &Stage| {
            stage.seen.landings.iter().any(|landed| landed.height > height)
                && stage.seen.harms.is_empty()
        }
    };
    climb(script, LEDGES[2]);
    script
        .then(walk(LEDGE_MIDDLE.with_x(HAY.x)))
        .then(until("hay to soften the fall", lands_unhurt_from(15.0)).toward(HAY))
        .then(wait(0.2))
        .picture("hay", 0.2, 0.25, 8.0);

    climb(script, LEDGES[3]);
    script
        .then(
            until("water to end the fall", |stage| stage.cued("player", Cue::Cushioned))
                .toward(POOL.with_z(LEDGE_MIDDLE.z)),
        )
        .then(wait(0.2))
        .picture("water", 0.5, 0.25, 8.0)
        .then(walk(Vec3::new(POOL.x, 0.0, LAUNCH_PAD.z)))
        .then(until("a launch", |stage| stage.feet("player").y > 9.5).toward(LAUNCH_PAD))
        .picture("launched", -0.45, 0.12, 22.0)
        .then(until("the pad to catch the fall", lands_unhurt_from(9.0)).toward(LAUNCH_PAD));
}
