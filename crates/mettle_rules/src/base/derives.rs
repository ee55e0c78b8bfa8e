//! The names that the derives on the rules' types need in scope.

#[cfg(feature = "bevy")]
pub(crate) use bevy_ecs::prelude::{Component, ReflectComponent, ReflectResource, Resource};
#[cfg(feature = "bevy")]
pub(crate) use bevy_reflect::prelude::{
    Reflect, ReflectDefault, ReflectDeserialize, ReflectSerialize,
};
pub(crate) use serde::{Deserialize, Serialize};
