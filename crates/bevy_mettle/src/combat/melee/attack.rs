//! The request for an attack, and its outcomes.

use bevy::{ecs::entity::MapEntities, prelude::*};
use mettle_rules::{
    definitions::Definitions,
    melee::{AttackOptions, Decision, Strike},
    names::Name,
    real_time::RealTimeRules,
    refusal::Refusal,
};
use serde::{Deserialize, Serialize};

use crate::{
    base::{
        Spot,
        derives::{apply, outcome},
        taggable,
    },
    life::HarmKind,
};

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
#[derive(Message, Clone, Copy, Debug, PartialEq, MapEntities)]
#[non_exhaustive]
pub struct Attack {
    /// Who attacks: a `Fighter`, or anything if the attack has its own values.
    #[entities]
    pub attacker: Entity,
    /// Who is attacked: a `Fighter`, or something [`Attackable`](super::Attackable).
    #[entities]
    pub target: Entity,
    /// The move, the arm, the damage scale, the part, and who decides dodge and block.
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
    /// Where in the world it comes from, for a guard's front and the direction of a push. With
    /// `None`, that is the attacker's place.
    pub origin: Option<Vec3>,
    /// The kind of missile whose values it has.
    pub missile: Option<Name>,
    /// What its outcomes name as the weapon where no held item strikes, such as a missile's entity.
    #[entities]
    pub weapon: Option<Entity>,
    /// Whether it is made only if each earlier target of its missile has dodged.
    pub(crate) onward: bool,
}

/// Gives a request the builders of its `options`.
macro_rules! option_builders {
    ($request:ty) => {
        impl $request {
            /// The same, with the move of this name, such as "heavy".
            #[must_use]
            pub fn with_move(mut self, name: impl Into<mettle_rules::names::Name>) -> Self {
                self.options.with_move = Some(name.into());
                self
            }

            /// The same, with the natural weapon of this name, such as "kick".
            #[must_use]
            pub fn with_weapon(mut self, name: impl Into<mettle_rules::names::Name>) -> Self {
                self.options.weapon = Some(name.into());
                self
            }

            /// The same, with this type of damage, whatever its move, effects and weapon give.
            #[must_use]
            pub fn of_type(mut self, name: impl Into<mettle_rules::damage::DamageType>) -> Self {
                self.options.damage_type = Some(name.into());
                self
            }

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
            origin: None,
            missile: None,
            weapon: None,
            onward: false,
        }
    }

    /// The attack of a missile of the kind called `missile`, for the odds or for a game that finds
    /// hits itself. What has become of the shooter makes no difference.
    pub fn shot(shooter: Entity, target: Entity, missile: impl Into<Name>) -> Self {
        Self {
            missile: Some(missile.into()),
            kind: HarmKind::Missile,
            ..Self::new(shooter, target)
        }
    }

    /// The same with what its move or its missile does.
    pub(crate) fn prepared(
        mut self,
        definitions: &Definitions,
        rules: &RealTimeRules,
    ) -> Result<Self, Refusal> {
        if let Some(name) = self.missile.filter(|_| !self.options.loosed) {
            let kind = definitions.missile(name).ok_or(Refusal::UnknownMissile)?;
            let own = std::mem::replace(&mut self.options, kind.options());
            let options = &mut self.options;
            (options.dodge, options.part, options.damage_scale) =
                (own.dodge, own.part, own.damage_scale);
            options.damage_type = own.damage_type.or(options.damage_type);
            if own.block != Decision::Roll {
                options.block = own.block;
            }
        }
        self.options = self.options.prepared(definitions, rules)?;
        if let Some(name) = self.options.with_move.filter(|_| self.options.loosed) {
            let loosed = definitions.move_called(name).and_then(|way| way.missiles().next());
            self.missile = self.missile.or(loosed);
            self.kind = if self.kind == HarmKind::Melee { HarmKind::Missile } else { self.kind };
        }
        Ok(self)
    }

    /// The angle in degrees between the way that its target faces and the way to it, if the spots
    /// that `spot_of` gives tell.
    pub(super) fn bearing(&self, spot_of: impl Fn(Entity) -> Option<Spot>) -> Option<f32> {
        let origin = self.origin.or_else(|| Some(spot_of(self.attacker)?.place))?;
        Some(spot_of(self.target)?.bearing_of(origin).to_degrees())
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
#[derive(Message, Clone, Copy, Debug, PartialEq, Deref, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct Struck {
    /// Who struck.
    #[entities]
    pub attacker: Entity,
    /// Who was struck at.
    #[entities]
    pub target: Entity,
    /// The item or the missile struck with, if any. A natural weapon is in `strike.weapon`.
    #[entities]
    pub weapon: Option<Entity>,
    /// The outcome and the numbers behind it.
    #[deref]
    pub strike: Strike,
    /// The move that it was made with, if any.
    pub with_move: Option<Name>,
    /// The time that the whole attack takes; 1000 are a turn. Both strikes of one attack carry it.
    pub action_points: u32,
    /// Whether this is the attack's first strike. Count `action_points` for that one only.
    pub first: bool,
    /// The attack's tag.
    pub tag: u64,
}

/// Written each time that an item takes damage in a block, and triggered on the item if it broke.
#[apply(outcome!)]
pub struct ItemDamaged {
    /// The item.
    #[entities]
    pub entity: Entity,
    /// Who held it.
    #[entities]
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
