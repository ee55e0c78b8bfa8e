//! Measured falls meeting the shield.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use super::Lab;
use crate::sim::{Sim, assert_near};

#[test]
fn a_full_shield_shows_all_four_tiers() {
    let broke = Cue::ShieldHit { broke: true };
    let wound = Cue::Wound { critical: false };
    for (height, tier, shield, health, cues) in [
        (6.0, None, 1.0, 1.0, vec![]),
        (
            10.5,
            Some(FallTier::Absorbed),
            0.5,
            1.0,
            vec![Cue::HardLanding, Cue::ShieldHit { broke: false }],
        ),
        (16.5, Some(FallTier::Injuring), 0.0, 0.8, vec![Cue::HardLanding, broke, wound]),
        (20.0, Some(FallTier::Lethal), 0.0, 0.0, vec![Cue::HardLanding, broke, wound, Cue::Death]),
    ] {
        Lab::for_both(|lab| {
            lab.rules::<FallRules>().plain.death_base = 15.0;
            lab.floor(0.0);
            let body = lab.body([0.0, height, 0.0]);
            lab.insert(body, (Health::new(50.0), Quen::new(20.0), Pain::default()));
            lab.run(2.5);
            assert_near(lab.get::<Quen>(body).fraction(), shield, 0.01);
            assert_near(lab.get::<Health>(body).fraction(), health, 0.005);
            assert_eq!(lab.pain(body) > 0.0, health < 1.0);
            assert_eq!(lab.take::<Harmed>().first().and_then(|harmed| harmed.tier), tier);
            assert_eq!(lab.cues(), cues);
        });
    }
}

#[test]
fn the_shield_cue_has_the_place_and_the_amount_and_needs_a_shield() {
    let mut sim = Sim::new();
    let [shielded, bare] =
        [20.0, 0.0].map(|capacity| sim.spawn((Health::new(50.0), Quen::new(capacity))));
    sim.write(Harm::fall(bare, 7.7));
    sim.ask(Harm::fall(shielded, 7.7).at(Vec3::X));
    let hits: Vec<_> = sim
        .take::<SoundCue>()
        .into_iter()
        .filter(|cue| matches!(cue.cue, Cue::ShieldHit { .. }))
        .collect();
    let [hit] = hits[..] else { panic!("{hits:?}") };
    assert_eq!((hit.entity, hit.place), (shielded, Some(Vec3::X)));
    assert_near(hit.amount, 2.0, 1e-4);
}
