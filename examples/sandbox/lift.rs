//! The lift. It carries the player up with a stop at each ledge, and comes down empty.

use bevy::prelude::*;

use crate::{
    Play,
    hud::Sign,
    player::Player,
    tower::LEDGES,
    walker::{HALF_HEIGHT, Walker},
    workshop::*,
};

pub const LIFT: Vec3 = Vec3::new(9.7, 0.0, -4.0);
const SIZE: Vec3 = Vec3::new(2.5, 0.2, 2.5);
/// In m/s.
const RISING_SPEED: f32 = 5.0;
const SINKING_SPEED: f32 = 10.0;
const STOP_SECONDS: f32 = 1.2;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(FixedUpdate, run.in_set(Play::Others));
}

#[derive(Component, Default)]
pub struct Lift {
    /// The seconds for which it has stood at a stop with the player on it.
    pub waited: f32,
}

fn spawn(mut commands: Commands, mut shop: Workshop) {
    commands.spawn((Lift::default(), shop.block(SIZE, BRASS, LIFT)));
    commands.spawn((Sign::new("Lift", 26.0), Transform::from_translation(LIFT + Vec3::Y * 1.4)));
    for side in [-1.0, 1.0] {
        let foot = LIFT + Vec3::new(side * 1.2, 0.0, -1.35);
        commands.spawn(shop.part(
            rod(0.1, 24.0),
            WOOD,
            Transform::from_translation(foot.with_y(12.0)),
        ));
    }
}

fn run(
    time: Res<Time>,
    lift: Single<(&mut Lift, &mut Transform), Without<Player>>,
    player: Single<(&mut Walker, &Transform), With<Player>>,
) {
    let ((mut lift, mut platform), (mut walker, place)) = (lift.into_inner(), player.into_inner());
    let (top, feet) = (platform.translation.y + SIZE.y / 2.0, place.translation.y - HALF_HEIGHT);
    let off_centre = (place.translation - LIFT).xz().abs().max_element();
    let in_shaft = off_centre < SIZE.x / 2.0 + 0.4;
    let aboard = in_shaft && (feet - top).abs() < 0.15 && !walker.is_rising();

    let mut next = top;
    if aboard {
        lift.waited += time.delta_secs();
        let stop = LEDGES.into_iter().find(|&ledge| ledge > top + 0.001);
        if let Some(stop) = stop.filter(|_| lift.waited > STOP_SECONDS) {
            next = (top + RISING_SPEED * time.delta_secs()).min(stop);
            walker.carried = Some(next - top);
            if next == stop {
                lift.waited = 0.0;
            }
        }
    } else if !in_shaft || (feet > top && walker.grounded) {
        lift.waited = 0.0;
        next = (top - SINKING_SPEED * time.delta_secs()).max(SIZE.y / 2.0);
    }
    if next != top {
        platform.translation.y = next - SIZE.y / 2.0;
    }
}
