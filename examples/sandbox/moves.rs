//! The moves of the sandbox's file that its code names, and what any move covers.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_mettle::{
    action::Definitions,
    prelude::*,
    rules::{action::SwingShape, names},
};

/// The first of the player's combo.
pub const LIGHT: &str = "slash";
pub const BACKHAND: &str = "backhand";
pub const FINISHER: &str = "finisher";
pub const HEAVY: &str = "heavy";
pub const KICK: &str = "kick";
pub const ROLL: &str = "roll";
pub const QUEN: &str = "quen";
pub const SHOOT: &str = "shoot";

/// The name of a swing's move, or nothing for a plain one.
pub fn move_of(swing: &Swinging) -> &'static str {
    swing.with_move().map_or("", names::Name::text)
}

#[derive(SystemParam)]
pub struct Moves<'w> {
    definitions: Res<'w, Definitions>,
    rules: Res<'w, RealTimeRules>,
}

impl Moves<'_> {
    /// What the move covers when this fighter makes it.
    pub fn shape(&self, name: &str, sheet: &CombatSheet, body: &Body) -> Option<SwingShape> {
        let asked = Swing::new(Entity::PLACEHOLDER).with_move(name).options;
        let options = asked.prepared(&self.definitions, &self.rules).ok()?;
        Some(SwingShape::new(&options, sheet, body, &self.definitions, &self.rules))
    }

    pub fn is_unblockable(&self, name: &str) -> bool {
        self.definitions.move_called(name).is_some_and(|way| way.unblockable)
    }
}
