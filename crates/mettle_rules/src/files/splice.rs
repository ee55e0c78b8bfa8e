//! Typing one value into the text of a set of files.

use std::{ops::Range, sync::Arc};

use super::{
    Catalogue, VERSION, error::Read, fields::Fields, nearest::did_you_mean, node::Node,
    slots::SLOTS,
};
use crate::base::Source;

const LONGEST_PATH: usize = 16;
/// The fields below an entry that are maps, and not groups.
const MAPS: [&str; 6] = ["parts", "weapons", "resistances", "doses", "modifiers", "components"];
/// The fields that hold a name, beside the slots. A shell strips its quotes.
const NAMING: [&str; 6] = ["like", "plan", "damage_type", "with", "then", "part"];

/// The first step of a path such as `items."mk. 2".weight`, and the rest.
#[doc(hidden)]
pub fn first_step(path: &str) -> (&str, &str) {
    match path.strip_prefix('"').and_then(|quoted| quoted.split_once('"')) {
        Some((name, rest)) => (name, rest.strip_prefix('.').unwrap_or(rest)),
        None => path.split_once('.').unwrap_or((path, "")),
    }
}

/// One step of a path.
#[derive(Clone, Copy)]
enum Key<'a> {
    Field(&'a str),
    Name(&'a str),
}

impl Key<'_> {
    /// It with its value, as it is written among others.
    fn with(self, value: &str) -> String {
        match self {
            Self::Field(field) => format!("{field}: {value}, "),
            Self::Name(name) => format!("{name:?}: {value}, "),
        }
    }

    fn find<'a>(self, within: Node<'a>) -> Read<'a, Option<Node<'a>>> {
        Ok(match self {
            Self::Field(field) => Fields::of(within)?.peek(field),
            Self::Name(name) => {
                let entries = within.entries()?.into_iter();
                entries
                    .filter(|(key, _)| key.name().is_ok_and(|it| it == name))
                    .map(|it| it.1)
                    .next_back()
            }
        })
    }
}

pub(super) fn set(parts: &mut Vec<Arc<Source>>, path: &str, value: &str) -> Result<(), String> {
    let keys = keys(path)?;
    let value = written(value, keys.last())?;
    let new_part = |text: String| Arc::new(Source { path: format!("{path}={value}").into(), text });
    let [Key::Field(section), Key::Name(name), ..] = keys[..] else {
        parts.push(new_part(format!(
            "(version: {VERSION}, {})",
            keys[0].with(&nested(&keys[1..], &value))
        )));
        return Ok(());
    };
    let names_in = |part: &Arc<Source>| {
        let entries = Node::root(&part.text)
            .and_then(|root| keys[0].find(root)?.map(Node::entries).transpose());
        Vec::from_iter(
            entries.into_iter().flatten().flatten().filter_map(|(key, _)| key.name().ok()),
        )
    };
    let stated = Vec::from_iter(parts.iter().map(names_in));
    let built_in =
        Vec::from_iter(Catalogue::armoury().names().filter(|it| it.0 == section).map(|it| it.1));
    let index = match stated.iter().rposition(|names| names.iter().any(|it| it == name)) {
        Some(index) => index,
        // First, so that it is edited before anything is like it.
        None if built_in.contains(&name) => {
            parts.insert(
                0,
                new_part(format!(
                    "(version: {VERSION}, {section}: {{ {name:?}: (like: {name:?}) }})"
                )),
            );
            0
        }
        None => {
            let known = built_in.into_iter().chain(stated.iter().flatten().map(String::as_str));
            return Err(format!(
                "there is no {name:?} among the {section}{}",
                did_you_mean(name, known, '"')
            ));
        }
    };
    let (range, typed) = edit(&parts[index], &keys, &value).map_err(|mistake| mistake.cause)?;
    let mut edited = Source { path: parts[index].path.clone(), text: parts[index].text.clone() };
    edited.text.replace_range(range, &typed);
    parts[index] = Arc::new(edited);
    Ok(())
}

fn keys(mut path: &str) -> Result<Vec<Key<'_>>, String> {
    let mut keys = Vec::new();
    while !path.is_empty() {
        let step;
        (step, path) = first_step(path);
        let is_name = match keys[..] {
            [] => false,
            [Key::Field("rules"), ..] => false,
            [_] => true,
            [.., last] => matches!(last, Key::Field(field) if MAPS.contains(&field)),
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
    let sections = Vec::from_iter(["rules"].into_iter().chain(Catalogue::SECTIONS.iter().copied()));
    match keys[..] {
        [Key::Field(first), ..] if !sections.contains(&first) => {
            let hint = did_you_mean(first, sections.iter().copied(), '`');
            Err(format!("there is no `{first}` here{hint}, only {}", sections.join(", ")))
        }
        [] | [_] | [_, Key::Name(_)] => {
            Err("the path must go on to a field, as in items.maul.weight".into())
        }
        _ => Ok(keys),
    }
}

/// `value` as one RON value and nothing else.
fn written(value: &str, key: Option<&Key>) -> Result<String, String> {
    let value = value.trim();
    let holds_name = |field| NAMING.contains(&field) || SLOTS.iter().any(|slot| slot.0 == field);
    if matches!(key, Some(&Key::Field(field)) if holds_name(field))
        && value != "None"
        && !value.starts_with('"')
    {
        return Ok(format!("{value:?}"));
    }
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

/// `value` inside a group or a map for each of `keys`.
fn nested(keys: &[Key], value: &str) -> String {
    keys.iter().rfold(value.to_owned(), |inner, key| match key {
        Key::Field(_) => format!("({})", key.with(&inner)),
        Key::Name(_) => format!("{{ {} }}", key.with(&inner)),
    })
}

/// The bytes to replace, and what with.
fn edit<'a>(file: &'a Source, keys: &[Key], value: &str) -> Read<'a, (Range<usize>, String)> {
    let whole = |node: Node| file.offset(node.text)..file.offset(node.text) + node.text.len();
    let mut node = Node::root(&file.text)?;
    for (depth, key) in keys.iter().enumerate() {
        let Some(within) = node.optional()? else {
            return Ok((whole(node), nested(&keys[depth..], value)));
        };
        let Some(inner) = key.find(within)? else {
            let inside = whole(within).start + within.text.find(['(', '{']).map_or(0, |at| at + 1);
            return Ok((inside..inside, key.with(&nested(&keys[depth + 1..], value))));
        };
        node = inner;
    }
    Ok((whole(node), value.to_owned()))
}
