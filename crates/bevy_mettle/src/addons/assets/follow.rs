//! Making an entity from a file's entry, and following edits to that entry.

use bevy::{
    asset::AssetPath,
    ecs::{
        change_detection::Tick, entity_disabling::Disabled, schedule::ScheduleConfigs,
        system::ScheduleSystem,
    },
    prelude::*,
};
use mettle_rules::files::UnknownName;

use super::{Files, MettleFile, definitions};
use crate::{
    base::Equipment,
    combat::{Change, EntryKind, Keep, MadeFrom, MadeItem, MadeLate},
};

/// A component that names an entry of a file.
pub(super) trait Source: Component + Clone {
    type Entry: Clone + Send + Sync + 'static;
    const KIND: EntryKind;

    fn names(&self) -> (&Handle<MettleFile>, &str);
    fn find<'a>(file: &'a MettleFile, name: &str) -> Result<&'a Self::Entry, UnknownName>;
    /// Changes `entity` as its entry has changed, and returns the items that now belong to it.
    fn make(entity: &mut EntityWorldMut, change: Change<Self::Entry>) -> Vec<MadeItem>;
}

/// What to do when the file is next read.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    MakeAnew,
    /// It came from a save, so the file is only noted.
    Adopt,
    FollowEdits,
    /// The game has removed its [`Source`].
    Nothing,
}

#[derive(Component, Clone)]
pub(super) struct Following<S: Source> {
    /// Whom it was made for. On a copy, that is the original.
    owner: Entity,
    file: Handle<MettleFile>,
    name: String,
    said: Option<S::Entry>,
    next: Next,
    /// Whether the file has been read for `next`.
    tried: bool,
    /// When the [`Source`] that asked for it was written.
    asked_at: Tick,
}

pub(super) fn observe<S: Source>(app: &mut App) {
    app.add_observer(|insert: On<Insert, S>, mut commands: Commands| {
        commands.entity(insert.entity).queue_silenced(ask::<S>);
    })
    .add_observer(|remove: On<Remove, S>, mut commands: Commands| {
        commands.entity(remove.entity).queue_silenced(stop::<S>);
    });
}

pub(super) fn systems<S: Source>() -> ScheduleConfigs<ScheduleSystem> {
    (adopt::<S>, follow::<S>).chain()
}

/// At once if the file has loaded, so that it happens in the tick that asks, as rollback needs.
fn ask<S: Source>(mut entity: EntityWorldMut) {
    let Some(source) = entity.get_ref::<S>() else { return };
    let ((file, name), asked_at) = (source.names(), source.last_changed());
    let (file, name) = (file.clone(), name.to_owned());
    let (owner, is_copy) = (entity.id(), is_whole_copy::<S>(&entity, asked_at));
    if let Some(mut following) = entity.get_mut::<Following<S>>().filter(|_| is_copy) {
        (following.owner, following.asked_at) = (owner, asked_at);
        return;
    }
    let said = entity.get_mut::<Following<S>>().and_then(|mut old| old.said.take());
    entity.insert(Following::<S> {
        owner,
        file,
        name,
        said,
        next: Next::MakeAnew,
        tried: false,
        asked_at,
    });
    read::<S>(&mut entity);
}

/// Whether it was copied at `now` from one that had been made, along with any items of that.
fn is_whole_copy<S: Source>(entity: &EntityWorldMut, now: Tick) -> bool {
    let following = entity.get_ref::<Following<S>>();
    let has_items = entity.get::<Equipment>().is_some_and(|items| !items.is_empty());
    following.is_some_and(|it| it.owner != entity.id() && it.added() == now)
        && entity.get::<MadeFrom>().is_some_and(|made| has_items || made.items.is_empty())
}

fn stop<S: Source>(mut entity: EntityWorldMut) {
    if let Some(mut following) = entity.get_mut::<Following<S>>() {
        following.next = Next::Nothing;
    }
    if let Some(mut made) = entity.get_mut::<MadeFrom>() {
        made.file = None;
    }
}

fn adopt<S: Source>(
    loaded: Query<(Entity, &MadeFrom), (Without<Following<S>>, Allow<Disabled>)>,
    server: Res<AssetServer>,
    mut commands: Commands,
) {
    for (entity, made) in loaded.iter().filter(|(_, made)| made.kind == S::KIND) {
        let path = made.file.as_deref().and_then(|path| AssetPath::try_parse(path).ok());
        let (file, next) = match path {
            Some(path) => (server.load(path.into_owned()), Next::Adopt),
            None => (Handle::default(), Next::Nothing),
        };
        let (name, asked_at) = (made.name.clone(), Tick::default());
        let following =
            Following::<S> { owner: entity, file, name, said: None, next, tried: false, asked_at };
        commands.entity(entity).try_insert(following);
    }
}

fn follow<S: Source>(
    mut files: Files,
    followers: Query<(Entity, &Following<S>, Option<Ref<S>>), Allow<Disabled>>,
    mut commands: Commands,
) {
    files.note_changes();
    for (entity, following, source) in &followers {
        if source.is_some_and(|it| it.is_changed() && it.last_changed() != following.asked_at) {
            commands.entity(entity).queue_silenced(ask::<S>);
        } else if files.to_apply(&following.file, !following.tried).is_some() {
            commands
                .entity(entity)
                .queue_silenced(|mut entity: EntityWorldMut| read::<S>(&mut entity));
            if following.next == Next::MakeAnew {
                commands.trigger(MadeLate(entity));
            }
        }
    }
}

/// Makes again what a rollback has taken back to before its file had loaded.
pub(super) fn remake<S: Source>(
    unmade: Query<(Entity, &Following<S>), (With<S>, Without<MadeFrom>)>,
    mut commands: Commands,
) {
    for (entity, _) in unmade.iter().filter(|(_, following)| following.next == Next::FollowEdits) {
        commands.entity(entity).queue_silenced(ask::<S>);
    }
}

fn read<S: Source>(entity: &mut EntityWorldMut) {
    let Some(following) = entity.get::<Following<S>>().filter(|it| it.next != Next::Nothing) else {
        return;
    };
    let files = entity.get_resource::<Assets<MettleFile>>();
    let Some(file) = files.and_then(|files| files.get(&following.file)) else { return };
    let (name, next, id) = (following.name.clone(), following.next, following.file.id());
    let path = following.file.path().map(ToString::to_string);
    let found =
        S::find(file, &name).cloned().inspect_err(|error| error!("{}: {error}", entity.id()));

    let Some(mut following) = entity.get_mut::<Following<S>>() else { return };
    following.tried = true;
    let Ok(new) = found else { return };
    following.next = Next::FollowEdits;
    let old = following.said.replace(new.clone());
    if next != Next::Adopt {
        entity.world_scope(|world| definitions::feed_at_once(world, id));
        let items = entity.get::<MadeFrom>().map(|made| made.items.clone());
        let anew = next == Next::MakeAnew;
        let items = S::make(
            entity,
            Change { name: &name, old: old.as_ref(), new: &new, anew, items, keep: Keep::None },
        );
        // One of the game's observers may have despawned it.
        if entity.is_spawned() {
            entity.insert(MadeFrom { file: path, kind: S::KIND, name, items });
        }
    }
}
