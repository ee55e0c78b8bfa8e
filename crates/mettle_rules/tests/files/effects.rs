//! Effects over time, from every source.

use std::time::Duration;

use mettle_rules::{
    anatomy::{Limb, Slot},
    definitions::Definitions,
    dice::{Generator, Roll},
    duel::{Duel, FighterSpec, GroupEvent},
    effects::*,
    files::Catalogue,
    harm::Amount,
    melee::{CombatSheet, Readiness},
    names::{Name, NameList},
    plumbing::{Aspect, Victim, Wound, wound, *},
    quen::Quen,
    refusal::Refusal,
    tunable::Tunable,
};

use crate::{mistakes::refused, parse};

const SECOND: Duration = Duration::from_secs(1);
const NAMES: [&str; 7] = ["poison", "bleeding", "might", "nimble", "giant", "stun", "blood"];

fn pharmacy(might: u32) -> Catalogue {
    parse(&format!(r#"
    effects: {{
        "poison": (seconds: 10, harm: (per_second: 1.5, damage_type: "poison"), pain: (sensitivity: 0.25)),
        "bleeding": (seconds: 2.5, stacks: 3, harm: (per_second: 2)),
        "might": (seconds: 30, stacks: 2, add: (strength: {might})),
        "nimble": (add: (dexterity: 2, agility: 3), resistances: {{ "cold": 0.5 }}),
        "giant": (seconds: 4, add: (max_health: 13), multiply: (strength: 1.5, max_health: 2, speed: 0.5)),
        "stun": (seconds: 5, conditions: (helpless: true)),
        "blood": (heal: (per_second: 2)),
    }},
    items: {{
        "ring": (weight: 0, worn: ["nimble"], components: {{ "game::Price": 5 }}),
        "mace": (like: "iron long sword", weapon: (on_wound: ["stun", "bleeding"])),
    }},
    medicines: {{ "thunderbolt": (effects: ["might"]) }},
    fighters: {{
        "lich": (resistances: {{ "poison": 0 }}, faction: 3, components: {{ "game::Bounty": (coins: 200), "Boss": () }}),
        "lackey": (like: "lich", components: {{ "Boss": None }}),
        "troll": (effects: ["blood"], health: (max: 1000, current: 10), arms: (both: (state: Unusable))),
        "bully": (equipment: (right_hand: "mace")),
        "warded": (like: "troll", effects: None, quen: (capacity: 1e6, seconds: 7.5)),
    }}"#)).unwrap()
}

struct Patient {
    file: Catalogue,
    spec: FighterSpec,
    events: Vec<EffectEvent>,
}

impl Patient {
    fn new(name: &str) -> Self {
        let file = pharmacy(6);
        Self { spec: file.fighter(name).unwrap().clone(), file, events: Vec::new() }
    }

    fn bear<T>(&mut self, operation: impl FnOnce(&mut Bearer) -> T) -> T {
        let FighterSpec { effects, health, pain, resistances, .. } = &mut self.spec;
        let effects = effects.get_or_insert_default();
        let mut bearer = Bearer::new(
            effects,
            self.file.definitions(),
            &self.file.rules().real_time,
            &mut self.events,
        );
        (bearer.health, bearer.pain, bearer.resistances) =
            (Some(health), pain.as_mut(), resistances.as_ref());
        operation(&mut bearer)
    }

    fn apply(&mut self, name: &str) {
        self.bear(|it| it.apply(name.into(), Some(Actor(7)))).unwrap();
    }

    fn follow(&mut self) {
        let worn = self.spec.sheet_inputs(self.file.rules()).worn_effects(&self.file.rules().melee);
        self.bear(|it| it.follow(&worn));
    }

    fn pass(&mut self, time: Duration) {
        if self.spec.effects.get_or_insert_default().pass(time) {
            self.bear(|it| it.update());
        }
    }

    fn effects(&self) -> &Effects {
        self.spec.effects.as_ref().unwrap()
    }

    fn sheet(&self) -> CombatSheet {
        CombatSheet::new(&self.file.rules().melee, &self.spec.sheet_inputs(self.file.rules()))
    }

    fn harms(&self) -> Vec<f32> {
        let points = |event: &EffectEvent| match *event {
            EffectEvent::Harms { points, source: Some(Actor(7)), .. } => Some(points),
            _ => None,
        };
        self.events.iter().filter_map(points).collect()
    }
}

#[test]
fn the_total_is_the_same_at_any_rate_and_whenever_it_starts() {
    for hertz in [1, 7, 30, 240] {
        for start in [0, 1, 13] {
            let (mut patient, tick) = (Patient::new("human"), SECOND / hertz);
            patient.apply("might");
            (0..start).for_each(|_| patient.pass(tick));
            patient.apply("poison");
            (0..11 * hertz).for_each(|_| patient.pass(tick));
            assert_eq!(patient.harms(), [1.5; 10], "{hertz} Hz");
            assert!(patient.effects().get("poison").is_none());
        }
    }
    let mut patient = Patient::new("human");
    patient.apply("poison");
    patient.pass(Duration::MAX);
    assert_eq!(patient.harms(), [15.0]);
}

#[test]
fn a_stack_restarts_the_time_but_never_the_beat() {
    let mut patient = Patient::new("human");
    for _ in 0..4 {
        patient.apply("bleeding");
        patient.pass(SECOND / 2);
    }
    let bleeding = patient.effects().get("bleeding").unwrap();
    assert_eq!((bleeding.stacks, bleeding.seconds_left), (3, Some(2.0)));
    patient.pass(SECOND / 2);
    patient.apply("bleeding");
    patient.pass(SECOND / 4);
    patient.apply("bleeding");
    (0..12).for_each(|_| patient.pass(SECOND / 4));
    assert_eq!(patient.harms(), [3.0, 6.0, 6.0, 6.0, 6.0, 1.5]);
}

#[test]
fn all_sums_come_before_all_factors() {
    let mut patient = Patient::new("human");
    ["giant", "might", "might", "might"].into_iter().for_each(|name| patient.apply(name));
    let (sheet, health) = (patient.sheet(), &patient.spec.health);
    let arm = sheet.arm(Limb::LEFT_ARM);
    assert_eq!((arm.strength, arm.action_points, sheet.walk_factor), (33, 2000, 0.5));
    assert_eq!((health.current(), health.max(), health.base_max()), (100.0, 100.0, 37.0));
    let rules = patient.file.rules();
    let lines = CombatSheet::explain(&rules.melee, &patient.spec.sheet_inputs(rules));
    assert_eq!(lines[0].terms, "(10 + might 12) × giant 1.5");
}

#[test]
fn any_order_of_changes_leaves_the_authored_values_and_ends_at_the_first_sheet() {
    let versions = [pharmacy(6), pharmacy(40)];
    let ring = versions[0].item("ring").unwrap();
    for seed in 0..150 {
        let (mut dice, mut patient) = (Generator::new(seed), Patient::new("knight"));
        let (first, first_sheet) = (patient.spec.clone(), patient.sheet());
        for _ in 0..40 {
            let name = NAMES[dice.below(7) as usize];
            let slot = [Slot::LEFT_RING, Slot::AMULET][dice.below(2) as usize];
            match dice.below(8) {
                0 | 1 => patient.apply(name),
                2 => _ = patient.bear(|it| it.remove(name.into())),
                3 => patient.pass(Duration::from_millis(dice.below(4000))),
                4 => patient.spec.equip(slot, "ring", ring.clone()),
                5 => patient.spec.equipment.retain(|it| it.slot != slot),
                6 => {
                    patient.file = versions[dice.below(2) as usize].clone();
                    let (mut health, mut effects) = (first.health.clone(), Effects::own([name]));
                    health.keep_progress(&patient.spec.health, None);
                    effects.keep_progress(patient.spec.effects.get_or_insert_default(), None);
                    (patient.spec.health, patient.spec.effects) = (health, Some(effects));
                }
                _ => {
                    let FighterSpec { effects, health, pain, .. } = &mut patient.spec;
                    let saved = serde_json::to_string(&(&effects, &health, &pain)).unwrap();
                    (*effects, *health, *pain) = serde_json::from_str(&saved).unwrap();
                }
            }
            patient.follow();
            assert_eq!(patient.spec.health.base_max(), first.health.max());
        }
        patient.spec.equipment.clone_from(&first.equipment);
        patient.spec.effects.get_or_insert_default().own = NameList::default();
        patient.follow();
        NAMES.into_iter().for_each(|name| _ = patient.bear(|it| it.remove(name.into())));
        assert_eq!(patient.sheet(), first_sheet, "{seed}");
        assert_eq!(patient.spec.effects.take(), Some(Effects::default()), "{seed}");
        assert_eq!(patient.spec, first, "{seed}");
    }
}

#[test]
fn a_ring_works_while_one_is_worn() {
    let mut patient = Patient::new("human");
    let ring = patient.file.item("ring").unwrap().clone();
    let agility =
        [&[Slot::LEFT_HAND][..], &[Slot::RIGHT_RING, Slot::LEFT_RING], &[Slot::LEFT_RING], &[]]
            .map(|slots| {
                patient.spec.equipment.clear();
                slots.iter().for_each(|&slot| patient.spec.equip(slot, "ring", ring.clone()));
                patient.follow();
                patient.sheet().agility
            });
    assert_eq!(agility, [10, 13, 13, 10]);
    let ended = EffectEvent::Ended { name: "nimble".into(), cause: EffectEnd::TakenOff };
    assert_eq!(patient.events.last(), Some(&ended));
}

#[test]
fn a_hot_reload_reaches_an_effect_in_force_and_a_save_needs_no_definitions() {
    let mut patient = Patient::new("human");
    patient.apply("might");
    patient.pass(SECOND * 5 / 4);
    patient.file = pharmacy(9);
    patient.follow();
    patient.pass(SECOND);
    let saved = ron::to_string(patient.effects()).unwrap();
    (patient.file, patient.spec.effects) =
        (Catalogue::built_in(), Some(ron::from_str(&saved).unwrap()));
    patient.follow();
    assert_eq!(patient.effects().get("might").unwrap().seconds_left, Some(27.75));
    assert_eq!(patient.sheet().arm(Limb::RIGHT_ARM).strength, 19);
}

#[test]
fn death_ends_the_timed_ones() {
    let mut patient = Patient::new("human");
    ["poison", "blood", "stun"].into_iter().for_each(|name| patient.apply(name));
    assert_eq!(patient.spec.pain.as_ref().unwrap().effective_sensitivity(), 1.25);
    let standing = Standing { effects: Some(patient.effects()), ..Standing::default() };
    assert_eq!(standing.readiness(), Readiness::Helpless);
    let mut victim = Victim::new(Some(&mut patient.spec.health), None, None);
    wound(&Default::default(), Wound::new(Amount::Fraction(1.0), None), &mut victim);
    patient.events.clear();
    patient.pass(SECOND);
    let ended = ["poison", "stun"]
        .map(|it| EffectEvent::Ended { name: it.into(), cause: EffectEnd::Death });
    assert_eq!(patient.events, ended);
    assert_eq!(patient.bear(|it| it.apply("might".into(), None)), Err(Refusal::TargetDead));
}

#[test]
fn what_cannot_start_is_refused() {
    let mut lich = Patient::new("lich");
    assert_eq!(lich.bear(|it| it.apply("poison".into(), None)), Err(Refusal::Immune));
    assert_eq!(
        lich.bear(|it| it.apply(Name::looked_up("luck"), None)),
        Err(Refusal::UnknownEffect)
    );
    assert_eq!(lich.bear(|it| it.remove("might".into())), Err(Refusal::NoSuchEffect));
    lich.bear(|it| it.catch(NameList::new(["stun"]), 0.0, None));
    assert!(lich.effects().is_empty());

    let (mut definitions, mut effects) = (Definitions::default(), Effects::default());
    let results = Vec::from_iter((0..65).chain([0]).map(|number| {
        let name = format!("curse {number}");
        definitions.define_effect(&name, Effect::default()).unwrap();
        Bearer::new(&mut effects, &definitions, &Default::default(), &mut Vec::new())
            .apply(name.as_str().into(), None)
    }));
    assert_eq!(results[63..], [Ok(()), Err(Refusal::TooManyEffects), Ok(())]);
    let odd =
        definitions.define_effect("odd", Effect::default().with(|it| it.add.dodge = f64::NAN));
    assert!(odd.unwrap_err().to_string().contains("add.dodge is NaN"));
}

#[test]
fn the_most_extreme_effects_leave_a_finite_sheet() {
    let all = |value: &str| {
        let stats = [
            "strength",
            "agility",
            "endurance",
            "max_health",
            "damage",
            "speed",
            "to_hit",
            "dodge",
        ];
        stats.map(|stat| format!("{stat}: {value}")).join(", ")
    };
    for (sum, factor) in [("1e6", "1000"), ("-1e6", "1000"), ("1e6", "0")] {
        let mut patient = Patient::new("knight");
        let effect = format!("(stacks: 1000, add: ({}), multiply: ({}))", all(sum), all(factor));
        patient.file = parse(&format!(r#"effects: {{ "a": {effect}, "b": {effect} }}"#)).unwrap();
        ["a", "b"].repeat(300).into_iter().for_each(|name| patient.apply(name));
        let (sheet, max) = (patient.sheet(), patient.spec.health.max());
        let arm = sheet.arm(Limb::RIGHT_ARM);
        let values =
            [arm.to_hit, arm.damage, sheet.dodge_value, sheet.walk_factor.into(), max.into()];
        assert!(
            values.iter().all(|it| (0.0..f64::INFINITY).contains(it)) && max > 0.0,
            "{values:?}"
        );
    }
}

#[test]
fn a_medicine_with_effects_needs_no_pain() {
    let mut lich = Patient::new("lich");
    let doses = ["painkiller", "thunderbolt"].map(|name| {
        let medicine = lich.file.medicine(name).unwrap().clone();
        lich.bear(|it| it.take_dose(&medicine, None, &Default::default()))
    });
    assert_eq!(doses, [Err(Refusal::FeelsNoPain), Ok(0.0)]);
    assert_eq!(lich.sheet().arm(Limb::RIGHT_ARM).strength, 16);
}

#[test]
fn a_shield_fades_after_its_seconds() {
    let mut shield = Quen::new(5.0).for_seconds(0.3);
    let faded = [(); 4].map(|()| shield.pass(SECOND / 10));
    assert_eq!((faded, shield.remaining()), ([false, false, true, false], 0.0));
}

fn duel(names: [&str; 2]) -> Duel {
    let file = pharmacy(6);
    let [a, b] = names.map(|name| file.fighter(name).unwrap());
    Duel::new(file.rules(), a, b)
}

#[test]
fn in_a_duel_effects_heal_poison_and_stun() {
    assert_eq!(duel(["troll", "troll"]).with_turn_limit(20).fight(0).health, [50.0; 2]);

    let (mut venom, mut stunned_until, mut stuns) = (0.0, 0, 0);
    let bitten = duel(["green snake", "troll"]).with_turn_limit(100).fight_with(0, |event| {
        if let GroupEvent::Effect { event: EffectEvent::Harms { points, .. }, fighter: 1, .. } =
            event
        {
            venom += points;
        }
    });
    assert!(venom > 1.0, "{venom} {bitten:?}");

    duel(["bully", "human"]).fight_with(1, |event| match event {
        GroupEvent::Effect { at, event: EffectEvent::Started { name, .. }, .. }
            if name.text() == "stun" =>
        {
            (stunned_until, stuns) = (at + 5000, stuns + 1);
        }
        GroupEvent::Attacks { at, attacks, .. } => {
            assert!(at > stunned_until || attacks.iter().all(|it| it.attacker == 0))
        }
        _ => {}
    });
    assert!(stuns > 1);
}

#[test]
fn in_a_duel_a_shield_keeps_effects_off_until_it_fades() {
    let mut first = u64::MAX;
    duel(["bully", "warded"]).fight_with(0, |event| {
        if let GroupEvent::Effect { at, .. } = event {
            first = first.min(at);
        }
    });
    assert!((7501..20_000).contains(&first), "{first}");
}

#[test]
fn the_built_in_venom_deals_fifteen_in_fifty_seconds() {
    let mut patient = Patient::new("human");
    patient.apply("venom");
    (0..60).for_each(|_| patient.pass(SECOND));
    assert_eq!(patient.harms(), [0.3; 50]);
    for name in ["giant spider", "green snake"] {
        assert_eq!(
            Patient::new(name).sheet().natural_weapons()[0].on_wound,
            NameList::new(["venom"])
        );
    }
}

#[test]
fn a_games_own_data_is_kept_with_its_place() {
    let file = pharmacy(6);
    let lackey = file.fighter("lackey").unwrap();
    let [bounty] = &lackey.components[..] else { panic!("{:?}", lackey.components) };
    assert_eq!((bounty.type_path(), bounty.ron()), ("game::Bounty", "(coins: 200)"));
    assert_eq!(
        (bounty.file().to_str(), bounty.position()),
        (Some("test.mettle.ron"), Some((18, 74)))
    );
    assert_eq!(lackey.faction.unwrap().0, 3);
    assert_eq!(file.item("ring").unwrap().components[0].ron(), "5");
    assert_eq!(pharmacy(600).item("ring"), file.item("ring"), "a move in the file is no edit");
}

#[test]
fn an_unknown_or_senseless_effect_refuses_the_file() {
    refused(r#"items: { "a": (worn: [^"luck"]) }"#, r#"no effect called "luck""#);
    refused(r#"items: { "a": (weapon: (on_wound: ["venom", ^"x"])) }"#, "no effect called");
    refused(r#"medicines: { "a": (effects: [^"x"]) }"#, "no effect called");
    refused(r#"fighters: { "a": (effects: [^"x"]) }"#, "no effect called");
    refused(r#"effects: { "a": (seconds: ^0) }"#, "seconds must be a number from 0.001");
    refused(r#"effects: { "a": (add: (^luck: 1)) }"#, "strength, dexterity");
    refused(r#"fighters: { "a": (quen: (seconds: ^-1)) }"#, "seconds must be");
}
