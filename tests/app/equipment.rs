//! Sheets following edits, swaps, breakage and training.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use crate::sim::*;

fn damage(sim: &Sim, fighter: Entity) -> f64 {
    sim.sheet(fighter).arm(Limb::RIGHT_ARM).damage
}

#[test]
fn an_edit_changes_the_very_next_strike() {
    let mut sim = Sim::new();
    let (hero, troll) = (sim.spawn(swordsman()), sim.spawn(dummy()));
    let weapon = sim.item(hero, Slot::RIGHT_HAND).unwrap();
    let next_strike = |sim: &mut Sim| {
        sim.insert(hero, Dice::seeded(3));
        sim.ask(Attack::new(hero, troll).forced());
        sim.one::<Struck>().rolled
    };
    let plain = next_strike(&mut sim);
    sim.edit::<Weapon>(weapon).damage = Some(40.0);
    let sharper = next_strike(&mut sim);
    sim.edit::<Arms>(hero).right.strength = 40;
    let stronger = next_strike(&mut sim);
    sim.rules::<MeleeRules>().strike.critical_one_in = 1;
    let critical = next_strike(&mut sim);
    assert!(
        plain < sharper && sharper < stronger && stronger < critical,
        "{plain} {sharper} {stronger} {critical}"
    );
}

#[test]
fn without_the_scan_an_edit_waits_for_a_refresh() {
    let mut sim = Sim::new();
    sim.insert_resource(EditScan::Off);
    let hero = sim.spawn(swordsman());
    sim.update();
    let before = damage(&sim, hero);
    sim.edit::<Arms>(hero).right.strength = 40;
    sim.frames(3);
    assert!(before > 0.0 && damage(&sim, hero) == before);
    sim.ask(Refresh(hero));
    assert!(damage(&sim, hero) > before);
}

#[test]
fn items_are_displaced_dropped_handed_over_and_despawned() {
    for scan in [EditScan::On, EditScan::Off] {
        let mut sim = Sim::new();
        sim.insert_resource(scan);
        let (hero, squire) = (sim.spawn(swordsman()), sim.spawn(Fighter::default()));
        sim.update();
        let (old, armed, fists) =
            (sim.item(hero, Slot::RIGHT_HAND).unwrap(), damage(&sim, hero), damage(&sim, squire));

        let new = sim.spawn((
            sword().with(|weapon| weapon.damage = Some(20.0)),
            EquippedBy::new(hero, Slot::RIGHT_HAND),
        ));
        sim.update();
        assert!(!sim.has::<EquippedBy>(old) && damage(&sim, hero) > armed);

        sim.insert(old, EquippedBy::new(hero, Slot::RIGHT_HAND));
        sim.insert(old, EquippedBy::new(squire, Slot::RIGHT_HAND));
        sim.update();
        assert!(!sim.has::<EquippedBy>(new));
        assert_eq!((damage(&sim, hero), damage(&sim, squire)), (fists, armed));

        // In the very tick of an attack with it.
        sim.write(Attack::new(squire, hero).with_arm(Limb::RIGHT_ARM));
        sim.despawn(old);
        sim.update();
        assert_eq!((sim.one::<Struck>().weapon, damage(&sim, squire)), (None, fists));
    }
}

#[test]
fn weight_from_anywhere_is_a_burden() {
    let mut sim = Sim::new();
    let hero = sim.spawn((
        swordsman(),
        Burden::new(500),
        Inventory::new(100, 0).with_doses(Medicine::painkiller(), 2),
    ));
    sim.update();
    let (light, dodge) = (sim.sheet(hero).carried_weight, sim.sheet(hero).dodge_value);
    assert_eq!(light, 1062 + 500 + 100 + 2 * 50);
    sim.edit::<Inventory>(hero).valuables.push(Valuable::new("anvil", 1, 30_000));
    sim.update();
    assert!(
        sim.get::<Burden>(hero).state() > BurdenState::Unburdened
            && sim.sheet(hero).dodge_value < dodge
    );
}

#[test]
fn a_blocking_item_breaks_once_and_is_weaker_for_it() {
    let mut sim = Sim::new();
    let ogre = sim.spawn(());
    let guard =
        sim.spawn((swordsman(), Health::new(1e6), Guard::new(Decision::Never, Decision::Always)));
    sim.update();
    let (weapon, whole) = (sim.item(guard, Slot::RIGHT_HAND).unwrap(), damage(&sim, guard));
    (0..300).for_each(|_| sim.write(Attack::new(ogre, guard).with_values(10.0, 500.0)));
    sim.frames(2);
    let breaks: Vec<_> =
        sim.take::<ItemDamaged>().into_iter().filter(|damaged| damaged.broke).collect();
    assert!(
        matches!(breaks[..], [broken] if (broken.entity, broken.owner) == (weapon, guard)),
        "{breaks:?}"
    );
    assert!(sim.get::<Item>(weapon).broken && damage(&sim, guard) < whole);
}

#[test]
fn skill_with_one_item_goes_with_that_item() {
    let mut sim = Sim::new();
    let (hero, troll) = (sim.spawn((swordsman(), Training::default())), sim.spawn(dummy()));
    let level = |sim: &Sim| sim.sheet(hero).arm(Limb::RIGHT_ARM).held.unwrap().specific_level;
    for _ in 0..10 {
        (0..100).for_each(|_| sim.write(Attack::new(hero, troll).forced()));
        sim.frames(2);
    }
    let (familiar, learned) = (sim.item(hero, Slot::RIGHT_HAND).unwrap(), level(&sim));
    assert!(learned > 0 && sim.sheet(hero).arm(Limb::RIGHT_ARM).class_level > 0);
    sim.spawn((sword(), EquippedBy::new(hero, Slot::RIGHT_HAND)));
    sim.update();
    assert_eq!(level(&sim), 0);
    sim.insert(familiar, EquippedBy::new(hero, Slot::RIGHT_HAND));
    sim.update();
    assert_eq!(level(&sim), learned);
}
