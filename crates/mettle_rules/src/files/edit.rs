//! One changed value of a file, and the changes between two things.

use super::{
    describe,
    field_path::{FieldPath, Key, spelt},
    splice::{remove, splice},
    tree::Tree,
};
use crate::{
    authored::{Defined, Gear},
    base::Store,
    combat::{ENTRIES, FighterSpec, RuleSet},
};

/// One value of a file, before and after, as RON.
///
/// An edit is as fine as a file allows: one number, one name, or a whole list. Try edits with
/// [`Catalogue::with_edits`](super::Catalogue::with_edits), and save them with
/// [`Catalogue::rewritten`](super::Catalogue::rewritten).
///
/// ```
/// use mettle_rules::files::{Catalogue, Edit};
///
/// let text = r#"(version: 1, items: { "club": (weight: 4000 /* oak */) })"#;
/// let catalogue = Catalogue::parse("game.mettle.ron", text.as_bytes())?;
/// let club = catalogue.item("club")?;
/// let mut lighter = club.clone();
/// lighter.item.weight = 3500;
///
/// let edits = Edit::of_item("club", Some(club), &lighter);
/// assert_eq!(edits[0].path, "items.club.weight");
/// assert_eq!(catalogue.rewritten(&edits)?[0].after, text.replace("4000", "3500").as_bytes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edit {
    /// Where the value is, such as `fighters.knight.arms.right.strength`, `items."mk. 2".weight` or
    /// `rules.pain.healing`. A whole entry is `moves.jab`.
    pub path: String,
    /// The value before; `None` if the entry is new.
    pub old: Option<String>,
    /// The value after; `None` if the entry is deleted.
    pub new: Option<String>,
}

impl Edit {
    /// The edit that puts `value`, which is RON, at `path`.
    pub fn to(path: impl Into<String>, value: impl Into<String>) -> Self {
        Self { path: path.into(), old: None, new: Some(value.into()) }
    }

    /// The edits that turn the rules `old` into `new`.
    pub fn of_rules(old: &RuleSet, new: &RuleSet) -> Vec<Edit> {
        let [old, new] = [old, new].map(|rules| Some(describe::declared(rules).into()));
        Self::between("rules", "", old, new)
    }

    /// The edits that turn the item `old` into `new`, or that add it. A game's own components are
    /// left out.
    pub fn of_item(name: &str, old: Option<&Gear>, new: &Gear) -> Vec<Edit> {
        Self::between("items", name, old.map(describe::item), Some(describe::item(new)))
    }

    /// The edits that turn the fighter `old` into `new`, or that add it. Equipment counts by its
    /// name alone, and a game's own components are left out.
    ///
    /// A file that gives only a maximum, such as Health's, starts it full. So an edit of a maximum
    /// comes with one of its level, even if the level has not changed.
    pub fn of_fighter(name: &str, old: Option<&FighterSpec>, new: &FighterSpec) -> Vec<Edit> {
        Self::between("fighters", name, old.map(describe::fighter), Some(describe::fighter(new)))
    }

    /// The edits that change, add or delete a body plan, an effect, a move, a missile or a blast.
    /// A plan whose parts change their order is replaced whole.
    pub fn of_definition<T: Defined>(name: &str, old: Option<&T>, new: Option<&T>) -> Vec<Edit> {
        let [old, new] = [old, new].map(|thing| thing.map(describe::definition));
        Self::between(T::SECTION, name, old, new)
    }

    /// An edit that leaves one `field` of a definition as it is, for text to be typed into.
    #[doc(hidden)]
    pub fn of_field<T: Defined>(name: &str, thing: &T, field: &str) -> Option<Edit> {
        let value = Some(describe::definition(thing).child(Key::Field(field))?.whole());
        let path = spelt(&[Key::Field(T::SECTION), Key::Name(name), Key::Field(field)]);
        Some(Self { path, old: value.clone(), new: value })
    }

    /// The section and the name of the entry that it edits, such as `("moves", "jab")`, or
    /// `("rules", "")`.
    pub fn entry(&self) -> (&str, &str) {
        match self.keys()[..] {
            [section, Key::Name(name), ..] => (section.text(), name),
            _ => (self.path.split('.').next().unwrap_or_default(), ""),
        }
    }

    /// Adds it to a list of edits.
    ///
    /// It replaces an edit of the same path but keeps that one's `old`, and both go if the value is
    /// back where it began. Deleting or replacing an entry, or a part of one, drops the edits inside.
    pub fn add_to(mut self, edits: &mut Vec<Edit>) {
        let depth = self.keys().len();
        // Taken back last first, so that `old` is what was there before any of them.
        let inside = Vec::from_iter(edits.extract_if(.., |it| it.is_inside(&self)));
        for inner in inside.iter().rev() {
            let keys = inner.keys();
            let undone = self.old.as_ref().zip(keys.get(depth..)).and_then(|(whole, within)| {
                match &inner.old {
                    Some(value) => splice(whole, within, value).ok(),
                    None => remove(whole, within).ok(),
                }
            });
            self.old = undone.or(self.old);
        }
        let Some(earlier) = edits.iter_mut().rfind(|it| it.path == self.path) else {
            // The level that comes with a maximum is of no use once the maximum is back.
            let is_idle = self.old == self.new && self.limit().is_some() && !self.is_held(edits);
            edits.extend((!is_idle).then_some(self));
            return;
        };
        earlier.new = self.new.take();
        if earlier.old == earlier.new && !self.is_held(edits) {
            let is_its_level =
                |it: &Edit| it.old == it.new && it.limit() == Some(self.path.clone());
            edits.retain(|it| it.path != self.path && !is_its_level(it));
        }
    }

    /// The steps of its path; none if the path is wrong.
    pub(super) fn keys(&self) -> Vec<Key<'_>> {
        FieldPath::of_any_value(&self.path).map(|path| path.keys).unwrap_or_default()
    }

    /// Whether it changes a part of the value that `other` changes.
    pub fn is_inside(&self, other: &Edit) -> bool {
        self.path.strip_prefix(&other.path).is_some_and(|rest| rest.starts_with('.'))
    }

    /// If it edits a level such as current Health, the path of that level's maximum.
    #[doc(hidden)]
    pub fn limit(&self) -> Option<String> {
        let keys = self.keys();
        let [section @ Key::Field("fighters"), name, component, level] = keys[..] else {
            return None;
        };
        let store = ENTRIES.iter().find(|entry| entry.key == component.text())?.store?;
        (store.level == level.text())
            .then(|| spelt(&[section, name, component, Key::Field(store.limit)]))
    }

    /// Whether it is a level that one of `edits` would fill without it.
    fn is_held(&self, edits: &[Edit]) -> bool {
        self.limit().is_some_and(|limit| edits.iter().any(|it| it.path == limit))
    }

    pub(super) fn between(
        section: &str,
        name: &str,
        old: Option<Tree>,
        new: Option<Tree>,
    ) -> Vec<Edit> {
        let mut keys = vec![Key::Field(section)];
        keys.extend((section != "rules").then_some(Key::Name(name)));
        let mut edits = Vec::new();
        match (&old, &new) {
            (None, None) => {}
            (Some(old), Some(new)) if keeps_order(old, new) => compare(&keys, old, new, &mut edits),
            _ => {
                let [old, new] = [old, new].map(|tree| tree.map(|it| it.brief(" ")));
                edits.push(Edit { path: spelt(&keys), old, new });
            }
        }
        edits
    }
}

/// Whether edits by name can give a plan's parts their new order. They only add at the end.
fn keeps_order(old: &Tree, new: &Tree) -> bool {
    let parts = Key::Field("parts");
    let (Some(Tree::Map(old)), Some(Tree::Map(new))) = (old.child(parts), new.child(parts)) else {
        return true;
    };
    let kept = old.iter().filter(|(name, _)| new.iter().any(|it| it.0 == *name));
    kept.zip(new).all(|(old, new)| old.0 == new.0)
}

fn compare(keys: &[Key], old: &Tree, new: &Tree, edits: &mut Vec<Edit>) {
    let edit = |keys: &[Key], old: &Tree, new: &Tree| Edit {
        path: spelt(keys),
        old: Some(old.whole()),
        new: Some(new.whole()),
    };
    let none = Tree::none();
    let both = |key: Key| [old, new].map(|tree| tree.child(key).unwrap_or(&none));
    let mut descend = |key: Key| {
        let [old, new] = both(key);
        compare(&[keys, &[key]].concat(), old, new, edits);
    };
    match (old, new) {
        _ if old == new => {}
        (Tree::Group(before), Tree::Group(after)) => {
            let refilled = after.store.filter(|it| before.get(it.limit) != after.get(it.limit));
            let level = refilled.map(|Store { level, .. }| level);
            for field in after.fields.iter().filter(|field| Some(field.name) != level) {
                descend(Key::Field(field.name));
            }
            if let Some(key) = level.map(Key::Field) {
                let [old, new] = both(key);
                edits.push(edit(&[keys, &[key]].concat(), old, new));
            }
        }
        (Tree::Map(before), Tree::Map(after)) => {
            let gone = before.iter().filter(|(name, _)| new.child(Key::Name(name)).is_none());
            for (name, _) in after.iter().chain(gone) {
                descend(Key::Name(name));
            }
        }
        _ => edits.push(edit(keys, old, new)),
    }
}
