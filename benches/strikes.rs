//! A tick in which every fighter strikes a random other, beside two bare subtractions: a hand-written
//! system (the floor) and bevy_gauge.

use bevy::prelude::*;
use bevy_gauge::prelude::{AttributesMut, AttributesPlugin};
use bevy_mettle::{
    prelude::*,
    rules::dice::{Generator, Roll},
};
use mettle_bench::{allocations, median, spawn_armoured_fighter, ticking_app, time};

const SIZES: [usize; 3] = [1000, 10_000, 100_000];
/// The contestants take turns, so that a slow spell of the machine falls on all of them.
const ROUNDS: usize = 8;
const TICKS_A_ROUND: usize = 8;
const WARM_UP_TICKS: usize = 10;

#[derive(Message)]
struct Hit {
    attacker: Entity,
    target: Entity,
}

#[derive(Message)]
#[expect(dead_code, reason = "writing it is the work that is measured")]
struct WasHit {
    hit: Hit,
    left: f32,
}

#[derive(Component)]
struct Life(f32);

fn subtract(
    mut hits: MessageReader<Hit>,
    mut lives: Query<&mut Life>,
    mut outcomes: MessageWriter<WasHit>,
) {
    for &Hit { attacker, target } in hits.read() {
        if let Ok(mut life) = lives.get_mut(target) {
            life.0 -= 1.0;
            outcomes.write(WasHit { hit: Hit { attacker, target }, left: life.0 });
        }
    }
}

fn subtract_with_gauge(
    mut hits: MessageReader<Hit>,
    mut attributes: AttributesMut,
    mut outcomes: MessageWriter<WasHit>,
) {
    for &Hit { attacker, target } in hits.read() {
        let left = attributes.value(target, "Life") - 1.0;
        attributes.set_base(target, "Life", left);
        outcomes.write(WasHit { hit: Hit { attacker, target }, left });
    }
}

struct Contestant {
    app: App,
    fighters: Vec<Entity>,
    request: fn(&mut World, Entity, Entity),
    dice: Generator,
    /// Nanoseconds an attack, for each tick.
    samples: Vec<f64>,
    /// Allocations, for each tick.
    allocations: Vec<f64>,
}

impl Contestant {
    fn new(
        mut app: App,
        count: usize,
        spawn: fn(&mut World) -> Entity,
        request: fn(&mut World, Entity, Entity),
    ) -> Self {
        let fighters = (0..count).map(|_| spawn(app.world_mut())).collect();
        let dice = Generator::new(1);
        let mut ready = Self { app, fighters, request, dice, samples: vec![], allocations: vec![] };
        ready.run(WARM_UP_TICKS);
        Self { samples: vec![], allocations: vec![], ..ready }
    }

    fn bare(mut app: App, count: usize, spawn: fn(&mut World) -> Entity) -> Self {
        app.add_message::<Hit>().add_message::<WasHit>();
        Self::new(app, count, spawn, |world, attacker, target| {
            world.write_message(Hit { attacker, target });
        })
    }

    fn run(&mut self, ticks: usize) {
        let count = self.fighters.len();
        for _ in 0..ticks {
            for (index, &attacker) in self.fighters.iter().enumerate() {
                let other = (index + 1 + self.dice.below(count as u64 - 1) as usize) % count;
                (self.request)(self.app.world_mut(), attacker, self.fighters[other]);
            }
            let before = allocations();
            let nanoseconds = time(|| self.app.update());
            self.allocations.push((allocations() - before) as f64);
            self.samples.push(nanoseconds / count as f64);
        }
    }
}

fn contestants(count: usize) -> [Contestant; 3] {
    let [mut mettle, mut floor, mut gauge] = [(); 3].map(|()| ticking_app());
    mettle.add_plugins(MettlePlugins::default());
    floor.add_systems(FixedUpdate, subtract);
    gauge.add_plugins(AttributesPlugin).add_systems(FixedUpdate, subtract_with_gauge);
    [
        Contestant::new(mettle, count, spawn_armoured_fighter, |world, attacker, target| {
            world.write_message(Attack::new(attacker, target));
        }),
        Contestant::bare(floor, count, |world| world.spawn(Life(1e6)).id()),
        Contestant::bare(gauge, count, |world| {
            world.spawn(bevy_gauge::attributes! { "Life" => 1e6 }).id()
        }),
    ]
}

/// The share of the latest tick's strikes that dealt damage. Each attack must have been one strike.
fn hit_share(mettle: &Contestant) -> f64 {
    let strikes = mettle.app.world().resource::<Messages<Struck>>();
    assert_eq!(strikes.iter_current_update_messages().len(), mettle.fighters.len());
    let hits = strikes.iter_current_update_messages().filter(|struck| struck.damage > 0);
    hits.count() as f64 / mettle.fighters.len() as f64
}

fn main() {
    println!("fighters  strike, ns  floor, ns  gauge, ns  strike/gauge  hits  allocations a tick");

    let ratios = SIZES.map(|count| {
        let mut all = contestants(count);
        for _ in 0..ROUNDS {
            all.iter_mut().for_each(|contestant| contestant.run(TICKS_A_ROUND));
        }
        let (hits, allocations) = (100.0 * hit_share(&all[0]), median(&mut all[0].allocations));
        let [strike, floor, gauge] = all.map(|mut contestant| median(&mut contestant.samples));
        println!(
            "{count:>8}{strike:>12.1}{floor:>11.1}{gauge:>11.1}{:>14.2}{hits:>5.0}%{allocations:>20}",
            strike / gauge
        );
        strike / gauge
    });
    println!("strike/gauge at {}: {:.3}", SIZES[1], ratios[1]);
}
