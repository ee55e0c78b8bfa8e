//! The tour's keyboard, mouse and gamepad. They write the messages that a real one does.

use bevy::{
    input::{
        ButtonState,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
            RawGamepadButtonChangedEvent, RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput, NativeKey},
        mouse::MouseButtonInput,
    },
    prelude::*,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Key(KeyCode),
    /// The left button, wherever the pointer is.
    Click,
    /// The pointer, this far from the window's top right corner, where the panel is.
    Point(Vec2),
    Button(GamepadButton),
    /// A stick, tilted this far along one axis.
    Tilt(GamepadAxis, f32),
}

impl From<KeyCode> for Input {
    fn from(key: KeyCode) -> Self {
        Self::Key(key)
    }
}

impl From<GamepadButton> for Input {
    fn from(button: GamepadButton) -> Self {
        Self::Button(button)
    }
}

#[derive(Default)]
pub struct Hands {
    held: Vec<Input>,
    gamepad: Option<Entity>,
}

fn plug_in(world: &mut World) -> Entity {
    let gamepad = world.spawn_empty().id();
    let name = "the tour's gamepad".to_owned();
    let connection = GamepadConnection::Connected { name, vendor_id: None, product_id: None };
    world.write_message(GamepadConnectionEvent::new(gamepad, connection));
    gamepad
}

impl Hands {
    /// Presses what is new among `inputs`, and lets go of what is not among them.
    pub fn hold(&mut self, world: &mut World, inputs: Vec<Input>) -> Result {
        let (window, width) = world
            .query::<(Entity, &Window)>()
            .single(world)
            .map(|(entity, window)| (entity, window.width()))?;
        let gamepad = *self.gamepad.get_or_insert_with(|| plug_in(world));
        let released = self
            .held
            .iter()
            .filter(|input| !inputs.contains(input))
            .map(|&input| (input, ButtonState::Released));
        let pressed = inputs
            .iter()
            .filter(|input| !self.held.contains(input))
            .map(|&input| (input, ButtonState::Pressed));
        for (input, state) in released.chain(pressed) {
            let depth = f32::from(state.is_pressed());
            match input {
                Input::Key(key_code) => {
                    let logical_key = Key::Unidentified(NativeKey::Unidentified);
                    world.write_message(KeyboardInput {
                        key_code,
                        logical_key,
                        state,
                        text: None,
                        repeat: false,
                        window,
                    });
                }
                Input::Click => {
                    _ = world.write_message(MouseButtonInput {
                        button: MouseButton::Left,
                        state,
                        window,
                    })
                }
                Input::Point(offset) if state.is_pressed() => {
                    world.write_message(CursorMoved {
                        window,
                        position: offset + Vec2::X * width,
                        delta: None,
                    });
                }
                Input::Point(_) => {}
                Input::Button(button) => {
                    let change = RawGamepadButtonChangedEvent::new(gamepad, button, depth);
                    world.write_message(RawGamepadEvent::Button(change));
                }
                Input::Tilt(axis, tilt) => {
                    let change = RawGamepadAxisChangedEvent::new(gamepad, axis, tilt * depth);
                    world.write_message(RawGamepadEvent::Axis(change));
                }
            }
        }
        self.held = inputs;
        Ok(())
    }
}
