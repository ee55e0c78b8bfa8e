//! Cues becoming sounds and effects.

use bevy::prelude::*;
use bevy_mettle::{
    fx::{CueEffect, CueSound, CueSounds, FxSettings},
    prelude::*,
};
use bevy_rapier3d::prelude::*;

use crate::sim::Sim;

fn stage(before: impl FnOnce(&mut App)) -> Sim {
    Sim::built(|app| {
        app.add_plugins((
            AssetPlugin::default(),
            RapierPhysicsPlugin::<NoUserData>::default(),
            MettlePlugins::default(),
            MettleFxPlugin,
        ));
        app.init_asset::<AudioSource>().init_asset::<Mesh>().init_asset::<StandardMaterial>();
        before(app);
    })
}

/// The cues of the sounds and of the effects that a shielded fall starts.
fn fall(sim: &mut Sim, height: f32) -> (Vec<Cue>, Vec<Cue>) {
    sim.spawn((Collider::cuboid(5.0, 1.0, 5.0), Transform::from_xyz(0.0, -1.0, 0.0)));
    sim.spawn((
        RigidBody::Dynamic,
        Collider::ball(0.5),
        Transform::from_xyz(0.0, height + 0.5, 0.0),
        FallTracker::default(),
        Health::default(),
        Quen::new(20.0),
    ));
    assert!((0..200).any(|_| {
        sim.update();
        !sim.take::<Landed>().is_empty()
    }));
    sim.update();
    let world = sim.world_mut();
    let sounds = world
        .query_filtered::<&CueSound, With<AudioPlayer>>()
        .iter(world)
        .map(|sound| sound.cue)
        .collect();
    (
        sounds,
        world
            .query_filtered::<&CueEffect, With<Children>>()
            .iter(world)
            .map(|effect| effect.cue)
            .collect(),
    )
}

const SHIELD_HIT: Cue = Cue::ShieldHit { broke: false };

#[test]
fn a_fall_that_damages_the_shield_is_heard_and_seen_and_a_harmless_one_is_not() {
    assert_eq!(fall(&mut stage(|_| {}), 6.0), (vec![], vec![]));
    let mut sim = stage(|_| {});
    assert_eq!(
        fall(&mut sim, 8.5),
        (vec![Cue::HardLanding, SHIELD_HIT], vec![Cue::HardLanding, SHIELD_HIT])
    );
    sim.frames(120);
    let world = sim.world_mut();
    assert_eq!(
        world.query_filtered::<(), Or<(With<CueSound>, With<CueEffect>)>>().iter(world).count(),
        0
    );
    assert_eq!(world.query::<&Mesh3d>().iter(world).count(), 1, "only the bubble is left");
}

#[test]
fn a_game_can_replace_any_of_them() {
    let own = Handle::<AudioSource>::default();
    let mut sim = stage(|app| {
        let mut sounds = app.world_mut().resource_mut::<CueSounds>();
        sounds.set(SHIELD_HIT, own.clone());
        sounds.set(Cue::HardLanding, None);
        app.world_mut().resource_mut::<FxSettings>().hidden.insert(SHIELD_HIT);
    });
    assert_eq!(fall(&mut sim, 8.5), (vec![SHIELD_HIT], vec![Cue::HardLanding]));
    assert_eq!(sim.world_mut().query::<&AudioPlayer>().single(sim.world()).unwrap().0, own);
}

#[test]
fn no_sound_is_silent_or_clipped() {
    let sim = stage(|_| {});
    let (sounds, sources) =
        (sim.world().resource::<CueSounds>(), sim.world().resource::<Assets<AudioSource>>());
    assert_eq!(sounds.iter().count(), 40);
    for (cue, sound) in sounds.iter() {
        let samples: Vec<f32> =
            bevy::audio::Decodable::decoder(sources.get(sound).unwrap()).collect();
        let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        let power =
            samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32;
        let (peak_decibels, mean_decibels) = (20.0 * peak.log10(), 10.0 * power.log10());
        let is_flat = samples.windows(3).any(|run| run.iter().all(|sample| sample.abs() == peak));
        assert!(
            samples.len() > 2000 && peak_decibels < -1.0 && mean_decibels > -30.0 && !is_flat,
            "{cue:?}: a peak of {peak_decibels} dB, and a mean of {mean_decibels} dB"
        );
    }
}
