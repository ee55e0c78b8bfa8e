//! The same matchups in a game with rapier and in the simulator, with `Tactics` on both sides. The
//! benchmark of their agreement uses this too.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_mettle::{
    prelude::*,
    rules::{
        duel::{GroupFight, Side},
        files::Catalogue,
    },
};
use bevy_rapier3d::prelude::*;

const TICKS_A_SECOND: f64 = 64.0;
const LONGEST_FIGHT: u32 = 400;
/// Half the width of each fight's own floor, in metres.
const ROOM: f32 = 150.0;

/// What many fights come to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    /// Side A's, in per cent.
    pub win_rate: f64,
    /// The mean length.
    pub seconds: f64,
}

impl Record {
    fn of(fights: impl ExactSizeIterator<Item = (bool, u64)>) -> Self {
        let count = fights.len() as f64;
        fights.fold(Self::default(), |sum, (won, ticks)| Self {
            win_rate: sum.win_rate + 100.0 * f64::from(u8::from(won)) / count,
            seconds: sum.seconds + ticks as f64 / TICKS_A_SECOND / count,
        })
    }

    /// Within 7 points of win rate, and 15% of length.
    pub fn agrees_with(self, other: Self) -> bool {
        (self.win_rate - other.win_rate).abs() <= 7.0
            && (self.seconds / other.seconds - 1.0).abs() <= 0.15
    }
}

pub fn predict(file: &Catalogue, sides: [&[&str]; 2], fights: u32) -> Record {
    let [a, b] = sides.map(|names| names.iter().map(|name| file.fighter(name).unwrap()));
    let fight = GroupFight::new(file.rules(), a, b).unwrap().with_turn_limit(LONGEST_FIGHT);
    let results = (0..fights).map(|seed| fight.fight(seed.into()));
    Record::of(results.map(|result| (result.winner == Some(Side::A), result.ticks)))
}

/// The fight that one is in, and its side.
#[derive(Component)]
struct Entrant(usize, usize);

/// Plays all the fights at once, far apart. Whoever goes down is despawned.
pub fn play(file: &Catalogue, sides: [&[&str]; 2], fights: usize) -> Record {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default()))
        .add_plugins((MettlePlugins::default(), MettleAssetsPlugin))
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
        .insert_resource(TimestepMode::Fixed { dt: TICKS_A_SECOND.recip() as f32, substeps: 1 })
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let handle = app.world_mut().resource_mut::<Assets<MettleFile>>().add(MettleFile(file.clone()));
    app.insert_resource(RulesFrom(handle.clone()));
    (0..3).for_each(|_| app.update());
    (0..fights).for_each(|fight| line_up(app.world_mut(), (file, &handle), sides, fight));

    let (mut standing, mut results) = (vec![sides.map(<[_]>::len); fights], vec![None; fights]);
    let mut entrants = app.world_mut().query::<(Entity, &Entrant, Has<Dead>, Option<&Pain>)>();
    let most_ticks = u64::from(LONGEST_FIGHT) * TICKS_A_SECOND as u64;
    for tick in 1..=most_ticks {
        app.update();
        let mut leaving = Vec::new();
        for (entity, &Entrant(fight, side), is_dead, pain) in entrants.iter(app.world()) {
            if results[fight].is_some() || is_dead || pain.is_some_and(Pain::is_blacked_out) {
                standing[fight][side] -= 1;
                leaving.push(entity);
            }
        }
        leaving.into_iter().for_each(|entity| _ = app.world_mut().despawn(entity));
        for (result, [a, b]) in results.iter_mut().zip(&standing) {
            *result = result.or((*a == 0 || *b == 0).then_some((*a > 0, tick)));
        }
        if !results.contains(&None) {
            break;
        }
    }
    Record::of(results.into_iter().map(|result| result.unwrap_or((false, most_ticks))))
}

/// Two rows 6 m apart, of capsules as large as the fighters.
fn line_up(
    world: &mut World,
    (file, handle): (&Catalogue, &Handle<MettleFile>),
    sides: [&[&str]; 2],
    fight: usize,
) {
    let middle =
        Vec3::new((fight % 24) as f32 - 12.0, 0.0, (fight / 24) as f32 - 12.0) * 2.0 * ROOM;
    world.spawn((Collider::cuboid(ROOM, 1.0, ROOM), Transform::from_translation(middle - Vec3::Y)));
    for (side, names) in sides.into_iter().enumerate() {
        let facing = if side == 0 { Vec3::NEG_Z } else { Vec3::Z };
        for (index, name) in names.iter().enumerate() {
            let height = file.fighter(name).unwrap().body.size as f32 / 100.0;
            let radius = height * file.rules().real_time.tactics.body_radius;
            let across = (index as f32 - (names.len() - 1) as f32 / 2.0) * (1.0 + 2.0 * radius);
            let place = middle - 3.0 * facing + Vec3::new(across, height / 2.0, 0.0);
            world.spawn((
                (
                    FighterFrom::new(handle.clone(), *name),
                    Faction(side as u32),
                    Entrant(fight, side),
                ),
                (RigidBody::Dynamic, LockedAxes::ROTATION_LOCKED),
                Collider::capsule_y(height / 2.0 - radius, radius),
                Transform::from_translation(place).looking_to(facing, Vec3::Y),
            ));
        }
    }
}
