//! From the moves of one tick to its strikes and blasts.

use smallvec::SmallVec;

use super::Field;
use crate::{
    analysis::{GroupAttack, GroupEvent},
    authored::{BlastKind, Deed},
    base::Name,
    combat::{AttackOptions, BlastHit, Moment, Situation, Timeline, resolve_attack},
};

/// A move that lands in this tick.
pub(super) struct Landing {
    serial: u64,
    attacker: usize,
    options: AttackOptions,
    does: SmallVec<[Deed; 1]>,
}

/// A missile in flight. It arrives in the tick after it was loosed.
pub(super) struct Shot {
    shooter: usize,
    options: AttackOptions,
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
            let tell = |timeline: &mut Timeline, moment| {
                if moment == Moment::Lands {
                    let (serial, options) = (timeline.serial, *timeline.options());
                    let does = timeline.way().map_or(&[Deed::Strike][..], |way| &way.does).into();
                    self.landings.push(Landing { serial, attacker, options, does });
                }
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
            let target = self.target_of(landing.attacker);
            self.attack(landing.attacker, target, landing.options);
        }
        for Shot { shooter, options } in std::mem::take(&mut self.shots) {
            let target = self.target_of(shooter);
            self.attack(shooter, target, options);
        }
        for &Landing { attacker, ref options, ref does, .. } in &landings {
            does.iter().for_each(|&deed| self.let_fly(attacker, deed, options));
        }
    }

    fn let_fly(&mut self, attacker: usize, deed: Deed, options: &AttackOptions) {
        match deed {
            Deed::Missile(name) => {
                let loosed = self.all[attacker].loose(name, options);
                self.shots.extend(loosed.map(|options| Shot { shooter: attacker, options }));
            }
            Deed::Blast(name) => {
                let Some(kind) = self.all[attacker].definitions.blast(name) else { return };
                let (kind, target) = (kind.scaled(options.damage_scale), self.target_of(attacker));
                let hit = self.all[target].meet(&kind, 0.0);
                self.blasts.extend(hit.map(|hit| Blasted { attacker, target, kind, name, hit }));
            }
            _ => {}
        }
    }

    /// It keeps its target until that is down, and then takes the next who stands.
    fn target_of(&mut self, attacker: usize) -> usize {
        let enemies = self.sides[self.side_of(attacker).other().index()].clone();
        let last = self.targets[attacker];
        let next = (last..enemies.end).chain(enemies).find(|&enemy| self.standing[enemy]);
        self.targets[attacker] = next.unwrap_or(last);
        self.targets[attacker]
    }

    fn attack(&mut self, attacker: usize, target: usize, mut options: AttackOptions) {
        let Ok([one, other]) = self.all.get_disjoint_mut([attacker, target]) else { return };
        let way = options.with_move.and_then(|name| one.definitions.move_called(name));
        if let Some(way) = way.filter(|way| !way.bonus.is_empty()) {
            let (own, foe, rules) = (one.sighting(0.0), other.sighting(0.0), &self.rules.real_time);
            options = options.with_bonus(way, &Situation { own, foe, distance: 0.0, rules });
        }
        let mut attack = GroupAttack::new(attacker, target, &options);
        let ((mut striking, own_dice), (mut struck, its_dice)) =
            (one.combatant(), other.combatant());
        let dice = if options.loosed { its_dice } else { own_dice };
        let (melee, note) = (&self.rules.melee, |strike: &_, cost| attack.add(strike, cost));
        let made = resolve_attack(melee, &options, Some(&mut striking), &mut struck, dice, note);
        let outdated = (striking.sheet_outdated, struck.sheet_outdated);
        one.outdated |= outdated.0;
        other.outdated |= outdated.1;
        if made.is_ok() {
            self.attacks.push(attack);
        }
    }
}
