//! Things of one kind, by name.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    UnknownName,
    error::{Mistakes, Read},
    fields::Fields,
    nearest::{did_you_mean, differ_in_one_place},
    node::Node,
};
use crate::base::NameList;

const MOST_LISTED: usize = 60;

/// How many names, around its place in the alphabet, a misspelt one is compared with.
const MOST_COMPARED: usize = 1000;

/// Bounds each list of a fighter's, since every fighter that is like it gets a copy.
const LONGEST_LIST: usize = 100;

/// In bytes. Each list is kept for good, and the effects of a wound are started one by one.
const LONGEST_NAME_LIST: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Section<T> {
    kind: &'static str,
    pub things: BTreeMap<String, T>,
}

impl<T: Clone + Default> Section<T> {
    pub fn new(kind: &'static str) -> Self {
        Self { kind, things: BTreeMap::new() }
    }

    pub fn stock(&mut self, built_in: &BTreeMap<&str, impl std::borrow::Borrow<T>>) {
        self.things.extend(
            built_in.iter().map(|(&name, thing)| (name.to_owned(), thing.borrow().clone())),
        );
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.things.keys().map(String::as_str)
    }

    pub fn get(&self, name: &str) -> Result<&T, UnknownName> {
        self.things.get(name).ok_or_else(|| {
            // Of very many names, those around this one's place in the alphabet.
            let around = |count: usize| {
                let before = self.names().take_while(|&known| known < name).count();
                let skipped =
                    before.saturating_sub(count / 2).min(self.things.len().saturating_sub(count));
                self.names().skip(skipped).take(count)
            };
            let slips = self.names().filter(|known| differ_in_one_place(known, name));
            let compared = slips.take(MOST_COMPARED).chain(around(MOST_COMPARED));
            let (kind, hint) = (self.kind, did_you_mean(name, compared, '"'));
            let known = Vec::from_iter(around(MOST_LISTED).map(|it| format!("{it:?}"))).join(", ");
            let others = match self.things.len() {
                0 => String::new(),
                1..=MOST_LISTED => format!("; the {kind}s are {known}"),
                all => format!("; the {kind}s are {known} and {} more", all - MOST_LISTED),
            };
            let message = format!("there is no {kind} called {name:?}{hint}{others}");
            UnknownName { name: name.to_owned(), message }
        })
    }

    /// The name that `node` holds, and the thing that it names.
    pub fn named_by<'a>(&self, node: Node<'a>) -> Read<'a, (String, &T)> {
        let name = node.name()?;
        let thing = self.get(&name).map_err(|unknown| node.mistake(unknown))?;
        Ok((name, thing))
    }

    /// A list of the names of some of its things.
    pub fn list<'a>(&self, node: Node<'a>) -> Read<'a, NameList> {
        let known = |node| self.named_by(node).map(|(name, _)| name);
        let (stated, mut mistakes) = (bounded(node, node.list()?)?, Mistakes::default());
        let names = Vec::from_iter(stated.into_iter().filter_map(|it| mistakes.note(known(it))));
        mistakes.finish()?;
        if names.iter().map(|name| name.len() + 1).sum::<usize>() > LONGEST_NAME_LIST {
            return Err(node.expected(format_args!("at most {LONGEST_NAME_LIST} bytes of names")));
        }
        Ok(NameList::new(names.iter().map(String::as_str)))
    }

    /// Checks the names in a `field` of its own `entries`, once all are known, since one may name
    /// another that is further down. The field holds a name, `None` or a list.
    pub fn check_names<'a>(&self, entries: &[(Node<'a>, Node<'a>)], field: &str) -> Read<'a, ()> {
        let mut mistakes = Mistakes::default();
        for &(_, value) in entries {
            let stated = Fields::of(value).ok().and_then(|it| it.peek(field)?.optional().ok()?);
            match stated.filter(|_| !mistakes.is_full()) {
                Some(list) if list.text.starts_with('[') => _ = mistakes.note(self.list(list)),
                Some(name) => _ = mistakes.note(self.named_by(name)),
                None => {}
            }
        }
        mistakes.finish()
    }

    /// Adds a file's entries. Each starts as the one that its `like` names, and `read` edits it,
    /// given its name and its place. One with a mistake is added too, so that its name is known.
    pub fn extend<'a>(
        &mut self,
        entries: &[(Node<'a>, Node<'a>)],
        read: impl Fn((&str, Node<'a>), Fields<'a>, &mut T) -> Read<'a, ()>,
    ) -> Read<'a, ()> {
        let mut mistakes = Mistakes::default();
        for (index, &(key, value)) in entries.iter().enumerate() {
            let (name, mut thing) = (key.name()?, T::default());
            mistakes.note(Fields::of(value).and_then(|mut fields| {
                if let Some(like) = fields.take("like") {
                    thing = self.model(like, &entries[index..])?;
                }
                read((&name, value), fields, &mut thing)
            }));
            self.things.insert(name, thing);
            if mistakes.is_full() {
                break;
            }
        }
        mistakes.finish()
    }

    /// The same, and then hands each entry to `define`.
    pub fn extend_defining<'a, E: std::fmt::Display>(
        &mut self,
        entries: &[(Node<'a>, Node<'a>)],
        mut define: impl FnMut(&str, T) -> Result<(), E>,
        read: impl Fn((&str, Node<'a>), Fields<'a>, &mut T) -> Read<'a, ()>,
    ) -> Read<'a, ()> {
        self.extend(entries, read)?;
        entries.iter().try_for_each(|&(key, _)| {
            let (name, thing) = self.named_by(key)?;
            define(&name, thing.clone()).map_err(|fault| key.mistake(fault))
        })
    }

    /// What `like` names. It stands in the first of the entries that are `still_to_come`.
    fn model<'a>(&self, like: Node<'a>, still_to_come: &[(Node<'a>, Node<'a>)]) -> Read<'a, T> {
        let name = like.name()?;
        self.get(&name).cloned().map_err(|unknown| {
            let named = |&(key, entry): &(Node<'a>, Node<'a>)| Some((key.name().ok()?, entry));
            let later = Vec::from_iter(still_to_come.iter().take(MOST_COMPARED).filter_map(named));
            let chain = chain_of_likes(&later);
            if chain.len() > 1 && chain.first() == chain.last() {
                let chain =
                    Vec::from_iter(chain.iter().map(|it| format!("{it:?}"))).join(" is like ");
                like.mistake(format_args!("`like` goes round in a cycle: {chain}"))
            } else if chain.len() > 1 {
                like.mistake(format_args!("{name:?} must come before what is like it"))
            } else {
                like.mistake(unknown)
            }
        })
    }
}

/// The name of the first of `entries`, of the one among them that it is like, and so on until one comes again.
fn chain_of_likes<'e>(entries: &'e [(String, Node)]) -> Vec<&'e str> {
    let (mut chain, mut next) = (Vec::new(), entries.first());
    while let Some((name, entry)) = next.filter(|_| chain.len() < LONGEST_LIST) {
        let is_new = !chain.contains(&name.as_str());
        chain.push(name);
        let like =
            Fields::of(*entry).ok().filter(|_| is_new).and_then(|it| it.peek("like")?.name().ok());
        next = entries.iter().find(|(name, _)| Some(name) == like.as_ref());
    }
    chain
}

/// A key of a map, which must not be among those `seen` before.
pub(super) fn unique_name<'a>(key: Node<'a>, seen: &mut BTreeSet<String>) -> Read<'a, String> {
    match key.name()? {
        name if seen.insert(name.clone()) => Ok(name),
        name => Err(key.mistake(format_args!("the name {name:?} is given twice"))),
    }
}

pub(super) fn bounded<T>(node: Node<'_>, list: Vec<T>) -> Read<'_, Vec<T>> {
    if list.len() > LONGEST_LIST {
        return Err(node.expected(format_args!("at most {LONGEST_LIST} entries long")));
    }
    Ok(list)
}

/// A map's names, each with its key and its value. None may come twice.
pub(super) fn by_name(node: Node<'_>) -> Read<'_, Vec<(String, Node<'_>, Node<'_>)>> {
    let (entries, mut seen) = (bounded(node, node.entries()?)?.into_iter(), BTreeSet::new());
    entries.map(|(key, value)| Ok((unique_name(key, &mut seen)?, key, value))).collect()
}
