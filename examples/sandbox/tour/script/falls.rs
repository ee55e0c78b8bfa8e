//! The tower, and what there is to land on.

use bevy::prelude::{KeyCode::*, *};
use bevy_mettle::prelude::*;

use crate::{
    lift::LIFT,
    tour::{
        stage::Stage,
        step::{Script, until, wait, walk},
    },
    tower::{HAY, LAUNCH_PAD, LEDGE_MIDDLE, LEDGES, POOL},
};

const BARE_STONE: Vec3 = Vec3::new(13.0, 0.0, -1.0);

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

pub fn tower(script: &mut Script) {
    let fall_of = |tier, cue| {
        move |stage: &Stage| {
            let shown = stage.seen.sounds.contains(&cue) && stage.seen.effects.contains(&cue);
            shown && stage.seen.harms.iter().any(|harmed| harmed.tier == Some(tier))
        }
    };
    let unharmed = |stage: &Stage| {
        stage.seen.landings.iter().any(|landed| landed.height > 4.5) && stage.seen.cues.is_empty()
    };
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
        .then(wait(0.12));

    climb(script, LEDGES[2]);
    script
        .then(
            until("a wounding fall", fall_of(FallTier::Injuring, Cue::ShieldHit { broke: true }))
                .toward(BARE_STONE),
        )
        .then(wait(0.12))
        .picture("shattered", -0.5, 0.15, 7.0);

    climb(script, LEDGES[3]);
    script.then(until("a lethal fall", fall_of(FallTier::Lethal, Cue::Death)).toward(BARE_STONE));
}

pub fn soft_landings(script: &mut Script) {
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
        .then(wait(0.2));

    climb(script, LEDGES[3]);
    script
        .then(
            until("to be told that the water is safe", |stage| stage.hints("unhurt"))
                .toward(POOL.with_z(LEDGE_MIDDLE.z)),
        )
        .then(
            until("water to end the fall", |stage| stage.cued("player", Cue::Cushioned))
                .toward(POOL.with_z(LEDGE_MIDDLE.z)),
        )
        .then(wait(0.2))
        .then(walk(Vec3::new(POOL.x, 0.0, LAUNCH_PAD.z)))
        .then(until("a launch", |stage| stage.feet("player").y > 9.5).toward(LAUNCH_PAD))
        .picture("launched", -0.45, 0.12, 22.0)
        .then(until("the pad to catch the fall", lands_unhurt_from(9.0)).toward(LAUNCH_PAD));
}
