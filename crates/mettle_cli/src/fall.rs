//! `mettle fall`.

use mettle_rules::{duel::RuleSet, falls::Landing};

use crate::report::{Cell, Table, short};

#[derive(clap::Args)]
pub struct Args {
    /// One or more heights, in metres
    #[arg(required = true, value_name = "HEIGHT", value_parser = height)]
    #[arg(allow_negative_numbers = true)]
    heights: Vec<f32>,
    /// How much of a Quen shield is left, in per cent
    #[arg(short, long, value_name = "PER CENT", default_value = "0", value_parser = per_cent)]
    shield: f32,
    /// Land in a roll
    #[arg(long)]
    roll: bool,
}

fn height(text: &str) -> Result<f32, &'static str> {
    let height = text.trim_end_matches('m').trim().parse().ok();
    height.filter(|h| (0.0..f32::INFINITY).contains(h)).ok_or("give metres from 0 up, such as 8.4")
}

fn per_cent(text: &str) -> Result<f32, &'static str> {
    let share = text.trim_end_matches('%').trim().parse().ok().map(|n: f32| n / 100.0);
    share.filter(|share| (0.0..=1.0).contains(share)).ok_or("give 0 to 100, such as 50")
}

pub fn run(RuleSet { falls, .. }: &RuleSet, args: &Args) -> Vec<Table> {
    let landing = if args.roll { Landing::Roll } else { Landing::Plain };
    let (heights, shield) = (falls.heights(landing), args.shield);
    let [percent, injury, allowance, death] =
        [100.0 * shield, heights.injury(), falls.allowance(landing, shield), heights.death()]
            .map(|number| short(number.into()));
    let title = format!(
        "Injury height {injury} m, death height {death} m; a shield at {percent}% allows {allowance} m"
    );
    let mut table = Table::new("falls", title, &["height", "tier", "health lost", "shield left"]);
    for &height in &args.heights {
        let cost = falls.cost(height, landing, shield);
        let lost = cost.health.min(1.0 - falls.floor(cost.tier));
        let tier = format!("{:?}", cost.tier).to_lowercase();
        let [lost, left] = [lost, shield * (1.0 - cost.shield)].map(Cell::widen).map(Cell::Share);
        table.row([height.into(), tier.into(), lost, left]);
    }
    vec![table]
}
