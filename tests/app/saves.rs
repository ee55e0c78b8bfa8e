//! Bevy's own world serialization, mid-fight and mid-fall.

use std::{any::TypeId, path::Path};

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_mettle::{prelude::*, rules::files::Catalogue, state::SavedTypes};
use bevy_rapier3d::prelude::*;

use crate::{
    falls::{Kind, Lab},
    sim::*,
};

const FIXTURES: &str = "tests/fixtures/v1";
const NAMES: [&str; 3] = ["hero", "troll", "faller"];

/// The game's own note of a body's speed, from which it restores rapier's.
#[derive(Component, Reflect, Clone, Copy)]
#[reflect(Component)]
#[type_path = "game"]
struct SavedSpeed(Vec3);

fn fresh_game() -> Lab {
    let mut lab = Lab::new(Kind::Dynamic);
    lab.register_type::<SavedSpeed>().register_type::<Name>().register_type::<Transform>();
    lab.insert_resource(TurnClock::default());
    lab.floor(0.0);
    lab
}

impl Lab {
    fn named(&mut self, name: &str) -> Entity {
        self.world_mut()
            .query::<(Entity, &Name)>()
            .iter(self.world())
            .find(|(_, own)| own.as_str() == name)
            .unwrap()
            .0
    }
}

fn game_under_way() -> Lab {
    let mut lab = fresh_game();
    lab.rules::<PainRules>().healing = 1.5;
    lab.rules::<Standings>().set(Faction(1), Faction(0), -20);
    let life = || {
        (
            Fighter::default(),
            Health::new(400.0),
            Pain::default(),
            Training::default(),
            Nutrition::default(),
            Fatigue::default(),
        )
    };
    let blade = |name: &'static str, damage| {
        (Name::new(name), sword().with(|weapon| weapon.damage = Some(damage)))
    };
    let gear = equipment![Slot::LEFT_HAND => blade("left blade", 5.0), Slot::RIGHT_HAND => blade("right blade", 8.0), Slot::HELMET => Armour::new(ArmourClass::Class2)];
    let kit = Inventory::new(40, 9)
        .with_doses(Medicine::analgesic(), 2)
        .with_valuable(Valuable::new("ring", 30, 5));
    let hero = lab.spawn((
        Name::new("hero"),
        life(),
        Arms::both(16, 14),
        Faction(0),
        kit,
        Quen::new(200.0).lasting(4),
        gear,
    ));
    let troll = lab.spawn((
        Name::new("troll"),
        life(),
        Faction(1),
        Looter::new(60),
        equipment![Slot::LEFT_HAND => shield(), Slot::RIGHT_HAND => sword()],
    ));
    lab.insert(hero, CannotSee(vec![troll]));
    lab.spawn(Fight::new([hero, troll]));
    let faller = lab.body([0.0, 30.0, 0.0]);
    lab.insert(faller, (Name::new("faller"), Health::default()));
    lab.edit::<FallTracker>(faller).blame(troll);
    lab.write(UseDose::new(hero, "analgesic"));
    fight(&mut lab, 100);
    lab.ask(Swing::new(troll).with_arm(Limb::RIGHT_ARM).tagged(9));
    lab
}

/// Everything that came of some more ticks, with no `Entity` in it.
fn fight(lab: &mut Lab, ticks: u32) -> String {
    let [hero, troll] = ["hero", "troll"].map(|name| lab.named(name));
    _ = (lab.take::<Struck>(), lab.take::<Swung>());
    for tick in 0..ticks {
        match tick % 4 {
            0 => lab.ask(Attack::new(hero, troll)),
            2 => lab.ask(Attack::new(troll, hero)),
            _ => lab.update(),
        }
    }
    let strikes: Vec<_> = lab
        .take::<Struck>()
        .iter()
        .map(|struck| {
            (
                struck.strike,
                struck.weapon.and_then(|weapon| lab.world().get::<Name>(weapon).cloned()),
            )
        })
        .collect();
    let swings: Vec<_> = lab.take::<Swung>().iter().map(|swung| swung.tag).collect();
    let state = [hero, troll].map(|one| {
        let needs = (lab.get::<Nutrition>(one), lab.get::<Fatigue>(one), lab.get::<Inventory>(one));
        (
            lab.get::<Health>(one),
            lab.get::<Pain>(one),
            lab.get::<Stamina>(one),
            lab.get::<Training>(one),
            lab.world().get::<Quen>(one),
            needs,
        )
    });
    format!("{strikes:#?} {swings:?} {state:#?}")
}

fn save(lab: &mut Lab) -> String {
    let faller = lab.named("faller");
    let speed = SavedSpeed(lab.velocity(faller));
    lab.insert(faller, speed);
    let saved = lab
        .world_mut()
        .query_filtered::<Entity, Or<(With<Health>, With<Item>, With<Fight>)>>()
        .iter(lab.world())
        .collect::<Vec<_>>();
    let own = [TypeId::of::<Name>(), TypeId::of::<Transform>(), TypeId::of::<SavedSpeed>()];
    lab.save(&saved, &own)
}

fn load(text: &str) -> Lab {
    let mut lab = fresh_game();
    // Other entities than in the saved game.
    (0..13).for_each(|_| _ = lab.spawn(()));
    lab.load(text, &mut EntityHashMap::default());

    let faller = lab.named("faller");
    let SavedSpeed(speed) = *lab.get(faller);
    lab.embody(faller);
    lab.insert(faller, (Collider::capsule_y(0.5, 0.4), Velocity::linear(speed)));
    lab
}

fn check_goes_on(mut loaded: Lab, mut unsaved: Lab) {
    let [hero, troll, faller] = NAMES.map(|name| loaded.named(name));
    let held = [Slot::LEFT_HAND, Slot::RIGHT_HAND].map(|slot| loaded.item(hero, slot));
    assert_eq!(held, ["left blade", "right blade"].map(|name| Some(loaded.named(name))));
    assert!(
        loaded.get::<FallTracker>(faller).height() > 10.0
            && loaded.pain(troll) > 0.0
            && loaded.has::<Swinging>(troll)
    );

    assert_eq!(fight(&mut loaded, 1200), fight(&mut unsaved, 1200));
    let landed = loaded.one::<Landed>();
    assert_near(landed.height, 30.0, 0.05);
    assert_eq!(landed.cause, Some(troll));
}

#[test]
fn a_loaded_game_goes_on_as_the_unsaved_one_does() {
    let mut unsaved = game_under_way();
    let text = save(&mut unsaved);
    if let Some(file) = std::env::var_os("METTLE_WRITE_SAVE") {
        std::fs::write(file, &text).unwrap();
    }
    check_goes_on(load(&text), unsaved);
}

#[test]
fn the_first_versions_save_still_loads() {
    let text = std::fs::read_to_string(Path::new(FIXTURES).join("mid_fight.ron")).unwrap();
    check_goes_on(load(&text), game_under_way());
}

#[test]
fn the_first_versions_files_still_load() {
    let sandbox = Catalogue::read(Path::new(FIXTURES).join("sandbox.mettle.ron")).unwrap();
    assert_eq!(sandbox.rules().falls.plain.death_base, 15.0);
    assert!(sandbox.fighter("player").unwrap().in_slot(Slot::RIGHT_HAND).is_some());
    assert!(Catalogue::read(Path::new(FIXTURES).join("example.mettle.ron")).unwrap().has_rules());
}

/// Saves, rollback and replication all register the one list that `SavedTypes` shows.
#[test]
fn no_stateful_component_is_left_out() {
    const DERIVED_OR_EMPTY_BETWEEN_TICKS: &[&str] = &[
        "Played",
        "Steps",
        "GamePreset",
        "Drains",
        "Warned",
        "CombatSheet",
        "Hands",
        "Probe",
        "Still",
        "Carried",
        "DueEffects",
        "Edits",
        "Mirror",
        "Frames",
        "LastFacing",
        "Measured",
        "UnitChecked",
        "Told",
        "Agenda",
        "Playing",
        "Peers",
        "Possessed",
        "PhysicsSchedules",
        "DueTurns",
        "TimeOwed",
        "AvianServes",
        "Newcomers",
        "AskedSwings",
        "Landings",
        "Contacts",
        "Noted",
        "BladePath",
        "Survey",
        "PendingAttacks",
        "PendingHarm",
        "CombatSchedule",
        "EditScan",
        "RealTimeCopy",
        "Reactions",
        "FoundAttacks",
        "Recovering",
        "AskedEffects",
        "Arrivals",
        "Detonations",
        "BuiltIn",
        // The game sets these up, with its engine and its models.
        "Plane",
        "UnitsPerMetre",
        "MoveClips",
    ];
    let mut lab = game_under_way();
    let types = SavedTypes::all();
    let listed = |id| types.components.contains(&id) || types.resources.contains(&id);
    let ours = lab.world_mut().components().iter_registered().filter(|info| {
        ["bevy_mettle::", "mettle_rules::"]
            .iter()
            .any(|own| info.name().to_string().starts_with(own))
    });
    let (listed, others): (Vec<_>, Vec<_>) =
        ours.partition(|info| info.type_id().is_some_and(listed));
    let left_out: Vec<_> = others
        .iter()
        .map(|info| info.name().shortname().to_string())
        .filter(|name| !name.starts_with("Taken<"))
        .filter(|name| !DERIVED_OR_EMPTY_BETWEEN_TICKS.contains(&name.as_str()))
        .collect();
    assert!(listed.len() > 40 && left_out.is_empty(), "{left_out:?}");
}
