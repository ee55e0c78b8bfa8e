//! The tuning panel, worked with the mouse.

use bevy::prelude::{
    KeyCode::{F1, KeyS},
    *,
};
use bevy_mettle::{
    action::Definitions,
    inspector::{Editor, InspectorPanel, Readout},
    prelude::*,
    rules::files::Catalogue,
};

use super::wind_up;
use crate::{
    tour::{
        stage::Stage,
        step::{Script, Step, until, wait},
    },
    walker::Walker,
};

/// By the alphabet.
const FIRST_MOVE: &str = "analgesic";
/// The rows of the panel, from the top of the window.
const EDITORS: f32 = 78.0;
const READOUTS: f32 = 383.0;
const FILES: f32 = 674.0;
const TOOLS: f32 = 693.0;

fn choose(what: &str, test: impl Fn(&InspectorPanel) -> bool + Send + Sync + 'static) -> Step {
    until(what, move |stage| test(stage.world.resource()))
}

fn edit(tab: Editor) -> Step {
    let x = match tab {
        Editor::Subject => -330.0,
        Editor::Rules => -249.0,
        Editor::Definitions => -185.0,
        _ => -120.0,
    };
    choose(&format!("the tab {tab:?}"), move |panel| panel.editor == tab).clicking(x, EDITORS)
}

fn read(tab: Readout) -> Step {
    let x = match tab {
        Readout::Odds => -365.0,
        Readout::Sheet => -318.0,
        Readout::Falls => -273.0,
        Readout::Log => -233.0,
        _ => -183.0,
    };
    choose(&format!("the tab {tab:?}"), move |panel| panel.readout == tab).clicking(x, READOUTS)
}

pub fn show(script: &mut Script, open: bool) {
    script
        .then(choose("F1 to show or hide the panel", move |panel| panel.open == open).pressing(F1));
}

pub fn tune(script: &mut Script) {
    let strong = |stage: &Stage| {
        stage.seconds > 0.4 && stage.player(|arms: &Arms| arms.right.strength > 100)
    };
    let is_weak = |stage: &Stage| stage.player(|arms: &Arms| arms.right.strength < 100);
    let stays_still = |stage: &Stage| {
        (0.5..0.6).contains(&stage.seconds)
            && stage.player(|walker: &Walker| walker.velocity.xz().length() < 0.01)
    };
    let hits_hard = |stage: &Stage| {
        stage.seen.strikes.iter().any(|struck| struck.rolled >= 20 && !struck.critical)
    };
    let first_move_is = |edited| {
        move |stage: &Stage| {
            let file =
                Catalogue::parse("", include_bytes!("../../../../assets/sandbox.mettle.ron"));
            let authored =
                file.as_ref().ok().and_then(|file| file.definitions().move_called(FIRST_MOVE));
            (stage.world.resource::<Definitions>().move_called(FIRST_MOVE) != authored) == edited
        }
    };
    script.place(Vec3::new(2.6, 0.0, 5.3));
    show(script, true);
    script
        .then(wait(0.2))
        .then(until("a click on the slider to raise strength", strong).clicking(-285.0, 193.0))
        .then(until("no swing from that click", |stage| {
            stage.get::<Swinging>("player").is_none() && stage.seconds < 0.1
        }))
        .then(wait(0.4).clicking(-240.0, 193.0))
        .then(
            until("keys to leave the player still while a field is typed in", stays_still)
                .holding(KeyS),
        )
        .then(until("a far harder hit", hits_hard).attacking())
        .picture("stronger", 1.0, 0.2, 4.5)
        .then(edit(Editor::Rules))
        .then(read(Readout::Falls))
        .then(wait(0.45).clicking(-355.0, 194.0))
        .picture("rules", -0.7, 0.05, 9.0)
        .then(edit(Editor::Definitions))
        .then(read(Readout::Sheet))
        .then(wait(0.6).clicking(-350.0, 153.0))
        .then(until("a slider to edit the first move", first_move_is(true)).clicking(-300.0, 212.0))
        .then(wait(0.2))
        .picture("definitions", 1.0, 0.2, 4.5)
        .then(edit(Editor::Edits))
        .picture("edits", 1.0, 0.2, 4.5)
        .then(edit(Editor::Definitions))
        .then(until("its button to reset that", first_move_is(false)).clicking(-217.0, 212.0))
        .then(until("Undo to take back the reset", first_move_is(true)).clicking(-279.0, FILES))
        .then(until("Undo to take back the edit", first_move_is(false)).clicking(-279.0, FILES))
        .then(until("Undo to take back the strength", is_weak).clicking(-279.0, FILES))
        .then(edit(Editor::Subject))
        .then(read(Readout::Odds));
}

/// Watches a fight through the panel: its odds, its wounds, its geometry, and tick by tick.
pub fn watch(script: &mut Script) {
    let is_paused =
        |paused| move |stage: &Stage| stage.world.resource::<Time<Virtual>>().is_paused() == paused;
    let ticks_pass = |ticks| move |stage: &Stage| stage.seconds > 0.5 && stage.seen.ticks == ticks;
    let wounded = |stage: &Stage| {
        stage.harms_to("player").filter(|harmed| harmed.health_lost > 0.0).count() >= 2
    };
    let draw = |script: &mut Script, on: bool| {
        script
            .then(
                choose("reach to be drawn, or not", move |panel| panel.draw_reach == on)
                    .clicking(-219.0, TOOLS),
            )
            .then(
                choose("arcs to be drawn, or not", move |panel| panel.draw_arcs == on)
                    .clicking(-176.0, TOOLS),
            )
            .then(
                choose("hitboxes to be drawn, or not", move |panel| panel.draw_hitboxes == on)
                    .clicking(-124.0, TOOLS),
            );
    };
    script.place(Vec3::new(-1.0, 0.0, -8.0)).then(
        until("a blow", |stage| !stage.own_moves().is_empty())
            .closing_on("shieldbearer")
            .attacking(),
    );
    show(script, true);
    script
        .then(until("a pause", is_paused(true)).clicking(-364.0, TOOLS))
        .then(until("no tick in the pause", ticks_pass(0)))
        .then(until("a step of one tick", ticks_pass(1)).clicking(-318.0, TOOLS))
        .then(wait(2.0))
        .picture("odds", 0.5, 0.2, 5.0)
        .then(until("time to go on", is_paused(false)).clicking(-364.0, TOOLS));
    show(script, false);
    script.then(until("wounds", wounded));
    show(script, true);
    draw(script, true);
    script
        .then(read(Readout::Wounds))
        .then(wind_up("shieldbearer", "cut"))
        .picture("wounds", 0.5, 0.55, 6.0);
    draw(script, false);
    script.then(read(Readout::Log)).picture("log", 0.5, 0.2, 5.0).then(read(Readout::Odds));
}
