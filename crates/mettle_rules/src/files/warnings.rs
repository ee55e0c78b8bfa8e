//! The lints in a file, each with its place.

mod names;

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use super::{
    Catalogue,
    error::{MOST_MISTAKES, place},
    fields::Fields,
    node::{Entries, Node},
    slots::slot_key,
};
use crate::{
    analysis::Lint,
    authored::Deed,
    base::{BodyPart, Slot, Source},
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
        .chain(names::clashes(catalogue, &places))
        .chain(names::in_resistances(catalogue, &places))
        .chain(names::in_weapons(catalogue, &places["moves"]))
        .chain(names::defined_twice(entries, sources));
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
        let nobody_has = |&part: &BodyPart| {
            let mut all = catalogue.fighter_names().filter_map(|it| catalogue.fighter(it).ok());
            !BodyPart::HUMANOID.contains(&part)
                && !all.any(|spec| spec.sheet(&catalogue.rules).body.part(part).present)
        };
        let part = way.and_then(|way| way.part).filter(nobody_has);
        let part = part.map(|part| Lint::UnknownPart { name: part.to_string() });
        way.into_iter().flat_map(Lint::of_move).chain(unknown).chain(part).map(move |lint| {
            let field = match lint {
                Lint::IdleField { field, .. } => field,
                Lint::UnknownPart { .. } => "part",
                _ => "does",
            };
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
