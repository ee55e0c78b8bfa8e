//! Rules, definitions, items and fighters from `*.mettle.ron` files. With Bevy's `file_watcher`, a saved edit
//! takes effect while the game runs; a file with a mistake is logged, and its last good values stay.

mod definitions;
mod follow;
mod listings;
mod loader;
mod sources;

use bevy::{
    ecs::{lifecycle::HookContext, system::SystemParam, world::DeferredWorld},
    prelude::*,
};
#[cfg(feature = "inspector")]
pub(super) use follow::file_of;
use mettle_rules::files::Catalogue;
pub use sources::{FighterFrom, ItemFrom};

use super::rule_set::{AllRules, GamePreset};
use crate::base::{CatchUp, Mirroring, Step, warn_of_missing_plugin};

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
    app.init_asset::<MettleFile>()
        .init_resource::<definitions::Fed>()
        .init_resource::<listings::Listings>()
        .add_systems(PreUpdate, apply.after(bevy::asset::AssetTrackingSystems))
        .add_systems(CatchUp, remake.before(Step::NoticeEdits));
    loader::build(app);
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
/// file that names no `preset` starts from the game's, and one with no `rules` field leaves them alone.
#[derive(Resource, Clone, Debug)]
#[component(on_add = warn_without_the_plugin)]
pub struct RulesFrom(pub Handle<MettleFile>);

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
    (mut rules, preset): (AllRules, Res<GamePreset>),
    mirroring: Option<Res<Mirroring>>,
    (mut is_new, mut is_due): (Local<bool>, Local<bool>),
    mut applied: Local<Option<mettle_rules::files::RuleSet>>,
) {
    files.note_changes();
    let Some(source) = source else { return };
    // While a server's rules are in force, the game's own wait.
    *is_new |= source.is_changed();
    *is_due |= files.to_apply(&source.0, *is_new).is_some();
    let file =
        files.assets.get(&source.0).filter(|_| mirroring.is_none() && std::mem::take(&mut *is_due));
    let is_new = file.is_some() && std::mem::take(&mut *is_new);
    let Some(file) = file.filter(|file| file.has_rules()) else { return };
    // An edit to an item in the file leaves alone what the game or the panel did to the rules.
    let stated = file.rules_over(preset.0);
    if is_new || applied.as_ref() != Some(stated) {
        rules.set(applied.insert(stated.clone()).clone());
    }
}
