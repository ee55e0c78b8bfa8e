//! Telling the game of a strike, and handing its damage on.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::{
    melee::{AttackCost, Item, Outcome, Strike},
    plumbing::Shock,
};

use super::{Attack, ItemDamaged, Struck, inputs::Hands};
use crate::{
    base::{Cue, Cues, Pusher},
    life::{Credit, Harm, PendingHarm, Reactions, Shaken, StaggerCause},
};

#[derive(SystemParam)]
pub(super) struct StrikeReports<'w, 's> {
    strikes: MessageWriter<'w, Struck>,
    item_damage: MessageWriter<'w, ItemDamaged>,
    pub harm: ResMut<'w, PendingHarm>,
    items: Query<'w, 's, &'static mut Item>,
    reactions: ResMut<'w, Reactions>,
    pub pusher: Pusher<'w, 's>,
    cues: Cues<'w, 's>,
    commands: Commands<'w, 's>,
}

impl StrikeReports<'_, '_> {
    #[inline]
    pub fn strike(
        &mut self,
        attack: &Attack,
        strike: &Strike,
        cost: AttackCost,
        first: bool,
        hands: [Option<&Hands>; 2],
    ) {
        let &Attack { attacker, target, place, tag, .. } = attack;
        let held = |side: usize, limb| hands[side].and_then(|hands| hands[limb]);
        let in_hand = strike.arm.and_then(|limb| held(0, limb));
        let weapon = in_hand.or(attack.weapon);
        self.strikes.write(Struck {
            attacker,
            target,
            weapon,
            strike: *strike,
            with_move: attack.options.with_move,
            action_points: cost.action_points,
            first,
            tag,
        });

        for (limb, block) in strike.blocks.iter() {
            let Some(block) = block else { continue };
            self.cues.write(target, Cue::Block, place, block.stopped as f32);
            self.item(held(1, limb), target, block.taken, block.broke, attack);
            self.item(in_hand, attacker, block.stopped, block.broke_weapon, attack);
        }
        match strike.outcome {
            Outcome::Dodged => self.cues.on(target, Cue::Dodge),
            Outcome::Absorbed => {
                self.cues.write(target, Cue::Deflect, place, strike.absorbed() as f32)
            }
            Outcome::Resisted => {
                self.cues.write(target, Cue::Resisted, place, strike.resisted as f32)
            }
            Outcome::Parried => self.cues.write(target, Cue::Parry, place, 0.0),
            Outcome::Hit => {
                let mut harm = Harm::new(target, strike.damage as f32)
                    .after_resisting(strike.damage_type, strike.resisted as f32)
                    .of_kind(attack.kind)
                    .by(attacker)
                    .tagged(tag);
                (harm.part, harm.place, harm.critical) = (strike.part, place, strike.critical);
                (harm.weapon, harm.arm) = (weapon, strike.arm);
                (harm.means, harm.on_wound) = (strike.weapon.or(attack.missile), strike.on_wound);
                harm.impact = attack.options.impact;
                self.harm.push(harm);
            }
            _ => {}
        }
        if strike.staggers_attacker || strike.broke_guard || strike.push > 0.0 {
            self.jolt(attack, strike);
        }
    }

    /// Passes on a strike's stagger and its push.
    fn jolt(&mut self, attack: &Attack, strike: &Strike) {
        let &Attack { attacker, target, place, tag, .. } = attack;
        let mut shock = |entity, cause, source| {
            let credit = Credit::to(Some(source), tag);
            self.reactions.shocks.push(Shaken { entity, cause, shock: Shock::Sure, credit });
        };
        if strike.staggers_attacker {
            shock(attacker, StaggerCause::Parried, target);
        }
        if strike.broke_guard {
            shock(target, StaggerCause::GuardBroken, attacker);
            self.cues.write(target, Cue::GuardBroken, place, 0.0);
        }
        if strike.push > 0.0 {
            let direction = self.direction_of(attack).unwrap_or_default();
            self.pusher.push(
                target,
                (direction, strike.push),
                (Some(attacker), tag),
                &mut self.cues,
            );
        }
    }

    /// Away from where the attack comes from, and level.
    fn direction_of(&self, attack: &Attack) -> Option<Vec3> {
        let places = &self.pusher.places;
        let (attacker, target) = (places.spot(attack.attacker), places.spot(attack.target)?);
        let origin = attack.origin.or(attacker.map(|spot| spot.place))?;
        let level = target.axes.level(target.frame.way(target.place - origin));
        level.try_normalize().or(attacker.map(|spot| spot.axes.forward))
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
            self.break_item(damaged, attack.place);
        }
    }

    fn break_item(&mut self, damaged: ItemDamaged, place: Option<Vec3>) {
        if let Ok(mut item) = self.items.get_mut(damaged.entity) {
            item.broken = true;
        }
        self.commands.trigger(damaged);
        self.cues.write(damaged.owner, Cue::ItemBroke, place, 0.0);
    }
}
