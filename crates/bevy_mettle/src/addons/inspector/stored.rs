//! A copy of any tunable value, to compare another with and to go back to.

use std::fmt;

use mettle_rules::tunable::{Tunable, Value};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Stored {
    /// `None` for an optional one that is left out.
    Number(Option<f64>),
    Table(Vec<u32>),
    Flag(bool),
    /// Its position and its name.
    Choice(usize, &'static str),
    Group(Vec<Stored>),
}

impl Stored {
    pub fn of(tunable: &(impl Tunable + Clone)) -> Self {
        Self::of_group(&mut tunable.clone())
    }

    fn of_group(group: &mut dyn Tunable) -> Self {
        let mut fields = Vec::new();
        group.fields(&mut |_, mut value| fields.push(Self::of_value(&mut value)));
        Self::Group(fields)
    }

    pub fn of_value(value: &mut Value) -> Self {
        match value {
            Value::Number(number) => Self::Number(Some(number.get())),
            Value::Optional(number) => Self::Number(**number),
            Value::Table(table) => Self::Table(table.to_vec()),
            Value::Flag(flag) => Self::Flag(**flag),
            Value::Choice(choice) => Self::Choice(choice.chosen(), choice.names()[choice.chosen()]),
            Value::Group(group) => Self::of_group(&mut **group),
            _ => Self::Group(Vec::new()),
        }
    }

    /// Those of a group, in the order declared.
    pub fn fields(&self) -> &[Self] {
        if let Self::Group(fields) = self { fields } else { &[] }
    }

    /// Sets one field, of the kind that this was taken from.
    pub fn restore(&self, value: &mut Value) {
        match (self, value) {
            (Self::Number(Some(stored)), Value::Number(number)) => number.set(*stored),
            (Self::Number(stored), Value::Optional(number)) => **number = *stored,
            (Self::Table(stored), Value::Table(table)) => {
                table.iter_mut().zip(stored).for_each(|(number, stored)| *number = *stored);
            }
            (Self::Flag(stored), Value::Flag(flag)) => **flag = *stored,
            (Self::Choice(stored, _), Value::Choice(choice)) => choice.choose(*stored),
            _ => {}
        }
    }

    /// How many fields differ, at any depth.
    pub fn differences(&self, other: &Self) -> usize {
        match self {
            Self::Group(own) => own.iter().zip(other.fields()).map(|(a, b)| a.differences(b)).sum(),
            own => usize::from(own != other),
        }
    }
}

impl fmt::Display for Stored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(Some(number)) => write!(f, "{}", *number as f32),
            Self::Number(None) | Self::Group(_) => write!(f, "none"),
            Self::Table(table) => write!(f, "{table:?}"),
            Self::Flag(flag) => write!(f, "{}", if *flag { "on" } else { "off" }),
            Self::Choice(_, name) => write!(f, "{name}"),
        }
    }
}
