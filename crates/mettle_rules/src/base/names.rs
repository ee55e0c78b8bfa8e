//! Names that are `Copy`, and yet are saved, sent and ordered as text.

mod list;

use std::{
    borrow::Cow,
    cell::Cell,
    cmp::Ordering,
    collections::BTreeMap,
    fmt,
    num::NonZeroU64,
    sync::{PoisonError, RwLock},
};

pub use list::NameList;
use serde::{Deserializer, de::DeserializeOwned};

use super::derives::*;

/// The text of each name that code or a definition has given. It is kept for good, so it is bounded.
static TEXTS: RwLock<BTreeMap<NonZeroU64, &'static str>> = RwLock::new(BTreeMap::new());
const MOST_TEXTS: usize = 1 << 16;
const LONGEST_TEXT: usize = 2048;

thread_local! {
    /// Whether what is being deserialized is [`trusted`].
    static TRUSTED: Cell<bool> = const { Cell::new(false) };
}

/// The names that are constants, and so are known before anything has run.
const CONSTANTS: [(Name, &str); 3] = [
    (Name::KICK, Name::KICK_TEXT),
    (Name::hashed("physical"), "physical"),
    (Name::hashed("fall"), "fall"),
];

/// Set in the hash of every text, which leaves the small numbers to built-in identifiers.
const HASHED: NonZeroU64 = NonZeroU64::new(1 << 63).unwrap();

/// The name of something that is defined as data, such as a natural weapon or an effect.
///
/// It holds a hash of its text, so it means the same in every process, whatever was loaded first.
/// Deserializing one never stores the text, which may be a network client's: a name that nothing
/// has defined still compares rightly, but shows as a number.
///
/// ```
/// # use mettle_rules::names::Name;
/// assert_eq!(Name::new("bite").text(), "bite");
/// assert!(Name::new("bite") < Name::new("claw"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
    type_path = "bevy_mettle"
)]
#[serde(from = "Text", into = "Text")]
pub struct Name(NonZeroU64);

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Text(Cow<'static, str>);

impl Name {
    /// The natural weapon that every humanoid has.
    pub const KICK: Self = Self::hashed(Self::KICK_TEXT);
    pub(crate) const KICK_TEXT: &str = "kick";

    /// The name with this text, which is remembered for good. For text from a network client, use
    /// [`looked_up`](Self::looked_up).
    pub fn new(text: &str) -> Self {
        let name = Self::looked_up(text);
        if name.known().is_none() && name == Self::hashed(text) && text.len() <= LONGEST_TEXT {
            let mut texts = TEXTS.write().unwrap_or_else(PoisonError::into_inner);
            if texts.len() < MOST_TEXTS {
                texts.entry(name.0).or_insert_with(|| String::leak(text.to_owned()));
            }
        }
        name
    }

    /// The same name as [`new`](Self::new) gives, without remembering the text.
    pub fn looked_up(text: &str) -> Self {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 16);
        let number = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
        number.map_or_else(|| Self::hashed(text), |number| Self(HASHED | number))
    }

    /// The name of a text that was deserialized.
    pub(crate) fn read(text: &str) -> Self {
        if TRUSTED.get() { Self::new(text) } else { Self::looked_up(text) }
    }

    /// Its text; "unknown" if nothing has defined it.
    pub fn text(self) -> &'static str {
        self.known().unwrap_or("unknown")
    }

    /// Its text, or else its number in a form that is read back as the same name.
    pub(crate) fn spelled(self) -> Cow<'static, str> {
        self.known().map_or_else(|| format!("#{:016x}", self.0).into(), Cow::Borrowed)
    }

    /// A name that no text has, for the built-in identifier at `index`.
    pub(crate) const fn built_in(index: u8) -> Self {
        Self(NonZeroU64::MIN.saturating_add(index as u64))
    }

    /// The index of a built-in identifier. For any other name it is past the end of every list.
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::try_from(self.0.get() - 1).unwrap_or(usize::MAX)
    }

    /// Its text, if anything has defined it.
    pub(crate) fn known(self) -> Option<&'static str> {
        let constant = CONSTANTS.iter().find(|(name, _)| *name == self).map(|&(_, text)| text);
        constant
            .or_else(|| TEXTS.read().unwrap_or_else(PoisonError::into_inner).get(&self.0).copied())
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

/// What holds names, and can be deserialized so that their texts are remembered.
pub(crate) trait Remembered {
    type Text: DeserializeOwned;

    fn remember(text: Self::Text) -> Self;
}

impl Remembered for Name {
    type Text = String;

    fn remember(text: String) -> Self {
        Self::new(&text)
    }
}

impl<T: Remembered> Remembered for Option<T> {
    type Text = Option<T::Text>;

    fn remember(text: Self::Text) -> Self {
        text.map(T::remember)
    }
}

/// Deserializes a field of the game's own state, which no client sends.
pub(crate) fn remembered<'de, D: Deserializer<'de>, T: Remembered>(from: D) -> Result<T, D::Error> {
    T::Text::deserialize(from).map(T::remember)
}

/// Deserializes what a save or a server holds, and remembers each name anywhere in it, since this
/// process may not have met them.
#[doc(hidden)]
pub fn trusted<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<T, D::Error> {
    /// Ends the trust, after a panic too.
    struct Before(bool);
    impl Drop for Before {
        fn drop(&mut self) {
            TRUSTED.set(self.0);
        }
    }
    let _before = Before(TRUSTED.replace(true));
    T::deserialize(from)
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<Text> for Name {
    fn from(Text(text): Text) -> Self {
        Self::read(&text)
    }
}

impl From<Name> for Text {
    fn from(name: Name) -> Self {
        Self(name.spelled())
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
        f.pad(&self.spelled())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
