//! The names that the derives on the rules' types need in scope.

#[cfg(feature = "bevy")]
pub(crate) use bevy_ecs::prelude::{Component, ReflectComponent, ReflectResource, Resource};
#[cfg(feature = "bevy")]
pub(crate) use bevy_reflect::prelude::{
    Reflect, ReflectDefault, ReflectDeserialize, ReflectSerialize,
};
pub(crate) use macro_rules_attribute::apply;
use macro_rules_attribute::attribute_alias;
pub(crate) use serde::{Deserialize, Serialize};

// Saves hold each type's path, so that is the same whichever module the type is in.
attribute_alias! {
    #[apply(saved_component!)] = #[cfg_attr(feature = "bevy", derive(Component, Reflect), type_path = "bevy_mettle",
        reflect(Component, Clone, Default, Serialize, Deserialize))];
    #[apply(saved_whole!)] = #[cfg_attr(feature = "bevy", derive(Component, Reflect), type_path = "bevy_mettle",
        reflect(opaque, Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize))];
    #[apply(saved_resource!)] = #[cfg_attr(feature = "bevy", derive(Resource, Reflect), type_path = "bevy_mettle",
        reflect(Resource, Clone, Default, Serialize, Deserialize))];
}
