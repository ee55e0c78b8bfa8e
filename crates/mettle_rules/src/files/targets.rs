//! The balance that a file asks of itself, and what may change to meet that.

use std::ops::RangeInclusive;

use super::{
    Catalogue,
    error::{Mistakes, Read},
    field_path::FieldPath,
    fields::{Fields, number},
    node::Node,
    section::{Section, bounded},
};
use crate::{base::FieldInfo, combat::FighterSpec};

const LARGEST_SIDE: usize = 100;

/// What fights between two sides should come to. The balance tool checks it, and a game ignores it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// The name of each fighter on side A.
    pub a: Vec<String>,
    /// The name of each fighter on side B.
    pub b: Vec<String>,
    /// The share of fights that A wins, in per cent.
    pub win_rate: Option<RangeInclusive<f64>>,
    /// The mean length of a fight, in seconds.
    pub seconds: Option<RangeInclusive<f64>>,
    /// The [hits](crate::odds::AttackOdds::hits_to_kill) in which the first of A kills the first of B.
    pub hits_to_kill: Option<RangeInclusive<f64>>,
    /// The share of its fights' time for which the first of B is staggered, in per cent.
    pub staggered: Option<RangeInclusive<f64>>,
    /// The values that these fights have in place of the file's: each path, with its value as RON.
    pub set: Vec<(String, String)>,
}

/// A number that the balance tool may change so as to meet the targets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Freedom {
    /// Where it is, such as `fighters.warden.health.max`.
    pub path: String,
    /// What it may become, in its field's unit.
    pub range: RangeInclusive<f64>,
    /// What it is now, unless it is left out.
    pub value: Option<f64>,
    /// Whether it holds whole numbers only.
    pub is_whole: bool,
}

/// A map's paths, each with its key and its value.
fn by_path(node: Node<'_>) -> Read<'_, Vec<(String, Node<'_>, Node<'_>)>> {
    let mut all = Vec::<(String, _, _)>::new();
    for (key, value) in bounded(node, node.entries()?)? {
        let path: String = key.parse("a path in double quotes")?;
        FieldPath::parse(&path).map_err(|cause| key.mistake(cause))?;
        if all.iter().any(|earlier| earlier.0 == path) {
            return Err(key.mistake(format_args!("the path {path:?} is given twice")));
        }
        all.push((path, key, value));
    }
    Ok(all)
}

/// Adds one file's `fit` to those of earlier files.
pub(super) fn read_fit<'a>(
    node: Node<'a>,
    catalogue: &Catalogue,
    all: &mut Vec<Freedom>,
) -> Read<'a, ()> {
    let mut mistakes = Mistakes::default();
    for (path, key, value) in by_path(node)? {
        let field = FieldPath::parse(&path).and_then(|path| match path.side {
            Some(_) => {
                Err("a file has no A or B; name the fighter, as in fighters.hero.health.max".into())
            }
            None => path.number(catalogue, &FighterSpec::default()),
        });
        let freedom = field.map_err(|cause| key.mistake(cause)).and_then(|field| {
            let no_range = || value.expected("a range, such as `(from: 5, to: 20)`");
            let mut fields = Fields::of(value).map_err(|_| no_range())?;
            let [from, to] = ["from", "to"].map(|end| fields.take(end));
            fields.finish()?;
            let [from, to] = [from, to]
                .map(|end| number(end.ok_or_else(no_range)?, &field.info, field.is_whole));
            let range = Some(from?..=to?).filter(|range| !range.is_empty());
            let range = range.ok_or_else(|| value.mistake("`from` is above `to`"))?;
            Ok(Freedom { path: path.clone(), range, value: field.value, is_whole: field.is_whole })
        });
        all.retain(|earlier| earlier.path != path);
        all.extend(mistakes.note(freedom));
    }
    mistakes.finish()
}

/// What one side has alone is tried here. The balance tool tries the rest, for which it reads the files anew.
fn read_set<'a>(
    node: Node<'a>,
    sides: [&[String]; 2],
    catalogue: &Catalogue,
) -> Read<'a, Vec<(String, String)>> {
    let mut fighters =
        sides.map(|side| side.first().and_then(|name| catalogue.fighter(name).ok()).cloned());
    let read = |(text, key, value): (String, Node<'a>, Node<'a>)| {
        let path = FieldPath::parse(&text).map_err(|cause| key.mistake(cause))?;
        if let Some(spec) = path.side.and_then(|side| fighters[side.index()].as_mut()) {
            path.set_own(spec, value.text, catalogue).map_err(|cause| key.mistake(cause))?;
        }
        Ok((text, value.text.to_owned()))
    };
    by_path(node)?.into_iter().map(read).collect()
}

pub(super) fn read_target<'a>(
    at: Node<'a>,
    mut fields: Fields<'a>,
    target: &mut Target,
    catalogue: &Catalogue,
) -> Read<'a, ()> {
    let fighters = &catalogue.fighters;
    fields.set("a", &mut target.a, |node| read_side(node, fighters));
    fields.set("b", &mut target.b, |node| read_side(node, fighters));
    fields.set("set", &mut target.set, |node| read_set(node, [&target.a, &target.b], catalogue));
    for (name, unit, max, range) in [
        ("win_rate", "%", 100.0, &mut target.win_rate),
        ("seconds", "s", 1e9, &mut target.seconds),
        ("hits_to_kill", "", 1e9, &mut target.hits_to_kill),
        ("staggered", "%", 100.0, &mut target.staggered),
    ] {
        let info = FieldInfo { name, doc: "", unit, min: 0.0, max };
        fields
            .set(name, range, |node| node.optional()?.map(|it| read_range(it, &info)).transpose());
    }
    fields.finish()?;
    if target.a.is_empty() || target.b.is_empty() {
        return Err(at.mistake("a target needs a fighter in both `a` and `b`"));
    }
    let all = [&target.win_rate, &target.seconds, &target.hits_to_kill, &target.staggered];
    let lack = || at.mistake("a target needs `win_rate`, `seconds`, `hits_to_kill` or `staggered`");
    all.into_iter().flatten().next().map(drop).ok_or_else(lack)
}

fn read_range<'a>(node: Node<'a>, info: &FieldInfo) -> Read<'a, RangeInclusive<f64>> {
    let no_range = || node.expected("a range, such as `(min: 5, max: 20)`");
    let mut fields = Fields::of(node).map_err(|_| no_range())?;
    let [least, most] =
        ["min", "max"].map(|end| fields.take(end).map(|it| number(it, info, false)).transpose());
    fields.finish()?;
    match (least?, most?) {
        (None, None) => Err(no_range()),
        (Some(least), Some(most)) if least > most => Err(node.mistake("`min` is above `max`")),
        (least, most) => Ok(least.unwrap_or(0.0)..=most.unwrap_or(f64::INFINITY)),
    }
}

fn read_side<'a>(node: Node<'a>, fighters: &Section<FighterSpec>) -> Read<'a, Vec<String>> {
    let mut side = Vec::new();
    for node in if node.text.starts_with('[') { node.list()? } else { vec![node] } {
        enlist(&node.name()?, fighters, &mut side).map_err(|cause| node.mistake(cause))?;
    }
    Ok(side)
}

/// Adds the fighter that `text` names to `side`; three times for `bandit:3`.
pub(super) fn enlist(
    text: &str,
    fighters: &Section<FighterSpec>,
    side: &mut Vec<String>,
) -> Result<(), String> {
    let (name, count) = match text.rsplit_once(':').filter(|_| !fighters.things.contains_key(text))
    {
        Some((name, count)) if count.contains(char::is_numeric) => {
            (name, count.trim().parse().unwrap_or(0))
        }
        _ => (text, 1),
    };
    fighters.get(name).map_err(|unknown| unknown.to_string())?;
    if !(1..=LARGEST_SIDE - side.len()).contains(&count) {
        return Err(format!(
            "a side has 1 to {LARGEST_SIDE} fighters, which {text:?} does not fit"
        ));
    }
    side.extend(std::iter::repeat_n(name.to_owned(), count));
    Ok(())
}
