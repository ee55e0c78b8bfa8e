//! Keeping each fighter's sheet in step with what it is made from.

use bevy::{ecs::query::QueryData, prelude::*};
use mettle_rules::{
    effects::Effects,
    harm::Wounds,
    melee::{Burden, CombatSheet, Fighter, Skills, Stamina, Training},
};

use super::{
    EquippedBy, ItemSkills,
    inputs::{Authored, Hands, SheetMaker},
};
use crate::base::{Edits, Mirror, Outdated, Reshaped, Warnings};

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Refreshed {
    entity: Entity,
    authored: Authored,
    burden: &'static mut Burden,
    training: Option<&'static mut Training>,
    item_skills: Option<&'static mut ItemSkills>,
    fighter: &'static mut Fighter,
    stamina: &'static mut Stamina,
    sheet: &'static mut CombatSheet,
    hands: Option<&'static mut Hands>,
    mirrored: Has<Mirror>,
}

/// Makes the sheet of one who has just been given or lost something, and changes nothing else: the
/// rest of a spawn or of a load may be still to come.
pub(super) fn derive_at_once(
    reshaped: On<Reshaped>,
    mut fighters: Query<Refreshed>,
    mut maker: SheetMaker,
) {
    let Ok(mut own) = fighters.get_mut(reshaped.0) else { return };
    let hands = maker.gather(&own.authored);
    let mut training = own.training.as_deref().cloned();
    if let Some((training, skills)) = training.as_mut().zip(own.item_skills)
        && !skills.has_followed(&hands)
    {
        maker.follow(&hands, &mut skills.clone(), training);
    }
    own.sheet.set_if_neq(maker.sheet(&own.authored, training.as_ref(), own.burden.extra));
    if let Some(mut known) = own.hands {
        *known = hands;
    }
}

pub(super) fn refresh_at_once(
    outdated: On<Outdated>,
    items: Query<&EquippedBy>,
    mut fighters: Query<Refreshed>,
    mut maker: SheetMaker,
    warnings: Warnings,
    mut commands: Commands,
) {
    if let Ok(own) = fighters.get_mut(items.get(outdated.0).map_or(outdated.0, EquippedBy::owner)) {
        refresh(own, &mut maker, &warnings, &mut commands);
    }
}

type Progress<'a> =
    (&'a CombatSheet, &'a Skills, Option<&'a Training>, Option<&'a Wounds>, Option<&'a Effects>);

pub(super) fn refresh_sheets(
    mut edits: ResMut<Edits>,
    mut fighters: ParamSet<(Query<Refreshed>, Query<Progress>)>,
    mut maker: SheetMaker,
    warnings: Warnings,
    mut commands: Commands,
) {
    let (mut doubted, progress) = (std::mem::take(&mut edits.doubted), fighters.p1());
    for entity in doubted.drain(..) {
        if !progress.get(entity).is_ok_and(|(sheet, skills, training, wounds, effects)| {
            sheet.has_kept_up_with(&maker.rules, skills, training, wounds, effects)
        }) {
            edits.outdate(entity);
        }
    }
    edits.doubted = doubted;
    let mut fighters = fighters.p0();
    let mut refresh = |own: RefreshedItem| refresh(own, &mut maker, &warnings, &mut commands);
    match edits.sheets.list() {
        None => fighters.iter_mut().for_each(refresh),
        Some(due) => {
            let mut due = fighters.iter_many_mut(due);
            while let Some(fighter) = due.fetch_next() {
                refresh(fighter);
            }
        }
    }
}

fn refresh(
    mut own: RefreshedItem,
    maker: &mut SheetMaker,
    warnings: &Warnings,
    commands: &mut Commands,
) {
    let hands = maker.gather(&own.authored);
    match &mut own.hands {
        Some(known) => **known = hands,
        None => _ = commands.entity(own.entity).try_insert(hands),
    }
    match (&mut own.training, &mut own.item_skills) {
        (Some(training), Some(skills)) if !skills.has_followed(&hands) => {
            maker.follow(&hands, skills, training);
        }
        (Some(_), None) => _ = commands.entity(own.entity).try_insert(ItemSkills::new(&hands)),
        _ => {}
    }
    let sheet = maker.sheet(&own.authored, own.training.as_deref(), own.burden.extra);
    warn_of_curses(own.entity, &sheet, &hands, maker, warnings);
    // A client may learn of a plan later than of the creature, and the server sorts out its slots.
    if !own.mirrored {
        let plan = &own.authored.body.plan;
        if !sheet.body.plan_is_known() {
            let text = format_args!("no body plan is called {plan:?}, so it is a humanoid for now");
            warnings.once(own.entity, "plan", text);
        }
        for (item, slot, _) in maker.slots().filter(|&(_, slot, _)| !sheet.body.has_slot(slot)) {
            let text = format_args!("it was unequipped, since the plan {plan:?} has no {slot}");
            warnings.once(item, "slot", text);
            commands.entity(item).try_remove::<EquippedBy>();
        }
    }

    let mut stamina = *own.stamina;
    sheet.apply_to(
        own.fighter.bypass_change_detection(),
        &mut stamina,
        own.burden.bypass_change_detection(),
    );
    own.stamina.set_if_neq(stamina);
    own.sheet.set_if_neq(sheet);
}

fn warn_of_curses(
    fighter: Entity,
    sheet: &CombatSheet,
    hands: &Hands,
    maker: &SheetMaker,
    warnings: &Warnings,
) {
    for (limb, arm) in sheet.arms.iter() {
        if arm.damage < 0.0 {
            let text = format_args!(
                "a curse brings its {limb}'s damage to {}, so that arm will not strike",
                arm.damage
            );
            warnings.once(fighter, limb.name(), text);
        }
        if let Some((item, gear)) = hands[limb].and_then(|item| Some((item, maker.gear_of(item)?)))
            && gear.item.enchantment < 0
            && !gear.is_shield()
            && gear.base_damage(&maker.rules.items) <= 0.0
        {
            let curse = gear.item.enchantment;
            let text = format_args!("an enchantment of {curse} leaves this weapon no damage");
            warnings.once(item, "curse", text);
        }
    }
}
