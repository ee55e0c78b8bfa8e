//! `mettle solve`.

mod search;

use anyhow::{Context, Result, bail, ensure};
use mettle_rules::plumbing::ron_number;

use self::search::Search;
use crate::{
    content::Content,
    measure::Measure,
    report::{Report, Table},
    tally::Fights,
    trial::{Point, Trial, Varied},
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(mut_arg("count", |count| count.default_value("20000").help("How many fights for each value tried")))]
pub struct Args {
    #[command(flatten)]
    varied: Varied,
    /// The least value to try [default: the least that the field can have]
    #[arg(long)]
    from: Option<f64>,
    /// The greatest value to try [default: the greatest that the field can have]
    #[arg(long)]
    to: Option<f64>,
    #[command(flatten, next_help_heading = "The result to reach; give one")]
    goal: Goal,
    #[command(flatten, next_help_heading = "For results from fights")]
    fights: Fights,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Goal {
    /// The share of fights that A wins
    #[arg(long, value_name = "PER CENT", value_parser = share)]
    win_rate: Option<f64>,
    /// The mean length of a fight
    #[arg(long, value_parser = amount)]
    seconds: Option<f64>,
    /// The mean number of hits in which A kills B
    #[arg(long, value_name = "HITS", value_parser = amount)]
    hits_to_kill: Option<f64>,
    /// A's expected damage to B in a turn
    #[arg(long, value_name = "DAMAGE", value_parser = amount)]
    damage_per_turn: Option<f64>,
    /// The expected damage of one attack
    #[arg(long, value_parser = amount)]
    damage: Option<f64>,
    /// The expected Pain of one attack
    #[arg(long, value_parser = amount)]
    pain: Option<f64>,
    /// The chance that a strike deals damage
    #[arg(long, value_name = "PER CENT", value_parser = share)]
    hit: Option<f64>,
    /// The chance that a strike is dodged
    #[arg(long, value_name = "PER CENT", value_parser = share)]
    dodged: Option<f64>,
    /// The chance that a strike is fully blocked
    #[arg(long, value_name = "PER CENT", value_parser = share)]
    blocked: Option<f64>,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.trim_end_matches('%').trim().parse().ok().map(|it: f64| it / 100.0);
    share.filter(|it| (0.0..=1.0).contains(it)).ok_or("give 0 to 100, such as 70")
}

fn amount(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|it| (0.0..f64::INFINITY).contains(it))
        .ok_or("give a number from 0 up, such as 7.5")
}

impl Goal {
    fn chosen(&self) -> Option<(Measure, f64)> {
        let all = [
            (Measure::WinRate, self.win_rate),
            (Measure::Seconds, self.seconds),
            (Measure::HitsToKill, self.hits_to_kill),
            (Measure::DamagePerTurn, self.damage_per_turn),
            (Measure::Damage, self.damage),
            (Measure::Pain, self.pain),
            (Measure::Hit, self.hit),
            (Measure::Dodged, self.dodged),
            (Measure::Blocked, self.blocked),
        ];
        all.into_iter().find_map(|(measure, goal)| Some((measure, goal?)))
    }
}

pub fn run(
    content: &mut Content,
    Args { varied, from, to, goal, fights }: &Args,
) -> Result<Report> {
    let (measure, goal) = goal.chosen().context("give a result to reach")?;
    let trial = Trial::new(content, varied, measure)?;
    if measure.is_share() && goal > 0.0 && goal <= 0.01 {
        let goal = measure.cell(goal);
        content
            .warnings
            .push(format!("the goal is {goal}; chances are in per cent, from 0 to 100"));
    }
    let (knob, progress) = (&trial.knob, fights.progress_bar(0));
    let ends = [from.unwrap_or(knob.field.info.min), to.unwrap_or(knob.field.info.max)];
    ends.iter().try_for_each(|&end| knob.check(end))?;
    ensure!(ends[0] <= ends[1], "--from must not be above --to");
    let mut search = Search::new(goal, ends, knob.field.is_whole, |value| {
        progress.inc_length(fights.count.into());
        trial.take(value, measure, fights, &progress)
    });
    search.run(knob.field.value);

    let told = |(value, result): &Point| match result {
        Ok(found) => format!("{} gives {}", ron_number(*value), measure.cell(found.value)),
        Err(reason) => format!("{} gives none ({reason})", ron_number(*value)),
    };
    let (wanted, step) = (format!("{} {}", measure.label(), measure.cell(goal)), search.crossing());
    let nearest = search.nearest();
    let Some((value, Ok(found))) = nearest.filter(|_| search.is_reached() || step.is_some()) else {
        let [first, last] = [search.points.first(), search.points.last()]
            .map(|it| it.map(told).unwrap_or_default());
        let between = nearest.map(told).filter(|it| ![&first, &last].contains(&it));
        let nearest = between.map(|it| format!("; between them, the nearest is that {it}"));
        bail!(
            "no value of {} gives {wanted}. At the ends, {first} and {last}{}",
            knob.label(),
            nearest.unwrap_or_default()
        );
    };
    content.warnings.extend(trial.warnings_among(&[*value]));
    let [result, low, high] = measure.cells(Some(found));
    let fields = [
        ("path", knob.path.as_str().into()),
        ("value", (*value).into()),
        ("result", measure.key().into()),
        ("goal", measure.cell(goal)),
        ("found", result),
        ("low", low),
        ("high", high),
        ("reached", search.is_reached().into()),
    ];
    let jump = step.filter(|_| !search.is_reached()).map(|[below, above]| {
        format!(
            "The result jumps past the goal: {} and {}. The nearest is:\n",
            told(below),
            told(above)
        )
    });
    Ok(Report {
        tables: vec![Table::record("solve", format!("{}: {wanted}", trial.title), fields)],
        last_lines: format!("{}{}={}\n", jump.unwrap_or_default(), knob.path, ron_number(*value)),
        ..Report::default()
    })
}
