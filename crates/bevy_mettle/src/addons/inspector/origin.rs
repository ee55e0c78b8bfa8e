//! The entry that a creature or an item was made from.

use std::any::Any;

use bevy::prelude::*;
use mettle_rules::{
    action::Poise,
    duel::FighterSpec,
    files::{Catalogue, Edit},
    health::Health,
    pain::Nutrition,
    plumbing::Aspect,
    quen::Quen,
    tunable::Value,
};

use super::{homes::Home, own::is_built_in, tuning::Step};
use crate::{
    addons::assets::file_of,
    combat::{EntryKind, Listing, MadeFrom},
};

pub(super) struct Origin {
    home: Home,
    pub name: String,
    entry: Listing,
}

impl Origin {
    /// Of `entity`, which `maker` was made as or with.
    pub fn of<'a>(
        entity: Entity,
        maker: EntityRef,
        catalogue: impl FnOnce(Home) -> Option<&'a Catalogue>,
    ) -> Option<Self> {
        let made = maker.get::<MadeFrom>()?;
        let home = file_of(maker).map(Home::File).or(is_built_in(maker).then_some(Home::Own))?;
        let (kind, name) = match made.items.iter().find(|item| item.entity == entity) {
            Some(item) => (EntryKind::Item, item.name.clone()),
            None => (made.kind, made.name.clone()),
        };
        let catalogue = catalogue(home)?.under(made.armoury);
        let entry = match kind {
            EntryKind::Fighter => Listing::Fighter(catalogue.fighter(&name).ok()?.clone().into()),
            EntryKind::Item => Listing::Item(catalogue.item(&name).ok()?.clone().into()),
        };
        Some(Self { home, name, entry })
    }

    /// The component as its entry has it.
    pub fn get<A: Aspect>(&self) -> Option<A> {
        match &self.entry {
            Listing::Fighter(spec) => A::in_spec(spec).cloned(),
            Listing::Item(gear) => {
                let all: [&dyn Any; 5] = [
                    &Some(gear.item.clone()),
                    &gear.weapon,
                    &gear.armour,
                    &gear.resistances,
                    &gear.effects,
                ];
                all.into_iter().find_map(|it| it.downcast_ref::<Option<A>>())?.clone()
            }
        }
    }

    /// The step that gives the entry this component.
    pub fn set<A: Aspect>(&self, component: A) -> Step {
        let edits = match &self.entry {
            Listing::Fighter(old) => {
                let mut new = old.clone();
                component.copy_to(&mut new);
                keep_full(old, &mut new);
                Edit::of_fighter(&self.name, Some(old), &new)
            }
            Listing::Item(old) => {
                let (mut new, mut item) = (old.clone(), Some(old.item.clone()));
                let all: [&mut dyn Any; 5] = [
                    &mut item,
                    &mut new.weapon,
                    &mut new.armour,
                    &mut new.resistances,
                    &mut new.effects,
                ];
                all.into_iter()
                    .filter_map(|it| it.downcast_mut())
                    .for_each(|it: &mut Option<A>| *it = Some(component.clone()));
                new.item = item.unwrap_or_default();
                Edit::of_item(&self.name, Some(old), &new)
            }
        };
        Step::of(self.home, edits)
    }
}

/// One who starts full still does with another maximum.
fn keep_full(old: &FighterSpec, new: &mut FighterSpec) {
    fn follow<A: Aspect>(old: &FighterSpec, new: &mut FighterSpec, [level, most]: [&str; 2]) {
        let read = |aspect: &mut A, name: &str| {
            let mut found = None;
            aspect.tunable()?.fields(&mut |info, value| match value {
                Value::Number(number) if info.name == name => found = Some(number.get()),
                _ => {}
            });
            found
        };
        let Some((mut before, mut after)) = A::in_spec(old).cloned().zip(A::in_spec(new).cloned())
        else {
            return;
        };
        let full =
            read(&mut after, most).filter(|_| read(&mut before, level) == read(&mut before, most));
        if let Some((full, tunable)) = full.zip(after.tunable()) {
            tunable.fields(&mut |info, value| match value {
                Value::Number(number) if info.name == level => number.set(full),
                _ => {}
            });
            after.copy_to(new);
        }
    }
    follow::<Health>(old, new, ["current", "max"]);
    follow::<Poise>(old, new, ["current", "max"]);
    follow::<Quen>(old, new, ["remaining", "capacity"]);
    follow::<Nutrition>(old, new, ["current", "capacity"]);
}
