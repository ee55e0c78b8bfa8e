//! What each of a creature's components says about itself, beside its fields.

use super::tunable::{Repair, Tunable};

/// Two fields of which the first fills the second, as `current` fills `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Store {
    /// The field that holds what is left.
    pub level: &'static str,
    /// The field that holds the most. Setting it alone fills the store.
    pub limit: &'static str,
}

/// What is derived from a component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shapes {
    /// No sheet.
    Nothing,
    /// A fighter's sheet.
    TheSheet,
    /// The sheet too, but most changes leave that as it is.
    TheSheetAtTimes,
}

/// How a component is looked after. Each is implemented beside its type.
pub(crate) trait Validate {
    const SHAPES: Shapes = Shapes::Nothing;
    const STORE: Option<Store> = None;

    /// Whether the state that is no tunable field makes sense.
    fn rest_is_sound(&self) -> bool {
        true
    }

    /// Mends that state. Each path begins with the name of a type.
    fn mend_rest(&mut self) -> Vec<Repair> {
        Vec::new()
    }

    /// Carries over what has happened in play. By default an edit replaces the component.
    fn keep_progress(&mut self, _live: &Self, _old: Option<&Self>) {}
}

/// A component's tunable fields, of which it may have none.
pub(crate) trait Knobs {
    fn knobs(&mut self) -> Option<&mut dyn Tunable> {
        None
    }

    fn knobs_are_sensible(&self) -> bool {
        true
    }
}

impl<T: Tunable> Knobs for T {
    fn knobs(&mut self) -> Option<&mut dyn Tunable> {
        Some(self)
    }

    fn knobs_are_sensible(&self) -> bool {
        self.is_sensible()
    }
}

/// `repairs` with the name of their type before each path.
pub(crate) fn titled(title: &str, mut repairs: Vec<Repair>) -> Vec<Repair> {
    for repair in &mut repairs {
        repair.path = format!("{title}.{}", repair.path);
    }
    repairs
}
