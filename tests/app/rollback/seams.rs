//! Despawns, files and reads of what is derived, in a session that rolls back every frame.

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use bevy_ggrs::{RollbackFrameCount, prelude::*};
use bevy_mettle::{ggrs::MettleGgrsPlugin, prelude::*, rules::files::Catalogue};

use super::{Mismatches, session_of};
use crate::{logs, sim::*};

#[derive(Component)]
struct Hero;

/// A hero who attacks a dummy in each frame, while `game` does what it does.
fn duel<M>(game: impl IntoScheduleConfigs<ScheduleSystem, M>) -> (Sim, Entity) {
    let mut sim = session_of(4, |app| {
        app.add_plugins((MettleGgrsPlugin, AssetPlugin::default(), MettleAssetsPlugin));
    });
    let gear = equipment![Slot::RIGHT_HAND => (Rollback, sword())];
    let hero = sim.spawn((Rollback, Hero, Fighter::default(), Training::default(), gear));
    let troll = sim.spawn((Rollback, dummy()));
    let attack =
        move |mut attacks: MessageWriter<Attack>| _ = attacks.write(Attack::new(hero, troll));
    sim.add_systems(GgrsSchedule, (game, attack).chain().before(MettleSystems::Prepare));
    (sim, hero)
}

fn in_frame(number: i32) -> impl Fn(Res<RollbackFrameCount>) -> bool {
    move |frame| frame.0 == number
}

fn despawn<F: bevy::ecs::query::QueryFilter>(doomed: Query<Entity, F>, mut commands: Commands) {
    doomed.iter().for_each(|entity| commands.entity(entity).despawn_rollback());
}

#[test]
fn an_item_or_its_owner_can_be_despawned_for_rollback() {
    let games = [
        duel(despawn::<With<Weapon>>.run_if(in_frame(20))),
        duel(despawn::<With<Hero>>.run_if(in_frame(20))),
    ];
    for (mut sim, _) in games {
        sim.frames(60);
        assert_eq!((sim.rules::<Mismatches>().0, sim.all::<With<Item>>()), (0, vec![]));
    }
}

#[test]
fn a_game_can_read_the_sheet_before_combat() {
    let grow_and_read = |mut hero: Single<(Entity, &CombatSheet, &mut Arms), With<Hero>>,
                         mut harms: MessageWriter<Harm>| {
        let (entity, sheet, arms) = &mut *hero;
        harms.write(Harm::new(*entity, sheet.arm(Limb::RIGHT_ARM).damage as f32 / 100.0));
        arms.right.strength += 1;
    };
    let (mut sim, hero) = duel(grow_and_read);
    sim.frames(60);
    assert!(sim.rules::<Mismatches>().0 == 0 && sim.health(hero) < 35.0);
}

#[test]
fn a_fighter_from_a_file_can_be_spawned_in_a_frame() {
    #[derive(Resource)]
    struct Armoury(Handle<MettleFile>);
    let spawn = |armoury: Res<Armoury>, mut commands: Commands| {
        commands.spawn((Rollback, FighterFrom::new(armoury.0.clone(), "knight")));
    };
    let attack = |knight: Single<Entity, With<Pain>>,
                  hero: Single<Entity, With<Hero>>,
                  mut commands: Commands| {
        commands.write_message(Attack::new(*hero, *knight));
    };
    let (mut sim, _) = duel((spawn.run_if(in_frame(20)), attack).chain());
    let armoury = sim.rules::<Assets<MettleFile>>().add(MettleFile::default());
    sim.insert_resource(Armoury(armoury));
    sim.frames(60);
    let knight = sim.all::<(With<Fighter>, With<Pain>)>()[0];
    let items = sim.all::<(With<Item>, With<Rollback>)>().len();
    assert_eq!((sim.rules::<Mismatches>().0, items), (0, 1 + sim.get::<Equipment>(knight).len()));
    assert_eq!(sim.all::<With<Item>>().len(), items);
}

#[test]
fn rules_that_arrive_in_mid_session_stay_and_are_warned_of() {
    let (mut sim, _) = duel(|| {});
    sim.frames(20);
    let late = Catalogue::parse("late.mettle.ron", b"(version: 1, rules: (preset: Ivan))").unwrap();
    let late = sim.rules::<Assets<MettleFile>>().add(MettleFile(late));
    sim.insert_resource(RulesFrom(late));
    sim.frames(20);
    assert_eq!(
        (sim.rules::<Mismatches>().0, sim.rules::<MeleeRules>().clone()),
        (0, MeleeRules::ivan())
    );
    logs::assert_one("the rules changed in the middle", "before the session starts");
}
