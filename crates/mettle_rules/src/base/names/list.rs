//! A few names as one `Copy` value.

use std::{fmt, sync::LazyLock};

use elsa::sync::FrozenMap;
use serde::{Deserializer, Serializer};
use smallvec::SmallVec;

use super::{Name, reserve};
use crate::base::derives::*;

type Names = SmallVec<[Name; 4]>;

/// Each distinct list, kept once and for good, so that a reference can stand for it.
static LISTS: LazyLock<FrozenMap<Names, Box<Names>>> = LazyLock::new(FrozenMap::new);

/// A short list of names, such as the effects of a wound. It is as small as one [`Name`], and is
/// kept, saved and sent in the same way.
///
/// ```
/// # use mettle_rules::names::NameList;
/// let both = NameList::new(["venom"]).and(NameList::new(["bleeding"]));
/// assert_eq!(Vec::from_iter(both.iter().map(|name| name.text())), ["venom", "bleeding"]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, Default, PartialEq, Serialize, Deserialize),
    type_path = "bevy_mettle"
)]
pub struct NameList(Option<&'static Names>);

impl NameList {
    pub(crate) const EMPTY: Self = Self(None);

    /// The list of these names.
    pub fn new<T: Into<Name>>(names: impl IntoIterator<Item = T>) -> Self {
        let names = Names::from_iter(names.into_iter().map(T::into));
        Self::kept(&names).unwrap_or_else(|| Self(Some(LISTS.insert(names.clone(), names.into()))))
    }

    /// Whether it has no name.
    pub fn is_empty(self) -> bool {
        self.0.is_none()
    }

    /// Its names, in order.
    pub fn iter(self) -> impl Iterator<Item = Name> {
        self.0.into_iter().flatten().copied()
    }

    /// Its names, and then those of `more`.
    #[must_use]
    pub fn and(self, more: Self) -> Self {
        if more.is_empty() { self } else { self.followed_by(more) }
    }

    fn followed_by(self, more: Self) -> Self {
        if self.is_empty() { more } else { Self::new(self.iter().chain(more.iter())) }
    }

    /// The list of `names`, if it needs no more memory.
    fn kept(names: &[Name]) -> Option<Self> {
        if names.is_empty() { Some(Self::EMPTY) } else { LISTS.get(names).map(Some).map(Self) }
    }
}

impl<'de> Deserialize<'de> for NameList {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let names = Vec::<Name>::deserialize(from)?;
        if Self::kept(&names).is_none() {
            // It is kept as a key and as a value.
            reserve(2 * size_of_val(names.as_slice()))?;
        }
        Ok(Self::new(names))
    }
}

impl Serialize for NameList {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.map_or(&[][..], Names::as_slice))
    }
}

impl fmt::Debug for NameList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
