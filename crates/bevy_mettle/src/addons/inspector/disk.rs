//! Save and Load on a disk. Save never replaces a file that someone wrote by hand.

use std::{error::Error, fs, io::Write, path::Path, sync::mpsc::Sender};

use mettle_rules::{definitions::Definitions, files::Catalogue};

use super::transfer::Transfer;

pub(super) fn save(text: String, path: &Path, done: Sender<Transfer>) {
    _ = done.send(match write(&text, path) {
        Ok(()) => Transfer::Saved(format!("Saved {}", path.display())),
        Err(error) => Transfer::Failed(format!("{} was not saved: {error}", path.display())),
    });
}

pub(super) fn load(path: &Path, done: Sender<Transfer>) {
    _ = done.send(Transfer::of_reading(path.display().to_string(), Catalogue::read(path)));
}

/// Writes a file beside `path` and renames it, so that `path` is never half written.
fn write(text: &str, path: &Path) -> Result<(), Box<dyn Error>> {
    let earlier = fs::metadata(path).ok();
    // Through a link, so that it stays one.
    let path = if earlier.is_some() { fs::canonicalize(path) } else { std::path::absolute(path) }?;
    if earlier.is_some() {
        let file = Catalogue::read(&path)?;
        if !fs::read_to_string(&path)
            .is_ok_and(|text| is_an_earlier_save(&text, file.definitions()))
        {
            return Err(
                "it has been written by hand, and that would be lost; choose another name".into()
            );
        }
    }
    // A temporary file of the library's own making could be read by its owner alone.
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    if let Some(earlier) = earlier {
        file.as_file().set_permissions(earlier.permissions())?;
    }
    file.persist(path)?;
    Ok(())
}

/// Whether `text` has just the shape that every version writes: rules, each under one comment, which
/// for a number ends with its range, and then its `definitions` just as they would be written. The
/// rules and their comments differ between versions.
fn is_an_earlier_save(text: &str, definitions: &Definitions) -> bool {
    let (lines, sections) = (lines_of(text), definitions.to_ron_sections());
    let ["(", version, "rules: (", rest @ .., ")"] = &lines[..] else { return false };
    let Some([rules @ .., "),"]) = rest.strip_suffix(&lines_of(&sections)[..]) else {
        return false;
    };
    let (mut rest, mut depth) = (rules, 0_u32);
    while !rest.is_empty() {
        rest = match rest {
            ["),", rest @ ..] if depth > 0 => {
                depth -= 1;
                rest
            }
            [comment, field, rest @ ..] if is_a_written_field(comment, field) => {
                depth += u32::from(field.ends_with('('));
                rest
            }
            _ => return false,
        };
    }
    !rules.is_empty() && version.starts_with("version: ") && version.ends_with(',')
}

fn lines_of(text: &str) -> Vec<&str> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    lines.filter(|line| !line.is_empty()).collect()
}

fn is_a_written_field(comment: &str, field: &str) -> bool {
    let Some((name, value)) = field.split_once(": ") else { return false };
    let needs_no_range = ["(", "true,", "false,"].contains(&value);
    comment.starts_with("// ")
        && name != "preset"
        && !field.contains(['/', ')'])
        && (needs_no_range || comment.ends_with(']'))
}

#[cfg(test)]
mod tests {
    use mettle_rules::{action::Move, files::RuleSet};

    use super::*;

    fn save(rules: &RuleSet, path: &Path) -> Result<(), Box<dyn Error>> {
        write(&rules.to_ron(), path)
    }

    fn with_a_move(rules: &RuleSet) -> String {
        let mut definitions = Definitions::default();
        definitions.define_move("jab", Move::default()).unwrap();
        rules.to_ron_with(&definitions)
    }

    #[test]
    fn a_save_loads_back_and_replaces_an_earlier_one_of_any_line_end() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tuned.mettle.ron");
        let mut rules = RuleSet::default();
        save(&rules, &path).unwrap();
        let plain = folder.path().join("plain");
        fs::write(&plain, "").unwrap();
        assert_eq!(
            fs::metadata(&path).unwrap().permissions(),
            fs::metadata(plain).unwrap().permissions()
        );

        rules.pain.healing = 3.25;
        for earlier in [rules.to_ron(), rules.to_ron().replace('\n', "\r\n"), with_a_move(&rules)] {
            fs::write(&path, earlier).unwrap();
            save(&rules, &path).unwrap();
            assert_eq!(*Catalogue::read(&path).unwrap().rules(), rules);
        }
    }

    #[test]
    fn what_was_written_by_hand_is_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let (path, saved) = (folder.path().join("tuned.mettle.ron"), RuleSet::default().to_ron());
        let by_hand = [
            format!("// Mine.\n{saved}"),
            saved.replace("healing: 2,", "healing: 2, // Felt best."),
            saved.replace("healing: 2,", "// Felt best.\nhealing: 2,"),
            saved.replace("\n)\n", "\nitems: { \"stick\": () },\n)\n"),
            "(\nversion: 1,\nrules: (\n// Mine.\npain: (\n// Slow.\nhealing: 1,\n),\n),\n)".into(),
            saved.replace("\n)\n", "\nmoves: {\n\"jab\": (),\n},\n)\n"),
            with_a_move(&RuleSet::default()).replace("(),", "(), // Mine."),
            with_a_move(&RuleSet::default()).replace("(),", "(like: \"light\"),"),
            "(version: 1, rules: (preset: Ivan))".into(),
        ];
        for text in by_hand {
            fs::write(&path, &text).unwrap();
            assert!(save(&RuleSet::default(), &path).unwrap_err().to_string().contains("by hand"));
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
        assert!(
            save(&RuleSet::default(), &folder.path().join("missing/tuned.mettle.ron")).is_err()
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
