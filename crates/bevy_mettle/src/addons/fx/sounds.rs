//! Playing the cues' sounds.

use bevy::{
    audio::{SpatialScale, Volume},
    platform::collections::HashMap,
    prelude::*,
};

use super::{FxSettings, recipes, synth};
use crate::base::{Cue, Dimensions, Frame, Frames, SoundCue};

/// More sounds than this at once are only noise, so the faintest make way.
const MOST_AT_ONCE: usize = 32;
/// How far apart the ears are for rodio, in the lengths within which that has no falloff.
const EAR_GAP: f32 = 4.0;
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
    /// From 0 to 1, by its distance.
    loudness: f32,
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

/// The ears of the one who listens.
struct Ears {
    listener: Entity,
    /// The left and the right one, as the listener has them and in the world.
    local: [Vec3; 2],
    world: [Vec3; 2],
    is_mirrored: bool,
}

impl Ears {
    /// How loud a sound from `place` is, from 0 to 1, and how far to the right, from −1 to 1.
    fn locate(&self, place: Vec3, frame: Frame, earshot: f32) -> (f32, f32) {
        let [left, right] = self.world;
        let (offset, earshot) =
            (frame.point(place - left.midpoint(right)), earshot.max(0.0) * frame.units);
        let across = (right - left).normalize_or_zero();
        let pan = match frame.dimensions {
            Dimensions::Three => offset.normalize_or_zero().dot(across),
            // A 2D world is heard from in front of the screen, however its listener is mirrored.
            Dimensions::Two if self.is_mirrored => {
                -offset.with_z(earshot).normalize_or_zero().dot(across)
            }
            Dimensions::Two => offset.with_z(earshot).normalize_or_zero().dot(across),
        };
        ((earshot / offset.length()).powi(2).min(1.0), pan)
    }

    /// Where on the listener to put a sound with this `pan`, and how to play it there at `volume`.
    ///
    /// Rodio 0.22 pans toward the wrong ear, and only its falloff makes up for that. So each sound is put
    /// on the line between the ears, where the falloff decides the side, whichever way rodio pans.
    fn hear(&self, pan: f32, volume: f32) -> (Vec3, PlaybackSettings) {
        let [left, right] = self.world;
        // Rodio leaves the nearer ear about 3/4 of this share.
        let share = (EAR_GAP / 2.0 - pan.abs()).powi(-2);
        let playback = PlaybackSettings::DESPAWN
            .with_volume(Volume::Linear(volume / share))
            .with_spatial(true)
            .with_spatial_scale(SpatialScale::new(EAR_GAP / left.distance(right)));
        (self.local[0].lerp(self.local[1], 0.5 + pan / EAR_GAP), playback)
    }
}

pub(super) fn play(
    mut cues: MessageReader<SoundCue>,
    sounds: Res<CueSounds>,
    (settings, frames): (Res<FxSettings>, Res<Frames>),
    listeners: Query<(Entity, &SpatialListener, &GlobalTransform)>,
    playing: Query<(Entity, &CueSound)>,
    mut commands: Commands,
) {
    let ears = listeners.iter().next().map(|(listener, ears, pose)| {
        let local = [ears.left_ear_offset, ears.right_ear_offset];
        let is_mirrored = pose.affine().matrix3.determinant() < 0.0;
        Ears { listener, local, world: local.map(|ear| pose.transform_point(ear)), is_mirrored }
    });
    let ears = ears.as_ref().filter(|ears| ears.world[0].distance(ears.world[1]).is_normal());
    let mut new = Vec::from_iter(cues.read().filter_map(|cue| {
        let from = ears.zip(cue.place.filter(|place| place.is_finite()));
        let from = from.map(|(ears, place)| {
            (ears, ears.locate(place, frames.of(cue.entity), settings.earshot))
        });
        let loudness = from.map_or(1.0, |(_, (loudness, _))| loudness);
        Some((CueSound { cue: cue.cue, waited: 0.0, loudness }, sounds.get(cue.cue)?, from))
    }));
    new.sort_by(|a, b| b.0.loudness.total_cmp(&a.0.loudness));
    let mut playing = Vec::from_iter(playing.iter().map(|(entity, it)| (entity, it.loudness)));
    playing.sort_by(|a, b| b.1.total_cmp(&a.1));
    for (started, (sound, source, from)) in new.into_iter().enumerate() {
        if started + playing.len() >= MOST_AT_ONCE {
            let Some((faintest, _)) = playing.pop_if(|it| it.1 < sound.loudness) else { break };
            commands.entity(faintest).try_despawn();
        }
        let volume = settings.volume.max(0.0) * sound.loudness;
        let mut entity = commands.spawn((sound, AudioPlayer(source.clone())));
        match from.map(|(ears, (_, pan))| (ears.listener, ears.hear(pan, volume))) {
            Some((listener, (place, playback))) => {
                entity.insert((ChildOf(listener), Transform::from_translation(place), playback))
            }
            None => entity.insert(PlaybackSettings::DESPAWN.with_volume(Volume::Linear(volume))),
        };
    }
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
