//! Definitions of one kind.

use std::{collections::BTreeMap, fmt, ops::Deref};

use fnv::FnvHashMap;

use super::Conflict;
use crate::base::{Name, Shared, derives::*};

/// The source of a tuning panel's edits. It sorts after every other, and comes before them all.
pub(super) const TUNED: &str = "\u{10ffff}tuned";

/// What each source defines under one name.
type Sources<T> = BTreeMap<String, Shared<T>>;

/// Things of one kind, by name and then by source. A look-up needs no name's text. Whatever lists
/// them sorts them by text first.
/// Copies share what they have alike, since rollback makes one in each frame.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Register<T>(Shared<FnvHashMap<Name, Shared<Sources<T>>>>);

impl<T: Clone + PartialEq> Register<T> {
    pub fn get(&self, name: Name) -> Option<&T> {
        self.shared(name).map(Deref::deref)
    }

    fn shared(&self, name: Name) -> Option<&Shared<T>> {
        let sources = self.0.get(&name)?;
        let tuned = sources.last_key_value().filter(|(source, _)| *source == TUNED);
        tuned.or_else(|| sources.first_key_value()).map(|(_, thing)| thing)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        BTreeMap::from_iter(&*self.0)
            .into_keys()
            .filter_map(|&name| Some((name.text(), self.get(name)?)))
    }

    pub fn tuned(&self, name: &str) -> Option<&T> {
        self.0.get(&Name::looked_up(name))?.get(TUNED).map(Deref::deref)
    }

    pub fn untuned(&self, name: &str) -> Option<&T> {
        let sources = self.0.get(&Name::looked_up(name))?;
        sources.iter().find(|(source, _)| *source != TUNED).map(|(_, thing)| &**thing)
    }

    pub fn untune(&mut self, name: &str) {
        self.forget(|own, source| own == Name::looked_up(name) && source == TUNED);
    }

    /// What is defined as `name`, or else among the few that are built in.
    pub fn find<'a>(
        &'a self,
        name: Name,
        built_in: &'a BTreeMap<&str, Shared<T>>,
    ) -> Option<&'a Shared<T>> {
        let mut built_in = built_in.iter().filter(|(text, _)| Name::hashed(text) == name);
        self.shared(name).or_else(|| Some(built_in.next()?.1))
    }

    pub fn define(&mut self, name: Name, source: &str, thing: T) {
        let sources = self.0.entry(name).or_default();
        if sources.get(source).is_none_or(|old| **old != thing) {
            sources.insert(source.to_owned(), Shared::new(thing));
        }
    }

    /// Drops what a source defines as a name, wherever `is_gone` says so of the two.
    pub fn forget(&mut self, is_gone: impl Fn(Name, &str) -> bool) {
        self.0.retain(|&name, sources| {
            if sources.keys().any(|source| is_gone(name, source)) {
                sources.retain(|source, _| !is_gone(name, source));
            }
            !sources.is_empty()
        });
    }

    pub fn has(&self, name: Name) -> bool {
        self.0.contains_key(&name)
    }

    pub fn set_source(&mut self, source: &str, from: &Self) {
        self.forget(|name, own| own == source && !from.has(name));
        for (name, thing) in from.0.keys().filter_map(|&name| Some((name, from.get(name)?))) {
            self.define(name, source, thing.clone());
        }
    }

    /// Each name that `old` has otherwise. One that is gone has no sources.
    pub fn changes_since(&self, old: &Self) -> Self {
        let new = self.0.iter().filter(|(name, own)| old.0.get(name).is_none_or(|old| *own != old));
        let gone =
            old.0.keys().filter(|&&name| !self.has(name)).map(|&name| (name, Shared::default()));
        Self(Shared::new(new.map(|(&name, own)| (name, own.clone())).chain(gone).collect()))
    }

    pub fn take_over(&mut self, changes: &Self) {
        let all = &mut *self.0;
        all.extend(changes.0.iter().map(|(&name, sources)| (name, sources.clone())));
        all.retain(|_, sources| !sources.is_empty());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn conflicts(&self, kind: &'static str) -> impl Iterator<Item = Conflict> {
        let disputed = self.0.iter().filter(|(_, sources)| sources.len() > 1);
        BTreeMap::from_iter(disputed).into_iter().flat_map(move |(name, sources)| {
            sources.iter().filter(|(source, _)| *source != TUNED).filter_map(
                move |(loser, thing)| {
                    let (winner, _) =
                        sources.first_key_value().filter(|(_, first)| *first != thing)?;
                    let [winner, loser] = [winner, loser].map(String::clone);
                    Some(Conflict { kind, name: name.to_string(), winner, loser })
                },
            )
        })
    }
}

impl<T: Serialize> Serialize for Register<T> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        BTreeMap::from_iter(&*self.0).serialize(to)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Register<T> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Shared::deserialize(from).map(Self)
    }
}

impl<T: fmt::Debug> fmt::Debug for Register<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        BTreeMap::from_iter(&*self.0).fmt(f)
    }
}
