//! The results that can be swept, solved for and tested.

use std::ops::Deref;

use clap::ValueEnum;
use mettle_rules::{duel::Side, odds::StrikeOdds};

use crate::{
    matchup::Matchup,
    report::Cell,
    tally::{Estimate, Tally},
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
    /// The mean number of hits in which A kills B; exact
    HitsToKill,
    /// The share of fights that A wins
    WinRate,
    /// The mean length of a fight
    Seconds,
    /// The share of the time for which B is staggered
    Staggered,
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
            Self::HitsToKill => "hits to kill",
            Self::WinRate => "win rate",
            Self::Seconds => "seconds a fight",
            Self::Staggered => "time staggered",
        }
    }

    pub fn is_share(self) -> bool {
        matches!(self, Self::Hit | Self::Dodged | Self::Blocked | Self::WinRate | Self::Staggered)
    }

    pub fn is_sampled(self) -> bool {
        matches!(self, Self::WinRate | Self::Seconds | Self::Staggered)
    }

    pub fn cell(self, value: f64) -> Cell {
        if self.is_share() { Cell::Share(value) } else { Cell::Number(value) }
    }

    /// A result and the ends of its interval, as far as there are any.
    pub fn cells(self, found: Option<&Estimate>) -> [Cell; 3] {
        let sampled = found.filter(|_| self.is_sampled());
        [found.map(|it| it.value), sampled.map(|it| it.low), sampled.map(|it| it.high)]
            .map(|value| value.map(|it| self.cell(it)).into())
    }

    /// The result, or why there is none. Only one that is sampled looks at `tally`, which may be lazy.
    pub fn take(
        self,
        matchup: &Matchup,
        tally: &impl Deref<Target = Tally>,
    ) -> Result<Estimate, String> {
        let attack = || {
            matchup
                .attack_on(Side::A, matchup.blow.0, matchup.blow.1)
                .map_err(|refusal| refusal.to_string())
        };
        let mean_chance = |of: fn(&StrikeOdds) -> f64| {
            attack()
                .map(|it| it.odds.strikes)
                .map(|all| all.iter().map(of).sum::<f64>() / all.len() as f64)
        };
        Ok(Estimate::exact(match self {
            Self::DamagePerTurn => attack()?.odds.damage_per_turn,
            Self::Damage => attack()?.odds.expected_damage,
            Self::Pain => attack()?.odds.expected_pain,
            Self::Hit => mean_chance(|strike| strike.hit)?,
            Self::Dodged => mean_chance(|strike| strike.dodged)?,
            Self::Blocked => mean_chance(|strike| strike.blocked)?,
            Self::HitsToKill => attack()?.hits_to_kill.ok_or("no strike can deal damage")?,
            Self::WinRate => return Ok(tally.rate(tally.wins(Some(Side::A)))),
            Self::Staggered => return Ok(tally.mean(&tally.staggered)),
            Self::Seconds => return Ok(tally.mean_length().map(|it| matchup.seconds(it))),
        }))
    }
}
