//! A harm on its way.

use bevy::{ecs::entity::MapEntities, prelude::*};
use mettle_rules::{
    anatomy::{BodyPart, Limb},
    damage::DamageType,
    falls::{FallTier, Landing},
    harm::Amount,
    names::{Name, NameList},
    quen::ShieldHit,
};
use serde::{Deserialize, Serialize};

use crate::base::taggable;

/// Where a harm came from, so that a game's edits can tell. What it is made of is its `damage_type`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum HarmKind {
    /// Of no particular sort.
    #[default]
    Plain,
    /// From a strike.
    Melee,
    /// From a fall.
    Fall,
    /// The execution of someone defeated.
    Execution,
    /// The game's own: `const TRAP: HarmKind = HarmKind::Custom(0);`.
    Custom(u16),
    /// From an effect, such as poison.
    Effect,
    /// From a missile.
    Missile,
    /// From a blast.
    Blast,
}

/// What a harm goes past.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bypass {
    /// Quen takes none of it.
    pub shield: bool,
    /// It causes no Pain.
    pub pain: bool,
    /// It has no cue of its own, as suits a burn that comes every tick. A blackout or a death that
    /// it leads to still has one, and so does the breaking of the shield.
    pub cues: bool,
    /// No resistance or weakness changes it.
    pub resistances: bool,
}

/// Asks that an entity be harmed. [`Harmed`](super::Harmed) says what came of it.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn spring_trap(trap: Entity, victim: Entity, harms: &mut MessageWriter<Harm>) {
///     harms.write(Harm::new(victim, 12.0).by(trap).on(BodyPart::LEFT_LEG));
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, MapEntities)]
#[non_exhaustive]
pub struct Harm {
    /// Who is harmed.
    #[entities]
    pub target: Entity,
    /// How much.
    pub amount: Amount,
    /// Of what sort.
    pub kind: HarmKind,
    /// Who gets the credit.
    #[entities]
    pub source: Option<Entity>,
    /// The part wounded, which with its armour scales the Pain.
    pub part: Option<BodyPart>,
    /// Where in the world, for the cues.
    pub place: Option<Vec3>,
    /// Whether it comes from a critical strike.
    pub critical: bool,
    /// What it goes past.
    pub bypass: Bypass,
    /// The fraction of maximum Health below which it cannot take the target.
    pub floor: f32,
    /// The caller's tag, or the attack's.
    pub tag: u64,
    /// What it is made of, for resistances. A strike or a blast has met those already.
    pub damage_type: DamageType,
    /// The item or the missile that dealt it.
    #[entities]
    pub weapon: Option<Entity>,
    /// The arm that dealt it.
    pub arm: Option<Limb>,
    /// The name of the natural weapon, missile, blast or effect that dealt it.
    pub means: Option<Name>,
    /// The effects that start on the target if it loses Health.
    pub on_wound: NameList,
    /// Multiplies what it takes off poise.
    pub impact: f32,
    pub(super) met_resistances: bool,
    pub(super) resisted: f32,
    pub(super) shield_hit: Option<ShieldHit>,
    pub(super) tier: Option<FallTier>,
}

taggable!(Harm);

impl Harm {
    /// A harm of `points` of Health.
    pub fn new(target: Entity, points: f32) -> Self {
        Self::of(target, Amount::Points(points))
    }

    /// A fall of `height` metres, for a game that measures falls itself. It meets the four tiers.
    pub fn fall(target: Entity, height: f32) -> Self {
        Self::of(target, Amount::Fall { height, landing: Landing::Plain })
    }

    /// `level` per cent of Pain, with no wound.
    pub fn pain(target: Entity, level: f32) -> Self {
        Self::of(target, Amount::Pain(level))
    }

    /// A harm of any amount.
    pub fn of(target: Entity, amount: Amount) -> Self {
        let (kind, damage_type) = match amount {
            Amount::Fall { .. } => (HarmKind::Fall, DamageType::FALL),
            _ => (HarmKind::Plain, DamageType::PHYSICAL),
        };
        Self {
            target,
            amount,
            kind,
            damage_type,
            weapon: None,
            arm: None,
            means: None,
            on_wound: NameList::default(),
            impact: 1.0,
            met_resistances: false,
            resisted: 0.0,
            source: None,
            part: None,
            place: None,
            critical: false,
            bypass: Bypass::default(),
            floor: 0.0,
            tag: 0,
            shield_hit: None,
            tier: None,
        }
    }

    /// The same, of this kind.
    #[must_use]
    pub fn of_kind(self, kind: HarmKind) -> Self {
        Self { kind, ..self }
    }

    /// The same, of this type of damage, such as "fire".
    #[must_use]
    pub fn of_type(self, damage_type: impl Into<DamageType>) -> Self {
        Self { damage_type: damage_type.into(), ..self }
    }

    /// The same, as what is left after resistances took off `resisted` points.
    pub(crate) fn after_resisting(self, damage_type: DamageType, resisted: f32) -> Self {
        Self { damage_type, resisted, met_resistances: true, ..self }
    }

    /// The same, credited to `source`.
    #[must_use]
    pub fn by(self, source: Entity) -> Self {
        Self { source: Some(source), ..self }
    }

    /// The same, on this part.
    #[must_use]
    pub fn on(self, part: BodyPart) -> Self {
        Self { part: Some(part), ..self }
    }

    /// The same, at this point in the world.
    #[must_use]
    pub fn at(self, place: Vec3) -> Self {
        Self { place: Some(place), ..self }
    }

    /// The same, going past Quen.
    #[must_use]
    pub fn unshielded(mut self) -> Self {
        self.bypass.shield = true;
        self
    }

    /// The same, causing no Pain.
    #[must_use]
    pub fn painless(mut self) -> Self {
        self.bypass.pain = true;
        self
    }

    /// The same, with no cue of its own.
    #[must_use]
    pub fn silent(mut self) -> Self {
        self.bypass.cues = true;
        self
    }

    /// Multiplies the amount, whatever its unit.
    pub fn scale(&mut self, factor: f32) {
        *self.amount.value_mut() *= factor;
    }

    /// What the shield took of it. Known from `MettleSystems::EditWounds` on.
    pub fn shield_hit(&self) -> Option<ShieldHit> {
        self.shield_hit
    }

    /// Its tier, if it is a fall. Known from `MettleSystems::EditWounds` on.
    pub fn tier(&self) -> Option<FallTier> {
        self.tier
    }
}

/// This tick's harm, in the order in which it will apply. Edit it in `MettleSystems::EditHarm`,
/// before the shield, or in `MettleSystems::EditWounds`, after. It is empty between ticks.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct PendingHarm(Vec<Harm>);
