//! Letting death and the stage of Pain follow what the game or the inspector did to the numbers.

use bevy::prelude::*;
use mettle_rules::{
    health::Health,
    pain::{Pain, PainRules},
};

use super::{Credit, Dead, Life, Reports, creature::LifeItem};
use crate::base::{Edits, Mirror};

pub(super) fn settle_edits(
    mut edits: ResMut<Edits>,
    rules: Res<PainRules>,
    mut creatures: Query<
        (Entity, Life, Has<Dead>),
        (Or<(With<Health>, With<Pain>)>, Without<Mirror>),
    >,
    mut reports: Reports,
) {
    let mut settle = |(entity, mut life, marked_dead): (Entity, LifeItem, bool)| {
        let (settled, dead) = life.operate(|victim| (victim.settle(&rules), victim.is_dead()));
        reports.settled(entity, settled, Credit::default());
        if marked_dead && !dead {
            reports.commands.entity(entity).try_remove::<Dead>();
        } else if dead && !marked_dead && settled.died.is_none() {
            reports.commands.entity(entity).try_insert(Dead);
        }
    };
    match edits.vitals.list() {
        None => creatures.iter_mut().for_each(settle),
        Some(due) => {
            let mut due = creatures.iter_many_mut(due);
            while let Some(creature) = due.fetch_next() {
                settle(creature);
            }
        }
    }
    edits.vitals.clear();
}
