//! What a client can ask for, and how it is told no.

use bevy::{
    ecs::{entity::MapEntities, lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use bevy_replicon::prelude::*;
use mettle_rules::{anatomy::Limb, names::Name, refusal::Refusal};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{base::Request, space::tactics::Possessed};

/// On the server, names the one client who may ask for this fighter. Its `Tactics` rest meanwhile.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Possessed)]
#[component(on_remove = set_free)]
pub struct ControlledBy(pub ClientId);

fn set_free(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).try_remove::<Possessed>();
}

/// A client's request for an attack. In a physics world, the server makes it a swing at that one
/// target. Elsewhere it is an `Attack`, which lands at once.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct AskAttack {
    /// The client's own fighter.
    #[entities]
    pub attacker: Entity,
    /// Whom it attacks.
    #[entities]
    pub target: Entity,
    /// The one arm that strikes; `None` for each arm that can.
    pub arm: Option<Limb>,
}

impl AskAttack {
    /// An attack with each arm that can strike.
    pub fn new(attacker: Entity, target: Entity) -> Self {
        Self { attacker, target, arm: None }
    }

    /// The same, with this arm alone.
    #[must_use]
    pub fn with_arm(self, arm: Limb) -> Self {
        Self { arm: Some(arm), ..self }
    }
}

/// Tells a client why the server refused what it asked for.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct AskRefused {
    /// Why.
    pub reason: Refusal,
    /// What was asked.
    pub request: Request,
}

impl AskRefused {
    pub(super) fn to(client: ClientId, request: Request, reason: Refusal) -> ToClients<Self> {
        ToClients { targets: SendTargets::Single(client), message: Self { reason, request } }
    }
}

/// A client's request for a swing. It becomes a `Swing` on the server, if its move is a built-in blow or
/// is among the fighter's `Moves`.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::replicon::AskSwing;
/// fn heavy_blow(hero: Entity, asks: &mut MessageWriter<AskSwing>) {
///     asks.write(AskSwing::new(hero).with_move("heavy"));
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct AskSwing {
    /// The client's own fighter.
    #[entities]
    pub attacker: Entity,
    /// The move that it is made with, if any.
    #[serde(deserialize_with = "looked_up_if_any")]
    pub with_move: Option<Name>,
    /// Whether it charges until an [`AskRelease`].
    pub held: bool,
    /// The way in the world that it travels and shoots, if that is not ahead.
    pub toward: Option<Vec3>,
}

impl AskSwing {
    /// A plain swing.
    pub fn new(attacker: Entity) -> Self {
        Self { attacker, with_move: None, held: false, toward: None }
    }

    /// The same, with the move of this name.
    #[must_use]
    pub fn with_move(self, name: impl Into<Name>) -> Self {
        Self { with_move: Some(name.into()), ..self }
    }

    /// The same, charging until an [`AskRelease`].
    #[must_use]
    pub fn held(self) -> Self {
        Self { held: true, ..self }
    }

    /// The same, travelling and shooting this way in the world.
    #[must_use]
    pub fn toward(self, direction: impl Into<Vec3>) -> Self {
        Self { toward: Some(direction.into()), ..self }
    }
}

/// A client's request to let go of its fighter's held move. It never shortens a wind-up.
#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct AskRelease {
    /// The client's own fighter.
    #[entities]
    pub fighter: Entity,
    /// The way in the world that the move then shoots and travels, if that has changed.
    pub toward: Option<Vec3>,
}

impl AskRelease {
    /// Lets go of the move that `fighter` holds.
    pub fn new(fighter: Entity) -> Self {
        Self { fighter, toward: None }
    }

    /// The same, shooting and travelling this way in the world.
    #[must_use]
    pub fn toward(self, direction: impl Into<Vec3>) -> Self {
        Self { toward: Some(direction.into()), ..self }
    }
}

/// A client's request to raise or lower its fighter's `Guard`. Raising makes its `block` `Always`, and
/// lowering puts back what that was before.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct AskGuard {
    /// The client's own fighter.
    #[entities]
    pub fighter: Entity,
    /// Whether the guard is to be up.
    pub raised: bool,
}

impl AskGuard {
    /// Raises the guard of `fighter`, or lowers it.
    pub fn new(fighter: Entity, raised: bool) -> Self {
        Self { fighter, raised }
    }
}

/// A client's request to spend a dose. It becomes a `UseDose` on the server, and takes a turn's time.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct AskDose {
    /// The client's own fighter, who carries the dose.
    #[entities]
    pub medic: Entity,
    /// Who gets it.
    #[entities]
    pub patient: Entity,
    /// The medicine's name.
    #[serde(deserialize_with = "looked_up")]
    pub medicine: Name,
}

impl AskDose {
    /// `medic` takes a dose of `medicine` itself.
    pub fn new(medic: Entity, medicine: impl Into<Name>) -> Self {
        Self { medic, patient: medic, medicine: medicine.into() }
    }

    /// The same, given to another.
    #[must_use]
    pub fn on(self, patient: Entity) -> Self {
        Self { patient, ..self }
    }
}

/// Keeps none of a client's text, which would use up the room that saves have for new names.
fn looked_up<'de, D: Deserializer<'de>>(from: D) -> Result<Name, D::Error> {
    Ok(Name::looked_up(&String::deserialize(from)?))
}

fn looked_up_if_any<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Name>, D::Error> {
    Ok(Option::<String>::deserialize(from)?.as_deref().map(Name::looked_up))
}
