//! Body plans, natural weapons and wounds in files.

use mettle_rules::{
    anatomy::BodyPart,
    duel::{Duel, GroupEvent},
    files::Catalogue,
    melee::LimbState,
    names::Name,
};

use crate::{mistakes::refused, parse};

#[test]
fn the_built_in_species_have_their_worked_values() {
    let catalogue = Catalogue::built_in();
    let species = ["wolf", "cave bear", "giant spider", "green snake", "buffalo"].map(|name| {
        let spec = catalogue.fighter(name).unwrap();
        let sheet = spec.sheet(catalogue.rules());
        let weapons = sheet.natural_weapons().iter().map(|it| {
            format!(", {} {:.2} {:.2} {}", it.name, it.damage, it.to_hit, it.action_points)
        });
        format!("{} {:.2}{}", spec.health.max(), sheet.dodge_value, String::from_iter(weapons))
    });
    let worked = [
        "20 12.50, bite 5.94 27.11 621",
        "500 4.74, bite 6.17 11.94 732, claw 12.33 23.88 732",
        "3 7.07, bite 2.15 7.35 833",
        "5 1.58, bite 3.85 3.08 1025",
        "400 7.91, bite 4.24 23.24 724, kick 8.49 23.24 1449",
    ];
    assert_eq!(species, worked);
}

const SCORPION: &str = r#"
    rules: (melee: (strike: (part_choice: ByVolume), wounds: (scale: 1))),
    bodies: { "scorpion": (
        parts: {
            "body": (share: 60, toughness: 250, role: Vital),
            "leg": (count: 8, share: 3, role: Leg),
            "tail": (share: 16, toughness: 150),
        },
        weapons: { "pincers": (style: Claw, base: 50), "sting": (base: 40, part: "tail") },
    ) },
    fighters: {
        "scorpion": (like: "giant spider", body: (plan: "scorpion"), health: (max: 60), wounds: (), pain: None),
    }"#;

#[test]
fn a_plan_gives_its_parts_and_weapons() {
    let file = parse(SCORPION).unwrap();
    let sheet = file.fighter("scorpion").unwrap().sheet(file.rules());
    assert_eq!(sheet.body.parts().count(), 10);
    assert_eq!(sheet.body.part(BodyPart::named("tail")).volume, 800);
    let weapons = sheet.natural_weapons().iter().map(|it| it.name.text());
    assert_eq!(Vec::from_iter(weapons), ["bite", "pincers", "sting"]);
}

#[test]
fn in_a_duel_a_sting_goes_with_its_tail() {
    let file = parse(SCORPION).unwrap();
    let [knight, scorpion] = ["knight", "scorpion"].map(|name| file.fighter(name).unwrap());
    let (duel, mut stings) = (Duel::new(file.rules(), knight, scorpion), [0, 0]);
    let mut crippled_in = 0;
    for seed in 0..200 {
        let mut crippled = false;
        duel.fight_with(seed, |event| {
            let GroupEvent::Attacks { attacks, .. } = event else { return };
            // Blows of one tick are all rolled before any wounds.
            let stung = attacks.iter().any(|it| it.strikes()[0].weapon == Some(Name::new("sting")));
            stings[usize::from(crippled)] += u32::from(stung);
            let wounds = attacks.iter().flat_map(|attack| attack.wounds());
            let mut changes = wounds.filter_map(|wound| wound.limb);
            crippled |= changes.any(|it| (it.part.name(), it.to) == ("tail", LimbState::Unusable));
        });
        crippled_in += u32::from(crippled);
    }
    assert!(crippled_in > 20 && stings[0] > 200 && stings[1] == 0, "{crippled_in} {stings:?}");
}

#[test]
fn a_senseless_plan_is_refused_with_its_place() {
    refused(r#"bodies: { "a": ^() }"#, "at least one part");
    refused(r#"bodies: { "a": (parts: { "b": (share: ^0) }) }"#, "share must be a number from");
    refused(
        r#"bodies: { "a": (parts: { "b": () }, weapons: { "c": (part: ^"d") }) }"#,
        r#"no part called "d""#,
    );
    refused(r#"bodies: { "a": (parts: { "b": (count: 30), ^"c": (count: 3) }) }"#, "at most 32");
    refused(r#"bodies: { "humanoid": ^(like: "beast") }"#, "set by the rules");
    refused(r#"fighters: { "a": (body: (plan: ^"bird")) }"#, r#""winged""#);
    refused(r#"fighters: { "a": (like: "giant spider", body: ^(plan: "humanoid")) }"#, "volume");
}
