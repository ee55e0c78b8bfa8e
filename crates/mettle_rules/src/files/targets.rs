//! The balance that a file asks of itself.

use std::ops::RangeInclusive;

use super::{
    error::Read,
    fields::{Fields, number},
    node::Node,
    section::Section,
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
}

pub(super) fn read_target<'a>(
    at: Node<'a>,
    mut fields: Fields<'a>,
    target: &mut Target,
    fighters: &Section<FighterSpec>,
) -> Read<'a, ()> {
    fields.set("a", &mut target.a, |node| read_side(node, fighters));
    fields.set("b", &mut target.b, |node| read_side(node, fighters));
    for (name, unit, max, range) in [
        ("win_rate", "%", 100.0, &mut target.win_rate),
        ("seconds", "s", 1e9, &mut target.seconds),
        ("hits_to_kill", "", 1e9, &mut target.hits_to_kill),
    ] {
        let info = FieldInfo { name, doc: "", unit, min: 0.0, max };
        fields
            .set(name, range, |node| node.optional()?.map(|it| read_range(it, &info)).transpose());
    }
    fields.finish()?;
    if target.a.is_empty() || target.b.is_empty() {
        return Err(at.mistake("a target needs a fighter in both `a` and `b`"));
    }
    let any = target.win_rate.as_ref().or(target.seconds.as_ref()).or(target.hits_to_kill.as_ref());
    any.map(drop)
        .ok_or_else(|| at.mistake("a target needs `win_rate`, `seconds` or `hits_to_kill`"))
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
