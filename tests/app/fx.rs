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
    assert_eq!(sounds.iter().count(), 45);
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

/// The peak in the left and the right ear of each sound, as rodio mixes it with what Bevy hands over.
fn heard(sim: &mut Sim, listener: Entity) -> Vec<[f32; 2]> {
    let (ears, pose) = (sim.get::<SpatialListener>(listener), sim.get::<GlobalTransform>(listener));
    let ears = [ears.left_ear_offset, ears.right_ear_offset].map(|ear| pose.transform_point(ear));
    let peaks = sim.all::<With<CueSound>>().into_iter().map(|sound| {
        let (playback, place) =
            (sim.get::<PlaybackSettings>(sound), sim.get::<GlobalTransform>(sound));
        let [place, left, right] = [place.translation(), ears[0], ears[1]]
            .map(|it| (it * playback.spatial_scale.unwrap().0).to_array());
        let source = sim
            .world()
            .resource::<Assets<AudioSource>>()
            .get(&sim.get::<AudioPlayer>(sound).0)
            .unwrap();
        let mixed = Vec::from_iter(rodio::source::Spatial::new(
            bevy::audio::Decodable::decoder(source),
            place,
            left,
            right,
        ));
        [0, 1].map(|ear| {
            mixed.iter().skip(ear).step_by(2).fold(0.0, |peak, it| it.abs().max(peak))
                * playback.volume.to_linear()
        })
    });
    peaks.collect()
}

#[test]
fn a_sound_is_louder_on_its_own_side_and_fainter_from_afar() {
    let turned = Transform::from_xyz(40.0, 2.0, 9.0).looking_to(Vec3::X, Vec3::Y);
    for (pose, ears) in
        [(Transform::default(), SpatialListener::default()), (turned, SpatialListener::new(0.2))]
    {
        let [near_left, far_left, near_right, far_right, ahead] = [
            Vec3::NEG_X * 3.0,
            Vec3::NEG_X * 32.0,
            Vec3::X * 3.0,
            Vec3::X * 32.0,
            Vec3::NEG_Z * 3.0,
        ]
        .map(|offset| {
            let mut sim = stage(|_| {});
            let listener = sim.spawn((ears.clone(), pose));
            sim.update();
            sim.ask(SoundCue::new(listener, Cue::Block, Some(pose * offset), 1.0));
            heard(&mut sim, listener)[0]
        });
        assert!(
            [near_left, far_left].iter().all(|[left, right]| *left > 2.0 * right),
            "{near_left:?} {far_left:?}"
        );
        assert!([near_right, far_right].iter().all(|[left, right]| *right > 2.0 * left));
        assert!((ahead[0] - ahead[1]).abs() < 0.01 && (0.2..0.7).contains(&ahead[0]), "{ahead:?}");
        crate::sim::assert_near(near_left[0] / far_left[0], 16.0, 0.5);
    }
}

#[test]
fn a_near_sound_is_played_before_many_far_ones() {
    for frames_between in [0, 1] {
        let mut sim = stage(|_| {});
        let listener = sim.spawn((SpatialListener::default(), Transform::default()));
        (0..40).for_each(|_| {
            sim.write(SoundCue::new(listener, Cue::Swing, Some(Vec3::X * 90.0), 0.0))
        });
        sim.frames(frames_between);
        sim.ask(SoundCue::new(listener, Cue::Parry, Some(Vec3::X), 0.0));
        let cues = Vec::from_iter(
            sim.all::<With<CueSound>>().iter().map(|&it| sim.get::<CueSound>(it).cue),
        );
        assert!(cues.len() == 32 && cues.contains(&Cue::Parry));
    }
}

#[test]
fn under_a_2d_camera_a_sound_pans_by_how_far_to_the_side_it_is() {
    for camera in
        [Transform::from_xyz(0.0, 0.0, 999.0), Transform::from_scale(vec3(-1.0, 1.0, 1.0))]
    {
        let [near, aside] = [10.0, 700.0].map(|pixels| {
            let mut sim = Sim::built(|app| {
                app.add_plugins((AssetPlugin::default(), MettlePlugins::default(), MettleFxPlugin));
                crate::engines::two::rapier::add_in_centimetres(app.init_asset::<AudioSource>());
            });
            let listener = sim.spawn((SpatialListener::default(), camera));
            sim.update();
            sim.ask(SoundCue::new(listener, Cue::Block, Some(Vec3::X * pixels), 1.0));
            heard(&mut sim, listener)[0]
        });
        assert!((near[0] - near[1]).abs() < 0.02 && near[0] > 0.2, "{near:?}");
        assert!(aside[1] > 1.5 * aside[0] && aside[1] > 0.2, "{aside:?}");
    }
}

#[test]
fn a_wound_has_the_colour_of_its_targets_blood() {
    let straw = Color::srgb(0.9, 0.8, 0.3);
    let mut sim = stage(|_| {});
    let dummy = sim.spawn((Health::default(), Transform::default(), bevy_mettle::fx::Blood(straw)));
    sim.ask(Harm::new(dummy, 5.0));
    sim.update();
    let colours = sim.rules::<Assets<StandardMaterial>>();
    assert_eq!(Vec::from_iter(colours.iter().map(|(_, it)| it.base_color)), [straw]);
}
