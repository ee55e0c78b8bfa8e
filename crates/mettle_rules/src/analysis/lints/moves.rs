//! Fields of a move that can never do anything.

use super::Lint;
use crate::authored::{Move, Phase, When};

/// A condition without its `Foe`s and `Not`s.
struct Plain<'a> {
    when: &'a When,
    of_foe: bool,
    holds: bool,
}

impl Lint {
    /// The lints in a move's own fields.
    pub fn of_move(way: &Move) -> Vec<Self> {
        let is_instant = way.seconds.active == 0.0;
        let no_length = || "it needs `seconds: (active: …)` above 0".to_owned();
        let only_active =
            |phases: &[Phase]| (is_instant && phases == [Phase::Active]).then(no_length);
        let no_hold = way.charge.damage != 1.0 && way.charge.seconds == 0.0;
        let no_strike = || "the move does not `Strike`".to_owned();
        let bonus = way.bonus.iter().find_map(|bonus| match way.strikes() {
            true => never_holds(&bonus.when).or_else(|| never_while_striking(&bonus.when)),
            false => Some(no_strike()),
        });
        let reasons = [
            ("travel", (is_instant && way.travel != 0.0).then(no_length)),
            ("invulnerable", only_active(&way.invulnerable)),
            ("unstoppable", only_active(&way.unstoppable)),
            ("charge", no_hold.then(|| "it needs `seconds` above 0".to_owned())),
            ("part", (way.part.is_some() && !way.strikes()).then(no_strike)),
            ("bonus", bonus),
            ("when", never_holds(&way.when)),
        ];
        reasons
            .into_iter()
            .filter_map(|(field, why)| Some(Self::IdleField { field, why: why? }))
            .collect()
    }
}

fn plain(when: &When) -> Plain<'_> {
    match when {
        When::Not(inner) => {
            let inner = plain(inner);
            Plain { holds: !inner.holds, ..inner }
        }
        When::Foe(inner) => {
            let inner = plain(inner);
            // The distance is the same from both.
            Plain { of_foe: !inner.of_foe && !matches!(inner.when, When::Within(_)), ..inner }
        }
        _ => Plain { when, of_foe: false, holds: true },
    }
}

/// Why these can never all hold, if they cannot.
fn never_holds(all: &[When]) -> Option<String> {
    let is_impossible = |when: &&When| {
        let Plain { when, holds, .. } = plain(when);
        holds && matches!(when, When::HealthBelow(0.0) | When::StaminaBelow(0.0))
    };
    if let Some(when) = all.iter().find(is_impossible) {
        return Some(format!("{when} never holds"));
    }
    let mut pairs = all.iter().flat_map(|one| all.iter().map(move |other| (one, other)));
    let (one, other) = pairs.find(|(one, other)| excludes(&plain(one), &plain(other)))?;
    Some(format!("{one} and {other} never hold together"))
}

/// Whether `one` holding keeps `other` from it.
fn excludes(one: &Plain, other: &Plain) -> bool {
    use When::*;
    one.holds
        && one.of_foe == other.of_foe
        && match (one.when, other.when, other.holds) {
            (In(own), In(its), true) => own != its,
            (HealthBelow(own), HealthBelow(its), false)
            | (StaminaBelow(own), StaminaBelow(its), false)
            | (Within(own), Within(its), false) => own <= its,
            (PainAbove(own), PainAbove(its), false) => own >= its,
            (own, its, holds) => own == its && !holds,
        }
}

/// The same, for one whose blow is landing.
fn never_while_striking(all: &[When]) -> Option<String> {
    let is_impossible = |when: &&When| {
        let Plain { when, of_foe, holds } = plain(when);
        holds && !of_foe && matches!(when, When::Staggered | When::In(Phase::WindUp))
    };
    let when = all.iter().find(is_impossible)?;
    Some(format!("{when} never holds of one who strikes; Foe({when}) asks it of the target"))
}
