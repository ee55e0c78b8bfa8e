//! Who is defeated, whose fight is over, who is looted, and who begins an execution.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::aftermath::Attitude;

use super::roster::{Member, Roster, nearest};
use crate::{
    harm::{Credit, Vitals},
    prelude::*,
};

#[derive(SystemParam)]
pub(super) struct Spoils<'w, 's> {
    looters: Query<'w, 's, &'static Looter>,
    inventories: Query<'w, 's, &'static mut Inventory>,
    lootings: MessageWriter<'w, Looted>,
}

impl Spoils<'_, '_> {
    fn share_out(&mut self, victim: &Member, roster: &Roster, vitals: &mut Vitals) {
        let entity = victim.entity;
        let mut left = self.inventories.get(entity).cloned().unwrap_or_default();
        for (enemy, _) in roster.around(victim).filter(|(_, attitude)| attitude.is_hostile()) {
            let looter = enemy.entity;
            let (Ok(&Looter { greed }), Ok(mut bag)) =
                (self.looters.get(looter), self.inventories.get_mut(looter))
            else {
                continue;
            };
            let loot = if roster.rules.carry_out {
                bag.loot(&mut left, greed)
            } else {
                bag.clone().loot(&mut left, greed)
            };
            if roster.rules.carry_out && loot.value() > 0 {
                vitals.reports.cues.write(entity, Cue::Loot, None, loot.value() as f32);
            }
            let looted = Looted { entity, looter, greed, loot };
            vitals
                .reports
                .commands
                .write_message(Refresh(looter))
                .write_message(Refresh(entity))
                .trigger(looted.clone());
            self.lootings.write(looted);
        }
        if let Some(mut inventory) =
            self.inventories.get_mut(entity).ok().filter(|_| roster.rules.carry_out)
        {
            inventory.set_if_neq(left);
        }
    }
}

pub(super) fn judge_fights(
    mut roster: Roster,
    mut vitals: Vitals,
    liable: Query<Entity, (With<Faction>, With<Pain>, Without<Undefeatable>, Without<Dead>)>,
    mut defeated: Query<(Entity, &mut Defeated)>,
    executions: Query<(Entity, &Executing)>,
    mut spoils: Spoils,
    mut defeats: MessageWriter<WasDefeated>,
    mut endings: MessageWriter<FightEnded>,
    mut at_work: Local<Vec<(Entity, Entity)>>,
) {
    let is_down = |vitals: &Vitals, entity| {
        liable.contains(entity) && vitals.pain(entity).is_some_and(Pain::is_blacked_out)
    };
    for (entity, _) in &defeated {
        if !is_down(&vitals, entity) {
            release(entity, &mut vitals);
        }
    }
    if !liable.iter().any(|entity| is_down(&vitals, entity)) {
        return;
    }
    roster.call(&vitals);
    at_work.clear();
    at_work
        .extend(executions.iter().map(|(executioner, executing)| (executioner, executing.victim)));

    for member in roster.members() {
        let entity = member.entity;
        if !is_down(&vitals, entity) {
            continue;
        }
        let was = defeated.get(entity).ok().map(|(_, defeated)| *defeated);
        if !roster.around(member).any(|(_, attitude)| attitude.is_hostile()) {
            if was.is_some_and(|was| !was.fight_lost) {
                endings.write(FightEnded { entity, lost: false });
                vitals.reports.commands.trigger(FightEnded { entity, lost: false });
            }
            if was.is_some() {
                release(entity, &mut vitals);
            }
            continue;
        }
        let lost_before = was.is_some_and(|was| was.fight_lost);
        let fight_lost =
            lost_before || !roster.around(member).any(|(_, attitude)| attitude == Attitude::Ally);
        if let Ok((_, mut defeated)) = defeated.get_mut(entity) {
            defeated.set_if_neq(Defeated { fight_lost });
        } else {
            defeats.write(WasDefeated { entity });
            vitals.reports.commands.entity(entity).try_insert(Defeated { fight_lost });
            vitals.reports.commands.trigger(WasDefeated { entity });
            vitals.reports.cues.on(entity, Cue::Defeat);
        }
        if fight_lost && !lost_before {
            endings.write(FightEnded { entity, lost: true });
            vitals.reports.commands.trigger(FightEnded { entity, lost: true });
            spoils.share_out(member, &roster, &mut vitals);
        }

        let mut on_the_block = at_work.iter().any(|&(_, victim)| victim == entity);
        let idle = roster
            .reaching(member, Attitude::WantsDead)
            .filter(|other| at_work.iter().all(|&(busy, _)| busy != other.entity));
        if let Some(executioner) = nearest(member, idle).filter(|_| !on_the_block) {
            at_work.push((executioner.entity, entity));
            vitals
                .reports
                .commands
                .entity(executioner.entity)
                .try_insert(Executing { victim: entity, progress: 0.0 });
            on_the_block = true;
        }
        hold(entity, !fight_lost || (on_the_block && roster.rules.carry_out), &mut vitals);
    }
}

fn hold(entity: Entity, held_down: bool, vitals: &mut Vitals) {
    let pain = vitals.lives.get_mut(entity).ok().and_then(|life| life.pain);
    if let Some(mut pain) = pain.filter(|pain| pain.is_held_down() != held_down) {
        pain.set_held_down(held_down);
        vitals.settle(entity, Credit::default());
    }
}

fn release(entity: Entity, vitals: &mut Vitals) {
    vitals.reports.commands.entity(entity).try_remove::<Defeated>();
    hold(entity, false, vitals);
}
