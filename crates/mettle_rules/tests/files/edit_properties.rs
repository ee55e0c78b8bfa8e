//! Seeded edits of every kind, saved and loaded again.

use std::{fmt::Debug, sync::Arc};

use mettle_rules::{
    duel::FighterSpec,
    files::{Catalogue, Edit},
    plumbing::{Defined, ENTRIES, slot_key},
    tunable::{Tunable, Value},
};

const PATH: &str = "tuned.mettle.ron";

const ODD: &str = r#"// Über (all) "else"
( /* a /* nested ) */ one */ version : 1 , // why, (not)
	rules: (preset: Ivan, pain: ( healing /* : */ : 3 // fast
	)),
	effects: { "burn": (seconds: Some(3), harm: (damage_type: "fire"), resistances: { "cold": 0.5 }) },
	bodies: { "grub": (like: "beast", parts: { "tail": (share: 2, slots: ["belt"]) }) },
	moves: {
		"jab": (with: "right_arm", then: "light", on_wound: ["burn"]) // last
	},
	missiles: { "dart": ( /* none */ ) }, blasts: { "bomb": (damage_type: "fire",) },
	medicines: { "tonic": (relief: 5, effects: ["burn"]) },
	items: { "mk. 2": (like: "iron axe", weapon: Some((speed: 2)), worn: ["burn"], resistances: {}) },
	fighters: {
		"hero": (
			like: "knight", arms: (both: (strength: 14), left: (dexterity: 9)),
			health: (max: 60, current: 37) , quen: (capacity: 9, turns: 3, seconds: 1.5),
			pain: (level: 5, modifiers: { "bionic": (blackout_threshold: 20, turns: 2) }),
			inventory: (money: 4, valuables: [(name: "ring", value: 9)], doses: { "tonic": 2 }),
			faction: 2, moves: ["jab"], effects: ["burn"], resistances: { "fire": 0.5 },
			equipment: (right_hand: "mk. 2", helmet: None)
		),
		"twin": (like: "hero", pain: None), "pup": (like: "wolf", weapons: { "bite": (base: 9) }),
	},
) // no line end"#;

const FILES: [&str; 5] = [
    ODD,
    "(version: 1)",
    include_str!("../../../../assets/example.mettle.ron"),
    include_str!("../../../../assets/hunt.mettle.ron"),
    include_str!("../../../../assets/sandbox.mettle.ron"),
];

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    /// Changes some of the fields, each within its range.
    fn stir(&mut self, thing: &mut dyn Tunable) {
        thing.fields(&mut |info, value| match value {
            Value::Group(inner) => self.stir(inner),
            _ if self.below(5) > 0 => {}
            Value::Number(it) => it.set((it.get() * 1.1 + 1.0).clamp(info.min, info.max)),
            Value::Optional(it) => *it = it.xor(Some(info.max)),
            Value::Table(table) => table.reverse(),
            Value::Flag(flag) => *flag = !*flag,
            Value::Choice(choice) => choice.choose(self.below(choice.names().len())),
            _ => {}
        });
    }
}

fn encoded(text: &str, form: usize) -> Vec<u8> {
    let marked = format!("\u{feff}{}", text.replace("\r\n", "\n").replace('\n', "\r\n"));
    match form % 4 {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

fn load(bytes: &[u8]) -> Catalogue {
    Catalogue::parse(PATH, bytes).unwrap()
}

/// What a file states of a fighter, as a form that does not depend on the order of its equipment.
fn plain(spec: &FighterSpec) -> FighterSpec {
    let mut spec = spec.clone();
    spec.equipment.sort_by_key(|held| slot_key(held.slot));
    spec.equipment.iter_mut().for_each(|held| held.gear.components.clear());
    spec.definitions = Arc::default();
    spec.components.clear();
    spec
}

/// Checks that `edits` turn what `get` finds into `wanted`, on disk as in memory, and back again.
fn check<T: PartialEq + Debug>(
    (text, form): (&str, usize),
    edits: Vec<Edit>,
    wanted: &T,
    get: impl Fn(&Catalogue) -> T,
) {
    let bytes = encoded(text, form);
    let first = load(&bytes);
    let edited = first.with_edits(&edits).unwrap();
    assert_eq!(get(&edited), *wanted, "{edits:?}");
    let Some(rewrite) = first.rewritten(&edits).unwrap().pop() else { return };
    assert_eq!(rewrite.before, Some(bytes));
    assert!(load(&rewrite.after) == edited);

    // The same characters change in every encoding, and no comment is lost.
    let after = load(text.as_bytes()).rewritten(&edits).unwrap().remove(0).after;
    let after = String::from_utf8(after).unwrap();
    assert!(rewrite.after == encoded(&after, form), "{after}");
    assert_eq!(after.matches('/').count(), text.matches('/').count());

    let mut back = edits;
    back.reverse();
    back.iter_mut().for_each(|edit| std::mem::swap(&mut edit.old, &mut edit.new));
    assert_eq!(get(&edited.with_edits(&back).unwrap()), get(&first));
}

fn check_definition<T: Defined + Debug>(
    file: (&str, usize),
    name: &str,
    get: impl Fn(&Catalogue) -> T,
    change: impl FnOnce(&mut T),
) {
    let old = get(&load(file.0.as_bytes()));
    let mut new = old.clone();
    change(&mut new);
    if new.fault(name).is_none() {
        check(file, Edit::of_definition(name, Some(&old), Some(&new)), &new, get);
    }
}

#[test]
fn any_edits_load_as_they_were_asked_for() {
    let mut random = Random(23);
    for (round, text) in FILES.iter().enumerate() {
        let first = load(text.as_bytes());
        let mut rules = first.rules().clone();
        random.stir(&mut rules);
        check((text, round), Edit::of_rules(first.rules(), &rules), &rules, |it| {
            it.rules().clone()
        });
        for (section, name) in first.names() {
            // Every entry of the odd file, and a sample of the others.
            if !(*text == ODD && first.states(section, name)) && random.below(12) > 0 {
                continue;
            }
            let file = (*text, random.below(4));
            macro_rules! definition {
                ($get:ident, $change:expr) => {
                    check_definition(file, name, |it| it.$get(name).unwrap().clone(), $change)
                };
            }
            match section {
                "items" => {
                    let old = first.item(name).unwrap();
                    let mut new = old.clone();
                    random.stir(&mut new.item);
                    random.stir(new.weapon.get_or_insert_default());
                    new.armour = new.armour.xor(Some(Default::default()));
                    let edits = Edit::of_item(name, Some(old), &new);
                    check(file, edits, &new, |it| it.item(name).unwrap().clone());
                }
                "fighters" => {
                    let old = first.fighter(name).unwrap();
                    let new = stirred_fighter(old, &mut random);
                    let edits = Edit::of_fighter(name, Some(old), &new);
                    check(file, edits, &new, |it| plain(it.fighter(name).unwrap()));
                }
                "moves" => definition!(move_called, |it| random.stir(it)),
                "effects" => definition!(effect, |it| random.stir(it)),
                "missiles" => definition!(missile, |it| random.stir(it)),
                "blasts" => definition!(blast, |it| random.stir(it)),
                "bodies" if name != "humanoid" => definition!(body, |plan| {
                    plan.parts.iter_mut().for_each(|part| part.toughness += random.below(2) as u32);
                    plan.weapons.values_mut().for_each(|weapon| random.stir(weapon));
                }),
                _ => {}
            }
        }
    }
}

fn stirred_fighter(old: &FighterSpec, random: &mut Random) -> FighterSpec {
    let mut new = plain(old);
    for entry in ENTRIES {
        match (random.below(3), entry.remove) {
            (0, Some(remove)) => remove(&mut new),
            (1, _) => {
                let Some(component) = (entry.tunable)(&mut new) else { continue };
                random.stir(component);
                let Some(store) = entry.store else { continue };
                let mut most = 0.0;
                component.fields(&mut |info, value| match value {
                    Value::Number(it) if info.name == store.limit => most = it.get(),
                    _ => {}
                });
                component.fields(&mut |info, value| match value {
                    Value::Number(it) if info.name == store.level => it.set(it.get().min(most)),
                    _ => {}
                });
            }
            _ => {}
        }
    }
    new.equipment.retain(|_| random.below(3) > 0);
    new.body.weapons.retain(|_, _| random.below(3) > 0);
    new.body.weapons.values_mut().for_each(|weapon| random.stir(weapon));
    new
}

#[test]
fn edits_lead_from_one_catalogue_to_another() {
    let mut all = Vec::from(FILES.map(|text| load(text.as_bytes())));
    all.push(Catalogue::built_in());
    // Its twin must not follow the hero.
    let apart = ODD.replace("faction: 2", "faction: 3").replace("pain: None", "faction: 2");
    all.push(load(apart.as_bytes()));
    for (from, to) in all.iter().zip(all.iter().cycle().skip(1)) {
        let edits = from.edits_to(to);
        let reached = from.with_edits(&edits).unwrap();
        assert_eq!(reached.rules(), to.rules());
        for (section, name) in to.names() {
            match section {
                "fighters" => {
                    assert_eq!(reached.fighter(name).map(plain), to.fighter(name).map(plain));
                }
                "items" => {
                    let [mut got, wanted] = [&reached, to].map(|it| it.item(name).unwrap().clone());
                    got.components.clone_from(&wanted.components);
                    assert_eq!(got, wanted);
                }
                "medicines" => assert_eq!(reached.medicine(name), to.medicine(name)),
                "bodies" => assert_eq!(reached.body(name), to.body(name)),
                "effects" => assert_eq!(reached.effect(name), to.effect(name)),
                "moves" => assert_eq!(reached.move_called(name), to.move_called(name)),
                "missiles" => assert_eq!(reached.missile(name), to.missile(name)),
                "blasts" => assert_eq!(reached.blast(name), to.blast(name)),
                _ => {}
            }
        }
        for rewrite in from.rewritten(&edits).unwrap() {
            assert!(load(&rewrite.after) == reached);
        }
    }
}
