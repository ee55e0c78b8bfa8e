//! The tour's keyboard and mouse. They write the messages that a real one does.

use bevy::{
    input::{
        ButtonState,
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
}

#[derive(Default)]
pub struct Hands {
    held: Vec<Input>,
}

impl Hands {
    /// Presses what is new among `inputs`, and lets go of what is not among them.
    pub fn hold(&mut self, world: &mut World, inputs: Vec<Input>) -> Result {
        let (window, width) = world
            .query::<(Entity, &Window)>()
            .single(world)
            .map(|(entity, window)| (entity, window.width()))?;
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
            }
        }
        self.held = inputs;
        Ok(())
    }
}
