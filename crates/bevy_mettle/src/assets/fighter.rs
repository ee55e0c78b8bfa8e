//! Fighters by name.

use bevy::prelude::*;
use mettle_rules::duel::{Equipped, FighterSpec};

use super::{
    Files, MettleFile,
    item::{insert_or_remove, make_item},
};
use crate::prelude::*;

/// Makes an entity the fighter of this name in a file, with its equipment, once that has loaded.
/// It gets a `Name` unless it has one. An unknown name is logged with those that exist.
///
/// An edit to the file replaces the components whose entries were edited, but keeps wounds, Pain and
/// training. Insert this again to have the fighter made anew.
#[derive(Component, Clone, Debug)]
pub struct FighterFrom {
    file: Handle<MettleFile>,
    name: String,
}

impl FighterFrom {
    /// The fighter called `name` in `file`, or in the built-in armoury.
    pub fn new(file: Handle<MettleFile>, name: impl Into<String>) -> Self {
        Self { file, name: name.into() }
    }
}

/// What a file last said of a fighter, and the items spawned for it.
#[derive(Component)]
struct Applied {
    spec: FighterSpec,
    items: Vec<(Slot, String, Entity)>,
}

pub(super) fn apply(
    mut files: Files,
    fighters: Query<(Entity, Ref<FighterFrom>)>,
    mut commands: Commands,
) {
    files.note_changes();
    for (entity, source) in &fighters {
        match files
            .to_apply(&source.file, source.is_changed())
            .map(|file| file.fighter(&source.name))
        {
            Some(Ok(spec)) => {
                let (name, spec, anew) =
                    (Name::new(source.name.clone()), spec.clone(), source.is_changed());
                commands.entity(entity).queue_silenced(move |mut fighter: EntityWorldMut| {
                    let (old, items) = fighter
                        .take::<Applied>()
                        .map(|applied| (applied.spec, applied.items))
                        .unzip();
                    set_parts(&mut fighter, old.as_ref(), &spec, anew);
                    fighter.insert_if_new((name, Fighter::default()));
                    let owner = fighter.id();
                    let items = fighter.world_scope(|world| {
                        equip(world, owner, items.unwrap_or_default(), &spec.equipment, anew)
                    });
                    fighter.insert(Applied { spec, items });
                });
            }
            Some(Err(error)) => error!("{entity}: {error}"),
            None => {}
        }
    }
}

/// Sets the components in which `new` differs from `old`, or all that either has.
fn set_parts(
    fighter: &mut EntityWorldMut,
    old: Option<&FighterSpec>,
    new: &FighterSpec,
    anew: bool,
) {
    let mut next = new.clone();
    match old {
        Some(_) if anew => _ = fighter.insert(Stamina::default()),
        Some(old) => keep_progress(fighter, old, &mut next),
        None => {}
    }
    macro_rules! set {
        ($($always:ident),+; $($optional:ident),+) => {
            $(if old.is_none_or(|old| anew || old.$always != new.$always) {
                fighter.insert(next.$always);
            })+
            $(if (anew && new.$optional.is_some()) || old.and_then(|old| old.$optional.as_ref()) != new.$optional.as_ref() {
                insert_or_remove(fighter, next.$optional);
            })+
        };
    }
    set!(arms, attributes, body, skills, burden, health; pain, nutrition, fatigue, quen, training, inventory);
}

/// Carries what has happened to a fighter in play over to its edited values.
fn keep_progress(fighter: &EntityWorldMut, old: &FighterSpec, next: &mut FighterSpec) {
    if let Some(mut health) = fighter.get::<Health>().cloned() {
        health.set_max(next.health.max());
        next.health = health;
    }
    if let (Some(mut pain), Some(edited)) = (fighter.get::<Pain>().cloned(), &mut next.pain) {
        (pain.sensitivity, pain.natural_class, pain.spared) =
            (edited.sensitivity, edited.natural_class, edited.spared);
        for modifier in old.pain.iter().flat_map(Pain::modifiers) {
            pain.remove_modifier(&modifier.source);
        }
        *edited = edited.modifiers().iter().cloned().fold(pain, Pain::with_modifier);
    }
    if let (Some(training), Some(edited)) = (fighter.get::<Training>(), &mut next.training) {
        *edited = training.clone().with(|training| training.learning_rate = edited.learning_rate);
    }
}

/// Updates the items that are still listed, wherever they are by now, and replaces the others.
fn equip(
    world: &mut World,
    owner: Entity,
    mut old: Vec<(Slot, String, Entity)>,
    new: &[Equipped],
    anew: bool,
) -> Vec<(Slot, String, Entity)> {
    old.retain(|(slot, name, item)| {
        let listed = !anew && new.iter().any(|new| (new.slot, &new.name) == (*slot, name));
        if !listed
            && world.get::<EquippedBy>(*item).is_some_and(|equipped| equipped.owner() == owner)
        {
            world.despawn(*item);
        }
        listed
    });
    let items = new.iter().map(|Equipped { slot, name, gear, .. }| {
        let kept = old.iter().find(|old| old.0 == *slot).map(|old| old.2);
        let item = kept.unwrap_or_else(|| world.spawn(EquippedBy::new(owner, *slot)).id());
        if let Ok(mut item) = world.get_entity_mut(item) {
            make_item(&mut item, name.clone(), gear.clone());
        }
        (*slot, name.clone(), item)
    });
    items.collect()
}
