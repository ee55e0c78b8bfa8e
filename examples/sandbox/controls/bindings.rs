//! Which key and which button does what, and what the screen calls them.

use bevy::prelude::{GamepadButton as Pad, KeyCode, KeyCode::*};

use super::{Action, Device, Hand};
use crate::moves::{BOMB, HEAVY, KICK, LIGHT, OIL, QUEN, ROLL};

pub struct Binding {
    pub action: Action,
    /// What it does. A hint names the binding by this, in braces.
    pub does: &'static str,
    pub keys: &'static [KeyCode],
    key_name: &'static str,
    pub button: Option<Pad>,
}

impl Binding {
    /// What to press. A gamepad's player is told the key where there is no button.
    pub fn name(&self, device: Device) -> &'static str {
        match self.button.filter(|_| device == Device::Gamepad) {
            Some(Pad::South) => "A",
            Some(Pad::East) => "B",
            Some(Pad::West) => "X",
            Some(Pad::North) => "Y",
            Some(Pad::LeftTrigger) => "LB",
            Some(Pad::RightTrigger) => "RB",
            Some(Pad::LeftTrigger2) => "LT",
            Some(Pad::RightTrigger2) => "RT",
            Some(Pad::LeftThumb) => "L3",
            Some(Pad::RightThumb) => "R3",
            Some(Pad::DPadUp) => "Up",
            Some(Pad::DPadDown) => "Down",
            Some(Pad::DPadLeft) => "Left",
            Some(Pad::DPadRight) => "Right",
            Some(Pad::Select) => "Back",
            Some(Pad::Start) => "Start",
            _ => self.key_name,
        }
    }
}

const fn bind(
    does: &'static str,
    action: Action,
    (key_name, keys): (&'static str, &'static [KeyCode]),
    button: Option<Pad>,
) -> Binding {
    Binding { action, does, keys, key_name, button }
}

pub const BINDINGS: [Binding; 21] = [
    bind("attack", Action::Move(LIGHT), ("Click", &[KeyJ]), Some(Pad::West)),
    bind("heavy attack", Action::Move(HEAVY), ("V", &[KeyV, KeyK]), Some(Pad::North)),
    bind("kick", Action::Move(KICK), ("G", &[KeyG, KeyL]), Some(Pad::RightTrigger)),
    bind("guard", Action::Guard, ("F", &[KeyF]), Some(Pad::LeftTrigger2)),
    bind("roll", Action::Move(ROLL), ("Shift", &[ShiftLeft, ShiftRight]), Some(Pad::East)),
    bind("jump", Action::Jump, ("Space", &[Space]), Some(Pad::South)),
    bind("Quen", Action::Move(QUEN), ("Q", &[KeyQ]), Some(Pad::LeftTrigger)),
    bind("painkiller", Action::Move("painkiller"), ("1", &[Digit1]), Some(Pad::DPadLeft)),
    bind("analgesic", Action::Move("analgesic"), ("2", &[Digit2]), None),
    bind("stimulant", Action::Move("stimulant"), ("3", &[Digit3]), None),
    bind("potion", Action::Move("potion"), ("4", &[Digit4]), Some(Pad::DPadUp)),
    bind("silver oil", Action::Move(OIL), ("5", &[Digit5]), Some(Pad::DPadDown)),
    bind("bomb", Action::Move(BOMB), ("B", &[KeyB]), Some(Pad::RightTrigger2)),
    bind("take", Action::Take(Hand::Right), ("E", &[KeyE]), Some(Pad::DPadRight)),
    bind("take in left hand", Action::Take(Hand::Left), ("C", &[KeyC]), Some(Pad::LeftThumb)),
    bind("swap hands", Action::SwapHands, ("X", &[KeyX]), Some(Pad::RightThumb)),
    bind("drop", Action::Drop, ("Z", &[KeyZ]), None),
    bind("respawn", Action::Respawn, ("R", &[KeyR]), Some(Pad::Start)),
    bind("autoplay", Action::Autoplay, ("T", &[KeyT]), None),
    bind("pause", Action::Pause, ("P", &[KeyP]), None),
    bind("all controls", Action::Help, ("H", &[KeyH]), Some(Pad::Select)),
];

/// What to press for what a hint has in braces.
pub fn name_of(does: &str, device: Device) -> &str {
    match (does, device) {
        ("move", Device::Keyboard) => "W A S D",
        ("move", Device::Gamepad) => "Left stick",
        ("look", Device::Keyboard) => "Right drag",
        ("look", Device::Gamepad) => "Right stick",
        ("zoom", _) => "Wheel",
        ("panel", _) => "F1",
        _ => BINDINGS.iter().find(|it| it.does == does).map_or(does, |it| it.name(device)),
    }
}
