//! Editing a catalogue by editing the text of its files.

use std::{path::Path, sync::Arc};

use super::{
    Catalogue, Edit, FileError, Rewrite, describe,
    draft::{self, NEW_FILE},
    error::Mistake,
    field_path::{Key, spelt},
    set::MAX_FILE_BYTES,
    texts::{Encoding, Texts},
    tree::Tree,
};
use crate::base::Source;

/// Each round mends what followed an edit of the round before, through `like`.
const MOST_ROUNDS: usize = 32;

impl Catalogue {
    /// The catalogue as if `edits` had been typed into its files, in order. What is `like` an edited
    /// entry follows it. The result keeps the edited text, so it can be edited in turn.
    ///
    /// A built-in entry that no file states is added, as `like` itself, to the first file that
    /// names it, or else to the root file. Built-in fighters do not follow it.
    ///
    /// The error's `cause` begins with the entry that no longer loads.
    pub fn with_edits(&self, edits: &[Edit]) -> Result<Catalogue, FileError> {
        if edits.is_empty() {
            return Ok(self.clone());
        }
        let texts = draft::edited(self, edits)?;
        Self::of_texts(&texts, None).map_err(|mistake| blame(&mistake, &texts))
    }

    /// The files that `edits` change, along with any edits that it was made [with](Self::with_edits).
    /// It is an error if they would not load.
    ///
    /// Each edit goes into the file that its value came from. Only that value's characters change,
    /// and an inherited value is added in the style of its neighbours. A catalogue that was read
    /// from no file gives a new one, `tuned.mettle.ron`.
    pub fn rewritten(&self, edits: &[Edit]) -> Result<Vec<Rewrite>, FileError> {
        let (texts, mut all) = (self.with_edits(edits)?.texts, Vec::new());
        for part in &texts.parts {
            let original = texts.original(part);
            let refuse = |cause| Err(FileError::whole(&part.path, cause));
            if original.is_some_and(|it| it.source.text == part.text) {
                continue;
            } else if original.is_none() && part.path != Path::new(NEW_FILE) {
                return refuse("this value was given by `FileSet::set`, and is in no file");
            }
            let encoding = original.map_or(Encoding::Utf8, |it| it.encoding);
            let after = encoding.encode(&part.text);
            if after.len() > MAX_FILE_BYTES {
                return refuse("the file would be too large to load");
            }
            let before = original.map(|it| encoding.encode(&it.source.text));
            all.push(Rewrite::new(&part.path, before, after));
        }
        Ok(all)
    }

    /// The edits after which its rules, definitions, items, medicines and fighters equal those of
    /// `other`. Entries that only it has stay. If `other` names a preset, so do the edits.
    ///
    /// An entry that must not follow what it is `like` gets an edit whose `old` and `new` are equal.
    pub fn edits_to(&self, other: &Catalogue) -> Vec<Edit> {
        let preset = |it: &Self| it.names_a_preset().then(|| format!("{:?}", it.preset));
        let mut edits = Vec::new();
        if other.names_a_preset() && preset(self) != preset(other) {
            edits.push(Edit { path: "rules.preset".into(), old: preset(self), new: preset(other) });
        }
        for _ in 0..MOST_ROUNDS {
            let Ok(reached) = self.with_edits(&edits) else { break };
            let missing = reached.differences(other);
            if missing.is_empty() {
                break;
            }
            for mut edit in missing {
                edit.old = self.value_before(&edit).or(edit.old);
                edits.retain(|it| it.path != edit.path && !it.is_inside(&edit));
                edits.push(edit);
            }
        }
        edits
    }

    /// Whether one of its files, and not just the armoury, states this entry. `("rules", "")` asks
    /// whether any has rules.
    pub fn states(&self, section: &str, name: &str) -> bool {
        self.texts.statements().iter().any(|it| it.section == section && it.name == name)
    }

    /// Whether its files leave out the value that `edit` changes, so that taking the edited value out
    /// again undoes the edit.
    #[doc(hidden)]
    pub fn inherits(&self, edit: &Edit) -> bool {
        let removal = Edit { new: None, ..edit.clone() };
        let is_unstated = |texts: Texts| {
            let without = texts.parts.iter().map(|part| &part.text);
            without.eq(self.texts.parts.iter().map(|part| &part.text))
        };
        let undone = || self.with_edits(&[edit.clone(), removal.clone()]);
        edit.old.is_some()
            && draft::edited(self, std::slice::from_ref(&removal)).is_ok_and(is_unstated)
            && undone().is_ok_and(|undone| self.differences(&undone).is_empty())
    }

    /// Each value in which `other` differs from it, and each entry that only `other` has.
    pub fn differences(&self, other: &Self) -> Vec<Edit> {
        let of_entry = |(section, name)| {
            let [old, new] = [self, other].map(|it| describe::entry(it, section, name));
            Edit::between(section, name, old, new)
        };
        [("rules", "")].into_iter().chain(other.names()).flat_map(of_entry).collect()
    }

    /// What it has at the path of an edit within an entry.
    fn value_before(&self, edit: &Edit) -> Option<String> {
        let ((section, name), keys) = (edit.entry(), edit.keys());
        let within = keys.get(if name.is_empty() { 1 } else { 2 }..).filter(|it| !it.is_empty())?;
        let entry = describe::entry(self, section, name)?;
        within.iter().try_fold(&entry, |tree, &key| tree.child(key)).map(Tree::whole)
    }
}

/// Names the entry that has the mistake, and no line, since the edited text is not on any disk.
fn blame(mistake: &Mistake, texts: &Texts) -> FileError {
    let Some(source) = Source::holding(&texts.parts, mistake.at) else {
        return FileError::whole(Path::new(""), &mistake.cause);
    };
    // The first that ends after it, since the mistake may be in the entry's name.
    let entry = texts.statements().iter().find(|it| {
        Arc::ptr_eq(&texts.parts[it.part], source) && source.offset(mistake.at) < it.span.end
    });
    let place = match entry {
        Some(it) if it.section == "rules" => "rules: ".to_owned(),
        Some(it) => spelt(&[Key::Field(it.section), Key::Name(&it.name)]) + ": ",
        None => String::new(),
    };
    FileError::whole(&source.path, place + &mistake.cause)
}
