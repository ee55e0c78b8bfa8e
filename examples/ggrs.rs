//! A duel in a bevy_ggrs SyncTest session, which rolls back and replays each frame. Each cue comes once,
//! however often its frame is simulated.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_ggrs::{LocalInputs, LocalPlayers, RollbackFrameCount, SyncTestMismatch, prelude::*};
use bevy_mettle::{ggrs::MettleGgrsPlugin, prelude::*};

/// A player's input is whether it attacks.
type Config = GgrsConfig<bool>;

#[derive(Resource)]
struct Players([Entity; 2]);

fn main() -> Result {
    let session = SessionBuilder::<Config>::new()
        .with_check_distance(7)
        .add_player(PlayerType::Local, 0)?
        .add_player(PlayerType::Local, 1)?
        .start_synctest_session()?;

    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GgrsPlugin::<Config>::default()))
        .add_plugins((MettlePlugins::new(GgrsSchedule), MettleGgrsPlugin))
        .insert_resource(Session::SyncTest(session))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Startup, spawn)
        .add_systems(ReadInputs, read_inputs)
        .add_systems(GgrsSchedule, attack.before(MettleSystems::Prepare))
        .add_systems(Update, play_cues)
        .add_observer(|_: On<SyncTestMismatch>| -> () { panic!("a replayed frame differed") });
    (0..400).for_each(|_| app.update());
    Ok(())
}

fn spawn(mut commands: Commands) {
    let players = [(); 2].map(|()| {
        let sword = equipment![Slot::RIGHT_HAND => Weapon::default()];
        commands.spawn((Rollback, Fighter::default(), Pain::default(), sword)).id()
    });
    commands.insert_resource(Players(players));
}

fn read_inputs(players: Res<LocalPlayers>, frame: Res<RollbackFrameCount>, mut commands: Commands) {
    let inputs = players.0.iter().map(|&player| (player, frame.0 % 60 == 30 * player as i32));
    commands.insert_resource(LocalInputs::<Config>(inputs.collect()));
}

fn attack(
    inputs: Res<PlayerInputs<Config>>,
    players: Res<Players>,
    mut attacks: MessageWriter<Attack>,
) {
    for player in (0..2).filter(|&player| inputs[player].0) {
        attacks.write(Attack::new(players.0[player], players.0[1 - player]));
    }
}

fn play_cues(frame: Res<RollbackFrameCount>, mut cues: MessageReader<SoundCue>) {
    for cue in cues.read() {
        println!("Frame {}: {:?}", frame.0, cue.cue);
    }
}
