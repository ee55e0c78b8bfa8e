//! Definitions of any kind, and the layer over them that holds a tuning panel's edits.

use std::{borrow::Borrow, collections::BTreeSet};

use super::{Definitions, checked, register::TUNED};
use crate::authored::{
    effect::{BUILT_IN_EFFECTS, Effect},
    moves::{BUILT_IN_MOVES, Move},
    plan::{BUILT_IN_PLANS, BodyPlan},
    ranged::{BlastKind, MissileKind},
};

/// A kind of thing that [`Definitions`] holds. A tuned one comes before code's and any file's, and
/// conflicts with neither.
pub trait Defined: Clone + Default + PartialEq + Send + Sync + 'static {
    /// The field of a file that holds such things.
    const SECTION: &str;

    /// Each one that is defined or tuned, as it counts now, by name.
    fn defined(definitions: &Definitions) -> impl Iterator<Item = (&str, &Self)>;

    /// All names, the built-in ones too.
    fn names(definitions: &Definitions) -> BTreeSet<&str>;

    /// The one called `name` as it has been tuned, if it has.
    fn tuned<'a>(definitions: &'a Definitions, name: &str) -> Option<&'a Self>;

    /// The one called `name`, as it is without tuning.
    fn untuned<'a>(definitions: &'a Definitions, name: &str) -> Option<&'a Self>;

    /// Why this cannot be defined as `name`, if it cannot.
    fn fault(&self, name: &str) -> Option<String>;

    /// Puts `thing` over what is called `name`, unless it has a [fault](Self::fault). `None` undoes that.
    fn tune(definitions: &mut Definitions, name: &str, thing: Option<Self>);
}

macro_rules! defined {
    ($($kind:ty: $field:ident, $($built_in:ident)?, $check:expr;)+) => {
        $(impl Defined for $kind {
            const SECTION: &str = stringify!($field);

            fn defined(definitions: &Definitions) -> impl Iterator<Item = (&str, &Self)> {
                definitions.$field.iter()
            }
            fn names(definitions: &Definitions) -> BTreeSet<&str> {
                let defined = Self::defined(definitions).map(|(name, _)| name);
                defined$(.chain($built_in.keys().copied()))?.collect()
            }
            fn tuned<'a>(definitions: &'a Definitions, name: &str) -> Option<&'a Self> {
                definitions.$field.tuned(name)
            }
            fn untuned<'a>(definitions: &'a Definitions, name: &str) -> Option<&'a Self> {
                definitions.$field.untuned(name)$(.or_else(|| $built_in.get(name).map(Borrow::borrow)))?
            }
            fn fault(&self, name: &str) -> Option<String> {
                $check(name, self.clone()).err().map(|fault| fault.to_string())
            }
            fn tune(definitions: &mut Definitions, name: &str, thing: Option<Self>) {
                match thing.filter(|thing| Some(thing) != Self::untuned(definitions, name)) {
                    Some(thing) if thing.fault(name).is_some() => {}
                    Some(thing) => definitions.$field.define(name.into(), TUNED, thing),
                    None => definitions.$field.untune(name),
                }
            }
        })+

        impl Definitions {
            /// Replaces all tuning with what `file` defines.
            #[doc(hidden)]
            pub fn tune_to(&mut self, file: &Self) {
                self.set_file(TUNED, &Self::default());
                $(for (name, thing) in <$kind>::defined(file) {
                    <$kind>::tune(self, name, Some(thing.clone()));
                })+
            }
        }
    };
}

defined! {
    BodyPlan: bodies, BUILT_IN_PLANS, (|name, plan: BodyPlan| plan.check(name));
    Effect: effects, BUILT_IN_EFFECTS, checked;
    Move: moves, BUILT_IN_MOVES, checked;
    MissileKind: missiles, , checked;
    BlastKind: blasts, , checked;
}
