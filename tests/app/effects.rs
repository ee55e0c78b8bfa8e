//! Damage types, resistances and effects, in a whole `App`.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_mettle::{action::*, prelude::*};
use proptest::prelude::*;

use crate::{
    content::{Game, HUNT, parse},
    creatures::assert_odds_hold,
    logs,
    sim::*,
};

fn strength(sim: &Sim, fighter: Entity) -> u32 {
    sim.sheet(fighter).arm(Limb::RIGHT_ARM).strength
}

#[test]
fn an_effects_total_is_the_same_at_any_rate_from_any_start_and_by_hand() {
    for (hertz, start) in [(30.0, 0), (30.0, 17), (240.0, 101), (0.0, 0)] {
        let mut game = Game::new(HUNT);
        let victim = game.spawn((Health::new(100.0), Quen::new(50.0)));
        if hertz > 0.0 {
            game.insert_resource(TurnClock::default());
            game.tick_rate(hertz);
        }
        game.frames(start);
        game.ask(ModifyEffects::add(victim, "venom"));
        if hertz > 0.0 {
            game.frames(11 * hertz as u32)
        } else {
            game.turns(11)
        }
        assert_same(game.health(victim), 85.0);
        assert_eq!(
            (game.take::<Harmed>().len(), game.one::<EffectEnded>().cause),
            (10, EffectEnd::Expired)
        );
        assert_eq!(game.cues().iter().filter(|&&cue| cue == Cue::Poisoned).count(), 10);
    }
}

#[test]
fn resistances_change_a_strike_once_and_oil_changes_its_type() {
    let mut game = Game::new(HUNT);
    let [hero, skeleton, ghost] = ["swordsman", "skeleton", "ghost"].map(|name| game.fighter(name));
    let blade = game.item(hero, Slot::RIGHT_HAND).unwrap();
    let strike = |game: &mut Game, target| {
        game.ask(Attack::new(hero, target).forced().unblockable());
        (game.one::<Struck>(), game.take::<Harmed>().pop(), game.cues())
    };
    let (struck, harmed, _) = strike(&mut game, skeleton);
    let (harmed, through) = (harmed.unwrap(), struck.rolled - struck.absorbed());
    assert_eq!((struck.damage, harmed.health_lost), (through.div_ceil(2), struck.damage as f32));
    assert_eq!((harmed.resisted, harmed.damage_type.name()), ((through / 2) as f32, "slashing"));
    assert_eq!((harmed.weapon, harmed.arm), (Some(blade), Some(Limb::RIGHT_ARM)));

    let (struck, harmed, cues) = strike(&mut game, ghost);
    assert_eq!((struck.outcome, harmed, cues), (Outcome::Resisted, None, vec![Cue::Resisted]));
    assert_eq!(game.odds(Attack::new(hero, ghost)).unwrap().expected_damage, 0.0);

    game.ask(ModifyEffects::add(blade, "silver oil"));
    let (struck, ..) = strike(&mut game, ghost);
    assert_eq!(
        (struck.outcome, struck.resisted, struck.damage_type.name()),
        (Outcome::Hit, 0, "silver")
    );
    game.turns(120);
    assert_eq!(game.sheet(hero).arm(Limb::RIGHT_ARM).damage_type.name(), "slashing");
}

#[test]
fn any_harm_but_an_execution_meets_resistances_whenever_it_is_added() {
    let mut sim = Sim::new();
    let resistances = Resistances::default().with("fire", 0.5).with("fall", 0.25).otherwise(0.0);
    let imp = sim.spawn((Health::new(100.0), resistances));
    sim.ask(Harm::new(imp, 10.0).of_type("fire"));
    sim.ask(Harm::new(imp, 10.0));
    sim.ask(Harm::fall(imp, 50.0));
    let late =
        move |mut pending: ResMut<PendingHarm>| pending.push(Harm::new(imp, 4.0).of_type("fire"));
    sim.add_systems(FixedUpdate, late.in_set(MettleSystems::EditWounds).run_if(run_once));
    sim.update();
    sim.ask(Harm::new(imp, 7.0).of_kind(HarmKind::Execution));
    let done = Vec::from_iter(sim.take::<Harmed>().iter().map(|it| (it.health_lost, it.resisted)));
    assert_eq!(done, [(5.0, 5.0), (0.0, 10.0), (25.0, 75.0), (2.0, 2.0), (7.0, 0.0)]);
}

#[test]
fn frequencies_match_the_odds_with_resistances_and_effects() {
    let mut game = Game::new(HUNT);
    let file = game.file.clone();
    assert_odds_hold(&mut game, |sim| {
        let [hero, foe] =
            ["swordsman", "skeleton"].map(|it| sim.spawn(FighterFrom::new(file.clone(), it)));
        sim.insert(foe, Resistances::default().with("slashing", 0.12));
        sim.write(ModifyEffects::add(hero, "might"));
        Attack::new(hero, foe)
    });
}

#[test]
fn a_poisoner_who_has_died_gets_the_kill() {
    let mut sim = Sim::new();
    let spider = sim.spawn(BuiltIn::fighter("giant spider"));
    let hero = sim.spawn((Fighter::default(), Health::new(14.0)));
    sim.ask(Attack::new(spider, hero).forced().scaled(2.0));
    assert_eq!(sim.one::<EffectStarted>().source, Some(spider));
    sim.ask(Harm::new(spider, 100.0));
    sim.despawn(spider);
    sim.turns(50);
    let died = sim.take::<Died>()[1];
    assert_eq!((died.entity, died.killer, died.kind), (hero, Some(spider), Some(HarmKind::Effect)));
    assert_eq!(sim.one::<EffectEnded>().cause, EffectEnd::Death);
}

#[test]
fn a_ring_counts_at_once_and_in_a_pause_and_a_potion_needs_no_pain() {
    let mut game = Game::new(HUNT);
    let hunter = game.fighter("hunter");
    let dexterity = |game: &Game| game.sheet(hunter).arm(Limb::RIGHT_ARM).dexterity;
    assert_eq!(dexterity(&game), 16);
    game.remove::<Pain>(hunter);
    game.ask(UseDose::new(hunter, "thunderbolt"));
    assert_eq!((strength(&game, hunter), game.get::<Arms>(hunter).right.strength), (21, 15));
    game.turns(10);
    assert_eq!(game.get::<Effects>(hunter).get("might").unwrap().seconds_left, Some(20.0));

    game.set_paused(true);
    let ring = game.item(hunter, Slot::RIGHT_RING).unwrap();
    game.remove::<EquippedBy>(ring);
    assert_eq!(dexterity(&game), 14);
    game.set_paused(false);
    game.frames(2);
    assert_eq!(game.one::<EffectEnded>().cause, EffectEnd::TakenOff);
}

#[test]
fn a_stun_from_code_ends_a_swing_and_a_timed_shield_fades() {
    let mut sim = Sim::new();
    let stun = Effect::lasting(2.0).with(|it| it.conditions.helpless = true);
    sim.rules::<Definitions>().define_effect("stun", stun).unwrap();
    let [hero, foe] = [(); 2].map(|()| sim.spawn((swordsman(), Quen::new(9.0).for_seconds(1.5))));
    sim.write(Swing::new(hero).timed_by_game());
    sim.ask(ModifyEffects::add(hero, "stun"));
    sim.ask(Attack::new(hero, foe));
    assert!(sim.refusals() == [Refusal::ActorHelpless] && !sim.has::<Swinging>(hero));
    sim.turns(1);
    assert_eq!(sim.get::<Quen>(foe).remaining(), 9.0);
    sim.turns(1);
    assert!(sim.get::<Quen>(foe).remaining() == 0.0 && sim.odds(Attack::new(hero, foe)).is_ok());
}

#[test]
fn requests_keep_their_order_and_refusals_say_why() {
    let mut game = Game::new(HUNT);
    let ([hero, skeleton], rock) =
        (["human", "skeleton"].map(|it| game.fighter(it)), game.spawn(()));
    for _ in 0..4 {
        game.write(ModifyEffects::add(hero, "bleeding"));
    }
    game.write(ModifyEffects::add(hero, "might"));
    game.write(ModifyEffects::remove(hero, "might"));
    game.write(ModifyEffects::remove(hero, "might"));
    game.write(ModifyEffects::add(hero, "mihgt"));
    game.write(ModifyEffects::add(skeleton, "bleeding"));
    game.ask(ModifyEffects::add(rock, "might"));
    let active =
        Vec::from_iter(game.get::<Effects>(hero).iter().map(|it| (it.name.text(), it.stacks)));
    assert_eq!(active, [("bleeding", 3)]);
    use Refusal::*;
    assert_eq!(game.refusals(), [NoSuchEffect, UnknownEffect, Immune, NoHealth]);
}

#[test]
fn a_pool_gets_its_creature_back_clean() {
    let mut sim = Sim::new();
    let vigour =
        Effect::lasting(9.0).with(|it| (it.add.max_health, it.pain.sensitivity) = (13.0, 1.0));
    sim.rules::<Definitions>().define_effect("vigour", vigour).unwrap();
    let [wiped, killed] = [(); 2].map(|()| sim.spawn((Health::default(), Pain::default())));
    sim.add_observer(|died: On<Died>, mut commands: Commands| {
        _ = commands.entity(died.entity).insert(Disabled)
    });
    sim.write(ModifyEffects::add(wiped, "vigour"));
    sim.ask(ModifyEffects::add(killed, "vigour"));
    assert_eq!(sim.health(wiped), 50.0);
    sim.remove::<Effects>(wiped);
    sim.ask(Harm::new(killed, 99.0));
    sim.ask(Revive::new(killed, 1.0));
    sim.remove::<Disabled>(killed);
    for creature in [wiped, killed] {
        assert_eq!(
            (sim.health(creature), sim.get::<Pain>(creature).effective_sensitivity()),
            (37.0, 1.0)
        );
    }
}

#[test]
fn of_two_files_that_disagree_the_same_one_wins_in_either_order() {
    let texts = [3, 8]
        .map(|add| format!(r#"(version: 1, effects: {{ "disputed": (add: (strength: {add})) }})"#));
    let strengths = [[0, 1], [1, 0]].map(|[first, second]| {
        let mut game = Game::new(&texts[first]);
        let _second = game.rules::<Assets<MettleFile>>().add(MettleFile(parse(&texts[second])));
        let hero = game.fighter("human");
        game.frames(2);
        game.ask(ModifyEffects::add(hero, "disputed"));
        strength(&game, hero)
    });
    assert!(strengths[0] == strengths[1] && strengths[0] > 10);
    assert_eq!(logs::about("disputed").len(), 2);
}

#[derive(Clone, Copy, Debug)]
enum Act {
    Add(&'static str),
    Remove(&'static str),
    Turns(u32),
    Wear(bool),
    Reload(u32),
    SaveAndLoad,
}

const EFFECTS: [&str; 3] = ["might", "frailty", "ring"];

fn content(might: u32) -> String {
    format!(
        r#"(version: 1,
        effects: {{
            "might": (seconds: 4, stacks: 3, add: (strength: {might}, max_health: {might})),
            "frailty": (seconds: 7, multiply: (strength: 0.3, endurance: 0.5, max_health: 0.7), pain: (sensitivity: 1)),
            "ring": (add: (agility: {might}), resistances: {{ "fire": 0.5 }}),
        }},
        fighters: {{ "hero": (like: "knight") }})"#
    )
}

fn act() -> impl Strategy<Value = Act> {
    let effect = || prop::sample::select(EFFECTS.to_vec());
    prop_oneof![
        3 => effect().prop_map(Act::Add),
        1 => effect().prop_map(Act::Remove),
        1 => (1..5_u32).prop_map(Act::Turns),
        1 => any::<bool>().prop_map(Act::Wear),
        1 => (1..30_u32).prop_map(Act::Reload),
        1 => Just(Act::SaveAndLoad),
    ]
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn effects_never_touch_what_is_authored(acts in prop::collection::vec(act(), 5..20)) {
        let mut game = Game::new(&content(6));
        let mut hero = game.fighter("hero");
        let authored = |game: &Game, hero| {
            let own = (game.get::<Arms>(hero).clone(), game.get::<Attributes>(hero).clone());
            (own, game.get::<Health>(hero).base_max(), game.get::<Pain>(hero).sensitivity)
        };
        game.update();
        let (first, sheet) = (authored(&game, hero), game.sheet(hero).clone());
        let clean_up = [Act::Wear(false)].into_iter().chain(EFFECTS.map(Act::Remove));
        for act in acts.into_iter().chain(clean_up) {
            match act {
                Act::Add(name) => game.ask(ModifyEffects::add(hero, name)),
                Act::Remove(name) => game.ask(ModifyEffects::remove(hero, name)),
                Act::Turns(count) => game.turns(count),
                Act::Wear(on) => {
                    game.item(hero, Slot::AMULET).into_iter().for_each(|old| game.despawn(old));
                    let worn = bevy_mettle::rules::names::NameList::new(["ring"]);
                    let amulet = Item::default().with(|item| item.worn = worn);
                    if on {
                        game.spawn((amulet, EquippedBy::new(hero, Slot::AMULET)));
                    }
                }
                Act::Reload(might) => game.reload(&content(might)),
                Act::SaveAndLoad => hero = game.save_and_load(hero),
            }
            prop_assert_eq!(&authored(&game, hero), &first);
        }
        prop_assert_eq!(game.sheet(hero), &sheet);
        prop_assert_eq!(game.get::<Health>(hero).max(), 50.0);
        prop_assert!(game.get::<Pain>(hero).modifiers().is_empty());
    }
}

#[test]
fn a_sheet_after_an_effect_is_what_deriving_it_anew_gives() {
    let mut sim = Sim::new();
    let might = Effect::lasting(60.0).with(|it| it.add.strength = 6.0);
    let vigour = Effect::lasting(60.0).with(|it| it.add.endurance = 10.0);
    let knight = sim.spawn(BuiltIn::fighter("knight"));
    for (name, effect) in [("might", might), ("vigour", vigour)] {
        sim.rules::<Definitions>().define_effect(name, effect).unwrap();
        for change in [ModifyEffects::add, ModifyEffects::remove, ModifyEffects::add] {
            sim.frames(2);
            let before = sim.sheet(knight).clone();
            sim.ask(change(knight, name));
            let after = sim.sheet(knight).clone();
            assert!(after != before && (after.body == before.body) == (name == "might"));
            sim.ask(Refresh(knight));
            assert_eq!(*sim.sheet(knight), after);
        }
    }
}

#[test]
fn a_worn_effect_that_found_no_room_starts_once_there_is_some() {
    let mut sim = Sim::new();
    let hero = sim.spawn(Fighter::default());
    let names = Vec::from_iter((0..=Effects::MOST).map(|number| format!("crowded {number}")));
    for name in &names {
        sim.rules::<Definitions>().define_effect(name, Effect::default()).unwrap();
    }
    names[1..].iter().for_each(|name| sim.write(ModifyEffects::add(hero, &**name)));
    sim.frames(1);
    let ring = Item::default()
        .with(|ring| ring.worn = bevy_mettle::rules::names::NameList::new([&*names[0]]));
    sim.spawn((ring, EquippedBy::new(hero, Slot::RIGHT_RING)));
    sim.frames(3);
    assert!(sim.get::<Effects>(hero).get(&*names[0]).is_none());
    sim.ask(ModifyEffects::remove(hero, &*names[1]));
    sim.frames(1);
    assert!(sim.get::<Effects>(hero).get(&*names[0]).is_some());
}

#[test]
fn a_sheet_is_of_one_piece_when_an_effect_starts_in_the_tick_of_an_edit() {
    let mut sim = Sim::new();
    let might = Effect::lasting(60.0).with(|it| it.add.strength = 6.0);
    sim.rules::<Definitions>().define_effect("might", might).unwrap();
    let hero = sim.spawn((Fighter::default(), Health::new(100.0), Wounds::default()));
    sim.write(ModifyEffects::add(hero, "venom"));
    sim.ask(Harm::new(hero, 50.0).on(BodyPart::RIGHT_ARM));
    let state = |sim: &Sim| sim.sheet(hero).body.part(BodyPart::RIGHT_ARM).state;
    assert_eq!(state(&sim), LimbState::Unusable);

    let mend = |mut all: Query<&mut Wounds>| all.iter_mut().for_each(|mut it| *it = default());
    sim.add_systems(FixedUpdate, mend.in_set(MettleSystems::EditHarm));
    sim.ask(ModifyEffects::add(hero, "might"));
    assert_eq!((strength(&sim, hero), state(&sim)), (16, LimbState::Usable));
}

#[test]
fn one_who_dies_as_an_effect_ends_loses_its_timed_effects() {
    let mut sim = Sim::new();
    let numbness = Effect::default().with(|it| it.pain.death_threshold = 1000.0);
    sim.rules::<Definitions>().define_effect("numbness", numbness).unwrap();
    let hero = sim.spawn((Health::new(100.0), Pain::default()));
    sim.write(ModifyEffects::add(hero, "venom"));
    sim.ask(ModifyEffects::add(hero, "numbness"));
    sim.ask(Harm::pain(hero, 900.0));
    sim.frames(2);
    assert!(!sim.has::<Dead>(hero));
    sim.ask(ModifyEffects::remove(hero, "numbness"));
    sim.frames(1);
    assert!(sim.has::<Dead>(hero) && sim.get::<Effects>(hero).is_empty());
}

#[test]
fn redefining_a_running_effect_marks_its_bearers_effects_as_changed() {
    let mut sim = Sim::new();
    let victim = sim.spawn(Health::new(100.0));
    sim.ask(ModifyEffects::add(victim, "venom"));
    let changed =
        |sim: &Sim| sim.world().entity(victim).get_ref::<Effects>().unwrap().last_changed();
    let before = changed(&sim);
    sim.frames(2);
    assert_eq!(changed(&sim), before);
    sim.rules::<Definitions>().define_effect("venom", Effect::lasting(2.0)).unwrap();
    sim.frames(1);
    assert_ne!(changed(&sim), before);
    assert_eq!(sim.get::<Effects>(victim).get("venom").unwrap().seconds_left, Some(2.0));
}
