//! Who is defeated, whose fight is over, who is looted, and who begins an execution.

use bevy::{
    ecs::{entity::EntityHashSet, entity_disabling::Disabled},
    prelude::*,
};
use mettle_rules::{
    aftermath::{Attitude, Faction},
    melee::Readiness,
    pain::Pain,
};

use super::{
    Defeated, Downed, Executing, FightEnded, Undefeatable, WasDefeated,
    crowd::{Crowd, Range},
    loot::Spoils,
    roster::{Member, Relations, Roster},
};
use crate::{
    base::{Announce, Cue, Edits, Mirror},
    life::{Credit, Dead, Vitals},
};

type Marked = (Or<(With<Defeated>, With<Downed>)>, Without<Mirror>);

pub(super) fn is_due(
    liable: Query<&Pain, (With<Faction>, Without<Undefeatable>, Without<Dead>)>,
    marked: Query<(), Marked>,
) -> bool {
    !marked.is_empty() || liable.iter().any(Pain::is_blacked_out)
}

/// Only a defeat holds a creature down, so one whose mark the game takes off wakes by its Pain.
pub(super) fn let_up(
    remove: On<Remove, Defeated>,
    mut pains: Query<&mut Pain, Allow<Disabled>>,
    mut edits: ResMut<Edits>,
) {
    if let Some(mut pain) = pains.get_mut(remove.entity).ok().filter(|pain| pain.is_held_down()) {
        pain.set_held_down(false);
        edits.touch(remove.entity);
    }
}

/// Everyone's part in this tick's judging.
#[derive(Default)]
pub(super) struct Field {
    /// In the order of rank.
    down: Vec<Member>,
    conscious: Crowd,
    /// Those who could begin an execution.
    idle: Crowd,
    on_the_block: EntityHashSet,
    /// Those who have a mark of defeat, and are no longer down.
    risen: Vec<Entity>,
}

fn is_conscious(member: &Member) -> bool {
    member.readiness < Readiness::Senseless
}

impl Field {
    fn survey(&mut self, roster: &Roster, relations: &Relations, busy: &Query<&Executing>) {
        self.down.clear();
        self.conscious.reset(Range::Fight(relations.rules.fight_radius));
        roster.for_each(|member| {
            if member.is_down {
                self.down.push(member);
            } else if is_conscious(&member) {
                self.conscious.add(member, member.faction.0.into());
            }
        });
        self.down.sort_unstable_by_key(Member::rank);

        self.on_the_block.clear();
        self.on_the_block.extend(busy.iter().map(Executing::victim));
        self.idle.reset(Range::Reach(relations.rules.reach));
        if relations.may_be_wanted(&self.down) {
            roster.for_each(|member| {
                if member.readiness == Readiness::Ready && !busy.contains(member.entity) {
                    self.idle.add(member, member.faction.0.into());
                }
            });
            self.idle.sort();
        }
    }

    /// Whether anyone conscious in `fallen`'s fight has such an attitude to it.
    fn has(&self, fallen: &Member, relations: &Relations, such: fn(Attitude) -> bool) -> bool {
        let willing = |other: &Member| such(relations.attitude(other, fallen));
        self.conscious.any(fallen, willing, |other| relations.in_same_fight(other, fallen))
    }

    /// Whether `fallen` is being executed, by one who may begin now.
    fn find_executioner(
        &mut self,
        fallen: &Member,
        relations: &Relations,
        commands: &mut Commands,
    ) -> bool {
        let victim = fallen.entity;
        if self.on_the_block.contains(&victim) {
            return true;
        }
        let willing = |other: &Member| relations.attitude(other, fallen) == Attitude::WantsDead;
        let found =
            self.idle.take_nearest(fallen, willing, |other| relations.reaches(other, fallen));
        if let Some(executioner) = found {
            commands.entity(executioner.entity).try_insert(Executing { victim, progress: 0.0 });
        }
        found.is_some()
    }
}

pub(super) fn judge_fights(
    mut creatures: ParamSet<(Roster, Vitals)>,
    relations: Relations,
    mut marks: Query<(Entity, Option<&mut Defeated>, Option<&mut Downed>), Marked>,
    executions: Query<&Executing>,
    mut spoils: Spoils,
    mut field: Local<Field>,
) {
    let mut roster = creatures.p0();
    roster.seat_everyone();
    let has_risen = |&entity: &Entity| !roster.member(entity).is_some_and(|one| one.is_down);
    field.risen.extend(marks.iter().map(|(entity, ..)| entity).filter(has_risen));
    field.survey(&roster, &relations, &executions);
    spoils.muster(&roster, &relations, is_conscious);

    let mut vitals = creatures.p1();
    for entity in field.risen.drain(..) {
        vitals.reports.commands.entity(entity).try_remove::<(Defeated, Downed)>();
        hold(entity, false, &mut vitals);
    }
    for index in 0..field.down.len() {
        let fallen = field.down[index];
        let (entity, commands) = (fallen.entity, &mut vitals.reports.commands);
        let (_, defeated, downed) = marks.get_mut(entity).unwrap_or((entity, None, None));
        // A save may have the one mark without the other.
        let lost_before = (defeated.as_ref().map(|mark| mark.fight_lost))
            .or(downed.as_ref().map(|mark| mark.fight_lost));
        if !field.has(&fallen, &relations, Attitude::is_hostile) {
            if let Some(defeated) = defeated {
                if !defeated.fight_lost {
                    commands.announce(FightEnded { entity, lost: false });
                }
                commands.entity(entity).try_remove::<Defeated>();
                hold(entity, false, &mut vitals);
            }
            continue;
        }

        let fight_lost = lost_before == Some(true)
            || !field.has(&fallen, &relations, |attitude| attitude == Attitude::Ally);
        mark(entity, defeated, Defeated { fight_lost }, commands);
        mark(entity, downed, Downed { fight_lost }, commands);
        if lost_before.is_none() {
            commands.announce(WasDefeated { entity });
            vitals.reports.cues.on(entity, Cue::Defeat);
        }
        if fight_lost && lost_before != Some(true) {
            vitals.reports.commands.announce(FightEnded { entity, lost: true });
            spoils.share_out(&fallen, &relations, &mut vitals.reports);
        }
        let doomed = field.find_executioner(&fallen, &relations, &mut vitals.reports.commands);
        hold(entity, !fight_lost || (doomed && relations.rules.carry_out), &mut vitals);
    }
}

fn mark<C: Component + PartialEq>(
    entity: Entity,
    old: Option<Mut<C>>,
    new: C,
    commands: &mut Commands,
) {
    match old {
        Some(mut old) => _ = old.set_if_neq(new),
        None => _ = commands.entity(entity).try_insert(new),
    }
}

fn hold(entity: Entity, held_down: bool, vitals: &mut Vitals) {
    let pain = vitals.lives.get_mut(entity).ok().and_then(|life| life.pain);
    if let Some(mut pain) = pain.filter(|pain| pain.is_held_down() != held_down) {
        pain.set_held_down(held_down);
        vitals.settle(entity, Credit::default());
    }
}
