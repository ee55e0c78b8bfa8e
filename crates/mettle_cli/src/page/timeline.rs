//! One fight, laid out for a plot: each side's Health, and a lane for each thing that a side does.

use std::collections::BTreeMap;

use mettle_rules::duel::{GroupEvent, Side};

use super::damage::dealt;
use crate::{log::fate, matchup::Matchup, report::short, tally::Fights};

/// The plot's place, in pixels.
const LEFT: f64 = 190.0;
const WIDTH: f64 = 590.0;
const TOP: f64 = 12.0;
const HEALTH_HEIGHT: f64 = 140.0;
const LANE_HEIGHT: f64 = 20.0;
/// Health is read at so many turns at most, and so many marks are drawn.
const MOST_READINGS: u32 = 150;
const MOST_MARKS: usize = 3000;
const LONGEST_LABEL: usize = 26;

pub struct Timeline {
    pub caption: String,
    /// The points of each side's line.
    pub health: [String; 2],
    pub lanes: Vec<Lane>,
    /// Each with its place and its seconds.
    pub ticks: Vec<(f64, String)>,
    /// Where the lanes end.
    pub bottom: f64,
}

pub struct Lane {
    pub label: String,
    pub side: usize,
    pub y: f64,
    /// Each with whether it wounded.
    pub marks: Vec<(f64, bool)>,
}

impl Timeline {
    pub fn of(matchup: &Matchup, fights: &Fights) -> Self {
        let (seed, first_of_b) = (fights.first_seed(), matchup.fighters[0].len());
        let (mut marks, mut turns) = (Vec::new(), 0);
        let result = matchup.fight(fights.turn_limit).fight_with(seed, |event| match event {
            GroupEvent::TurnEnded { turn, .. } => turns = turn,
            _ if marks.len() >= MOST_MARKS => {}
            GroupEvent::Moved { fighter, at, with_move, .. } => {
                marks.push((fighter, with_move.text(), at, false))
            }
            GroupEvent::Staggered { fighter, at, .. } => {
                marks.push((fighter, "is staggered", at, false))
            }
            GroupEvent::Attacks { at, .. } | GroupEvent::Blasted { at, .. } => {
                marks.extend(
                    dealt(event)
                        .into_iter()
                        .filter_map(|(who, means, lost)| Some((who?, means, at, lost > 0.0))),
                );
            }
            _ => {}
        });
        let (length, names) =
            (result.action_points.max(1) as f64, Vec::from_iter(matchup.everyone().map(|it| it.0)));
        let x = |action_points: f64| (LEFT + WIDTH * action_points / length).round();
        let mut lanes = BTreeMap::<_, Vec<_>>::new();
        for (fighter, means, at, wounded) in marks {
            lanes
                .entry((usize::from(fighter >= first_of_b), names[fighter], means))
                .or_default()
                .push((x(at as f64), wounded));
        }
        let lane_at = |number: usize| TOP + HEALTH_HEIGHT + LANE_HEIGHT * (number as f64 + 1.0);
        let bottom = lane_at(lanes.len());
        let lanes =
            lanes.into_iter().enumerate().map(|(number, ((side, who, means), marks))| Lane {
                label: format!("{who}: {means}").chars().take(LONGEST_LABEL).collect(),
                side,
                y: lane_at(number),
                marks,
            });

        // The same fight, stopped after each turn.
        let stops = (0..=turns).step_by(turns.div_ceil(MOST_READINGS).max(1) as usize);
        let stops = Vec::from_iter(
            stops.map(|turn| matchup.fight(turn).fight(seed)).chain([result.clone()]),
        );
        let health =
            [(Side::A, 0..first_of_b), (Side::B, first_of_b..names.len())].map(|(side, own)| {
                String::from_iter(stops.iter().map(|stop| {
                    let share = f64::from(
                        stop.health[own.clone()].iter().sum::<f32>() / matchup.health(side),
                    );
                    format!(
                        "{},{:.1} ",
                        x(stop.action_points as f64),
                        TOP + HEALTH_HEIGHT * (1.0 - share.min(1.0))
                    )
                }))
            });
        let seconds = matchup.seconds(length);
        let unit = 10_f64.powf((seconds / 2.0).log10().floor());
        let ticks = (0..).map(|count| f64::from(count) * unit).take_while(|&it| it <= seconds);
        let winner =
            result.winner.map_or("A draw".to_owned(), |side| format!("Side {side:?} wins"));
        Self {
            caption: format!("{winner} after {seconds:.1} s: {}.", fate(result.ending)),
            health,
            lanes: lanes.collect(),
            ticks: ticks.map(|it| (x(it / seconds * length), short(it))).collect(),
            bottom,
        }
    }
}
