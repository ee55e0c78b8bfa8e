//! Keeping each fighter's sheet in step with what it is made from.

use bevy::{
    ecs::{entity::EntityIndexSet, query::QueryData, system::SystemParam},
    prelude::*,
};
use mettle_rules::{
    anatomy::Slot,
    effects::Effects,
    harm::Wounds,
    melee::{Burden, CombatSheet, Fighter, MeleeRules, SheetInputs, Skills, Stamina, Training},
};

use super::{
    EquippedBy, ItemSkills,
    inputs::{Authored, Hands, SheetSources},
};
use crate::base::{Edits, Mirror, Outdated, Outdating, Reshaped, Warnings, in_batches};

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
    sources: SheetSources,
) {
    let Ok(mut own) = fighters.get_mut(reshaped.0) else { return };
    let mut hands = Hands::default();
    let mut inputs = sources.gather(&own.authored, own.burden.extra, &mut hands);
    let mut training = own.training.as_deref().cloned();
    if let Some((training, skills)) = training.as_mut().zip(own.item_skills)
        && !skills.has_followed(&hands)
    {
        sources.follow(&hands, &mut skills.clone(), training);
    }
    inputs.training = training.as_ref();
    own.sheet.set_if_neq(sources.derive(&inputs, CombatSheet::new));
    if let Some(mut known) = own.hands {
        *known = hands;
    }
}

pub(super) fn refresh_at_once(
    outdated: On<Outdated>,
    items: Query<&EquippedBy>,
    mut fighters: Query<Refreshed>,
    mut refresher: Refresher,
) {
    let owners = outdated.0.iter().map(|&it| items.get(it).map_or(it, EquippedBy::owner));
    refresher
        .refresh_all(fighters.iter_many_unique_mut(EntityIndexSet::from_iter(owners)), outdated.1);
}

type Progress<'a> =
    (&'a CombatSheet, &'a Skills, Option<&'a Training>, Option<&'a Wounds>, Option<&'a Effects>);

pub(super) fn refresh_sheets(
    mut edits: ResMut<Edits>,
    mut fighters: ParamSet<(Query<Refreshed>, Query<Progress>)>,
    mut refresher: Refresher,
) {
    let rules = &refresher.sources.rules;
    let (mut doubted, progress) = (std::mem::take(&mut edits.doubted), fighters.p1());
    for entity in doubted.drain(..) {
        if !progress.get(entity).is_ok_and(|(sheet, skills, training, wounds, effects)| {
            sheet.has_kept_up_with(rules, skills, training, wounds, effects)
        }) {
            edits.outdate(entity);
        }
    }
    edits.doubted = doubted;
    let mut fighters = fighters.p0();
    match edits.sheets.list() {
        None => refresher.refresh_all(fighters.iter_mut(), Outdating::Anything),
        Some([]) => {}
        Some(due) => {
            let due = EntityIndexSet::from_iter(due.iter().copied());
            refresher.refresh_all(fighters.iter_many_unique_mut(due), Outdating::Anything);
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Refresher<'w, 's> {
    sources: SheetSources<'w, 's>,
    warnings: Warnings<'w, 's>,
    commands: Commands<'w, 's>,
}

/// What a refresh leaves for commands to do.
enum Chore {
    AddHands(Hands),
    AddItemSkills(Hands),
    Unequip(Entity),
}

impl Refresher<'_, '_> {
    fn refresh_all<'w, 's>(
        &mut self,
        fighters: impl Iterator<Item = RefreshedItem<'w, 's>>,
        cause: Outdating,
    ) {
        /// So many are in hand at a time, which keeps them in the processor's cache.
        const AT_A_TIME: usize = 512;
        let Self { sources, warnings, commands } = self;
        let (mut waiting, mut some) =
            (fighters.map(|own| (own, Vec::new())).peekable(), Vec::new());
        while waiting.peek().is_some() {
            some.extend(waiting.by_ref().take(AT_A_TIME));
            in_batches(&mut some, |batch| {
                batch
                    .iter_mut()
                    .for_each(|(own, chores)| refresh(own, cause, sources, warnings, chores));
            });
            for (RefreshedItem { entity, .. }, chores) in some.drain(..) {
                for chore in chores {
                    match chore {
                        Chore::AddHands(hands) => _ = commands.entity(entity).try_insert(hands),
                        Chore::AddItemSkills(hands) => {
                            commands.entity(entity).try_insert(ItemSkills::new(&hands));
                        }
                        Chore::Unequip(item) => {
                            _ = commands.entity(item).try_remove::<EquippedBy>()
                        }
                    }
                }
            }
        }
    }
}

fn refresh(
    own: &mut RefreshedItem,
    cause: Outdating,
    sources: &SheetSources,
    warnings: &Warnings,
    chores: &mut Vec<Chore>,
) {
    let mut hands = Hands::default();
    let mut inputs = sources.gather(&own.authored, own.burden.extra, &mut hands);
    match &mut own.hands {
        Some(known) => **known = hands,
        None => chores.push(Chore::AddHands(hands)),
    }
    match (&mut own.training, &mut own.item_skills) {
        (Some(training), Some(skills)) if !skills.has_followed(&hands) => {
            sources.follow(&hands, skills, training);
        }
        (Some(_), None) => chores.push(Chore::AddItemSkills(hands)),
        _ => {}
    }
    inputs.training = own.training.as_deref();
    let sheet = sources.derive(&inputs, |rules, inputs| match cause {
        Outdating::Effects => own.sheet.under_other_effects(rules, inputs),
        Outdating::Anything => CombatSheet::new(rules, inputs),
    });
    warn_of_curses(own.entity, &sheet, (&hands, &inputs), &sources.rules, warnings);
    // A client may learn of a plan later than of the creature, and the server sorts out its slots.
    if !own.mirrored {
        let plan = &own.authored.body.plan;
        if !sheet.body.plan_is_known() {
            let text = format_args!("no body plan is called {plan:?}, so it is a humanoid for now");
            warnings.once(own.entity, "plan", text);
        }
        let is_lacking =
            |&&slot: &&Slot| !sheet.body.has_slot(slot) && inputs.in_slot(slot).is_some();
        for &slot in Slot::ALL.iter().filter(is_lacking) {
            for (item, ..) in sources.equipped(&own.authored).filter(|(_, own, _)| *own == slot) {
                let text = format_args!("it was unequipped, since the plan {plan:?} has no {slot}");
                warnings.once(item, "slot", text);
                chores.push(Chore::Unequip(item));
            }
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
    (hands, inputs): (&Hands, &SheetInputs),
    rules: &MeleeRules,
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
        if let Some((item, gear)) = hands[limb].zip(inputs.in_slot(limb.hand()))
            && gear.item.enchantment < 0
            && !gear.is_shield()
            && gear.base_damage(&rules.items) <= 0.0
        {
            let curse = gear.item.enchantment;
            let text = format_args!("an enchantment of {curse} leaves this weapon no damage");
            warnings.once(item, "curse", text);
        }
    }
}
