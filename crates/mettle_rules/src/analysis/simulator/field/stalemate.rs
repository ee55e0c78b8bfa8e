//! Finding that a fight cannot end.

use super::Field;
use crate::{
    analysis::{AttackOdds, Ending, Sufferer},
    authored::Deed,
    combat::{AttackOptions, Fighter, FighterView, Stamina, Stance},
};

/// The turns without a wound after which a fight is looked into.
const PATIENCE: u32 = 30;

impl Field<'_> {
    /// Why the fight cannot end, if nobody has been wounded for long and nothing is about to change.
    pub(super) fn stalemate(&mut self) -> Option<Ending> {
        if self.turns - self.last_progress < PATIENCE {
            return None;
        }
        self.last_progress = self.turns;
        let mut standing = (0..self.all.len()).filter(|&it| self.standing[it]);
        if !standing.clone().all(|fighter| self.all[fighter].is_settled()) {
            return None;
        }
        if !standing.any(|one| self.enemies_of(one).any(|other| self.can_harm(one, other))) {
            return Some(Ending::NoHarm);
        }
        let is_out_of_touch = !self.spots.is_empty() && self.turns - self.last_attack >= PATIENCE;
        is_out_of_touch.then_some(Ending::OutOfReach)
    }

    /// Whether any of its moves could ever wound the other, or could change that.
    fn can_harm(&self, attacker: usize, target: usize) -> bool {
        let (one, other, rules) = (&self.all[attacker], &self.all[target], self.rules);
        let [own, its] = [one, other].map(|it| {
            FighterView::new(&it.sheet, Fighter::default(), Stamina::default(), Stance::default())
        });
        let wounds = |options: AttackOptions| {
            let sufferer = Sufferer::new(None, None, None);
            let odds = options.prepared(one.definitions, &rules.real_time).and_then(|options| {
                AttackOdds::new(
                    &rules.melee,
                    &rules.pain,
                    &rules.quen,
                    &options,
                    Some(&own),
                    &its,
                    &sufferer,
                )
            });
            odds.is_ok_and(|odds| odds.expected_damage > 0.0)
        };
        let bursts = |name| one.definitions.blast(name).and_then(|it| other.meet(it, 0.0));
        let mut moves = one
            .spec
            .moves
            .iter()
            .filter_map(|name| Some((name, one.definitions.move_called(name)?)));
        wounds(AttackOptions::PLAIN)
            || moves.any(|(name, way)| {
                way.then.is_some()
                    || wounds(AttackOptions { with_move: Some(name), ..AttackOptions::PLAIN })
                    || way.does.iter().any(|deed| match *deed {
                        Deed::Blast(name) => bursts(name).is_some_and(|hit| hit.damage > 0.0),
                        Deed::Effect(name) => one
                            .sighting(0.0)
                            .standing
                            .effects
                            .is_none_or(|it| it.get(name).is_none()),
                        _ => false,
                    })
            })
    }
}
