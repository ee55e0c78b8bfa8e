//! Definitions of one kind.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
};

use super::Conflict;
use crate::base::{Name, derives::*};

/// The source of a tuning panel's edits. It sorts after every other, and comes before them all.
pub(super) const TUNED: &str = "\u{10ffff}tuned";

/// What each source defines under one name.
type Sources<T> = BTreeMap<String, T>;

/// Things of one kind, by name and then by source. A look-up needs no name's text. Whatever lists
/// them sorts them by text first.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub(super) struct Register<T>(HashMap<Name, Sources<T>>);

impl<T: Clone + PartialEq> Register<T> {
    pub fn get(&self, name: Name) -> Option<&T> {
        let sources = self.0.get(&name)?;
        let tuned = sources.last_key_value().filter(|(source, _)| *source == TUNED);
        tuned.or_else(|| sources.first_key_value()).map(|(_, thing)| thing)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        BTreeMap::from_iter(&self.0)
            .into_keys()
            .filter_map(|&name| Some((name.text(), self.get(name)?)))
    }

    pub fn tuned(&self, name: &str) -> Option<&T> {
        self.0.get(&Name::looked_up(name))?.get(TUNED)
    }

    pub fn untuned(&self, name: &str) -> Option<&T> {
        let sources = self.0.get(&Name::looked_up(name))?;
        sources.iter().find(|(source, _)| *source != TUNED).map(|(_, thing)| thing)
    }

    pub fn untune(&mut self, name: &str) {
        self.0.get_mut(&Name::looked_up(name)).map(|sources| sources.remove(TUNED));
        self.0.retain(|_, sources| !sources.is_empty());
    }

    /// What is defined as `name`, or else among the few that are built in.
    pub fn find<'a>(&'a self, name: Name, built_in: &'a BTreeMap<&str, T>) -> Option<&'a T> {
        let mut built_in = built_in.iter().filter(|(text, _)| Name::hashed(text) == name);
        self.get(name).or_else(|| Some(built_in.next()?.1))
    }

    pub fn define(&mut self, name: Name, source: &str, thing: T) {
        self.0.entry(name).or_default().insert(source.to_owned(), thing);
    }

    pub fn set_source(&mut self, source: &str, from: &Self) {
        self.0.retain(|_, sources| {
            sources.remove(source);
            !sources.is_empty()
        });
        for (name, thing) in from.0.keys().filter_map(|&name| Some((name, from.get(name)?))) {
            self.define(name, source, thing.clone());
        }
    }

    pub fn conflicts(&self, kind: &'static str) -> impl Iterator<Item = Conflict> {
        BTreeMap::from_iter(&self.0).into_iter().flat_map(move |(name, sources)| {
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
        BTreeMap::from_iter(&self.0).serialize(to)
    }
}

impl<T: fmt::Debug> fmt::Debug for Register<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        BTreeMap::from_iter(&self.0).fmt(f)
    }
}
