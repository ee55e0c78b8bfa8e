//! Fighters and items of the built-in armoury, with no file.

use std::{borrow::Cow, sync::Arc};

use bevy::{
    ecs::{component::ComponentId, entity_disabling::Disabled},
    prelude::*,
};
use mettle_rules::{
    duel::FighterSpec,
    files::Catalogue,
    melee::{ArmouryKind, Gear},
};

use super::{Change, Entry, Given, Occasion, Provenance, armoury_in_force, make};
use crate::combat::origin::{EntryKind, MadeFrom};

/// Makes an entity a fighter or an item of the built-in armoury, at once, and is then removed.
/// Components and items that you spawn with it override the built-in ones, but for the defaults that
/// `Fighter` brings along. An unknown name is logged with those that exist. Insert it again to have the entity made anew.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::{action::*, prelude::*};
/// let mut app = App::new();
/// app.add_plugins(MettlePlugins::default());
/// let wolf = app.world_mut().spawn((BuiltIn::fighter("wolf"), Health::new(30.0)));
/// assert!(wolf.contains::<Fighter>());
/// assert_eq!(wolf.get::<Health>().unwrap().max(), 30.0);
/// ```
#[derive(Component, Clone, Debug)]
#[component(storage = "SparseSet")]
pub struct BuiltIn {
    kind: EntryKind,
    name: Cow<'static, str>,
}

impl BuiltIn {
    /// The fighter of this name, such as "knight" or "wolf", with its equipment.
    pub fn fighter(name: impl Into<Cow<'static, str>>) -> Self {
        Self { kind: EntryKind::Fighter, name: name.into() }
    }

    /// The item of this name, such as "iron long sword".
    pub fn item(name: impl Into<Cow<'static, str>>) -> Self {
        Self { kind: EntryKind::Item, name: name.into() }
    }
}

pub(crate) fn make_built_in(insert: On<Insert, BuiltIn>, mut commands: Commands) {
    let beside = insert.trigger().components.to_vec();
    commands.entity(insert.entity).queue_silenced(move |mut entity: EntityWorldMut| {
        match entity.take::<BuiltIn>() {
            Some(BuiltIn { kind: EntryKind::Fighter, name }) => {
                from_armoury::<FighterSpec>(entity, &name, &beside)
            }
            Some(BuiltIn { kind: EntryKind::Item, name }) => {
                from_armoury::<Gear>(entity, &name, &beside)
            }
            None => {}
        }
    });
}

/// The armoury as the panel has tuned it.
#[derive(Resource, Clone)]
pub(crate) struct Armoury(pub Arc<Catalogue>);

pub(crate) fn armoury(tuned: Option<&Armoury>) -> &Catalogue {
    tuned.map_or(Catalogue::armoury(), |armoury| &armoury.0)
}

/// Carries a change of the armoury over to all that was made from it: the panel's tuning, or other
/// built-in figures.
pub(crate) fn follow_armoury(world: &mut World) {
    let (kind, tuned) = (armoury_in_force(world), world.get_resource::<Armoury>().cloned());
    let mut all = world.query_filtered::<(Entity, &MadeFrom), Allow<Disabled>>();
    let may_be_stale = |made: &MadeFrom| {
        made.is_built_in() && (tuned.is_some() || made.tuned.is_some() || made.armoury != kind)
    };
    let stale = all.iter(world).filter(|(_, made)| may_be_stale(made));
    for (entity, made) in Vec::from_iter(stale.map(|(entity, made)| (entity, made.clone()))) {
        let now = armoury(tuned.as_ref());
        match (world.get_entity_mut(entity), made.kind) {
            (Ok(entity), EntryKind::Fighter) => edit::<FighterSpec>(entity, &made, now, kind),
            (Ok(entity), EntryKind::Item) => edit::<Gear>(entity, &made, now, kind),
            (Err(_), _) => {}
        }
    }
}

fn edit<E: Entry>(mut entity: EntityWorldMut, made: &MadeFrom, now: &Catalogue, kind: ArmouryKind) {
    let name = &*made.name;
    let old = match &made.tuned {
        Some(said) => E::listed(said.listing()),
        None => E::find(Catalogue::armoury().under(made.armoury), name).ok(),
    };
    let Some((old, new)) = old.zip(E::find(now.under(kind), name).ok()) else { return };
    if old == new && made.armoury == kind {
        return;
    }
    let mut given = entity.get::<Given>().cloned().unwrap_or_default();
    let change = Change { name, old: Some(old), new, occasion: Occasion::Edit, given: &mut given };
    make(&mut entity, change, provenance(name, new, kind));
}

fn provenance<E: Entry>(name: &str, entry: &E, kind: ArmouryKind) -> Provenance {
    let untuned = E::find(Catalogue::armoury().under(kind), name);
    let is_untuned = untuned.is_ok_and(|it| std::ptr::eq(it, entry) || it == entry);
    Provenance::Armoury { tuned: (!is_untuned).then(|| entry.clone().list().into()) }
}

fn from_armoury<E: Entry>(mut entity: EntityWorldMut, name: &str, beside: &[ComponentId]) {
    let (occasion, mut given) = (Occasion::of(&entity), Given::of(&entity, beside));
    let (tuned, kind) =
        (entity.get_resource::<Armoury>().cloned(), armoury_in_force(entity.world()));
    match E::find(armoury(tuned.as_ref()).under(kind), name) {
        Ok(new) => {
            let change = Change { name, old: None, new, occasion, given: &mut given };
            make(&mut entity, change, provenance(name, new, kind));
        }
        Err(unknown) => error!("{}: {unknown}", entity.id()),
    }
}
