//! Names that are `Copy`, and yet are saved, sent and ordered as text.

mod list;

use std::{
    cmp::Ordering,
    fmt,
    num::NonZeroU64,
    sync::{
        LazyLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use elsa::sync::FrozenMap;
pub use list::NameList;
use serde::{Deserializer, Serializer, de::Error};

use super::derives::*;

/// The text of each name. Nothing can tell when the last copy of a name is gone, so texts stay.
static TEXTS: LazyLock<FrozenMap<Name, Box<str>>> = LazyLock::new(|| {
    let texts = FrozenMap::new();
    for constant in [Name::KICK_TEXT, "physical", "fall", "fire", "poison"] {
        texts.insert(Name::hashed(constant), constant.into());
    }
    texts
});

/// Set in the hash of every text, which leaves the small numbers to built-in identifiers.
const HASHED: NonZeroU64 = NonZeroU64::new(1 << 63).unwrap();

/// The name of something that is defined as data, such as a natural weapon or an effect.
///
/// It holds a hash of its text, so it means the same in every process, whatever was loaded first.
/// Each distinct text is kept until the process ends. Code and files may give any number, of any
/// length. What is deserialized may be a network client's, so it can add only 16 MiB in all: after
/// that, a name that the process has not met is an error.
///
/// ```
/// # use mettle_rules::names::Name;
/// assert_eq!(Name::new("bite").text(), "bite");
/// assert!(Name::new("bite") < Name::new("claw"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
    type_path = "bevy_mettle"
)]
pub struct Name(NonZeroU64);

impl Name {
    /// The natural weapon that every humanoid has.
    pub const KICK: Self = Self::hashed(Self::KICK_TEXT);
    pub(crate) const KICK_TEXT: &str = "kick";

    /// The name with this text, which is kept for good. For text from a network client, use
    /// [`looked_up`](Self::looked_up).
    pub fn new(text: &str) -> Self {
        let name = Self::looked_up(text);
        if name.lacks(text) {
            TEXTS.insert(name, text.into());
        }
        name
    }

    /// The same name as [`new`](Self::new) gives, without keeping the text. Until something
    /// else gives the text, it shows as a number, which is read back as the same name.
    pub fn looked_up(text: &str) -> Self {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 16);
        let number = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
        number.map_or_else(|| Self::hashed(text), |number| Self(HASHED | number))
    }

    /// Its text; "unknown" if it has only been [looked up](Self::looked_up).
    pub fn text(self) -> &'static str {
        TEXTS.get(&self).unwrap_or("unknown")
    }

    /// Whether `text` is its own, and not its number, and has yet to be kept.
    fn lacks(self, text: &str) -> bool {
        TEXTS.get(&self).is_none() && self == Self::hashed(text)
    }

    /// A name that no text has, for the built-in identifier at `index`.
    pub(crate) const fn built_in(index: u8) -> Self {
        Self(NonZeroU64::MIN.saturating_add(index as u64))
    }

    /// The index of a built-in identifier. For any other name it is past the end of every list.
    pub(crate) fn index(self) -> usize {
        usize::try_from(self.0.get() - 1).unwrap_or(usize::MAX)
    }

    /// FNV-1a, written out so that it can make constants.
    pub(crate) const fn hashed(text: &str) -> Self {
        let (mut hash, mut rest) = (0xcbf2_9ce4_8422_2325_u64, text.as_bytes());
        while let [byte, later @ ..] = rest {
            (hash, rest) = ((hash ^ *byte as u64).wrapping_mul(0x0100_0000_01b3), later);
        }
        Self(HASHED.saturating_add(hash & (HASHED.get() - 1)))
    }
}

/// Counts a new text or list of `bytes` against what deserializing may keep.
fn reserve<E: Error>(bytes: usize) -> Result<(), E> {
    const MEBIBYTES: usize = 16;
    const PER_ENTRY: usize = 128;
    static LEFT: AtomicUsize = AtomicUsize::new(MEBIBYTES << 20);
    let reserved = LEFT.try_update(Relaxed, Relaxed, |left| left.checked_sub(bytes + PER_ENTRY));
    reserved.map(drop).map_err(|_| {
        E::custom(format!("saves and messages may add only {MEBIBYTES} MiB of new names"))
    })
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        let name = Self::looked_up(&text);
        if name.lacks(&text) {
            reserve(text.len())?;
            TEXTS.insert(name, text.into());
        }
        Ok(name)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.text(), self.0).cmp(&(other.text(), other.0))
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match TEXTS.get(self) {
            Some(text) => f.pad(text),
            None => f.pad(&format!("#{:016x}", self.0)),
        }
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
