//! RON values that remember where they are. Each stays a slice of the file until its type is known,
//! so fields can come in any order and any mistake has a position.

use std::{fmt, marker::PhantomData};

use ron::{Number, Options, Value, extensions::Extensions, value::RawValue};
use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, Visitor},
};

use super::{
    error::{Mistake, Read},
    syntax::explain,
};

const MAX_DEPTH: usize = 64;
const MAX_NAME_CHARS: usize = 100;

/// One value, and the name of the field that it stands in.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub text: &'a str,
    label: &'a str,
}

/// The keys and the values of a map.
pub(super) type Entries<'a> = Vec<(Node<'a>, Node<'a>)>;

fn options() -> Options {
    // ron counts a level once for its bracket and once for the element inside.
    Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(2 * MAX_DEPTH)
}

impl<'a> Node<'a> {
    /// Checks the syntax and the depth of a whole file.
    pub fn root(text: &'a str) -> Read<'a, Self> {
        let mut parser = match ron::Deserializer::from_str_with_options(text, &options()) {
            Ok(parser) => parser,
            Err(error) => return Err(explain(text, text, &error.code)),
        };
        let root = Self { text: parser.remainder(), label: "the file" };
        if root.text.is_empty() {
            return Err(
                root.mistake("the file is empty or all comment; the least is `(version: 1)`")
            );
        }
        match IgnoredAny::deserialize(&mut parser).and_then(|_| parser.end()) {
            Ok(()) => Ok(root),
            Err(ron::Error::ExceededRecursionLimit) => {
                Err(Mistake::new(parser.remainder(), format_args!("nested over {MAX_DEPTH} deep")))
            }
            Err(error) => Err(explain(root.text, parser.remainder(), &error)),
        }
    }

    pub fn mistake(self, cause: impl fmt::Display) -> Mistake<'a> {
        Mistake::new(self.text, cause)
    }

    /// A mistake that says what the value should be, and what it is.
    pub fn expected(self, what: impl fmt::Display) -> Mistake<'a> {
        let first_line = self.text.lines().next().unwrap_or_default();
        let found: String = first_line.chars().take(40).filter(|c| !c.is_control()).collect();
        let more = if found.len() < self.text.len() { "…" } else { "" };
        self.mistake(format_args!("{} must be {what}, not `{found}{more}`", self.label))
    }

    /// The value as a `T`, which `what` describes.
    pub fn parse<T: Deserialize<'a>>(self, what: &str) -> Read<'a, T> {
        options().from_str(self.text).map_err(|_| self.expected(what))
    }

    /// The value as a number, however it is spelt.
    pub fn number(self) -> Option<f64> {
        // ron reads neither `0x50` nor `0.5f32` as an f64.
        let of_another_type = || match options().from_str(self.text).ok()? {
            // Through its own digits, or 0.1f32 would be 0.10000000149011612.
            Value::Number(Number::F32(number)) => number.get().to_string().parse().ok(),
            Value::Number(number) => Some(number.into_f64()),
            _ => None,
        };
        options().from_str(self.text).ok().or_else(of_another_type)
    }

    pub fn name(self) -> Read<'a, String> {
        let name: String = self.parse("a name in double quotes")?;
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(char::is_control)
        {
            let rule = format!("a name of 1 to {MAX_NAME_CHARS} printable characters");
            return Err(self.expected(rule));
        }
        Ok(name)
    }

    /// The value without the comments around it.
    pub fn bare(self) -> Read<'a, Self> {
        Ok(child(self.parse("one value")?, self.label))
    }

    /// `None`, or the value, with or without `Some(…)` around it.
    pub fn optional(self) -> Read<'a, Option<Self>> {
        Ok(self.parse::<Option<&RawValue>>("a value or None")?.map(|raw| child(raw, self.label)))
    }

    /// `None`, or a name.
    pub fn optional_name(self) -> Read<'a, Option<String>> {
        self.optional()?.map(Self::name).transpose()
    }

    /// The elements of `[…]`.
    pub fn list(self) -> Read<'a, Vec<Self>> {
        let elements: Vec<&RawValue> = self.parse("a list, such as `[a, b]`")?;
        Ok(elements.into_iter().map(|raw| child(raw, self.label)).collect())
    }

    /// The word that it begins with, and the brackets after that, as in `Dose("flask")`.
    pub fn variant(self) -> (&'a str, Self) {
        let end = self.text.find(|it: char| !it.is_alphanumeric()).unwrap_or(self.text.len());
        let (word, rest) = self.text.split_at(end);
        (word, Self { text: rest.trim_start(), label: word })
    }

    /// The one value in `(…)`.
    pub fn only(self) -> Read<'a, Self> {
        let (raw,) = self.parse("followed by one value in brackets")?;
        Ok(child(raw, self.label))
    }

    /// The two values in `(…)`.
    pub fn pair(self) -> Read<'a, [Self; 2]> {
        let (first, second) = self.parse("followed by two values in brackets")?;
        Ok([first, second].map(|raw| child(raw, self.label)))
    }

    /// The keys and values of `{…}`, in the file's order.
    pub fn entries(self) -> Read<'a, Vec<(Self, Self)>> {
        let Map(entries) = self.parse(r#"a map, such as `{ "name": … }`"#)?;
        let pair = |(key, value)| {
            let key = child(key, "a key");
            (key, child(value, key.text))
        };
        Ok(entries.into_iter().map(pair).collect())
    }

    /// The names and values of `(…)`, in the file's order.
    pub fn named_values(self) -> Read<'a, Vec<(&'a str, Self)>> {
        let Struct(fields) = self.parse("a group of fields, such as `(name: value)`")?;
        Ok(fields.into_iter().map(|(name, raw)| (name, child(raw, name))).collect())
    }
}

fn child<'a>(raw: &'a RawValue, label: &'a str) -> Node<'a> {
    Node { text: raw.trim().get_ron(), label }
}

struct Map<'a>(Vec<(&'a RawValue, &'a RawValue)>);
struct Struct<'a>(Vec<(&'a str, &'a RawValue)>);

impl<'a> Deserialize<'a> for Map<'a> {
    fn deserialize<D: Deserializer<'a>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_map(Pairs(PhantomData)).map(Self)
    }
}

impl<'a> Deserialize<'a> for Struct<'a> {
    fn deserialize<D: Deserializer<'a>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_struct("", &[], Pairs(PhantomData)).map(Self)
    }
}

/// Keeps every pair, where a map type would lose the duplicates.
struct Pairs<K>(PhantomData<K>);

impl<'a, K: Deserialize<'a>> Visitor<'a> for Pairs<K> {
    type Value = Vec<(K, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("names with values")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
