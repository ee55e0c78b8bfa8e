//! A network's marker on a fighter, which its items and the missiles of its moves need too.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use crate::{
    base::{Equipment, EquippedBy, Mirror},
    space::Missile,
};

/// Gives `M` to each item whose owner has it, and to each missile that such a fighter's move looses.
pub(crate) fn pass_on<M: Component + Default>(app: &mut App) {
    app.add_observer(mark_items::<M>).add_observer(mark_item::<M>).add_observer(mark_missile::<M>);
}

type Marked<M> = (With<M>, Without<Mirror>, Allow<Disabled>);

fn mark_items<M: Component + Default>(
    add: On<Add, M>,
    owners: Query<&Equipment, Marked<M>>,
    mut commands: Commands,
) {
    for item in owners.get(add.entity).into_iter().flat_map(Equipment::iter) {
        commands.entity(item).try_insert_if_new(M::default());
    }
}

fn mark_item<M: Component + Default>(
    insert: On<Insert, EquippedBy>,
    items: Query<&EquippedBy, Allow<Disabled>>,
    owners: Query<(), Marked<M>>,
    mut commands: Commands,
) {
    if items.get(insert.entity).is_ok_and(|equipped| owners.contains(equipped.owner())) {
        commands.entity(insert.entity).try_insert_if_new(M::default());
    }
}

fn mark_missile<M: Component + Default>(
    add: On<Add, Missile>,
    missiles: Query<&Missile>,
    shooters: Query<(), Marked<M>>,
    mut commands: Commands,
) {
    if missiles.get(add.entity).is_ok_and(|it| it.is_flown() && shooters.contains(it.shooter())) {
        commands.entity(add.entity).try_insert_if_new(M::default());
    }
}
