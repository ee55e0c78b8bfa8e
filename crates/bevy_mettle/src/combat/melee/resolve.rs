//! The system that resolves pending attacks.

use bevy::{
    ecs::{
        entity::{Entities, EntityHashSet},
        query::QueryData,
        system::SystemParam,
    },
    prelude::*,
};
use mettle_rules::{
    anatomy::Limb,
    dice::{Dice, WorldSeed},
    health::Health,
    melee::{Fighter, MeleeRules, Outcome, Stamina, Stance, Strike, Training},
    pain::Pain,
    plumbing::{Combatant, Standing, resolve_attack},
    refusal::Refusal,
};

use super::{
    Attack, PendingAttacks,
    inputs::Hands,
    props::PropParts,
    reports::StrikeReports,
    view::{Seen, Viewer},
};
use crate::base::{AHEAD, Edits, Mirror, Refusals, Request, read_ahead};

/// All of a fighter that an attack touches.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Parts {
    seen: Seen,
    hands: &'static Hands,
    dice: &'static mut Dice,
    fighter: &'static mut Fighter,
    stamina: &'static mut Stamina,
    training: Option<&'static mut Training>,
}

/// Copies of what most attacks leave as it is, so that only a change is marked as one.
type Copies = (Fighter, Stamina);

impl PartsItem<'_, '_> {
    fn lend<'a>(
        &'a mut self,
        copies: &'a mut Copies,
        stance: Stance,
    ) -> (Combatant<'a>, Mut<'a, Dice>) {
        *copies = (*self.fighter, *self.stamina);
        let mut combatant = Combatant::new(self.seen.sheet, &mut copies.0, &mut copies.1, stance);
        combatant.training = self.training.as_mut().map(Mut::bypass_change_detection);
        (combatant, self.dice.reborrow())
    }

    fn store(&mut self, (fighter, stamina): Copies) {
        self.fighter.set_if_neq(fighter);
        self.stamina.set_if_neq(stamina);
        self.training.iter_mut().for_each(Mut::set_changed);
    }
}

#[derive(SystemParam)]
pub(super) struct Resolver<'w, 's> {
    rules: Res<'w, MeleeRules>,
    viewer: Viewer<'w, 's>,
    fighters: Query<'w, 's, Parts, Without<Mirror>>,
    props: Query<'w, 's, (PropParts, &'static mut Dice), (Without<Fighter>, Without<Mirror>)>,
    seed: ResMut<'w, WorldSeed>,
    edits: ResMut<'w, Edits>,
    reports: StrikeReports<'w, 's>,
    /// The missiles that something has stopped in this tick.
    spent: Local<'s, EntityHashSet>,
}

pub(super) fn resolve_attacks(
    mut pending: ResMut<PendingAttacks>,
    mut resolver: Resolver,
    mut refusals: Refusals,
    entities: &Entities,
) {
    resolver.spent.clear();
    resolver.reports.harm.reserve(pending.len());
    for index in 0..pending.len() {
        if index % AHEAD == 0 {
            resolver.read_targets_ahead(entities, &pending[index..]);
        }
        let attack = &mut pending[index];
        if attack.onward && attack.weapon.is_some_and(|missile| resolver.spent.contains(&missile)) {
            continue;
        }
        if let Err(reason) = resolver.resolve(attack) {
            refusals.refuse(Request::Attack, attack.attacker, attack.target, reason, attack.tag);
        }
    }
    pending.clear();
}

impl Resolver<'_, '_> {
    fn read_targets_ahead(&self, entities: &Entities, attacks: &[Attack]) {
        let find = |target| {
            let own = self.fighters.get(target).ok()?;
            let Standing { health, pain, .. } = own.seen.awareness.standing();
            Some((own.seen.sheet, own.hands, own.fighter, own.stamina, health, pain))
        };
        read_ahead(entities, attacks.iter().map(|attack| attack.target), find, |parts| {
            let (sheet, hands, fighter, stamina, health, pain) = parts;
            let [right, left] = [Limb::RIGHT_ARM, Limb::LEFT_ARM].map(|limb| sheet.arm(limb));
            (sheet.dodge_value + right.block_value + left.block_value > 0.0)
                ^ hands[Limb::RIGHT_ARM].is_some()
                ^ (fighter.blocks() < stamina.current())
                ^ health.is_some_and(Health::is_dead)
                ^ pain.is_some_and(Pain::is_blacked_out)
        });
    }

    fn resolve(&mut self, attack: &mut Attack) -> Result<(), Refusal> {
        let Self { rules, viewer, fighters, props, seed, edits, reports, spent } = self;
        viewer.prepare(attack)?;
        let (attacker, mut target) = match fighters.get_many_mut([attack.attacker, attack.target]) {
            Ok([attacker, target]) => (Some(attacker), Some(target)),
            Err(_) => match fighters.contains(attack.target) {
                true => (None, fighters.get_mut(attack.target).ok()),
                false => (fighters.get_mut(attack.attacker).ok(), None),
            },
        };
        let mut attacker = attacker.filter(|_| !attack.options.loosed);
        if let Some(attacker) = &attacker {
            let target = target.as_ref().map(|target| (&target.seen, *target.stamina));
            let spot_of = |entity| reports.pusher.places.spot(entity);
            viewer.add_bonus(attack, (&attacker.seen, *attacker.stamina), target, spot_of);
        }
        let hands = [&attacker, &target].map(|side| side.as_ref().map(|side| side.hands));

        let (mut attacker_copies, mut target_copies) = default();
        let mut prop;
        let (mut defending, target_dice) = match &mut target {
            Some(target) => {
                let spot_of = |entity| reports.pusher.places.spot(entity);
                let stance = viewer.of_target(&target.seen, attack, spot_of);
                target.lend(&mut target_copies, stance)
            }
            None => {
                let found = props.get_mut(attack.target);
                let (parts, dice) = found.map_err(|_| Refusal::TargetNotFighter)?;
                prop = parts.prop();
                (prop.combatant(), dice)
            }
        };
        let lent = attacker.as_mut().map(|attacker| {
            let stance = viewer.of_attacker(&attacker.seen, attack);
            attacker.lend(&mut attacker_copies, stance)
        });
        let (mut attacking, attacker_dice) = lent.unzip();

        let mut dice = attacker_dice.unwrap_or(target_dice);
        // Dice take their seed at their first roll, so that a refusal leaves the world's as it was.
        let mut rolling = dice.bypass_change_detection().rolling(seed.bypass_change_detection());
        let mut first = true;
        let report = |strike: &Strike, cost| {
            if let Some(missile) = attack.weapon.filter(|_| strike.outcome != Outcome::Dodged) {
                spent.insert(missile);
            }
            reports.strike(attack, strike, cost, std::mem::take(&mut first), hands);
        };
        let (options, attacking_now) = (&attack.options, attacking.as_mut());
        resolve_attack(rules, options, attacking_now, &mut defending, &mut rolling, report)?;
        drop(rolling);
        dice.set_changed();

        if attacking.is_some_and(|attacking| attacking.sheet_outdated) {
            edits.touch(attack.attacker);
        }
        if defending.sheet_outdated {
            edits.touch(attack.target);
        }
        attacker.iter_mut().for_each(|attacker| attacker.store(attacker_copies));
        target.iter_mut().for_each(|target| target.store(target_copies));
        Ok(())
    }
}
