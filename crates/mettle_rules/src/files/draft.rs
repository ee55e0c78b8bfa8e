//! Typing edits into a catalogue's files. Each goes into the text of its entry alone, so that a
//! whole file is not parsed again for each.

use std::{borrow::Cow, ops::Range, path::Path, sync::Arc};

use super::{
    Catalogue, Edit, FileError, VERSION, describe,
    error::Read,
    field_path::{
        FieldPath,
        Key::{self, Field, Name},
        one_value, spelt,
    },
    setting::no_such_entry,
    splice::{End, decides, remove, splice, splice_at, value_at, with_inherited_map},
    texts::Texts,
};
use crate::base::Source;

/// The file that takes the edits of a catalogue that was read from none.
pub(super) const NEW_FILE: &str = "tuned.mettle.ron";

/// One entry of one file, or its rules.
struct Entry<'a> {
    part: usize,
    section: &'a str,
    name: &'a str,
    /// Where the file has its value; `None` if it is new.
    span: Option<Range<usize>>,
    /// `None` once it is deleted.
    text: Option<Cow<'a, str>>,
}

struct Draft<'a> {
    catalogue: &'a Catalogue,
    entries: Vec<Entry<'a>>,
    /// The part that takes what no file states.
    root: usize,
}

/// The texts of `catalogue` with `edits` typed into them.
pub(super) fn edited(catalogue: &Catalogue, edits: &[Edit]) -> Result<Texts, FileError> {
    let texts = &catalogue.texts;
    let mut parts = texts.parts.clone();
    if parts.is_empty() {
        let text = format!("(\n    version: {VERSION},\n)\n");
        parts.push(Arc::new(Source { path: NEW_FILE.into(), text }));
    }
    let entries = texts.statements().iter().map(|it| Entry {
        part: it.part,
        section: it.section,
        name: &it.name,
        span: Some(it.span.clone()),
        text: Some(texts.parts[it.part].text[it.span.clone()].into()),
    });
    let mut draft = Draft { catalogue, entries: entries.collect(), root: parts.len() - 1 };
    for (index, edit) in edits.iter().enumerate() {
        let applied = draft.apply(edit, edits, &edits[index + 1..]);
        applied.map_err(|cause| FileError::whole(Path::new(&edit.path), cause))?;
    }
    for (index, part) in parts.iter_mut().enumerate() {
        let text =
            draft.finish(index, &part.text).map_err(|it| FileError::whole(&part.path, it))?;
        if text != part.text {
            *part = Arc::new(Source { path: part.path.clone(), text });
        }
    }
    Ok(Texts::new(parts, texts.originals.clone()))
}

impl<'a> Draft<'a> {
    /// Applies one of `all` the edits, before the `later` ones.
    fn apply(&mut self, edit: &'a Edit, all: &[Edit], later: &[Edit]) -> Result<(), String> {
        let path = FieldPath::of_any_value(&edit.path)?;
        let (section, name, within) = match path.keys[..] {
            _ if path.side.is_some() => return Err("a file has no A or B".into()),
            [Field(section), Name(name), ref within @ ..] => (section, name, within),
            ref keys => ("rules", "", keys.get(1..).unwrap_or_default()),
        };
        let value = edit.new.as_deref().map(one_value).transpose()?;
        let is_it = |entry: &Entry| (entry.section, entry.name) == (section, name);
        let new =
            |part, text: String| Entry { part, section, name, span: None, text: Some(text.into()) };
        let stated = self.entries.iter().enumerate();
        let mut stated =
            Vec::from_iter(stated.filter(|(_, it)| is_it(it) && it.text.is_some()).map(|it| it.0));

        if within.is_empty() {
            match (value, stated.last().copied().or(self.entries.iter().rposition(is_it))) {
                (Some(value), Some(last)) => self.entries[last].text = Some(value.into()),
                (Some(value), None) => self.entries.push(new(self.root, value)),
                (None, _) if stated.is_empty() => {
                    return Err(format!("no file states {name:?}, so it cannot be deleted"));
                }
                (None, _) => stated.iter().for_each(|&index| self.entries[index].text = None),
            }
            return Ok(());
        }
        if stated.is_empty() {
            let text = self.unstated(section, name)?;
            // A built-in entry is edited before anything uses it.
            let quoted = format!("{name:?}");
            let uses_it = |it: &&Entry| it.text.as_ref().is_some_and(|it| it.contains(&quoted));
            let users = self.entries.iter().filter(|_| section != "rules").filter(uses_it);
            let part = users.map(|it| it.part).min().unwrap_or(self.root);
            stated.push(self.entries.len());
            self.entries.push(new(part, text));
        }
        let index = self.origin(&stated, within, edit);
        let text = self.entries[index].text.get_or_insert_default();
        if let [.., Name(_)] | [.., Name(_), _] = within {
            let now = describe::entry(self.catalogue, section, name);
            let whole = with_inherited_map(text, within, 0, now.as_ref()).map_err(|it| it.cause)?;
            *text = whole.into();
        }
        let typed = match value {
            Some(value) => type_in(text, within, &value, edit, all, later),
            None => remove(text, within),
        };
        *text = typed.map_err(|mistake| mistake.cause)?.into();
        Ok(())
    }

    /// The text that leaves the rules, or a built-in entry, as it is.
    fn unstated(&self, section: &str, name: &str) -> Result<String, String> {
        if section == "rules" {
            return Ok("()".into());
        }
        let stated = self.entries.iter().filter(|it| it.section == section && it.text.is_some());
        if Catalogue::armoury().names().any(|it| it == (section, name)) {
            Ok(format!("(like: {name:?})"))
        } else {
            Err(no_such_entry(section, name, stated.map(|it| it.name)))
        }
    }

    /// Of the entries of one name, the one that the value at `keys` comes from, or else the last.
    fn origin(&self, stated: &[usize], keys: &[Key], edit: &Edit) -> usize {
        let last = stated.last().copied().unwrap_or_default();
        if stated.len() == 1 {
            return last;
        }
        // The other fields that can give it its value.
        let shorthand = match *keys {
            [arms @ Field("arms"), _, field] => Some(vec![arms, Field("both"), field]),
            _ => None,
        };
        let limit = edit.limit();
        let limit = limit.as_deref().and_then(|path| FieldPath::of_any_value(path).ok());
        let other = shorthand.as_deref().or(limit.as_ref().and_then(|path| path.keys.get(2..)));
        for &index in stated.iter().rev() {
            let entry = &self.entries[index];
            let text = entry.text.as_deref().unwrap_or_default();
            if decides(text, keys) || other.is_some_and(|keys| decides(text, keys)) {
                return index;
            } else if entry.section != "rules" && !entry.is_like(entry.name) {
                break;
            }
        }
        last
    }

    /// The whole text of one part, which was `before`.
    fn finish(&self, part: usize, before: &str) -> Result<String, String> {
        let entries = || self.entries.iter().filter(|entry| entry.part == part);
        let (mut text, mut copied) = (String::with_capacity(before.len()), 0);
        for (span, value) in entries().filter_map(|it| it.span.as_ref().zip(it.text.as_ref())) {
            text += &before[copied..span.start];
            text += value;
            copied = span.end;
        }
        text += &before[copied..];
        for entry in entries() {
            let keys = [Field(entry.section), Name(entry.name)];
            let keys = &keys[..if entry.section == "rules" { 1 } else { 2 }];
            let changed = match (&entry.span, &entry.text) {
                (Some(_), None) => remove(&text, keys),
                (None, Some(value)) => {
                    // It must come before what is like it.
                    let is_followed = entries().any(|it| {
                        it.section == entry.section && it.span.is_some() && it.is_like(entry.name)
                    });
                    splice_at(if is_followed { End::First } else { End::Last }, &text, keys, value)
                }
                _ => continue,
            };
            text = changed.map_err(|mistake| mistake.cause)?;
        }
        Ok(text)
    }
}

impl Entry<'_> {
    fn is_like(&self, name: &str) -> bool {
        let like = self.text.as_deref().and_then(|text| value_at(text, &[Field("like")]));
        like.is_some_and(|like| like.name().is_ok_and(|it| it == name))
    }
}

/// Types the `value` of `edit` into the text of an entry, keeping to its shorthands where it can.
fn type_in<'t>(
    text: &'t str,
    keys: &[Key],
    value: &str,
    edit: &Edit,
    all: &[Edit],
    later: &[Edit],
) -> Read<'t, String> {
    if let [arms @ Field("arms"), Field("right" | "left"), field] = *keys {
        let entry = edit.keys();
        let gets_it_too = |side| {
            let keys = [arms, Field(side), field];
            let path = spelt(&[&entry[..entry.len() - keys.len()], &keys].concat());
            value_at(text, &keys).is_none()
                && all.iter().any(|it| it.path == path && it.new == edit.new)
        };
        if gets_it_too("right") && gets_it_too("left") && !all.iter().any(|it| edit.is_inside(it)) {
            return splice(text, &[arms, Field("both"), field], value);
        }
    }
    // A level that is left out beside its maximum is full already.
    if let Some(limit) = edit.limit().filter(|limit| later.iter().all(|it| it.path != *limit)) {
        let limit = FieldPath::of_any_value(&limit).map(|path| path.keys).unwrap_or_default();
        let most = limit.get(2..).and_then(|keys| value_at(text, keys)?.number());
        if most.is_some() && most == value.parse().ok() && value_at(text, keys).is_none() {
            return Ok(text.to_owned());
        }
    }
    splice(text, keys, value)
}
