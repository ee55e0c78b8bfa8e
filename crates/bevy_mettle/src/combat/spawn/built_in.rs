//! Fighters and items of the built-in armoury, with no file.

use std::borrow::Cow;

use bevy::prelude::*;
use mettle_rules::files::Catalogue;

use super::{Change, Keep, make_fighter, make_item};
use crate::combat::origin::{EntryKind, MadeFrom};

/// Makes an entity a fighter or an item of the built-in armoury, at once, and is then removed. A
/// component that the game gives beside it comes before the armoury's, unless that is a default. An
/// unknown name is logged with those that exist. Insert it again to have the entity made anew.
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
    commands.entity(insert.entity).queue_silenced(make);
}

fn make(mut entity: EntityWorldMut) {
    let asked_at = entity.get_ref::<BuiltIn>().map(|asked| asked.last_changed());
    let Some((BuiltIn { kind, name }, asked_at)) = entity.take::<BuiltIn>().zip(asked_at) else {
        return;
    };
    let (id, armoury, name) = (entity.id(), Catalogue::armoury(), &*name);
    let items = entity.get::<MadeFrom>().map(|made| made.items.clone());
    let keep = if items.is_some() { Keep::From(asked_at) } else { Keep::All };
    let made = match kind {
        EntryKind::Fighter => armoury.fighter(name).map(|new| {
            make_fighter(&mut entity, Change { name, old: None, new, anew: true, items, keep })
        }),
        EntryKind::Item => armoury.item(name).map(|new| {
            let change = Change { name, old: None, new, anew: true, items, keep };
            entity.world_scope(|world| make_item(world, id, change));
            Vec::new()
        }),
    };
    match made {
        // One of the game's observers may have despawned it.
        Ok(items) if entity.is_spawned() => {
            entity.insert(MadeFrom { file: None, kind, name: name.to_owned(), items });
        }
        Ok(_) => {}
        Err(unknown) => error!("{id}: {unknown}"),
    }
}
