//! `mettle report`.

mod damage;
mod timeline;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use askama::Template;
use mettle_rules::{duel::Side, files::Target};

use self::timeline::Timeline;
use crate::{
    content::Content,
    goals::Goals,
    knob::Knob,
    log,
    matchup::{Entrant, Matchup, fighter},
    measure::Measure,
    output::Output,
    plot,
    report::{Format, Report, Table, cells},
    table,
    tally::Fights,
};

/// No more fights than this have a section, and no more fighters a row or a column in the grid.
const MOST_SHOWN: usize = 16;
/// The grid, the curves and the damage have this share of a target's fights.
const LESSER: u32 = 5;
const SKILL: &str = "a.tactics.skill";

#[derive(clap::Args)]
#[command(mut_arg("count", |count| count.default_value("2000").help("How many fights for each target")))]
pub struct Args {
    /// More files, as if each came after --file
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The page to write
    #[arg(long, value_name = "OUT")]
    html: PathBuf,
    #[command(flatten)]
    fights: Fights,
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    title: String,
    preset: String,
    warnings: &'a [String],
    verdict: String,
    targets: &'a Table,
    grid: &'a [Table],
    sections: &'a [Section],
}

/// One fight.
struct Section {
    title: String,
    /// As SVG, in which the plotter has escaped all text.
    curve: Option<String>,
    damage: Table,
    timeline: Timeline,
    log: Table,
}

pub fn run(
    content: &mut Content,
    files: &[PathBuf],
    Args { html, fights, .. }: &Args,
    format: Format,
) -> Result<Report> {
    ensure!(!files.is_empty(), "name a FILE to report on");
    let goals = Goals::new(content.targets()?);
    let matchups = goals.matchups(content)?;
    let output = Output::new(html, "--html", &["html", "htm"])?;
    let (progress, fewer) =
        (fights.progress_bar(0), Fights { count: fights.count.div_ceil(LESSER), ..*fights });
    let readings = goals.read(&matchups, fights, &progress);
    let targets = goals.table(&readings, fights);

    let mut curves = Table::new("curves", "", &["fight", "skill", "win rate", "low", "high"]);
    let mut sections = Vec::new();
    for (title, target) in distinct_fights(&goals.targets) {
        let matchup = content.target(&title, &target)?;
        let mut curve = None;
        if matchup.first(Side::A).tactics.is_some() {
            let at = |skill: f32| {
                let mut matchup = matchup.clone();
                matchup.fighters[0]
                    .iter_mut()
                    .flat_map(|it| &mut it.tactics)
                    .for_each(|it| it.skill = skill);
                progress.inc_length(fewer.count.into());
                (skill.into(), Measure::WinRate.take(&matchup, &&fewer.run(&matchup, &progress)))
            };
            let points = Vec::from_iter((0..=10_u8).map(|step| at(10.0 * f32::from(step))));
            for (skill, found) in &points {
                curves.row(
                    cells![title.as_str(), *skill]
                        .into_iter()
                        .chain(Measure::WinRate.cells(found.as_ref().ok())),
                );
            }
            let knob = Knob::find(&content.catalogue, &matchup, SKILL)?;
            curve =
                Some(plot::draw("How good must a player be?", &knob, Measure::WinRate, &points)?);
        }
        let (damage, log) =
            (damage::table(&matchup, &fewer), log::tables(&matchup, fights).remove(0));
        sections.push(Section {
            title,
            curve,
            damage,
            timeline: Timeline::of(&matchup, fights),
            log,
        });
    }
    drop(progress);
    let [entrants, against] = entrants(content, &matchups)?;
    let has_pairs = entrants.len() + against.len() > 1;
    let grid = if has_pairs {
        table::tables(content.catalogue.rules(), [&entrants, &against], &fewer, Format::Text)
    } else {
        Vec::new()
    };

    let verdict = if goals.all.is_empty() {
        "There are no targets.\n".to_owned()
    } else {
        goals.verdict(&readings)
    };
    let page = Page {
        title: Vec::from_iter(
            files.iter().filter_map(|it| it.file_name()).map(|it| it.to_string_lossy()),
        )
        .join(", "),
        preset: format!("{:?}", content.catalogue.preset()),
        warnings: &content.warnings,
        verdict: verdict.lines().last().unwrap_or_default().to_owned(),
        targets: &targets,
        grid: &grid,
        sections: &sections,
    };
    output.write(&page.render()?)?;
    let tables = if format == Format::Text { Vec::new() } else { vec![targets, curves] };
    Ok(Report {
        tables,
        last_lines: format!("{verdict}Wrote {}\n", html.display()),
        ..Report::default()
    })
}

/// A side as a target could have it, such as `hero, wolf:3`.
fn label(side: &[String]) -> String {
    let runs = side.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => run[0].clone(),
        count => format!("{}:{count}", run[0]),
    });
    Vec::from_iter(runs).join(", ")
}

/// The fights of the targets, each once and with a title. Those that differ only in A's skill are one.
fn distinct_fights(targets: &[(String, Target)]) -> Vec<(String, Target)> {
    let mut all = Vec::<(String, Target)>::new();
    for (_, target) in targets {
        let mut target = target.clone();
        target.set.retain(|(path, _)| path != SKILL);
        let settings = target.set.iter().map(|(path, value)| format!(", {path} = {value}"));
        let title = format!(
            "{} against {}{}",
            label(&target.a),
            label(&target.b),
            String::from_iter(settings)
        );
        if all.len() < MOST_SHOWN && all.iter().all(|it| it.0 != title) {
            all.push((title, target));
        }
    }
    all
}

/// Each side A of the targets and each side B, or with no targets the file's own fighters.
fn entrants(content: &Content, matchups: &[Matchup]) -> Result<[Vec<Entrant>; 2]> {
    let mut sides =
        [0, 1].map(|side| Vec::from_iter(matchups.iter().map(|it| it.sides[side].clone())));
    if matchups.is_empty() {
        sides[0] = content.own_fighters().into_iter().map(|name| vec![name]).collect();
    }
    let [a, b] = sides.map(|mut all| {
        all.sort();
        all.dedup();
        let entrant = |names: &Vec<String>| {
            Ok((
                label(names),
                names.iter().map(|it| fighter(&content.catalogue, it)).collect::<Result<_>>()?,
            ))
        };
        all.iter().take(MOST_SHOWN).map(entrant).collect::<Result<Vec<_>>>()
    });
    Ok([a?, b?])
}
