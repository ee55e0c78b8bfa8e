//! The system that resolves pending attacks.

use bevy::{
    ecs::{
        change_detection::Tick,
        entity::Entities,
        system::{SystemChangeTick, SystemParam},
    },
    prelude::*,
};
use mettle_rules::{
    definitions::Definitions,
    dice::{Dice, WorldSeed},
    melee::{Fighter, MeleeRules, Stance, Strike},
    plumbing::{Combatant, resolve_attack},
    refusal::Refusal,
};
use smallvec::SmallVec;

use super::{
    Attack, PendingAttacks,
    inputs::Hands,
    props::PropParts,
    reports::StrikeReports,
    sides::{Live, Parts, Side, Sides, Tables},
    stances::{Meeting, Stances},
};
use crate::base::{Edits, Lookahead, Refusals, Request, Writer};

/// With up to this many tables of fighters, a tick needs no heap.
const USUAL_TABLES: usize = 8;

#[derive(SystemParam)]
pub(super) struct Resolver<'w, 's> {
    rules: Res<'w, MeleeRules>,
    definitions: Res<'w, Definitions>,
    stances: Stances<'w, 's>,
    props: Query<'w, 's, (PropParts, &'static mut Dice), Without<Fighter>>,
    seed: ResMut<'w, WorldSeed>,
    edits: ResMut<'w, Edits>,
    ticks: SystemChangeTick,
    reports: StrikeReports<'w, 's>,
    refusals: Refusals<'w>,
}

impl Resolver<'_, '_> {
    fn resolve_all<'s>(&mut self, attacks: &[Attack], sides: &mut impl Sides<'s>) {
        self.edits.begin_writing(Writer::Strikes, self.ticks.this_run());
        let plain = self.stances.are_plain();
        let mut seats = Lookahead::new();
        for (index, attack) in attacks.iter().enumerate() {
            let find = |attack: &Attack| sides.find(attack.target);
            let at = seats.advance((attacks, index), find, |seat| sides.prefetch(seat));
            if let Err(reason) = self.resolve(attack, at, sides, plain) {
                let &Attack { attacker, target, tag, .. } = attack;
                self.refusals.refuse(Request::Attack, attacker, target, reason, tag);
            }
        }
    }

    /// `at` is the target's seat, and `plain` is whether all stances are.
    #[inline(always)]
    fn resolve<'s, S: Sides<'s>>(
        &mut self,
        attack: &Attack,
        at: Option<S::Seat>,
        sides: &mut S,
        plain: bool,
    ) -> Result<(), Refusal> {
        let (prepared, mut prop);
        let mut attack = attack;
        if attack.has_names() {
            prepared = attack.prepared(&self.definitions, &self.stances.real_time)?;
            attack = &prepared;
        }
        if attack.attacker == attack.target {
            return Err(Refusal::SelfAttack);
        }
        let from = sides.find(attack.attacker).filter(|_| !attack.options.loosed);
        let (mut attacker_live, mut target_live) = (Live::default(), Live::default());
        let attacker = from.and_then(|seat| sides.read(seat, &mut attacker_live));
        let target = at.and_then(|seat| sides.read(seat, &mut target_live));
        let hands = [&attacker, &target].map(|side| side.as_ref().map(|side| side.hands));
        let [own, theirs] = attack.meetings();

        let (its_dice, mut defending) = match &target {
            Some(side) => {
                let places = &self.reports.pusher.places;
                let bearing = || attack.bearing(|entity| places.pose(entity));
                let stance = self.stance(side, theirs, plain, bearing);
                (side.dice, target_live.combatant(side.sheet, stance))
            }
            None => {
                let found = self.props.get(attack.target);
                let (parts, dice) = found.map_err(|_| Refusal::TargetNotFighter)?;
                prop = parts.prop();
                (dice, prop.combatant())
            }
        };
        // The target's dice are rolled if the attacker has none.
        let mut dice = attacker.as_ref().map_or(its_dice, |side| side.dice).clone();
        let mut attacking = attacker.as_ref().map(|side| {
            attacker_live.combatant(side.sheet, self.stance(side, own, plain, || None))
        });
        self.roll(attack, attacking.as_mut(), &mut defending, &mut dice, hands)?;
        let outdated = [attacking.is_some_and(|it| it.sheet_outdated), defending.sheet_outdated];

        let mut dice = Some(&dice);
        if let Some(seat) = from {
            let trained = sides.write(seat, &attacker_live, dice.take());
            self.learned(attack.attacker, trained, outdated[0]);
        }
        if let Some(seat) = at {
            let trained = sides.write(seat, &target_live, dice);
            self.learned(attack.target, trained, outdated[1]);
        } else if let (Some(dice), Ok((_, mut own))) = (dice, self.props.get_mut(attack.target)) {
            own.clone_from(dice);
        }
        Ok(())
    }

    #[inline(always)]
    fn stance(
        &self,
        side: &Side,
        meeting: Meeting,
        plain: bool,
        bearing: impl Fn() -> Option<f32>,
    ) -> Stance {
        match plain {
            true => self.stances.plain(&side.standing, meeting),
            false => self.stances.of(&side.standing, meeting, &bearing),
        }
    }

    #[inline(always)]
    fn roll(
        &mut self,
        attack: &Attack,
        attacker: Option<&mut Combatant>,
        target: &mut Combatant,
        dice: &mut Dice,
        hands: [Option<&Hands>; 2],
    ) -> Result<(), Refusal> {
        // Dice take their seed at their first roll, so that a refusal leaves the world's as it was.
        let mut dice = dice.rolling(self.seed.bypass_change_detection());
        let mut first = true;
        resolve_attack(
            &self.rules,
            &attack.options,
            attacker,
            target,
            &mut dice,
            #[inline(always)]
            |strike: &Strike, cost| {
                self.reports.strike(attack, strike, cost, std::mem::take(&mut first), hands)
            },
        )?;
        Ok(())
    }

    /// The points that a fighter has gained call for a new sheet only if that is `outdated`.
    #[inline(always)]
    fn learned(&mut self, fighter: Entity, trained_before: Option<Tick>, outdated: bool) {
        let edits = self.edits.bypass_change_detection();
        if let Some(last_changed) = trained_before {
            edits.before_writing(fighter, last_changed, self.ticks.this_run());
        }
        if outdated {
            edits.outdate(fighter);
        }
    }
}

pub(super) fn resolve_attacks(
    mut pending: ResMut<PendingAttacks>,
    mut fighters: Query<Parts>,
    entities: &Entities,
    mut positions: Local<Vec<Option<usize>>>,
    mut resolver: Resolver,
) {
    if let Ok(tables) = fighters.contiguous_iter_mut() {
        let mut tables = SmallVec::<[_; USUAL_TABLES]>::from_iter(tables);
        resolver.resolve_all(&pending, &mut Tables::new(&mut tables, entities, &mut positions));
    } else {
        resolver.resolve_all(&pending, &mut fighters);
    }
    pending.clear();
}
