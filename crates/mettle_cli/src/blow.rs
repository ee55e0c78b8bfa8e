//! The attack that exact results are of.

use anyhow::{Result, bail, ensure};
use mettle_rules::{
    action::Moves, duel::Side, files::Catalogue, melee::AttackOptions, names::Name,
    plumbing::did_you_mean,
};

use crate::{
    matchup::{Matchup, Opening},
    measure::Measure,
};

#[derive(clap::Args, Clone)]
pub struct Blow {
    /// The natural weapon that A strikes with, such as kick
    #[arg(long, value_name = "WEAPON")]
    with: Option<String>,
    /// The move that A makes, such as heavy. In fights, it makes no other
    #[arg(long = "move", value_name = "MOVE")]
    with_move: Option<String>,
    /// The missile that A looses
    #[arg(long, conflicts_with_all = ["with", "with_move"])]
    missile: Option<String>,
    #[command(flatten)]
    opening: Opening,
}

impl Blow {
    /// Has A attack so.
    pub fn apply(&self, matchup: &mut Matchup, catalogue: &Catalogue) -> Result<()> {
        self.with.iter().try_for_each(|weapon| check_has(matchup, weapon))?;
        let mut options = AttackOptions::default();
        if let Some(name) = &self.missile {
            options = catalogue.missile(name)?.options();
        }
        if let Some(name) = &self.with_move {
            catalogue.move_called(name)?;
            options.with_move = Some(Name::new(name));
            matchup.fighters[0].iter_mut().for_each(|it| it.moves = Moves::new([name.as_str()]));
        }
        options.weapon = self.with.as_deref().map(Name::new);
        matchup.blow = (options, self.opening);
        Ok(())
    }

    /// Refuses what whole fights would leave out.
    pub fn check(&self, measure: Measure) -> Result<()> {
        let is_of_one_attack =
            self.with.is_some() || self.missile.is_some() || self.opening != Opening::default();
        ensure!(
            !(measure.is_sampled() && is_of_one_attack),
            "--with, --missile, --behind and --staggered are for exact results; in fights, give a --move"
        );
        Ok(())
    }
}

fn check_has(matchup: &Matchup, weapon: &str) -> Result<()> {
    let (attacker, sheet) = (&matchup.sides[0][0], matchup.first(Side::A).sheet(&matchup.rules));
    let known = Vec::from_iter(sheet.natural_weapons().iter().map(|it| it.name.text()));
    if !known.contains(&weapon) {
        let hint = did_you_mean(weapon, known.iter().copied(), '"');
        bail!("{attacker:?} has no natural weapon {weapon:?}{hint}; it has {known:?}");
    }
    Ok(())
}
