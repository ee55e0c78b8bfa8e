//! `mettle`, the balance tool of `bevy_mettle`.

mod blow;
mod check;
mod compare;
mod content;
mod duel;
mod fall;
mod fit;
mod goals;
mod knob;
mod list;
mod log;
mod matchup;
mod measure;
mod odds;
mod output;
mod page;
mod plot;
mod report;
mod sheet;
mod solve;
mod sweep;
mod table;
mod tally;
mod test;
mod trial;
mod weights;

use std::{
    io::{ErrorKind, Write},
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{
    content::{Content, Input},
    report::{Format, Report, tell, warning_lines},
};

/// Balances the rules, items and fighters of bevy_mettle.
#[derive(Parser)]
#[command(name = "mettle", version, after_help = "Try: mettle duel knight brute")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    input: Input,
    /// Print JSON
    #[arg(long, global = true, help_heading = "Input and output")]
    json: bool,
    /// Print CSV
    #[arg(long, global = true, help_heading = "Input and output")]
    csv: bool,
}

#[derive(Subcommand)]
enum Command {
    /// The fighters, items and all else that has a name
    List(list::Args),
    /// Every derived value of a fighter, with the terms that make it
    Sheet {
        /// The fighter's name
        fighter: String,
    },
    /// The exact odds of an attack by A on B
    Odds(odds::Args),
    /// Whole seeded fights of one against one: win rates, causes and lengths
    Duel(duel::Args),
    /// The same for groups, such as: fight hero --against bandit:3
    Fight(duel::GroupArgs),
    /// A round robin of fighters, or of items in one fighter's slot
    Table(table::Args),
    /// One value varied, against a result, as a table or an SVG plot
    Sweep(sweep::Args),
    /// The value that gives a result, such as a win rate of 70%
    Solve(solve::Args),
    /// Changes the values under a file's `fit` until its targets are met
    Fit(fit::Args),
    /// What a step in each of A's stats is worth against B
    Weights(weights::Args),
    /// What a patch does to each target and fighter
    Compare(compare::Args),
    /// A game's balance as one web page
    Report(page::Args),
    /// What a fall costs in Health and shield
    Fall(fall::Args),
    /// Reads files, and reports their mistakes and lints
    Check(check::Args),
    /// Checks a file's targets; the exit status is 1 on a miss
    Test(test::Args),
    /// Prints the rules in force as a file, each with its meaning, range and unit
    Rules,
}

fn main() -> ExitCode {
    parse().map_or_else(|error| error.exit(), run).unwrap_or_else(|error| {
        tell(&format!("error: {error:#}\n"));
        ExitCode::FAILURE
    })
}

/// A global option that stood on both sides of the subcommand would lose its first values.
fn parse() -> Result<Cli, clap::Error> {
    let matches = Cli::command().mut_subcommands(Input::augment_args).try_get_matches()?;
    let mut cli = Cli::from_arg_matches(&matches)?;
    if let Some((_, matches)) = matches.subcommand() {
        let later = Input::from_arg_matches(matches)?;
        cli.input.file.extend(later.file);
        cli.input.set.extend(later.set);
    }
    Ok(cli)
}

fn run(Cli { command, mut input, json, csv }: Cli) -> Result<ExitCode> {
    // Not left to clap, which misses a conflict of flags on both sides of the subcommand.
    ensure!(!(json && csv), "choose one of --json and --csv");
    let format = match (json, csv) {
        (true, _) => Format::Json,
        (_, true) => Format::Csv,
        _ => Format::Text,
    };
    let report = match &command {
        Command::Check(args) => check::run(&input, args, format)?,
        Command::Test(args) => {
            input.file.extend(args.files.iter().cloned());
            with_content(&input, |content| test::run(content, args))?
        }
        Command::Fit(args) => {
            ensure!(
                !args.write || input.set.is_empty(),
                "--write cannot go with --set, which changes no file; put that value into the file"
            );
            input.file.extend(args.files.iter().cloned());
            with_content(&input, |content| fit::run(content, args))?
        }
        Command::Report(args) => {
            input.file.extend(args.files.iter().cloned());
            with_content(&input, |content| page::run(content, &input.file, args, format))?
        }
        Command::Compare(args) => compare::run(&input, args)?,
        Command::Weights(args) => with_content(&input, |it| weights::run(it, args))?,
        Command::List(args) => {
            with_content(&input, |it| Ok(list::run(it.shared()?, args, format)))?
        }
        Command::Sheet { fighter } => with_content(&input, |it| sheet::run(it, fighter))?,
        Command::Odds(args) => with_content(&input, |it| odds::run(it, args))?,
        Command::Duel(args) => with_content(&input, |it| duel::run(it, args))?,
        Command::Fight(args) => with_content(&input, |it| duel::run_groups(it, args))?,
        Command::Table(args) => with_content(&input, |it| table::run(it, args, format))?,
        Command::Sweep(args) => with_content(&input, |it| sweep::run(it, args))?,
        Command::Solve(args) => with_content(&input, |it| solve::run(it, args))?,
        Command::Fall(args) => {
            with_content(&input, |it| Ok(fall::run(it.shared()?.rules(), args)))?
        }
        Command::Rules => {
            ensure!(format == Format::Text, "`rules` prints RON only");
            let content = Content::read(&input)?;
            tell(&warning_lines(&content.warnings));
            Report { last_lines: content.shared()?.rules().to_ron(), ..Report::default() }
        }
    };
    let code = if report.failed { ExitCode::FAILURE } else { ExitCode::SUCCESS };
    match std::io::stdout().write_all(report.render(format)?.as_bytes()) {
        // A reader such as `head` has all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(code),
    }
}

/// Runs a command on the files, and puts their warnings beside its results.
fn with_content<R: Into<Report>>(
    input: &Input,
    command: impl FnOnce(&mut Content) -> Result<R>,
) -> Result<Report> {
    let mut content = Content::read(input)?;
    let report = command(&mut content).inspect_err(|_| {
        // A slip may be why it failed, as with a weapon too heavy to strike with.
        tell(&warning_lines(&content.warnings));
    })?;
    Ok(report.into().about(content))
}
