//! The files in the workspace's `assets`, and the balance that the sandbox depends on.

use mettle_rules::{
    anatomy::Slot,
    duel::{Duel, Ending, FighterSpec, GroupResult, Side},
    falls::{FallTier, Landing},
    files::Catalogue,
    melee::BurdenState,
};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");
const ENEMIES: [&str; 5] = ["shieldbearer", "greatsword", "two blades", "looter", "executioner"];

fn read(name: &str) -> Catalogue {
    let path = format!("{ASSETS}/{name}.mettle.ron");
    Catalogue::read(path).unwrap_or_else(|error| panic!("{error}"))
}

/// The seconds that the slower striking arm takes.
fn attack_seconds(sandbox: &Catalogue, fighter: &FighterSpec) -> Option<f32> {
    let (rules, sheet) = (sandbox.rules(), fighter.sheet(sandbox.rules()));
    let striking = sheet.arms.iter().filter(|(_, arm)| arm.damage > 0.0);
    let action_points = striking.map(|(_, arm)| arm.action_points).max()?;
    Some(rules.real_time.seconds(&rules.melee, action_points))
}

#[test]
fn the_example_has_what_its_comments_say() {
    let example = read("example");
    assert_eq!(example.fighter("hero").unwrap().arms.left.dexterity, 10);
    assert!(example.fighter("unarmed troll").unwrap().equipment.is_empty());
}

#[test]
fn sandbox_fights_last_5_to_20_seconds_and_the_player_usually_wins() {
    let sandbox = read("sandbox");
    let (rules, player) = (sandbox.rules(), sandbox.fighter("masher").unwrap());
    for enemy in ENEMIES {
        let duel = Duel::new(rules, player, sandbox.fighter(enemy).unwrap());
        let fights: Vec<GroupResult> = (0..2000).map(|seed| duel.fight(seed)).collect();
        let share = |counts: &dyn Fn(&&GroupResult) -> bool| {
            fights.iter().filter(counts).count() as f64 / fights.len() as f64
        };
        let in_time = share(&|fight| {
            let seconds = rules.real_time.seconds(&rules.melee, fight.action_points as u32);
            (5.0..=20.0).contains(&seconds)
        });
        let won = share(&|fight| fight.winner == Some(Side::A));
        let blackouts = share(&|fight| fight.ending == Ending::Blackout);
        assert!(in_time > 0.85, "{in_time} of the fights with {enemy} last 5 to 20 s");
        assert!((0.6..0.97).contains(&won), "the player wins {won} against {enemy}");
        assert!(blackouts > 0.9, "{blackouts} of the fights with {enemy} end in a blackout");
    }
}

#[test]
fn sandbox_attacks_take_about_a_second_and_stamina_returns_in_seconds() {
    let sandbox = read("sandbox");
    let rules = sandbox.rules();
    for name in ENEMIES.into_iter().chain(["player", "ally"]) {
        let fighter = sandbox.fighter(name).unwrap();
        let (seconds, sheet) = (attack_seconds(&sandbox, fighter).unwrap(), fighter.sheet(rules));
        assert!((0.6..=1.2).contains(&seconds), "an attack by {name} takes {seconds} s");
        assert_eq!(sheet.burden, BurdenState::Unburdened, "{name}");
    }
    let refill = rules.melee.stamina.refill_turns * f64::from(rules.real_time.turn_seconds);
    assert!(refill > 0.0 && refill <= 10.0, "stamina returns in {refill} s");
    assert_eq!(attack_seconds(&sandbox, sandbox.fighter("dummy").unwrap()), None);
}

#[test]
fn the_player_can_use_every_enemy_weapon() {
    let sandbox = read("sandbox");
    for enemy in ENEMIES {
        let weapon = sandbox.fighter(enemy).unwrap().in_slot(Slot::RIGHT_HAND).unwrap();
        let mut player = sandbox.fighter("player").unwrap().clone();
        player.equip(Slot::RIGHT_HAND, &weapon.name, weapon.gear.clone());
        let sheet = player.sheet(sandbox.rules());
        assert!(sheet.arms.iter().any(|(_, arm)| arm.held.is_some() && arm.damage > 0.0));
        assert!(attack_seconds(&sandbox, &player).unwrap() <= 1.2, "{}", weapon.name);
    }
}

#[test]
fn a_full_shield_shows_all_four_tiers_in_the_sandbox() {
    let sandbox = read("sandbox");
    let tiers = [6.0, 10.5, 16.5, 20.0]
        .map(|height| sandbox.rules().falls.cost(height, Landing::Plain, 1.0).tier);
    assert_eq!(tiers, FallTier::ALL);
}

#[test]
fn the_hunt_has_what_it_states() {
    let hunt = read("hunt");
    let (hunter, defined) = (hunt.fighter("hunter").unwrap(), hunt.definitions());
    assert_eq!(*hunt.rules(), mettle_rules::duel::RuleSet::action());
    assert_eq!(defined.move_called("slash").unwrap().then, Some("finisher".into()));
    assert_eq!(defined.missile("arrow").unwrap().damage, 9.0);
    assert_eq!(defined.blast("bomb").unwrap().push, 9.0);
    assert_eq!(
        (hunter.guard.unwrap().parry, hunter.poise.as_ref().unwrap().current()),
        (0.2, 20.0)
    );
}

/// Runs the tool in `assets`, and asserts that it succeeds.
fn mettle(line: &str) -> String {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_mettle"));
    let output = command.current_dir(ASSETS).args(line.split(' ')).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{text}");
    text
}

#[test]
fn the_sandbox_the_hunt_and_the_boss_fight_meet_their_targets() {
    assert!(mettle("test sandbox.mettle.ron -n 4000").ends_with("\n25 of 25 met\n"));
    assert!(mettle("test hunt-balance.mettle.ron -n 4000").ends_with("\n13 of 13 met\n"));
    assert!(mettle("test boss.mettle.ron -n 400").ends_with("\n5 of 5 met\n"));
}

#[test]
fn no_shipped_file_has_a_warning() {
    let names =
        std::fs::read_dir(ASSETS).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let files = Vec::from_iter(names.filter(|name| name.ends_with(".mettle.ron")));
    let checked = mettle(&format!("check --deny-warnings {}", files.join(" ")));
    assert_eq!(checked.matches(": ok").count(), files.len());
}

#[test]
fn the_hero_beats_the_warden_more_often_with_each_gain_of_skill() {
    let boss = read("boss");
    let rates = [0.0, 25.0, 50.0, 60.0, 75.0, 100.0].map(|skill| {
        let mut hero = boss.fighter("hero").unwrap().clone();
        hero.tactics.as_mut().unwrap().skill = skill;
        let duel = Duel::new(boss.rules(), &hero, boss.fighter("warden").unwrap());
        (0..200).filter(|&seed| duel.fight(seed).winner == Some(Side::A)).count() / 2
    });
    assert!(rates.is_sorted() && rates[5] - rates[0] >= 60, "{rates:?}");
    let log = mettle("duel hero warden --file boss.mettle.ron --log");
    assert!(
        ["picks roar", "its `when` holds", "to parry a blow"].iter().all(|it| log.contains(it))
    );
}

#[test]
fn each_choice_in_the_armoury_is_a_trade() {
    assert!(mettle("test armoury-balance.mettle.ron -n 2000").ends_with("\n31 of 31 met\n"));
}
