//! Moves, missiles and blasts in files and in duels.

use mettle_rules::{
    action::SwingShape,
    anatomy::Limb,
    duel::{Duel, FighterSpec, GroupEvent, RuleSet},
    files::Catalogue,
    melee::AttackOptions,
    names::{Name, NameList},
};

use crate::{mistakes::refused, parse};

pub fn shape(rules: &RuleSet, spec: &FighterSpec, with_move: Option<&str>) -> SwingShape {
    let mut options = AttackOptions::default();
    options.with_move = with_move.map(Name::new);
    let options = options.prepared(&spec.definitions, &rules.real_time).unwrap();
    SwingShape::new(&options, &spec.sheet(rules), &spec.body, &spec.definitions, &rules.real_time)
}

fn duel(file: &Catalogue) -> Duel {
    Duel::new(file.rules(), file.fighter("a").unwrap(), file.fighter("b").unwrap())
}

/// The time and the move of each of A's attacks.
fn moves(duel: &Duel, seed: u64) -> Vec<(u64, &'static str)> {
    let mut made = Vec::new();
    duel.fight_with(seed, |event| {
        if let GroupEvent::Attacks { at, attacks, .. } = event {
            let own = attacks.iter().filter(|attack| attack.attacker == 0);
            made.extend(own.map(|attack| (at, attack.with_move.map_or("", Name::text))));
        }
    });
    made
}

const POST: &str = r#""b": (arms: (both: (state: Unusable)), health: (max: 1e6))"#;

#[test]
fn a_move_starts_from_what_it_is_like() {
    let file = parse(
        r#"moves: {
            "jab": (like: "light", with: "left arm", then: "gore", on_wound: ["venom"]),
            "gore": (like: "jab", with: "horn", then: None, damage_type: "piercing"),
            "shove": (like: "kick", with: "arms"),
        }"#,
    )
    .unwrap();
    let [light, jab, gore, shove] =
        ["light", "jab", "gore", "shove"].map(|it| file.move_called(it).unwrap());
    assert_eq!(
        (jab.damage, jab.arm, jab.then),
        (light.damage, Some(Limb::LEFT_ARM), Some("gore".into()))
    );
    assert_eq!((gore.arm, gore.weapon, gore.then), (None, Some("horn".into()), None));
    assert_eq!(
        (gore.on_wound, gore.damage_type),
        (NameList::new(["venom"]), Some("piercing".into()))
    );
    assert_eq!((shove.weapon, shove.push), (None, 4.0));
    assert_eq!(file.definitions().move_called("gore"), Some(gore));
}

#[test]
fn mistakes_have_their_place() {
    refused(r#"moves: { "a": (then: ^"b") }"#, r#"no move called "b""#);
    refused(r#"moves: { "a": (arc: ^400) }"#, "from 0 to 360");
    refused(r#"moves: { "a": (targets: ^0) }"#, "from 1 to 1000");
    refused(r#"moves: { "a": (on_wound: [^"rot"]) }"#, r#"no effect called "rot""#);
    refused(r#"missiles: { "a": (^pace: 3) }"#, "to_hit, damage");
    refused(r#"moves: { "a": (seconds: (active: ^-1)) }"#, "from 0 to 3600 s");
    refused(r#"moves: { "a": (does: [^Strik]) }"#, "did you mean `Strike`");
    refused(r#"moves: { "a": (does: [Missile(^"bolt")]) }"#, r#"no missile called "bolt""#);
    refused(r#"moves: { "a": (does: [Quen(capacity: ^-2)]) }"#, "capacity must be a number from 0");
    refused(r#"moves: { "a": (when: [Not(Foe(Has(^"rage")))]) }"#, r#"no effect called "rage""#);
    refused(r#"moves: { "a": (when: [Within^]) }"#, "one value in brackets");
    refused(r#"moves: { "a": (invulnerable: [^Held]) }"#, "one of WindUp, Active, Recovery");
    refused(r#"effects: { "a": (becomes: "b"), ^"b": (becomes: "a") }"#, "in a loop");
    refused(r#"effects: { "a": (on_wound: [^"b"]) }"#, r#"no effect called "b""#);
    refused(r#"blasts: { "a": (radius: ^0) }"#, "from 0.001 to 10000 m");
    refused(r#"fighters: { "a": (moves: ["light", ^"spin"]) }"#, r#"no move called "spin""#);
    refused(r#"fighters: { "a": (guard: (parry: ^-1)) }"#, "from 0 to 3600 s");
    refused(r#"fighters: { "a": (poise: (max: 5, current: ^6)) }"#, "at most `max`");
}

#[test]
fn a_move_shapes_the_swing() {
    let (rules, man) = (RuleSet::default(), Catalogue::armoury().fighter("swordsman").unwrap());
    let [plain, thrust, kick] =
        [None, Some("thrust"), Some("kick")].map(|it| shape(&rules, man, it));
    assert_eq!((plain.arc, plain.targets), (120.0, usize::MAX));
    assert_eq!((thrust.reach, thrust.arc, thrust.targets), (1.25 * plain.reach, 30.0, 1));
    assert!((kick.reach - 1.25 * 0.45 * 1.75).abs() < 1e-6, "a foot holds no sword");
}

#[test]
fn a_weapons_speed_divides_its_time() {
    let file = parse(
        r#"items: { "quick": (weapon: (speed: 2)) }, fighters: { "a": (equipment: (right_hand: "quick")) }"#,
    )
    .unwrap();
    let sheet = file.fighter("a").unwrap().sheet(file.rules());
    assert_eq!(sheet.arm(Limb::RIGHT_ARM).action_points, 1250 / 2);
}

#[test]
fn a_duellist_plays_out_its_combo() {
    let file = parse(&format!(
        r#"moves: {{ "one": (then: "two"), "two": (wind_up: 2, recovery: 2) }},
        fighters: {{ "a": (moves: ["one"]), {POST} }}"#
    ));
    let made = moves(&duel(&file.unwrap()).with_turn_limit(6), 0);
    // They land 0.4 s and 0.8 s after their starts, and take 1 s and 2 s.
    assert_eq!(made, [(406, "one"), (1813, "two"), (3406, "one"), (4813, "two")]);
}

#[test]
fn a_duellist_picks_evenly_among_the_moves_that_it_can_make() {
    let file = parse(&format!(
        r#"moves: {{ "x": (), "y": (), "bite": (with: "fangs") }},
        fighters: {{ "a": (moves: ["x", "bite", "y"]), {POST} }}"#
    ));
    let made = moves(&duel(&file.unwrap()), 0);
    let [x, y] = ["x", "y"].map(|name| made.iter().filter(|it| it.1 == name).count());
    assert!(x + y == 1000 && x.abs_diff(500) < 70, "{x} and {y}");
}

#[test]
fn a_stagger_costs_a_duellist_its_attack() {
    let file = parse(
        r#"fighters: { "a": (poise: (max: 1), health: (max: 1e6)), "b": (like: "brute", health: (max: 1e6)) }"#,
    );
    let (duel, mut staggers) = (duel(&file.unwrap()).with_turn_limit(60), Vec::new());
    duel.fight_with(0, |event| {
        if let GroupEvent::Staggered { fighter, at, .. } = event {
            assert_eq!(fighter, 0);
            staggers.push(at);
        }
    });
    assert!(staggers.len() > 10 && staggers.windows(2).all(|pair| pair[1] - pair[0] >= 3000));
    // A second of stagger, and then the wind-up of the next punch.
    let is_too_soon = |at| staggers.iter().any(|&from| from < at && at < from + 1400);
    let made = moves(&duel, 0);
    assert!(made.len() > 10 && !made.iter().any(|&(at, _)| is_too_soon(at)));
}

#[test]
fn a_move_and_an_effect_are_written_as_they_read() {
    let file = parse(
        r#"effects: { "a": (on_wound: ["b"], becomes: "b"), "b": () }, blasts: { "c": () },
        moves: { "m": (like: "roll", does: [Quen /* ! */ (5, 0.1), Quen(7), Effect("a"), Blast("c"), Strike],
            unstoppable: [WindUp], bonus: [(when: [Not(Foe(In(Active))), PainAbove(12.5)], damage: 0.3)],
            when: [Guarding, Within(2), Has("b")], charge: (seconds: 1)) }"#,
    );
    let definitions = file.as_ref().unwrap().definitions();
    assert_eq!(definitions.move_called("m").unwrap().does.len(), 5);
    assert_eq!(parse(&definitions.to_ron_sections()).unwrap().definitions(), definitions);
}

#[test]
fn a_move_strikes_the_part_that_it_names_and_a_misspelt_part_is_warned_of() {
    let file = |part: &str| {
        let moves = format!(r#"moves: {{ "trip": (part: "{part}") }}"#);
        parse(&format!(r#"{moves}, fighters: {{ "a": (moves: ["trip"]), {POST} }}"#)).unwrap()
    };
    let mut parts = Vec::new();
    duel(&file("left leg")).fight_with(1, |event| {
        if let GroupEvent::Attacks { attacks, .. } = event {
            parts.extend(attacks.iter().flat_map(|it| it.strikes()).filter_map(|it| it.part));
        }
    });
    assert!(!parts.is_empty() && parts.iter().all(|part| part.name() == "left leg"), "{parts:?}");
    let warns = |part| file(part).warnings().iter().any(|it| it.to_string().contains("no fighter"));
    assert_eq!(["left leg", "left lge"].map(warns), [false, true]);
}
