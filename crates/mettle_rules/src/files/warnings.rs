//! The lints in a file, each with its place.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use super::{
    Catalogue,
    error::{MOST_MISTAKES, place},
    fields::Fields,
    nearest::is_typo,
    node::{Entries, Node},
    slots::slot_key,
};
use crate::{
    analysis::Lint,
    authored::{DamageType, Deed, NaturalWeapon, Resistances},
    base::{Slot, Source},
    combat::FighterSpec,
};

/// A [`Lint`] in a file, which loads all the same. It displays as `path:line:column: subject: lint`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}: {subject}: {lint}", place(path, *position))]
#[non_exhaustive]
pub struct Warning {
    /// The file.
    pub path: PathBuf,
    /// The line and the column, in characters, both from 1.
    pub position: Option<(usize, usize)>,
    /// What it is in, such as `item "maul"`.
    pub subject: String,
    /// What is odd.
    pub lint: Lint,
}

/// Items say nothing of where they are worn, but these built-in ones are known.
const WORN_AT: [(&str, &[Slot]); 5] = [
    ("iron chain mail", &[Slot::BODY]),
    ("iron plate mail", &[Slot::BODY]),
    ("iron helmet", &[Slot::HELMET]),
    ("iron gauntlet", &[Slot::RIGHT_GAUNTLET, Slot::LEFT_GAUNTLET]),
    ("leather boot", &[Slot::RIGHT_BOOT, Slot::LEFT_BOOT]),
];

/// How many damage types are compared with each other.
const MOST_TYPES: usize = 200;

/// The key and the value of the last entry of each name.
type Places<'a> = BTreeMap<String, (Node<'a>, Node<'a>)>;

/// A lint, with its place and its subject.
type Found<'a> = (Node<'a>, String, Lint);

pub(super) fn find(
    catalogue: &Catalogue,
    rules: &[Node],
    entries: &BTreeMap<&str, Entries>,
    sources: &[Arc<Source>],
) -> Vec<Warning> {
    let places: BTreeMap<&str, Places> =
        entries.iter().map(|(&it, entries)| (it, places(entries))).collect();
    let found = in_rules(catalogue, rules)
        .chain(in_items(catalogue, &places["items"]))
        .chain(in_moves(catalogue, &places["moves"]))
        .chain(in_fighters(catalogue, &places["fighters"]))
        .chain(in_targets(catalogue, &places["targets"]))
        .chain(in_names(catalogue, &places));
    let located = found.take(MOST_MISTAKES).filter_map(|(node, subject, lint)| {
        let source = Source::holding(sources, node.text)?;
        let position = source.position(source.offset(node.text));
        Some(Warning { path: source.path.clone(), position, subject, lint })
    });
    let mut warnings = Vec::from_iter(located);
    warnings.sort_by(|a, b| (&a.path, a.position).cmp(&(&b.path, b.position)));
    warnings
}

fn places<'a>(entries: &Entries<'a>) -> Places<'a> {
    entries.iter().filter_map(|&(key, value)| Some((key.name().ok()?, (key, value)))).collect()
}

/// The value at the end of `path`, if it is stated.
fn stated<'a>(group: Node<'a>, path: &[&str]) -> Option<Node<'a>> {
    path.iter().try_fold(group, |node, field| Fields::of(node).ok()?.peek(field))
}

fn in_rules<'a>(catalogue: &Catalogue, rules: &[Node<'a>]) -> impl Iterator<Item = Found<'a>> {
    Lint::of_pain_rules(&catalogue.rules.pain).into_iter().filter_map(|lint| {
        let ends = |&group| {
            stated(group, &["pain", "hurt_from"]).or(stated(group, &["pain", "agony_from"]))
        };
        Some((rules.iter().rev().find_map(ends)?, "the rules".to_owned(), lint))
    })
}

fn in_items<'a>(catalogue: &Catalogue, items: &Places<'a>) -> impl Iterator<Item = Found<'a>> {
    items.iter().flat_map(move |(name, &(key, entry))| {
        let lints = catalogue.items.things.get(name).into_iter().flat_map(Lint::of_item);
        lints.filter_map(move |lint| {
            let at = match lint {
                // Whoever states both means both.
                Lint::MainWeight { .. } if stated(entry, &["main_weight"]).is_some() => None,
                Lint::MainWeight { .. } => stated(entry, &["weight"]),
                Lint::ShortWeapon { .. } => stated(entry, &["size"]).or(Some(key)),
                _ => stated(entry, &["weight"]).or(Some(key)),
            };
            Some((at?, format!("item {name:?}"), lint))
        })
    })
}

fn in_moves<'a>(catalogue: &Catalogue, moves: &Places<'a>) -> impl Iterator<Item = Found<'a>> {
    moves.iter().flat_map(move |(name, &(key, entry))| {
        let way = catalogue.moves.things.get(name);
        let unknown = way.into_iter().flat_map(|way| &way.does).filter_map(|deed| match deed {
            Deed::Dose(name) if catalogue.medicine(name.text()).is_err() => {
                Some(Lint::UnknownDose { name: name.to_string() })
            }
            _ => None,
        });
        way.into_iter().flat_map(Lint::of_move).chain(unknown).map(move |lint| {
            let field = if let Lint::IdleField { field, .. } = lint { field } else { "does" };
            (stated(entry, &[field]).unwrap_or(key), format!("move {name:?}"), lint)
        })
    })
}

fn in_fighters<'a>(
    catalogue: &Catalogue,
    fighters: &Places<'a>,
) -> impl Iterator<Item = Found<'a>> {
    fighters.iter().flat_map(move |(name, &(key, entry))| {
        let lints = catalogue.fighters.things.get(name).map(|spec| of_fighter(spec, catalogue));
        lints.into_iter().flatten().map(move |lint| {
            let path = match lint {
                Lint::TooHeavy { slot, .. } | Lint::WrongSlot { slot, .. } => {
                    vec!["equipment", slot_key(slot)]
                }
                Lint::MoveWithoutWeapon { .. } => vec!["moves"],
                Lint::SmallBody { .. } => vec!["body", "size"],
                _ => vec!["burden"],
            };
            (stated(entry, &path).unwrap_or(key), format!("fighter {name:?}"), lint)
        })
    })
}

fn of_fighter(spec: &FighterSpec, catalogue: &Catalogue) -> Vec<Lint> {
    let mut lints = Lint::of_spec(spec, &catalogue.rules);
    for worn in &spec.equipment {
        let is_astray =
            WORN_AT.iter().any(|(name, slots)| *name == worn.name && !slots.contains(&worn.slot));
        let is_told = |it: &Lint| matches!(it, Lint::WrongSlot { slot, .. } if *slot == worn.slot);
        if is_astray && !lints.iter().any(is_told) {
            lints.push(Lint::WrongSlot { slot: worn.slot, why: "it is worn elsewhere" });
        }
    }
    lints
}

fn in_targets<'a>(catalogue: &Catalogue, targets: &Places<'a>) -> impl Iterator<Item = Found<'a>> {
    targets.iter().filter_map(move |(name, &(_, entry))| {
        let (min, max) = catalogue.targets.things.get(name)?.win_rate.clone()?.into_inner();
        let is_share = min > 0.0 && min < 1.0 && (max <= 1.0 || max.is_infinite());
        let at = stated(entry, &["win_rate"]).filter(|_| is_share)?;
        Some((at, format!("target {name:?}"), Lint::WinRateAsShare { min }))
    })
}

/// Entries of one kind whose names differ only in case, and damage types that differ as little.
fn in_names<'a>(catalogue: &Catalogue, places: &BTreeMap<&str, Places<'a>>) -> Vec<Found<'a>> {
    let place = |section, name| Some(places.get(section)?.get(name)?.0);
    let entries = catalogue.names().map(|(section, name)| (section, name, place(section, name)));
    let types = catalogue.names().flat_map(|(section, name)| {
        let all = damage_types(catalogue, section, name).into_iter().flatten();
        all.map(move |it| ("damage types", it.name(), place(section, name)))
    });
    let known = [DamageType::PHYSICAL.name(), DamageType::FALL.name(), "otherwise"]
        .map(|it| ("damage types", it, None));
    let mut all = Vec::from_iter(entries.chain(known).chain(types));
    // What is built in comes first, and then what stands further up, so that the later is blamed.
    all.sort_by_key(|(.., place)| place.map(|node| node.text.as_ptr()));
    let (mut first, mut types) = (BTreeMap::new(), Vec::<&str>::new());
    let clashes = all.into_iter().filter_map(|(kind, name, place)| {
        let other = *first.entry((kind, name.to_lowercase())).or_insert(name);
        let lint = if other != name {
            Lint::OnlyCase { other: other.to_owned() }
        } else if kind == "damage types" && types.len() < MOST_TYPES && !types.contains(&name) {
            types.push(name);
            Lint::NearlySame { other: types.iter().find(|it| is_typo(it, name))?.to_string() }
        } else {
            return None;
        };
        Some((place?, format!("{name:?} among the {kind}"), lint))
    });
    clashes.take(MOST_MISTAKES).collect()
}

/// Those that one entry deals or resists.
fn damage_types(catalogue: &Catalogue, section: &str, name: &str) -> Option<Vec<DamageType>> {
    let dealt = |weapons: &BTreeMap<_, NaturalWeapon>| {
        Vec::from_iter(weapons.values().map(|weapon| weapon.damage_type))
    };
    let (dealt, resisted) = match section {
        "items" => {
            let gear = catalogue.item(name).ok()?;
            (vec![gear.weapon.as_ref().and_then(|it| it.damage_type)], gear.resistances.as_ref())
        }
        "fighters" => {
            let spec = catalogue.fighter(name).ok()?;
            (dealt(&spec.body.weapons), spec.resistances.as_ref())
        }
        "effects" => {
            let effect = catalogue.effect(name).ok()?;
            (vec![effect.damage_type, Some(effect.harm.damage_type)], Some(&effect.resistances))
        }
        "bodies" => (dealt(&catalogue.body(name).ok()?.weapons), None),
        "moves" => (vec![catalogue.move_called(name).ok()?.damage_type], None),
        "missiles" => (vec![catalogue.missile(name).ok()?.damage_type], None),
        "blasts" => (vec![catalogue.blast(name).ok()?.damage_type], None),
        _ => return None,
    };
    let resisted = resisted.into_iter().flat_map(Resistances::iter).map(|(kind, _)| kind);
    Some(dealt.into_iter().flatten().chain(resisted).collect())
}
