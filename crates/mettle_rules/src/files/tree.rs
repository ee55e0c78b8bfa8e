//! A thing as the values that a file can state of it, for writing it and for comparing two.

use std::fmt::Display;

use super::{field_path::Key, write::written};
use crate::base::{Store, Tunable, Value};

#[derive(Clone, PartialEq)]
pub(super) enum Tree {
    /// What a file states all at once, as RON: a number, a name, a list, or a map that replaces.
    Leaf(String),
    Group(Group),
    /// A map that is edited by name, where `None` removes one.
    Map(Vec<(String, Tree)>),
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Group {
    pub fields: Vec<Branch>,
    pub store: Option<Store>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Branch {
    pub name: &'static str,
    pub tree: Tree,
    /// Whether an entry with no `like` has this value if it is left out.
    is_implied: bool,
}

impl Group {
    /// The fields that `thing` declares.
    pub fn of(thing: &mut dyn Tunable) -> Self {
        let mut group = Self::default();
        thing.fields(&mut |info, value| {
            let tree = match value {
                Value::Group(inner) => Tree::Group(Self::of(inner)),
                other => Tree::Leaf(written(other, 0)),
            };
            group.set(info.name, tree);
        });
        group
    }

    /// What `describe` makes of `thing`, knowing which of its values are the defaults.
    pub fn beside_default<T: Default>(thing: &T, describe: impl Fn(&T) -> Self) -> Self {
        let mut group = describe(thing);
        group.imply(&describe(&T::default()));
        group
    }

    pub fn with(mut self, name: &'static str, tree: impl Into<Tree>) -> Self {
        self.set(name, tree.into());
        self
    }

    pub fn set(&mut self, name: &'static str, tree: Tree) {
        match self.fields.iter_mut().find(|field| field.name == name) {
            Some(field) => field.tree = tree,
            None => self.fields.push(Branch { name, tree, is_implied: false }),
        }
    }

    pub fn get(&self, name: &str) -> Option<&Tree> {
        self.fields.iter().find(|field| field.name == name).map(|field| &field.tree)
    }

    /// Notes which values are those of `default`, which describes the same type.
    pub fn imply(&mut self, default: &Self) {
        for (field, usual) in self.fields.iter_mut().zip(&default.fields) {
            field.is_implied = field.tree.whole() == usual.tree.whole();
            if let (Tree::Group(inner), Tree::Group(usual)) = (&mut field.tree, &usual.tree) {
                inner.imply(usual);
            }
        }
        // Given only a limit, a store is full.
        if let Some(store) = self.store.filter(|it| self.get(it.limit) != default.get(it.limit)) {
            let is_full = self.get(store.level) == self.get(store.limit);
            for field in self.fields.iter_mut().filter(|field| field.name == store.level) {
                field.is_implied = is_full;
            }
        }
    }
}

impl From<Group> for Tree {
    fn from(group: Group) -> Self {
        Self::Group(group)
    }
}

impl<T: Into<Tree>> From<Option<T>> for Tree {
    fn from(part: Option<T>) -> Self {
        part.map_or_else(Self::none, Into::into)
    }
}

impl Tree {
    pub fn none() -> Self {
        Self::plain("None")
    }

    pub fn plain(value: impl Display) -> Self {
        Self::Leaf(value.to_string())
    }

    pub fn name(name: impl Display) -> Self {
        Self::Leaf(format!("{:?}", name.to_string()))
    }

    pub fn list(elements: impl Iterator<Item = Self>) -> Self {
        Self::Leaf(format!("[{}]", Vec::from_iter(elements.map(|it| it.brief(" "))).join(", ")))
    }

    pub fn map(entries: impl Iterator<Item = (impl Display, impl Into<Self>)>) -> Self {
        Self::Map(entries.map(|(name, tree)| (name.to_string(), tree.into())).collect())
    }

    /// It as one value, which replaces what was there.
    pub fn into_leaf(self) -> Self {
        Self::Leaf(self.brief(" "))
    }

    pub fn child(&self, key: Key) -> Option<&Self> {
        match self {
            Self::Leaf(_) => None,
            Self::Group(group) => group.get(key.text()),
            Self::Map(entries) => entries.iter().find(|it| it.0 == key.text()).map(|it| &it.1),
        }
    }

    /// If `keys` lead into a map that a file states all at once: how many of them name it, and it as RON.
    pub fn replacing_map(&self, keys: &[Key]) -> Option<(usize, &str)> {
        let (&first, rest) = keys.split_first()?;
        match self {
            Self::Leaf(text) => text.starts_with('{').then_some((0, text)),
            _ => self.child(first)?.replacing_map(rest).map(|(depth, map)| (depth + 1, map)),
        }
    }

    /// RON that states every value, so that nothing is inherited.
    pub fn whole(&self) -> String {
        self.ron(true, " ")
    }

    /// RON that leaves out the defaults. Each entry of a map comes after a `gap`.
    pub fn brief(&self, gap: &str) -> String {
        self.ron(false, gap)
    }

    fn ron(&self, is_whole: bool, gap: &str) -> String {
        match self {
            Self::Leaf(text) => text.clone(),
            Self::Group(group) => {
                let stated = group.fields.iter().filter(|field| is_whole || !field.is_implied);
                let fields = stated.map(|it| Key::Field(it.name).with(&it.tree.ron(is_whole, gap)));
                format!("({})", Vec::from_iter(fields).join(", "))
            }
            Self::Map(entries) if entries.is_empty() => "{}".into(),
            Self::Map(entries) => {
                let entries = entries.iter().map(|(name, tree)| {
                    format!("{gap}{}", Key::Name(name).with(&tree.ron(is_whole, gap)))
                });
                format!("{{{} }}", Vec::from_iter(entries).join(","))
            }
        }
    }
}
