//! The tuning panel, as its user meets it.

mod desk;
mod editors;
mod files;
mod game_files;
mod readouts;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_mettle::{
    action::*,
    inspector::{
        Editor, Readout,
        bevy_inspector_egui::bevy_egui::{EguiPlugin, PrimaryEguiContext},
    },
    prelude::*,
};
use desk::{Desk, SCREEN, camera};

use crate::logs;

const READOUTS: [Readout; 5] =
    [Readout::Odds, Readout::Sheet, Readout::Falls, Readout::Log, Readout::Wounds];

#[test]
fn it_goes_on_with_the_next_camera() {
    let mut desk = Desk::new();
    desk.assert_shows("Mettle");
    let menu = desk.all::<With<PrimaryEguiContext>>()[0];
    desk.despawn(menu);
    desk.frames(3);
    assert!(desk.texts().is_empty());

    desk.spawn(camera());
    desk.frames(4);
    desk.click(&["Rules"]);
    assert_eq!(desk.panel().editor, Editor::Rules);
}

#[test]
fn it_keeps_to_the_right_edge_of_a_resized_window() {
    let mut desk = Desk::new();
    let at_first = desk.find("Mettle").left();
    let camera = desk.all::<With<PrimaryEguiContext>>()[0];
    for wider in [400, -500, 0] {
        let mut camera = desk.world_mut().get_mut::<Camera>(camera).unwrap();
        let target = camera.computed.target_info.as_mut().unwrap();
        target.physical_size.x = SCREEN.x.saturating_add_signed(wider);
        desk.frames(4);
        assert_eq!(desk.find("Mettle").left(), at_first + wider as f32);
    }
}

#[test]
fn another_version_of_bevy_egui_gets_one_warning() {
    /// To Bevy, which knows plugins by name, this is what another version is.
    struct Namesake;
    impl Plugin for Namesake {
        fn build(&self, _: &mut App) {}
        fn name(&self) -> &str {
            std::any::type_name::<EguiPlugin>()
        }
    }
    let desk = Desk::with(|app| _ = app.add_plugins((MettlePlugins::default(), Namesake)));
    assert!(desk.texts().is_empty());
    logs::assert_one("another version of bevy_egui", "inspector::bevy_inspector_egui");
}

#[test]
fn a_subject_that_is_despawned_or_pooled_gives_way_to_another() {
    let mut desk = Desk::new();
    let mut panel = desk.panel();
    (panel.draw_reach, panel.draw_arcs, panel.draw_hitboxes) = (true, true, true);
    let spare = desk.spawn(BuiltIn::fighter("wolf"));
    for (readout, pooled) in READOUTS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        desk.panel().readout = readout;
        let knight = || (BuiltIn::fighter("knight"), Transform::default());
        for fighter in desk.pair(knight(), knight()) {
            if pooled {
                desk.insert(fighter, Disabled)
            } else {
                desk.despawn(fighter)
            }
            desk.frames(2);
            assert_eq!(desk.panel().subject, Some(spare));
        }
        assert_eq!(desk.panel().opponent, None);
    }
}

#[test]
fn no_two_widgets_clash_on_any_pair_of_tabs() {
    let mut desk = Desk::new();
    desk.pair(BuiltIn::fighter("knight"), BuiltIn::fighter("wolf"));
    for editor in [Editor::Subject, Editor::Rules, Editor::Definitions, Editor::Edits] {
        for readout in READOUTS {
            let mut panel = desk.panel();
            (panel.editor, panel.readout) = (editor, readout);
            desk.frames(3);
            // egui paints "Second use of …" over them.
            assert!(!desk.shows(" use of "), "{:?}", desk.texts());
        }
    }
}

#[test]
fn pause_stops_time_and_step_runs_one_tick() {
    let mut desk = Desk::new();
    desk.frame_rate(25.0);
    let elapsed = |desk: &Desk| desk.world().resource::<Time<Fixed>>().elapsed();
    desk.click(&["Pause"]);
    let (paused_at, tick) = (elapsed(&desk), desk.rules::<Time<Fixed>>().timestep());
    desk.click(&["Step", "Step", "Step"]);
    desk.frames(5);
    assert_eq!(elapsed(&desk), paused_at + 3 * tick);
    desk.click(&["Pause"]);
    assert!(elapsed(&desk) > paused_at + 6 * tick);
}
