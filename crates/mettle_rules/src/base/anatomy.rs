//! Identifiers of limbs, body parts and equipment slots. They are opaque, so that bodies other
//! than the humanoid one can be added.

mod part;

use std::fmt;

pub use part::BodyPart;

use super::derives::*;

macro_rules! identifier {
    ($(#[$meta:meta])* $name:ident($id:ident) { $($constant:ident = $variant:ident $label:literal,)+ } $(and { $($later:ident = $later_variant:ident $later_label:literal,)+ })?) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        enum $id { $($variant,)+ $($($later_variant,)+)? }

        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(
            feature = "bevy",
            derive(Reflect),
            reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
            type_path = "bevy_mettle"
        )]
        #[serde(transparent)]
        pub struct $name($id);

        impl $name {
            $(#[doc = concat!("A humanoid's ", $label, ".")] pub const $constant: Self = Self($id::$variant);)+

            $($(#[doc = concat!("The ", $later_label, ", which gives no armour.")]
            pub const $later: Self = Self($id::$later_variant);)+)?

            /// Those of a humanoid that take part in a strike.
            pub const HUMANOID: &'static [Self] = &[$(Self::$constant),+];

            /// All that there are. Later versions may add to it.
            pub const ALL: &'static [Self] = &[$(Self::$constant,)+ $($(Self::$later,)+)?];

            /// Its name in English, in lower case.
            pub fn name(self) -> &'static str {
                match self.0 { $($id::$variant => $label,)+ $($($id::$later_variant => $later_label,)+)? }
            }

            pub(crate) const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

identifier! {
    /// A limb that strikes and blocks.
    Limb(LimbId) {
        RIGHT_ARM = RightArm "right arm",
        LEFT_ARM = LeftArm "left arm",
    }
}

identifier! {
    /// A place where one item is held or worn.
    Slot(SlotId) {
        RIGHT_HAND = RightHand "right hand",
        LEFT_HAND = LeftHand "left hand",
        HELMET = Helmet "helmet",
        BODY = Body "body armour",
        CLOAK = Cloak "cloak",
        BELT = Belt "belt",
        RIGHT_GAUNTLET = RightGauntlet "right gauntlet",
        LEFT_GAUNTLET = LeftGauntlet "left gauntlet",
        RIGHT_BOOT = RightBoot "right boot",
        LEFT_BOOT = LeftBoot "left boot",
    } and {
        RIGHT_RING = RightRing "right ring",
        LEFT_RING = LeftRing "left ring",
        AMULET = Amulet "amulet",
    }
}

pub(crate) const ARMS: [Limb; 2] = [Limb::RIGHT_ARM, Limb::LEFT_ARM];
/// A body with up to this many parts needs no heap.
pub(crate) const USUAL_PARTS: usize = BodyPart::HUMANOID.len();
pub(crate) const SLOT_COUNT: usize = Slot::ALL.len();

/// The kind of place that a part is, for Pain and for what armour covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Region {
    Head,
    Torso,
    Groin,
    Arm,
    Leg,
    /// A tail or the like: a limb for Pain, and under the torso's armour.
    Other,
}

impl Limb {
    /// The slot of the item that this limb holds.
    pub fn hand(self) -> Slot {
        [Slot::RIGHT_HAND, Slot::LEFT_HAND][self.index()]
    }

    pub(crate) fn gauntlet(self) -> Slot {
        [Slot::RIGHT_GAUNTLET, Slot::LEFT_GAUNTLET][self.index()]
    }

    pub(crate) fn ring(self) -> Slot {
        [Slot::RIGHT_RING, Slot::LEFT_RING][self.index()]
    }

    pub(crate) fn other(self) -> Self {
        ARMS[1 - self.index()]
    }
}

impl Slot {
    /// Whether it is for a ring or an amulet.
    pub(crate) fn is_trinket(self) -> bool {
        self.index() >= Self::HUMANOID.len()
    }

    pub(crate) fn is_hand(self) -> bool {
        ARMS.iter().any(|limb| limb.hand() == self)
    }
}

impl Default for Slot {
    fn default() -> Self {
        Self::RIGHT_HAND
    }
}

/// One value for each limb.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PerLimb<T>([T; 2]);

impl<T> PerLimb<T> {
    /// The values that `value` gives.
    pub fn from_fn(value: impl FnMut(Limb) -> T) -> Self {
        Self(ARMS.map(value))
    }

    /// Each limb with its value, the right arm first.
    pub fn iter(&self) -> impl Iterator<Item = (Limb, &T)> {
        ARMS.into_iter().zip(&self.0)
    }
}

impl<T> std::ops::Index<Limb> for PerLimb<T> {
    type Output = T;

    fn index(&self, limb: Limb) -> &T {
        &self.0[limb.index()]
    }
}

impl<T> std::ops::IndexMut<Limb> for PerLimb<T> {
    fn index_mut(&mut self, limb: Limb) -> &mut T {
        &mut self.0[limb.index()]
    }
}
