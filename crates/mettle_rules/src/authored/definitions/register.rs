//! Definitions of one kind.

use std::collections::BTreeMap;

use super::Conflict;
use crate::base::{Name, derives::*};

/// The source of a tuning panel's edits. It sorts after every other, and comes before them all.
pub(super) const TUNED: &str = "\u{10ffff}tuned";

/// Things of one kind, by name and then by source.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub(super) struct Register<T>(BTreeMap<String, BTreeMap<String, T>>);

impl<T: Clone + PartialEq> Register<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        let sources = self.0.get(name)?;
        let tuned = sources.last_key_value().filter(|(source, _)| *source == TUNED);
        tuned.or_else(|| sources.first_key_value()).map(|(_, thing)| thing)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.keys().filter_map(|name| Some((name.as_str(), self.get(name)?)))
    }

    pub fn tuned(&self, name: &str) -> Option<&T> {
        self.0.get(name)?.get(TUNED)
    }

    pub fn untuned(&self, name: &str) -> Option<&T> {
        self.0.get(name)?.iter().find(|(source, _)| *source != TUNED).map(|(_, thing)| thing)
    }

    pub fn untune(&mut self, name: &str) {
        self.0.get_mut(name).map(|sources| sources.remove(TUNED));
        self.0.retain(|_, sources| !sources.is_empty());
    }

    /// What is defined as `name`, or else built in.
    pub fn find<'a>(&'a self, name: Name, built_in: &'a BTreeMap<&str, T>) -> Option<&'a T> {
        let text = name.known()?;
        self.get(text).or_else(|| built_in.get(text))
    }

    pub fn define(&mut self, name: String, source: &str, thing: T) {
        Name::new(&name);
        self.0.entry(name).or_default().insert(source.to_owned(), thing);
    }

    pub fn set_source(&mut self, source: &str, from: &Self) {
        self.0.retain(|_, sources| {
            sources.remove(source);
            !sources.is_empty()
        });
        for (name, thing) in from.iter() {
            self.define(name.to_owned(), source, thing.clone());
        }
    }

    pub fn conflicts(&self, kind: &'static str) -> impl Iterator<Item = Conflict> {
        self.0.iter().flat_map(move |(name, sources)| {
            sources.iter().filter(|(source, _)| *source != TUNED).filter_map(
                move |(loser, thing)| {
                    let (winner, _) =
                        sources.first_key_value().filter(|(_, first)| *first != thing)?;
                    let [name, winner, loser] = [name, winner, loser].map(String::clone);
                    Some(Conflict { kind, name, winner, loser })
                },
            )
        })
    }
}

/// Remembers each name, so that a [`Name`] finds its text.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Register<T> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let register = Self(BTreeMap::deserialize(from)?);
        register.0.keys().for_each(|name| _ = Name::new(name));
        Ok(register)
    }
}
