//! What came of harm, and of its treatment.

use bevy::{ecs::entity::MapEntities, prelude::*};
use mettle_rules::{
    anatomy::{BodyPart, Limb},
    damage::DamageType,
    effects::EffectEnd,
    falls::FallTier,
    harm::{Amount, DeathCause},
    melee::LimbState,
    names::Name,
    pain::PainStage,
    quen::ShieldHit,
};
use serde::{Deserialize, Serialize};

use super::HarmKind;
use crate::base::derives::{apply, outcome};

/// What one harm really did. Written even if the target has no `Health`, so that a game with its
/// own can apply `passed`. There is none for a harmless fall, or for harm to the dead.
#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct Harmed {
    /// Who was harmed.
    #[entities]
    pub target: Entity,
    /// Who gets the credit.
    #[entities]
    pub source: Option<Entity>,
    /// Of what sort the harm was.
    pub kind: HarmKind,
    /// The part wounded.
    pub part: Option<BodyPart>,
    /// What it was made of.
    pub damage_type: DamageType,
    /// The item or the missile that dealt it.
    #[entities]
    pub weapon: Option<Entity>,
    /// The arm that dealt it.
    pub arm: Option<Limb>,
    /// The name of the natural weapon, missile, blast or effect that dealt it.
    pub means: Option<Name>,
    /// The points of Health that resistances took off; negative for a weakness.
    pub resisted: f32,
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
#[apply(outcome!)]
pub struct Died {
    /// Who died.
    #[entities]
    pub entity: Entity,
    /// Of a wound, or of Pain.
    pub cause: DeathCause,
    /// The source of the harm that killed.
    #[entities]
    pub killer: Option<Entity>,
    /// The kind of the harm that killed; `None` if an edit or a lapsing modifier did.
    pub kind: Option<HarmKind>,
    /// The tag of the request that killed.
    pub tag: u64,
}

/// Written and triggered when a wound or healing makes a limb of a creature with `Wounds` unusable,
/// lost or usable again.
#[apply(outcome!)]
pub struct LimbChanged {
    /// Whose.
    #[entities]
    pub entity: Entity,
    /// Which limb.
    pub part: BodyPart,
    /// Its state before.
    pub from: LimbState,
    /// Its state now.
    pub to: LimbState,
    /// The item that a lost arm held. It has been unequipped, and not despawned.
    #[entities]
    pub dropped: Option<Entity>,
    /// The source of the harm or the healing.
    #[entities]
    pub source: Option<Entity>,
    /// The tag of the request that led to it.
    pub tag: u64,
}

/// Written and triggered when an effect starts on a creature or an item, gains a stack, or has its
/// time restarted.
#[apply(outcome!)]
pub struct EffectStarted {
    /// On whom, or on what.
    #[entities]
    pub entity: Entity,
    /// The effect's name.
    pub effect: Name,
    /// How many have added up now.
    pub stacks: u32,
    /// Whether it was in force already.
    pub renewed: bool,
    /// Who applied it, and gets the credit for its harm.
    #[entities]
    pub source: Option<Entity>,
    /// The tag of the request that led to it.
    pub tag: u64,
}

/// Written and triggered when an effect ends, with all its stacks.
#[apply(outcome!)]
pub struct EffectEnded {
    /// On whom, or on what.
    #[entities]
    pub entity: Entity,
    /// The effect's name.
    pub effect: Name,
    /// Why.
    pub cause: EffectEnd,
    /// The tag of the request that led to it.
    pub tag: u64,
}

/// Written and triggered when a creature is given medicine or hospital care.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct Treated {
    /// The patient.
    #[entities]
    pub entity: Entity,
    /// Who spent the dose, if anyone did.
    #[entities]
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
#[apply(outcome!)]
pub struct PainStageChanged {
    /// Whose.
    #[entities]
    pub entity: Entity,
    /// The stage before.
    pub from: PainStage,
    /// The stage now.
    pub to: PainStage,
    /// The tag of the request that led to it.
    pub tag: u64,
}

/// Written and triggered when a creature blacks out. It alternates with [`Woke`].
#[apply(outcome!)]
pub struct BlackedOut {
    /// Who.
    #[entities]
    pub entity: Entity,
    /// The source of the harm that did it.
    #[entities]
    pub source: Option<Entity>,
    /// The tag of the request that led to it.
    pub tag: u64,
}

/// Written and triggered when a blackout ends, or when one who died in a blackout is revived.
#[apply(outcome!)]
pub struct Woke {
    /// Who.
    #[entities]
    pub entity: Entity,
    /// The tag of the request that led to it.
    pub tag: u64,
}
