//! `mettle test`.

use std::path::PathBuf;

use anyhow::Result;

use crate::{content::Content, goals::Goals, report::Report, tally::Fights};

#[derive(clap::Args)]
#[command(mut_arg("count", |count| count.default_value("10000").help("How many fights for each target")))]
pub struct Args {
    /// More files, as if each came after --file
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    fights: Fights,
}

pub fn run(content: &mut Content, Args { fights, .. }: &Args) -> Result<Report> {
    let goals = Goals::of(content)?;
    let readings = goals.read(&goals.matchups(content)?, fights, &fights.progress_bar(0));
    Ok(Report {
        tables: vec![goals.table(&readings, fights)],
        last_lines: goals.verdict(&readings),
        failed: !goals.are_met(&readings),
        ..Report::default()
    })
}
