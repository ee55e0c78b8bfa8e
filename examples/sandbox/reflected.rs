//! Bevy's types that the panel's World view can edit in a browser. For a small download, that build
//! does not register them all.

use bevy::{prelude::*, render::view::ColorGrading};

pub fn plugin(app: &mut App) {
    app.register_type::<Name>()
        .register_type::<Transform>()
        .register_type::<Visibility>()
        .register_type::<ChildOf>()
        .register_type::<Children>()
        .register_type::<DirectionalLight>()
        .register_type::<ColorGrading>()
        .register_type::<ClearColor>();
}
