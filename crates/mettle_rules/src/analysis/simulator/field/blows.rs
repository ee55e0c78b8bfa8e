//! From the moves of one tick to its strikes and blasts.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::Field;
use crate::{
    analysis::{GroupAttack, GroupEvent},
    authored::{BlastKind, Deed},
    base::Name,
    combat::{
        AttackOptions, BlastHit, Moment, Outcome, Situation, SwingShape, Timeline, resolve_attack,
    },
};

/// A move that lands in this tick, or that is still active.
pub(super) struct Landing {
    serial: u64,
    attacker: usize,
    options: AttackOptions,
    moment: Moment,
    does: SmallVec<[Deed; 1]>,
    toward: Option<Vec3>,
}

/// One whom a blast has met in this tick.
pub(super) struct Blasted {
    pub attacker: usize,
    pub target: usize,
    pub kind: BlastKind,
    pub name: Name,
    pub hit: BlastHit,
}

impl Field<'_> {
    pub(super) fn swing(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        for attacker in (0..self.all.len()).filter(|&number| self.standing[number]) {
            let spot = self.spots.get(attacker).filter(|_| self.all[attacker].mind.is_some());
            let tell = |timeline: &mut Timeline, moment| {
                let does = match (moment, spot) {
                    (Moment::Lands, _) => {
                        timeline.way().map_or(&[Deed::Strike][..], |way| &way.does)
                    }
                    (Moment::Lingers, Some(_)) => &[Deed::Strike],
                    _ => return,
                };
                let does = SmallVec::from_slice(does);
                if let Some(spot) = spot.filter(|_| moment == Moment::Lands) {
                    timeline.set_out(Vec3::new(spot.facing.x, 0.0, spot.facing.y), Vec3::Y, Some);
                }
                let (serial, options, toward) =
                    (timeline.serial, *timeline.options(), timeline.toward());
                self.landings.push(Landing { serial, attacker, options, moment, does, toward });
            };
            self.all[attacker].swing(self.tick, &mut self.moves_begun, tell);
        }
        self.landings.sort_by_key(|landing| landing.serial);
        for index in 0..self.landings.len() {
            let Landing { attacker: fighter, options, ref does, .. } = self.landings[index];
            if let Some(with_move) = options.with_move.filter(|_| !does.contains(&Deed::Strike)) {
                let (tick, at) = (self.ticks, self.action_points());
                watch(GroupEvent::Moved { fighter, tick, at, with_move });
            }
            does.iter().for_each(|&deed| self.all[fighter].perform(deed, fighter));
            self.all[fighter].reshape();
        }
    }

    /// Rolls all the blows of this tick, and sets off its blasts, before any of them does harm.
    pub(super) fn strike(&mut self) {
        if self.landings.is_empty() && self.shots.is_empty() {
            return;
        }
        let landings = std::mem::take(&mut self.landings);
        for landing in landings.iter().filter(|landing| landing.does.contains(&Deed::Strike)) {
            if self.is_afoot(landing.attacker) {
                self.cleave(landing);
            } else {
                let target = self.target_of(landing.attacker);
                self.attack(landing.attacker, target, landing.options, None);
            }
        }
        self.fly_shots();
        for &Landing { attacker, ref options, ref does, toward, .. } in &landings {
            for &deed in does {
                match deed {
                    Deed::Missile(name) => self.loose(attacker, name, options, toward),
                    Deed::Blast(name) => self.burst(attacker, name, options.damage_scale),
                    _ => {}
                }
            }
        }
    }

    /// Strikes those in its arc whom it has yet to, nearest first.
    fn cleave(&mut self, &Landing { attacker, ref options, moment, .. }: &Landing) {
        if moment == Moment::Lands {
            self.spots[attacker].struck.clear();
        }
        let (one, own) = (&self.all[attacker], &self.spots[attacker]);
        let mut others = self.exposed_to(attacker).filter(|it| !own.struck.contains(it)).peekable();
        if others.peek().is_none() {
            return;
        }
        let shape = SwingShape::new(
            options,
            &one.sheet,
            &one.spec.body,
            one.definitions,
            &self.rules.real_time,
        );
        let gaps = others
            .filter_map(|other| Some((own.gap_within(&self.spots[other], shape.arc)?, other)));
        let mut reached: SmallVec<[_; 4]> =
            gaps.filter(|&(gap, _)| gap <= shape.reach + own.front).collect();
        reached.sort_by_key(|(gap, _)| gap.to_bits());
        reached.truncate(shape.targets.saturating_sub(own.struck.len()));
        let from = Some(own.place);
        for (gap, target) in reached {
            self.spots[attacker].struck.push(target);
            self.attack(attacker, target, shape.at(gap, *options), from);
        }
    }

    /// Those whom a fighter's strikes and missiles do not pass by.
    pub(super) fn exposed_to(&self, attacker: usize) -> impl Iterator<Item = usize> + use<'_> {
        let (side, allies_too) = (self.side_of(attacker), self.rules.real_time.strike_allies);
        (0..self.all.len()).filter(move |&other| {
            other != attacker && self.standing[other] && (allies_too || self.side_of(other) != side)
        })
    }

    fn burst(&mut self, attacker: usize, name: Name, scale: f32) {
        let Some(kind) = self.all[attacker].definitions.blast(name).map(|it| it.scaled(scale))
        else {
            return;
        };
        let only = (!self.is_afoot(attacker)).then(|| self.target_of(attacker));
        for target in
            (0..self.all.len()).filter(|&it| it != attacker && only.is_none_or(|only| only == it))
        {
            let gap =
                only.map_or_else(|| self.spots[attacker].gap_to(&self.spots[target]), |_| 0.0);
            let Some(hit) = self.all[target].meet(&kind, gap).filter(|_| self.standing[target])
            else {
                continue;
            };
            if !self.all[target].timeline.as_ref().is_some_and(Timeline::is_steadfast) {
                self.push(target, self.spots.get(attacker).map(|spot| spot.place), hit.push);
            }
            self.last_attack = self.turns;
            self.blasts.push(Blasted { attacker, target, kind: kind.clone(), name, hit });
        }
    }

    fn push(&mut self, target: usize, from: Option<Vec2>, speed: f32) {
        if let Some((spot, from)) = self.spots.get_mut(target).zip(from) {
            spot.gait.shove += (spot.place - from).normalize_or_zero() * speed;
        }
    }

    /// One without tactics keeps its target until that is down, and then takes the next who stands.
    pub(super) fn target_of(&mut self, attacker: usize) -> usize {
        let enemies = self.sides[self.side_of(attacker).other().index()].clone();
        let last = self.targets[attacker];
        let next = (last..enemies.end).chain(enemies).find(|&enemy| self.standing[enemy]);
        self.targets[attacker] = next.unwrap_or(last);
        self.targets[attacker]
    }

    /// Makes an attack that comes `from` a place, or else from in front. Says whether it was not dodged.
    pub(super) fn attack(
        &mut self,
        attacker: usize,
        target: usize,
        mut options: AttackOptions,
        from: Option<Vec2>,
    ) -> bool {
        let bearing = from.map_or(0.0, |from| self.spots[target].bearing_of(from));
        let Ok([one, other]) = self.all.get_disjoint_mut([attacker, target]) else { return false };
        let way = options.with_move.and_then(|name| one.definitions.move_called(name));
        if let Some(way) = way.filter(|way| !way.bonus.is_empty()) {
            let spots = from.map(|_| (&self.spots[attacker], &self.spots[target]));
            let own = one.sighting(spots.map_or(0.0, |(own, its)| own.bearing_of(its.place)));
            let distance = spots.map_or(0.0, |(own, its)| own.place.distance(its.place));
            let (foe, rules) = (other.sighting(bearing), &self.rules.real_time);
            options = options.with_bonus(way, &Situation { own, foe, distance, rules });
        }
        let mut attack = GroupAttack::new(attacker, target, &options);
        let ((mut striking, own_dice), (mut struck, its_dice)) =
            (one.combatant(0.0), other.combatant(bearing));
        let dice = if options.loosed { its_dice } else { own_dice };
        let (melee, note) = (&self.rules.melee, |strike: &_, cost| attack.add(strike, cost));
        let made = resolve_attack(melee, &options, Some(&mut striking), &mut struck, dice, note);
        let outdated = (striking.sheet_outdated, struck.sheet_outdated);
        one.outdated |= outdated.0;
        other.outdated |= outdated.1;
        if made.is_ok() {
            let from = from.or(self.spots.get(attacker).map(|spot| spot.place));
            self.push(target, from, attack.strikes().iter().map(|strike| strike.push).sum());
            self.last_attack = self.turns;
            self.attacks.push(attack);
        }
        attack.strikes().iter().any(|strike| strike.outcome != Outcome::Dodged)
    }
}
