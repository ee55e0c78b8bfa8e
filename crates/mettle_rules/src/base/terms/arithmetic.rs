//! Numbers that carry the text of the formula that made them.

use std::ops::{Add, Div, Mul, Sub};

use super::{Explain, Spelling, explain::Binding};

/// A number, and how it came about.
#[derive(Clone)]
pub(crate) struct Term<T, I> {
    pub value: T,
    pub(super) ink: I,
}

pub(crate) type Real<I> = Term<f64, I>;
/// Its sums and products saturate, and its quotients are rounded down.
pub(crate) type Whole<I> = Term<u64, I>;

impl<T: Copy, I: Explain> Term<T, I> {
    fn then<U>(self, value: U, spell: impl FnOnce(Spelling) -> Spelling) -> Term<U, I> {
        Term { value, ink: I::write(|| spell(self.ink.read())) }
    }

    fn pair(self, function: &str, value: T, first: Self) -> Self {
        self.then(value, |own| first.ink.read().beside(own).inside(function))
    }

    /// The result of `step`, which is left out of the text if it changes nothing.
    pub fn if_it_counts(self, step: impl FnOnce(Self) -> Self) -> Self
    where
        T: PartialEq,
    {
        let stepped = step(self.clone());
        if stepped.value == self.value { Self { ink: self.ink, ..stepped } } else { stepped }
    }
}

impl<I: Explain> Real<I> {
    pub fn sqrt(self) -> Self {
        let value = libm::sqrt(self.value);
        self.then(value, |own| own.inside("sqrt"))
    }

    pub fn common_log(self) -> Self {
        let value = libm::log10(self.value);
        self.then(value, |own| own.inside("log10"))
    }

    /// Rounded down, to within the range of a `u32`.
    pub fn floor(self) -> Whole<I> {
        let value = u64::from(self.value as u32);
        self.then(value, |own| own.inside("floor"))
    }

    pub fn at_least(self, least: f64) -> Self {
        let value = self.value.max(least);
        self.pair("max", value, I::real("", least))
    }

    pub fn at_most(self, most: f64) -> Self {
        let value = self.value.min(most);
        self.pair("min", value, I::real("", most))
    }

    pub fn times_square(self, root: Self) -> Self {
        let value = self.value * root.value * root.value;
        let square = || Spelling::atom(root.ink.read().within(Binding::Atom) + "²");
        self.then(value, |own| own.join('×', square()))
    }
}

impl<I: Explain> Whole<I> {
    pub fn real(self) -> Real<I> {
        Real { value: self.value as f64, ink: self.ink }
    }

    /// The value, or the largest `u32`.
    pub fn narrow(&self) -> u32 {
        u32::try_from(self.value).unwrap_or(u32::MAX)
    }

    pub fn max(self, other: Self) -> Self {
        let value = self.value.max(other.value);
        other.pair("max", value, self)
    }

    pub fn min(self, other: Self) -> Self {
        let value = self.value.min(other.value);
        other.pair("min", value, self)
    }
}

macro_rules! operators {
    ($($number:ty, $plain:ty, $make:ident: $trait:ident $method:ident $sign:literal $rounds:literal = $value:expr;)*) => {$(
        impl<I: Explain> $trait for Term<$number, I> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                let value = $value(self.value, other.value);
                self.then(value, |own| {
                    let joined = own.join($sign, other.ink.read());
                    if $rounds { joined.inside("floor") } else { joined }
                })
            }
        }

        impl<I: Explain> $trait<$plain> for Term<$number, I> {
            type Output = Self;

            fn $method(self, other: $plain) -> Self {
                self.$method(I::$make("", other))
            }
        }

        impl<I: Explain> $trait<Term<$number, I>> for $plain {
            type Output = Term<$number, I>;

            fn $method(self, other: Self::Output) -> Self::Output {
                I::$make("", self).$method(other)
            }
        }
    )*};
}

operators! {
    f64, f64, real: Add add '+' false = f64::add;
    f64, f64, real: Sub sub '-' false = f64::sub;
    f64, f64, real: Mul mul '×' false = f64::mul;
    f64, f64, real: Div div '/' false = f64::div;
    u64, u32, whole: Add add '+' false = u64::saturating_add;
    u64, u32, whole: Mul mul '×' false = u64::saturating_mul;
    u64, u32, whole: Div div '/' true = quotient;
}

fn quotient(dividend: u64, divisor: u64) -> u64 {
    dividend / divisor.max(1)
}
