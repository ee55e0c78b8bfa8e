//! An entry of a catalogue as it once was, which all that were made from it share.

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, Weak};

use bevy::platform::collections::HashMap;
use mettle_rules::{duel::FighterSpec, melee::Gear};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Listing {
    Fighter(Box<FighterSpec>),
    Item(Box<Gear>),
}

/// A save has it as one line of RON, which is written and read once for a whole crowd.
#[derive(Clone, Debug)]
pub(crate) struct Said(Arc<Kept>);

#[derive(Debug)]
struct Kept {
    listing: Listing,
    text: OnceLock<ron::Result<String>>,
}

/// Those that are in use, each under some key.
pub(crate) struct InUse<Key>(HashMap<Key, Weak<Kept>>);

impl<Key> Default for InUse<Key> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<Key: Eq + std::hash::Hash> InUse<Key> {
    pub fn get(&self, key: &Key) -> Option<Said> {
        self.0.get(key)?.upgrade().map(Said)
    }

    pub fn insert(&mut self, key: Key, said: &Said) {
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, kept| kept.strong_count() > 0);
        }
        self.0.insert(key, Arc::downgrade(&said.0));
    }
}

impl Said {
    pub fn listing(&self) -> &Listing {
        &self.0.listing
    }

    /// Whether the two are one in memory.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl From<Listing> for Said {
    fn from(listing: Listing) -> Self {
        Self(Arc::new(Kept { listing, text: OnceLock::new() }))
    }
}

impl PartialEq for Said {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || self.listing() == other.listing()
    }
}

/// Earlier saves have the entry itself.
#[derive(Serialize, Deserialize)]
enum Stored<Text> {
    Fighter(Box<FighterSpec>),
    Item(Box<Gear>),
    Ron(Text),
}

impl Serialize for Said {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let text = self.0.text.get_or_init(|| ron::to_string(self.listing()));
        Stored::Ron(text.as_ref().map_err(ser::Error::custom)?).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Said {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        static READ: LazyLock<Mutex<InUse<String>>> = LazyLock::new(Mutex::default);
        let text = match Stored::<String>::deserialize(from)? {
            Stored::Fighter(spec) => return Ok(Listing::Fighter(spec).into()),
            Stored::Item(gear) => return Ok(Listing::Item(gear).into()),
            Stored::Ron(text) => text,
        };
        let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = read.get(&text) {
            return Ok(known);
        }
        let said = Self::from(ron::from_str::<Listing>(&text).map_err(de::Error::custom)?);
        read.insert(text, &said);
        Ok(said)
    }
}
