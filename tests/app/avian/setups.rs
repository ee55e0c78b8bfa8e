//! Avian among the other plugins.

use avian3d::prelude::*;
use bevy::{
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    prelude::*,
};
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::{NoUserData, RapierPhysicsPlugin};

use super::falls::{Kind, Lab};
use crate::{determinism::ambiguities, logs, sim::Sim};

#[test]
fn avian_may_be_added_first_and_its_sets_named_in_other_schedules() {
    let mut lab = Lab::new(Kind::Dynamic);
    lab.sim = Sim::built(|app| {
        app.add_plugins((PhysicsPlugins::default(), MettlePlugins::default()));
        app.add_systems(Update, (|| {}).after(PhysicsSystems::StepSimulation));
    });
    lab.floor(0.0);
    let body = lab.body([0.0, 3.0, 0.0]);
    lab.run(1.0);
    lab.expect(body, &[3.0]);
}

#[test]
fn an_app_with_both_engines_is_told_that_rapier_is_served() {
    let mut lab = crate::falls::Lab::built(crate::falls::Kind::Dynamic, 60.0, |app| {
        app.add_plugins(PhysicsPlugins::default());
        app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default());
    });
    lab.floor(0.0);
    let body = lab.body([0.0, 3.0, 0.0]);
    let unseen = (RigidBody::Dynamic, Collider::sphere(0.5), FallTracker::default());
    let unseen = lab.spawn(unseen);
    lab.run(1.0);
    lab.expect(body, &[3.0]);
    assert!(!lab.get::<FallTracker>(unseen).is_airborne());
    logs::assert_one("both rapier and avian", "remove `RapierPhysicsPlugin`");
}

#[test]
fn none_of_the_plugins_systems_is_ambiguously_ordered() {
    let schedules: [InternedScheduleLabel; 2] = [FixedUpdate.intern(), FixedPostUpdate.intern()];
    for schedule in schedules {
        assert_eq!(ambiguities(PhysicsPlugins::new(schedule)), [[""; 2]; 0]);
    }
}
