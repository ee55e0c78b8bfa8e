//! Whether a fighter can begin a move, and what that takes.

use std::borrow::Cow;

use super::{
    cooldowns::Cooldowns,
    melee::{AttackCost, AttackOptions, Stamina},
    standing::Standing,
};
use crate::{
    authored::{Body, BurdenState, Deed, Definitions, MeleeRules, Move, RealTimeRules},
    base::{Name, Refusal},
    life::Inventory,
    sheet::CombatSheet,
};

/// The rules and the moves that a timeline follows.
#[derive(Clone, Copy, Debug)]
pub struct Pace<'a> {
    /// For the action points of a turn, and for stamina.
    pub melee: &'a MeleeRules,
    /// For the length of a turn, and the share of the wind-up.
    pub real_time: &'a RealTimeRules,
    /// Where moves are found.
    pub definitions: &'a Definitions,
}

/// The fighter whose time a timeline keeps.
#[derive(Clone, Debug)]
pub struct Mover<'a> {
    /// Its derived values.
    pub sheet: &'a CombatSheet,
    /// For its reach.
    pub body: &'a Body,
    /// How it stands.
    pub standing: Standing<'a>,
    /// Where its doses are.
    pub inventory: Option<&'a Inventory>,
    /// A copy of its stamina, from which moves are paid. The caller stores it afterwards.
    pub stamina: Stamina,
    /// Its cooldowns, which the caller stores afterwards if they are owned.
    pub cooldowns: Option<Cow<'a, Cooldowns>>,
}

impl Mover<'_> {
    /// The cost of the plain attack that a move's factors multiply. One that does not strike needs no
    /// weapon, and then counts a turn and no stamina.
    pub(crate) fn plain_cost(
        &self,
        options: &AttackOptions,
        way: Option<&Move>,
    ) -> Result<AttackCost, Refusal> {
        let readiness = self.standing.readiness();
        let cost = options.plain_cost(self.sheet, readiness);
        let Some(way) = way.filter(|way| !way.strikes()) else { return cost };
        match cost {
            Err(Refusal::SenselessValue) => cost,
            _ if way.travel != 0.0 && self.sheet.burden == BurdenState::Overloaded => {
                Err(Refusal::Overloaded)
            }
            _ => readiness.can_act().map(|()| {
                cost.unwrap_or(AttackCost { action_points: self.sheet.points_per_turn, stamina: 0 })
            }),
        }
    }

    /// Whether it has what the move of `options` uses, and has waited out its cooldown.
    pub(crate) fn is_equipped(
        &self,
        options: &AttackOptions,
        way: &Move,
        pace: &Pace,
    ) -> Result<(), Refusal> {
        let waiting = self.cooldowns.as_ref().zip(options.with_move);
        if waiting.is_some_and(|(cooldowns, name)| cooldowns.seconds_left(name) > 0.0) {
            return Err(Refusal::CoolingDown);
        }
        let definitions = pace.definitions;
        way.does.iter().try_for_each(|deed| match *deed {
            Deed::Dose(name) => {
                let stack = self.inventory.and_then(|it| it.doses.get(it.stack_of(name)?));
                let need = stack.ok_or(Refusal::NoDose)?.medicine.is_needed_by(self.standing.pain);
                // A move that does more than this is still worth making.
                if way.does.len() == 1 { need } else { Ok(()) }
            }
            Deed::Effect(name) if definitions.effect(name).is_none() => Err(Refusal::UnknownEffect),
            Deed::Missile(name) if definitions.missile(name).is_none() => {
                Err(Refusal::UnknownMissile)
            }
            Deed::Blast(name) if definitions.blast(name).is_none() => Err(Refusal::UnknownBlast),
            _ => Ok(()),
        })
    }

    /// What a move with these prepared `options` would cost, or why it cannot be made at any price.
    pub(crate) fn cost_of(
        &self,
        options: &AttackOptions,
        way: Option<&Move>,
        pace: &Pace,
    ) -> Result<Costs, Refusal> {
        let plain = self.plain_cost(options, way)?;
        way.map_or(Ok(()), |way| self.is_equipped(options, way, pace))?;
        Ok(Costs { plain, stamina: options.of_move(plain, Some(self.sheet))?.stamina })
    }

    /// The same for the move of this name, or for a plain attack.
    pub(crate) fn weigh(&self, with_move: Option<Name>, pace: &Pace) -> Result<Costs, Refusal> {
        let options = AttackOptions { with_move, ..AttackOptions::PLAIN };
        let way = options.find_move(pace.definitions)?;
        self.cost_of(&options.made_with(way, pace.real_time), way, pace)
    }
}

/// What a move takes.
#[derive(Clone, Copy)]
pub(crate) struct Costs {
    /// That of the plain attack which its factors multiply.
    pub plain: AttackCost,
    pub stamina: u32,
}
