//! Which moves a fight's damage comes from.

use std::collections::BTreeMap;

use mettle_rules::{duel::GroupEvent, effects::EffectEvent};

use crate::{
    matchup::Matchup,
    report::{Cell, Table, cells},
    tally::Fights,
};

/// A wound: who dealt it, with what, and the Health that it took.
pub type Dealt = (Option<usize>, &'static str, f32);

/// The attacks, blasts and harms of effects in one step of a fight. An effect has no dealer.
pub fn dealt(event: GroupEvent) -> Vec<Dealt> {
    match event {
        GroupEvent::Attacks { attacks, .. } => Vec::from_iter(attacks.iter().map(|attack| {
            let plain = if attack.strikes().iter().any(|it| it.arm.is_some() || it.weapon.is_some())
            {
                "plain attack"
            } else {
                "missile"
            };
            let lost = attack.wounds().iter().map(|wound| wound.health_lost).sum();
            (Some(attack.attacker), attack.with_move.map_or(plain, |name| name.text()), lost)
        })),
        GroupEvent::Blasted { attacker, blast, wound, .. } => {
            vec![(Some(attacker), blast.text(), wound.health_lost)]
        }
        GroupEvent::Effect { event: EffectEvent::Harms { name, points, .. }, .. } => {
            vec![(None, name.text(), points)]
        }
        _ => Vec::new(),
    }
}

pub fn table(matchup: &Matchup, fights: &Fights) -> Table {
    let (names, fight) = (
        Vec::from_iter(matchup.everyone().map(|(name, _)| name)),
        matchup.fight(fights.turn_limit),
    );
    let side_of = |fighter: usize| if fighter < matchup.fighters[0].len() { "A" } else { "B" };
    let mut sums = BTreeMap::<_, [f64; 3]>::new();
    for number in 0..fights.count {
        fight.fight_with(fights.first_seed().wrapping_add(number.into()), |event| {
            for (dealer, means, lost) in dealt(event) {
                let who = dealer.map_or(("–", "an effect, before resistances"), |it| {
                    (side_of(it), names[it])
                });
                let [tries, wounds, damage] = sums.entry((who, means)).or_default();
                *tries += 1.0;
                *wounds += f64::from(lost > 0.0);
                *damage += f64::from(lost);
            }
        });
    }
    let title = format!("Damage by move: the means of {} fights", fights.count);
    let mut table = Table::new(
        "damage",
        title,
        &["side", "who", "move", "attacks", "wounds", "damage", "share of its side's"],
    );
    for (&((side, who), means), all) in &sums {
        let whole: f64 = sums.iter().filter(|(key, _)| key.0.0 == side).map(|(_, it)| it[2]).sum();
        let [tries, wounds, damage] =
            all.map(|sum| (10.0 * sum / f64::from(fights.count)).round() / 10.0);
        table.row(cells![
            side,
            who,
            means,
            tries,
            wounds,
            damage,
            (whole > 0.0).then(|| Cell::Share(all[2] / whole))
        ]);
    }
    table
}
