//! The derives that many types have alike.

use bevy::ecs::entity::{ComponentCloneCtx, SourceComponent};
pub(crate) use macro_rules_attribute::apply;

macro_rules_attribute::attribute_alias! {
    #[apply(outcome!)] =
        #[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
        #[derive(serde::Serialize, serde::Deserialize, bevy::ecs::entity::MapEntities)]
        #[non_exhaustive];
    #[apply(saved_marker!)] =
        #[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[reflect(Component, Default)]
        #[type_path = "bevy_mettle"];
}

/// Leaves a saved component off a clone. With `clone_behavior = Ignore`, Bevy would not load it either.
pub(crate) fn start_afresh(_: &SourceComponent, _: &mut ComponentCloneCtx) {}
