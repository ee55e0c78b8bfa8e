//! The results that a sweep can find.

use clap::ValueEnum;
use indicatif::ProgressBar;
use mettle_rules::{duel::Side, odds::StrikeOdds, refusal::Refusal};

use crate::{
    matchup::Matchup,
    tally::{Estimate, Fights},
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Measure {
    /// A's expected damage to B in a turn; exact
    DamagePerTurn,
    /// The expected damage of one attack; exact
    Damage,
    /// The expected Pain of one attack; exact
    Pain,
    /// The chance that a strike deals damage; exact
    Hit,
    /// The chance that a strike is dodged; exact
    Dodged,
    /// The chance that a strike is fully blocked; exact
    Blocked,
    /// The share of duels that A wins
    WinRate,
    /// The mean length of a duel
    Seconds,
}

impl Measure {
    /// Its name as a column.
    pub fn key(self) -> String {
        self.to_possible_value().map(|value| value.get_name().replace('-', "_")).unwrap_or_default()
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::DamagePerTurn => "damage per turn",
            Self::Damage => "damage per attack",
            Self::Pain => "Pain per attack",
            Self::Hit => "chance to hit",
            Self::Dodged => "chance to be dodged",
            Self::Blocked => "chance to be blocked",
            Self::WinRate => "win rate",
            Self::Seconds => "seconds a fight",
        }
    }

    pub fn is_share(self) -> bool {
        matches!(self, Self::Hit | Self::Dodged | Self::Blocked | Self::WinRate)
    }

    pub fn is_sampled(self) -> bool {
        matches!(self, Self::WinRate | Self::Seconds)
    }

    pub fn take(
        self,
        matchup: &Matchup,
        fights: &Fights,
        progress: &ProgressBar,
    ) -> Result<Estimate, Refusal> {
        let mean_chance = |of: fn(&StrikeOdds) -> f64| {
            let strikes = matchup.odds()?.strikes;
            Ok(Estimate::exact(strikes.iter().map(of).sum::<f64>() / strikes.len() as f64))
        };
        match self {
            Self::DamagePerTurn => Ok(Estimate::exact(matchup.odds()?.damage_per_turn)),
            Self::Damage => Ok(Estimate::exact(matchup.odds()?.expected_damage)),
            Self::Pain => Ok(Estimate::exact(matchup.odds()?.expected_pain)),
            Self::Hit => mean_chance(|strike| strike.hit),
            Self::Dodged => mean_chance(|strike| strike.dodged),
            Self::Blocked => mean_chance(|strike| strike.blocked),
            Self::WinRate => {
                let tally = fights.run(matchup, progress);
                Ok(tally.rate(tally.wins(Some(Side::A))))
            }
            Self::Seconds => {
                let length = fights.run(matchup, progress).mean_length();
                Ok(length.map(|action_points| matchup.seconds(action_points)))
            }
        }
    }
}
