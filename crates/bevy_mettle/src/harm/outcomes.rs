//! What came of harm.

use bevy::prelude::*;
use mettle_rules::{
    anatomy::BodyPart,
    falls::FallTier,
    harm::{Amount, DeathCause},
    quen::ShieldHit,
};
use serde::{Deserialize, Serialize};

use super::HarmKind;

/// What one harm really did. Written even if the target has no `Health`, so that a game with its
/// own can apply `passed`. There is none for a harmless fall, or for harm to the dead.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Harmed {
    /// Who was harmed.
    pub target: Entity,
    /// Who gets the credit.
    pub source: Option<Entity>,
    /// Of what sort the harm was.
    pub kind: HarmKind,
    /// The part wounded.
    pub part: Option<BodyPart>,
    /// What the shield took.
    pub shield_hit: Option<ShieldHit>,
    /// The tier, if it was a fall.
    pub tier: Option<FallTier>,
    /// What got past the shield and the game's edits.
    pub passed: Amount,
    /// The Health lost, in points; 0 without `Health`.
    pub health_lost: f32,
    /// That loss as a fraction of maximum Health. Without `Health`, the fraction that a fall dealt.
    pub fraction: f32,
    /// The Pain gained, in per cent.
    pub pain_gained: f32,
    /// Whether it killed. Without `Health`, whether it takes all that any creature could have.
    pub lethal: bool,
    /// The request's tag.
    pub tag: u64,
}

/// Written and triggered once for each death, after [`Dead`] is inserted.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Died {
    /// Who died.
    pub entity: Entity,
    /// Of a wound, or of Pain.
    pub cause: DeathCause,
    /// The source of the harm that killed.
    pub killer: Option<Entity>,
    /// The kind of the harm that killed; `None` if an edit or a lapsing modifier did.
    pub kind: Option<HarmKind>,
    /// The tag of the request that killed.
    pub tag: u64,
}

/// Marks the dead, for query filters. The plugin keeps it in step with `Health::is_dead`, and never
/// despawns anyone.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
pub struct Dead;
