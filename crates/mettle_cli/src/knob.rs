//! Finding and setting the number that a path such as `a.arms.both.strength` names.

use anyhow::{Context, Result, anyhow, bail, ensure};
use mettle_rules::{
    anatomy::Slot,
    damage::Resistances,
    duel::{FighterSpec, Side},
    files::{Catalogue, did_you_mean, first_step as step},
    melee::Gear,
    plan::BodyPlan,
    plumbing::{ENTRIES, Entry},
    tunable::{FieldInfo, Tunable, Value},
};

use crate::{matchup::Matchup, report::short};

pub struct Knob {
    pub path: String,
    pub field: Field,
}

pub struct Field {
    pub info: FieldInfo,
    pub is_whole: bool,
    /// What it is now, unless it is left out.
    pub value: Option<f64>,
}

impl Field {
    pub fn check(&self, value: f64) -> Result<()> {
        let (min, max) = (short(self.info.min), short(self.info.max));
        let written = Knob::written(value);
        ensure!(self.info.allows(value), "it must be from {min} to {max}, not {written}");
        Ok(())
    }
}

impl Knob {
    pub fn find(catalogue: &Catalogue, matchup: &Matchup, path: &str) -> Result<Self> {
        let field = match Self::side(path) {
            Some((side, rest)) => {
                in_fighter(&mut matchup.first(side).clone(), &expand(rest)[0], None)
            }
            None => in_catalogue(catalogue, path),
        };
        Ok(Self { path: path.to_owned(), field: field? })
    }

    /// The side whose own value `path` names, and the rest of the path.
    pub fn side(path: &str) -> Option<(Side, &str)> {
        let (first, rest) = step(path);
        [("a", Side::A), ("b", Side::B)].iter().find(|it| it.0 == first).map(|it| (it.1, rest))
    }

    /// Sets a number in each fighter of one side. As in a file, naming an opt-in part adds it.
    pub fn set_own(matchup: &mut Matchup, path: &str, value: &str) -> Result<()> {
        let (side, rest) = Self::side(path).context("the path must begin with `a` or `b`")?;
        let no_number = || {
            format!(
                "`{value}` is no number; other values are set by name, as in fighters.hero.{rest}"
            )
        };
        let value: f64 = value.parse().ok().with_context(no_number)?;
        for spec in &mut matchup.fighters[side.index()] {
            for path in expand(rest) {
                let field = in_fighter(spec, &path, Some(value))?;
                field.check(value)?;
                ensure!(
                    !field.is_whole || value.fract() == 0.0,
                    "it must be a whole number, not {value}"
                );
            }
        }
        Ok(())
    }

    /// A number as it is typed into a file.
    pub fn written(value: f64) -> String {
        if value == 0.0 || (1e-4..1e10).contains(&value.abs()) {
            value.to_string()
        } else {
            format!("{value:e}")
        }
    }

    /// A slot as a path names it.
    pub fn slot_key(slot: Slot) -> String {
        slot.name().replace(' ', "_")
    }

    /// Its path and unit.
    pub fn label(&self) -> String {
        match self.field.info.unit {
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

type Found = Result<Field>;

fn unknown(name: &str, known: &str) -> anyhow::Error {
    match name {
        "" => anyhow!("the path must go on with one of {known}"),
        _ => anyhow!(
            "there is no `{name}` here, only {known}{}",
            did_you_mean(name, known.split(", "), '`')
        ),
    }
}

/// A value that all share. It is set in the files' text, so that what is like it follows.
fn in_catalogue(catalogue: &Catalogue, path: &str) -> Found {
    let (section, within) = step(path);
    let (name, rest) = step(within);
    let plain = |group: &mut dyn Tunable| in_group(group, rest, None, &[]);
    match section {
        "rules" => in_group(&mut catalogue.rules().clone(), within, None, &[]),
        "items" => in_gear(&mut catalogue.item(name)?.clone(), rest, None),
        "fighters" if step(rest).0 == "equipment" => {
            bail!("an item's figures are under items.NAME")
        }
        "fighters" => in_fighter(&mut catalogue.fighter(name)?.clone(), &expand(rest)[0], None),
        "bodies" => in_plan(&mut catalogue.body(name)?.clone(), rest),
        "medicines" => plain(&mut catalogue.medicine(name)?.clone()),
        "effects" => plain(&mut catalogue.effect(name)?.clone()),
        "moves" => plain(&mut catalogue.move_called(name)?.clone()),
        "missiles" => plain(&mut catalogue.missile(name)?.clone()),
        "blasts" => plain(&mut catalogue.blast(name)?.clone()),
        _ => Err(unknown(
            section,
            "a, b, rules, items, fighters, bodies, medicines, effects, moves, missiles, blasts",
        )),
    }
}

fn in_plan(plan: &mut BodyPlan, path: &str) -> Found {
    let (kind, within) = step(path);
    let mut all: Vec<(String, &mut dyn Tunable)> = match kind {
        "parts" => plan.parts.iter_mut().map(|it| (it.name.clone(), it as _)).collect(),
        "weapons" => plan.weapons.iter_mut().map(|(name, it)| (name.clone(), it as _)).collect(),
        _ => return Err(unknown(kind, "parts, weapons")),
    };
    let ((name, rest), known) = (step(within), Vec::from_iter(all.iter().map(|it| it.0.clone())));
    let found =
        all.iter_mut().find(|it| it.0 == name).ok_or_else(|| unknown(name, &known.join(", ")))?;
    in_group(found.1, rest, None, &[])
}

fn in_resistances(all: &mut Option<Resistances>, path: &str, value: Option<f64>) -> Found {
    let (name, rest) = step(path);
    ensure!(
        !name.is_empty() && rest.is_empty(),
        "the path must end with a damage type, as in resistances.fire"
    );
    let all = all.get_or_insert_default();
    value.inspect(|&factor| all.set(name.into(), factor));
    Ok(Field { info: Resistances::FACTOR, is_whole: false, value: Some(all.factor(name.into())) })
}

fn in_fighter(spec: &mut FighterSpec, path: &str, value: Option<f64>) -> Found {
    let (name, rest) = step(path);
    match name {
        "equipment" => return in_equipment(spec, rest, value),
        "weapons" => return in_weapons(spec, rest, value),
        "resistances" => return in_resistances(&mut spec.resistances, rest, value),
        _ => {}
    }
    let entry = ENTRIES.iter().find(|entry| entry.key == name);
    if let Some(group) = entry.and_then(|entry| (entry.tunable)(spec)) {
        return in_group(group, rest, value, if name == "arms" { &["both"] } else { &[] });
    }
    let tunable = ENTRIES.iter().filter(|it| (it.tunable)(&mut FighterSpec::default()).is_some());
    let known: Vec<_> =
        tunable.map(|entry| entry.key).chain(["equipment", "weapons", "resistances"]).collect();
    Err(unknown(name, &known.join(", ")))
}

fn in_equipment(spec: &mut FighterSpec, path: &str, value: Option<f64>) -> Found {
    let (slot, rest) = step(path);
    let filled: Vec<_> = spec.equipment.iter().map(|item| Knob::slot_key(item.slot)).collect();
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
        ("resistances", rest) => in_resistances(&mut gear.resistances, rest, value),
        _ => in_group(&mut gear.item, path, value, &["weapon", "armour", "resistances"]),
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
                // Through its own digits, or the f32 0.1 would be 0.10000000149011612.
                Ok(Field {
                    info: *info,
                    is_whole: number.is_whole(),
                    value: number.to_string().parse().ok(),
                })
            }
            Value::Optional(number) => {
                *number = value.or(*number);
                Ok(Field { info: *info, is_whole: false, value: *number })
            }
            _ => Err(anyhow!("`{name}` is not a single number")),
        });
    });
    found.unwrap_or_else(|| Err(unknown(name, &known.join(", "))))
}
