//! The one view of a fighter, for a strike and for its odds.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use mettle_rules::{
    definitions::Definitions,
    melee::{CombatSheet, Fighter, FighterView, Stamina, Stance},
    pain::PainRules,
    plumbing::{Sighting, Situation, Standing},
    quen::Quen,
    refusal::Refusal,
};

use super::{Attack, CannotSee, props::PropParts};
use crate::{
    base::{Facing, Frames, LastFacing, RealTimeCopy, Spot},
    combat::swinging::Swinging,
    life::Awareness,
};

/// All that an attack reads of a fighter, and does not change.
#[derive(QueryData)]
pub(super) struct Seen {
    pub sheet: &'static CombatSheet,
    pub awareness: Awareness,
    cannot_see: Option<&'static CannotSee>,
    swing: Option<&'static Swinging>,
}

impl<'w> SeenItem<'w, '_> {
    fn standing(&self) -> Standing<'w> {
        Standing { timeline: self.swing.map(|swing| &swing.0), ..self.awareness.standing() }
    }
}

/// The rules by which an attack and its two sides are looked at.
#[derive(SystemParam)]
pub(crate) struct Viewer<'w, 's> {
    shields: Query<'w, 's, &'static Quen>,
    pub pain_rules: Res<'w, PainRules>,
    real_time: Res<'w, RealTimeCopy>,
    definitions: Res<'w, Definitions>,
}

impl Viewer<'_, '_> {
    /// Gives `attack` what its move or its missile does.
    pub(super) fn prepare(&self, attack: &mut Attack) -> Result<(), Refusal> {
        if attack.options.with_move.is_some() || attack.missile.is_some() {
            *attack = attack.prepared(&self.definitions, &self.real_time)?;
        }
        if attack.attacker == attack.target { Err(Refusal::SelfAttack) } else { Ok(()) }
    }

    /// Gives `attack` each bonus of its move that holds. A target that is no fighter meets few conditions.
    pub(super) fn add_bonus(
        &self,
        attack: &mut Attack,
        (attacker, stamina): (&SeenItem, Stamina),
        target: Option<(&SeenItem, Stamina)>,
        spot_of: impl Fn(Entity) -> Option<Spot>,
    ) {
        let Some(name) = attack.options.with_move else { return };
        let under_way = attacker.swing.filter(|swing| swing.with_move() == Some(name));
        let way = under_way.map_or_else(|| self.definitions.move_called(name), |it| it.0.way());
        let Some(way) = way.filter(|way| !way.bonus.is_empty()) else { return };
        let spots = spot_of(attack.attacker).zip(spot_of(attack.target));
        let ahead = spots.map(|(own, its)| own.bearing_of(its.place));
        let own = Sighting {
            standing: attacker.standing(),
            stamina: Some(stamina),
            quen: self.shields.get(attack.attacker).ok(),
            bearing: ahead.unwrap_or(0.0).to_degrees(),
        };
        let foe = Sighting {
            standing: target.map(|(seen, _)| seen.standing()).unwrap_or_default(),
            stamina: target.map(|(_, stamina)| stamina),
            quen: self.shields.get(attack.target).ok(),
            bearing: attack.bearing(spot_of).unwrap_or(0.0),
        };
        let distance =
            spots.map_or(0.0, |(own, its)| own.place.distance(its.place) / own.frame.units);
        let situation = Situation { own, foe, distance, rules: &self.real_time };
        attack.options = attack.options.with_bonus(way, &situation);
    }

    #[inline]
    pub(super) fn of_attacker(&self, attacker: &SeenItem, attack: &Attack) -> Stance {
        self.stance(attacker, attack.target, attack.target_unseen, || None)
    }

    /// `spot_of` gives the places from which the angle of the attack follows.
    pub(super) fn of_target(
        &self,
        target: &SeenItem,
        attack: &Attack,
        spot_of: impl Fn(Entity) -> Option<Spot>,
    ) -> Stance {
        self.stance(target, attack.attacker, attack.attacker_unseen, || attack.bearing(spot_of))
    }

    fn stance(
        &self,
        fighter: &SeenItem,
        opponent: Entity,
        is_hidden: bool,
        bearing: impl FnOnce() -> Option<f32>,
    ) -> Stance {
        let standing = fighter.standing();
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
    // Not `Transform`s or `Facing`s, which a game's system may want to change beside `Odds`.
    poses: Query<'w, 's, &'static GlobalTransform>,
    facings: Query<'w, 's, &'static LastFacing, With<Facing>>,
    frames: Res<'w, Frames>,
    pub viewer: Viewer<'w, 's>,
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
        let spot_of = |entity| {
            let facing = self.facings.get(entity).ok().map(|last| &last.0);
            Some(Spot::new(self.frames.of(entity), self.poses.get(entity).ok()?, facing))
        };
        let [attacker, target] =
            [attack.attacker, attack.target].map(|it| self.fighters.get(it).ok());
        if let Some((seen, _, stamina)) = &attacker {
            let target = target.as_ref().map(|(seen, _, stamina)| (seen, **stamina));
            self.viewer.add_bonus(&mut attack, (seen, **stamina), target, spot_of);
        }
        let attacker = attacker.map(|(seen, fighter, stamina)| {
            FighterView::new(
                seen.sheet,
                *fighter,
                *stamina,
                self.viewer.of_attacker(&seen, &attack),
            )
        });
        if let Some((seen, fighter, stamina)) = target {
            let stance = self.viewer.of_target(&seen, &attack, spot_of);
            let target = FighterView::new(seen.sheet, *fighter, *stamina, stance);
            return judge(&attack, attacker.as_ref(), &target);
        }
        let parts = self.props.get(attack.target).map_err(|_| Refusal::TargetNotFighter)?;
        judge(&attack, attacker.as_ref(), &parts.prop().view())
    }
}
