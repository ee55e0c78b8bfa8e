//! Rules, definitions, items and fighters from `*.mettle.ron` files. With Bevy's `file_watcher`, a saved edit
//! takes effect while the game runs; a file with a mistake is logged, and its last good values stay.

mod definitions;
mod follow;
mod sources;

use std::convert::Infallible;

use bevy::{
    asset::{AssetLoader, AssetPath, AsyncReadExt, LoadContext, io::Reader},
    ecs::{lifecycle::HookContext, system::SystemParam, world::DeferredWorld},
    prelude::*,
};
use mettle_rules::{
    files::{Catalogue, FileSet},
    plumbing::MAX_FILE_BYTES,
};
pub use sources::{FighterFrom, ItemFrom};

use super::rule_set::AllRules;
use crate::{
    base::{CatchUp, Step, warn_of_missing_plugin},
    combat::components,
};

/// Loads [`MettleFile`]s, and applies them in `PreUpdate`. Add it after `AssetPlugin` and
/// `MettlePlugins`.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn spawn_knight(mut commands: Commands, assets: Res<AssetServer>) {
///     let file = assets.load("game.mettle.ron");
///     commands.insert_resource(RulesFrom(file.clone()));
///     commands.spawn(FighterFrom::new(file, "knight"));
/// }
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct MettleAssetsPlugin;

pub(crate) fn build(app: &mut App) {
    if !app.world().contains_resource::<AssetServer>() {
        return error!(
            "MettleAssetsPlugin does nothing: add it after `DefaultPlugins` or `AssetPlugin`"
        );
    }
    let apply = (
        apply_rules,
        definitions::feed,
        follow::systems::<ItemFrom>(),
        follow::systems::<FighterFrom>(),
    )
        .chain();
    let remake = (follow::remake::<ItemFrom>, follow::remake::<FighterFrom>).chain();
    let types = app.world().resource::<AppTypeRegistry>().clone();
    app.init_asset::<MettleFile>()
        .init_resource::<definitions::Fed>()
        .register_asset_loader(Loader(types))
        .add_systems(PreUpdate, apply.after(bevy::asset::AssetTrackingSystems))
        .add_systems(CatchUp, remake.before(Step::NoticeEdits));
    follow::note_what_is_given(app);
    follow::observe::<ItemFrom>(app);
    follow::observe::<FighterFrom>(app);
}

fn warn_without_the_plugin(world: DeferredWorld, _: HookContext) {
    let text = "`FighterFrom`, `ItemFrom` and `RulesFrom` do nothing: add `MettleAssetsPlugin`";
    if !world.contains_resource::<Assets<MettleFile>>() {
        warn_of_missing_plugin(&world, text);
    }
}

/// A loaded `*.mettle.ron` file, with the built-in armoury behind it. The default is that armoury
/// alone, for a game that wants it without a file. Its effects, moves, plans, missiles and blasts are
/// in `Definitions` for as long as it is loaded.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct MettleFile(pub Catalogue);

impl Default for MettleFile {
    fn default() -> Self {
        Self(Catalogue::built_in())
    }
}

/// Sets all the rules resources from a file, once it has loaded and whenever its rules change. A
/// file with no `rules` field leaves them alone.
#[derive(Resource, Clone, Debug)]
#[component(on_add = warn_without_the_plugin)]
pub struct RulesFrom(pub Handle<MettleFile>);

#[derive(TypePath)]
struct Loader(AppTypeRegistry);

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
        let mut parts = FileSet::new([context.path().path()]);
        parts.supply(Ok::<_, Infallible>(bytes));
        while let Some(path) = parts.wanted() {
            // Bevy then loads this file again whenever that part is edited.
            let path = AssetPath::from_path_buf(path).with_source(source.clone());
            parts.supply(context.read_asset_bytes(path).await);
        }
        let file = parts.catalogue().map_err(|error| {
            error.all().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
        })?;
        file.warnings().iter().for_each(|warning| warn!("{warning}"));
        let fighters =
            file.fighter_names().flat_map(|name| file.fighter(name)).map(|it| &it.components);
        let items = file.item_names().flat_map(|name| file.item(name)).map(|it| &it.components);
        for component in fighters.chain(items).flatten() {
            components::read(component, &self.0.read())?;
        }
        Ok(MettleFile(file))
    }

    fn extensions(&self) -> &[&str] {
        &["mettle.ron"]
    }
}

#[derive(SystemParam)]
struct Files<'w, 's> {
    assets: Res<'w, Assets<MettleFile>>,
    events: MessageReader<'w, 's, AssetEvent<MettleFile>>,
    fresh: Local<'s, Vec<AssetId<MettleFile>>>,
}

impl Files<'_, '_> {
    fn note_changes(&mut self) {
        self.fresh.clear();
        self.fresh.extend(self.events.read().filter_map(|event| match *event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } => Some(id),
            _ => None,
        }));
    }

    /// The file, if it is loaded and either it or what refers to it has changed.
    fn to_apply(&self, file: &Handle<MettleFile>, reference_changed: bool) -> Option<&MettleFile> {
        (reference_changed || self.fresh.contains(&file.id())).then(|| self.assets.get(file))?
    }
}

fn apply_rules(
    source: Option<Res<RulesFrom>>,
    mut files: Files,
    mut rules: AllRules,
    mut applied: Local<Option<mettle_rules::files::RuleSet>>,
) {
    files.note_changes();
    let Some(source) = source else { return };
    let Some(file) = files.to_apply(&source.0, source.is_changed()).filter(|file| file.has_rules())
    else {
        return;
    };
    // An edit to an item in the file leaves alone what the game or the panel did to the rules.
    if source.is_changed() || applied.as_ref() != Some(file.rules()) {
        rules.set(applied.insert(file.rules().clone()).clone());
    }
}
