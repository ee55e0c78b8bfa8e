//! Who may ask for a fighter, and a client's attacks on a named target.

use bevy::{
    ecs::entity::{EntityHashSet, MapEntities},
    prelude::*,
};
use bevy_replicon::prelude::*;
use mettle_rules::{
    action::SwingShape,
    anatomy::Limb,
    melee::{Body, MeleeRules},
    plumbing::Timeline,
    real_time::RealTimeRules,
    refusal::Refusal,
};
use serde::{Deserialize, Serialize};

use crate::{
    base::{Places, Refusals, Request},
    combat::{Attack, Fighters, Swinging},
};

/// On the server, names the one client who may ask for this fighter.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct ControlledBy(pub ClientId);

/// A client's request for an attack. It becomes an `Attack` on the server, from any distance unless
/// `RealTimeRules::asks_within_reach` is on.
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

pub(super) fn answer_asks(
    mut asks: MessageReader<FromClient<AskAttack>>,
    (melee, real_time): (Res<MeleeRules>, Res<RealTimeRules>),
    owners: Query<&ControlledBy>,
    (fighters, bodies, places): (Fighters, Query<&Body>, Places),
    swinging: Query<(), With<Swinging>>,
    mut attacks: MessageWriter<Attack>,
    mut refusals: Refusals,
    mut answers: MessageWriter<ToClients<AskRefused>>,
    mut commands: Commands,
    mut busy: Local<EntityHashSet>,
) {
    busy.clear();
    for &FromClient { client_id, message: AskAttack { attacker, target, arm } } in asks.read() {
        let mut attack = Attack::new(attacker, target);
        attack.options.arm = arm;
        let cost = if owners.get(attacker) != Ok(&ControlledBy(client_id)) {
            Err(Refusal::NotYours)
        } else if busy.contains(&attacker) || swinging.contains(attacker) {
            Err(Refusal::TooSoon)
        } else {
            fighters.weigh(attack, |Attack { options, .. }, own, theirs| {
                let cost = options.cost_against(own, &theirs.stance)?;
                let apart = places.of(attacker).zip(places.of(target)).map(|(a, b)| a.distance(b));
                if let (Some(own), Ok(body), Some(apart)) = (own, bodies.get(attacker), apart) {
                    SwingShape::of_move(options, own.sheet, body, None, &real_time)
                        .allows_asking(apart, &real_time)?;
                }
                Ok(cost)
            })
        };
        match cost {
            Ok(cost) => {
                busy.insert(attacker);
                let seconds = real_time.seconds(&melee, cost.action_points);
                commands.entity(attacker).try_insert(Swinging(Timeline::recovering(seconds)));
                attacks.write(attack);
            }
            Err(reason) => {
                refusals.refuse(Request::Attack, attacker, target, reason, 0);
                answers.write(AskRefused::to(client_id, Request::Attack, reason));
            }
        }
    }
}
