//! The one view of a fighter, for a strike and for its odds.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use mettle_rules::{
    definitions::Definitions,
    melee::{CombatSheet, Fighter, FighterView, Stamina, Stance},
    pain::PainRules,
    refusal::Refusal,
};

use super::{Attack, CannotSee, props::PropParts};
use crate::{base::RealTimeCopy, life::Awareness};

/// All that an attack reads of a fighter, and does not change.
#[derive(QueryData)]
pub(super) struct Seen {
    pub sheet: &'static CombatSheet,
    awareness: Awareness,
    cannot_see: Option<&'static CannotSee>,
}

/// The rules by which an attack and its two sides are looked at.
#[derive(SystemParam)]
pub(crate) struct Viewer<'w> {
    pub pain_rules: Res<'w, PainRules>,
    real_time: Res<'w, RealTimeCopy>,
    definitions: Res<'w, Definitions>,
}

impl Viewer<'_> {
    /// Gives `attack` what its move or its missile does.
    pub(super) fn prepare(&self, attack: &mut Attack) -> Result<(), Refusal> {
        if attack.options.with_move.is_some() || attack.missile.is_some() {
            *attack = attack.prepared(&self.definitions, &self.real_time)?;
        }
        if attack.attacker == attack.target { Err(Refusal::SelfAttack) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn of_attacker(&self, attacker: &SeenItem, attack: &Attack) -> Stance {
        self.stance(attacker, attack.target, attack.target_unseen, || None)
    }

    /// `pose_of` gives the places from which the angle of the attack follows.
    pub(super) fn of_target(
        &self,
        target: &SeenItem,
        attack: &Attack,
        pose_of: impl Fn(Entity) -> Option<GlobalTransform>,
    ) -> Stance {
        self.stance(target, attack.attacker, attack.attacker_unseen, || attack.bearing(pose_of))
    }

    fn stance(
        &self,
        fighter: &SeenItem,
        opponent: Entity,
        is_hidden: bool,
        bearing: impl FnOnce() -> Option<f32>,
    ) -> Stance {
        let standing = fighter.awareness.standing();
        let mut stance = standing.stance(&self.pain_rules, &self.real_time, bearing);
        stance.sees_opponent =
            !is_hidden && fighter.cannot_see.is_none_or(|unseen| !unseen.0.contains(&opponent));
        stance
    }
}

/// Fighters as they stand now, to be looked at.
#[derive(SystemParam)]
pub(crate) struct Fighters<'w, 's> {
    fighters: Query<'w, 's, (Seen, &'static Fighter, &'static Stamina)>,
    props: Query<'w, 's, PropParts>,
    // Not `Transform`s, which a game's system may want to change beside `Odds`.
    poses: Query<'w, 's, &'static GlobalTransform>,
    pub viewer: Viewer<'w>,
}

impl Fighters<'_, '_> {
    /// Shows `judge` the attack with its move or missile, its attacker if that is a fighter, and its
    /// target.
    pub fn weigh<T>(
        &self,
        mut attack: Attack,
        judge: impl FnOnce(&Attack, Option<&FighterView>, &FighterView) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.viewer.prepare(&mut attack)?;
        let attacker = self.fighters.get(attack.attacker).ok().map(|(seen, fighter, stamina)| {
            FighterView::new(
                seen.sheet,
                *fighter,
                *stamina,
                self.viewer.of_attacker(&seen, &attack),
            )
        });
        if let Ok((seen, fighter, stamina)) = self.fighters.get(attack.target) {
            let pose_of = |entity| self.poses.get(entity).ok().copied();
            let stance = self.viewer.of_target(&seen, &attack, pose_of);
            let target = FighterView::new(seen.sheet, *fighter, *stamina, stance);
            return judge(&attack, attacker.as_ref(), &target);
        }
        let parts = self.props.get(attack.target).map_err(|_| Refusal::TargetNotFighter)?;
        judge(&attack, attacker.as_ref(), &parts.prop().view())
    }
}
