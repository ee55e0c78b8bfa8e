//! One declaration of each field's default, range, unit and doc, for validation, files, the
//! inspector and the balance tool.

use std::fmt;

/// What is declared about one tunable field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldInfo {
    /// The field's name in Rust and in files.
    pub name: &'static str,
    /// The field's doc comment.
    pub doc: &'static str,
    /// The unit of a number; empty for a pure number.
    pub unit: &'static str,
    /// The least value of a number.
    pub min: f64,
    /// The greatest value of a number.
    pub max: f64,
}

impl FieldInfo {
    /// Whether `value` is within the field's range. NaN never is.
    pub fn allows(&self, value: f64) -> bool {
        self.min <= value && value <= self.max
    }
}

/// Access to one field's value.
#[non_exhaustive]
pub enum Value<'a> {
    /// A number.
    Number(&'a mut dyn Number),
    /// A number that may be left out.
    Optional(&'a mut Option<f64>),
    /// A table of whole numbers, each within the field's range.
    Table(&'a mut [u32]),
    /// On or off.
    Flag(&'a mut bool),
    /// One of a few named alternatives.
    Choice(&'a mut dyn Choice),
    /// More fields.
    Group(&'a mut dyn Tunable),
}

pub(crate) mod sealed {
    /// Keeps other crates from implementing this module's traits, so that those can grow.
    pub trait Sealed {}
}

/// A numeric field of any width.
pub trait Number: fmt::Display + sealed::Sealed {
    /// The value.
    fn get(&self) -> f64;
    /// Sets the value, as nearly as the field's type can hold it.
    fn set(&mut self, value: f64);
    /// Whether the field holds whole numbers only.
    fn is_whole(&self) -> bool;
}

/// A field that holds one of a few named alternatives.
pub trait Choice: sealed::Sealed {
    /// The names of the alternatives.
    fn names(&self) -> &'static [&'static str];
    /// The position of the current one in [`names`](Self::names).
    fn chosen(&self) -> usize;
    /// Chooses by position. A position past the end changes nothing.
    fn choose(&mut self, position: usize);
}

/// A senseless value that [`Tunable::repair`] replaced.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{path} is {found}, outside {} to {}", info.min, info.max)]
#[non_exhaustive]
pub struct Repair {
    /// The field, with dots between groups.
    pub path: String,
    /// The value that was there.
    pub found: f64,
    /// The field's declaration.
    pub info: FieldInfo,
}

/// A struct whose fields declare their ranges, units and docs.
pub trait Tunable: sealed::Sealed {
    /// Calls `visit` on each tunable field, in the order declared.
    fn fields(&mut self, visit: &mut dyn FnMut(&'static FieldInfo, Value<'_>));

    /// Whether every field is within its range.
    fn is_sensible(&self) -> bool;

    /// Clamps each field to its range, puts the default in place of NaN, and lists what it changed.
    fn repair(&mut self) -> Vec<Repair>;

    /// This value after an edit: `Attributes::default().with(|a| a.agility = 20)`. It stands in
    /// for struct update syntax, which types that may gain fields cannot offer.
    #[must_use]
    fn with(mut self, edit: impl FnOnce(&mut Self)) -> Self
    where
        Self: Sized,
    {
        edit(&mut self);
        self
    }
}

/// A type that a tunable field can have.
pub(crate) trait Field {
    fn value(&mut self) -> Value<'_>;

    fn fits(&self, _info: &FieldInfo) -> bool {
        true
    }

    fn mend(&mut self, _default: &Self, _info: &FieldInfo, _repairs: &mut Vec<Repair>) {}
}

macro_rules! numbers {
    ($($number:ty: $whole:literal),*) => {$(
        impl sealed::Sealed for $number {}

        impl Number for $number {
            fn get(&self) -> f64 {
                *self as f64
            }
            fn set(&mut self, value: f64) {
                *self = value as Self;
            }
            fn is_whole(&self) -> bool {
                $whole
            }
        }

        impl Field for $number {
            fn value(&mut self) -> Value<'_> {
                Value::Number(self)
            }
            fn fits(&self, info: &FieldInfo) -> bool {
                // In the field's own type, where a limit such as 0.001 has been rounded too.
                (info.min as Self..=info.max as Self).contains(self)
            }
            fn mend(&mut self, default: &Self, info: &FieldInfo, repairs: &mut Vec<Repair>) {
                if !self.fits(info) {
                    let found = self.get();
                    self.set(if found.is_nan() { default.get() } else { found.clamp(info.min, info.max) });
                    repairs.push(Repair { path: info.name.to_owned(), found, info: *info });
                }
            }
        }
    )*};
}
numbers!(f64: false, f32: false, u32: true, i32: true);

impl Field for bool {
    fn value(&mut self) -> Value<'_> {
        Value::Flag(self)
    }
}

impl Field for Option<f64> {
    fn value(&mut self) -> Value<'_> {
        Value::Optional(self)
    }
    fn fits(&self, info: &FieldInfo) -> bool {
        self.is_none_or(|number| number.fits(info))
    }
    fn mend(&mut self, default: &Self, info: &FieldInfo, repairs: &mut Vec<Repair>) {
        if let Some(number) = self {
            let was_nan = number.is_nan();
            number.mend(&info.min, info, repairs);
            if was_nan {
                *self = *default;
            }
        }
    }
}

impl<const N: usize> Field for [u32; N] {
    fn value(&mut self) -> Value<'_> {
        Value::Table(self)
    }
    fn fits(&self, info: &FieldInfo) -> bool {
        self.iter().all(|number| number.fits(info))
    }
    fn mend(&mut self, default: &Self, info: &FieldInfo, repairs: &mut Vec<Repair>) {
        for (number, default) in self.iter_mut().zip(default) {
            number.mend(default, info, repairs);
        }
    }
}

/// Declares a struct of tunable fields, each as `name: type = default, range, unit;`. Fields after
/// `with` are state that no slider or file sets. `: Component` or `: Resource` names its Bevy role.
/// A unit may be followed by `, or range, if predicate`, for a range that depends on that state.
macro_rules! tunable {
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(: $role:ident)? {$(
            $(#[doc = $doc:literal])+
            $vis:vis $field:ident: $type:ty = $default:expr $(, $range:expr, $unit:literal $(, or $other:expr, if $when:path)?)?;
        )*}
        $(with {$(
            $(#[$state_meta:meta])*
            $state_vis:vis $state:ident: $state_type:ty $(= $initial:expr)?,
        )*})?
    ) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(
            feature = "bevy",
            derive(Reflect $(, $role)?),
            reflect(Clone, Debug, Default, Serialize, Deserialize $(, $role)?),
            type_path = "bevy_mettle"
        )]
        $(#[$meta])*
        #[serde(default)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $doc])+ $(#[doc = ""] #[doc = concat!(
                "Default `", stringify!($default), "`, range `", stringify!($range), "` ", $unit
            )])? $vis $field: $type,)*
            $($($(#[$state_meta])* $state_vis $state: $state_type,)*)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* $($($state: initial!($($initial)?),)*)? }
            }
        }

        const _: () = {
            use $crate::base::tunable::{Field, FieldInfo, Repair, Tunable, Value};

            struct Infos { $($field: FieldInfo,)* }
            const INFOS: &Infos = &Infos {$(
                $field: field_info!($field, concat!($($doc),+) $(, $range, $unit)?),
            )*};

            impl $crate::base::tunable::sealed::Sealed for $name {}

            impl Tunable for $name {
                fn fields(&mut self, visit: &mut dyn FnMut(&'static FieldInfo, Value<'_>)) {
                    $(visit(info_now!(self, INFOS.$field $($(, $other, $when)?)?), self.$field.value());)*
                }
                fn is_sensible(&self) -> bool {
                    $(self.$field.fits(info_now!(self, INFOS.$field $($(, $other, $when)?)?)))&*
                }
                fn repair(&mut self) -> Vec<Repair> {
                    let (default, mut repairs) = (Self::default(), Vec::new());
                    $(
                        let info = info_now!(self, INFOS.$field $($(, $other, $when)?)?);
                        self.$field.mend(&default.$field, info, &mut repairs);
                    )*
                    repairs
                }
            }

            impl Field for $name {
                fn value(&mut self) -> Value<'_> {
                    Value::Group(self)
                }
                fn fits(&self, _: &FieldInfo) -> bool {
                    self.is_sensible()
                }
                fn mend(&mut self, default: &Self, info: &FieldInfo, repairs: &mut Vec<Repair>) {
                    let first = repairs.len();
                    $(
                        let own = info_now!(self, INFOS.$field $($(, $other, $when)?)?);
                        self.$field.mend(&default.$field, own, repairs);
                    )*
                    for repair in &mut repairs[first..] {
                        repair.path = format!("{}.{}", info.name, repair.path);
                    }
                }
            }
        };
    };
}

macro_rules! initial {
    () => {
        Default::default()
    };
    ($value:expr) => {
        $value
    };
}

/// A field's declaration, with the range that holds for `$value` as it is now.
macro_rules! info_now {
    ($value:expr, $info:expr) => {
        &$info
    };
    ($value:expr, $info:expr, $other:expr, $when:path) => {{
        const OTHER: &FieldInfo =
            &FieldInfo { min: *$other.start() as f64, max: *$other.end() as f64, ..$info };
        if $when($value) { OTHER } else { &$info }
    }};
}

macro_rules! field_info {
    ($field:ident, $doc:expr) => {
        field_info!($field, $doc, 0..=0, "")
    };
    ($field:ident, $doc:expr, $range:expr, $unit:literal) => {
        FieldInfo {
            name: stringify!($field),
            doc: $doc.trim_ascii(),
            unit: $unit,
            min: *$range.start() as f64,
            max: *$range.end() as f64,
        }
    };
}

/// Declares an enum that can be a tunable field. Its first variant is the default.
macro_rules! choice {
    (
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "bevy", derive(Reflect), reflect(Default), type_path = "bevy_mettle")]
        #[non_exhaustive]
        pub enum $name { $($(#[$variant_meta])* $variant,)+ }

        impl $name {
            /// Every alternative, in the order declared.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl $crate::base::tunable::sealed::Sealed for $name {}

        impl $crate::base::tunable::Choice for $name {
            fn names(&self) -> &'static [&'static str] {
                &[$(stringify!($variant)),+]
            }
            fn chosen(&self) -> usize {
                *self as usize
            }
            fn choose(&mut self, position: usize) {
                *self = Self::ALL.get(position).copied().unwrap_or(*self);
            }
        }

        impl $crate::base::tunable::Field for $name {
            fn value(&mut self) -> $crate::base::tunable::Value<'_> {
                $crate::base::tunable::Value::Choice(self)
            }
        }
    };
}

/// `value` as a finite amount of at least 0. NaN counts as nothing.
#[inline]
pub(crate) fn amount(value: f32) -> f32 {
    at_most(at_least(value, 0.0), f32::MAX)
}

/// `part / whole`, within 0 to 1, and 0 where there is no whole.
#[inline]
pub(crate) fn fraction(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { at_most(at_least(part / whole, 0.0), 1.0) } else { 0.0 }
}

/// `value.min(most)` for a `most` that is not NaN. It is one instruction, where that is five.
#[inline]
pub(crate) fn at_most(value: f32, most: f32) -> f32 {
    if value < most { value } else { most }
}

/// `value.max(least)` for a `least` that is not NaN.
#[inline]
pub(crate) fn at_least(value: f32, least: f32) -> f32 {
    if value > least { value } else { least }
}

/// Puts a number that is no field of a [`Tunable`] in its range, and lists it if it was not.
pub(crate) fn mended(number: &mut f32, info: &FieldInfo) -> Vec<Repair> {
    let mut repairs = Vec::new();
    number.mend(&(info.min as f32), info, &mut repairs);
    repairs
}
