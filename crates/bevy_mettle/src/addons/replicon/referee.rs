//! What a player could do from where its fighter stands.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_replicon::prelude::*;
use mettle_rules::{
    action::{Moves, SwingShape},
    melee::{Body, CombatSheet},
    names::Name,
    refusal::Refusal,
};

use super::sight::Sight;
use crate::{
    base::{EquippedBy, Places},
    combat::Attack,
    life::Awareness,
    space::{Factions, PhysicsSchedules},
};

#[derive(SystemParam)]
pub(super) struct Referee<'w, 's> {
    sight: Sight<'w, 's>,
    factions: Factions<'w, 's>,
    places: Places<'w, 's>,
    physics: Res<'w, PhysicsSchedules>,
    fighters: Query<'w, 's, (&'static Body, Option<&'static Moves>)>,
    creatures: Query<'w, 's, Awareness>,
    items: Query<'w, 's, &'static EquippedBy>,
}

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    holds.then_some(()).ok_or(otherwise)
}

impl Referee<'_, '_> {
    pub fn allows_move(&self, fighter: Entity, name: Option<Name>) -> Result<(), Refusal> {
        let moves = self.fighters.get(fighter).ok().and_then(|(_, moves)| moves.copied());
        require(name.is_none_or(|name| moves.unwrap_or_default().knows(name)), Refusal::UnknownMove)
    }

    /// One who is hidden gets the answer of one who does not exist.
    pub fn allows_target(
        &self,
        client: ClientId,
        attacker: Entity,
        target: Entity,
    ) -> Result<(), Refusal> {
        require(attacker != target, Refusal::SelfAttack)?;
        require(self.sight.sees(client, target), Refusal::TargetNotFighter)?;
        require(!self.factions.spares(|| self.factions.of(attacker), target), Refusal::TargetIsAlly)
    }

    /// Whether physics decides what an attack reaches.
    pub fn must_swing(&self, attacker: Entity) -> bool {
        self.factions.rules.asks_within_reach
            && !self.physics.0.is_empty()
            && self.places.pose(attacker).is_some()
    }

    /// Without physics, transforms decide. Where a game has none, all is within reach.
    pub fn allows_reach(&self, attack: &Attack, sheet: &CombatSheet) -> Result<(), Refusal> {
        let rules = &self.factions.rules;
        let spots = self.places.spot(attack.attacker).zip(self.places.spot(attack.target));
        let both = spots.zip(self.fighters.get(attack.attacker).ok());
        let Some(((own, theirs), (body, _))) = both.filter(|_| rules.asks_within_reach) else {
            return Ok(());
        };
        let shape = SwingShape::of_move(&attack.options, sheet, body, None, rules);
        let offset = (theirs.place - own.place) / own.frame.units;
        let is_near = offset.length() <= shape.reach + rules.reach_slack;
        require(is_near && own.axes.covers(offset, shape.arc), Refusal::OutOfReach)
    }

    /// An item takes a dose if its owner would. Only allies and the helpless take one from another.
    pub fn allows_patient(
        &self,
        client: ClientId,
        medic: Entity,
        patient: Entity,
    ) -> Result<(), Refusal> {
        let bearer = self.items.get(patient).map_or(patient, EquippedBy::owner);
        if bearer == medic {
            return Ok(());
        }
        let seen = self.creatures.get(bearer).ok().filter(|_| self.sight.sees(client, patient));
        let standing = seen.ok_or(Refusal::NoHealth)?.standing();
        let is_helpless = standing.readiness().can_act().is_err();
        require(is_helpless || self.factions.are_allies(bearer, medic), Refusal::Unwilling)
    }
}
