//! Pausing the game, and stepping it by one fixed tick.

use bevy::{ecs::system::SystemParam, prelude::*, time::TimeSystems};
use bevy_inspector_egui::egui::{Button, Ui};

/// Whether the next frame is to last one tick.
#[derive(Resource, Default)]
struct StepAsked(bool);

pub(super) fn build(app: &mut App) {
    let is_asked = |asked: Res<StepAsked>| asked.0;
    app.init_resource::<StepAsked>().add_systems(First, step.after(TimeSystems).run_if(is_asked));
}

/// Through the virtual clock, so that what runs in `Update` moves on by as much.
fn step(
    mut asked: ResMut<StepAsked>,
    fixed: Res<Time<Fixed>>,
    mut game: ResMut<Time<Virtual>>,
    mut current: ResMut<Time>,
) {
    asked.0 = false;
    if game.is_paused() {
        game.advance_by(fixed.timestep());
        *current = game.as_generic();
    }
}

#[derive(SystemParam)]
pub(super) struct Clock<'w> {
    time: ResMut<'w, Time<Virtual>>,
    step: ResMut<'w, StepAsked>,
}

impl Clock<'_> {
    pub fn draw(&mut self, ui: &mut Ui) {
        let is_paused = self.time.is_paused();
        if ui.add(Button::new("Pause").selected(is_paused)).clicked() {
            if is_paused { self.time.unpause() } else { self.time.pause() }
        }
        if ui.button("Step").on_hover_text("Pauses, and runs one fixed tick").clicked() {
            self.time.pause();
            self.step.0 = true;
        }
    }
}
