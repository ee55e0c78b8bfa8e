//! Names in a file that are surely not the ones that were meant.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{Found, Places, stated};
use crate::{
    analysis::Lint,
    authored::{DamageType, NaturalWeapon, Resistances},
    base::{Limb, Name, Source},
    files::{
        Catalogue,
        error::MOST_MISTAKES,
        nearest::{did_you_mean, is_typo},
        node::Entries,
        paths::inclusions,
    },
};

/// How many damage types are compared with each other.
const MOST_TYPES: usize = 200;
/// A resistance from this up was surely meant as per cent.
const PER_CENT_FROM: f64 = 10.0;
const ALWAYS_KNOWN: [&str; 3] = ["physical", "fall", "otherwise"];

/// Entries of one kind whose names differ only in case or by a space, and damage types that differ as little.
pub(super) fn clashes<'a>(
    catalogue: &Catalogue,
    places: &BTreeMap<&str, Places<'a>>,
) -> Vec<Found<'a>> {
    let place = |section, name| Some(places.get(section)?.get(name)?.0);
    let entries = catalogue.names().map(|(section, name)| (section, name, place(section, name)));
    let types = catalogue.names().flat_map(|(section, name)| {
        let (dealt, resisted) = damage_types(catalogue, section, name).unwrap_or_default();
        let all = dealt
            .into_iter()
            .chain(resisted.into_iter().flat_map(Resistances::iter).map(|it| it.0));
        all.map(move |it| ("damage types", it.name(), place(section, name)))
    });
    let known = ALWAYS_KNOWN.map(|it| ("damage types", it, None));
    let mut all = Vec::from_iter(entries.chain(known).chain(types));
    // What is built in comes first, and then what stands further up, so that the later is blamed.
    all.sort_by_key(|(.., place)| place.map(|node| node.text.as_ptr()));
    let (mut first, mut types) = (BTreeMap::new(), Vec::<&str>::new());
    let clashes = all.into_iter().filter_map(|(kind, name, place)| {
        let other = *first.entry((kind, name.to_lowercase())).or_insert(name);
        let lint = if name != name.trim() {
            Lint::StraySpace { other: name.trim().to_owned() }
        } else if other != name {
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

/// Those that one entry deals, and its resistances.
fn damage_types<'c>(
    catalogue: &'c Catalogue,
    section: &str,
    name: &str,
) -> Option<(Vec<DamageType>, Option<&'c Resistances>)> {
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
    Some((dealt.into_iter().flatten().collect(), resisted))
}

/// Resistances in per cent, and those to what nothing deals.
pub(super) fn in_resistances<'a>(
    catalogue: &Catalogue,
    places: &BTreeMap<&str, Places<'a>>,
) -> Vec<Found<'a>> {
    let types = |(section, name)| damage_types(catalogue, section, name);
    let dealt =
        catalogue.names().filter_map(types).flat_map(|(dealt, _)| dealt).map(DamageType::name);
    let (dealt, mut told) = (BTreeSet::from_iter(dealt.chain(ALWAYS_KNOWN)), BTreeSet::new());
    let resisted = catalogue.names().filter_map(|(section, name)| {
        let resistances = types((section, name))?.1?;
        let at = stated(places.get(section)?.get(name)?.1, &["resistances"])?;
        Some(
            resistances
                .iter()
                .map(move |it| (at, format!("{} {name:?}", section.trim_end_matches('s')), it)),
        )
    });
    let found = resisted.flatten().filter_map(|(at, subject, (kind, factor))| {
        let (name, damage_type) = (kind.name(), kind.name().to_owned());
        let others = || dealt.iter().copied().take(MOST_TYPES);
        // Such a name has a warning of its own.
        let is_slip = || {
            name != name.trim()
                || others().any(|it| it.eq_ignore_ascii_case(name) || is_typo(it, name))
        };
        let lint = if factor >= PER_CENT_FROM {
            Lint::ResistanceAsPerCent { damage_type, factor }
        } else if !dealt.contains(name) && told.insert(name) && !is_slip() {
            Lint::NeverDealt { damage_type, hint: did_you_mean(name, others(), '"') }
        } else {
            return None;
        };
        Some((at, subject, lint))
    });
    found.take(MOST_MISTAKES).collect()
}

/// Moves whose `with` names what nobody has.
pub(super) fn in_weapons<'a>(catalogue: &Catalogue, moves: &Places<'a>) -> Vec<Found<'a>> {
    let of_plans = catalogue.bodies.things.values().map(|plan| &plan.weapons);
    let all = of_plans.chain(catalogue.fighters.things.values().map(|spec| &spec.body.weapons));
    let known = BTreeSet::from_iter(
        all.flat_map(BTreeMap::keys).map(String::as_str).chain([Name::KICK.text()]),
    );
    let found = moves.iter().filter_map(|(name, &(_, entry))| {
        let weapon = catalogue.moves.things.get(name)?.weapon?.text();
        let at = stated(entry, &["with"]).filter(|_| !known.contains(weapon))?;
        let others =
            known.iter().copied().take(MOST_TYPES).chain(Limb::ALL.iter().map(|limb| limb.name()));
        let lint = Lint::UnknownWeapon {
            weapon: weapon.to_owned(),
            hint: did_you_mean(weapon, others, '"'),
        };
        Some((at, format!("move {name:?}"), lint))
    });
    found.take(MOST_MISTAKES).collect()
}

/// Entries that replace one of a file which is included beside their own.
pub(super) fn defined_twice<'a>(
    entries: &BTreeMap<&str, Entries<'a>>,
    sources: &[Arc<Source>],
) -> Vec<Found<'a>> {
    let (included, mut found) = (std::cell::LazyCell::new(|| inclusions(sources)), Vec::new());
    let file_of = |text| {
        sources.iter().position(|it| Source::holding(std::slice::from_ref(it), text).is_some())
    };
    for (section, entries) in entries.iter().filter(|_| sources.len() > 2) {
        let mut last = BTreeMap::new();
        found.extend(
            entries
                .iter()
                .filter_map(|&(key, value)| {
                    let name = key.name().ok()?;
                    let [earlier, own] =
                        [file_of(last.insert(name.clone(), key.text)?)?, file_of(key.text)?];
                    let is_edit = stated(value, &["like"])
                        .is_some_and(|like| like.name().is_ok_and(|it| it == name));
                    let are_beside = !included[own].contains(&earlier)
                        && included.iter().any(|it| it.contains(&earlier) && it.contains(&own));
                    let lint =
                        Lint::DefinedTwice { other: sources[earlier].path.display().to_string() };
                    (are_beside && !is_edit)
                        .then(|| (key, format!("{name:?} among the {section}"), lint))
                })
                .take(MOST_MISTAKES),
        );
    }
    found
}
