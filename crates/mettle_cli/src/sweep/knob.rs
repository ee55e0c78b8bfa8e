//! Finding and setting the number that a path such as `a.arms.both.strength` names.

use anyhow::{Result, anyhow, bail};
use mettle_rules::{
    creature::{ENTRIES, Entry},
    duel::FighterSpec,
    melee::Gear,
    tunable::{FieldInfo, Tunable, Value},
};

use crate::matchup::Matchup;

pub struct Knob {
    path: String,
    pub info: FieldInfo,
    pub is_whole: bool,
}

impl Knob {
    /// As in a file, naming an opt-in part adds it to the fighter.
    pub fn find(matchup: &mut Matchup, path: &str) -> Result<Self> {
        let found = reach(matchup, &expand(path)[0], None);
        let (info, is_whole) =
            found.map_err(|error| error.context(format!("cannot vary {path}")))?;
        Ok(Self { path: path.to_owned(), info, is_whole })
    }

    pub fn set(&self, matchup: &mut Matchup, value: f64) -> Result<()> {
        expand(&self.path).iter().try_for_each(|path| reach(matchup, path, Some(value)).map(drop))
    }

    /// Its path and unit.
    pub fn label(&self) -> String {
        match self.info.unit {
            "" => self.path.clone(),
            unit => format!("{} ({unit})", self.path),
        }
    }
}

/// The paths that one path sets. As in a file, `arms.both` sets two, and a store's limit fills it.
fn expand(path: &str) -> Vec<String> {
    let stores = ENTRIES.iter().filter_map(|Entry { key, store, .. }| {
        let [limit, level] = store.map(|it| [it.limit, it.level])?.map(|it| format!("{key}.{it}"));
        Some([limit.clone(), limit, level])
    });
    let mut shorthands = stores.chain([["arms.both", "arms.right", "arms.left"].map(String::from)]);
    match shorthands.find(|[shorthand, ..]| path.contains(shorthand)) {
        Some([shorthand, fields @ ..]) => fields.map(|it| path.replace(&shorthand, &it)).into(),
        None => vec![path.to_owned()],
    }
}

/// A field's declaration, and whether it holds whole numbers only.
type Found = Result<(FieldInfo, bool)>;

fn step(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or((path, ""))
}

fn unknown(name: &str, known: &str) -> anyhow::Error {
    match name {
        "" => anyhow!("the path must go on with one of {known}"),
        _ => anyhow!("there is no `{name}` here, only {known}"),
    }
}

fn reach(matchup: &mut Matchup, path: &str, value: Option<f64>) -> Found {
    match step(path) {
        ("a", rest) => in_fighter(&mut matchup.a, rest, value),
        ("b", rest) => in_fighter(&mut matchup.b, rest, value),
        ("rules", rest) => in_group(&mut matchup.rules, rest, value, &[]),
        (name, _) => Err(unknown(name, "a, b, rules")),
    }
}

fn in_fighter(spec: &mut FighterSpec, path: &str, value: Option<f64>) -> Found {
    let (name, rest) = step(path);
    match name {
        "equipment" => return in_equipment(spec, rest, value),
        "weapons" => return in_weapons(spec, rest, value),
        _ => {}
    }
    let entry = ENTRIES.iter().find(|entry| entry.key == name);
    if let Some(group) = entry.and_then(|entry| (entry.tunable)(spec)) {
        return in_group(group, rest, value, if name == "arms" { &["both"] } else { &[] });
    }
    let tunable = ENTRIES.iter().filter(|it| (it.tunable)(&mut FighterSpec::default()).is_some());
    let known: Vec<_> = tunable.map(|entry| entry.key).chain(["equipment", "weapons"]).collect();
    Err(unknown(name, &known.join(", ")))
}

fn in_equipment(spec: &mut FighterSpec, path: &str, value: Option<f64>) -> Found {
    let (slot, rest) = step(path);
    let filled: Vec<_> =
        spec.equipment.iter().map(|item| item.slot.name().replace(' ', "_")).collect();
    match filled.iter().position(|name| name == slot) {
        Some(index) => in_gear(&mut spec.equipment[index].gear, rest, value),
        None if filled.is_empty() => bail!("this fighter has no equipment"),
        None => Err(unknown(slot, &filled.join(", "))),
    }
}

/// As in a file, naming one of the plan's weapons gives the fighter its own copy.
fn in_weapons(spec: &mut FighterSpec, path: &str, value: Option<f64>) -> Found {
    let (name, rest) = step(path);
    let of_plan = spec.definitions.body(&spec.body.plan).into_iter().flat_map(|plan| &plan.weapons);
    for (name, weapon) in of_plan {
        spec.body.weapons.entry(name.clone()).or_insert_with(|| weapon.clone());
    }
    let known: Vec<_> = spec.body.weapons.keys().cloned().collect();
    match spec.body.weapons.get_mut(name) {
        Some(weapon) => in_group(weapon, rest, value, &[]),
        None if known.is_empty() => {
            bail!("this fighter has none; a humanoid's kick is rules.melee.natural.humanoid_kick")
        }
        None => Err(unknown(name, &known.join(", "))),
    }
}

fn in_gear(gear: &mut Gear, path: &str, value: Option<f64>) -> Found {
    match step(path) {
        ("weapon", rest) => in_group(gear.weapon.get_or_insert_default(), rest, value, &[]),
        ("armour", rest) => in_group(gear.armour.get_or_insert_default(), rest, value, &[]),
        _ => in_group(&mut gear.item, path, value, &["weapon", "armour"]),
    }
}

/// `also` are the names that the caller knows beside the group's own.
fn in_group(group: &mut dyn Tunable, path: &str, value: Option<f64>, also: &[&str]) -> Found {
    let (name, rest) = step(path);
    let (mut known, mut found) = (also.to_vec(), None);
    group.fields(&mut |info, field| {
        known.push(info.name);
        if info.name != name {
            return;
        }
        found = Some(match field {
            Value::Group(inner) => in_group(inner, rest, value, &[]),
            _ if !rest.is_empty() => Err(anyhow!("`{name}` has no fields")),
            Value::Number(number) => {
                value.inspect(|&value| number.set(value));
                Ok((*info, number.is_whole()))
            }
            Value::Optional(number) => {
                *number = value.or(*number);
                Ok((*info, false))
            }
            _ => Err(anyhow!("`{name}` is not a single number")),
        });
    });
    found.unwrap_or_else(|| Err(unknown(name, &known.join(", "))))
}
