//! The tuning panel.

use bevy::prelude::KeyCode::*;
use bevy_mettle::inspector::InspectorPanel;

use crate::tour::{
    stage::Stage,
    step::{Script, until, wait},
};

fn panel(stage: &Stage, test: impl FnOnce(&InspectorPanel) -> bool) -> bool {
    test(stage.world.resource())
}

pub fn tune(script: &mut Script) {
    script
        .then(until("the panel", |stage| panel(stage, |panel| panel.open)).pressing(F1))
        .then(wait(0.3))
        .picture("panel", 1.0, 0.2, 4.5)
        .then(until("no panel", |stage| panel(stage, |panel| !panel.open)).pressing(F1));
}
