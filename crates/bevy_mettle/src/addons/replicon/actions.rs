//! A client's swings, guard and doses.

use bevy::{
    ecs::{
        entity::{EntityHashSet, MapEntities},
        system::SystemParam,
    },
    prelude::*,
};
use bevy_replicon::prelude::*;
use mettle_rules::{
    inventory::Inventory,
    melee::{Decision, Guard},
    names::Name,
    refusal::Refusal,
};
use serde::{Deserialize, Deserializer, Serialize};

use super::{AskRefused, ControlledBy};
use crate::{
    base::{Refusals, Refused, Request},
    combat::{LoweredGuard, Swing, UseDose},
};

/// A client's request for a swing. It becomes a `Swing` on the server.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::replicon::AskSwing;
/// fn heavy_blow(hero: Entity, asks: &mut MessageWriter<AskSwing>) {
///     asks.write(AskSwing::new(hero).with_move("heavy"));
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct AskSwing {
    /// The client's own fighter.
    #[entities]
    pub attacker: Entity,
    /// The move that it is made with, if any.
    #[serde(deserialize_with = "looked_up_if_any")]
    pub with_move: Option<Name>,
}

impl AskSwing {
    /// A plain swing.
    pub fn new(attacker: Entity) -> Self {
        Self { attacker, with_move: None }
    }

    /// The same, with the move of this name.
    #[must_use]
    pub fn with_move(self, name: impl Into<Name>) -> Self {
        Self { with_move: Some(name.into()), ..self }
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

/// A client's request to spend a dose. It becomes a `UseDose` on the server.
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

/// The fighters whose clients ask for swings or doses. A game that has messages of its own for
/// those expects no answers.
#[derive(Resource, Default)]
pub(super) struct Askers(EntityHashSet);

#[derive(SystemParam)]
pub(super) struct Asks<'w, 's> {
    swings: MessageReader<'w, 's, FromClient<AskSwing>>,
    guards: MessageReader<'w, 's, FromClient<AskGuard>>,
    doses: MessageReader<'w, 's, FromClient<AskDose>>,
}

pub(super) fn hear_clients(
    mut asks: Asks,
    (owners, mut askers): (Query<&ControlledBy>, ResMut<Askers>),
    inventories: Query<&Inventory>,
    (mut swings, mut doses): (Option<MessageWriter<Swing>>, Option<MessageWriter<UseDose>>),
    (mut refusals, mut answers): (Refusals, MessageWriter<ToClients<AskRefused>>),
    mut commands: Commands,
) {
    askers.0.retain(|&fighter| owners.contains(fighter));
    let mut owns = |client, fighter, request| {
        let owns = owners.get(fighter) == Ok(&ControlledBy(client));
        if owns {
            askers.0.insert(fighter);
        } else {
            refusals.refuse(request, fighter, None, Refusal::NotYours, 0);
            answers.write(AskRefused::to(client, request, Refusal::NotYours));
        }
        owns
    };
    for &FromClient { client_id, message: AskSwing { attacker, with_move } } in asks.swings.read() {
        if let Some(swings) = swings.as_mut().filter(|_| owns(client_id, attacker, Request::Swing))
        {
            let mut swing = Swing::new(attacker);
            swing.options.with_move = with_move;
            swings.write(swing);
        }
    }
    for &FromClient { client_id, message: AskGuard { fighter, raised } } in asks.guards.read() {
        if owns(client_id, fighter, Request::Guard) {
            commands
                .entity(fighter)
                .queue_silenced(move |it: EntityWorldMut| set_guard(it, raised));
        }
    }
    for &FromClient { client_id, message: AskDose { medic, patient, medicine } } in
        asks.doses.read()
    {
        if let Some(doses) = doses.as_mut().filter(|_| owns(client_id, medic, Request::UseDose)) {
            let carried = inventories.get(medic).into_iter().flat_map(|kit| &kit.doses);
            let mut names = carried.map(|doses| &doses.medicine.name);
            let name = names.find(|name| Name::looked_up(name) == medicine);
            let name = name.cloned().unwrap_or_else(|| medicine.to_string());
            doses.write(UseDose::new(medic, name).on(patient));
        }
    }
}

fn set_guard(mut fighter: EntityWorldMut, raised: bool) {
    let mut guard = fighter.get::<Guard>().copied().unwrap_or_default();
    if raised == (guard.block == Decision::Always) {
        return;
    }
    let before = fighter.take::<LoweredGuard>().unwrap_or_default();
    if raised {
        fighter.insert(LoweredGuard(guard.block));
    }
    guard.block = if raised { Decision::Always } else { before.0 };
    // In place, since an insert would count as the game's, and override the fighter's file.
    *fighter.entry::<Guard>().or_default().get_mut() = guard;
}

/// Tells a client why its fighter did not swing, or take a dose.
pub(super) fn pass_on_refusals(
    mut refusals: MessageReader<Refused>,
    (owners, askers): (Query<&ControlledBy>, Res<Askers>),
    mut answers: MessageWriter<ToClients<AskRefused>>,
) {
    for &Refused { request, actor, reason, .. } in refusals.read() {
        if matches!(request, Request::Swing | Request::UseDose)
            && reason != Refusal::NotYours
            && let Some(actor) = actor.filter(|actor| askers.0.contains(actor))
            && let Ok(&ControlledBy(client)) = owners.get(actor)
        {
            answers.write(AskRefused::to(client, request, reason));
        }
    }
}
