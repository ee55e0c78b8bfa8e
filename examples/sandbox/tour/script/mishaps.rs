//! What a new player tries at the wrong moment, and what he leaves lying about.

use bevy::{
    prelude::{KeyCode::*, *},
    window::WindowFocused,
};
use bevy_mettle::{action::ForceStagger, prelude::*};

use super::{cued, respawn};
use crate::{
    ally::Ally,
    pickups::{Lying, Sack},
    player::{Player, roll_of},
    tour::{
        stage::Stage,
        step::{Script, Step, until, wait, walk},
    },
    walker::Walker,
};

fn player(world: &mut World) -> Result<Entity> {
    Ok(world.query_filtered::<Entity, With<Player>>().single(world)?)
}

fn pile_sacks(world: &mut World) -> Result {
    let mut sacks = world.query_filtered::<&mut Lying, With<Sack>>();
    sacks.iter_mut(world).for_each(|mut sack| sack.0 = Vec3::new(-3.0, 0.0, 7.5));
    Ok(())
}

fn told(words: &'static str) -> Step {
    until(&format!("to be told {words:?}"), move |stage| stage.hints(words))
}

fn still_has(medicine: &'static str) -> Step {
    until(&format!("no {medicine} to be spent"), move |stage| {
        stage.seconds > 2.0 && stage.player(|bag: &Inventory| bag.dose_count(medicine) == 3)
    })
}

pub fn refusals(script: &mut Script) {
    let is_paused =
        |paused| move |stage: &Stage| stage.world.resource::<Time<Virtual>>().is_paused() == paused;
    let stands =
        |stage: &Stage| stage.player(|walker: &Walker| walker.velocity.xz().length() < 0.1);
    script
        .then(told("no Pain").pressing(Digit1))
        .then(still_has("painkiller"))
        .arrange(|world| {
            let stagger = ForceStagger::new(player(world)?, 1.0);
            world.write_message(stagger);
            Ok(())
        })
        .then(told("staggered").pressing(Digit4))
        .then(until("a pause", is_paused(true)).pressing(KeyP))
        .then(wait(0.6).tapping(Digit4))
        .picture("paused", -0.3, 0.26, 7.0)
        .then(until("time to go on", is_paused(false)).pressing(KeyP))
        .then(still_has("potion"))
        .then(until("a roll", |stage| roll_of(stage.get("player")).is_some()).pressing(ShiftRight))
        .then(wait(0.6))
        .arrange(|world| {
            let player = player(world)?;
            world.get_mut::<Stamina>(player).ok_or("he has no stamina")?.spend(u32::MAX);
            Ok(())
        })
        .then(told("out of breath").pressing(KeyQ))
        .then(wait(0.5).holding(KeyD))
        .arrange(|world| {
            let window = world.query_filtered::<Entity, With<Window>>().single(world)?;
            world.write_message_batch(
                [false, true].map(|focused| WindowFocused { window, focused }),
            );
            Ok(())
        })
        .then(until("a change of tab to let go of the keys", stands).holding(KeyD));
}

pub fn leavings(script: &mut Script) {
    let lying = |stage: &Stage, wanted: &str| {
        let Some(mut all) = stage.world.try_query::<(&Name, &Lying)>() else { return Vec::new() };
        let named = all.iter(stage.world).filter(|(name, _)| name.as_str() == wanted);
        named.map(|(_, lying)| lying.0).collect()
    };
    let carries = |stage: &Stage| stage.player(|burden: &Burden| burden.extra > 0);
    let is_promised = |is_coming| {
        move |stage: &Stage| {
            stage.hints("You are dead")
                && stage.hints("your ally") == is_coming
                && stage.get("ally").is_some_and(|ally: &Ally| ally.is_coming == is_coming)
        }
    };
    for _ in 0..2 {
        let is_dropped = move |stage: &Stage| lying(stage, "steel sword").len() == 1;
        script.then(until("one dropped sword", is_dropped).pressing(KeyZ));
        respawn(script);
    }
    script
        .then(until("no sword left", move |stage| lying(stage, "steel sword").is_empty()))
        .arrange(pile_sacks)
        .then(walk(Vec3::new(-3.0, 0.0, 8.2)))
        .then(told("carry too much").tapping(KeyE));
    respawn(script);
    script
        .arrange(pile_sacks)
        .then(walk(Vec3::new(-3.0, 0.0, 8.2)))
        .then(until("a sack", carries).pressing(KeyE))
        .then(until("a jump", |stage| stage.feet("player").y > 1.0).pressing(Space))
        .then(until("the sack to be dropped", move |stage| !carries(stage)).pressing(KeyZ))
        .then(until("it to fall", move |stage| lying(stage, "sack").iter().all(|it| it.y < 0.05)))
        .place(Vec3::new(15.0, 0.0, -13.0))
        .wound(200.0)
        .then(until("no help to be promised behind the tower", is_promised(false)));
    respawn(script);
    script
        .wound(200.0)
        .then(until("help to be promised in the yard", is_promised(true)))
        .then(until("to be revived", cued("player", Cue::Heal)));
}
