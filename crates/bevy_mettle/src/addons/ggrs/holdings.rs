//! Rolling back who holds what.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_ggrs::{
    GgrsComponentSnapshot, GgrsComponentSnapshots, LoadWorld, LoadWorldSystems, RollbackDespawned,
    RollbackFrameCount, RollbackId, SaveWorld, SaveWorldSystems,
};

use super::respawned::Respawned;
use crate::combat::{Equipment, EquippedBy};

type Holdings = GgrsComponentSnapshots<EquippedBy>;

pub(super) fn build(app: &mut App) {
    let save = (Holdings::sync_depth, Holdings::discard_old_snapshots, save_holdings).chain();
    app.add_observer(despawn_with_the_owner)
        .init_resource::<Holdings>()
        .add_systems(SaveWorld, save.in_set(SaveWorldSystems::Snapshot))
        .add_systems(
            LoadWorld,
            (
                unequip_moved_items
                    .after(LoadWorldSystems::EntityResurrect)
                    .before(LoadWorldSystems::Entity),
                equip_moved_items.in_set(LoadWorldSystems::Mapping),
            ),
        );
}

/// `despawn_rollback` takes along an entity's children, but knows nothing of its items.
fn despawn_with_the_owner(
    add: On<Add, RollbackDespawned>,
    owners: Query<(&RollbackDespawned, &Equipment), Allow<Disabled>>,
    mut commands: Commands,
) {
    let Ok((&despawned, equipment)) = owners.get(add.entity) else { return };
    for item in equipment.iter() {
        commands.entity(item).queue_silenced(move |mut item: EntityWorldMut| {
            // One that went in an earlier frame must stay gone when only this frame is undone.
            if !item.contains::<RollbackDespawned>() {
                item.insert_recursive::<Children>(despawned);
            }
        });
    }
}

fn save_holdings(
    mut holdings: ResMut<Holdings>,
    frame: Res<RollbackFrameCount>,
    items: Query<(&RollbackId, &EquippedBy)>,
) {
    holdings.push(
        frame.0,
        GgrsComponentSnapshot::new(items.iter().map(|(&id, &equipped)| (id, equipped))),
    );
}

/// Comes first, or an owner whom the rollback despawns would take older items with it.
fn unequip_moved_items(
    mut holdings: ResMut<Holdings>,
    frame: Res<RollbackFrameCount>,
    items: Query<(Entity, &RollbackId, &EquippedBy)>,
    mut commands: Commands,
) {
    let snapshot = holdings.rollback(frame.0).get();
    for (item, _, _) in items.iter().filter(|&(_, id, equipped)| snapshot.get(id) != Some(equipped))
    {
        commands.entity(item).try_remove::<EquippedBy>();
    }
}

fn equip_moved_items(
    holdings: Res<Holdings>,
    respawned: Res<Respawned>,
    items: Query<(Entity, &RollbackId), Without<EquippedBy>>,
    mut commands: Commands,
) {
    for (item, was) in items.iter().filter_map(|(item, id)| Some((item, holdings.get().get(id)?))) {
        let owner = respawned.0.get(&was.owner()).copied().unwrap_or(was.owner());
        commands.entity(item).try_insert(EquippedBy::new(owner, was.slot()));
    }
}
