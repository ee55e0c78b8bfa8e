//! The odds of one strike.

use smallvec::SmallVec;

use super::{
    DamageRun,
    defence::{Blockers, Defence, Toll},
    runs::Pile,
};
use crate::{
    authored::{DamageType, MeleeRules, PartChoice},
    base::{BodyPart, Limb, Name, NameList, USUAL_PARTS},
    combat::{ArmourRoll, AttackOptions, Exchange, FighterView},
    sheet::CombatSheet,
};

/// The exact odds of one strike. Every chance is from 0 to 1 and counts all strikes, so `dodged`,
/// `parried`, `blocked`, `absorbed`, `resisted` and `hit` add up to 1. Damage is that which goes on to
/// the shield and Health, after resistances and without the harm of the effects that it starts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StrikeOdds {
    /// The limb that strikes; `None` for a natural weapon, or an attack with its own values.
    pub limb: Option<Limb>,
    /// The natural weapon that strikes, if one does.
    pub weapon: Option<Name>,
    /// The chance that it is dodged.
    pub dodged: f64,
    /// The chance that it is parried, which is 0 or 1.
    pub parried: f64,
    /// The chance that blocks stop all of it, or break the attacker's item.
    pub blocked: f64,
    /// The chance that blocks stop some of it, and the rest reaches the body.
    pub partly_blocked: f64,
    /// The chance of either kind of block.
    pub any_block: f64,
    /// The chance that it reaches the body, and armour stops the rest.
    pub absorbed: f64,
    /// The chance that it gets past armour, and resistances leave nothing of it.
    pub resisted: f64,
    /// The chance that it deals damage.
    pub hit: f64,
    /// The chance that it is critical, however it ends.
    pub critical: f64,
    /// The type of its damage.
    pub damage_type: DamageType,
    /// The effects that a wound from it starts.
    pub on_wound: NameList,
    mean_damage: f64,
    max_damage: u32,
    pub(super) defence: Defence,
    /// In the order of the target's plan.
    parts: SmallVec<[PartOdds; USUAL_PARTS]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct PartOdds {
    part: BodyPart,
    /// The chance that a strike which reaches the body takes it.
    chance: f64,
    armour: ArmourRoll,
    /// What resistances multiply the damage by.
    factor: f64,
}

impl StrikeOdds {
    /// The odds of a strike with `limb`, or with the options' own values or natural weapon if that or
    /// the attacker is `None`.
    ///
    /// It does not ask whether the attack would be refused; [`AttackOdds`](super::AttackOdds) does.
    pub fn new(
        rules: &MeleeRules,
        options: &AttackOptions,
        limb: Option<Limb>,
        attacker: Option<&FighterView>,
        target: &FighterView,
    ) -> Self {
        let (attacker, parried) = (options.present(attacker), options.is_parried(&target.stance));
        let exchange = Exchange::new(rules, options, limb, attacker, target);
        let defence = if parried {
            Defence::default()
        } else {
            Defence::new(rules, &exchange, attacker.zip(limb), target)
        };
        let blocked: f64 = defence.blocked.iter().sum();
        let slowed = defence.arrivals.iter().filter(|it| it.toll.blockers != Blockers::Neither);
        let partly_blocked = slowed.fold(0.0, |sum, arrival| sum + arrival.chance);
        let weapon =
            attacker.filter(|_| limb.is_none()).and_then(|it| options.named_weapon(it.sheet));
        let (damage_type, on_wound) = options.edge(limb, attacker.map(|it| it.sheet));
        let mut odds = Self {
            damage_type,
            on_wound,
            resisted: 0.0,
            parried: f64::from(u8::from(parried)),
            limb,
            weapon: weapon.map(|weapon| weapon.name),
            dodged: defence.dodged.min(1.0),
            blocked: blocked.min(1.0),
            partly_blocked: partly_blocked.min(1.0),
            any_block: (blocked + partly_blocked).min(1.0),
            absorbed: 0.0,
            hit: 0.0,
            critical: defence.critical,
            mean_damage: 0.0,
            max_damage: 0,
            defence,
            parts: parts(&exchange, target.sheet, damage_type),
        };
        let (mut absorbed, mut hit, mut mean, mut most) = (0.0, 0.0, 0.0, 0);
        odds.for_each_run(|run| match run.least {
            0 => absorbed += run.chance(),
            _ => (hit, mean, most) = (hit + run.chance(), mean + run.mean(), run.most.max(most)),
        });
        (odds.mean_damage, odds.max_damage) = (mean, most);
        if target.sheet.resists() {
            let harmless = std::mem::take(&mut absorbed);
            odds.for_each_run_past_armour(
                |_| 1.0,
                |_, run, _| absorbed += if run.least == 0 { run.chance() } else { 0.0 },
            );
            odds.resisted = (harmless - absorbed).clamp(0.0, 1.0);
        }
        (odds.absorbed, odds.hit) = (absorbed.min(1.0), hit.min(1.0));
        odds
    }

    /// The chance that it reaches `part`, whether armour then absorbs it or not.
    pub fn part(&self, part: BodyPart) -> f64 {
        let taken = self.parts.iter().find(|it| it.part == part).map_or(0.0, |it| it.chance);
        ((self.absorbed + self.resisted + self.hit) * taken).min(1.0)
    }

    /// Each part of the target's plan, in that plan's order, with the chance of reaching it.
    pub fn parts(&self) -> impl Iterator<Item = (BodyPart, f64)> {
        self.parts.iter().map(|it| (it.part, self.part(it.part)))
    }

    /// The mean damage, in points of Health. A strike that deals none counts as 0.
    pub fn mean_damage(&self) -> f64 {
        self.mean_damage
    }

    /// The mean of the square of damage. Less the square of the mean, it is the variance.
    pub fn mean_square_damage(&self) -> f64 {
        self.sum(DamageRun::mean_square)
    }

    /// The most damage that it can deal, in points of Health.
    pub fn max_damage(&self) -> u32 {
        self.max_damage
    }

    /// The chance that it deals exactly `damage` points.
    pub fn chance_of(&self, damage: u32) -> f64 {
        let chance = match damage {
            0 => self.dodged + self.parried + self.blocked + self.absorbed + self.resisted,
            _ => self.sum(|run| {
                if (run.least..=run.most).contains(&damage) { run.chance_each } else { 0.0 }
            }),
        };
        chance.min(1.0)
    }

    /// Every amount of damage that it can deal, as ascending runs that do not overlap. Their
    /// chances add up to 1: no damage, if that can happen, is the first run and is alone in it.
    pub fn distribution(&self) -> Vec<DamageRun> {
        let mut pile = Pile::default();
        pile.add(DamageRun::single(0, self.chance_of(0)));
        self.for_each_run(|run| {
            if run.least > 0 {
                pile.add(run);
            }
        });
        pile.into_runs()
    }

    fn sum(&self, term: impl Fn(&DamageRun) -> f64) -> f64 {
        let mut sum = 0.0;
        self.for_each_run(|run| sum += term(&run));
        sum
    }

    fn for_each_run(&self, mut visit: impl FnMut(DamageRun)) {
        self.for_each_weighted_run(|_| 1.0, |_, run| visit(run));
    }

    /// Visits the damage of all strikes that reach the body, each part's chance multiplied by the
    /// weight at its position. The runs overlap, and 0 shares none with other amounts.
    pub(super) fn for_each_weighted_run(
        &self,
        weight_at: impl Fn(usize) -> f64,
        mut visit: impl FnMut(Toll, DamageRun),
    ) {
        self.for_each_run_past_armour(weight_at, |toll, run, factor| {
            if factor == 1.0 {
                visit(toll, run);
            } else {
                run.resist(factor, |left| visit(toll, left));
            }
        });
    }

    /// The same before resistances, each run with their factor.
    fn for_each_run_past_armour(
        &self,
        weight_at: impl Fn(usize) -> f64,
        mut visit: impl FnMut(Toll, DamageRun, f64),
    ) {
        for (index, &PartOdds { armour, factor, .. }) in self.parts.iter().enumerate() {
            // Parts under the same protection go together, with the first of them.
            let is_alike = |other: &PartOdds| (other.armour, other.factor) == (armour, factor);
            if self.parts[..index].iter().any(is_alike) {
                continue;
            }
            let alike = self.parts.iter().enumerate().filter(|(_, other)| is_alike(other));
            let weight: f64 = alike.map(|(position, part)| part.chance * weight_at(position)).sum();
            if weight <= 0.0 {
                continue;
            }
            let each_face = weight / armour.sides as f64;
            for arrival in &self.defence.arrivals {
                let chance_each = arrival.chance * each_face;
                // Each face stops one point more than the last, until nothing gets through.
                let most = armour.through(arrival.left, 0);
                if most > 0 {
                    let least = armour.through(arrival.left, armour.sides - 1).max(1);
                    visit(arrival.toll, DamageRun { least, most, chance_each }, factor);
                }
                if let faces @ 1.. = armour.sides.saturating_sub(most.into()) {
                    let chance = chance_each * faces as f64;
                    visit(arrival.toll, DamageRun::single(arrival.if_absorbed, chance), factor);
                }
            }
        }
    }
}

fn parts(
    exchange: &Exchange,
    sheet: &CombatSheet,
    damage_type: DamageType,
) -> SmallVec<[PartOdds; USUAL_PARTS]> {
    let body = &sheet.body;
    let mut parts = SmallVec::<[PartOdds; USUAL_PARTS]>::new();
    for (position, organ) in body.organs().iter().enumerate() {
        let armour = exchange.armour_roll(body.at(position).resistance);
        let factor = sheet.resistances_at(Some(position)).factor(damage_type);
        parts.push(PartOdds { part: organ.part, chance: 0.0, armour, factor });
    }
    let mut untaken = 1.0;
    let by_volume = exchange.part_choice() == PartChoice::ByVolume;
    if exchange.aimed_part.is_none() && by_volume {
        let whole = body.whole_volume();
        for (position, volume) in body.volumes().filter(|_| whole > 0) {
            (parts[position].chance, untaken) = (volume as f64 / whole as f64, 0.0);
        }
    } else if exchange.aimed_part.is_none() {
        for position in body.order().iter().map(|&position| usize::from(position)) {
            let chance = exchange.part_chance(body.at(position), body).min(100) as f64 / 100.0;
            parts[position].chance = untaken * chance;
            untaken *= 1.0 - chance;
        }
    }
    parts[exchange.aimed_part.unwrap_or(body.core())].chance += untaken;
    parts
}
