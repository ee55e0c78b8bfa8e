//! Playing the cues' sounds.

use bevy::{
    audio::{SpatialScale, Volume},
    platform::collections::HashMap,
    prelude::*,
};

use super::{FxSettings, recipes, synth};
use crate::base::{Cue, SoundCue};

/// More sounds than this at once are only noise, and are not started.
const MOST_AT_ONCE: usize = 32;
/// How long a sound may wait for its file or for an audio device, in seconds.
const PATIENCE: f32 = 1.0;

/// The sound of each cue. At startup the plugin synthesises those that the game has not set.
#[derive(Resource, Clone, Debug, Default)]
pub struct CueSounds(HashMap<Cue, Option<Handle<AudioSource>>>);

impl CueSounds {
    /// Replaces a cue's sound; `None` silences it.
    pub fn set(&mut self, cue: Cue, sound: impl Into<Option<Handle<AudioSource>>>) {
        self.0.insert(cue, sound.into());
    }

    /// A cue's sound, if it has one.
    pub fn get(&self, cue: Cue) -> Option<&Handle<AudioSource>> {
        self.0.get(&cue)?.as_ref()
    }

    /// Each cue that has a sound, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Cue, &Handle<AudioSource>)> {
        self.0.iter().filter_map(|(&cue, sound)| Some((cue, sound.as_ref()?)))
    }
}

/// On each entity that plays a cue's sound.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CueSound {
    /// The cue.
    pub cue: Cue,
    waited: f32,
}

pub(super) fn synthesise(mut sounds: ResMut<CueSounds>, mut sources: ResMut<Assets<AudioSource>>) {
    for (cue, voices, peak) in recipes::all() {
        sounds.0.entry(cue).or_insert_with(|| {
            let file = synth::render(&voices, peak)
                .inspect_err(|error| error!("{cue:?} has no sound: {error}"));
            Some(sources.add(AudioSource { bytes: file.ok()?.into() }))
        });
    }
}

pub(super) fn play(
    mut cues: MessageReader<SoundCue>,
    sounds: Res<CueSounds>,
    settings: Res<FxSettings>,
    listeners: Query<(), With<SpatialListener>>,
    playing: Query<(), With<CueSound>>,
    mut commands: Commands,
) {
    let audible = cues.read().filter_map(|cue| Some((cue, sounds.get(cue.cue)?)));
    for (cue, sound) in audible.take(MOST_AT_ONCE.saturating_sub(playing.count())) {
        let playback = PlaybackSettings::DESPAWN
            .with_volume(Volume::Linear(settings.volume.max(0.0)))
            .with_spatial(cue.place.is_some() && !listeners.is_empty())
            .with_spatial_scale(SpatialScale::new(settings.earshot.max(f32::EPSILON).recip()));
        let place = Transform::from_translation(cue.place.unwrap_or_default());
        commands.spawn((
            CueSound { cue: cue.cue, waited: 0.0 },
            AudioPlayer(sound.clone()),
            playback,
            place,
        ));
    }
    cues.clear();
}

/// Bevy despawns a sound when it ends, and so never one that has not begun.
pub(super) fn drop_unplayed(
    time: Res<Time<bevy::time::Real>>,
    mut waiting: Query<(Entity, &mut CueSound), (Without<AudioSink>, Without<SpatialAudioSink>)>,
    mut commands: Commands,
) {
    for (entity, mut sound) in &mut waiting {
        if sound.waited > PATIENCE {
            commands.entity(entity).try_despawn();
        }
        sound.waited += time.delta_secs();
    }
}
