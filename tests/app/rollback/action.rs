//! An action game under rollback: moves, guards, poise, pushes, effects, wounds, missiles and blasts.

use bevy::prelude::*;
use bevy_ggrs::{RollbackFrameCount, prelude::*};
use bevy_mettle::{
    action::*,
    prelude::*,
    rules::dice::{Generator, Roll},
};
use bevy_rapier3d::prelude::*;

use super::{Mismatches, physics::session_with_rapier};
use crate::{
    blades::{Driver, add_arm, cut},
    content::{PLAYER, hunt, parse},
    hunting::standing,
    logs,
    sim::dummy,
};

fn press_buttons(
    frame: Res<RollbackFrameCount>,
    mut fighters: Query<(Entity, &Faction, &Transform, &mut Guard)>,
    mut commands: Commands,
) {
    let mut dice = Generator::new(frame.0 as u64);
    for (own, _, place, mut guard) in fighters.iter_mut().sort_by_key::<&Faction, _>(|it| it.0) {
        match dice.below(300) {
            0..20 => _ = commands.write_message(Swing::new(own).with_move("slash")),
            20..23 => _ = commands.write_message(Swing::new(own).with_move("heavy")),
            23..33 => guard.block = Decision::Always,
            33..53 => guard.block = Decision::Never,
            53..55 => _ = commands.write_message(ModifyEffects::add(own, "venom")),
            55..57 => _ = commands.write_message(ModifyEffects::add(own, "might")),
            57 => _ = commands.write_message(Blast::new("bomb", place.translation + Vec3::Y)),
            58..60 => _ = commands.write_message(Heal::new(own, 200.0)),
            60..62 => {
                // Level with the other fighter.
                let bow = Transform::from_xyz(9.0, place.translation.y, -place.translation.z);
                commands.spawn((Rollback, Missile::new("arrow", own), bow));
            }
            _ => {}
        }
    }
}

fn fly(mut missiles: Query<&mut Transform, With<Missile>>) {
    for mut place in &mut missiles {
        place.translation.x -= 0.5;
    }
}

fn play(distance: usize) -> (Vec<(Health, Wounds, Poise, Effects)>, Vec<Cue>) {
    let (mut sim, hunt) = (session_with_rapier(distance, (press_buttons, fly).chain()), hunt());
    sim.insert_resource(hunt.rules().melee.clone()).insert_resource(hunt.rules().real_time.clone());
    sim.rules::<Definitions>().set_file("hunt", hunt.definitions());
    sim.spawn((Collider::cuboid(20.0, 1.0, 20.0), Transform::from_xyz(0.0, -1.0, 0.0)));
    let fighters = [(0, 0.55), (1, -0.55)].map(|(side, z)| {
        let life = (Health::new(900.0), Wounds::default(), Poise::default(), Effects::default());
        sim.spawn((
            (Rollback, Fighter::default(), Faction(side), Guard::default(), life, standing(0.0, z)),
            equipment![Slot::RIGHT_HAND => (Rollback, BuiltIn::item("iron long sword"))],
        ))
    });
    sim.frames(900);
    assert_eq!(sim.rules::<Mismatches>().0, 0);
    let state =
        |own: Entity| sim.world().entity(own).components::<(&Health, &Wounds, &Poise, &Effects)>();
    let state =
        fighters.map(state).map(|(a, b, c, d)| (a.clone(), b.clone(), c.clone(), d.clone()));
    (state.into(), sim.cues())
}

#[test]
fn an_action_game_is_the_same_with_rollback_as_without() {
    let (state, cues) = play(0);
    for cue in [Cue::Blast, Cue::Stagger, Cue::MissileLanded] {
        assert!(cues.contains(&cue), "no {cue:?} in {cues:?}");
    }
    assert_eq!(play(7), (state, cues));
}

fn make_moves(
    frame: Res<RollbackFrameCount>,
    fighters: Query<(Entity, &Faction)>,
    mut commands: Commands,
) {
    let mut dice = Generator::new(frame.0 as u64);
    for (own, _) in fighters.iter().sort_by_key::<&Faction, _>(|it| it.0) {
        let moves = ["slash", "overhead", "roll", "quen", "drink", "oil", "shoot", "nova"];
        match moves.get(dice.below(30) as usize) {
            Some(&name) => _ = commands.write_message(Swing::new(own).with_move(name).held()),
            None if dice.below(30) == 0 => _ = commands.write_message(SwingSignal::Release(own)),
            None => {}
        }
    }
}

#[test]
fn every_kind_of_move_is_the_same_with_rollback_as_without() {
    let play = |distance| {
        let (mut sim, file) = (session_with_rapier(distance, make_moves), parse(PLAYER));
        sim.rules::<Definitions>().set_file("player", file.definitions());
        let kit = file.fighter("player").unwrap().inventory.clone().unwrap();
        let fighters = [(0, 0.7), (1, -0.7)].map(|(side, z)| {
            let life = (Health::new(900.0), Poise::new(9.0), kit.clone());
            sim.spawn((Rollback, Fighter::default(), Faction(side), life, standing(0.0, z)))
        });
        sim.frames(1200);
        assert_eq!(sim.rules::<Mismatches>().0, 0);
        let state =
            fighters.map(|it| (sim.health(it), sim.get::<Inventory>(it).dose_count("flask")));
        (state, sim.cues())
    };
    let (state, cues) = play(0);
    for cue in [Cue::Blast, Cue::Dash, Cue::MissileLanded, Cue::ShieldCast, Cue::Charging] {
        assert!(cues.contains(&cue), "no {cue:?} in {cues:?}");
    }
    let drunk = cues.iter().filter(|&&cue| cue == Cue::Treatment).count() as u32;
    assert!(drunk > 0 && state[0].1 + state[1].1 + drunk == 6);
    assert_eq!(play(7), (state, cues));
}

#[test]
fn tactics_decide_the_same_with_rollback_as_without() {
    let play = |distance| {
        let (mut sim, file) = (session_with_rapier(distance, || {}), parse(PLAYER));
        sim.insert_resource(file.rules().real_time.clone());
        sim.rules::<Definitions>().set_file("player", file.definitions());
        let fighters = [(0, 0.0, 0.5), (1, 0.4, -0.5), (1, -0.4, -0.5)].map(|(side, x, z)| {
            let mind = (Tactics::skilled(70.0), Moves::new(["slash", "overhead", "roll", "shoot"]));
            sim.spawn((Rollback, dummy(), Faction(side), mind, standing(x, z)))
        });
        sim.frames(600);
        assert_eq!(sim.rules::<Mismatches>().0, 0);
        (fighters.map(|it| sim.health(it)), sim.cues())
    };
    let (health, cues) = play(0);
    assert!(cues.contains(&Cue::Dash) && cues.contains(&Cue::Loosed) && health[0] < 1e6);
    assert_eq!(play(7), (health, cues));
}

#[test]
fn a_clips_blade_strikes_the_same_at_any_frame_rate_and_one_posed_in_frames_warns() {
    let cut_now_and_then = |frame: Res<RollbackFrameCount>,
                            hero: Single<Entity, With<Faction>>,
                            mut swings: MessageWriter<Swing>| {
        swings.write_batch((frame.0 % 60 == 5).then(|| Swing::new(*hero).with_move("cut")));
    };
    let play = |distance, rate, driver, name: &'static str| {
        let mut sim = session_with_rapier(distance, cut_now_and_then);
        sim.frame_rate(rate);
        sim.rules::<Definitions>().define_move("cut", cut()).unwrap();
        let hero = sim.spawn((Rollback, dummy(), Faction(0), Name::new(name), standing(0.0, 0.0)));
        let foe = sim.spawn((Rollback, dummy(), standing(-1.4, 0.0)));
        add_arm(&mut sim, hero, driver, 0.3);
        while sim.rules::<RollbackFrameCount>().0 < 300 {
            sim.update();
        }
        assert!(driver == Driver::Frames || sim.rules::<Mismatches>().0 == 0);
        (sim.health(foe), sim.cues())
    };
    let plain = play(0, 60.0, Driver::Clip, "clip's wielder");
    assert!(
        plain.0 < 1e6
            && [23.0, 144.0]
                .iter()
                .all(|&rate| play(7, rate, Driver::Clip, "clip's wielder") == plain)
    );
    assert_eq!(logs::about("clip's wielder"), [""; 0]);
    play(0, 60.0, Driver::Frames, "frames' wielder");
    logs::assert_one("frames' wielder", "depend on the frame rate");
}
