//! A frame that rolls back eight, and the bytes that a server sends, among knights who fight in pairs.

use bevy::{prelude::*, state::app::StatesPlugin};
use bevy_ggrs::{LocalInputs, RollbackFrameCount, prelude::*};
use bevy_mettle::{action::*, ggrs::MettleGgrsPlugin, prelude::*, replicon::MettleRepliconPlugin};
use bevy_replicon::{prelude::*, test_app::ServerTestAppExt};
use mettle_bench::{median, ticking_app, time};

const SIZES: [usize; 2] = [10, 100];
const SECOND: usize = 64;

type Config = GgrsConfig<bool>;

#[derive(Resource)]
struct Knights(Vec<Entity>);

impl Knights {
    fn spawn(world: &mut World, count: usize, marker: impl Bundle + Clone) {
        let knight = (BuiltIn::fighter("knight"), Health::new(1e5), marker);
        let all = (0..count).map(|_| world.spawn(knight.clone()).id()).collect();
        world.insert_resource(Self(all));
    }

    /// Each attacks once a second.
    fn attacks(&self, frame: usize) -> impl Iterator<Item = Attack> {
        let due = (0..self.0.len()).filter(move |index| (frame + 7 * index).is_multiple_of(SECOND));
        due.map(|index| Attack::new(self.0[index], self.0[index ^ 1]))
    }
}

/// The median milliseconds of a frame.
fn rollback(count: usize) -> Result<f64> {
    let session = SessionBuilder::<Config>::new()
        .with_num_players(1)?
        .with_max_prediction_window(9)
        .with_check_distance(8)
        .add_player(PlayerType::Local, 0)?
        .start_synctest_session()?;
    let attack = |knights: Res<Knights>, frame: Res<RollbackFrameCount>, mut commands: Commands| {
        knights.attacks(frame.0 as usize).for_each(|attack| _ = commands.write_message(attack));
    };
    let mut app = ticking_app();
    app.add_plugins(GgrsPlugin::<Config>::default())
        .add_plugins((MettlePlugins::new(GgrsSchedule), MettleGgrsPlugin))
        .insert_resource(Session::SyncTest(session))
        .insert_resource(RollbackFrameRate(SECOND))
        .add_systems(ReadInputs, |mut commands: Commands| {
            commands.insert_resource(LocalInputs::<Config>([(0, false)].into_iter().collect()));
        })
        .add_systems(GgrsSchedule, attack.before(MettleSystems::Prepare));
    Knights::spawn(app.world_mut(), count, Rollback);
    let mut frames = [(); 3 * SECOND].map(|()| time(|| app.update()) / 1e6);
    assert!(app.world().resource::<RollbackFrameCount>().0 > 2 * SECOND as i32);
    Ok(median(&mut frames))
}

/// The bytes for each knight: to a client that joins, in a second of peace, and in one of fighting.
fn replication(count: usize) -> [usize; 3] {
    let [mut server, mut client] = [(); 2].map(|()| {
        let mut app = ticking_app();
        app.add_plugins((StatesPlugin, RepliconPlugins))
            .add_plugins((MettlePlugins::default(), MettleRepliconPlugin))
            .finish();
        app
    });
    server.connect_client(&mut client);
    let mut second = |server: &mut App, fights: bool| {
        let frame = |frame| {
            let knights = server.world().get_resource::<Knights>().filter(|_| fights);
            let attacks = Vec::from_iter(knights.into_iter().flat_map(|it| it.attacks(frame)));
            server.world_mut().write_message_batch(attacks);
            server.update();
            let sent = server.world().resource::<ServerMessages>().iter_sent();
            let bytes: usize = sent.map(|(.., message)| message.len()).sum();
            server.exchange_with_client(&mut client);
            client.update();
            server.exchange_with_client(&mut client);
            bytes
        };
        (0..SECOND).map(frame).sum::<usize>() / count
    };
    second(&mut server, false);
    Knights::spawn(server.world_mut(), count, Replicated);
    let [joining, peace, _, fighting] =
        [false, false, true, true].map(|it| second(&mut server, it));
    [joining, peace, fighting]
}

fn main() -> Result {
    println!("knights  rollback of 8, ms  bytes each: spawning  a second of peace  of fighting");
    for count in SIZES {
        let (rollback, [joining, peace, fighting]) = (rollback(count)?, replication(count));
        println!("{count:>7}{rollback:>19.2}{joining:>22}{peace:>19}{fighting:>13}");
    }
    Ok(())
}
