//! Writing definitions as a file's entries, each with only the fields that are not their defaults.

use std::fmt::Display;

use super::{slots::slot_key, write::written};
use crate::{
    authored::{
        BlastKind, BodyPlan, DamageType, Defined, Definitions, Effect, MissileKind, Move,
        NaturalWeapon, PartPlan,
    },
    base::{Limb, Name, NameList, Tunable, Value},
    combat::RuleSet,
};

impl Definitions {
    /// The comment that the written definitions begin with.
    #[doc(hidden)]
    pub const HEADING: &str = "// What the game defines. A field that is left out has its default.";

    /// The lines of a file that define all of these; none if nothing is defined.
    #[doc(hidden)]
    pub fn to_ron_sections(&self) -> String {
        let sections = [
            section(self, effect),
            section(self, body),
            section(self, way),
            section(self, |it: &MissileKind| group(it, edge(it.damage_type, it.on_wound))),
            section(self, |it: &BlastKind| group(it, edge(it.damage_type, it.on_wound))),
        ]
        .concat();
        if sections.is_empty() { sections } else { format!("    {}\n{sections}", Self::HEADING) }
    }
}

impl RuleSet {
    /// The same as [`to_ron`](Self::to_ron), with `definitions` after the rules.
    #[doc(hidden)]
    pub fn to_ron_with(&self, definitions: &Definitions) -> String {
        self.file_with(&definitions.to_ron_sections())
    }
}

fn section<T: Defined>(definitions: &Definitions, write: fn(&T) -> String) -> String {
    let lines = T::defined(definitions)
        .map(|(name, thing)| format!("        {}: {},\n", quoted(name), write(thing)));
    match lines.collect::<String>() {
        lines if lines.is_empty() => lines,
        lines => format!("    {}: {{\n{lines}    }},\n", T::SECTION),
    }
}

fn effect(effect: &Effect) -> String {
    let mut rest = effect.clone();
    let harm = std::mem::take(&mut rest.harm);
    let harm_type = Some(harm.damage_type).filter(|&it| it != DamageType::default());
    let harm = group(&harm, [named("damage_type", harm_type)]);
    let factors = effect.resistances.iter().map(|(kind, factor)| (kind, format!("{factor:?}")));
    let more = [
        (harm != "()").then(|| format!("harm: {harm}")),
        map("resistances", factors, " "),
        named("damage_type", effect.damage_type),
    ];
    group(&rest, more)
}

fn way(way: &Move) -> String {
    let with = named("with", way.arm.map(Limb::name).or(way.weapon.map(Name::text)));
    group(way, edge(way.damage_type, way.on_wound).chain([with, named("then", way.then)]))
}

fn body(plan: &BodyPlan) -> String {
    const NEW_LINE: &str = "\n            ";
    let parts = map("parts", plan.parts.iter().map(|it| (&it.name, part(it))), NEW_LINE);
    let weapons = plan.weapons.iter().map(|(name, it)| (name, weapon(it)));
    listed([parts, map("weapons", weapons, NEW_LINE)].into_iter().flatten())
}

fn part(part: &PartPlan) -> String {
    group(part, [list("slots", part.slots.iter().copied().map(slot_key))])
}

fn weapon(weapon: &NaturalWeapon) -> String {
    let part = named("part", weapon.part.as_ref());
    group(weapon, edge(weapon.damage_type, weapon.on_wound).chain([part]))
}

fn edge(kind: Option<DamageType>, on_wound: NameList) -> impl Iterator<Item = Option<String>> {
    [named("damage_type", kind), list("on_wound", on_wound.iter())].into_iter()
}

/// The tunable fields of `thing` that are not their defaults, and then `more`.
fn group<T>(thing: &T, more: impl IntoIterator<Item = Option<String>>) -> String
where
    T: Tunable + Clone + Default,
{
    listed(
        stated(&mut thing.clone(), &mut T::default()).into_iter().chain(more.into_iter().flatten()),
    )
}

fn stated(thing: &mut dyn Tunable, default: &mut dyn Tunable) -> Vec<String> {
    let mut found = Vec::new();
    thing.fields(&mut |info, value| {
        let mut value = Some(value);
        default.fields(&mut |other, usual| {
            let text = match (value.take_if(|_| other.name == info.name), usual) {
                (Some(Value::Group(inner)), Value::Group(usual)) => {
                    Some(listed(stated(inner, usual))).filter(|text| text != "()")
                }
                (Some(own), usual) => Some(written(own, 0)).filter(|it| *it != written(usual, 0)),
                (None, _) => None,
            };
            found.extend(text.map(|text| format!("{}: {text}", info.name)));
        });
    });
    found
}

fn listed(fields: impl IntoIterator<Item = String>) -> String {
    format!("({})", Vec::from_iter(fields).join(", "))
}

fn named(field: &str, name: Option<impl Display>) -> Option<String> {
    name.map(|name| format!("{field}: {}", quoted(name)))
}

fn list(field: &str, names: impl Iterator<Item = impl Display>) -> Option<String> {
    let names = Vec::from_iter(names.map(quoted));
    (!names.is_empty()).then(|| format!("{field}: [{}]", names.join(", ")))
}

/// Each entry comes after a `gap`.
fn map(
    field: &str,
    entries: impl Iterator<Item = (impl Display, String)>,
    gap: &str,
) -> Option<String> {
    let entries = Vec::from_iter(entries.map(|(name, it)| format!("{gap}{}: {it}", quoted(name))));
    (!entries.is_empty()).then(|| format!("{field}: {{{} }}", entries.join(",")))
}

fn quoted(name: impl Display) -> String {
    format!("{:?}", name.to_string())
}
