//! The identifier of a body part, of a humanoid or of any other plan.

use std::{cmp::Ordering, fmt};

use crate::base::{derives::*, names::Name};

/// A part of the body that can be wounded. A humanoid's come first in order, and others by name.
///
/// ```
/// # use mettle_rules::anatomy::BodyPart;
/// assert_eq!(BodyPart::named("head"), BodyPart::HEAD);
/// assert_eq!(BodyPart::named("leg 3").name(), "leg 3");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
    type_path = "bevy_mettle"
)]
#[serde(from = "PartId", into = "PartId")]
pub struct BodyPart(Name);

macro_rules! humanoid_parts {
    ($($index:literal: $constant:ident = $variant:ident $label:literal,)+) => {
        /// A part as it is saved and sent.
        #[derive(Serialize, Deserialize)]
        enum PartId { $($variant,)+ Named(Name) }

        const LABELS: &[&str] = &[$($label),+];

        impl BodyPart {
            $(#[doc = concat!("A humanoid's ", $label, ".")]
            pub const $constant: Self = Self(Name::built_in($index));)+

            /// All that a humanoid has.
            pub const HUMANOID: &'static [Self] = &[$(Self::$constant),+];
        }

        impl From<BodyPart> for PartId {
            fn from(part: BodyPart) -> Self {
                match part {
                    $(BodyPart::$constant => Self::$variant,)+
                    BodyPart(name) => Self::Named(name),
                }
            }
        }

        impl From<PartId> for BodyPart {
            fn from(id: PartId) -> Self {
                match id {
                    $(PartId::$variant => Self::$constant,)+
                    $(PartId::Named(name) if name == const { Name::hashed($label) } => Self::$constant,)+
                    PartId::Named(name) => Self(name),
                }
            }
        }
    };
}

humanoid_parts! {
    0: HEAD = Head "head",
    1: RIGHT_ARM = RightArm "right arm",
    2: LEFT_ARM = LeftArm "left arm",
    3: GROIN = Groin "groin",
    4: RIGHT_LEG = RightLeg "right leg",
    5: LEFT_LEG = LeftLeg "left leg",
    6: TORSO = Torso "torso",
}

impl BodyPart {
    /// The part that a plan calls `name`. Those with a `count` are "leg 1", "leg 2" and so on.
    pub fn named(name: &str) -> Self {
        PartId::Named(Name::new(name)).into()
    }

    /// Its name: a humanoid's in English and in lower case, and any other as its plan has it.
    pub fn name(self) -> &'static str {
        LABELS.get(self.index()).copied().unwrap_or_else(|| self.0.text())
    }

    /// Its place in [`HUMANOID`](Self::HUMANOID), or a number past the end of that.
    pub(crate) fn index(self) -> usize {
        self.0.index()
    }
}

impl Ord for BodyPart {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |part: &Self| part.index().min(LABELS.len());
        rank(self).cmp(&rank(other)).then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for BodyPart {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for BodyPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for BodyPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
