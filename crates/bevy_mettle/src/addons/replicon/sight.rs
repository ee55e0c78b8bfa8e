//! What each client can see, by the game's own rules of visibility.
//!
//! Replicon tells which filters apply to an entity, but not whether a filter hides all of it or only
//! some components. So each filter is tried once, on an entity that notes whether it was sent.

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};
use bevy_replicon::{
    prelude::*,
    server::{
        server_tick::ServerTick,
        visibility::{
            client_visibility::ClientVisibility, filters_mask::FilterBit, registry::FilterRegistry,
        },
    },
    shared::replication::registry::{ReplicationRegistry, ctx::SerializeCtx, rule_fns},
};
use serde::{Deserialize, Serialize};

use crate::base::EquippedBy;

#[derive(Resource)]
pub(super) struct Filters {
    /// The plugin's own, for the items of one who is hidden. The game's come before it.
    own: FilterBit,
    /// The bits of those that hide only some components, once they have been tried.
    partial: Option<u32>,
}

/// Is hidden from every client by the filter with this bit.
#[derive(Component, Serialize, Deserialize)]
struct Trial(u8);

/// The bits of the trials that were sent all the same.
#[derive(Default)]
struct Sent(u32);

/// How much of an entity a client is sent, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum View {
    Hidden,
    /// Some of its components are hidden, which may be its Health.
    Veiled,
    Clear,
}

pub(super) fn build(app: &mut App) {
    let note = |context: &mut SerializeCtx, trial: &Trial, bytes: &mut Vec<u8>| {
        context.storage.global.get_or_default::<Sent>().0 |= 1 << trial.0;
        rule_fns::default_serialize(context, trial, bytes)
    };
    let is_due = || resource_exists::<Filters>.and_then(resource_changed::<ServerTick>);
    let before = (begin_trials, hide_items)
        .chain()
        .after(ServerSystems::IncrementTick)
        .before(ServerSystems::Send);
    app.replicate_with(RuleFns::new(note, rule_fns::default_deserialize))
        .add_observer(show_item)
        .add_systems(
            OnEnter(ServerState::Running),
            add_filter.run_if(not(resource_exists::<Filters>)),
        )
        .add_systems(PostUpdate, before.run_if(is_due()).in_set(Looking))
        .add_systems(
            PostUpdate,
            end_trials.after(ServerSystems::Send).run_if(any_with_component::<Trial>),
        );
}

/// In it, the plugin brings its own filter up to date.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Looking;

fn add_filter(world: &mut World) {
    let own = world.resource_scope(|world, mut filters: Mut<FilterRegistry>| {
        world.resource_scope(|world, mut registry: Mut<ReplicationRegistry>| {
            filters.register_scope::<Entity>(world, &mut registry, ScopeLifetime::WhileVisible)
        })
    });
    world.insert_resource(Filters { own, partial: (*own == 0).then_some(0) });
}

fn begin_trials(
    filters: Res<Filters>,
    mut clients: Query<&mut ClientVisibility>,
    mut commands: Commands,
) {
    for bit in (0..*filters.own).filter(|_| filters.partial.is_none()).take(if clients.is_empty() {
        0
    } else {
        usize::MAX
    }) {
        let trial = commands.spawn((Replicated, Trial(bit))).id();
        clients.iter_mut().for_each(|mut client| client.set(trial, FilterBit::new(bit), false));
    }
}

fn end_trials(
    trials: Query<Entity, (With<Trial>, Without<Remote>)>,
    (filters, mut storage): (Option<ResMut<Filters>>, ResMut<ReplicationStorage>),
    mut commands: Commands,
) {
    if let Some(mut filters) = filters.filter(|_| !trials.is_empty()) {
        filters.partial = Some(storage.global.remove::<Sent>().unwrap_or_default().0);
        trials.iter().for_each(|trial| commands.entity(trial).despawn());
    }
}

impl Filters {
    fn view(&self, client: &ClientVisibility, entity: Entity) -> View {
        let is_partial = |bit: FilterBit| self.partial.is_some_and(|all| all & 1 << *bit != 0);
        let views = client
            .get(entity)
            .iter()
            .map(|bit| if is_partial(bit) { View::Veiled } else { View::Hidden });
        views.min().unwrap_or(View::Clear)
    }
}

fn hide_items(
    filters: Res<Filters>,
    mut clients: Query<&mut ClientVisibility>,
    items: Query<(Entity, &EquippedBy), Allow<Disabled>>,
) {
    // Without a filter of the game's, nobody is hidden.
    for mut client in clients.iter_mut().filter(|_| *filters.own > 0) {
        for (item, equipped) in &items {
            let is_seen = filters.view(&client, equipped.owner()) != View::Hidden;
            client.set(item, filters.own, is_seen);
        }
    }
}

fn show_item(
    remove: On<Remove, EquippedBy>,
    filters: Option<Res<Filters>>,
    mut clients: Query<&mut ClientVisibility>,
) {
    if let Some(filters) = filters.filter(|_| remove.trigger().new_archetype.is_some()) {
        clients.iter_mut().for_each(|mut client| client.set(remove.entity, filters.own, true));
    }
}

#[derive(SystemParam)]
pub(super) struct Sight<'w, 's> {
    filters: Option<Res<'w, Filters>>,
    pub clients: Query<'w, 's, (Entity, &'static ClientVisibility)>,
    pub replicated: Query<'w, 's, Option<&'static EquippedBy>, (With<Replicated>, Allow<Disabled>)>,
}

impl Sight<'_, '_> {
    /// Of an entity that is replicated, or was until the last server tick.
    pub fn view(&self, client: &ClientVisibility, entity: Entity) -> View {
        let Some(filters) = &self.filters else { return View::Hidden };
        let owner =
            self.replicated.get(entity).ok().flatten().map(|it| filters.view(client, it.owner()));
        owner.filter(|&view| view == View::Hidden).unwrap_or_else(|| filters.view(client, entity))
    }

    pub fn sees(&self, client: ClientId, entity: Entity) -> bool {
        client.entity().is_none_or(|client| {
            self.replicated.contains(entity)
                && self
                    .clients
                    .get(client)
                    .is_ok_and(|(_, client)| self.view(client, entity) != View::Hidden)
        })
    }
}
