//! What differs between two sets of definitions, and what becomes of a file's once it is gone.

use super::Definitions;
use crate::base::{Name, derives::*};

/// The definitions that have been added, edited or removed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DefinitionChanges(Definitions);

impl DefinitionChanges {
    /// Whether the body plan of this name is among them.
    pub fn has_body(&self, name: &str) -> bool {
        self.0.bodies.has(Name::looked_up(name))
    }

    /// Whether the effect of this name is among them.
    pub fn has_effect(&self, name: Name) -> bool {
        self.0.effects.has(name)
    }

    /// Whether any body plan or effect is among them. No sheet is made from anything else.
    pub fn may_shape_sheets(&self) -> bool {
        !(self.0.bodies.is_empty() && self.0.effects.is_empty())
    }
}

/// Does something to each register of two sets of definitions.
macro_rules! for_each_kind {
    (|$own:ident, $other:ident| in $owns:expr, $others:expr => $action:expr) => {
        for_each_kind!([bodies effects moves missiles blasts] $own $other, $owns, $others, $action)
    };
    ([$($kind:ident)+] $own:ident $other:ident, $owns:expr, $others:expr, $action:expr) => {{$(
        let ($own, $other) = (&mut $owns.$kind, &$others.$kind);
        $action;
    )+}};
}

impl Definitions {
    /// Replaces all that the file at `path` defines with what is in `file`.
    pub fn set_file(&mut self, path: &str, file: &Self) {
        for_each_kind!(|own, new| in self, file => own.set_source(path, new));
    }

    /// Drops all that the file at `path` defines, but for the effects that are `in_use`.
    #[doc(hidden)]
    pub fn unload_file(&mut self, path: &str, in_use: impl Fn(Name) -> bool) {
        let mut effects = self.effects.clone();
        effects.forget(|name, source| source == path && !in_use(name));
        self.set_file(path, &Self::default());
        self.effects = effects;
    }

    /// Drops what each source that `is_gone` defines under a name that `file` defines too.
    #[doc(hidden)]
    pub fn supersede(&mut self, file: &Self, is_gone: impl Fn(&str) -> bool) {
        for_each_kind!(|own, new| in self, file => own.forget(|name, source| new.has(name) && is_gone(source)));
    }

    /// What has to change in `old` to make it these.
    #[doc(hidden)]
    pub fn changes_since(&self, old: &Self) -> DefinitionChanges {
        let mut changes = self.clone();
        for_each_kind!(|own, its| in changes, old => *own = own.changes_since(its));
        DefinitionChanges(changes)
    }

    /// Carries out `changes`.
    #[doc(hidden)]
    pub fn take_over(&mut self, changes: &DefinitionChanges) {
        for_each_kind!(|own, new| in self, changes.0 => own.take_over(new));
    }
}
