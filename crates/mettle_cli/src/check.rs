//! `mettle check`.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use mettle_rules::files::{FileError, FileSet, Warning};

use crate::{
    content::{Content, Input},
    report::{Format, Report, Table, cells},
};

#[derive(clap::Args)]
pub struct Args {
    /// The *.mettle.ron files, each on top of --file; one that another includes is checked as its part
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Let a warning give exit status 1, as a mistake does
    #[arg(long)]
    deny_warnings: bool,
}

/// A mistake or a warning.
struct Finding {
    file: PathBuf,
    position: Option<(usize, usize)>,
    is_mistake: bool,
    cause: String,
}

pub fn run(input: &Input, Args { files, deny_warnings }: &Args, format: Format) -> Result<Report> {
    let (base, files) = match input.file.split_last() {
        Some((last, base)) if files.is_empty() => (base, std::slice::from_ref(last)),
        _ => (&input.file[..], &files[..]),
    };
    ensure!(!files.is_empty(), "name a FILE to check");
    let mut table = Table::new("files", "", &["file", "ok", "line", "column", "cause", "kind"]);
    // Lines of `file:line:column: cause`, which editors can follow.
    let (mut lines, mut failed) = (String::new(), false);
    let sets = Vec::from_iter(files.iter().map(|it| FileSet::read(base.iter().chain([it]))));
    let mut found = BTreeMap::new();
    for (index, file) in files.iter().enumerate() {
        let whole = outermost(index, files, &sets);
        let findings = match found.entry(whole) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(check(&files[whole], sets[whole].clone(), input)?),
        };
        let is_ok = !findings.iter().any(|it| it.is_mistake || *deny_warnings);
        // A part's findings are told in the whole's own turn.
        let (findings, remark) = match whole == index {
            true => (&findings[..], String::new()),
            false => (&[][..], format!(", as a part of {}", files[whole].display())),
        };
        for Finding { file, position, is_mistake, cause } in findings {
            let (kind, label) =
                if *is_mistake { ("mistake", "") } else { ("warning", "warning: ") };
            let (line, column) = position.map(|it| (it.0 as u64, it.1 as u64)).unzip();
            let place = position.map(|(line, column)| format!(":{line}:{column}"));
            let file = file.display().to_string();
            lines += &format!("{file}{}: {label}{cause}\n", place.unwrap_or_default());
            table.row(cells![file, is_ok, line, column, cause.as_str(), kind]);
        }
        if findings.is_empty() {
            table.row(cells![file.display().to_string(), is_ok]);
        }
        if is_ok {
            lines += &format!("{}: ok{remark}\n", file.display());
        }
        failed |= !is_ok;
    }
    let tables = if format == Format::Text { Vec::new() } else { vec![table] };
    Ok(Report { tables, last_lines: lines, failed, ..Report::default() })
}

/// The one of `files` that includes the one at `index`, or else that itself. A part may name what is in
/// another part, so it cannot be checked alone.
fn outermost(index: usize, files: &[PathBuf], sets: &[FileSet]) -> usize {
    let includes = |outer: usize, inner: usize| {
        sets[outer].has(&files[inner]) && !sets[inner].has(&files[outer])
    };
    let is_whole = |&it: &usize| !(0..files.len()).any(|outer| includes(outer, it));
    (0..files.len()).filter(|&outer| includes(outer, index)).find(is_whole).unwrap_or(index)
}

fn check(file: &Path, files: FileSet, input: &Input) -> Result<Vec<Finding>> {
    let warning = |Warning { path, position, subject, lint, .. }| Finding {
        file: path,
        position,
        is_mistake: false,
        cause: format!("{subject}: {lint}"),
    };
    let mistake = |FileError { path, position, cause, .. }| Finding {
        file: path,
        position,
        is_mistake: true,
        cause,
    };
    Ok(match Content::new(files) {
        Ok(content) => {
            let mut content = content.with(&input.set)?;
            let mut findings =
                Vec::from_iter(content.shared()?.warnings().iter().cloned().map(warning));
            for (name, target) in content.targets()?.iter().filter(|(_, it)| !it.set.is_empty()) {
                let cause = content.target(name, target).err().map(|error| format!("{error:#}"));
                findings.extend(cause.map(|cause| Finding {
                    file: file.to_owned(),
                    position: None,
                    is_mistake: true,
                    cause,
                }));
            }
            findings
        }
        Err(error) => error.all().into_iter().map(mistake).collect(),
    })
}
