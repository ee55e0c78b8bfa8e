//! Keys and buttons, turned into what the player wants. None count while the panel has them.

use bevy::{input::InputSystems, prelude::*};
use bevy_mettle::inspector::{panel_has_keyboard, panel_has_pointer};

use crate::Play;

/// Something that is done once for each press.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Attack,
    Jump,
    Roll,
    CastQuen,
    Dose(&'static str),
    /// Pick up with this hand, or use what is near.
    Take(Hand),
    SwapHands,
    Drop,
    Respawn,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hand {
    Right,
    Left,
}

const KEYS: [(KeyCode, Action); 12] = [
    (KeyCode::KeyJ, Action::Attack),
    (KeyCode::Space, Action::Jump),
    (KeyCode::ShiftLeft, Action::Roll),
    (KeyCode::KeyQ, Action::CastQuen),
    (KeyCode::Digit1, Action::Dose("painkiller")),
    (KeyCode::Digit2, Action::Dose("analgesic")),
    (KeyCode::Digit3, Action::Dose("stimulant")),
    (KeyCode::KeyE, Action::Take(Hand::Right)),
    (KeyCode::KeyC, Action::Take(Hand::Left)),
    (KeyCode::KeyX, Action::SwapHands),
    (KeyCode::KeyZ, Action::Drop),
    (KeyCode::KeyR, Action::Respawn),
];

/// What the screen says of the controls, a row to a line.
pub const LEGEND: [&[(&str, &str)]; 3] = [
    &[
        ("W A S D", "move"),
        ("Space", "jump"),
        ("Shift", "roll"),
        ("Right drag, arrows", "look"),
        ("Wheel", "zoom"),
    ],
    &[
        ("Click, J", "attack"),
        ("Hold F", "guard"),
        ("Q", "cast Quen"),
        ("1 2 3", "medicine"),
        ("R", "respawn"),
    ],
    &[
        ("E", "take in right hand"),
        ("C", "in left hand"),
        ("X", "swap hands"),
        ("Z", "drop"),
        ("F1", "panel"),
    ],
];

pub fn plugin(app: &mut App) {
    let read = (
        release,
        read_keys.run_if(not(panel_has_keyboard)),
        read_mouse.run_if(not(panel_has_pointer)),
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
}

fn release(mut controls: ResMut<Controls>) {
    (controls.walk, controls.look, controls.guard) = default();
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut controls: ResMut<Controls>) {
    let axis = |plus, minus| f32::from(keys.pressed(plus)) - f32::from(keys.pressed(minus));
    controls.walk =
        Vec2::new(axis(KeyCode::KeyD, KeyCode::KeyA), axis(KeyCode::KeyW, KeyCode::KeyS));
    controls.look = Vec2::new(
        axis(KeyCode::ArrowRight, KeyCode::ArrowLeft),
        axis(KeyCode::ArrowUp, KeyCode::ArrowDown),
    );
    controls.guard = keys.pressed(KeyCode::KeyF);
    let pressed = KEYS.into_iter().filter(|&(key, _)| keys.just_pressed(key));
    controls.pressed.extend(pressed.map(|(_, action)| action));
}

fn read_mouse(buttons: Res<ButtonInput<MouseButton>>, mut controls: ResMut<Controls>) {
    if buttons.just_pressed(MouseButton::Left) {
        controls.pressed.push(Action::Attack);
    }
}

fn forget_presses(mut controls: ResMut<Controls>) {
    controls.pressed.clear();
}
