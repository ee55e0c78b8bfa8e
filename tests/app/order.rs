//! The order in which things load, spawn or are asked for changes no result.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_mettle::{action::*, prelude::*, rules::files::Catalogue};

use crate::{
    content::{Game, parse},
    sim::*,
};

#[test]
fn a_file_that_names_no_preset_starts_from_the_games() {
    for (named, strikes_allies) in [("", false), ("preset: Default,", true)] {
        let action = MettlePlugins::default().with_preset(Preset::Action);
        let mut sim = Sim::with((AssetPlugin::default(), action, MettleAssetsPlugin));
        let file = parse(&format!("(version: 1, rules: ({named} pain: (healing: 3)))"));
        let file = sim.rules::<Assets<MettleFile>>().add(MettleFile(file));
        sim.insert_resource(RulesFrom(file));
        sim.frames(2);
        assert_eq!(sim.rules::<PainRules>().healing, 3.0);
        assert_eq!(sim.rules::<RealTimeRules>().strike_allies, strikes_allies);
    }
}

#[test]
fn a_looted_dagger_poisons_after_its_file_is_gone() {
    let mut sim = Sim::with((AssetPlugin::default(), MettlePlugins::default(), MettleAssetsPlugin));
    let file = parse(
        r#"(version: 1, effects: { "blight": (seconds: 9), "unused": (seconds: 1) },
        items: { "fang": (like: "iron dagger", weapon: (damage: 9, on_wound: ["blight"])) },
        fighters: { "thief": (equipment: (right_hand: "fang")) })"#,
    );
    let file = sim.rules::<Assets<MettleFile>>().add(MettleFile(file));
    let thief = sim.spawn(FighterFrom::new(file, "thief"));
    let [hero, foe] = [(); 2].map(|()| sim.spawn(dummy()));
    sim.frames(2);
    let fang = sim.item(thief, Slot::RIGHT_HAND).unwrap();
    sim.insert(fang, EquippedBy::new(hero, Slot::RIGHT_HAND));
    sim.despawn(thief);
    sim.frames(4);
    assert!(sim.rules::<Definitions>().effect("unused").is_none());
    sim.ask(Attack::new(hero, foe).with_arm(Limb::RIGHT_ARM).forced().unblockable());
    assert_eq!(sim.one::<EffectStarted>().effect.text(), "blight");
}

#[test]
fn a_load_into_a_running_game_takes_the_files_edits_since_the_save() {
    let text = |max| format!(r#"(version: 1, fighters: {{ "boss": (health: (max: {max})) }})"#);
    let mut game = Game::new(&text(200));
    let boss = game.fighter("boss");
    game.ask(Harm::new(boss, 50.0));
    let save = game.save(&[boss], &[]);
    game.reload(&text(100));
    let patched = game.get::<Health>(boss).clone();
    game.load(&save, &mut EntityHashMap::from_iter([(boss, boss)]));
    game.frames(3);
    assert_eq!((game.get::<Health>(boss), patched.max()), (&patched, 100.0));
}

#[test]
fn each_clone_of_one_who_has_rolled_has_dice_of_its_own() {
    let mut sim = Sim::new();
    let [wolf, post] = [(); 2].map(|()| sim.spawn(dummy()));
    sim.ask(Attack::new(wolf, post));
    let clones = [(); 2].map(|()| sim.world_mut().entity_mut(wolf).clone_and_spawn());
    let rolls = clones.map(|clone| {
        sim.take::<Struck>();
        let prey = sim.spawn(dummy());
        (0..20).for_each(|_| sim.ask(Attack::new(clone, prey)));
        Vec::from_iter(sim.take::<Struck>().iter().map(|struck| struck.strike))
    });
    assert!(rolls[0].len() >= 20 && rolls[0] != rolls[1]);
}

#[test]
fn a_creature_exists_for_the_requests_that_were_written_with_its_spawn() {
    let mut sim = Sim::new();
    let summon = |mut commands: Commands,
                  mut heals: MessageWriter<Heal>,
                  mut treatments: MessageWriter<Treat>| {
        let summoned = commands.spawn((Health::new(50.0).with_current(10.0), Pain::new(20.0))).id();
        heals.write(Heal::new(summoned, 5.0));
        treatments.write(Treat::new(summoned, Medicine::painkiller()));
    };
    // Without the point at which Bevy would apply its commands, as for a system that has no order.
    let summon = summon
        .run_if(run_once)
        .after(MettleSystems::Wound)
        .before_ignore_deferred(MettleSystems::Treat);
    sim.add_systems(FixedUpdate, summon);
    sim.frames(2);
    assert_eq!(sim.refusals(), []);
    assert_eq!(sim.one::<Healed>().points, 5.0);
    sim.one::<Treated>();
}

#[test]
fn the_dead_have_the_stage_of_their_pain_and_do_not_black_out() {
    let mut sim = Sim::new();
    let faller = sim.spawn((Health::default(), Pain::default()));
    sim.ask(Harm::fall(faller, 30.0));
    let alive = sim.spawn(Pain::new(sim.pain(faller)));
    sim.update();
    assert!(sim.has::<Dead>(faller) && sim.stage(faller) != PainStage::Ok);
    assert_eq!(sim.stage(faller), sim.stage(alive));
    assert!(sim.take::<BlackedOut>().iter().all(|out| out.entity == alive));
}

#[test]
fn a_new_definition_reaches_those_who_use_it() {
    let mut sim = Sim::new();
    let ring =
        Item::default().with(|item| item.worn = bevy_mettle::rules::names::NameList::new(["late"]));
    let wearer = sim.spawn((Fighter::default(), equipment![Slot::RIGHT_RING => ring]));
    let born = sim.spawn((Fighter::default(), Effects::own(["late"])));
    sim.frames(2);
    let file = Catalogue::parse("f", br#"(version: 1, effects: { "late": (add: (strength: 5)) })"#)
        .unwrap();
    sim.rules::<Definitions>().set_file("f", file.definitions());
    sim.frames(2);
    assert_eq!([wearer, born].map(|it| sim.sheet(it).arm(Limb::RIGHT_ARM).strength), [15; 2]);
}

fn knight(max: u32, weight: u32) -> String {
    format!(
        r#"(version: 1, items: {{ "club": (weight: {weight}, weapon: (damage: 20)) }}, fighters: {{
        "sir": (health: (max: {max}), equipment: (right_hand: "club", helmet: "iron helmet")) }})"#
    )
}

#[test]
fn a_clone_follows_its_file_and_what_the_game_gives_an_item_outlasts_a_reload() {
    let mut game = Game::new(&knight(20, 2000));
    let sir = game.fighter("sir");
    let clones = [true, false].map(|with_items| {
        let mut original = game.world_mut().entity_mut(sir);
        original.clone_and_spawn_with_opt_out(move |cloner| _ = cloner.linked_cloning(with_items))
    });
    let club = game.item(sir, Slot::RIGHT_HAND).unwrap();
    game.insert(club, sword().with(|it| it.damage = Some(7.0)));
    game.reload(&knight(30, 3000));
    assert_eq!(clones.map(|clone| game.get::<Health>(clone).max()), [30.0; 2]);
    assert_eq!((game.get::<Weapon>(club).damage, game.get::<Item>(club).weight), (Some(7.0), 3000));
}

#[test]
fn equipment_that_is_inserted_later_takes_only_its_own_slots() {
    let mut game = Game::new(&knight(20, 2000));
    let (sir, file) = (game.fighter("sir"), game.file.clone());
    for made_anew in [false, true, true] {
        match made_anew {
            true => game.insert(
                sir,
                (FighterFrom::new(file.clone(), "sir"), equipment![Slot::RIGHT_HAND => sword()]),
            ),
            false => game.insert(sir, equipment![Slot::RIGHT_HAND => sword()]),
        }
        game.update();
        let held = game.item(sir, Slot::RIGHT_HAND).unwrap();
        assert!(*game.get::<Weapon>(held) == sword() && game.item(sir, Slot::HELMET).is_some());
        // Each sword that it has put down is still the game's.
        assert_eq!(game.all::<(With<Item>, With<Name>)>().len(), 1);
    }
}

#[test]
fn built_in_figures_follow_the_rules_in_force_whenever_those_come() {
    let mut sim = Sim::with((AssetPlugin::default(), MettlePlugins::default(), MettleAssetsPlugin));
    let [beasts, rules] =
        [r#"fighters: { "bruin": (like: "cave bear") }"#, "rules: (preset: Action)"].map(
            |fields| {
                sim.rules::<Assets<MettleFile>>()
                    .add(MettleFile(parse(&format!("(version: 1, {fields})"))))
            },
        );
    let spawn = |sim: &mut Sim| {
        [
            sim.spawn(BuiltIn::fighter("cave bear")),
            sim.spawn(FighterFrom::new(beasts.clone(), "bruin")),
        ]
    };
    let early = spawn(&mut sim);
    sim.frames(2);
    assert_eq!(early.map(|it| sim.health(it)), [500.0; 2]);
    sim.insert_resource(RulesFrom(rules));
    sim.frames(2);
    let late = spawn(&mut sim);
    assert_eq!([early, late].map(|all| all.map(|it| sim.health(it))), [[160.0; 2]; 2]);
}
