//! A value that many may hold, and that is copied only when one of them changes it.

use std::{
    borrow::Borrow,
    cell::RefCell,
    fmt,
    ops::{Deref, DerefMut},
    sync::Arc,
    thread::LocalKey,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// It is compared, shown and saved as the value itself.
#[derive(Clone, Default)]
pub(crate) struct Shared<T>(Arc<T>);

/// The values that a thread has lately [pooled](Shared::pooled), the latest first.
pub(crate) type Pool<T> = RefCell<Vec<Shared<T>>>;

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T: Clone + PartialEq> Shared<T> {
    /// `value`, in the memory of an equal one if the pool has that. A crowd has few kinds of fighter.
    pub fn pooled(value: T, pool: &'static LocalKey<Pool<T>>) -> Self {
        const REMEMBERED: usize = 16;
        pool.with_borrow_mut(|known| {
            match known.iter().position(|old| **old == value) {
                Some(position) => known[..=position].rotate_right(1),
                None => {
                    known.truncate(REMEMBERED - 1);
                    known.insert(0, Self::new(value));
                }
            }
            known[0].clone()
        })
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> Borrow<T> for Shared<T> {
    fn borrow(&self) -> &T {
        self
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl<T: fmt::Debug> fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Serialize> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, to)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        T::deserialize(from).map(Self::new)
    }
}
