//! A game with physics in which everyone writes `Swing` in every tick.

use std::borrow::Cow;

use bevy::prelude::*;
use bevy_mettle::{
    action::{Cooldowns, Definitions, Missile, Moves, WasStaggered},
    prelude::*,
    rules::plumbing::{MovePicker, Mover, Pace},
};

use super::{Story, matchups::Matchup};
use crate::{engine, sim::Sim};

#[derive(Component)]
struct Masher {
    picker: MovePicker,
    enemies: Vec<Entity>,
    /// The position of its target among those.
    target: usize,
    is_out: bool,
}

/// Everyone, in the order of their numbers.
#[derive(Resource, Default)]
struct Cast(Vec<Entity>);

fn mash(
    cast: Res<Cast>,
    mut mashers: Query<(&mut Masher, &CombatSheet, &Body, Option<&Inventory>, Option<&Cooldowns>)>,
    (melee, real_time, definitions): (Res<MeleeRules>, Res<RealTimeRules>, Res<Definitions>),
    mut swings: MessageWriter<Swing>,
) {
    let pace = Pace { melee: &melee, real_time: &real_time, definitions: &definitions };
    for &fighter in &cast.0 {
        let (mut masher, sheet, body, inventory, cooldowns) = mashers.get_mut(fighter).unwrap();
        if !masher.is_out {
            let (mut swing, cooldowns) = (Swing::new(fighter).held(), cooldowns.map(Cow::Borrowed));
            let (standing, stamina) = default();
            let mover = Mover { sheet, body, standing, inventory, stamina, cooldowns };
            swing.options.with_move = masher.picker.pick(&mover, &pace);
            swings.write(swing);
        }
    }
}

fn note_move(
    add: On<Add, Swinging>,
    mut mashers: Query<(&mut Masher, &Swinging)>,
    definitions: Res<Definitions>,
) {
    let (mut masher, swinging) = mashers.get_mut(add.entity).unwrap();
    masher.picker.began(swinging.with_move().and_then(|name| definitions.move_called(name)?.then));
}

/// In a group, an arc meets a whole crowd. This leaves each swing one attack, on its fighter's target.
fn aim(cast: Res<Cast>, mut pending: ResMut<PendingAttacks>, mut mashers: Query<&mut Masher>) {
    if cast.0.len() == 2 {
        return;
    }
    pending.dedup_by_key(|attack| attack.attacker);
    for attack in pending.iter_mut() {
        let Masher { enemies, target, .. } = mashers.get(attack.attacker).unwrap();
        let mut turn = (0..enemies.len()).map(|step| (target + step) % enemies.len());
        let next = turn.find(|&it| !mashers.get(enemies[it]).unwrap().is_out).unwrap();
        attack.target = enemies[next];
        attack.attacker_unseen = false;
        mashers.get_mut(attack.attacker).unwrap().target = next;
    }
}

pub fn new() -> Sim {
    Sim::built(|app| {
        app.add_plugins((AssetPlugin::default(), MettlePlugins::default(), MettleAssetsPlugin));
        engine::add_fixed(app, 64.0, 1);
        let mash = mash.after(MettleSystems::Prepare).before(MettleSystems::Resolve);
        app.init_resource::<Cast>()
            .add_observer(note_move)
            .add_systems(FixedUpdate, (mash, aim.in_set(MettleSystems::EditAttacks)));
    })
}

fn spawn(sim: &mut Sim, matchup: &Matchup, seeds: &[u64]) -> Vec<Entity> {
    let file = sim.rules::<Assets<MettleFile>>().add(MettleFile(matchup.catalogue.clone()));
    sim.insert_resource(RulesFrom(file.clone()));
    sim.tick_rate(matchup.catalogue.rules().real_time.simulated_tick_rate);
    let cast = Vec::from_iter((0..seeds.len()).map(|number| {
        let z = if number < matchup.sizes[0] { 0.1 } else { -0.1 };
        let place = Transform::from_xyz(0.0, 0.0, z).looking_at(Vec3::ZERO, Vec3::Y);
        // Each is within the others, and so at the centre of their blasts.
        sim.spawn((place, engine::Collider::ball(0.3)))
    }));
    // Physics and the rules are in place before the fighters' own time begins.
    sim.frames(2);
    let sides = <[_; 2]>::from(cast.split_at(matchup.sizes[0]));
    for (number, (&fighter, &seed)) in cast.iter().zip(seeds).enumerate() {
        let side = usize::from(number >= matchup.sizes[0]);
        let (enemies, place) = (sides[1 - side].to_vec(), number - side * matchup.sizes[0]);
        sim.insert(
            fighter,
            (FighterFrom::new(file.clone(), number.to_string()), Dice::seeded(seed)),
        );
        let picker = MovePicker::new(sim.get::<Moves>(fighter), seed);
        sim.insert(
            fighter,
            Masher { picker, target: place % enemies.len(), enemies, is_out: false },
        );
    }
    sim.insert_resource(TurnClock::default());
    cast
}

/// Plays until a side is down or `turns` have ended. Nobody swings in the first `delay` ticks.
pub fn play(sim: &mut Sim, matchup: &Matchup, seeds: &[u64], turns: u32, delay: u64) -> Story {
    let cast = spawn(sim, matchup, seeds);
    let number = |entity| cast.iter().position(|&fighter| fighter == entity).unwrap();
    let (mut story, mut turns_ended) = (Story::default(), 0);
    let stands = |sim: &Sim, side: &[Entity]| side.iter().any(|&it| !sim.get::<Masher>(it).is_out);
    let (a, b) = cast.split_at(matchup.sizes[0]);
    while stands(sim, a) && stands(sim, b) && turns_ended < turns {
        if story.ticks == delay {
            sim.insert_resource(Cast(cast.clone()));
        }
        let before = sim.rules::<TurnClock>().elapsed();
        sim.update();
        turns_ended += u32::from(sim.rules::<TurnClock>().elapsed() < before);
        story.ticks += 1;
        let tick = story.ticks;
        for Struck { attacker, target, with_move, strike, .. } in sim.take() {
            story.blows.push((tick, number(attacker), number(target), with_move, strike));
        }
        let strikes_nobody = |swung: &Swung| {
            let way =
                swung.with_move.and_then(|name| matchup.catalogue.definitions().move_called(name));
            way.is_some_and(|way| !way.strikes())
        };
        let others = sim.take::<Swung>().into_iter().filter(strikes_nobody);
        story.moves.extend(others.map(|it| (tick, number(it.attacker), it.with_move)));
        story
            .staggers
            .extend(sim.take::<WasStaggered>().iter().map(|it| (tick, number(it.entity))));
        let mut fallen = Vec::from_iter(sim.take::<Died>().iter().map(|it| it.entity));
        fallen.extend(sim.take::<BlackedOut>().iter().map(|it| it.entity));
        for &fighter in cast.iter().filter(|fighter| fallen.contains(fighter)) {
            if !std::mem::replace(&mut sim.edit::<Masher>(fighter).is_out, true) {
                story.falls.push((tick, number(fighter)));
                sim.write(SwingSignal::Cancel(fighter));
            }
        }
    }
    story.left = Vec::from_iter(cast.iter().map(|&fighter| {
        let pain = sim.world().get::<Pain>(fighter).map_or(0.0, Pain::level);
        (sim.health(fighter), pain, sim.get::<Stamina>(fighter).current())
    }));
    sim.insert_resource(Cast::default());
    let missiles = sim.all::<With<Missile>>();
    cast.into_iter().chain(missiles).for_each(|entity| sim.despawn(entity));
    story
}
