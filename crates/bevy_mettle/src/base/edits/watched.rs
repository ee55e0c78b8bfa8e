//! What the scan for edits needs to know of a component.

use bevy::{ecs::component::Mutable, prelude::*};
use mettle_rules::{
    plumbing::{Aspect, Shapes},
    tunable::Repair,
};

/// A senseless value that was replaced.
pub(crate) struct Flaw {
    /// The field, beginning with its type.
    pub path: String,
    /// What was wrong with it.
    pub text: String,
}

impl Flaw {
    /// The flaws that `repairs` mended in the type `name`.
    pub fn in_type(name: &str, repairs: Vec<Repair>) -> Vec<Self> {
        let flaw = |repair: Repair| Self {
            path: format!("{name}.{}", repair.path),
            text: format!("{name}.{repair}"),
        };
        repairs.into_iter().map(flaw).collect()
    }
}

/// A component that a game, a file or the inspector can edit. `Origin` only keeps the impl for the
/// rules' components apart from those for the plugin's.
pub(crate) trait Watched<Origin = ()>: Component<Mutability = Mutable> {
    const SHAPES: Shapes = Shapes::Nothing;

    fn makes_sense(&self) -> bool;

    /// Puts every value in range.
    fn put_in_range(&mut self) -> Vec<Flaw>;
}

/// The origin of the components that the rules declare.
pub(crate) struct Declared;

impl<A: Aspect> Watched<Declared> for A {
    const SHAPES: Shapes = A::SHAPES;

    fn makes_sense(&self) -> bool {
        self.is_sound()
    }

    fn put_in_range(&mut self) -> Vec<Flaw> {
        let flaw = |repair: Repair| Flaw { text: repair.to_string(), path: repair.path };
        self.mend().into_iter().map(flaw).collect()
    }
}
