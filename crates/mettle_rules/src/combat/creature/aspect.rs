//! What the plugin can do with any one of a creature's components.

use serde::{Serialize, de::DeserializeOwned};

use super::FighterSpec;
use crate::base::{Repair, Shapes, Tunable};

#[cfg(feature = "bevy")]
mod engine {
    use bevy_ecs::component::{Component, Mutable};
    use bevy_reflect::{GetTypeRegistration, TypePath};

    /// What Bevy needs of a component.
    pub trait Stored: Component<Mutability = Mutable> + TypePath + GetTypeRegistration {}
    impl<T: Component<Mutability = Mutable> + TypePath + GetTypeRegistration> Stored for T {}
}

#[cfg(not(feature = "bevy"))]
mod engine {
    /// Without Bevy, a component needs nothing more.
    pub trait Stored {}
    impl<T> Stored for T {}
}

/// One component of a creature or of an item.
pub trait Aspect:
    Clone + Default + PartialEq + Serialize + DeserializeOwned + engine::Stored
{
    /// The type's name, as the panel heads it.
    const TITLE: &'static str;
    /// Whether the [`CombatSheet`](crate::melee::CombatSheet) is derived from it.
    const SHAPES: Shapes;

    /// Whether every value in it makes sense. It is cheap.
    fn is_sound(&self) -> bool;

    /// Puts every value in range. Each path begins with the name of a type, as in `Health.max`.
    fn mend(&mut self) -> Vec<Repair>;

    /// Its tunable fields, if it has any.
    fn tunable(&mut self) -> Option<&mut dyn Tunable>;

    /// The one in `spec`; `None` if that lacks it, or if files cannot state it.
    fn in_spec(spec: &FighterSpec) -> Option<&Self>;

    /// Makes it the one in `spec`, if files can state it.
    fn copy_to(&self, spec: &mut FighterSpec);

    /// For a hot reload, in which `self` is the edited value: carries over what has happened in
    /// play to `live` since the file said `old`.
    fn keep_progress(&mut self, live: &Self, old: Option<&Self>);
}

/// Something to do for each type of component.
pub trait Visitor {
    /// Does it for `A`.
    fn aspect<A: Aspect>(&mut self);
}
