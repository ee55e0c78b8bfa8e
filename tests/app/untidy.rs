//! An action game that pools, copies, remakes and loads its creatures at awkward moments.

mod ranges;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_mettle::{action::*, prelude::*};

use crate::{
    content::{Game, HUNT},
    logs,
    sim::*,
};

fn define(sim: &mut Sim, name: &str, effect: Effect) {
    sim.rules::<Definitions>().define_effect(name, effect).unwrap();
}

#[test]
fn a_copy_of_a_fighter_from_a_file_is_as_hurt_and_has_items_of_its_own() {
    let mut game = Game::new(HUNT);
    let hunter = game.fighter("hunter");
    game.write(Harm::new(hunter, 9.0).unshielded());
    game.ask(ModifyEffects::add(hunter, "might"));
    let mut original = game.world_mut().entity_mut(hunter);
    let whole = original.clone_and_spawn_with_opt_out(|cloner| _ = cloner.linked_cloning(true));
    let without_items = original.clone_and_spawn();
    game.reload(&HUNT.replace("speed: 1.1", "speed: 1.5"));
    assert_eq!((game.health(whole), game.sheet(whole)), (111.0, game.sheet(hunter)));
    for fighter in [hunter, whole, without_items] {
        assert_eq!(game.get::<Weapon>(game.item(fighter, Slot::RIGHT_HAND).unwrap()).speed, 1.5);
    }

    let anew = FighterFrom::new(game.file.clone(), "hunter");
    game.insert(whole, anew);
    assert_eq!((game.health(whole), game.all::<With<Item>>().len()), (120.0, 6));
}

#[test]
fn an_item_given_beside_a_built_in_leaves_no_orphan() {
    let mut sim = Sim::new();
    let axe = equipment![Slot::RIGHT_HAND => BuiltIn::item("iron axe")];
    let fighter = sim.spawn((BuiltIn::fighter("swordsman"), axe));
    let held = sim.item(fighter, Slot::RIGHT_HAND).unwrap();
    assert_eq!(sim.get::<Weapon>(held).class, WeaponClass::Axes);
    assert_eq!(sim.all::<With<Item>>(), [held]);
}

#[test]
fn one_who_is_made_anew_is_whole_in_what_the_game_gave_it_too() {
    let mut game = Game::new(HUNT);
    let ghost = game.fighter("ghost");
    game.insert(ghost, (Wounds::default(), Poise::new(30.0), Pain::default()));
    game.write(Harm::new(ghost, 12.0).of_type("silver").on(BodyPart::RIGHT_ARM));
    game.update();
    game.ask(Harm::pain(ghost, 1000.0));
    assert!(game.has::<Dead>(ghost) && game.get::<Poise>(ghost).current() == 18.0);

    let anew = FighterFrom::new(game.file.clone(), "ghost");
    game.insert(ghost, anew);
    game.update();
    assert!(!game.has::<Dead>(ghost) && game.pain(ghost) == 0.0);
    assert_eq!(game.get::<Wounds>(ghost), &Wounds::default());
    assert_eq!(game.get::<Poise>(ghost), &Poise::new(30.0));
}

#[test]
fn one_who_is_revived_in_a_pool_comes_back_steady() {
    for wound in [2.0, 4.0] {
        let mut sim = Sim::new();
        let fighter = sim.spawn((Fighter::default(), Poise::new(3.0)));
        sim.ask(Harm::new(fighter, wound));
        sim.ask(Harm::new(fighter, 99.0));
        sim.insert(fighter, Disabled);
        sim.ask(Revive::new(fighter, 1.0));
        sim.remove::<Disabled>(fighter);
        sim.ask(Swing::new(fighter));
        assert!(sim.has::<Swinging>(fighter) && !sim.has::<Staggered>(fighter));
        assert!(sim.get::<Poise>(fighter).is_full());
    }
}

#[test]
fn a_load_in_place_ends_the_effects_staggers_and_swings_that_began_since() {
    let mut game = Game::new(HUNT);
    let [hero, rival, troll] = ["swordsman", "human", "troll"].map(|name| game.fighter(name));
    let blade = game.item(hero, Slot::RIGHT_HAND).unwrap();
    game.insert(hero, Poise::new(3.0));
    game.ask(ModifyEffects::add(troll, "might"));
    let all = [hero, rival, troll, blade];
    let (save, trolls) = (game.save(&all, &[]), game.get::<Effects>(troll).clone());

    for bearer in [hero, troll, blade] {
        game.write(ModifyEffects::add(bearer, "venom"));
    }
    game.write(Swing::new(rival));
    game.ask(Harm::new(hero, 4.0));
    assert!(game.has::<Staggered>(hero) && game.has::<Swinging>(rival));

    game.load(&save, &mut all.into_iter().zip(all).collect());
    game.update();
    assert!(!game.has::<Staggered>(hero) && !game.has::<Swinging>(rival));
    assert_eq!(game.all::<With<Effects>>(), [troll]);
    assert_eq!(game.get::<Effects>(troll), &trolls);
}

#[test]
fn a_loaded_swing_brings_names_that_this_run_has_not_met() {
    let mut sim = Sim::new();
    let hero = sim.spawn(Fighter::default());
    sim.ask(Swing::new(hero).of_type("sunfire"));
    let save = sim.save(&[hero], &[]).replace("sunfire", "moonfire");
    sim.load(&save, &mut [(hero, hero)].into_iter().collect());
    assert!(sim.save(&[hero], &[]).contains("moonfire"));
}

#[test]
fn a_freeze_holds_a_swing_back_only_while_it_lasts() {
    let frames_of_a_swing = |frozen_at: Option<u32>| {
        let mut sim = Sim::new();
        sim.insert_resource(TurnClock::default());
        define(&mut sim, "freeze", Effect::lasting(1.0).with(|it| it.multiply.speed = 0.0));
        let hero = sim.spawn(Fighter::default());
        let over = (0..300).find(|&frame| {
            if frozen_at == Some(frame) {
                sim.write(ModifyEffects::add(hero, "freeze"));
            }
            if frame == 1 {
                sim.write(Swing::new(hero));
            }
            sim.update();
            frame > 1 && !sim.has::<Swinging>(hero)
        });
        over.expect("the swing ends") as f32
    };
    let plain = frames_of_a_swing(None);
    for frozen_at in [0, 1, 10] {
        assert_near(frames_of_a_swing(Some(frozen_at)), plain + 60.0, 2.0);
    }
}

#[test]
fn an_effect_outlasts_a_write_over_health_or_pain() {
    let mut sim = Sim::new();
    let vigour =
        Effect::lasting(9.0).with(|it| (it.add.max_health, it.pain.sensitivity) = (13.0, 1.0));
    define(&mut sim, "vigour", vigour);
    let hero = sim.spawn((Health::default(), Pain::default()));
    sim.ask(ModifyEffects::add(hero, "vigour"));
    sim.frames(3);
    *sim.edit::<Pain>(hero) = Pain::default();
    sim.frames(3);
    assert_eq!(sim.get::<Pain>(hero).effective_sensitivity(), 2.0);
    *sim.edit::<Health>(hero) = Health::new(80.0);
    sim.update();
    assert_eq!(sim.health(hero), 93.0);
}

#[test]
fn regeneration_is_told_of_only_when_it_heals() {
    let mut game = Game::new(HUNT);
    let troll = game.fighter("troll");
    game.ask(Harm::new(troll, 1.0));
    game.turns(3);
    assert_eq!(game.one::<Healed>().points, 1.0);
}

#[test]
fn an_endless_push_is_a_finite_one() {
    let mut sim = Sim::new();
    let [hero, foe] = [0.0, 1.0].map(|x| sim.spawn((dummy(), Transform::from_xyz(x, 0.0, 0.0))));
    let mut attack = Attack::new(hero, foe).forced();
    attack.options.push = f32::INFINITY;
    sim.ask(attack);
    assert_eq!(sim.one::<Pushed>().velocity, Vec3::X * 1000.0);
}

#[test]
fn a_warning_names_its_entity_in_plain_words() {
    let mut sim = Sim::new();
    sim.spawn((Name::new("tottering ogre"), Health::default(), Poise::new(0.0)));
    sim.update();
    logs::assert_one("tottering ogre", "warnings: \"tottering ogre\" (");
}
