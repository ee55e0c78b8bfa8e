//! The dummy, the weapons and the sacks.

use bevy::prelude::{KeyCode::*, *};
use bevy_mettle::prelude::*;

use crate::{
    controls::Controls,
    hud::lessons::{Lesson, Progress},
    marks::Mark,
    moves::{BACKHAND, FINISHER, HEAVY, KICK, LIGHT},
    tour::{
        stage::Stage,
        step::{Script, until, wait, walk},
    },
};

pub fn training(script: &mut Script) {
    let never_dodged =
        |stage: &Stage| stage.seen.strikes.iter().all(|struck| struck.outcome == Outcome::Hit);
    let learned = |stage: &Stage| {
        stage.world.resource::<Progress>().learned.ends_with(&[Lesson::Heavy, Lesson::Kick])
    };
    let helps = |shown| move |stage: &Stage| stage.world.resource::<Controls>().help == shown;
    script
        .picture("start", -0.3, 0.26, 7.0)
        .then(walk(Vec3::new(2.6, 0.0, 5.3)))
        .then(
            until("a combo that the dummy does not dodge", move |stage| {
                stage.own_moves() == [LIGHT, BACKHAND, FINISHER] && never_dodged(stage)
            })
            .attacking(),
        )
        .picture("combo", 1.0, 0.2, 4.5)
        .then(until("a heavy blow", |stage| stage.own_moves() == [HEAVY]).tapping(KeyV))
        .then(wait(3.2))
        .then(
            until("a kick to stagger the dummy", |stage| {
                stage.own_moves() == [KICK] && stage.shows("dummy", Mark::Stars)
            })
            .pressing(KeyG),
        )
        .then(until("the lessons to be learned", learned))
        .then(walk(Vec3::new(-3.0, 0.0, 8.2)))
        .then(until("all the controls", helps(true)).pressing(KeyH))
        .picture("controls", 1.3, 0.2, 5.5)
        .then(until("only a few controls", helps(false)).pressing(KeyH));
}

pub fn gear(script: &mut Script) {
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
        .then(wait(0.3))
        .picture("gear", 1.2, 0.25, 5.0)
        .then(until("no burden", burden_is(BurdenState::Unburdened)).pressing(KeyZ))
        .then(until("a free hand", holds(Slot::LEFT_HAND, None)).pressing(KeyZ))
        .then(
            until("a jump", |stage| stage.seen.landings.iter().any(|landed| landed.height > 1.0))
                .pressing(Space),
        );
}
