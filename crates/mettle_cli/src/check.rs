//! `mettle check`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use mettle_rules::files::FileSet;

use crate::{
    content::{Content, Input},
    report::{Format, Report, Table},
};

#[derive(clap::Args)]
pub struct Args {
    /// The *.mettle.ron files, each by itself or on top of --file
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
    for file in files {
        let findings = check(FileSet::read(base.iter().chain([file])), input)?;
        let is_ok = !findings.iter().any(|it| it.is_mistake || *deny_warnings);
        for Finding { file, position, is_mistake, cause } in &findings {
            let place =
                position.map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
            lines += &format!(
                "{}{place}: {}{cause}\n",
                file.display(),
                if *is_mistake { "" } else { "warning: " }
            );
            row(
                &mut table,
                file,
                is_ok,
                *position,
                Some((cause, if *is_mistake { "mistake" } else { "warning" })),
            );
        }
        if findings.is_empty() {
            row(&mut table, file, true, None, None);
        }
        if is_ok {
            lines += &format!("{}: ok\n", file.display());
        }
        failed |= !is_ok;
    }
    let tables = if format == Format::Text { Vec::new() } else { vec![table] };
    Ok(Report { tables, last_lines: lines, failed, ..Report::default() })
}

fn check(files: FileSet, input: &Input) -> Result<Vec<Finding>> {
    Ok(match Content::new(files) {
        Ok(content) => {
            let content = content.with(&input.set)?;
            let warnings = content.shared()?.warnings().iter().cloned();
            let cause = |subject, slip| format!("{subject}: {slip}");
            warnings
                .map(|it| Finding {
                    file: it.path,
                    position: it.position,
                    is_mistake: false,
                    cause: cause(it.subject, it.slip),
                })
                .collect()
        }
        Err(error) => {
            let mistakes = error.all().into_iter();
            mistakes
                .map(|it| Finding {
                    file: it.path,
                    position: it.position,
                    is_mistake: true,
                    cause: it.cause,
                })
                .collect()
        }
    })
}

fn row(
    table: &mut Table,
    file: &Path,
    is_ok: bool,
    position: Option<(usize, usize)>,
    found: Option<(&str, &str)>,
) {
    let ((line, column), (cause, kind)) =
        (position.map(|it| (it.0 as u64, it.1 as u64)).unzip(), found.unzip());
    table.row([
        file.display().to_string().into(),
        is_ok.into(),
        line.into(),
        column.into(),
        cause.into(),
        kind.into(),
    ]);
}
