//! The system that resolves pending attacks.

use std::hint::black_box;

use bevy::{
    ecs::{
        change_detection::Tick,
        query::QueryData,
        system::{SystemChangeTick, SystemParam},
    },
    prelude::*,
};
use mettle_rules::{
    anatomy::{BodyPart, Limb},
    definitions::Definitions,
    dice::{Dice, WorldSeed},
    melee::{
        CombatSheet, Combatant, Fighter, MeleeRules, Stamina, Stance, Strike, Training,
        WeaponClass, resolve_attack,
    },
    refusal::Refusal,
};

use super::{
    Attack, PendingAttacks,
    inputs::Hands,
    props::PropParts,
    reports::StrikeReports,
    stances::{Stances, Standing},
};
use crate::{
    edits::{Edits, Writer},
    requests::{Refusals, Request},
};

/// How many targets are fetched from memory together.
const BATCH: usize = 32;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Side {
    live: Live,
    dice: &'static mut Dice,
    hands: &'static Hands,
    standing: Standing,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Live {
    sheet: &'static CombatSheet,
    fighter: &'static mut Fighter,
    stamina: &'static mut Stamina,
    training: Option<&'static mut Training>,
}

impl LiveItem<'_, '_> {
    /// Lends the fighter to the rules, marks what they changed, and says if its sheet is outdated.
    #[inline]
    fn lend<T>(&mut self, stance: Stance, rules: impl FnOnce(&mut Combatant) -> T) -> (T, bool) {
        let (mut fighter, mut stamina) = (*self.fighter, *self.stamina);
        let mut combatant = Combatant::new(self.sheet, &mut fighter, &mut stamina, stance);
        combatant.training = self.training.as_mut().map(Mut::bypass_change_detection);
        let result = rules(&mut combatant);
        let outdated = combatant.sheet_outdated;
        self.fighter.set_if_neq(fighter);
        self.stamina.set_if_neq(stamina);
        (result, outdated)
    }

    /// Marks the points that it has gained, which call for a new sheet only if that is `outdated`.
    #[inline]
    fn learned(&mut self, entity: Entity, outdated: bool, edits: &mut Edits, now: Tick) {
        if let Some(training) = &mut self.training {
            edits.before_writing(entity, training.last_changed(), now);
            training.set_changed();
        }
        if outdated {
            edits.touch(entity);
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Resolver<'w, 's> {
    rules: Res<'w, MeleeRules>,
    definitions: Res<'w, Definitions>,
    stances: Stances<'w, 's>,
    seed: ResMut<'w, WorldSeed>,
    edits: ResMut<'w, Edits>,
    ticks: SystemChangeTick,
    reports: StrikeReports<'w, 's>,
}

impl Resolver<'_, '_> {
    /// `plain` is whether all stances are.
    #[inline]
    fn resolve(
        &mut self,
        attack: &Attack,
        attacker: Option<&mut SideItem>,
        target: &mut SideItem,
        plain: bool,
    ) -> Result<(), Refusal> {
        let (SideItem { live, dice, hands, standing }, [_, meeting]) = (target, attack.meetings());
        let stance = if plain {
            self.stances.plain(standing, meeting)
        } else {
            let places = &self.reports.pusher.places;
            self.stances.of(standing, meeting, &|| attack.bearing(|entity| places.pose(entity)))
        };
        let (result, outdated) = live.lend(stance, |target| {
            self.strike(attack, attacker, (target, Some(*hands), dice), plain)
        });
        result?;
        let edits = self.edits.bypass_change_detection();
        live.learned(attack.target, outdated, edits, self.ticks.this_run());
        Ok(())
    }

    /// The target's dice are rolled if the attacker has none.
    #[inline(always)]
    fn strike(
        &mut self,
        attack: &Attack,
        attacker: Option<&mut SideItem>,
        (target, its_hands, its_dice): (&mut Combatant, Option<&Hands>, &mut Mut<Dice>),
        plain: bool,
    ) -> Result<(), Refusal> {
        let Self { rules, stances, seed, edits, ticks, reports, .. } = self;
        let hands = [attacker.as_ref().map(|attacker| attacker.hands), its_hands];
        let (mut attacker, dice) = match attacker {
            Some(SideItem { live, dice, standing, .. }) => {
                let [meeting, _] = attack.meetings();
                let stance = match plain {
                    true => stances.plain(standing, meeting),
                    false => stances.of(standing, meeting, &|| None),
                };
                (Some((live, stance)), &mut **dice)
            }
            None => (None, &mut **its_dice),
        };
        // Dice take their seed at their first roll, so that a refusal leaves them as they were.
        let mut dice = dice.rolling(seed.bypass_change_detection());
        let mut first = true;
        let report = |strike: &Strike, cost| {
            reports.strike(attack, strike, cost, std::mem::take(&mut first), hands)
        };
        let resolve = |attacker: Option<&mut Combatant>| {
            resolve_attack(rules, &attack.options, attacker, target, &mut dice, report)
        };
        let (result, outdated) = match &mut attacker {
            Some((live, stance)) => live.lend(*stance, |attacker| resolve(Some(attacker))),
            None => (resolve(None), false),
        };
        result?;
        if let Some((live, _)) = attacker {
            live.learned(
                attack.attacker,
                outdated,
                edits.bypass_change_detection(),
                ticks.this_run(),
            );
        }
        Ok(())
    }

    /// Any attack but a plain one between two fighters.
    #[inline(never)]
    fn resolve_rare(
        &mut self,
        attack: &Attack,
        fighters: &mut Query<Side>,
        props: &mut Props,
    ) -> Result<(), Refusal> {
        let attack = &attack.prepared(&self.definitions, &self.stances.real_time)?;
        if attack.attacker == attack.target {
            return Err(Refusal::SelfAttack);
        }
        let by =
            Some(attack.attacker).filter(|&it| !attack.options.loosed && fighters.contains(it));
        if let Ok((parts, mut dice)) = props.get_mut(attack.target) {
            let (mut prop, mut attacker) =
                (parts.prop(), by.and_then(|it| fighters.get_mut(it).ok()));
            let target = (&mut prop.combatant(), None, &mut dice);
            return self.strike(attack, attacker.as_mut(), target, false);
        }
        let (mut attacker, mut target) = match by {
            Some(by) => fighters.get_many_mut([by, attack.target]).map(|[a, b]| (Some(a), b)),
            None => fighters.get_mut(attack.target).map(|target| (None, target)),
        }
        .map_err(|_| Refusal::TargetNotFighter)?;
        self.resolve(attack, attacker.as_mut(), &mut target, false)
    }
}

type Props<'w, 's> = Query<'w, 's, (PropParts, &'static mut Dice), Without<Fighter>>;

/// Reads a little of each target, one after another with nothing that waits for it. The processor then
/// fetches them all from memory at once, where resolving would wait for each part in turn.
fn warm_up<'a>(fighters: &Query<Side>, attacks: impl Iterator<Item = &'a Attack>) {
    for target in fighters.iter_many(attacks.map(|attack| attack.target)) {
        let LiveReadOnlyItem { sheet, fighter, stamina, training } = target.live;
        let arms = [Limb::RIGHT_ARM, Limb::LEFT_ARM].map(|limb| sheet.arm(limb));
        black_box(arms.map(|arm| (arm.block_value, arm.class_level, arm.held.is_some())));
        black_box((
            sheet.dodge_value,
            sheet.body.volume(),
            sheet.body.part(BodyPart::HEAD).volume,
            sheet.body.part(BodyPart::TORSO).volume,
        ));
        black_box((fighter.blocks(), stamina.current(), **target.hands, target.standing.sample()));
        black_box(training.map(|training| {
            (
                training.learning_rate,
                training.item_hits(Limb::LEFT_ARM),
                training.class_hits(WeaponClass::Shields),
            )
        }));
    }
}

pub(super) fn resolve_attacks(
    mut pending: ResMut<PendingAttacks>,
    mut fighters: Query<Side>,
    mut props: Props,
    mut resolver: Resolver,
    mut refusals: Refusals,
) {
    resolver.edits.begin_writing(Writer::Strikes, resolver.ticks.this_run());
    let plain = resolver.stances.are_plain();
    for (index, attack) in pending.iter().enumerate() {
        if index % BATCH == 0 {
            warm_up(&fighters, pending[index..].iter().take(BATCH));
        }
        let result = match fighters.get_many_mut([attack.attacker, attack.target]) {
            Ok([mut attacker, mut target]) if !attack.has_names() && !attack.options.loosed => {
                resolver.resolve(attack, Some(&mut attacker), &mut target, plain)
            }
            _ => resolver.resolve_rare(attack, &mut fighters, &mut props),
        };
        if let Err(reason) = result {
            refusals.refuse(Request::Attack, attack.attacker, attack.target, reason, attack.tag);
        }
    }
    pending.clear();
}
