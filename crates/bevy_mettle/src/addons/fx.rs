//! Ready sounds and effects for the cues. Nothing here changes the rules.

#[cfg(feature = "fx")]
mod bubble;
#[cfg(feature = "fx")]
mod bursts;
#[cfg(feature = "fx")]
mod looks;
mod recipes;
mod sounds;
mod synth;

use bevy::{platform::collections::HashSet, prelude::*};
#[cfg(feature = "fx")]
pub use bubble::BubbleShape;
#[cfg(feature = "fx")]
pub use bursts::{Blood, CueEffect};
pub use sounds::{CueSound, CueSounds};

use crate::base::Cue;

/// Turns each `SoundCue` into a sound, and each `VfxCue` into a burst of light or dust, and draws a
/// bubble around each `Quen`. Sounds are spatial if there is a `SpatialListener`. It needs Bevy's
/// audio and PBR plugins; without one of them it leaves that half out. The feature `sounds` has the
/// first half alone, for a 2D game.
#[derive(Clone, Copy, Debug, Default)]
pub struct MettleFxPlugin;

impl Plugin for MettleFxPlugin {
    fn build(&self, app: &mut App) {
        crate::base::cues::build(app);
        app.init_resource::<FxSettings>()
            .init_resource::<CueSounds>()
            .add_systems(
                PreStartup,
                sounds::synthesise.run_if(resource_exists::<Assets<AudioSource>>),
            )
            .add_systems(Update, (sounds::play, sounds::drop_unplayed).chain());
        #[cfg(feature = "fx")]
        add_visuals(app);
    }
}

#[cfg(feature = "fx")]
fn add_visuals(app: &mut App) {
    let can_draw =
        resource_exists::<Assets<Mesh>>.and_then(resource_exists::<Assets<StandardMaterial>>);
    let draw = (bursts::start, bursts::advance, bubble::raise, bubble::flash).chain();
    app.add_systems(Update, draw.run_if(can_draw))
        .add_systems(PostUpdate, bubble::follow.before(TransformSystems::Propagate));
}

/// What the `fx` feature plays and draws. To replace an effect, hide it here and read its `VfxCue`.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FxSettings {
    /// Multiplies the loudness of every sound, from 0 up.
    pub volume: f32,
    /// The distance within which a sound is at its full loudness, in metres.
    pub earshot: f32,
    /// Whether each `Quen` gets a bubble.
    pub bubbles: bool,
    /// The cues that draw nothing.
    pub hidden: HashSet<Cue>,
}

impl Default for FxSettings {
    fn default() -> Self {
        Self { volume: 0.7, earshot: 8.0, bubbles: true, hidden: default() }
    }
}
