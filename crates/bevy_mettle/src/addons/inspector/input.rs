//! Whether keys and clicks are the panel's. egui knows that only a frame or two later, which on a slow
//! frame would let them through to the game.

use bevy::{ecs::system::SystemParam, prelude::*, window::PrimaryWindow};
use bevy_inspector_egui::bevy_egui::input::EguiWantsInput;

/// The frames that egui takes to give the keyboard to a field that was clicked.
const FOCUS_FRAMES: u8 = 3;

/// Where the panel was last drawn, in physical pixels.
#[derive(Resource, Default)]
pub(super) struct PanelArea(pub Option<Rect>);

/// What [`panel_has_keyboard`] and [`panel_has_pointer`] read.
#[derive(SystemParam)]
pub struct PanelInput<'w, 's> {
    wants: Option<Res<'w, EguiWantsInput>>,
    area: Option<Res<'w, PanelArea>>,
    windows: Query<'w, 's, &'static Window, With<PrimaryWindow>>,
    buttons: Option<Res<'w, ButtonInput<MouseButton>>>,
    frames_to_focus: Local<'s, u8>,
}

impl PanelInput<'_, '_> {
    fn is_pointed_at(&self) -> bool {
        let pointer = self.windows.iter().find_map(Window::physical_cursor_position);
        let area = self.area.as_ref().and_then(|area| area.0);
        area.zip(pointer).is_some_and(|(area, pointer)| area.contains(pointer))
    }
}

/// A run condition: whether a text field of the panel has the keyboard, so that the game should
/// ignore keys.
pub fn panel_has_keyboard(mut input: PanelInput) -> bool {
    let clicked =
        input.buttons.as_ref().is_some_and(|buttons| buttons.just_released(MouseButton::Left));
    *input.frames_to_focus = match clicked && input.is_pointed_at() {
        true => FOCUS_FRAMES,
        false => input.frames_to_focus.saturating_sub(1),
    };
    *input.frames_to_focus > 0 || input.wants.is_some_and(|wants| wants.wants_any_keyboard_input())
}

/// A run condition: whether the pointer is over the panel or dragging in it, so that the game
/// should ignore the mouse.
pub fn panel_has_pointer(input: PanelInput) -> bool {
    input.is_pointed_at() || input.wants.is_some_and(|wants| wants.wants_any_pointer_input())
}
