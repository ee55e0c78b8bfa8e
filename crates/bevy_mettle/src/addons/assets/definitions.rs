//! Keeping `Definitions` in line with the files that are loaded.

use std::hash::BuildHasher;

use bevy::{
    ecs::system::SystemParam,
    platform::{collections::HashMap, hash::FixedHasher},
    prelude::*,
};
use mettle_rules::definitions::Definitions;

use super::MettleFile;
use crate::base::Mirroring;

/// The name under which each file's definitions were fed.
#[derive(Resource, Default)]
pub(super) struct Fed(HashMap<AssetId<MettleFile>, String>);

/// A file's path. One that was made in code is known by what it holds, as on every other peer.
fn source_of(id: AssetId<MettleFile>, file: &MettleFile, server: &AssetServer) -> String {
    let by_contents = || FixedHasher.hash_one(format!("{:?}", file.definitions()));
    let path = server.get_path(id).map(|path| path.to_string());
    path.unwrap_or_else(|| format!("a file with no path ({:08x})", by_contents() as u32))
}

#[derive(SystemParam)]
pub(super) struct Feeder<'w> {
    files: Res<'w, Assets<MettleFile>>,
    server: Res<'w, AssetServer>,
    fed: ResMut<'w, Fed>,
    definitions: ResMut<'w, Definitions>,
    mirroring: Option<Res<'w, Mirroring>>,
}

impl Feeder<'_> {
    fn feed(&mut self) {
        if self.mirroring.is_some() {
            return;
        }
        let mut next = self.definitions.clone();
        for (_, source) in self.fed.0.drain() {
            next.set_file(&source, &Definitions::default());
        }
        for (id, file) in self.files.iter() {
            let source = source_of(id, file, &self.server);
            next.set_file(&source, file.definitions());
            self.fed.0.insert(id, source);
        }
        self.definitions.set_if_neq(next);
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
    if events.read().count() > 0 || feeder.definitions.is_changed() || left_a_server {
        feeder.feed();
    }
}

/// For a file that is used before its `AssetEvent` has been read.
pub(super) fn feed_at_once(world: &mut World, file: AssetId<MettleFile>) {
    if world.get_resource::<Fed>().is_some_and(|fed| !fed.0.contains_key(&file)) {
        // It fails only without the resources, and then there is nothing to feed.
        _ = world.run_system_cached(|mut feeder: Feeder| feeder.feed());
    }
}
