//! A save with every saved type in it, and those that released versions wrote.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{ecs::entity::EntityHashMap, prelude::*, state::app::StatesPlugin};
use bevy_mettle::{
    action::Facing,
    action::{
        Attackable, ChosenFoe, Definitions, Hazard, Manual, Missile, ModifyEffects, Move, Poise,
        Tactics,
    },
    falls::OwnGravity,
    prelude::*,
    replicon::{AskAttack, AskGuard, ControlledBy, MettleRepliconPlugin},
    state::SavedTypes,
    swing::{Blade, Hitbox, MoveSeconds, OwnHits},
};
use bevy_rapier3d::prelude::*;
use bevy_replicon::prelude::*;

use crate::{content, sim::*};

fn game() -> Sim {
    Sim::with((
        (StatesPlugin, RepliconPlugins, RapierPhysicsPlugin::<NoUserData>::default()),
        (
            AssetPlugin::default(),
            MettlePlugins::default(),
            MettleAssetsPlugin,
            MettleRepliconPlugin,
        ),
    ))
}

/// A save in which few values are their defaults, since those would survive being dropped.
fn save_of_everything() -> String {
    let mut sim = game();
    sim.insert_resource(WorldSeed::new(41)).insert_resource(TurnClock::default());
    sim.insert_resource(MeleeRules::ivan());
    sim.rules::<PainRules>().healing = 0.5;
    sim.rules::<FallRules>().measure = FallMeasure::FromApex;
    sim.rules::<QuenRules>().overflow = true;
    sim.rules::<AftermathRules>().execution_turns = 50;
    sim.rules::<RealTimeRules>().arc = 90.0;
    sim.rules::<Standings>().set_mutual(Faction(1), Faction(2), -30);

    let bionic = modifier("bionic", None, |bionic| bionic.blackout_threshold = 20.0);
    let kit = Inventory::new(40, 9)
        .with_doses(Medicine::analgesic(), 2)
        .with_valuable(Valuable::new("ring", 30, 5));
    let vest = Armour::new(ArmourClass::Class3).with(|armour| armour.covers.arms = false);
    let hero = sim.spawn((
        (Fighter::default(), Arms::both(16, 14), Attributes::all(12), Burden::new(900)),
        Body::default().with(|body| body.left_leg = LimbState::Unusable),
        Skills::default().with(|skills| skills.large_swords = 3),
        (Health::new(400.0), Pain::new(12.0).with_modifier(bionic), Quen::new(9.0).lasting(40)),
        (Nutrition::new(900.0), Fatigue::default(), Training::default(), kit),
        (Faction(1), Looter::new(25), Undefeatable, Guard::new(Decision::Never, Decision::Roll)),
        Conditions::default().with(|conditions| conditions.confused = true),
        ControlledBy(ClientId::Server),
        equipment![Slot::RIGHT_HAND => sword(), Slot::BODY => vest],
    ));
    let troll = sim.spawn((dummy(), Faction(2), equipment![Slot::LEFT_HAND => shield()]));
    let outlaw = sim.spawn((Fighter::default(), Pain::default(), Faction(2)));
    let corpse = sim.spawn(Health::new(5.0));
    sim.insert(outlaw, (WantedDead::by(Faction(1)), CannotSee(vec![hero])));
    sim.spawn(Fight::new([hero, troll, outlaw]));
    sim.spawn((Health::default(), Asleep));
    sim.spawn((
        Cushion::default(),
        Surface::scaled(0.5),
        Hitbox::new(BodyPart::HEAD),
        Hazard::new("venom"),
    ));
    let armoury = sim.rules::<Assets<MettleFile>>().add(MettleFile::default());
    sim.spawn(FighterFrom::new(armoury, "swordsman"));
    let hunt = sim.rules::<Assets<MettleFile>>().add(MettleFile(content::hunt()));
    let hunter =
        sim.spawn((FighterFrom::new(hunt.clone(), "hunter"), ControlledBy(ClientId::Server)));
    let ghost = sim.spawn(FighterFrom::new(hunt, "ghost"));
    sim.spawn((Attackable, Missile::new("arrow", ghost), Transform::default()));
    let lenient = OwnFallRules(FallRules::default().with(|rules| rules.plain.death_base = 30.0));
    let faller = sim.spawn((
        (RigidBody::Dynamic, Collider::ball(0.4), Transform::from_xyz(0.0, 50.0, 0.0)),
        (FallTracker::first_landing_free(), FallImmune, lenient, Hover::new(1.5)),
        OwnGravity(Vec3::NEG_Y * 12.0),
    ));
    sim.edit::<FallTracker>(faller).blame(troll);
    sim.edit::<FallTracker>(faller).set_landing(Landing::Roll);

    sim.write(Harm::new(corpse, 5.0));
    sim.write(Harm::pain(outlaw, 120.0));
    sim.write(UseDose::new(hero, "analgesic"));
    for _ in 0..40 {
        sim.write(Attack::new(troll, hero));
        sim.ask(Attack::new(hero, troll));
    }
    // The first sword, which it has learned, is put away.
    sim.spawn((sword(), EquippedBy::new(hero, Slot::RIGHT_HAND)));
    sim.write(AskAttack::new(hero, troll));
    let aiming = sim.spawn((dummy(), ControlledBy(ClientId::Server), Transform::default()));
    sim.write(AskAttack::new(aiming, troll));
    sim.write(AskGuard::new(hunter, true));
    sim.write(ModifyEffects::add(hunter, "venom").by(ghost));
    sim.write(Harm::new(hunter, 30.0).on(BodyPart::LEFT_LEG).unshielded());
    let reeling = sim.spawn((Health::default(), Poise::new(5.0)));
    sim.write(Harm::new(reeling, 9.0));
    let lunge = Move::default().with(|lunge| {
        lunge.seconds = MoveSeconds::new(0.01, 1.0, 1.0);
        lunge.travel = 2.0;
        lunge.cooldown = 5.0;
    });
    sim.rules::<Definitions>().define_move("lunge", lunge).unwrap();
    let lunging = sim.spawn((dummy(), Transform::default()));
    sim.insert(lunging, (Tactics::skilled(70.0), ChosenFoe(hero)));
    sim.insert(hero, (Manual, OwnHits, Facing(Vec3::Z)));
    sim.insert(lunging, Blade::new(Vec3::X, Vec3::Y, 0.1));
    sim.write(Swing::new(lunging).with_move("lunge"));
    sim.write(Swing::new(ghost).with_move("slash"));
    sim.ask(Swing::new(troll).with_arm(Limb::RIGHT_ARM).tagged(9));
    sim.frames(4);
    type Saved = Or<(With<Health>, With<Item>, With<Fight>, With<Cushion>, With<FallTracker>)>;
    let entities: Vec<_> =
        sim.world_mut().query_filtered::<Entity, Saved>().iter(sim.world()).collect();
    sim.save(&entities, &[])
}

/// The lines of each resource and of each entity, by their first.
fn blocks(save: &str) -> BTreeMap<&str, Vec<&str>> {
    let (mut blocks, mut heading) = (BTreeMap::<_, Vec<_>>::new(), "");
    for line in save.lines().filter(|line| line.starts_with("    ")) {
        if !line.starts_with("     ") && line.contains(':') {
            heading = line;
        }
        blocks.entry(heading).or_default().push(line.trim());
    }
    blocks
}

/// Loads `stored` and saves it again. Each line must come back, in order; more may be between.
fn assert_opens_whole(stored: &str) {
    let (mut sim, mut map) = (game(), EntityHashMap::default());
    // No entity of the loaded game then has a number that the stored one uses.
    (0..5000).for_each(|_| _ = sim.spawn(()));
    sim.load(stored, &mut map);
    let entities: Vec<_> = map.values().copied().collect();
    let again = map.iter().fold(sim.save(&entities, &[]), |text, (old, new)| {
        text.replace(&new.to_bits().to_string(), &old.to_bits().to_string())
    });
    let (stored, again) = (blocks(stored), blocks(&again));
    assert!(stored.len() > 20);
    for (heading, lines) in stored {
        let mut found = again[heading].iter();
        let mut lines = lines.into_iter();
        while let Some(line) = lines.next() {
            // An entry that was saved field by field has become one line of text.
            if line.starts_with("said: Some(Fighter(") {
                let text = found.find(|it| it.starts_with("said: Some(Ron(")).unwrap();
                let text = text.replace([' ', '\\'], "");
                let mut rest = &text[..];
                let fields = lines.by_ref().take_while(|&it| it != "))),");
                for field in fields.map(|it| it.trim_end_matches(',').replace([' ', '\\'], "")) {
                    rest = rest.split_once(&field).unwrap_or_else(|| panic!("`{field}` is lost")).1;
                }
                continue;
            }
            // It has become a swing that is in its recovery.
            if line.starts_with("\"bevy_mettle::Recovering\"") {
                assert!(again[heading].iter().any(|it| it.starts_with("\"bevy_mettle::Swinging")));
                continue;
            }
            assert!(found.any(|&found| found == line), "`{line}` is lost from {heading}");
        }
    }
    sim.frames(3);
}

#[test]
fn a_save_with_every_saved_type_opens_whole() {
    let save = save_of_everything();
    if let Some(file) = std::env::var_os("METTLE_WRITE_FULL_SAVE") {
        std::fs::write(file, &save).unwrap();
    }
    let (sim, types) = (game(), SavedTypes::all());
    let registry = sim.world().resource::<AppTypeRegistry>().read();
    let lacking: BTreeSet<_> = (types.components.iter().chain(&types.resources))
        .map(|&id| registry.get(id).unwrap().type_info().type_path())
        .filter(|path| !save.contains(&format!("\"{path}\"")))
        .collect();
    assert_eq!(lacking, BTreeSet::new());
    assert_opens_whole(&save);
}

#[test]
fn each_stored_save_with_every_type_opens_whole() {
    for version in ["v1", "v1-action", "v1-moves", "v1-boss", "v1-listings"] {
        let path = format!("tests/fixtures/{version}/every_type.ron");
        assert_opens_whole(&std::fs::read_to_string(path).unwrap());
    }
}
