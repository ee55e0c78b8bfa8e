//! A few names as one `Copy` value.

use std::{borrow::Cow, fmt};

use super::{Name, Remembered};
use crate::base::derives::*;

/// No name in a file can hold it.
const SEPARATOR: &str = "\u{1f}";

/// A short list of names, such as the effects of a wound. It is as small as one [`Name`], and is
/// saved and sent as text in the same way. Its texts come to at most 2000 bytes.
///
/// ```
/// # use mettle_rules::names::NameList;
/// let both = NameList::new(["venom"]).and(NameList::new(["bleeding"]));
/// assert_eq!(Vec::from_iter(both.iter().map(|name| name.text())), ["venom", "bleeding"]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, Default, PartialEq, Serialize, Deserialize),
    type_path = "bevy_mettle"
)]
#[serde(from = "Texts", into = "Texts")]
pub struct NameList(Option<Name>);

type Texts = Vec<Cow<'static, str>>;

impl NameList {
    pub(crate) const EMPTY: Self = Self(None);

    /// The list of these names.
    pub fn new<T: Into<Name>>(names: impl IntoIterator<Item = T>) -> Self {
        Self::joined(&Vec::from_iter(names.into_iter().map(|it| it.into().spelled())), Name::new)
    }

    /// Whether it has no name.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_none()
    }

    /// Its names, in order.
    pub fn iter(self) -> impl Iterator<Item = Name> {
        let texts = self.0.and_then(Name::known);
        let several = texts.into_iter().flat_map(|it| it.split(SEPARATOR).map(Name::looked_up));
        several.chain(self.0.filter(|_| texts.is_none()))
    }

    /// Its names, and then those of `more`.
    #[inline]
    #[must_use]
    pub fn and(self, more: Self) -> Self {
        if more.is_empty() { self } else { self.followed_by(more) }
    }

    #[cold]
    fn followed_by(self, more: Self) -> Self {
        if self.is_empty() { more } else { Self::new(self.iter().chain(more.iter())) }
    }

    fn joined(texts: &[Cow<str>], name: fn(&str) -> Name) -> Self {
        Self((!texts.is_empty()).then(|| name(&texts.join(SEPARATOR))))
    }
}

impl From<Texts> for NameList {
    fn from(texts: Texts) -> Self {
        Self::joined(&texts, Name::read)
    }
}

impl From<NameList> for Texts {
    fn from(list: NameList) -> Self {
        list.iter().map(Name::spelled).collect()
    }
}

impl Remembered for NameList {
    type Text = Vec<String>;

    fn remember(texts: Vec<String>) -> Self {
        Self::new(texts.iter().map(String::as_str))
    }
}

impl fmt::Debug for NameList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
