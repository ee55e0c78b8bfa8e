//! What came of harm, and of its treatment.

use bevy::prelude::*;
use mettle_rules::{
    anatomy::BodyPart,
    falls::FallTier,
    harm::{Amount, DeathCause},
    pain::PainStage,
    quen::ShieldHit,
};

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

/// Written and triggered once for each death, after [`Dead`](super::Dead) is inserted.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// App::new().add_observer(|died: On<Died>, mut commands: Commands| {
///     commands.entity(died.entity).despawn();
/// });
/// ```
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

/// Written and triggered when a creature is given medicine or hospital care.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Treated {
    /// The patient.
    pub entity: Entity,
    /// Who spent the dose, if anyone did.
    pub medic: Option<Entity>,
    /// The medicine's name; `None` for a hospital.
    pub medicine: Option<String>,
    /// The Pain removed, in per cent.
    pub relief: f32,
    /// The coins paid to a hospital.
    pub fee: u64,
    /// The request's tag.
    pub tag: u64,
}

/// Written and triggered when a creature's stage of Pain changes, either way.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PainStageChanged {
    /// Whose.
    pub entity: Entity,
    /// The stage before.
    pub from: PainStage,
    /// The stage now.
    pub to: PainStage,
    /// The tag of the request that led to it.
    pub tag: u64,
}

/// Written and triggered when a creature blacks out. It alternates with [`Woke`].
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlackedOut {
    /// Who.
    pub entity: Entity,
    /// The source of the harm that did it.
    pub source: Option<Entity>,
    /// The tag of the request that led to it.
    pub tag: u64,
}

/// Written and triggered when a blackout ends, or when one who died in a blackout is revived.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Woke {
    /// Who.
    pub entity: Entity,
    /// The tag of the request that led to it.
    pub tag: u64,
}
