//! Keys, the mouse and gamepads, turned into what the player wants. Keys and clicks do not count
//! while the panel has them.

mod bindings;

use bevy::{input::InputSystems, prelude::*, window::WindowFocused};
use bevy_mettle::inspector::{panel_has_keyboard, panel_has_pointer};
pub use bindings::{BINDINGS, name_of};

use crate::{Play, moves::LIGHT};

/// A stick that is tilted less than this is at rest.
const DEAD_ZONE: f32 = 0.15;

/// What a key or a button does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Make this move.
    Move(&'static str),
    /// It lasts while it is held.
    Guard,
    Jump,
    /// Pick up with this hand, or use what is near.
    Take(Hand),
    SwapHands,
    Drop,
    Respawn,
    /// Hand the player to his `Tactics`, or take him back.
    Autoplay,
    Pause,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hand {
    Right,
    Left,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
}

pub fn plugin(app: &mut App) {
    let read = (
        release,
        let_go_without_focus,
        read_keys.run_if(not(panel_has_keyboard)),
        read_mouse.run_if(not(panel_has_pointer)),
        read_gamepads,
        pause,
    );
    app.init_resource::<Controls>()
        .add_systems(PreUpdate, read.chain().after(InputSystems))
        .add_systems(FixedUpdate, forget_presses.in_set(Play::Move));
}

#[derive(Resource, Default)]
pub struct Controls {
    /// To the right and forward, as the camera sees it.
    pub walk: Vec2,
    /// To the right and up.
    pub look: Vec2,
    pub guard: bool,
    /// Presses wait here for a fixed tick, which not every frame has.
    pub pressed: Vec<Action>,
    /// The one that was last used, whose buttons the screen names.
    pub device: Device,
    /// Whether all the controls are listed.
    pub help: bool,
}

impl Controls {
    fn note(&mut self, device: Device, action: Action, held: bool, just_pressed: bool) {
        match action {
            Action::Guard => self.guard |= held,
            Action::Help => self.help ^= just_pressed,
            _ => self.pressed.extend(just_pressed.then_some(action)),
        }
        if just_pressed {
            self.device = device;
        }
    }

    fn steer(&mut self, device: Device, walk: Vec2, look: Vec2) {
        for (total, tilt) in [(&mut self.walk, walk), (&mut self.look, look)] {
            if tilt.length() > DEAD_ZONE {
                (*total, self.device) = (*total + tilt, device);
            }
        }
    }
}

fn release(mut controls: ResMut<Controls>) {
    (controls.walk, controls.look, controls.guard) = default();
}

/// A hidden tab draws no frame, so its loss of focus arrives along with the return. Bevy takes that
/// for no loss, and would keep each key down.
fn let_go_without_focus(
    mut changes: MessageReader<WindowFocused>,
    (mut keys, mut buttons): (ResMut<ButtonInput<KeyCode>>, ResMut<ButtonInput<MouseButton>>),
) {
    if changes.read().filter(|change| !change.focused).count() > 0 {
        keys.reset_all();
        buttons.reset_all();
    }
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut controls: ResMut<Controls>) {
    use KeyCode::*;
    // Those make shortcuts of the browser's and the system's.
    if keys.any_pressed([ControlLeft, ControlRight, AltLeft, SuperLeft, SuperRight]) {
        return;
    }
    let axis = |plus, minus| f32::from(keys.pressed(plus)) - f32::from(keys.pressed(minus));
    controls.steer(
        Device::Keyboard,
        Vec2::new(axis(KeyD, KeyA), axis(KeyW, KeyS)),
        Vec2::new(axis(ArrowRight, ArrowLeft), axis(ArrowUp, ArrowDown)),
    );
    for binding in &BINDINGS {
        let own = || binding.keys.iter().copied();
        let (held, just_pressed) = (keys.any_pressed(own()), keys.any_just_pressed(own()));
        controls.note(Device::Keyboard, binding.action, held, just_pressed);
    }
}

fn read_mouse(buttons: Res<ButtonInput<MouseButton>>, mut controls: ResMut<Controls>) {
    let clicked = buttons.just_pressed(MouseButton::Left);
    controls.note(Device::Keyboard, Action::Move(LIGHT), false, clicked);
}

fn read_gamepads(gamepads: Query<&Gamepad>, mut controls: ResMut<Controls>) {
    for pad in &gamepads {
        controls.steer(Device::Gamepad, pad.left_stick(), pad.right_stick());
        for (action, button) in BINDINGS.iter().filter_map(|it| Some((it.action, it.button?))) {
            controls.note(Device::Gamepad, action, pad.pressed(button), pad.just_pressed(button));
        }
    }
}

/// What is pressed in a pause is dropped, or it would all happen on resuming.
fn pause(mut controls: ResMut<Controls>, mut time: ResMut<Time<Virtual>>) {
    if controls.pressed.extract_if(.., |action| *action == Action::Pause).count() > 0 {
        if time.is_paused() { time.unpause() } else { time.pause() }
    }
    if time.is_paused() {
        controls.pressed.clear();
    }
}

fn forget_presses(mut controls: ResMut<Controls>) {
    controls.pressed.clear();
}
