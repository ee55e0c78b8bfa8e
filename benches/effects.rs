//! A bonus to strength that comes and goes, beside bevy_gauge; and effects that only run.

use bevy::prelude::*;
use bevy_gauge::prelude::{AttributesMut, AttributesPlugin};
use bevy_mettle::{action::*, prelude::*};
use mettle_bench::{median, spawn_armoured_fighter, ticking_app, time};

const FIGHTERS: usize = 10_000;
const ROUNDS: usize = 15;
const BONUS: f32 = 6.0;

#[derive(Message)]
struct Buff {
    target: Entity,
    on: bool,
}

fn buff_with_gauge(mut buffs: MessageReader<Buff>, mut attributes: AttributesMut) {
    for &Buff { target, on } in buffs.read() {
        if on {
            attributes.add_modifier(target, "Strength", BONUS);
        } else {
            attributes.remove_modifier(target, "Strength", &BONUS.into());
        }
    }
}

fn army() -> (App, Vec<Entity>) {
    let mut app = ticking_app();
    app.add_plugins(MettlePlugins::default());
    let might = Effect::lasting(1e6).with(|might| might.add.strength = BONUS.into());
    let defined = app.world_mut().resource_mut::<Definitions>().define_effect("might", might);
    defined.expect("its values are in range");
    let fighters = (0..FIGHTERS).map(|_| spawn_armoured_fighter(app.world_mut())).collect();
    (0..3).for_each(|_| app.update());
    (app, fighters)
}

/// Nanoseconds a fighter, of the ticks that add and remove a bonus, and of one after each.
fn add_and_remove(app: &mut App, fighters: &[Entity], ask: fn(&mut World, Entity, bool)) -> f64 {
    let ticks = [true, false].map(|on| {
        fighters.iter().for_each(|&fighter| ask(app.world_mut(), fighter, on));
        time(|| (0..2).for_each(|_| app.update()))
    });
    ticks.iter().sum::<f64>() / FIGHTERS as f64
}

fn ask_mettle(world: &mut World, fighter: Entity, on: bool) {
    let change = if on { ModifyEffects::add } else { ModifyEffects::remove };
    world.write_message(change(fighter, "might"));
}

fn main() {
    let ((mut mettle, fighters), mut gauge) = (army(), ticking_app());
    gauge
        .add_plugins(AttributesPlugin)
        .add_message::<Buff>()
        .add_systems(FixedUpdate, buff_with_gauge);
    let mut gauged =
        || gauge.world_mut().spawn(bevy_gauge::attributes! { "Strength" => 18.0 }).id();
    let gauged: Vec<_> = (0..FIGHTERS).map(|_| gauged()).collect();
    let (mut ours, mut theirs): (Vec<_>, Vec<_>) = (0..ROUNDS)
        .map(|_| {
            let ask_gauge =
                |world: &mut World, target, on| _ = world.write_message(Buff { target, on });
            (
                add_and_remove(&mut mettle, &fighters, ask_mettle),
                add_and_remove(&mut gauge, &gauged, ask_gauge),
            )
        })
        .unzip();
    println!("A bonus to strength, added and removed, on {FIGHTERS} fighters");
    println!("  with a new sheet each time {:>8.0} ns a fighter", median(&mut ours));
    println!("  in bevy_gauge              {:>8.0} ns a fighter", median(&mut theirs));

    fighters.iter().for_each(|&fighter| ask_mettle(mettle.world_mut(), fighter, true));
    mettle.update();
    let sheet = mettle.world().get::<CombatSheet>(fighters[0]).expect("it is a fighter");
    assert_eq!(sheet.arm(Limb::RIGHT_ARM).strength, 18 + BONUS as u32);
    println!("A tick in which no effect is due");
    for (label, mut app) in [("with no effect", army().0), ("with one running", mettle)] {
        let mut ticks: Vec<_> = (0..200).map(|_| time(|| app.update()) / FIGHTERS as f64).collect();
        println!("  {label:<27}{:>8.1} ns a fighter", median(&mut ticks));
    }
}
