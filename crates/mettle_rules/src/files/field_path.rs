//! Paths such as `items.maul.weapon.damage`, and how a value is typed at the end of one.

use super::{Catalogue, error::Read, nearest::did_you_mean, node::Node, slots::SLOTS};
use crate::{analysis::Side, base::Slot};

const LONGEST_PATH: usize = 16;
/// The fields below an entry that are maps, and not groups.
pub(super) const MAPS: [&str; 6] =
    ["parts", "weapons", "resistances", "doses", "modifiers", "components"];
/// The fields that hold a name, beside the slots. A shell strips its quotes.
const NAMING: [&str; 6] = ["like", "plan", "damage_type", "with", "then", "part"];

/// The place of one value: in the rules, in an entry, or in one side's own copy of a fighter.
#[derive(Clone, Debug)]
pub struct FieldPath<'a> {
    /// The side, if the path begins with `a` or `b`.
    pub side: Option<Side>,
    /// The steps from the top of a file, or from the side's fighter.
    pub(super) keys: Vec<Key<'a>>,
}

/// One step of a path.
#[derive(Clone, Copy, Debug)]
pub(super) enum Key<'a> {
    Field(&'a str),
    Name(&'a str),
}

impl<'a> FieldPath<'a> {
    /// Reads a path. A name with a dot in it goes in double quotes, as in `items."mk. 2".weight`.
    pub fn parse(path: &'a str) -> Result<Self, String> {
        let path = Self::of_any_value(path)?;
        match path.keys[..] {
            [] | [Key::Field("rules")] | [_, Key::Name(_)] if path.side.is_none() => {
                Err("the path must go on to a field, as in items.maul.weight".into())
            }
            _ => Ok(path),
        }
    }

    /// The same, but the path may end at a whole entry.
    pub(super) fn of_any_value(path: &'a str) -> Result<Self, String> {
        let (side, keys) = match first_step(path) {
            ("a", rest) => (Some(Side::A), keys(Vec::new(), rest)?),
            ("b", rest) => (Some(Side::B), keys(Vec::new(), rest)?),
            ("rules", rest) => (None, keys(vec![Key::Field("rules")], rest)?),
            (section, rest) if Catalogue::SECTIONS.contains(&section) => {
                let (name, rest) = first_step(rest);
                (None, keys(vec![Key::Field(section), Key::Name(name)], rest)?)
            }
            (first, _) => {
                return Err(only(first, &[&["a", "b", "rules"], Catalogue::SECTIONS].concat()));
            }
        };
        match keys[..] {
            [_, Key::Name(_), Key::Field("equipment"), _, _, ..] => {
                Err("an item's figures are under items.NAME".into())
            }
            _ => Ok(Self { side, keys }),
        }
    }

    /// For a path into an item that one side has, its slot and the path within the item.
    pub fn own_item(&self) -> Option<(Slot, String)> {
        let [Key::Field("equipment"), slot, within @ ..] = &self.keys[..] else { return None };
        let &(_, slot) = SLOTS.iter().find(|(name, _)| *name == slot.text())?;
        Some((slot, Vec::from_iter(within.iter().map(|key| key.text())).join(".")))
    }

    /// `value`, as someone types it for this path, as one RON value and nothing else.
    pub(super) fn written(&self, value: &str) -> Result<String, String> {
        let value = value.trim();
        let holds_name = matches!(self.keys.last(), Some(Key::Field(field))
            if NAMING.contains(field) || SLOTS.iter().any(|slot| slot.0 == *field));
        if holds_name && value != "None" && !value.starts_with('"') {
            return Ok(format!("{value:?}"));
        }
        one_value(value)
    }
}

/// `value`, if it is one RON value, without the comments around it.
pub(super) fn one_value(value: &str) -> Result<String, String> {
    if value.is_empty() {
        return Err("there is no value".into());
    }
    if value.contains(',') && value.replace(',', "").parse::<f64>().is_ok() {
        return Err("a number is written as 1.5 or 10_000, with no comma".into());
    }
    // The line's end closes a comment.
    Node::root(&format!("{value}\n"))
        .and_then(Node::bare)
        .map(|node| node.text.to_owned())
        .map_err(|mistake| mistake.cause)
}

/// The path that [`FieldPath::parse`] reads as `keys`.
pub(super) fn spelt(keys: &[Key]) -> String {
    let steps = keys.iter().map(|key| match key.text() {
        name if name.contains(['.', '"']) => format!("\"{name}\""),
        plain => plain.to_owned(),
    });
    Vec::from_iter(steps).join(".")
}

/// That a step of a path is none of those that are `known`.
pub(super) fn only(step: &str, known: &[&str]) -> String {
    let hint = did_you_mean(step, known.iter().copied(), '`');
    format!("there is no `{step}` here{hint}, only {}", known.join(", "))
}

fn first_step(path: &str) -> (&str, &str) {
    // A quote ends a name only before a dot or at the end, so that a name can hold one.
    let quoted = path.strip_prefix('"').and_then(|quoted| {
        quoted.split_once("\".").or_else(|| Some((quoted.strip_suffix('"')?, "")))
    });
    quoted.or_else(|| path.split_once('.')).unwrap_or((path, ""))
}

/// Adds the steps of `path` to `keys`.
fn keys<'a>(mut keys: Vec<Key<'a>>, mut path: &'a str) -> Result<Vec<Key<'a>>, String> {
    while !path.is_empty() {
        let step;
        (step, path) = first_step(path);
        let is_name = match keys[..] {
            [Key::Field("rules"), ..] => false,
            [.., Key::Field(last)] => MAPS.contains(&last),
            _ => false,
        };
        let is_word =
            !step.is_empty() && step.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_name && !is_word {
            return Err(format!(
                "{step:?} is no field's name; a name with a dot in it goes in double quotes"
            ));
        } else if keys.len() == LONGEST_PATH {
            return Err(format!("a path has at most {LONGEST_PATH} steps"));
        }
        keys.push(if is_name { Key::Name(step) } else { Key::Field(step) });
    }
    Ok(keys)
}

impl<'k> Key<'k> {
    pub fn text(self) -> &'k str {
        let (Self::Field(text) | Self::Name(text)) = self;
        text
    }

    /// It with its value.
    pub fn with(self, value: &str) -> String {
        match self {
            Self::Field(field) => format!("{field}: {value}"),
            Self::Name(name) => format!("{name:?}: {value}"),
        }
    }

    /// The text of each key, with its value, in a group or a map that it could be in.
    pub fn neighbours<'a>(self, within: Node<'a>) -> Read<'a, Vec<(&'a str, Node<'a>)>> {
        match self {
            Self::Field(_) => within.named_values(),
            Self::Name(_) => {
                Ok(within.entries()?.into_iter().map(|(key, value)| (key.text, value)).collect())
            }
        }
    }

    /// Its own text in a group or a map, and its value.
    pub fn member<'a>(self, within: Node<'a>) -> Read<'a, Option<(&'a str, Node<'a>)>> {
        Ok(match self {
            Self::Field(field) => within.named_values()?.into_iter().find(|it| it.0 == field),
            Self::Name(name) => {
                let is_named = |(key, _): &(Node, Node)| key.name().is_ok_and(|it| it == name);
                within.entries()?.into_iter().rfind(is_named).map(|(key, value)| (key.text, value))
            }
        })
    }

    pub fn find<'a>(self, within: Node<'a>) -> Read<'a, Option<Node<'a>>> {
        Ok(self.member(within)?.map(|(_, value)| value))
    }
}

/// `value` inside a group or a map for each of `keys`.
pub(super) fn nested(keys: &[Key], value: &str) -> String {
    keys.iter().rfold(value.to_owned(), |inner, key| match key {
        Key::Field(_) => format!("({})", key.with(&inner)),
        Key::Name(_) => format!("{{ {} }}", key.with(&inner)),
    })
}
