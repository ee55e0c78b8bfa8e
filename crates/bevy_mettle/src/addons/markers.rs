//! A network's marker on a fighter, which its items need too.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use crate::{
    base::{Mirror, Warnings},
    combat::{EquippedBy, MadeFrom},
};

/// Gives `M` to the items that a file spawns for a fighter that has it, and warns of the game's own.
pub(crate) fn pass_on<M: Component + Default>(app: &mut App) {
    app.add_observer(mark_items::<M>).add_systems(Last, warn_of_unmarked::<M>);
}

fn mark_items<M: Component + Default>(
    insert: On<Insert, (MadeFrom, M)>,
    fighters: Query<&MadeFrom, (With<M>, Allow<Disabled>)>,
    unmarked: Query<&EquippedBy, (Without<M>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    for item in fighters.get(insert.entity).into_iter().flat_map(|made| &made.items) {
        if unmarked.get(item.entity).is_ok_and(|equipped| equipped.owner() == insert.entity) {
            commands.entity(item.entity).try_insert(M::default());
        }
    }
}

fn warn_of_unmarked<M: Component>(
    items: Query<(Entity, &EquippedBy), (Changed<EquippedBy>, Without<M>, Without<Mirror>)>,
    owners: Query<(), (With<M>, Without<Mirror>)>,
    warnings: Warnings,
) {
    for (item, _) in items.iter().filter(|(_, equipped)| owners.contains(equipped.owner())) {
        let marker = ShortName::of::<M>().to_string();
        let text =
            format_args!("peers will disagree on its owner's sheet: add `{marker}` to each item");
        warnings.of_setup(item, &marker, text);
    }
}
