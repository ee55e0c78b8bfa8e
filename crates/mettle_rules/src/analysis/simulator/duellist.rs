//! One fighter's state during a fight.

use std::borrow::Cow;

use smallvec::{SmallVec, smallvec};

use super::{Ending, entrant::Entrant};
use crate::{
    authored::{Definitions, Effects, Training, Wounds},
    base::{Generator, Limb, Roll},
    combat::{
        AttackOptions, Combatant, Conditions, EffectEvent, Fighter, FighterSpec, Poise, Resting,
        RuleSet, Stagger, Stamina, Stance, Strike, end_turn, recover_stamina,
    },
    life::{
        Amount, Fatigue, Health, Nutrition, Pain, Quen, Settled, Victim, Wound, Wounded,
        meet_shield, wound,
    },
    sheet::CombatSheet,
};

pub(super) struct Duellist<'a> {
    pub rules: &'a RuleSet,
    pub definitions: &'a Definitions,
    // Borrowed until an item breaks or a level is gained, which most fights never see.
    pub spec: Cow<'a, FighterSpec>,
    pub sheet: Cow<'a, CombatSheet>,
    fighter: Fighter,
    pub stamina: Stamina,
    pub health: Health,
    pub pain: Option<Pain>,
    nutrition: Option<Nutrition>,
    fatigue: Option<Fatigue>,
    pub quen: Option<Quen>,
    training: Option<Training>,
    wounds: Option<Wounds>,
    pub effects: Option<Effects>,
    /// What its effects have done that has not been carried out yet.
    pub events: Vec<EffectEvent>,
    /// Whether its sheet should be made anew.
    pub outdated: bool,
    /// The time up to which its timers have run, in action points.
    pub clock: u64,
    /// When the first of them runs out; `NEVER` if it has none.
    pub due_at: u64,
    pub poise: Option<Poise>,
    pub stagger: Stagger,
    combos: &'a [Vec<AttackOptions>],
    /// The move under way, and those that follow it. It is empty in a plain attack.
    pub combo: &'a [AttackOptions],
    /// Picks its moves. It is apart from the dice of its strikes, which a game can replay.
    whim: Option<Generator>,
    /// What has put it out of the fight.
    pub down: Option<Ending>,
    /// When its attack lands, in action points; `NEVER` while it cannot attack.
    pub lands_at: u64,
}

pub(super) const NEVER: u64 = u64::MAX;

impl<'a> Duellist<'a> {
    pub fn new(rules: &'a RuleSet, entrant: &'a Entrant, seed: u64) -> Self {
        let Entrant { spec, sheet, combos } = entrant;
        let mut new = Self {
            rules,
            spec: Cow::Borrowed(spec),
            sheet: Cow::Borrowed(sheet),
            fighter: Fighter::default(),
            stamina: Stamina::new(sheet.max_stamina),
            health: spec.health.clone(),
            pain: spec.pain.clone(),
            nutrition: spec.nutrition.clone(),
            fatigue: spec.fatigue.clone(),
            quen: spec.quen.clone(),
            training: spec.training.clone(),
            wounds: spec.wounds.clone(),
            effects: spec.effects.clone(),
            poise: spec.poise.clone(),
            stagger: Stagger::default(),
            combos,
            combo: &[],
            whim: (!combos.is_empty()).then(|| Generator::new(!seed)),
            definitions: &spec.definitions,
            events: Vec::new(),
            outdated: false,
            clock: 0,
            due_at: NEVER,
            down: None,
            lands_at: NEVER,
        };
        let settled = new.victim().settle(&rules.pain);
        new.note(settled);
        new.begin_attack(0);
        new.set_alarm();
        new
    }

    #[inline]
    pub fn combatant(&mut self) -> Combatant<'_> {
        let (health, pain) = (Some(&self.health), self.pain.as_ref());
        let conditions =
            Conditions::default().under(self.effects.as_ref()).staggered_by(Some(&self.stagger));
        let mut stance = Stance::new(&self.rules.pain, health, pain, &conditions, false);
        stance.guard = self.spec.guard.unwrap_or_default();
        let mut combatant =
            Combatant::new(&self.sheet, &mut self.fighter, &mut self.stamina, stance);
        combatant.training = self.training.as_mut();
        combatant
    }

    #[inline]
    pub fn victim(&mut self) -> Victim<'_> {
        let victim = Victim::new(Some(&mut self.health), self.pain.as_mut(), Some(&self.sheet));
        Victim { wounds: self.wounds.as_mut(), ..victim }
    }

    #[inline]
    pub fn note(&mut self, settled: Settled) {
        if let Some(cause) = settled.died {
            self.down = Some(Ending::Death(cause));
        } else if self.down.is_none() && self.pain.as_ref().is_some_and(Pain::is_blacked_out) {
            self.down = Some(Ending::Blackout);
        }
    }

    /// In per cent; 0 for one who feels none.
    pub fn pain_level(&self) -> f32 {
        self.pain.as_ref().map_or(0.0, Pain::level)
    }

    /// The options of the attack that is under way.
    #[inline]
    pub fn options(&self) -> &'a AttackOptions {
        self.combo.first().unwrap_or(&AttackOptions::PLAIN)
    }

    #[inline]
    pub fn begin_attack(&mut self, now: u64) {
        if self.whim.is_some() {
            self.pick_move();
        }
        let cost = self.options().cost(Some(&self.combatant().view()));
        self.lands_at = cost.map_or(NEVER, |cost| now + u64::from(cost.action_points));
    }

    /// Goes on with its combo if it can, or else picks among the moves that it can make.
    fn pick_move(&mut self) {
        let (combos, rest) = (self.combos, self.combo.get(1..).unwrap_or_default());
        let view = self.combatant();
        let view = view.view();
        let can_make =
            |combo: &&[AttackOptions]| combo.first().is_some_and(|it| it.cost(Some(&view)).is_ok());
        let choices: SmallVec<[_; 8]> = match can_make(&rest) {
            true => smallvec![rest],
            false => combos.iter().map(Vec::as_slice).filter(can_make).collect(),
        };
        let picked = self.whim.as_mut().map_or(0, |whim| whim.below(choices.len().max(1) as u64));
        self.combo = choices.get(picked as usize).copied().unwrap_or_default();
    }

    /// Restores stamina that returns smoothly, as time goes `from` one moment `to` another, in action points.
    #[inline]
    pub fn breathe(&mut self, from: u64, to: u64) {
        let melee = &self.rules.melee;
        let [from, to] =
            [from, to].map(|at| at as f64 / f64::from(melee.speed.action_points_per_turn));
        recover_stamina(melee, &self.sheet, &mut self.stamina, from, to);
    }

    /// Takes a strike's damage through the shield to Health and Pain.
    #[inline]
    pub fn suffer(&mut self, strike: &Strike) -> Wounded {
        if strike.damage == 0 {
            return Wounded::default();
        }
        let (rules, harm) = (self.rules, Amount::Points(strike.damage as f32));
        let shielded =
            meet_shield(harm, self.quen.as_mut(), Some(&self.health), &rules.quen, &rules.falls);
        self.take(Wound::new(shielded.passed, strike.part))
    }

    #[inline]
    pub fn take(&mut self, dealt: Wound) -> Wounded {
        let rules = self.rules;
        let done = wound(&rules.pain, dealt, &mut self.victim()).unwrap_or_default();
        self.note(done.settled);
        self.outdated |= done.limb.is_some();
        if let Some(hand) = done.limb.and_then(|change| change.drops) {
            self.spec.to_mut().equipment.retain(|equipped| equipped.slot != hand);
        }
        done
    }

    #[inline]
    pub fn end_turn(&mut self) {
        let mut victim = Victim::new(Some(&mut self.health), self.pain.as_mut(), Some(&self.sheet));
        let resting = Resting {
            fighter: Some(&mut self.fighter),
            stamina: Some(&mut self.stamina),
            nutrition: self.nutrition.as_mut(),
            fatigue: self.fatigue.as_mut(),
            quen: self.quen.as_mut(),
            asleep: false,
        };
        let effects = end_turn(&self.rules.melee, &self.rules.pain, &mut victim, resting);
        self.note(effects.settled);
    }

    /// Makes the sheet anew after a breakage, a new level, or the change of a limb or an effect.
    #[cold]
    pub fn refresh(&mut self, now: u64) {
        for &limb in Limb::HUMANOID.iter().filter(|&&limb| self.fighter.just_broke[limb]) {
            let equipment = self.spec.to_mut().equipment.iter_mut();
            for held in equipment.filter(|equipped| equipped.slot == limb.hand()) {
                held.gear.item.broken = true;
            }
        }
        if self.effects.is_some() {
            let worn = self.spec.sheet_inputs(self.rules).worn_effects(&self.rules.melee);
            self.bear(now, self.definitions, |bearer| bearer.follow(&worn));
        }
        self.outdated = false;
        let mut inputs = self.spec.sheet_inputs(self.rules);
        inputs.effects = self.effects.as_ref();
        (inputs.training, inputs.wounds) = (self.training.as_ref(), self.wounds.as_ref());
        let sheet = CombatSheet::new(&self.rules.melee, &inputs);
        sheet.apply_to(&mut self.fighter, &mut self.stamina, &mut self.spec.burden.clone());
        self.sheet = Cow::Owned(sheet);
        if self.lands_at == NEVER {
            self.begin_attack(now);
        }
    }
}
