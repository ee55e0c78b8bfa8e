//! A panel that tunes the rules, definitions, fighters and items of a running game.

mod bodies;
#[cfg(target_family = "wasm")]
mod browser;
mod choosers;
mod creature;
mod definitions;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod duels;
mod fields;
mod files;
mod forms;
mod homes;
mod input;
mod log;
mod odds;
mod origin;
mod overlay;
mod own;
mod panel;
mod passing;
mod phases;
mod pickers;
mod plots;
mod rows;
mod rules;
mod sheet;
mod storage;
mod stored;
mod time;
mod tuning;
mod typed;
mod vocabulary;
mod wounds;

use std::path::PathBuf;

use bevy::prelude::*;
/// The inspector that the panel is built on, and through it `bevy_egui` and `egui`.
pub use bevy_inspector_egui;
use bevy_inspector_egui::{
    DefaultInspectorConfigPlugin,
    bevy_egui::{
        EguiContext, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext,
    },
    egui,
};
pub use input::{PanelInput, panel_has_keyboard, panel_has_pointer};

use super::assets::MettleFile;
use crate::base::{CatchUp, Step};

/// Adds the tuning panel, and `EguiPlugin` unless the game has added it already. It comes after
/// `DefaultPlugins` and `MettlePlugins`, and is drawn by the first camera, or by the next
/// once that is despawned.
#[derive(Clone, Copy, Debug, Default)]
pub struct MettleInspectorPlugin;

pub(crate) fn build(app: &mut App) {
    app.init_resource::<InspectorPanel>().init_resource::<input::PanelArea>();
    // Bevy tells plugins apart by name, which another version has too.
    if !app.is_plugin_added::<EguiPlugin>() {
        app.add_plugins(EguiPlugin::default());
    } else if !app.world().contains_resource::<EguiGlobalSettings>() {
        return warn!(
            "the panel cannot be drawn, since the game has another version of bevy_egui: use \
             `bevy_mettle::inspector::bevy_inspector_egui::bevy_egui`"
        );
    }
    if !app.is_plugin_added::<DefaultInspectorConfigPlugin>() {
        app.add_plugins(DefaultInspectorConfigPlugin);
    }
    app.add_observer(note_lost_camera)
        .add_systems(First, move_to_the_next_camera.run_if(resource_exists::<LostCamera>))
        .add_systems(
            EguiPrimaryContextPass,
            (overlay::paint, draw_panel, draw_world_inspector).chain(),
        );
    let folder = app.get_added_plugins::<AssetPlugin>().first().map(|it| it.file_path.clone());
    let any_event = resource_exists::<Messages<AssetEvent<MettleFile>>>;
    let follow_load = tuning::follow_load.run_if(tuning::world_was_loaded);
    // Before the game takes over a reloaded file, which would lack the unsaved edits.
    app.init_resource::<tuning::Tuning>()
        .insert_resource(storage::AssetFolder(folder.unwrap_or_default()))
        .add_systems(First, tuning::follow_reloads.run_if(any_event))
        .add_systems(CatchUp, follow_load.before(Step::NoticeEdits).ambiguous_with_all());
    log::build(app);
    overlay::build(app);
    time::build(app);
}

/// The camera that drew the panel is gone. bevy_egui picks a camera only once.
#[derive(Resource)]
struct LostCamera;

fn note_lost_camera(_: On<Despawn, PrimaryEguiContext>, mut commands: Commands) {
    commands.insert_resource(LostCamera);
}

fn move_to_the_next_camera(
    cameras: Query<(Entity, &Camera), Without<EguiContext>>,
    primary: Query<(), With<PrimaryEguiContext>>,
    settings: Res<EguiGlobalSettings>,
    mut commands: Commands,
) {
    if primary.is_empty() && settings.auto_create_primary_context {
        let active = cameras.iter().filter(|(_, camera)| camera.is_active);
        let Some((next, _)) = active.max_by_key(|(_, camera)| camera.order) else { return };
        commands.entity(next).try_insert((EguiContext::default(), PrimaryEguiContext));
    }
    commands.remove_resource::<LostCamera>();
}

/// What the panel shows. A game can set any of it.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct InspectorPanel {
    /// Whether the panel is shown.
    pub open: bool,
    /// The key that shows and hides it.
    pub toggle_key: Option<KeyCode>,
    /// What its upper half edits.
    pub editor: Editor,
    /// What its lower half shows.
    pub readout: Readout,
    /// The creature or item that is edited, and whose sheet, odds and falls are shown.
    pub subject: Option<Entity>,
    /// The fighter that the odds are against.
    pub opponent: Option<Entity>,
    /// The move that the subject's odds, duels, reach and arc are for; `None` for its own, or a plain attack.
    pub with_move: Option<mettle_rules::names::Name>,
    /// Whether a ring around each fighter shows how far its swing reaches.
    pub draw_reach: bool,
    /// Whether the arc of each fighter's swing and raised guard is drawn.
    pub draw_arcs: bool,
    /// Whether the colliders that can be struck are outlined.
    pub draw_hitboxes: bool,
    /// The file that Load reads, and that Save writes the edits to what came from code into.
    pub file: PathBuf,
    /// Whether the plain world inspector is shown too.
    pub world_inspector: bool,
}

impl Default for InspectorPanel {
    fn default() -> Self {
        Self {
            open: true,
            toggle_key: Some(KeyCode::F1),
            editor: Editor::Subject,
            readout: Readout::Odds,
            subject: None,
            opponent: None,
            with_move: None,
            draw_reach: false,
            draw_arcs: false,
            draw_hitboxes: false,
            file: "tuned.mettle.ron".into(),
            world_inspector: false,
        }
    }
}

/// A tab of the panel's upper half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Editor {
    /// The chosen creature with its items, or the chosen item.
    Subject,
    /// The rules, with the presets.
    Rules,
    /// The moves, effects, body plans, missiles and blasts.
    Definitions,
    /// The unsaved edits, and the files' warnings.
    Edits,
}

/// A tab of the panel's lower half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Readout {
    /// The exact odds against the opponent, the hits to kill, and the chance of winning a duel.
    Odds,
    /// The subject's derived values.
    Sheet,
    /// Health and shield lost, against the height of a fall.
    Falls,
    /// The latest strikes, wounds and falls, explained.
    Log,
    /// The subject's Health, Pain, poise and effects, and the wounds of each of its parts.
    Wounds,
}

/// The panel reads whole entities, of which the camera may be one.
fn draw_panel(
    mut apart: ParamSet<(Query<&mut EguiContext, With<PrimaryEguiContext>>, panel::Panel)>,
    keys: Res<ButtonInput<KeyCode>>,
    mut area: ResMut<input::PanelArea>,
) {
    let Ok(context) = apart.p0().single_mut().map(|mut it| it.get_mut().clone()) else { return };
    let mut panel = apart.p1();
    // egui may lay out a frame twice.
    let is_first_pass = context.current_pass_index() == 0;
    if is_first_pass && panel.choices.toggle_key.is_some_and(|key| keys.just_pressed(key)) {
        panel.choices.open ^= true;
    }
    area.0 = panel.draw(&context);
}

fn draw_world_inspector(world: &mut World) {
    let &InspectorPanel { open: is_shown, world_inspector: mut open, .. } = world.resource();
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    let Some(context) = contexts
        .single_mut(world)
        .ok()
        .filter(|_| open && is_shown)
        .map(|mut context| context.get_mut().clone())
    else {
        return;
    };
    egui::Window::new("World").open(&mut open).default_size([340.0, 420.0]).scroll(true).show(
        &context,
        |ui| {
            bevy_inspector_egui::bevy_inspector::ui_for_world(world, ui);
        },
    );
    world.resource_mut::<InspectorPanel>().world_inspector = open;
}
