//! A seeded skirmish with no physics: melee, training, Pain, medicine and the aftermath, under each
//! preset in turn, and then a hunt with effects. Their hashes are the same on every platform.

use std::hash::Hasher;

use bevy::prelude::*;
use bevy_mettle::{
    action::{EffectEnded, EffectStarted, LimbChanged, ModifyEffects, Preset, WasStaggered},
    prelude::*,
    rules::{
        dice::{Generator, Roll},
        files::FileSet,
    },
};
use fnv::FnvHasher;

use crate::sim::*;

// A pin changes only for a corrected wrong result, in a commit that names it.
pub const PIN: u64 = 0x8280_63c0_d401_aa33;
pub const PIN_WITH_EFFECTS: u64 = 0xecc5_36bf_270e_a31d;

/// A copy, so that the hunt can be rebalanced.
const HUNT: &[u8] = include_bytes!("../fixtures/v1-action/hunt.mettle.ron");
/// Its first file in RON keeps the balance that `Action` had when the hash was pinned.
const CHANGELOG: &str = include_str!("../../CHANGELOG.md");
const TICKS_A_PRESET: u32 = 3000;
const FIGHTERS: u32 = 9;

/// The hash of every strike and of every tick's state, and how much went on.
#[derive(Debug)]
pub struct Summary {
    pub hash: u64,
    /// How often each of six rare things happened.
    pub counts: [usize; 6],
}

fn fighter(sim: &mut Sim, index: u32) -> Entity {
    let build = (
        Arms::both(11 + 2 * index, 8 + index),
        Attributes::all(8 + index),
        Body::default().with(|body| body.size = 150 + 10 * index),
        Training::default().with(|training| training.learning_rate = 20.0),
    );
    let life = (Health::new(60.0), Pain::default(), Nutrition::new(1e5), Fatigue::default());
    let side = (Faction(index % 3), Looter::new(7), Inventory::new(200, 0));
    let fighter = sim.spawn((Fighter::default(), build, life, side, Quen::default()));
    let armour = Item::default().with(|item| item.strength = Some(f64::from(index % 4)));
    sim.spawn((armour, Armour::new(ArmourClass::Class1), EquippedBy::new(fighter, Slot::BODY)));
    if index.is_multiple_of(4) {
        sim.insert(fighter, WantedDead::default());
    }
    fighter
}

fn direct(sim: &mut Sim, fighters: &[Entity], dice: &mut Generator) {
    let [one, other] = [(); 2].map(|()| fighters[dice.below(FIGHTERS.into()) as usize]);
    let brittle = Item::default().with(|item| item.strength = Some(1.0));
    let blade = sword().with(|weapon| (weapon.damage, weapon.two_handed) = (Some(8.0), true));
    match dice.below(100) {
        0..40 => sim.write(Attack::new(one, other)),
        40..43 => sim.write(Attack::new(one, other).with_values(14.0, 6.0).on(BodyPart::HEAD)),
        43..48 => sim.write(EndTurn::for_all()),
        48..50 => sim.write(Harm::pain(one, 60.0)),
        50 => sim.write(Harm::fall(one, 8.0)),
        51..60 => sim.write(Revive::new(one, 1.0)),
        60..64 => sim.write(Heal::new(one, 25.0)),
        64 => sim.write(Treat::new(one, Medicine::analgesic())),
        65 => sim.write(VisitHospital::new(one)),
        66 => sim.edit::<Inventory>(one).add_doses(Medicine::stimulant(), 1),
        67 => sim.insert(one, Quen::new(9.0).lasting(5)),
        68..70 => _ = sim.spawn((blade, brittle, EquippedBy::new(one, Slot::RIGHT_HAND))),
        70 => _ = sim.spawn((shield(), EquippedBy::new(one, Slot::LEFT_HAND))),
        71 => _ = sim.spawn((sword(), EquippedBy::new(one, Slot::LEFT_HAND))),
        72 => sim.item(one, Slot::LEFT_HAND).into_iter().for_each(|item| sim.despawn(item)),
        _ => {}
    }
}

fn strikes(sim: &mut Sim) -> Vec<f64> {
    let mut figures = Vec::new();
    for struck in sim.take::<Struck>() {
        let part = BodyPart::HUMANOID.iter().position(|&part| Some(part) == struck.part);
        let whole = [struck.rolled, struck.blocked(), struck.damage, struck.action_points];
        figures.extend(whole.map(f64::from));
        figures.extend([struck.to_hit, struck.dodge_value].map(f64::from));
        figures.push(part.map_or(-1.0, |position| position as f64));
    }
    figures
}

fn figures(sim: &mut Sim, fighters: &[Entity]) -> Vec<f64> {
    let mut figures = strikes(sim);
    for &one in fighters {
        figures.extend([
            sim.health(one).into(),
            sim.pain(one).into(),
            sim.is_out(one).into(),
            sim.has::<Defeated>(one).into(),
            sim.get::<Quen>(one).remaining().into(),
            sim.get::<Stamina>(one).current().into(),
            sim.get::<Fatigue>(one).level.into(),
            sim.get::<Inventory>(one).coins() as f64,
        ]);
    }
    figures
}

pub fn run() -> Summary {
    run_in(Sim::new())
}

pub fn run_in(mut sim: Sim) -> Summary {
    let (mut dice, mut hasher) = (Generator::new(11), FnvHasher::default());
    let fighters: Vec<_> = (0..FIGHTERS).map(|index| fighter(&mut sim, index)).collect();
    sim.spawn(Fight::new(fighters.clone()));
    for preset in [Preset::Default, Preset::Wiki, Preset::Ivan] {
        sim.insert_resource(preset.rules());
        for _ in 0..TICKS_A_PRESET {
            direct(&mut sim, &fighters, &mut dice);
            sim.update();
            for figure in figures(&mut sim, &fighters) {
                hasher.write(&figure.to_le_bytes());
            }
        }
    }
    let counts = [
        sim.take::<BlackedOut>().len(),
        sim.take::<Died>().len(),
        sim.take::<Rescued>().len(),
        sim.take::<Looted>().len(),
        sim.take::<Executed>().len(),
        sim.take::<ItemDamaged>().iter().filter(|damaged| damaged.broke).count(),
    ];
    Summary { hash: hasher.finish(), counts }
}

/// The hunt's creatures, with their wounds, moves, resistances and effects, on a running clock.
pub fn run_with_effects() -> Summary {
    let mut sim = Sim::with((AssetPlugin::default(), MettlePlugins::default(), MettleAssetsPlugin));
    let keeping =
        CHANGELOG.split("```ron").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let mut files =
        FileSet::new(["hunt.mettle.ron", "keeping.mettle.ron"].map(std::path::Path::new));
    while let Some(path) = files.wanted() {
        let bytes = if path.starts_with("hunt.mettle.ron") { HUNT } else { keeping.as_bytes() };
        files.supply(Ok::<_, &str>(bytes));
    }
    let hunt = MettleFile(files.catalogue().unwrap());
    let file = sim.rules::<Assets<MettleFile>>().add(hunt);
    sim.insert_resource(RulesFrom(file.clone())).insert_resource(TurnClock::default());
    let cast = ["hunter", "grey wolf", "scorpion", "troll", "ghost", "skeleton"]
        .map(|name| sim.spawn(FighterFrom::new(file.clone(), name)));
    let (mut dice, mut hasher) = (Generator::new(12), FnvHasher::default());
    for _ in 0..TICKS_A_PRESET {
        let [one, other] = [(); 2].map(|()| cast[dice.below(cast.len() as u64) as usize]);
        let effect = ["bleeding", "venom", "might", "nimble"][dice.below(4) as usize];
        match dice.below(100) {
            0..25 => sim.write(Attack::new(one, other)),
            25..35 => sim.write(Attack::new(one, other).with_move("finisher")),
            35..37 => sim.write(ModifyEffects::add(one, effect).by(other)),
            37 => sim.write(ModifyEffects::remove(one, effect)),
            38 => sim.write(Harm::new(one, 12.0).of_type("silver")),
            39..44 => sim.write(Revive::new(one, 1.0)),
            44..46 => sim.write(Heal::new(one, 25.0).regrowing()),
            _ => {}
        }
        sim.update();
        let pain = |one| sim.world().get::<Pain>(one).map_or(0.0, Pain::level);
        let lives = cast.map(|one| [sim.health(one), pain(one)].map(f64::from));
        for figure in lives.into_iter().flatten().chain(strikes(&mut sim)) {
            hasher.write(&figure.to_le_bytes());
        }
    }
    let counts = [
        sim.take::<EffectStarted>().len(),
        sim.take::<EffectEnded>().len(),
        sim.take::<LimbChanged>().len(),
        sim.take::<WasStaggered>().len(),
        sim.take::<Died>().len(),
        sim.take::<Harmed>().iter().filter(|harmed| harmed.resisted > 0.0).count(),
    ];
    Summary { hash: hasher.finish(), counts }
}
