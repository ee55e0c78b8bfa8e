//! The system that resolves pending attacks.

use std::hint::black_box;

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use mettle_rules::melee::{AttackCost, Combatant, Stance, Strike, resolve_attack};

use super::{odds::Standing, refresh::Hands};
use crate::{checks::Touched, cues::Cues, prelude::*, requests::Request};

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
        // Points come with every strike, and only a new level should count as a change.
        combatant.training = self.training.as_mut().map(Mut::bypass_change_detection);
        let result = rules(&mut combatant);
        let outdated = combatant.sheet_outdated;
        self.fighter.set_if_neq(fighter);
        self.stamina.set_if_neq(stamina);
        if let Some(training) = self.training.as_mut().filter(|_| outdated) {
            training.set_changed();
        }
        (result, outdated)
    }
}

#[derive(SystemParam)]
pub(super) struct StrikeReports<'w, 's> {
    strikes: MessageWriter<'w, Struck>,
    item_damage: MessageWriter<'w, ItemDamaged>,
    harm: ResMut<'w, PendingHarm>,
    items: Query<'w, 's, &'static mut Item>,
    cues: Cues<'w, 's>,
    commands: Commands<'w, 's>,
}

impl StrikeReports<'_, '_> {
    #[inline]
    fn strike(
        &mut self,
        attack: &Attack,
        strike: &Strike,
        cost: AttackCost,
        first: bool,
        hands: [Option<&Hands>; 2],
    ) {
        let &Attack { attacker, target, place, tag, .. } = attack;
        let held = |side: usize, limb| hands[side].and_then(|hands| hands[limb]);
        let weapon = strike.arm.and_then(|limb| held(0, limb));
        self.strikes.write(Struck {
            attacker,
            target,
            weapon,
            strike: *strike,
            action_points: cost.action_points,
            first,
            tag,
        });

        for (limb, block) in strike.blocks.iter() {
            let Some(block) = block else { continue };
            self.cues.write(target, Cue::Block, place, block.stopped as f32);
            self.item(held(1, limb), target, block.taken, block.broke, attack);
            self.item(weapon, attacker, block.stopped, block.broke_weapon, attack);
        }
        match strike.outcome {
            Outcome::Dodged => self.cues.on(target, Cue::Dodge),
            Outcome::Absorbed => {
                self.cues.write(target, Cue::Deflect, place, strike.absorbed() as f32)
            }
            Outcome::Hit => {
                let mut harm = Harm::new(target, strike.damage as f32)
                    .of_kind(attack.kind)
                    .by(attacker)
                    .tagged(tag);
                (harm.part, harm.place, harm.critical) = (strike.part, place, strike.critical);
                self.harm.push(harm);
            }
            _ => {}
        }
    }

    #[inline]
    fn item(
        &mut self,
        item: Option<Entity>,
        owner: Entity,
        damage: u32,
        broke: bool,
        attack: &Attack,
    ) {
        let Some(entity) = item else { return };
        let damaged = ItemDamaged { entity, owner, damage, broke, tag: attack.tag };
        self.item_damage.write(damaged);
        if broke {
            if let Ok(mut item) = self.items.get_mut(entity) {
                item.broken = true;
            }
            self.commands.trigger(damaged);
            self.cues.write(owner, Cue::ItemBroke, attack.place, 0.0);
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Resolver<'w, 's> {
    rules: Res<'w, MeleeRules>,
    pain_rules: Res<'w, PainRules>,
    seed: ResMut<'w, WorldSeed>,
    touched: ResMut<'w, Touched>,
    reports: StrikeReports<'w, 's>,
}

impl Resolver<'_, '_> {
    #[inline]
    fn resolve(
        &mut self,
        attack: &Attack,
        attacker: Option<&mut SideItem>,
        target: &mut SideItem,
    ) -> Result<(), Refusal> {
        let Self { rules, pain_rules, seed, touched, reports } = self;
        let hands = [attacker.as_ref().map(|attacker| attacker.hands), Some(target.hands)];
        let (attacker, dice) = match attacker {
            Some(SideItem { live, dice, standing, .. }) => (
                Some((live, standing.toward(attack.target, attack.target_unseen, pain_rules))),
                &mut **dice,
            ),
            None => (None, &mut *target.dice),
        };
        // Dice take their seed at their first roll, so that a refusal leaves them as they were.
        let mut dice = dice.rolling(seed.bypass_change_detection());
        let mut first = true;
        let report = |strike: &Strike, cost| {
            reports.strike(attack, strike, cost, std::mem::take(&mut first), hands)
        };

        let stance = target.standing.toward(attack.attacker, attack.attacker_unseen, pain_rules);
        let ((result, attacker_outdated), target_outdated) = target.live.lend(stance, |target| {
            let resolve = |attacker: Option<&mut Combatant>| {
                resolve_attack(rules, &attack.options, attacker, target, &mut dice, report)
            };
            match attacker {
                Some((live, stance)) => live.lend(stance, |attacker| resolve(Some(attacker))),
                None => (resolve(None), false),
            }
        });
        if attacker_outdated {
            touched.add(attack.attacker);
        }
        if target_outdated {
            touched.add(attack.target);
        }
        result.map(drop)
    }
}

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
    mut resolver: Resolver,
    mut refusals: MessageWriter<Refused>,
) {
    for (index, attack) in pending.iter().enumerate() {
        if index % BATCH == 0 {
            warm_up(&fighters, pending[index..].iter().take(BATCH));
        }
        let result = match fighters.get_many_mut([attack.attacker, attack.target]) {
            Ok([mut attacker, mut target]) => {
                resolver.resolve(attack, Some(&mut attacker), &mut target)
            }
            Err(_) if attack.attacker == attack.target => Err(Refusal::SelfAttack),
            Err(_) => match fighters.get_mut(attack.target) {
                Ok(mut target) => resolver.resolve(attack, None, &mut target),
                Err(_) => Err(Refusal::TargetNotFighter),
            },
        };
        if let Err(reason) = result {
            refusals.write(Request::Attack.refused(
                attack.attacker,
                attack.target,
                reason,
                attack.tag,
            ));
        }
    }
    pending.clear();
}
