//! A bevy_ggrs SyncTest session, which replays every frame and compares checksums.

mod action;
mod corrections;
mod physics;
mod seams;

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_ggrs::{LocalInputs, LocalPlayers, RollbackFrameCount, SyncTestMismatch, prelude::*};
use bevy_mettle::{
    ggrs::MettleGgrsPlugin,
    prelude::*,
    rules::dice::{Generator, Roll},
};

use crate::sim::*;

type Config = GgrsConfig<u8>;

/// The frame in which a fighter was spawned, which orders them the same on every replay.
#[derive(Component, Clone, Copy)]
struct Born(i32);

#[derive(Resource, Default)]
struct Mismatches(u32);

fn direct(
    frame: Res<RollbackFrameCount>,
    fighters: Query<(Entity, &Born, Option<&Equipment>)>,
    items: Query<&EquippedBy>,
    mut commands: Commands,
) {
    let mut dice = Generator::new(frame.0 as u64);
    let mut all: Vec<_> = fighters.iter().collect();
    all.sort_by_key(|(_, born, _)| born.0);
    if all.len() < 6 {
        let damage = Some(3.0 + dice.below(8) as f64);
        let weapon = || {
            (
                Rollback,
                sword().with(|weapon| weapon.damage = damage),
                Item::default().with(|item| item.strength = Some(3.0)),
            )
        };
        let life = (
            Fighter::default(),
            Arms::both(20, 14),
            Pain::default().with(|pain| pain.sensitivity = 2.0),
            Training::default(),
            Quen::new(5.0),
            Inventory::new(50, 0).with_doses(Medicine::stimulant(), 1),
        );
        let side = (Faction(dice.below(2) as u32), Looter::new(20), WantedDead::default());
        commands.spawn((
            Rollback,
            Born(frame.0),
            life,
            side,
            equipment![Slot::RIGHT_HAND => weapon(), Slot::LEFT_HAND => (Rollback, shield())],
        ));
        return;
    }
    let [(one, _, held), (other, _, theirs)] = [(); 2].map(|()| all[dice.below(6) as usize]);
    let [held, theirs] =
        [held, theirs].map(|equipment| equipment?.in_slot(Slot::RIGHT_HAND, &items));
    match dice.below(60) {
        0 => commands.entity(all[0].0).despawn(),
        1..5 => {
            for (item, owner) in [(held, other), (theirs, one)] {
                item.into_iter().for_each(|item| {
                    _ = commands.entity(item).insert(EquippedBy::new(owner, Slot::RIGHT_HAND))
                });
            }
        }
        5..8 => {
            _ = commands
                .entity(one)
                .insert((CannotSee(vec![other]), Fight::new(all.iter().map(|fighter| fighter.0))))
        }
        8 => _ = commands.write_message(Treat::new(one, Medicine::analgesic())),
        9..12 => _ = commands.write_message(Swing::new(one)),
        12..24 => _ = commands.write_message(Revive::new(one, 1.0)),
        _ => _ = commands.write_message(Attack::new(one, other)),
    }
}

fn keep_one_fight(fights: Query<(Entity, &Born), With<Fight>>, mut commands: Commands) {
    for (older, _) in fights.iter().sort_by_key::<&Born, _>(|born| -born.0).skip(1) {
        commands.entity(older).remove::<Fight>();
    }
}

/// A game that `build` makes, in a session that rolls each frame back by `distance`.
fn session_of(distance: usize, build: impl FnOnce(&mut App)) -> Sim {
    let mut sim = Sim::built(|app| {
        app.add_plugins((GgrsPlugin::<Config>::default(), MettlePlugins::new(GgrsSchedule)))
            .insert_resource(TurnClock::default())
            .init_resource::<Mismatches>()
            .add_observer(|_: On<SyncTestMismatch>, mut mismatches: ResMut<Mismatches>| {
                mismatches.0 += 1
            })
            .add_systems(ReadInputs, |players: Res<LocalPlayers>, mut commands: Commands| {
                commands.insert_resource(LocalInputs::<Config>(
                    players.0.iter().map(|&player| (player, 0)).collect::<HashMap<_, _>>(),
                ));
            });
        build(app);
    });
    let builder = SessionBuilder::<Config>::new()
        .with_num_players(1)
        .unwrap()
        .with_max_prediction_window(12)
        .with_check_distance(distance);
    sim.insert_resource(Session::SyncTest(
        builder.add_player(PlayerType::Local, 0).unwrap().start_synctest_session().unwrap(),
    ));
    sim
}

fn session(frames: u32, distance: usize, with_the_plugin: bool) -> Sim {
    let mut sim = session_of(distance, |app| {
        app.rollback_component_with_copy::<Born>().add_systems(
            GgrsSchedule,
            (direct, keep_one_fight).chain().before(MettleSystems::Prepare),
        );
        match with_the_plugin {
            true => _ = app.add_plugins(MettleGgrsPlugin),
            false => {
                _ = app.checksum_component::<Health>(|health| health.current().to_bits().into())
            }
        }
    });
    sim.frames(frames);
    sim
}

#[test]
fn thousands_of_frames_roll_back_with_no_mismatch() {
    for (frames, distance) in [(2000, 8), (500, 2)] {
        let mut sim = session(frames, distance, true);
        assert_eq!(sim.rules::<Mismatches>().0, 0);
        assert!(sim.rules::<RollbackFrameCount>().0 >= frames as i32 - 2);
        let (strikes, defeats) = (sim.take::<Struck>().len(), sim.take::<WasDefeated>().len());
        assert!(strikes > frames as usize && defeats > 5, "{strikes} strikes, {defeats} defeats");
    }
}

#[test]
fn the_session_notices_state_that_is_not_rolled_back() {
    assert!(session(60, 4, false).rules::<Mismatches>().0 > 0);
}

#[test]
fn a_replayed_frame_has_no_cues() {
    let [once, replayed] = [0, 6].map(|distance| session(120, distance, true).cues());
    assert!(once.len() > 20);
    assert_eq!(replayed, once);
}
