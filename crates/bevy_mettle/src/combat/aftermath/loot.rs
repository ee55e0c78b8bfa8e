//! Sharing out what a defeated creature carries.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::inventory::Inventory;

use super::{
    Looted, Looter,
    crowd::{Crowd, Range},
    roster::{Member, Relations, Roster},
};
use crate::{
    base::{Announce, Cue, Refresh},
    life::Reports,
};

#[derive(SystemParam)]
pub(super) struct Spoils<'w, 's> {
    greeds: Query<'w, 's, (Entity, &'static Looter)>,
    inventories: Query<'w, 's, &'static mut Inventory>,
    looters: Local<'s, Crowd>,
    searchers: Local<'s, Vec<Member>>,
}

impl Spoils<'_, '_> {
    /// Lists those who `can` loot in this tick.
    pub fn muster(&mut self, roster: &Roster, relations: &Relations, can: fn(&Member) -> bool) {
        self.looters.reset(Range::Fight(relations.rules.fight_radius));
        for looter in self.greeds.iter().filter_map(|(entity, _)| roster.member(entity)).filter(can)
        {
            self.looters.add(looter, looter.faction.0.into());
        }
        self.looters.sort();
    }

    pub fn share_out(&mut self, victim: &Member, relations: &Relations, reports: &mut Reports) {
        let (entity, carry_out) = (victim.entity, relations.rules.carry_out);
        self.looters.first(
            victim,
            relations.rules.most_looters as usize,
            |looter| relations.attitude(looter, victim).is_hostile(),
            |looter| relations.in_same_fight(looter, victim),
            &mut self.searchers,
        );
        let mut left = self.inventories.get(entity).cloned().unwrap_or_default();
        for looter in self.searchers.iter().map(|looter| looter.entity) {
            let (Ok((_, &Looter { greed })), Ok(mut bag)) =
                (self.greeds.get(looter), self.inventories.get_mut(looter))
            else {
                continue;
            };
            let loot = if carry_out {
                bag.loot(&mut left, greed)
            } else {
                bag.clone().loot(&mut left, greed)
            };
            if carry_out && loot.value() > 0 {
                reports.cues.write(entity, Cue::Loot, None, loot.value() as f32);
            }
            reports.commands.write_message(Refresh(looter)).write_message(Refresh(entity));
            reports.commands.announce(Looted { entity, looter, greed, loot });
        }
        if let Some(mut inventory) = self.inventories.get_mut(entity).ok().filter(|_| carry_out) {
            inventory.set_if_neq(left);
        }
    }
}
