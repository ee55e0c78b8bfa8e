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
    Defeated, Downed, Executing, FightEnded, WasDefeated,
    crowd::{Crowd, Range},
    loot::Spoils,
    roster::{Liable, Marked, Marks, Member, Relations, Roster},
    witnesses::{Witnesses, is_conscious},
};
use crate::{
    base::{Announce, Cue, Edits},
    life::{Credit, Vitals},
};

pub(super) fn is_due(liable: Query<&Pain, Liable>, marked: Query<(), Marked>) -> bool {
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
    down: Vec<Member>,
    /// Those of them for whom something may change, in the order of rank, and whether their fights are lost.
    cases: Vec<(Member, Option<bool>)>,
    conscious: Witnesses,
    /// Those who could begin an execution.
    idle: Crowd,
    on_the_block: EntityHashSet,
    /// Those who have a mark of defeat, and are no longer down.
    risen: Vec<Entity>,
}

/// A save may have the one mark without the other.
fn lost_before(&Member { marks, .. }: &Member) -> Option<bool> {
    marks.defeated.map(|mark| mark.fight_lost).or(marks.downed.map(|mark| mark.fight_lost))
}

/// The marks of one who is defeated, and whom nobody executes.
fn marks_of_defeat(fight_lost: bool) -> Marks {
    let (defeated, downed) = (Some(Defeated { fight_lost }), Some(Downed { fight_lost }));
    Marks { defeated, downed, held_down: !fight_lost }
}

impl Field {
    fn survey(&mut self, roster: &Roster, relations: &Relations, busy: &Query<&Executing>) {
        self.down.clear();
        roster.for_each_fallen(|member| {
            if member.is_down {
                self.down.push(member);
            } else {
                self.risen.push(member.entity);
            }
        });

        self.on_the_block.clear();
        self.on_the_block.extend(busy.iter().map(Executing::victim));
        self.idle.reset(Range::Reach(relations.rules.reach));
        let may_be_wanted = relations.may_be_wanted(&self.down);
        if may_be_wanted {
            roster.everyone().for_each(|member| {
                if member.readiness == Readiness::Ready && !busy.contains(member.entity) {
                    self.idle.add(member, member.faction.0.into());
                }
            });
            self.idle.sort();
        }

        let is_peaceful = !may_be_wanted && self.on_the_block.is_empty();
        self.conscious.begin_tick(roster, 2 * self.down.len());
        self.cases.clear();
        self.cases.extend(self.down.iter().enumerate().filter_map(|(index, fallen)| {
            let [of_enemies, of_allies] = [2 * index, 2 * index + 1].map(|number| (number, fallen));
            let (conscious, view) = (&mut self.conscious, (roster, relations));
            // `None` if no enemy is left to defeat it.
            let is_lost = conscious.has(of_enemies, Attitude::is_hostile, view).then(|| {
                lost_before(fallen) == Some(true)
                    || !conscious.has(of_allies, |attitude| attitude == Attitude::Ally, view)
            });
            let stands = match is_lost {
                None => fallen.marks.defeated.is_none(),
                Some(fight_lost) => is_peaceful && fallen.marks == marks_of_defeat(fight_lost),
            };
            (!stands).then_some((*fallen, is_lost))
        }));
        self.cases.sort_unstable_by_key(|(fallen, _)| fallen.rank());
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
    mut creatures: ParamSet<(Roster, Vitals, Query<AnyOf<(&mut Defeated, &mut Downed)>>)>,
    relations: Relations,
    without_a_side: Query<Entity, (Marked, Without<Faction>)>,
    executions: Query<&Executing>,
    mut spoils: Spoils,
    mut field: Local<Field>,
) {
    let mut roster = creatures.p0();
    roster.seat_everyone();
    field.risen.extend(&without_a_side);
    field.survey(&roster, &relations, &executions);
    spoils.muster(&roster, &relations, is_conscious);

    // In place, so that the first outcome's observers find a whole side's marks right.
    let mut marks = creatures.p2();
    for &(fallen, is_lost) in &field.cases {
        if let Some((fight_lost, (defeated, downed))) =
            is_lost.zip(marks.get_mut(fallen.entity).ok())
        {
            defeated.into_iter().for_each(|mut it| _ = it.set_if_neq(Defeated { fight_lost }));
            downed.into_iter().for_each(|mut it| _ = it.set_if_neq(Downed { fight_lost }));
        }
    }

    let mut vitals = creatures.p1();
    for entity in field.risen.drain(..) {
        vitals.reports.commands.entity(entity).try_remove::<(Defeated, Downed)>();
        hold(entity, false, &mut vitals);
    }
    for index in 0..field.cases.len() {
        let (fallen, is_lost) = field.cases[index];
        let (entity, commands) = (fallen.entity, &mut vitals.reports.commands);
        let Some(fight_lost) = is_lost else {
            if let Some(defeated) = fallen.marks.defeated {
                if !defeated.fight_lost {
                    commands.announce(FightEnded { entity, lost: false });
                }
                commands.entity(entity).try_remove::<Defeated>();
                hold(entity, false, &mut vitals);
            }
            continue;
        };

        let lost_before = lost_before(&fallen);
        if fallen.marks.defeated.is_none() || fallen.marks.downed.is_none() {
            commands
                .entity(entity)
                .try_insert_if_new((Defeated { fight_lost }, Downed { fight_lost }));
        }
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

fn hold(entity: Entity, held_down: bool, vitals: &mut Vitals) {
    let pain = vitals.lives.get_mut(entity).ok().and_then(|life| life.pain);
    if let Some(mut pain) = pain.filter(|pain| pain.is_held_down() != held_down) {
        pain.set_held_down(held_down);
        vitals.settle(entity, Credit::default());
    }
}
