//! Cushions, and soft or hard ground.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use super::{Lab, engine::*};
use crate::sim::assert_near;

#[test]
fn only_a_cushion_ends_a_fall() {
    Lab::for_both(|lab| {
        lab.floor(0.0);
        let [water, fog, ghost] =
            [0.0, 10.0, 20.0].map(|x| lab.block([x - 2.0, 0.0, -2.0], [x + 2.0, 0.3, 2.0]));
        lab.insert(water, (Sensor, Cushion::default()));
        lab.insert(fog, Sensor);
        put_in_layer(lab.world_mut().entity_mut(ghost), 1);
        let [into_water, into_fog, through] = [0.0, 10.0, 20.0].map(|x| lab.body([x, 46.0, 0.0]));
        put_in_layer(lab.world_mut().entity_mut(through), 0);
        lab.run(4.0);
        lab.expect(into_water, &[]);
        lab.expect(into_fog, &[46.0]);
        lab.expect(through, &[46.0]);
        assert_eq!(lab.cues().iter().filter(|&&cue| cue == Cue::Cushioned).count(), 1);
    });
}

#[test]
fn a_new_fall_starts_below_a_thin_net() {
    Lab::for_both(|lab| {
        lab.floor(0.0);
        let net = lab.block([-2.0, 7.8, -2.0], [2.0, 7.82, 2.0]);
        lab.insert(net, (Sensor, Cushion::default()));
        let body = lab.body([0.0, 60.0, 0.0]);
        lab.run(4.5);
        // From where its head left the net, to within a step at 30 m/s.
        lab.expect_within(body, &[5.7], 0.35);
    });
}

#[test]
fn a_surface_counts_on_a_collider_or_on_its_body() {
    Lab::for_both(|lab| {
        let hay = lab.block([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]);
        lab.insert(hay, Surface::safe_for(6.0));
        lab.spawn((
            FIXED,
            Surface::scaled(2.0),
            Transform::from_xyz(10.0, -1.0, 0.0),
            children![(cuboid(2.0, 1.0, 2.0), Transform::default())],
        ));
        let bodies = [0.0, 10.0].map(|x| lab.body([x, 10.0, 0.0]));
        lab.run(2.0);
        for (body, effective) in bodies.into_iter().zip([4.0, 20.0]) {
            let [landed] = lab.landings(body)[..] else { panic!("not one landing") };
            assert_near(landed.height, 10.0, 0.05);
            assert_near(landed.effective_height, effective, 0.1);
        }
    });
}

#[test]
fn a_soft_surface_and_a_shield_both_apply() {
    Lab::for_both(|lab| {
        let hay = lab.floor(0.0);
        lab.insert(hay, Surface::scaled(0.5));
        let body = lab.body([0.0, 16.8, 0.0]);
        lab.insert(body, (Health::new(100.0), Quen::new(100.0)));
        lab.run(2.5);
        assert_eq!(lab.health(body), 100.0);
        assert_near(lab.get::<Quen>(body).remaining(), 80.0, 0.4);
    });
}
