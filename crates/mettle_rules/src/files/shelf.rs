//! Things of one kind, by name.

use std::collections::{BTreeMap, BTreeSet};

use super::{UnknownName, error::Read, fields::Fields, node::Node};
use crate::names::NameList;

const MOST_LISTED: usize = 60;

/// Bounds each list of a fighter's, since every fighter that is like it gets a copy.
const LONGEST_LIST: usize = 100;

/// In bytes. A weapon's list and a move's fit one `NameList` together.
const LONGEST_NAME_LIST: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Shelf<T> {
    kind: &'static str,
    pub things: BTreeMap<String, T>,
}

impl<T: Clone + Default> Shelf<T> {
    pub fn new(kind: &'static str) -> Self {
        Self { kind, things: BTreeMap::new() }
    }

    pub fn stock(&mut self, built_in: &BTreeMap<&str, T>) {
        self.things.extend(built_in.iter().map(|(&name, thing)| (name.to_owned(), thing.clone())));
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.things.keys().map(String::as_str)
    }

    pub fn get(&self, name: &str) -> Result<&T, UnknownName> {
        self.things.get(name).ok_or_else(|| {
            let unlisted = self.things.len().saturating_sub(MOST_LISTED);
            let before = self.names().take_while(|&known| known < name).count();
            let skipped = before.saturating_sub(MOST_LISTED / 2).min(unlisted);
            let known = self.things.keys().skip(skipped).take(MOST_LISTED).cloned().collect();
            UnknownName { name: name.to_owned(), kind: self.kind, known, unlisted }
        })
    }

    /// The name that `node` holds, and the thing that it names.
    pub fn named_by<'a>(&self, node: Node<'a>) -> Read<'a, (String, T)> {
        let name = node.name()?;
        let thing = self.get(&name).map_err(|unknown| node.mistake(unknown))?.clone();
        Ok((name, thing))
    }

    /// A list of the names of some of its things.
    pub fn list<'a>(&self, node: Node<'a>) -> Read<'a, NameList> {
        let known = |node: Node<'a>| {
            let name = node.name()?;
            self.get(&name).map_err(|unknown| node.mistake(unknown))?;
            Ok(name)
        };
        let names =
            bounded(node, node.list()?)?.into_iter().map(known).collect::<Read<Vec<_>>>()?;
        if names.iter().map(|name| name.len() + 1).sum::<usize>() > LONGEST_NAME_LIST {
            return Err(node.expected(format_args!("at most {LONGEST_NAME_LIST} bytes of names")));
        }
        Ok(NameList::new(names.iter().map(String::as_str)))
    }

    /// Adds a file's entries. Each starts as the one that its `like` names, and `read` edits it,
    /// given its name and its place.
    pub fn extend<'a>(
        &mut self,
        entries: &[(Node<'a>, Node<'a>)],
        read: impl Fn((&str, Node<'a>), Fields<'a>, &mut T) -> Read<'a, ()>,
    ) -> Read<'a, ()> {
        let names = unique_names(entries)?;
        for (index, (name, (_, value))) in names.iter().zip(entries).enumerate() {
            let mut fields = value.fields()?;
            let mut thing = match fields.take("like") {
                Some(like) => self.model(like, &names[index..])?,
                None => T::default(),
            };
            read((name, *value), fields, &mut thing)?;
            self.things.insert(name.clone(), thing);
        }
        Ok(())
    }

    /// Hands each of a file's entries, as it has been read, to `define`.
    pub fn define<'a, E: std::fmt::Display>(
        &self,
        entries: &[(Node<'a>, Node<'a>)],
        mut define: impl FnMut(&str, T) -> Result<(), E>,
    ) -> Read<'a, ()> {
        entries.iter().try_for_each(|&(key, _)| {
            let (name, thing) = self.named_by(key)?;
            define(&name, thing).map_err(|fault| key.mistake(fault))
        })
    }

    fn model<'a>(&self, like: Node<'a>, still_to_come: &[String]) -> Read<'a, T> {
        let name = like.name()?;
        self.get(&name).cloned().map_err(|unknown| {
            if still_to_come.contains(&name) {
                like.mistake(format_args!("{name:?} must come before what is like it"))
            } else {
                like.mistake(unknown)
            }
        })
    }
}

/// The keys of a map, none of which may come twice.
pub(super) fn unique_names<'a>(entries: &[(Node<'a>, Node<'a>)]) -> Read<'a, Vec<String>> {
    let mut seen = BTreeSet::new();
    let unique = |&(key, _): &(Node<'a>, _)| match key.name()? {
        name if seen.insert(name.clone()) => Ok(name),
        name => Err(key.mistake(format_args!("the name {name:?} is given twice"))),
    };
    entries.iter().map(unique).collect()
}

pub(super) fn bounded<T>(node: Node<'_>, list: Vec<T>) -> Read<'_, Vec<T>> {
    if list.len() > LONGEST_LIST {
        return Err(node.expected(format_args!("at most {LONGEST_LIST} entries long")));
    }
    Ok(list)
}

/// A map's names, each with its key and its value, which is `None` to remove what it names.
pub(super) fn by_name(node: Node<'_>) -> Read<'_, Vec<(String, Node<'_>, Option<Node<'_>>)>> {
    let entries = bounded(node, node.entries()?)?;
    let named = unique_names(&entries)?.into_iter().zip(entries);
    named.map(|(name, (key, value))| Ok((name, key, value.optional()?))).collect()
}
