//! What a player should hear and see. The rules play nothing themselves: the `fx` feature, or the
//! game, turns these messages into sound and light.

use bevy::{
    ecs::{entity::MapEntities, system::SystemParam},
    platform::collections::HashMap,
    prelude::*,
};
use mettle_rules::pain::PainStage;
use serde::{Deserialize, Serialize};

use super::plane::Frames;

/// What happened. Each variant says what a cue's `amount` is, where it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cue {
    /// A swing was let go.
    Swing,
    /// The entity dodged.
    Dodge,
    /// The entity blocked; the amount is the damage stopped.
    Block,
    /// The entity's armour stopped a whole strike; the amount is the damage stopped.
    Deflect,
    /// An item in the entity's hand broke.
    ItemBroke,
    /// The entity was wounded; the amount is the Health lost.
    Wound {
        /// Whether by a critical strike.
        critical: bool,
    },
    /// The entity's Quen took harm; the amount is what it lost.
    ShieldHit {
        /// Whether that was the last of it.
        broke: bool,
    },
    /// The entity's Quen ran out of time.
    ShieldFaded,
    /// The entity landed from above the injury height; the amount is the height in metres.
    HardLanding,
    /// A `Cushion` ended the entity's fall; the amount is the height in metres.
    Cushioned,
    /// The entity took Pain with no wound; the amount is the Pain gained.
    Pain,
    /// The entity's Pain rose to Hurt or Agony.
    PainWorsened(PainStage),
    /// The entity's Pain fell to a milder stage.
    PainEased(PainStage),
    /// The entity blacked out.
    Blackout,
    /// The entity woke from a blackout.
    Wake,
    /// The entity was healed or revived; the amount is the Health gained.
    Heal,
    /// The entity was given medicine or hospital care; the amount is the Pain removed.
    Treatment,
    /// The entity was defeated.
    Defeat,
    /// The entity was looted; the amount is the loot's worth in coins.
    Loot,
    /// The entity is being executed.
    Execution,
    /// The entity died.
    Death,
    /// The entity's resistances left nothing of a blow; the amount is the damage resisted.
    Resisted,
    /// An effect was applied to the entity, or caught by it; the amount is its stacks.
    EffectStarted,
    /// An effect on the entity ran out or was removed.
    EffectEnded,
    /// An effect harmed the entity with "fire"; the amount is the Health lost.
    Burning,
    /// An effect harmed the entity with "poison"; the amount is the Health lost.
    Poisoned,
    /// One of the entity's limbs became unusable.
    LimbDisabled,
    /// One of the entity's limbs was lost.
    LimbLost,
    /// One of the entity's limbs healed or grew back.
    LimbRestored,
    /// The entity parried.
    Parry,
    /// A block exhausted the entity, and broke its guard.
    GuardBroken,
    /// The entity was staggered.
    Stagger,
    /// The entity was pushed; the amount is the speed in m/s.
    Push,
    /// A missile ended its flight on the entity, which may be a wall.
    MissileLanded,
    /// A blast went off. The entity is its source, or `Entity::PLACEHOLDER`; the amount is its radius
    /// in metres.
    Blast,
    /// The entity began to charge a held move.
    Charging,
    /// A move began to carry the entity, as a roll does; the amount is the length in metres.
    Dash,
    /// The entity cast its Quen; the amount is the shield's capacity.
    ShieldCast,
    /// A move of the entity's loosed a missile.
    Loosed,
    /// The entity's blade met a wall.
    Rebound,
}

macro_rules! cue_message {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
        #[non_exhaustive]
        pub struct $name {
            /// To whom it happened. It may have been despawned since.
            #[entities]
            pub entity: Entity,
            /// What happened.
            pub cue: Cue,
            /// Where: the point of contact if one is known, else the entity's position if it has one.
            pub place: Option<Vec3>,
            /// How much, in the unit that the [`Cue`] names; else 0.
            pub amount: f32,
        }

        impl $name {
            /// A cue of the game's own.
            pub fn new(entity: Entity, cue: Cue, place: Option<Vec3>, amount: f32) -> Self {
                Self { entity, cue, place, amount }
            }
        }
    };
}

cue_message! {
    /// Something to be heard. The plugin writes one with each [`VfxCue`].
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_mettle::prelude::*;
    /// fn listen(mut cues: MessageReader<SoundCue>) {
    ///     for cue in cues.read().filter(|cue| cue.cue == Cue::Block) {
    ///         info!("clang at {:?}", cue.place);
    ///     }
    /// }
    /// ```
    SoundCue
}
cue_message! {
    /// Something to be seen. The plugin writes one with each [`SoundCue`].
    VfxCue
}

/// The cues that rollback must not write twice. It is not rolled back.
#[derive(Resource, Default)]
pub(crate) struct Played {
    /// The frame that a session is simulating. Outside one, every cue is written.
    pub frame: Option<i32>,
    /// The cues of the frames that may yet be undone.
    pub recent: Vec<(i32, Entity, Cue)>,
    /// How often each was played in frames that have been undone. An entity that went with them is the placeholder.
    pub undone: HashMap<(Entity, Cue), u32>,
}

impl Played {
    fn is_new(&mut self, frame: i32, entity: Entity, cue: Cue) -> bool {
        self.recent.push((frame, entity, cue));
        ![entity, Entity::PLACEHOLDER].into_iter().any(|entity| {
            self.undone
                .get_mut(&(entity, cue))
                .filter(|count| **count > 0)
                .map(|count| *count -= 1)
                .is_some()
        })
    }
}

pub(crate) fn build(app: &mut App) {
    app.init_resource::<Played>()
        .init_resource::<Frames>()
        .add_message::<SoundCue>()
        .add_message::<VfxCue>();
}

#[derive(SystemParam)]
pub(crate) struct Cues<'w, 's> {
    played: ResMut<'w, Played>,
    sounds: MessageWriter<'w, SoundCue>,
    effects: MessageWriter<'w, VfxCue>,
    positions: Query<'w, 's, &'static GlobalTransform>,
    frames: Res<'w, Frames>,
}

impl Cues<'_, '_> {
    #[inline(always)]
    pub fn write(&mut self, entity: Entity, cue: Cue, place: Option<Vec3>, amount: f32) {
        if self.played.frame.is_some_and(|frame| !self.played.is_new(frame, entity, cue)) {
            return;
        }
        let place = place.filter(|place| place.is_finite());
        let place =
            place.or_else(|| self.positions.get(entity).ok().map(GlobalTransform::translation));
        let place = place.map(|place| self.frames.of(entity).point(place));
        self.sounds.write(SoundCue { entity, cue, place, amount });
        self.effects.write(VfxCue { entity, cue, place, amount });
    }

    pub fn on(&mut self, entity: Entity, cue: Cue) {
        self.write(entity, cue, None, 0.0);
    }
}
