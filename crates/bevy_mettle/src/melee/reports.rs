//! Telling the game of a strike, and handing its damage on.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::melee::{AttackCost, Item, Outcome, Strike};

use super::{Attack, ItemDamaged, Struck, inputs::Hands};
use crate::{
    cues::{Cue, Cues},
    harm::{Harm, PendingHarm},
};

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
