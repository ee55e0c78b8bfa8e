//! `mettle`, the balance tool of `bevy_mettle`: sheets, exact odds, duels, sweeps and falls.

mod check;
mod duel;
mod fall;
mod matchup;
mod odds;
mod report;
mod sheet;
mod sweep;
mod tally;

use std::{
    io::{ErrorKind, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};
use mettle_rules::files::Catalogue;

use crate::report::Format;

/// Balances the rules, items and fighters of bevy_mettle.
#[derive(Parser)]
#[command(name = "mettle", version, after_help = "Try: mettle duel knight brute")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// A *.mettle.ron file to read on top of the built-in armoury
    #[arg(short, long, global = true, help_heading = "Input and output")]
    file: Option<PathBuf>,
    /// Print JSON
    #[arg(long, global = true, help_heading = "Input and output")]
    json: bool,
    /// Print CSV
    #[arg(long, global = true, help_heading = "Input and output")]
    csv: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Every derived value of a fighter, with the terms that make it
    Sheet {
        /// The fighter's name
        fighter: String,
    },
    /// The exact odds of an attack by A on B
    Odds(odds::Args),
    /// Whole seeded fights: win rates, causes and lengths
    Duel(duel::Args),
    /// One value varied, against a result, as a table or an SVG plot
    Sweep(sweep::Args),
    /// What a fall costs in Health and shield
    Fall(fall::Args),
    /// Reads files, and reports the first mistake in each
    Check {
        /// The *.mettle.ron files
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Prints the rules in force as a file, each with its meaning, range and unit
    Rules,
}

fn main() -> ExitCode {
    run(Cli::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(cli: Cli) -> Result<ExitCode> {
    // Not left to clap, which misses a conflict of flags on both sides of the subcommand.
    ensure!(!(cli.json && cli.csv), "choose one of --json and --csv");
    let format = match (cli.json, cli.csv) {
        (true, _) => Format::Json,
        (_, true) => Format::Csv,
        _ => Format::Text,
    };
    let catalogue = cli.file.map_or_else(|| Ok(Catalogue::built_in()), Catalogue::read)?;
    let mut code = ExitCode::SUCCESS;
    let output = match cli.command {
        Command::Sheet { fighter } => format.render(&sheet::run(&catalogue, &fighter)?)?,
        Command::Odds(args) => format.render(&odds::run(&catalogue, &args)?)?,
        Command::Duel(args) => format.render(&duel::run(&catalogue, &args)?)?,
        Command::Sweep(args) => format.render(&sweep::run(&catalogue, &args)?)?,
        Command::Fall(args) => format.render(&fall::run(catalogue.rules(), &args))?,
        Command::Check { files } => {
            let checked = check::Checked::new(files);
            code = if checked.is_clean() { code } else { ExitCode::FAILURE };
            checked.render(format)?
        }
        Command::Rules => {
            ensure!(format == Format::Text, "`rules` prints RON only");
            catalogue.rules().to_ron()
        }
    };
    match std::io::stdout().write_all(output.as_bytes()) {
        // A reader such as `head` has all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(code),
    }
}
