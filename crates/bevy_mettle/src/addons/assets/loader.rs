//! Loading a file with all that it includes, and trying again once a part of a broken one is mended.

use std::{convert::Infallible, error::Error, fmt};

use bevy::{
    asset::{
        AssetLoadError, AssetLoadFailedEvent, AssetLoader, AssetPath, AsyncReadExt, LoadContext,
        UnapprovedPathMode, io::Reader,
    },
    platform::collections::HashMap,
    prelude::*,
};
use mettle_rules::{
    files::{Catalogue, FileSet},
    plumbing::MAX_FILE_BYTES,
};

use super::MettleFile;
use crate::combat::components;

pub(super) fn build(app: &mut App) {
    let types = app.world().resource::<AppTypeRegistry>().clone();
    let may_leave_the_folder = (app.get_added_plugins::<AssetPlugin>().iter())
        .any(|plugin| matches!(plugin.unapproved_path_mode, UnapprovedPathMode::Allow));
    app.init_asset::<Part>()
        .register_asset_loader(Loader { types, may_leave_the_folder })
        .register_asset_loader(PartLoader)
        .add_systems(PreUpdate, retry.after(bevy::asset::AssetTrackingSystems));
}

#[derive(TypePath)]
struct Loader {
    types: AppTypeRegistry,
    may_leave_the_folder: bool,
}

/// Why a file cannot be loaded.
#[derive(Debug)]
struct Broken {
    mistakes: String,
    /// All that it includes.
    parts: Vec<AssetPath<'static>>,
}

impl fmt::Display for Broken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.mistakes)
    }
}

impl Error for Broken {}

impl AssetLoader for Loader {
    type Asset = MettleFile;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<MettleFile> {
        let mut bytes = Vec::new();
        // One byte past the limit is enough for the parser to refuse it.
        reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
        let source = context.path().source().clone_owned();
        // The game has vouched for a file that it loaded from outside the folder.
        let may_leave = self.may_leave_the_folder || context.path().is_unapproved();
        let (mut files, mut parts) = (FileSet::new([context.path().path()]), Vec::new());
        files.supply(Ok::<_, Infallible>(bytes));
        while let Some(path) = files.wanted() {
            let path = AssetPath::from_path_buf(path).with_source(source.clone());
            if path.is_unapproved() && !may_leave {
                files.supply(Err::<[u8; 0], _>(
                    "it is outside the asset folder, which `UnapprovedPathMode` forbids",
                ));
                continue;
            }
            // Bevy then loads this file again whenever that part is edited.
            files.supply(context.read_asset_bytes(&path).await);
            parts.push(path);
        }
        Ok(MettleFile(self.read(&files).map_err(|mistakes| Broken { mistakes, parts })?))
    }

    fn extensions(&self) -> &[&str] {
        &["mettle.ron"]
    }
}

impl Loader {
    fn read(&self, files: &FileSet) -> Result<Catalogue, String> {
        let file = files.catalogue().map_err(|error| {
            error.all().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
        })?;
        file.warnings().iter().for_each(|warning| warn!("{warning}"));
        let fighters =
            file.fighter_names().flat_map(|name| file.fighter(name)).map(|it| &it.components);
        let items = file.item_names().flat_map(|name| file.item(name)).map(|it| &it.components);
        for component in fighters.chain(items).flatten() {
            components::read(component, &self.types.read())?;
        }
        Ok(file)
    }
}

/// Stands for an included file. Bevy watches nothing for a load that has failed, but it watches this.
#[derive(Asset, TypePath)]
struct Part;

#[derive(TypePath)]
struct PartLoader;

impl AssetLoader for PartLoader {
    type Asset = Part;
    type Settings = ();
    type Error = Infallible;

    async fn load(
        &self,
        _: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<Part, Infallible> {
        Ok(Part)
    }
}

fn retry(
    mut failures: MessageReader<AssetLoadFailedEvent<MettleFile>>,
    (mut files, mut edits): (
        MessageReader<AssetEvent<MettleFile>>,
        MessageReader<AssetEvent<Part>>,
    ),
    server: Res<AssetServer>,
    mut watched: Local<HashMap<AssetId<MettleFile>, Vec<Handle<Part>>>>,
) {
    for event in files.read() {
        if let AssetEvent::LoadedWithDependencies { id } = event {
            watched.remove(id);
        }
    }
    for failure in failures.read().filter(|_| server.watching_for_changes()) {
        if let AssetLoadError::AssetLoaderError(error) = &failure.error
            && let Some(Broken { parts, .. }) = error.error().downcast_ref()
        {
            watched.insert(failure.id, parts.iter().map(|part| server.load(part)).collect());
        }
    }
    watched.retain(|&file, _| server.is_managed(file));
    let edited = Vec::from_iter(edits.read());
    for (&file, parts) in &watched {
        let is_edited =
            |part: &Handle<Part>| edited.iter().any(|it| it.is_loaded_with_dependencies(part));
        if let Some(path) = server.get_path(file).filter(|_| parts.iter().any(is_edited)) {
            server.reload(path.into_owned());
        }
    }
}
