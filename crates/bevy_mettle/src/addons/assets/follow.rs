//! Making an entity from a file's entry, and following edits to that entry.

use std::{any::TypeId, marker::PhantomData};

use bevy::{
    asset::AssetPath,
    ecs::{archetype::Archetype, component::Components},
    ecs::{
        change_detection::Tick,
        component::{ComponentId, ComponentIdFor},
        entity_disabling::Disabled,
        schedule::ScheduleConfigs,
        system::ScheduleSystem,
    },
    prelude::*,
};
use mettle_rules::{
    melee::MeleeRules,
    plumbing::{Aspect, Visitor, visit_creature, visit_item},
};

use super::{Files, MettleFile, definitions, listings::Listings};
use crate::{
    base::{Edits, Equipment},
    combat::{Change, Entry, Given, MadeFrom, MadeLate, Occasion, Provenance, Said, make},
};

/// A component that names an entry of a file.
pub(super) trait Source: Component + Clone {
    type Entry: Entry;

    fn names(&self) -> (&Handle<MettleFile>, &str);
}

/// What to do when the file is next read.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    MakeAnew,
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
    /// The entry as it was last read. A load or a rollback may put an older one in `MadeFrom`.
    read: Option<Said>,
    kind: PhantomData<S>,
    next: Next,
    /// Whether the file has been read for `next`.
    tried: bool,
    /// When the [`Source`] that asked for it was written.
    asked_at: Tick,
}

/// The file that `entity` follows, if any.
#[cfg(feature = "inspector")]
pub(crate) fn file_of(entity: EntityRef) -> Option<AssetId<MettleFile>> {
    fn of<S: Source>(entity: EntityRef) -> Option<AssetId<MettleFile>> {
        entity.get::<Following<S>>().filter(|it| it.next != Next::Nothing).map(|it| it.file.id())
    }
    of::<super::FighterFrom>(entity).or_else(|| of::<super::ItemFrom>(entity))
}

pub(super) fn observe<S: Source>(app: &mut App) {
    app.add_observer(|insert: On<Insert, S>, mut commands: Commands| {
        let beside = insert.trigger().components.to_vec();
        commands
            .entity(insert.entity)
            .queue_silenced(move |entity: EntityWorldMut| ask::<S>(entity, &beside));
    })
    .add_observer(|remove: On<Remove, S>, mut commands: Commands| {
        commands.entity(remove.entity).queue_silenced(stop::<S>);
    });
}

pub(super) fn systems<S: Source>() -> ScheduleConfigs<ScheduleSystem> {
    (adopt::<S>, follow::<S>).chain()
}

/// At once if the file has loaded, so that it happens in the tick that asks, as rollback needs.
fn ask<S: Source>(mut entity: EntityWorldMut, beside: &[ComponentId]) {
    let Some(source) = entity.get_ref::<S>() else { return };
    let ((file, name), asked_at) = (source.names(), source.last_changed());
    let (file, name) = (file.clone(), name.to_owned());
    let (owner, is_copy) = (entity.id(), is_whole_copy::<S>(&entity, asked_at));
    if let Some(mut following) = entity.get_mut::<Following<S>>().filter(|_| is_copy) {
        (following.owner, following.asked_at) = (owner, asked_at);
        return;
    }
    let next = Next::MakeAnew;
    let following = Following::<S> {
        owner,
        file,
        name,
        read: None,
        kind: PhantomData,
        next,
        tried: false,
        asked_at,
    };
    entity.insert((following, Given::of(&entity, beside)));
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
    for (entity, made) in loaded.iter().filter(|(_, made)| made.kind == S::Entry::KIND) {
        let path = made.file.as_deref().and_then(|path| AssetPath::try_parse(path).ok());
        let (file, next) = match path {
            Some(path) => (server.load(path.into_owned()), Next::FollowEdits),
            None => (Handle::default(), Next::Nothing),
        };
        let (name, asked_at) = (made.name.clone(), Tick::default());
        let following = Following::<S> {
            owner: entity,
            file,
            name,
            read: None,
            kind: PhantomData,
            next,
            tried: false,
            asked_at,
        };
        commands.entity(entity).try_insert(following);
    }
}

fn follow<S: Source>(
    mut files: Files,
    followers: Query<
        (Entity, &Following<S>, Option<Ref<S>>, Option<Ref<MadeFrom>>),
        Allow<Disabled>,
    >,
    rules: Res<MeleeRules>,
    mut commands: Commands,
) {
    files.note_changes();
    for (entity, following, source, made) in &followers {
        let is_as_read = |made: &MadeFrom| match (&made.said, &following.read) {
            (Some(said), Some(read)) => said.is(read),
            (said, read) => said.is_none() && read.is_none(),
        };
        let is_older = made.is_some_and(|made| {
            (made.is_changed() && !is_as_read(&made))
                || (rules.is_changed() && made.armoury != rules.items.armoury)
        });
        if source.is_some_and(|it| it.is_changed() && it.last_changed() != following.asked_at) {
            commands.entity(entity).queue_silenced(|entity: EntityWorldMut| ask::<S>(entity, &[]));
        } else if files.to_apply(&following.file, !following.tried || is_older).is_some() {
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
        commands.entity(entity).queue_silenced(|entity: EntityWorldMut| ask::<S>(entity, &[]));
    }
}

fn read<S: Source>(entity: &mut EntityWorldMut) {
    let Some(following) = entity.get::<Following<S>>().filter(|it| it.next != Next::Nothing) else {
        return;
    };
    let files = entity.get_resource::<Assets<MettleFile>>();
    if !files.is_some_and(|files| files.contains(&following.file)) {
        return;
    }
    let (name, next, id) = (following.name.clone(), following.next, following.file.id());
    let path = following.file.path().map(ToString::to_string);
    let listing = Listings::of::<S::Entry>(entity, id, &name);

    let Some(mut following) = entity.get_mut::<Following<S>>() else { return };
    following.tried = true;
    let Some(said) = listing else { return };
    let Some(new) = S::Entry::listed(said.listing()) else { return };
    following.next = Next::FollowEdits;
    following.read = Some(said.clone());
    let before = entity.get_mut::<MadeFrom>().and_then(|mut made| made.said.replace(said.clone()));
    let old = before.as_ref().and_then(|before| S::Entry::listed(before.listing()));
    // Without what its entry said then, an edit cannot be told from what has happened in play.
    if next == Next::FollowEdits && old.is_none() && entity.contains::<MadeFrom>() {
        return;
    }
    entity.world_scope(|world| definitions::feed_at_once(world, id));
    // An entity that a rollback has stripped is made whatever the file said before.
    let is_edit = next == Next::FollowEdits && old.is_some();
    let occasion = if is_edit { Occasion::Edit } else { Occasion::of(entity) };
    let mut given = entity.get::<Given>().cloned().unwrap_or_default();
    let change = Change { name: &name, old, new, occasion, given: &mut given };
    make(entity, change, Provenance::File { path, said: said.clone() });
}

/// Notes each component that the game inserts later, since the file may load at any time.
pub(super) fn note_what_is_given(app: &mut App) {
    struct Observe<'a>(&'a mut App);

    impl Visitor for Observe<'_> {
        fn aspect<A: Aspect>(&mut self) {
            self.0.add_observer(note::<A>);
        }
    }

    fn note<A: Aspect>(
        insert: On<Insert, A>,
        mut followers: Query<(&A, &mut Given, &Archetype), Allow<Disabled>>,
        all: &Components,
        (edits, given_id): (Res<Edits>, ComponentIdFor<Given>),
    ) {
        // A clone comes with all that its original has.
        if let Ok((component, mut given, archetype)) = followers.get_mut(insert.entity)
            && !insert.trigger().components.contains(&given_id)
            && !edits.loaded.contains(&(insert.entity, TypeId::of::<A>()))
        {
            given.note(component, archetype, all);
        }
    }

    visit_creature(&mut Observe(app));
    visit_item(&mut Observe(app));
}
