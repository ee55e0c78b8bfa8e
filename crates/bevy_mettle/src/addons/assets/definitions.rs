//! Keeping `Definitions` in line with the files that are loaded.

use std::{cell::LazyCell, hash::BuildHasher};

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    platform::{
        collections::{HashMap, HashSet},
        hash::FixedHasher,
    },
    prelude::*,
};
use mettle_rules::{
    definitions::Definitions,
    effects::Effects,
    inventory::Inventory,
    melee::{Item, Weapon},
    names::Name,
};

use super::MettleFile;
use crate::{base::Mirroring, space::Missile};

const NO_PATH: &str = "a file with no path";

#[derive(Resource, Default)]
pub(super) struct Fed {
    /// The name under which each file's definitions were fed.
    sources: HashMap<AssetId<MettleFile>, String>,
    /// What they all came to.
    result: Definitions,
}

/// What can name an effect, and outlive the fighter that kept its file loaded.
type Naming =
    AnyOf<(&'static Item, &'static Weapon, &'static Effects, &'static Inventory, &'static Missile)>;

/// A file's path. One that was made in code is known by what it holds, as on every other peer.
fn source_of(id: AssetId<MettleFile>, file: &MettleFile, server: &AssetServer) -> String {
    let by_contents = || FixedHasher.hash_one(format!("{:?}", file.definitions()));
    let path = server.get_path(id).map(|path| path.to_string());
    path.unwrap_or_else(|| format!("{NO_PATH} ({:08x})", by_contents() as u32))
}

#[derive(SystemParam)]
pub(super) struct Feeder<'w, 's> {
    naming: Query<'w, 's, Naming, Allow<Disabled>>,
    files: Res<'w, Assets<MettleFile>>,
    server: Res<'w, AssetServer>,
    fed: ResMut<'w, Fed>,
    definitions: ResMut<'w, Definitions>,
    mirroring: Option<Res<'w, Mirroring>>,
}

impl Feeder<'_, '_> {
    fn feed(&mut self) {
        if self.mirroring.is_some() {
            return;
        }
        let mut next = self.definitions.clone();
        let loaded = self.files.iter().map(|(id, file)| (id, source_of(id, file, &self.server)));
        let before = std::mem::replace(&mut self.fed.sources, loaded.collect());
        let is_loaded = |source: &str| self.fed.sources.values().any(|it| it == source);
        let in_use = LazyCell::new(|| self.effects_in_use());
        for gone in before.values().filter(|source| !is_loaded(source)) {
            next.unload_file(gone, |name| in_use.contains(&name));
        }
        // A save holds the definitions of files that a patch may since have renamed.
        let is_gone = |source: &str| {
            (source.ends_with(".ron") || source.starts_with(NO_PATH)) && !is_loaded(source)
        };
        for (id, file) in self.files.iter() {
            next.supersede(file.definitions(), is_gone);
            next.set_file(&self.fed.sources[&id], file.definitions());
        }
        self.definitions.set_if_neq(next);
        self.fed.result = self.definitions.clone();
    }

    fn effects_in_use(&self) -> HashSet<Name> {
        let lists = self.naming.iter().flat_map(|(item, weapon, effects, inventory, missile)| {
            let doses =
                inventory.into_iter().flat_map(|it| &it.doses).map(|it| it.medicine.effects);
            let own = [
                item.map(|it| it.worn),
                weapon.map(|it| it.on_wound),
                effects.map(|it| it.own),
                missile.map(Missile::on_wound),
            ];
            own.into_iter().flatten().chain(doses)
        });
        lists.flat_map(|list| list.iter()).collect()
    }
}

/// A load or a rollback may have put older definitions in place of the files'.
pub(super) fn feed(
    mut events: MessageReader<AssetEvent<MettleFile>>,
    mut feeder: Feeder,
    mut was_mirroring: Local<bool>,
) {
    let is_mirroring = feeder.mirroring.is_some();
    let left_a_server = std::mem::replace(&mut *was_mirroring, is_mirroring) && !is_mirroring;
    if events.read().count() > 0 || *feeder.definitions != feeder.fed.result || left_a_server {
        feeder.feed();
    }
}

/// For a file that is used before its `AssetEvent` has been read.
pub(super) fn feed_at_once(world: &mut World, file: AssetId<MettleFile>) {
    if world.get_resource::<Fed>().is_some_and(|fed| !fed.sources.contains_key(&file)) {
        // It fails only without the resources, and then there is nothing to feed.
        _ = world.run_system_cached(|mut feeder: Feeder| feeder.feed());
    }
}
