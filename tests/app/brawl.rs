//! A seeded brawl with falls, swings, medicine and breaking weapons.

use std::{hash::Hasher, time::Duration};

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*, time::TimeUpdateStrategy};
use bevy_mettle::{
    prelude::*,
    rules::dice::{Generator, Roll},
};
use bevy_rapier3d::prelude::*;
use fnv::FnvHasher;

const TICKS: u32 = 10_000;
const FIGHTERS: u32 = 8;

/// The hash of every tick's state, and how much went on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Summary {
    pub hash: u64,
    pub falls: usize,
    pub doses: usize,
    pub breaks: usize,
    pub lootings: usize,
}

#[derive(Resource)]
struct Brawl {
    tick: u32,
    dice: Generator,
    fighters: Vec<Entity>,
    summary: Summary,
}

fn brittle_sword() -> impl Bundle {
    (
        Weapon::default().with(|weapon| weapon.damage = Some(9.0)),
        Item::default().with(|item| item.strength = Some(2.0)),
    )
}

fn direct(
    mut brawl: ResMut<Brawl>,
    mut places: Query<&mut Transform>,
    held: Query<&Equipment>,
    mut commands: Commands,
) {
    let Brawl { dice, fighters, .. } = &mut *brawl;
    let [one, other] = [(); 2].map(|()| fighters[dice.below(FIGHTERS.into()) as usize]);
    match dice.below(200) {
        0..30 => _ = commands.write_message(Attack::new(one, other)),
        30..36 => _ = commands.write_message(Swing::new(one)),
        36..38 => places.get_mut(one).unwrap().translation.y = 4.0 + dice.below(60) as f32 / 10.0,
        38..40 => _ = commands.write_message(UseDose::new(one, "painkiller")),
        40 => _ = commands.write_message(Treat::new(one, Medicine::stimulant())),
        41..43 => _ = commands.write_message(Revive::new(one, 1.0)),
        43 => _ = commands.entity(one).insert(Quen::new(10.0).lasting(20)),
        44 => {
            held.iter_descendants::<Equipment>(one)
                .for_each(|item| commands.entity(item).despawn());
            commands.spawn((brittle_sword(), EquippedBy::new(one, Slot::RIGHT_HAND)));
        }
        _ => {}
    }
}

fn observe(
    mut brawl: ResMut<Brawl>,
    fighters: Query<(
        &Health,
        &Pain,
        &Quen,
        &Stamina,
        &Inventory,
        &CombatSheet,
        &FallTracker,
        &Transform,
    )>,
    (mut harms, mut treatments): (MessageReader<Harmed>, MessageReader<Treated>),
    (mut damages, mut lootings): (MessageReader<ItemDamaged>, MessageReader<Looted>),
) {
    let Brawl { tick, fighters: order, summary, .. } = &mut *brawl;
    *tick += 1;
    if *tick > TICKS {
        return;
    }
    let mut hasher = FnvHasher::with_key(summary.hash);
    for (health, pain, quen, stamina, inventory, sheet, tracker, transform) in
        fighters.iter_many(&*order)
    {
        let figures = [
            health.current().into(),
            pain.level().into(),
            quen.remaining().into(),
            tracker.height().into(),
            transform.translation.y.into(),
            stamina.current().into(),
            inventory.coins() as f64,
            pain.is_blacked_out().into(),
            sheet.arm(Limb::RIGHT_ARM).damage,
        ];
        figures.iter().for_each(|figure| hasher.write(&figure.to_le_bytes()));
    }
    summary.hash = hasher.finish();
    summary.falls += harms.read().filter(|harmed| harmed.kind == HarmKind::Fall).count();
    summary.doses += treatments.read().count();
    summary.breaks += damages.read().filter(|damaged| damaged.broke).count();
    summary.lootings += lootings.read().count();
}

/// Which of Bevy's executors runs the systems.
#[derive(Clone, Copy, PartialEq)]
pub enum Threads {
    One,
    Many,
}

/// Runs the brawl, spawning and despawning `clutter` unrelated entities in each frame.
pub fn run(frame_rate: f64, clutter: usize, threads: Threads) -> Summary {
    let mut app = App::new();
    app.insert_resource(TimestepMode::Fixed { dt: 1.0 / 64.0, substeps: 1 })
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            frame_rate.recip(),
        )))
        .add_plugins((
            MinimalPlugins,
            TransformPlugin,
            RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(),
            MettlePlugins::default(),
        ))
        .add_systems(
            FixedUpdate,
            (direct.before(PhysicsSet::SyncBackend), observe.after(MettleSystems::Resolve)),
        );
    let world = app.world_mut();
    if threads == Threads::One {
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
    world.spawn((Collider::cuboid(50.0, 1.0, 50.0), Transform::from_xyz(0.0, -1.0, 0.0)));
    let fighters = (0..FIGHTERS).map(|index| {
        world.spawn_batch(vec![Name::new("clutter"); clutter]);
        let body = (
            RigidBody::Dynamic,
            LockedAxes::ROTATION_LOCKED,
            Collider::capsule_y(0.5, 0.4),
            Transform::from_xyz(0.0, 1.0, 1.2 * index as f32),
        );
        let kit = Inventory::new(100, 0).with_doses(Medicine::painkiller(), 10);
        let life = (
            Fighter::default(),
            Pain::default(),
            Quen::default(),
            Training::default(),
            FallTracker::default(),
        );
        world
            .spawn((
                body,
                life,
                kit,
                Faction(index % 3),
                Looter::new(30),
                equipment![Slot::RIGHT_HAND => brittle_sword()],
            ))
            .id()
    });
    let brawl = Brawl {
        tick: 0,
        dice: Generator::new(5),
        fighters: fighters.collect(),
        summary: default(),
    };
    app.insert_resource(brawl);

    let mut litter = Vec::new();
    while app.world().resource::<Brawl>().tick < TICKS {
        let world = app.world_mut();
        litter.extend(
            (0..clutter).map(|_| world.spawn((Health::default(), Transform::default())).id()),
        );
        litter.drain(..litter.len().saturating_sub(7)).for_each(|old| _ = world.despawn(old));
        app.update();
    }
    app.world().resource::<Brawl>().summary
}
