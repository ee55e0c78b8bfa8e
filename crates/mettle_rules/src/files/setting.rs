//! Setting the value at a path. It is typed into RON, which is read as any file is, so a path
//! reaches all that a file can state, with the same checks.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    Catalogue, VERSION, describe, document,
    error::{Mistake, NumberField, Read, Wanted},
    field_path::{
        FieldPath,
        Key::{self, Field, Name},
        MAPS, nested, only,
    },
    fields::{Fields, tune},
    fighter,
    items::read_item,
    nearest::did_you_mean,
    node::Node,
    slots::slot_key,
    splice::{splice, with_inherited_map},
    texts::statements_in,
};
use crate::{authored::Gear, base::Source, combat::FighterSpec};

/// A value that suits no field, so that the reader says what it wants in its place.
const PROBE: &str = "(_: 0)";

impl FieldPath<'_> {
    /// Types `value` into the last of `parts` that states the entry, or else into a new part.
    /// `now` gives what they hold so far.
    pub(super) fn set_in(
        &self,
        parts: &mut Vec<Arc<Source>>,
        value: &str,
        now: impl FnOnce(&[Arc<Source>]) -> Option<Catalogue>,
    ) -> Result<(), String> {
        let (keys, value) = (&self.keys[..], self.written(value)?);
        let steps = Vec::from_iter(keys.iter().map(|key| key.text()));
        let new_part = |keys: &[Key], stated: &str| {
            let path = format!("{}={value}", steps.join(".")).into();
            Arc::new(Source { path, text: file_with(keys, stated) })
        };
        let [Field(section), Name(name), ..] = *keys else {
            parts.push(new_part(keys, &value));
            return Ok(());
        };
        let stated = Vec::from_iter(parts.iter().map(|part| names_in(part, section)));
        let last = stated.iter().rposition(|names| names.iter().any(|it| it == name));
        if last.is_none() && !Catalogue::armoury().names().any(|it| it == (section, name)) {
            return Err(no_such_entry(section, name, stated.iter().flatten().map(String::as_str)));
        }
        let index = last.unwrap_or_else(|| {
            // First, so that it is edited before anything is like it.
            parts.insert(0, new_part(&keys[..2], &format!("(like: {name:?})")));
            0
        });
        let now = keys[2..].iter().any(|key| matches!(key, Name(_))).then(|| now(parts)).flatten();
        let now = now.and_then(|now| describe::entry(&now, section, name));
        let text = with_inherited_map(&parts[index].text, keys, 2, now.as_ref());
        let text = splice(&text.map_err(|it| it.cause)?, keys, &value).map_err(|it| it.cause)?;
        parts[index] = Arc::new(Source { path: parts[index].path.clone(), text });
        Ok(())
    }

    /// Sets a value in `spec` alone, which is a fighter on the path's side.
    pub fn set_own(
        &self,
        spec: &mut FighterSpec,
        value: &str,
        catalogue: &Catalogue,
    ) -> Result<(), String> {
        let source = self.own_edit(spec, &self.written(value)?)?;
        self.read_own(&source, spec, catalogue).map_err(|mistake| mistake.cause)
    }

    /// The number that the path names. If the path has a side, `own` is a fighter on it.
    pub fn number(&self, catalogue: &Catalogue, own: &FighterSpec) -> Result<NumberField, String> {
        let mut field = self.probe(catalogue, own)?;
        field.value = field.value.or_else(|| self.present_value(catalogue, own));
        Ok(field)
    }

    /// For a number whose reader does not tell it.
    fn present_value(&self, catalogue: &Catalogue, own: &FighterSpec) -> Option<f64> {
        let damage = |gear: &Gear| {
            Some(gear.base_damage(&catalogue.rules.melee.items) - f64::from(gear.item.enchantment))
        };
        let (tree, within) = match self.keys[..] {
            [Field("items"), Name(name), Field("weapon"), Field("damage")] => {
                return damage(catalogue.item(name).ok()?);
            }
            [Field("equipment"), slot, Field("weapon"), Field("damage")] => {
                return damage(&own.equipment[held(own, slot).ok()?].gear);
            }
            ref within if self.side.is_some() => (describe::fighter(own), within),
            [section, name, ref within @ ..] => {
                (describe::entry(catalogue, section.text(), name.text())?, within)
            }
            _ => return None,
        };
        let (last, outer) = within.split_last()?;
        let outer = outer.iter().try_fold(&tree, |tree, &key| tree.child(key))?;
        // A map that replaces is described as one value.
        let text = outer.whole();
        let found = last.find(Node::root(&text).ok()?).ok()?;
        let is_a_dose = matches!(within, [.., Field("doses"), _]);
        found.map_or(is_a_dose.then_some(0.0), |found| found.number())
    }

    fn probe(&self, catalogue: &Catalogue, own: &FighterSpec) -> Result<NumberField, String> {
        match self.keys[..] {
            _ if self.side.is_some() => {
                self.wanted(self.read_own(&self.own_edit(own, PROBE)?, &mut own.clone(), catalogue))
            }
            [section, Name(name), ref within @ ..] => {
                check_names(&self.keys, catalogue)?;
                let copy = splice_new(format!("(like: {name:?})"), within, PROBE)?;
                let file = unnamed(file_with(&[section, Name("a copy")], &copy.text));
                self.wanted(document::read(&[file], &mut catalogue.clone()))
            }
            _ => {
                let (text, mut rules) = (nested(&self.keys[1..], PROBE), catalogue.rules.clone());
                self.wanted(Node::root(&text).and_then(|group| tune(group, &mut rules)))
            }
        }
    }

    /// The number that was wanted where the probe was `read`.
    fn wanted(&self, read: Read<()>) -> Result<NumberField, String> {
        let Err(Mistake { at, cause, wanted, .. }) = read else { return Err(self.no_number()) };
        match wanted.map(|wanted| *wanted) {
            Some(Wanted::Number(field)) if at.trim() == PROBE => Ok(field),
            Some(Wanted::Number(field)) => Err(format!("`{}` has no fields", field.info.name)),
            Some(Wanted::OneOf(fields)) if at == "_" => {
                Err(format!("the path must go on with one of {}", fields.join(", ")))
            }
            _ if at.trim() == PROBE => Err(self.no_number()),
            _ => Err(cause),
        }
    }

    fn no_number(&self) -> String {
        match self.keys.last().map_or("", |key| key.text()) {
            map if MAPS.contains(&map) => {
                format!("the path must go on with a name among the {map}")
            }
            last => format!("`{last}` is not a single number"),
        }
    }

    /// The group of fields that sets `value` in `spec`, or in the item of it that the path names.
    fn own_edit(&self, spec: &FighterSpec, value: &str) -> Result<Arc<Source>, String> {
        let (keys, now) = match self.keys[..] {
            [Field("equipment"), slot, _, ..] => {
                (&self.keys[2..], describe::item(&spec.equipment[held(spec, slot)?].gear))
            }
            _ => (&self.keys[..], describe::fighter(spec)),
        };
        if let [Field("weapons"), Name(name), _, ..] = keys {
            check_weapon(spec, name)?;
        }
        let kept = with_inherited_map("()", keys, 0, Some(&now)).map_err(|it| it.cause)?;
        splice_new(kept, keys, value)
    }

    fn read_own<'a>(
        &self,
        edit: &'a Arc<Source>,
        spec: &mut FighterSpec,
        catalogue: &Catalogue,
    ) -> Read<'a, ()> {
        let (root, sources) = (Node::root(&edit.text)?, std::slice::from_ref(edit));
        if let [Field("equipment"), slot, _, ..] = self.keys[..] {
            let index = held(spec, slot).map_err(|cause| root.mistake(cause))?;
            let gear = &mut spec.equipment[index].gear;
            return read_item(Fields::of(root)?, gear, &catalogue.effects, sources);
        }
        fighter::read(Fields::of(root)?, spec, catalogue, sources)
    }
}

fn unnamed(text: String) -> Arc<Source> {
    Arc::new(Source { path: Default::default(), text })
}

fn splice_new(text: String, keys: &[Key], value: &str) -> Result<Arc<Source>, String> {
    splice(&text, keys, value).map(unnamed).map_err(|mistake| mistake.cause)
}

/// A whole file that states one value.
fn file_with(keys: &[Key], value: &str) -> String {
    nested(keys, value).replacen('(', &format!("(version: {VERSION}, "), 1)
}

/// The names that one file states in a section.
fn names_in(file: &Source, section: &str) -> Vec<String> {
    let stated = statements_in(0, &file.text).into_iter();
    stated.filter(|it| it.section == section).map(|it| it.name).collect()
}

/// That `name` is neither built in nor among the names that are `stated` in a section.
pub(super) fn no_such_entry<'a>(
    section: &str,
    name: &str,
    stated: impl Iterator<Item = &'a str>,
) -> String {
    let built_in = Catalogue::armoury().names().filter(|it| it.0 == section).map(|it| it.1);
    let hint = did_you_mean(name, built_in.chain(stated), '"');
    format!("there is no {name:?} among the {section}{hint}")
}

/// The position in `spec`'s equipment of what it has in `slot`.
fn held(spec: &FighterSpec, slot: Key) -> Result<usize, String> {
    let filled = Vec::from_iter(spec.equipment.iter().map(|item| slot_key(item.slot)));
    filled.iter().position(|name| *name == slot.text()).ok_or_else(|| match filled[..] {
        [] => "this fighter has no equipment".to_owned(),
        _ => only(slot.text(), &filled),
    })
}

/// In a file, a new name adds a part or a weapon. In a path to vary, it is a slip.
fn check_names(keys: &[Key], catalogue: &Catalogue) -> Result<(), String> {
    let [Field(section), Name(entry), Field(map), Name(name), ..] = *keys else { return Ok(()) };
    match (section, map, catalogue.fighter(entry), catalogue.body(entry)) {
        ("fighters", "weapons", Ok(spec), _) => check_weapon(spec, name),
        ("bodies", "weapons", _, Ok(plan)) => check_among(name, plan.weapons.keys()),
        ("bodies", "parts", _, Ok(plan)) => check_among(name, plan.parts.iter().map(|it| &it.name)),
        _ => Ok(()),
    }
}

fn check_weapon(spec: &FighterSpec, name: &str) -> Result<(), String> {
    let of_plan = spec.definitions.body(&spec.body.plan).into_iter().flat_map(|it| &it.weapons);
    check_among(name, of_plan.chain(&spec.body.weapons).map(|(name, _)| name))
}

fn check_among<'a>(name: &str, known: impl Iterator<Item = &'a String>) -> Result<(), String> {
    let known = Vec::from_iter(BTreeSet::from_iter(known.map(String::as_str)));
    match known[..] {
        [] => Err("it has none; a humanoid's kick is rules.melee.natural.humanoid_kick".into()),
        _ if known.contains(&name) => Ok(()),
        _ => Err(only(name, &known)),
    }
}
