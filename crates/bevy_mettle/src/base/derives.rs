//! The derives that many types have alike.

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
