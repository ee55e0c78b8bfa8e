//! The request for an attack, and its outcomes.

use bevy::{ecs::entity::MapEntities, prelude::*};
use mettle_rules::melee::{AttackOptions, Strike};
use serde::{Deserialize, Serialize};

use crate::{harm::HarmKind, requests::taggable};

/// Asks that one entity attack another, however far apart they are. Each of its strikes gives a
/// [`Struck`]; if it cannot be made, there is a [`Refused`](crate::requests::Refused) instead.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn backstab(thief: Entity, guard: Entity, attacks: &mut MessageWriter<Attack>) {
///     attacks.write(Attack::new(thief, guard).with_arm(Limb::RIGHT_ARM).scaled(3.0).forced());
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attack {
    /// Who attacks: a `Fighter`, or anything if the attack has its own values.
    pub attacker: Entity,
    /// Who is attacked: a `Fighter`.
    pub target: Entity,
    /// The arm, the damage scale, the part, and who decides dodge and block.
    pub options: AttackOptions,
    /// The point of contact in the world, for the cues.
    pub place: Option<Vec3>,
    /// Whether the target cannot see this attack coming, whatever its [`CannotSee`] says.
    pub attacker_unseen: bool,
    /// Whether the attacker cannot see the target, whatever its [`CannotSee`] says.
    pub target_unseen: bool,
    /// The kind of the harm that it deals.
    pub kind: HarmKind,
    /// The caller's tag.
    pub tag: u64,
}

/// Gives a request the builders of its `options`.
macro_rules! option_builders {
    ($request:ty) => {
        impl $request {
            /// The same, with this arm alone.
            #[must_use]
            pub fn with_arm(mut self, arm: mettle_rules::anatomy::Limb) -> Self {
                self.options.arm = Some(arm);
                self
            }

            /// The same, with its own to-hit value, and damage in points of Health, as for a trap.
            #[must_use]
            pub fn with_values(mut self, to_hit: f64, damage: f64) -> Self {
                let values = mettle_rules::melee::OwnValues::new(to_hit, damage);
                self.options.own_values = Some(values);
                self
            }

            /// The same, with its damage multiplied by `factor`.
            #[must_use]
            pub fn scaled(mut self, factor: f32) -> Self {
                self.options.damage_scale *= factor;
                self
            }

            /// The same, on this part.
            #[must_use]
            pub fn on(mut self, part: mettle_rules::anatomy::BodyPart) -> Self {
                self.options.part = Some(part);
                self
            }

            /// The same, never dodged. It can still be blocked.
            #[must_use]
            pub fn forced(mut self) -> Self {
                self.options.dodge = mettle_rules::melee::Decision::Never;
                self
            }

            /// The same, never blocked.
            #[must_use]
            pub fn unblockable(mut self) -> Self {
                self.options.block = mettle_rules::melee::Decision::Never;
                self
            }
        }
    };
}
pub(crate) use option_builders;

option_builders!(Attack);
taggable!(Attack);

impl Attack {
    /// An attack with each arm that can strike.
    #[inline]
    pub fn new(attacker: Entity, target: Entity) -> Self {
        Self {
            attacker,
            target,
            options: AttackOptions::default(),
            place: None,
            attacker_unseen: false,
            target_unseen: false,
            kind: HarmKind::Melee,
            tag: 0,
        }
    }

    /// The same, at this point in the world.
    #[must_use]
    pub fn at(self, place: Vec3) -> Self {
        Self { place: Some(place), ..self }
    }

    /// The same, dealing harm of this kind.
    #[must_use]
    pub fn of_kind(self, kind: HarmKind) -> Self {
        Self { kind, ..self }
    }
}

/// This tick's attacks, in the order in which they will resolve. Edit them in
/// `MettleSystems::EditAttacks`. It is empty between ticks.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct PendingAttacks(Vec<Attack>);

/// Written for each strike, hit or not. It dereferences to the [`Strike`], which has the numbers.
/// The damage then goes through the shield; [`Harmed`](crate::harm::Harmed) says what it really did.
#[derive(Message, Clone, Copy, Debug, PartialEq, Deref)]
#[non_exhaustive]
pub struct Struck {
    /// Who struck.
    pub attacker: Entity,
    /// Who was struck at.
    pub target: Entity,
    /// The item struck with, if any.
    pub weapon: Option<Entity>,
    /// The outcome and the numbers behind it.
    #[deref]
    pub strike: Strike,
    /// The time that the whole attack takes; 1000 are a turn. Both strikes of one attack carry it.
    pub action_points: u32,
    /// Whether this is the attack's first strike. Count `action_points` for that one only.
    pub first: bool,
    /// The attack's tag.
    pub tag: u64,
}

/// Written each time that an item takes damage in a block, and triggered on the item if it broke.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ItemDamaged {
    /// The item.
    pub entity: Entity,
    /// Who held it.
    pub owner: Entity,
    /// The damage that it took. Items keep no count of it.
    pub damage: u32,
    /// Whether it broke. Its `Item::broken` is then set.
    pub broke: bool,
    /// The attack's tag.
    pub tag: u64,
}

/// The entities that this fighter cannot see. It dodges them less, and they dodge it more.
#[derive(
    Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize, MapEntities,
)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
pub struct CannotSee(#[entities] pub Vec<Entity>);
