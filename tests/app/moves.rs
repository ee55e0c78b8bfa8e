//! Rolls, casts, drinks, shots and charged blows, in a world with physics.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_mettle::{action::*, prelude::*, swing::Phase};

use super::{
    engine::*,
    falls::{Kind, Lab},
};
use crate::{
    content::{PLAYER, parse},
    sim::*,
};

/// A floor that ends 20 m ahead, and the player on it, who faces −Z.
fn yard_at(view: View, hertz: f32) -> (Lab, Entity) {
    let (mut lab, file) = (Lab::at(Kind::Dynamic, hertz, 1).seen_from(view), parse(PLAYER));
    lab.insert_resource(file.rules().melee.clone()).insert_resource(file.rules().real_time.clone());
    lab.insert_resource(TurnClock::default());
    lab.rules::<Definitions>().set_file("player", file.definitions());
    lab.block([-50.0, -1.0, -20.0], [50.0, 0.0, 50.0]);
    let (hero, spec) = (lab.body([0.0; 3]), file.fighter("player").unwrap());
    lab.insert(
        hero,
        (swordsman(), Health::new(100.0), Poise::new(20.0), spec.inventory.clone().unwrap()),
    );
    lab.run(0.2);
    (lab, hero)
}

fn yard() -> (Lab, Entity) {
    yard_at(View::Above, 64.0)
}

/// One who takes every blow, and faces the origin.
fn post(lab: &mut Lab, x: f32, z: f32) -> Entity {
    let pose = facing(at(x, 0.9, z), vec3(-x, 0.0, -z));
    let open = Guard::new(Decision::Never, Decision::Never);
    lab.spawn((dummy(), open, scenery(), capsule(0.5, 0.4), pose))
}

fn make(lab: &mut Lab, fighter: Entity, name: &str, seconds: f32) {
    lab.write(Swing::new(fighter).with_move(name));
    lab.run(seconds);
}

fn place(lab: &Lab, body: Entity) -> Vec3 {
    lab.place(body).with_y(0.0)
}

fn flasks(lab: &Lab, hero: Entity) -> u32 {
    lab.get::<Inventory>(hero).dose_count("flask")
}

#[test]
fn a_roll_is_as_long_and_as_safe_at_any_tick_rate() {
    for hertz in [30.0, 64.0, 144.0] {
        let (mut lab, hero) = yard_at(View::Front, hertz);
        let trap = lab.spawn(());
        lab.write(Swing::new(hero).with_move("roll").toward(Vec3::new(2.0, 5.0, 0.0)));
        lab.run_with(1.0, |lab| lab.write(Attack::new(trap, hero).with_values(1e6, 0.0).forced()));
        let dodged = lab.take::<Struck>().iter().filter(|it| it.outcome == Outcome::Dodged).count();
        assert_near(dodged as f32 / hertz, 0.35, hertz.recip());
        assert_near(place(&lab, hero).distance(Vec3::X * 3.0), 0.0, 0.1);
        assert_near(lab.velocity(hero).length(), 0.0, 0.05);
    }
}

#[test]
fn a_roll_into_a_wall_stops_there() {
    let (mut lab, hero) = yard();
    lab.block([-5.0, 0.0, -1.6], [5.0, 3.0, -1.5]);
    make(&mut lab, hero, "roll", 1.5);
    assert_near(place(&lab, hero).z, -1.1, 0.05);
}

#[test]
fn a_roll_off_a_ledge_is_a_fall_and_one_in_the_air_softens_it() {
    for (rolls_again, landing) in [(false, Landing::Plain), (true, Landing::Roll)] {
        let (mut lab, hero) = yard_at(View::Side, 64.0);
        lab.floor(-8.0);
        lab.shift(hero, |place| place.z = -19.0);
        lab.write(Swing::new(hero).with_move("roll"));
        lab.fall_to(hero, -6.0);
        if rolls_again {
            lab.write(Swing::new(hero).with_move("roll"));
        }
        lab.run(1.0);
        let landed = lab.landings(hero)[0];
        assert_near(landed.height, 8.0, 0.1);
        assert_eq!(landed.landing, landing);
        assert!(rolls_again || lab.health(hero) < 100.0);
    }
}

#[test]
fn a_roll_that_is_cut_short_stops() {
    let (mut lab, hero) = yard();
    make(&mut lab, hero, "roll", 0.15);
    lab.write(ForceStagger::new(hero, 2.5));
    lab.run(2.4);
    assert!(lab.has::<Staggered>(hero) && place(&lab, hero).length() < 1.3);
    assert_eq!(lab.one::<WasStaggered>().cause, StaggerCause::Forced);
    lab.run(0.2);
    assert!(!lab.has::<Staggered>(hero));
}

#[test]
fn a_fighter_does_one_thing_at_a_time_and_each_refusal_says_why() {
    let (mut lab, hero) = yard();
    make(&mut lab, hero, "quen", 0.1);
    make(&mut lab, hero, "drink", 1.0);
    assert_eq!(lab.get::<Quen>(hero).remaining(), 20.0);
    assert_near(lab.get::<Cooldowns>(hero).seconds_left("quen"), 1.9, 0.05);
    make(&mut lab, hero, "quen", 2.0);
    lab.edit::<Stamina>(hero).spend(u32::MAX);
    make(&mut lab, hero, "quen", 0.1);
    lab.remove::<Inventory>(hero);
    make(&mut lab, hero, "drink", 0.1);
    lab.ask(Swing::new(hero).with_move("roll").toward(Vec3::NAN));
    use Refusal::*;
    assert_eq!(lab.refusals(), [TooSoon, CoolingDown, NoStamina, NoDose, SenselessValue]);
    assert_eq!(lab.cues(), [Cue::ShieldCast]);
}

#[test]
fn a_drink_is_taken_once_or_not_at_all() {
    let (mut lab, hero) = yard();
    lab.ask(Harm::new(hero, 10.0));
    make(&mut lab, hero, "drink", 0.7);
    lab.write(Harm::new(hero, 60.0));
    lab.run(2.0);
    assert_eq!((flasks(&lab, hero), lab.health(hero)), (3, 30.0));

    make(&mut lab, hero, "drink", 0.7);
    let before = lab.save(&[hero], &[]);
    lab.run(0.2);
    let after = lab.save(&[hero], &[]);
    for save in [before, after] {
        lab.load(&save, &mut [(hero, hero)].into_iter().collect());
        lab.run(2.0);
        assert_eq!((flasks(&lab, hero), lab.health(hero)), (2, 80.0));
    }
}

#[test]
fn a_held_blow_grows_until_it_is_released_or_full() {
    let rolled = |held: Option<f32>| {
        let (mut lab, hero) = yard();
        lab.insert(hero, (Arms::both(60, 10), Dice::seeded(1)));
        post(&mut lab, 0.0, -1.2);
        lab.ask(Swing::new(hero).with_move("overhead").held());
        let wind_up = lab.get::<Swinging>(hero).seconds_until_active();
        lab.run(held.map_or(0.0, |held| wind_up + held));
        lab.write(SwingSignal::Land(hero));
        lab.run(wind_up - 0.05);
        let early = lab.take::<Struck>();
        assert_eq!(early.is_empty(), held.is_none(), "letting go shortens no wind-up");
        lab.run(1.0);
        [early, lab.take()].concat()[0].rolled as f32
    };
    let plain = rolled(None);
    assert_near(rolled(Some(0.5)) / plain, 1.5, 0.08);
    assert_near(rolled(Some(3.0)) / plain, 2.0, 0.08);
}

#[test]
fn an_unstoppable_move_takes_no_poise_and_no_push() {
    let (mut lab, hero) = yard();
    make(&mut lab, hero, "overhead", 0.1);
    lab.ask(Blast::new("nova", seen(Vec3::new(1.0, 0.9, 0.0))));
    assert!(lab.health(hero) < 80.0 && lab.has::<Swinging>(hero));
    assert_eq!((lab.take::<Pushed>(), lab.get::<Poise>(hero).current()), (vec![], 20.0));
}

#[test]
fn an_active_blow_strikes_each_newcomer_once() {
    let (mut lab, hero) = yard();
    let (first, second) = (post(&mut lab, 0.5, -1.2), post(&mut lab, -0.5, -9.0));
    make(&mut lab, hero, "slash", 0.28);
    assert_eq!(lab.get::<Swinging>(hero).phase(), Phase::Active);
    lab.shift(second, |place| place.z = -1.2);
    lab.run(1.0);
    assert_eq!(Vec::from_iter(lab.take::<Struck>().iter().map(|it| it.target)), [first, second]);
    assert_eq!(lab.one::<Swung>().targets, 1);
}

#[test]
fn a_bonus_counts_in_the_blow_and_in_its_odds() {
    let (mut lab, hero) = yard();
    lab.insert(hero, Arms::both(60, 10));
    let foe = post(&mut lab, 0.0, -1.2);
    let measure = |lab: &mut Lab| {
        lab.insert(hero, Dice::seeded(1));
        lab.update();
        let odds = lab.odds(Attack::new(hero, foe).with_move("slash")).unwrap();
        make(lab, hero, "slash", 1.0);
        Vec2::new(odds.expected_damage as f32, lab.one::<Struck>().rolled as f32)
    };
    let plain = measure(&mut lab);
    lab.turn_to(foe, Vec3::NEG_Z);
    assert!((measure(&mut lab) / plain).abs_diff_eq(Vec2::splat(3.0), 0.15));
    lab.write(ForceStagger::new(foe, 5.0));
    assert!((measure(&mut lab) / plain).abs_diff_eq(Vec2::splat(6.0), 0.3));
    assert_eq!(lab.odds(Attack::new(hero, foe).with_move("roll")), Err(Refusal::NotAnAttack));
}

#[test]
fn a_move_looses_a_missile_that_the_plugin_flies_and_despawns() {
    let (mut lab, hero) = yard_at(View::Front, 64.0);
    let foe = post(&mut lab, 7.0, 0.0);
    lab.write(Swing::new(hero).with_move("shoot").toward(Vec3::X));
    lab.run(1.0);
    let arrow = lab.all::<With<Missile>>()[0];
    assert_near(lab.place(arrow).x, 3.5, 0.6);
    // A save needs no `Transform` to go on with it.
    let save = lab.save(&[arrow], &[]);
    lab.despawn(arrow);
    lab.load(&save, &mut [(hero, hero)].into_iter().collect());
    lab.run(0.5);
    let landed = lab.one::<MissileLanded>();
    assert_eq!((landed.met, landed.outcome), (foe, Some(Outcome::Hit)));
    assert_near(landed.place.y, 0.9 - 9.81 / 2.0 * (6.6_f32 / 35.0).powi(2), 0.03);

    lab.write(Swing::new(hero).with_move("shoot").toward(Vec3::Y));
    lab.run(2.0);
    assert_eq!(lab.all::<With<Missile>>().len(), 1);
    lab.run(2.5);
    assert!(lab.all::<With<Missile>>().is_empty() && !lab.exists(landed.entity));
}

#[test]
fn a_moves_blast_spares_its_fighter_and_passes_one_who_rolls() {
    let (mut lab, hero) = yard();
    let (foe, nimble) = (post(&mut lab, 2.0, 0.0), post(&mut lab, -2.0, 0.0));
    make(&mut lab, hero, "nova", 1.2);
    make(&mut lab, nimble, "roll", 1.0);
    assert_eq!((lab.one::<Harmed>().target, lab.one::<Pushed>().entity), (foe, foe));
}

#[test]
fn an_oil_starts_cuts_that_build_up() {
    let (mut lab, hero) = yard();
    lab.insert(hero, Arms::both(30, 10));
    let foe = post(&mut lab, 0.0, -1.2);
    make(&mut lab, hero, "oil", 1.5);
    (0..3).for_each(|_| make(&mut lab, hero, "slash", 0.8));
    assert_eq!(lab.get::<Effects>(foe).get("cut").unwrap().stacks, 3);
    make(&mut lab, hero, "slash", 0.8);
    assert_eq!(Vec::from_iter(lab.get::<Effects>(foe).iter().map(|it| it.name.text())), ["torn"]);
}

#[test]
fn a_hazard_keeps_its_effect_on_whoever_is_in_it() {
    let (mut lab, hero) = yard();
    lab.rules::<Definitions>().define_effect("mired", Effect::default()).unwrap();
    let [pit, _] = ["burning", "mired"].map(|name| {
        lab.spawn((
            Hazard::new(name),
            scenery(),
            cuboid(1.0, 0.2, 1.0),
            Sensor,
            Transform::default(),
        ))
    });
    lab.run(3.5);
    assert_eq!((lab.take::<EffectStarted>().len(), lab.health(hero)), (2, 82.0));
    assert_eq!(lab.take::<Harmed>()[0].source, Some(pit));
    make(&mut lab, hero, "roll", 0.5);
    assert_eq!(lab.get::<Effects>(hero).iter().count(), 1);
    lab.run(0.7);
    assert!(lab.get::<Effects>(hero).is_empty());
}

#[test]
fn a_guard_is_down_in_a_move_and_comes_back_with_no_new_parry() {
    let (mut lab, hero) = yard();
    let foe = post(&mut lab, 0.0, -5.0);
    lab.insert(hero, Guard::new(Decision::Never, Decision::Always).with(|it| it.parry = 0.15));
    lab.write(Swing::new(hero).with_move("slash"));
    let strike = |lab: &mut Lab| {
        lab.ask(Attack::new(foe, hero).with_values(10.0, 2.0));
        let struck = lab.one::<Struck>();
        (struck.outcome == Outcome::Parried, struck.blocked() > 0)
    };
    assert_eq!(strike(&mut lab), (false, false));
    lab.run(0.72);
    assert_eq!(strike(&mut lab), (false, true));
}

#[test]
fn a_move_outlasts_its_definition_but_not_a_pool() {
    let (mut lab, hero) = yard();
    make(&mut lab, hero, "shoot", 0.1);
    lab.insert_resource(Definitions::default());
    lab.run(1.5);
    assert!(lab.one::<Swung>().with_move.is_some() && lab.all::<With<Missile>>().is_empty());

    make(&mut lab, hero, "roll", 0.2);
    lab.insert(hero, Disabled);
    lab.run(0.2);
    lab.remove::<Disabled>(hero);
    lab.run(0.1);
    assert!(!lab.has::<Swinging>(hero) && lab.velocity(hero).length() < 0.1);
}

#[test]
fn what_an_observer_of_a_swing_commands_is_done_before_the_next_swing_is_shown() {
    #[derive(Component)]
    struct Token;

    let mut sim = Sim::new();
    let [first, second, third] = [(); 3].map(|()| sim.spawn(swordsman()));
    sim.add_observer(move |add: On<Add, Swinging>, held: Query<&Token>, mut commands: Commands| {
        if held.is_empty() {
            commands.entity(add.entity).insert(Token);
            commands.entity(second).despawn();
        }
    });
    [first, second, third].into_iter().for_each(|one| sim.write(Swing::new(one)));
    sim.frames(1);
    assert_eq!(sim.all::<With<Token>>(), [first]);
    assert!(sim.has::<Swinging>(third) && !sim.exists(second));
}
