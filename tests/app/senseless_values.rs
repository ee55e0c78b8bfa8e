//! Whatever a game, a file or the inspector hands over.

use bevy::{ecs::component::Mutable, prelude::*};
use bevy_mettle::{
    prelude::*,
    rules::tunable::{Tunable, Value},
};

use crate::{
    falls::{Kind, Lab},
    logs,
    sim::*,
};

#[test]
fn senseless_harm_is_refused_with_one_warning() {
    let mut sim = Sim::new();
    let hero = sim.spawn((
        Name::new("oddly harmed"),
        Health::new(50.0).with_current(30.0),
        Pain::default(),
        Quen::new(5.0),
    ));
    for points in [f32::NAN, f32::INFINITY, -5.0, f32::NAN] {
        sim.ask(Harm::new(hero, points));
        assert_eq!(sim.refusals(), [Refusal::SenselessValue]);
    }
    assert_eq!(
        (sim.health(hero), sim.pain(hero), sim.get::<Quen>(hero).remaining()),
        (30.0, 0.0, 5.0)
    );
    assert!(matches!(&logs::about("oddly harmed")[..], [warning] if warning.contains("NaN")));
}

#[test]
fn a_cursed_weapon_does_not_heal() {
    let mut sim = Sim::new();
    let cursed =
        (Name::new("cursed blade"), sword(), Item::default().with(|item| item.enchantment = -50));
    let hero = sim.spawn((Fighter::default(), equipment![Slot::RIGHT_HAND => cursed]));
    let troll = sim.spawn((Fighter::default(), Health::new(50.0).with_current(30.0)));
    for strength in 10..20 {
        sim.edit::<Arms>(hero).right.strength = strength;
        sim.ask(Attack::new(hero, troll).with_arm(Limb::RIGHT_ARM).forced());
        assert_eq!(sim.refusals(), [Refusal::NoArmAble]);
    }
    // No arm stands between such damage and the strike when an attack brings it along.
    sim.rules::<MeleeRules>().strike.extra_damage = 0;
    sim.rules::<MeleeRules>().strike.critical_one_in = 0;
    sim.ask(Attack::new(hero, troll).with_values(10.0, -50.0).forced());
    assert_eq!((sim.one::<Struck>().outcome, sim.health(troll)), (Outcome::Absorbed, 30.0));
    assert!(matches!(&logs::about("cursed blade")[..], [warning] if warning.contains("-50")));
}

#[test]
fn a_maximum_health_of_zero_is_named_once() {
    let mut sim = Sim::new();
    let husk = sim.spawn((Name::new("husk"), Health::new(0.0), Pain::default()));
    (0..3).for_each(|_| sim.ask(Harm::new(husk, 1.0)));
    assert_eq!((sim.get::<Health>(husk).fraction(), sim.pain(husk)), (0.0, 0.0));
    assert!(matches!(&logs::about("husk")[..], [warning] if warning.contains("Health.max is 0")));
}

/// Sets the number at `position` in `tunable`, and counts down past the others.
fn set_number(tunable: &mut dyn Tunable, position: &mut isize, pick: fn(f64, f64) -> f64) {
    tunable.fields(&mut |info, value| {
        let number = pick(info.min, info.max);
        match value {
            Value::Group(group) => return set_number(group, position, pick),
            Value::Number(field) if *position == 0 => field.set(number),
            Value::Optional(field) if *position == 0 => *field = Some(number),
            Value::Table(table) if *position == 0 => table.fill(number as u32),
            _ => {}
        }
        *position -= 1;
    });
}

/// Takes each number of a component or resource to its ends and past them, while a fight goes on.
fn abuse<T: Component<Mutability = Mutable> + Tunable + Clone>(lab: &mut Lab, [a, b]: [Entity; 2]) {
    let holder =
        lab.world_mut().query_filtered::<Entity, With<T>>().iter(lab.world()).next().unwrap();
    let original = lab.get::<T>(holder).clone();
    let picks: [fn(f64, f64) -> f64; 4] =
        [|min, _| min, |_, max| max, |_, _| f64::NAN, |_, _| f64::NEG_INFINITY];
    for position in 0.. {
        for pick in picks {
            for fighter in [a, b] {
                lab.insert(fighter, (Health::default(), Pain::new(20.0), Quen::new(3.0)));
            }
            let (mut edited, mut countdown) = (original.clone(), position);
            set_number(&mut edited, &mut countdown, pick);
            if countdown >= 0 {
                return *lab.edit::<T>(holder) = original;
            }
            *lab.edit::<T>(holder) = edited;
            lab.write(Attack::new(a, b).forced());
            lab.write(Attack::new(b, a));
            lab.write(Swing::new(a));
            lab.write(Harm::fall(a, 8.0));
            lab.write(VisitHospital::new(b));
            lab.turns(1);
            let odds = move |odds: Odds| {
                odds.between(a, b).map_or(0.0, |odds| odds.expected_pain + odds.damage_per_turn)
            };
            let odds =
                bevy::ecs::system::RunSystemOnce::run_system_once(lab.world_mut(), odds).unwrap();
            let state = format!(
                "{odds} {:?}",
                [a, b].map(|one| (
                    lab.get::<Health>(one),
                    lab.get::<Pain>(one),
                    lab.get::<Quen>(one),
                    lab.get::<FallTracker>(one)
                ))
            );
            assert!(
                lab.get::<T>(holder).is_sensible() && !state.contains("NaN"),
                "{}, field {position}: {state}",
                std::any::type_name::<T>()
            );
        }
    }
}

#[test]
fn no_value_of_any_field_panics_or_leaves_nan() {
    let mut lab = Lab::new(Kind::Dynamic);
    let floor = lab.floor(0.0);
    lab.insert(floor, Surface::default());
    let pair = [0.0, -1.2].map(|z| {
        let fighter = lab.body([0.0, 1.0, z]);
        let gear = equipment![Slot::RIGHT_HAND => sword(), Slot::LEFT_HAND => shield(), Slot::RIGHT_GAUNTLET => Armour::default()];
        let needs = (Pain::default(), Quen::default(), Nutrition::default(), Fatigue::default(), Inventory::new(500, 0));
        lab.insert(fighter, (Fighter::default(), Training::default(), needs, Faction(z.to_bits()), gear));
        fighter
    });
    macro_rules! abuse {
        ($($tunable:ty),+) => { $(abuse::<$tunable>(&mut lab, pair);)+ };
    }
    abuse!(
        MeleeRules,
        PainRules,
        FallRules,
        AftermathRules,
        RealTimeRules,
        Surface,
        Item,
        Weapon,
        Armour
    );
    abuse!(
        Arms, Attributes, Body, Skills, Burden, Training, Health, Pain, Quen, Nutrition, Fatigue
    );
    assert!(lab.take::<Struck>().len() > 2000);
}

#[test]
fn with_the_scan_off_a_late_refresh_of_a_creature_or_its_item_still_counts() {
    let mut sim = Sim::new();
    sim.insert_resource(EditScan::Off);
    let hero = sim.spawn((swordsman(), Pain::default()));
    sim.frames(2);
    let sword = sim.item(hero, Slot::RIGHT_HAND).unwrap();
    sim.edit::<Weapon>(sword).damage = Some(50.0);
    sim.edit::<Pain>(hero).sensitivity = f32::NAN;
    sim.frames(2);
    sim.ask(Refresh(sword));
    assert_same(sim.sheet(hero).arm(Limb::RIGHT_ARM).damage as f32, 50.0);
    assert_eq!(sim.get::<Pain>(hero).sensitivity, 1.0);
}

#[test]
fn an_edit_in_mid_tick_is_noticed_though_harm_then_writes_the_same_component() {
    let mut sim = Sim::new();
    let hero = sim.spawn((Name::new("edited in mid-tick"), Health::new(50.0), Pain::default()));
    sim.frames(2);
    let edit = |mut pains: Query<&mut Pain>, pending: Res<PendingHarm>| {
        pains.iter_mut().filter(|_| !pending.is_empty()).for_each(|mut it| it.sensitivity = 101.0);
    };
    sim.add_systems(FixedUpdate, edit.in_set(MettleSystems::EditHarm));
    sim.ask(Harm::new(hero, 0.001));
    sim.frames(1);
    assert!(sim.pain(hero) > 0.0 && sim.get::<Pain>(hero).sensitivity == 100.0);
    logs::assert_one("edited in mid-tick", "sensitivity");
}

#[test]
fn an_edit_in_a_pool_is_clamped_on_return_though_the_pools_marker_was_named_at_startup() {
    #[derive(Component)]
    struct Pooled;

    let mut sim = Sim::built(|app| {
        let name_it = |world: &mut World| world.register_disabling_component::<Pooled>();
        app.add_plugins(MettlePlugins::default()).add_systems(Startup, name_it);
    });
    let fighter = sim.spawn(Fighter::default());
    sim.frames(2);
    sim.insert(fighter, Pooled);
    sim.edit::<Body>(fighter).size = 0;
    sim.frames(2);
    sim.remove::<Pooled>(fighter);
    sim.frames(1);
    assert!(sim.get::<Body>(fighter).size > 0);
}
