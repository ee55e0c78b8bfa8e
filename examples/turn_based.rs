//! A story of Pain, told in turns that the game ends by hand. It has no physics and no clock.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_mettle::{prelude::*, rules::melee::Readiness};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Combat;

const TRAVELLERS: Faction = Faction(0);
const BANDITS: Faction = Faction(1);

fn main() {
    let mut app = App::new();
    app.add_plugins(MettlePlugins::new(Combat))
        .insert_resource(TurnClock::stopped())
        .insert_resource(PainRules::default().with(|rules| rules.pain_per_life = 400.0))
        .add_systems(
            Combat,
            (tell_of_pain, tell_of_aftermath).chain().after(MettleSystems::Resolve),
        );
    let world = app.world_mut();

    // A bionic is a modifier that never ends.
    let bionic = Modifier::permanent("nerve damper").with(|bionic| bionic.sensitivity = -0.2);
    let merchant = world.spawn((
        person("The merchant", TRAVELLERS, 10),
        Pain::default().with_modifier(bionic),
        Inventory::new(300, 900)
            .with_valuable(Valuable::new("gold ring", 500, 10))
            .with_doses(Medicine::analgesic().with(|medicine| medicine.turns = 3), 1),
    ));
    let merchant = merchant.id();
    let kit = Inventory::new(40, 0).with_doses(Medicine::painkiller(), 1);
    let guard =
        (person("The guard", TRAVELLERS, 12), Pain::default(), kit, WantedDead::by(BANDITS));
    let guard = world.spawn(guard).id();
    let bandit = (person("The bandit", BANDITS, 20), Looter::new(600));
    let bandit = world.spawn(bandit).id();
    let fight = world.spawn(Fight::new([merchant, guard, bandit])).id();

    println!("A bandit stops a merchant and a guard on the road.");
    act(world, UseDose::new(merchant, "analgesic"));
    while is_ready(world, guard) {
        let victim = if is_ready(world, merchant) { merchant } else { guard };
        act(world, Attack::new(bandit, victim));
        if is_ready(world, guard) {
            act(world, Attack::new(guard, bandit));
        }
        act(world, EndTurn::for_all());
    }
    act(world, EndTurn::for_all());

    let coins = |world: &World, entity| world.get::<Inventory>(entity).map_or(0, Inventory::coins);
    assert_eq!(
        coins(world, bandit),
        640,
        "the bandit takes 600 coins from the merchant and 40 from the guard"
    );

    println!("The bandit leaves.");
    world.despawn(fight);
    while !is_ready(world, merchant) && world.get::<Dead>(merchant).is_none() {
        act(world, EndTurn::for_all());
    }
    println!("The merchant limps to town.");
    act(world, UseDose::new(merchant, "painkiller"));
    act(world, VisitHospital::new(merchant));

    assert_eq!(world.get::<Pain>(merchant).map(Pain::level), Some(0.0));
    assert!(coins(world, merchant) < 600, "the hospital has charged a fee");

    world.entity_mut(merchant).insert(Asleep);
    let mut turns = 0;
    while world.get::<Fatigue>(merchant).is_some_and(|fatigue| fatigue.level > 0.0) {
        act(world, EndTurn::of(merchant));
        turns += 1;
    }
    println!("The merchant sleeps off the Fatigue of healing in {turns} turns.");
    assert!(turns > 0 && world.entity(guard).contains::<Dead>());
}

fn person(name: &'static str, faction: Faction, arms: u32) -> impl Bundle {
    let needs = (Nutrition::default(), Fatigue::default());
    let sword = equipment![Slot::RIGHT_HAND => Weapon::default()];
    let build = (Fighter::default(), Arms::both(arms, arms), Health::new(150.0));
    (Name::new(name), faction, build, needs, sword)
}

/// Makes one request, and resolves it at once.
fn act(world: &mut World, request: impl Message) {
    world.write_message(request);
    world.run_schedule(Combat);
}

fn is_ready(world: &World, entity: Entity) -> bool {
    Readiness::of(world.get(entity), world.get(entity), None, false) == Readiness::Ready
}

fn tell_of_pain(
    names: Query<&Name>,
    mut treatments: MessageReader<Treated>,
    mut stages: MessageReader<PainStageChanged>,
    mut wakings: MessageReader<Woke>,
    mut refusals: MessageReader<Refused>,
) -> Result {
    for Treated { entity, medicine, relief, fee, .. } in treatments.read() {
        let patient = names.get(*entity)?;
        match medicine {
            Some(medicine) => println!("  {patient} gets a dose of {medicine}."),
            None => {
                println!("  {patient} pays the hospital {fee} coins to lose {relief:.0}% Pain.")
            }
        }
    }
    for change in stages.read() {
        println!("  {} goes from {:?} to {:?}.", names.get(change.entity)?, change.from, change.to);
    }
    for woke in wakings.read() {
        println!("  {} wakes.", names.get(woke.entity)?);
    }
    for refused in refusals.read() {
        println!("  {:?} is refused: {}.", refused.request, refused.reason);
    }
    Ok(())
}

fn tell_of_aftermath(
    names: Query<&Name>,
    mut defeats: MessageReader<WasDefeated>,
    mut rescues: MessageReader<Rescued>,
    mut lootings: MessageReader<Looted>,
    mut executions: MessageReader<Executed>,
) -> Result {
    for rescued in rescues.read() {
        println!("  {} spent that dose, and the fight goes on.", names.get(rescued.medic)?);
    }
    for defeat in defeats.read() {
        println!("  {} is defeated.", names.get(defeat.entity)?);
    }
    for looted in lootings.read() {
        println!("  {} is robbed of {} coins.", names.get(looted.entity)?, looted.loot.value());
    }
    for executed in executions.read() {
        println!("  {}, who was wanted dead, is executed.", names.get(executed.entity)?);
    }
    Ok(())
}
