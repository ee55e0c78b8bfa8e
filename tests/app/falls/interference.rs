//! Falls under everything that a game does to them without meaning to end them.

use bevy::prelude::*;
use bevy_mettle::prelude::*;
use proptest::prelude::*;

use super::{Kind, Lab, engine::*, stops::tie_on};
use crate::sim::seeded;

#[derive(Clone, Debug)]
struct Interference {
    kind: Kind,
    /// Whether physics steps once a frame, and not in the fixed schedule.
    by_frames: bool,
    /// Each frame's rate in turn, or `None` for a pause.
    frames: Vec<Option<f64>>,
    /// How near the floor the game's ground check acts, and the upward speed that it sets.
    ground_check: Option<(f32, f32)>,
    on_a_leg: bool,
}

fn interference() -> impl Strategy<Value = Interference> {
    let kind = prop::sample::select(Kind::BOTH.to_vec());
    let frames = prop::collection::vec(prop::option::weighted(0.8, 60.0..200.0), 0..7);
    let speed = prop_oneof![Just(0.0), 0.0..5.0_f32];
    let ground_check = prop::option::of((0.01..0.2_f32, speed));
    (kind, any::<bool>(), frames, ground_check, any::<bool>()).prop_map(
        |(kind, by_frames, mut frames, ground_check, on_a_leg)| {
            frames.push(Some(60.0));
            let on_a_leg = on_a_leg && kind == Kind::Dynamic;
            Interference { kind, by_frames, frames, ground_check, on_a_leg }
        },
    )
}

/// The share of its Health that a body has left.
fn fall(height: f32, game: &Interference) -> f32 {
    let mut lab = if game.by_frames { Lab::by_frames(game.kind) } else { Lab::new(game.kind) };
    lab.floor(0.0);
    let leg = if game.on_a_leg { 1.0 } else { 0.0 };
    let body = lab.body([0.0, height + leg, 0.0]);
    lab.insert(body, Health::default());
    if game.on_a_leg {
        tie_on(&mut lab, body, Vec3::NEG_Y * 1.4, ball(0.5));
    }
    let (mut frames, mut ground_check) = (game.frames.iter().cycle(), game.ground_check);
    lab.run_with((2.0 * height / 9.81).sqrt() + 1.5, |lab| {
        let rate = frames.next().copied().flatten();
        lab.set_paused(rate.is_none());
        lab.frame_rate(rate.unwrap_or(60.0));
        if let Some((_, speed)) = ground_check.take_if(|(near, _)| lab.feet(body) - leg < *near) {
            lab.steer(body, |own| own.y = speed);
        }
    });
    lab.get::<Health>(body).fraction()
}

proptest! {
    #![proptest_config(seeded(48 / ONE_CASE_IN))]

    #[test]
    fn no_lethal_fall_is_forgiven(height in 9.4..20.0_f32, game in interference()) {
        prop_assert_eq!(fall(height, &game), 0.0);
    }

    #[test]
    fn no_safe_fall_is_charged(height in 1.0..6.8_f32, game in interference()) {
        prop_assert_eq!(fall(height, &game), 1.0);
    }
}
