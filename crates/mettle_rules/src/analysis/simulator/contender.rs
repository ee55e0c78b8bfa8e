//! One fighter during a fight. Each method is its part of one stage of a game's tick.

use std::{borrow::Cow, time::Duration};

use super::{Ending, MovePicker};
use crate::{
    authored::{Actor, DamageType, Deed, Definitions, Effects, Training, Wounds},
    base::{BodyPart, Generator, Limb, NameList},
    combat::{
        Bearer, Combatant, Cooldowns, EffectEvent, Fighter, FighterSpec, Guard, GuardTimer,
        LONGEST_COMBO, Mind, Poise, Resting, RuleSet, Shock, Stagger, Stamina, Standing,
        SwingOrder, Timeline, TurnSpan, end_turn,
    },
    life::{
        Amount, Fatigue, Health, Nutrition, Pain, Quen, Settled, Victim, Ward, Wound, Wounded,
        meet_defences, wound,
    },
    sheet::CombatSheet,
};

/// A macro, since a method would borrow all of the contender.
macro_rules! standing {
    ($contender:expr) => {
        Standing {
            health: Some(&$contender.health),
            pain: $contender.pain.as_ref(),
            effects: $contender.effects.as_ref(),
            stagger: Some(&$contender.stagger),
            guard: $contender.guard.as_ref(),
            guard_timer: Some(&$contender.guard_timer),
            ..Standing::default()
        }
    };
}

mod moves;

/// A fighter as it enters each fight, with its senseless values clamped.
#[derive(Clone, Debug)]
pub(super) struct Entrant {
    spec: FighterSpec,
    sheet: CombatSheet,
    /// Whether what it can pick, or when that can start, changes between its blows.
    is_restless: bool,
}

impl Entrant {
    pub fn new(rules: &RuleSet, spec: &FighterSpec) -> Self {
        let spec = spec.repaired().started(rules).into_owned();
        let find = |name| spec.definitions.move_called(name);
        let combo = |name| std::iter::successors(find(name), |way| find(way.then?));
        let combos = spec.moves.iter().map(combo);
        let is_restless = (combos.flat_map(|it| it.take(LONGEST_COMBO as usize))).any(|way| {
            way.cooldown > 0.0 || way.cancel_from.is_some() || way.does != [Deed::Strike]
        });
        let is_restless = is_restless && spec.tactics.is_none();
        Self { sheet: spec.sheet(rules), is_restless, spec }
    }
}

pub(super) struct Contender<'a> {
    rules: &'a RuleSet,
    pub definitions: &'a Definitions,
    // Borrowed until an item breaks or a level is gained, which most fights never see.
    pub spec: Cow<'a, FighterSpec>,
    pub sheet: Cow<'a, CombatSheet>,
    pub dice: Generator,
    picker: MovePicker,
    /// What plays it in place of that, if it has tactics.
    pub mind: Option<Mind>,
    /// The move that its tactics ask for in this tick.
    order: Option<SwingOrder>,
    pub timeline: Option<Timeline>,
    /// Whether it could not begin a move, and nothing has changed since.
    is_stuck: bool,
    is_restless: bool,
    cooldowns: Cooldowns,
    fighter: Fighter,
    pub stamina: Stamina,
    pub health: Health,
    pub pain: Option<Pain>,
    nutrition: Option<Nutrition>,
    fatigue: Option<Fatigue>,
    quen: Option<Quen>,
    training: Option<Training>,
    wounds: Option<Wounds>,
    effects: Option<Effects>,
    has_timed_items: bool,
    guard: Option<Guard>,
    guard_timer: GuardTimer,
    poise: Option<Poise>,
    stagger: Stagger,
    /// What its effects have done that has not been told yet.
    pub events: Vec<EffectEvent>,
    /// Whether a level or a breakage calls for a new sheet, which a game makes in the next tick.
    pub outdated: bool,
    /// Whether a limb or an effect calls for one, which a game makes after that stage.
    reshaped: bool,
    /// What has put it out of the fight.
    pub down: Option<Ending>,
}

impl<'a> Contender<'a> {
    pub fn new(
        rules: &'a RuleSet,
        Entrant { spec, sheet, is_restless }: &'a Entrant,
        seed: u64,
    ) -> Self {
        let mut on_items = spec.equipment.iter().flat_map(|item| &item.gear.effects);
        let mut new = Self {
            rules,
            definitions: &spec.definitions,
            spec: Cow::Borrowed(spec),
            sheet: Cow::Borrowed(sheet),
            dice: Generator::new(seed),
            picker: MovePicker::new(&spec.moves, seed),
            mind: spec.tactics.map(|_| Mind::new(seed, 0.0)),
            order: None,
            timeline: None,
            is_stuck: false,
            is_restless: *is_restless,
            cooldowns: Cooldowns::default(),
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
            has_timed_items: on_items.any(|effects| effects.due_in().is_some()),
            guard: spec.guard,
            guard_timer: GuardTimer::default(),
            poise: spec.poise.clone(),
            stagger: Stagger::default(),
            events: Vec::new(),
            outdated: false,
            reshaped: false,
            down: None,
        };
        new.guard_timer.follow(spec.guard.as_ref(), Duration::ZERO, &rules.real_time);
        new.settle();
        new
    }

    /// The nanoseconds that can pass before anything happens to it.
    pub fn due_in(&self) -> u64 {
        let acts_in = match &self.timeline {
            _ if self.outdated => 0,
            _ if self.down.is_some() => u64::MAX,
            _ if self.is_restless => 0,
            Some(timeline) => timeline.due_in(&standing!(self)),
            None if self.mind.is_some() => u64::MAX,
            None if self.stagger.is_staggered() => self.stagger.left,
            None if self.is_stuck => u64::MAX,
            None => 0,
        };
        let mind = self.mind.as_ref().filter(|_| self.down.is_none());
        let acts_in = mind.map_or(acts_in, |mind| mind.due_in().min(acts_in));
        let items = self.spec.equipment.iter().filter(|_| self.has_timed_items);
        let effects = self.effects.iter().chain(items.flat_map(|item| &item.gear.effects));
        effects.filter_map(Effects::due_in).fold(acts_in, u64::min)
    }

    /// Lets `ticks` pass in which nothing is due.
    pub fn skip(&mut self, ticks: u32, tick: Duration, span: &TurnSpan) {
        if let Some(timeline) = &mut self.timeline {
            timeline.skip(tick * ticks);
        }
        self.mind.iter_mut().for_each(|mind| mind.pass(tick * ticks));
        self.pass_time(ticks, tick);
        self.rest(tick * ticks, span);
    }

    /// It as one side of an attack, with the other at this `bearing` from its front, and its dice.
    pub fn combatant(&mut self, bearing: f32) -> (Combatant<'_>, &mut Generator) {
        let RuleSet { pain, real_time, .. } = self.rules;
        let mut stance = self.sighting(bearing).standing.stance(pain, real_time, || Some(bearing));
        stance.sees_opponent = bearing <= real_time.field_of_view / 2.0;
        let mut combatant =
            Combatant::new(&self.sheet, &mut self.fighter, &mut self.stamina, stance);
        combatant.training = self.training.as_mut();
        (combatant, &mut self.dice)
    }

    /// Lets time pass for its guard, cooldowns, poise, stagger and effects.
    pub fn pass_time(&mut self, ticks: u32, tick: Duration) {
        let (time, rules) = (tick * ticks, &self.rules.real_time);
        if self.guard_timer.is_running() {
            self.guard_timer.follow(self.guard.as_ref(), time, rules);
        }
        self.cooldowns.pass(time);
        if let Some(poise) = self.poise.as_mut().filter(|poise| !poise.is_full()) {
            poise.pass_ticks(ticks.into(), tick, rules);
        }
        if !self.stagger.is_over() && self.stagger.pass(time) {
            self.is_stuck = false;
        }
        if self.effects.as_mut().is_some_and(|effects| effects.pass(time)) {
            self.bear(self.definitions, |bearer| bearer.update());
        }
        if self.has_timed_items {
            self.age_items(time);
        }
    }

    fn age_items(&mut self, time: Duration) {
        let (rules, unheeded) = (&self.rules.real_time, &mut Vec::new());
        for effects in self.spec.to_mut().equipment.iter_mut().flat_map(|it| &mut it.gear.effects) {
            if effects.pass(time) {
                let mut bearer = Bearer::new(effects, self.definitions, rules, unheeded);
                bearer.update();
                self.reshaped |= bearer.sheet_outdated;
            }
        }
    }

    /// Operates on its effects, and gives the healing that is due. Their harm waits in `events`.
    fn bear(&mut self, definitions: &Definitions, operation: impl FnOnce(&mut Bearer)) {
        let (effects, rules) = (self.effects.get_or_insert_default(), &self.rules.real_time);
        let before = self.events.len();
        let mut bearer = Bearer::new(effects, definitions, rules, &mut self.events);
        bearer.health = Some(&mut self.health);
        bearer.pain = self.pain.as_mut();
        bearer.sheet = Some(&self.sheet);
        operation(&mut bearer);
        self.reshaped |= bearer.sheet_outdated;
        for index in before..self.events.len() {
            if let EffectEvent::Heals { points, .. } = self.events[index] {
                let healed = self.victim().heal(points, false);
                self.reshaped |= healed.is_ok_and(|healed| !healed.limbs.is_empty());
            }
        }
        self.is_stuck = false;
        self.settle();
    }

    /// Takes a strike's damage through the shield to Health and Pain.
    pub fn suffer(&mut self, points: f32, part: Option<BodyPart>) -> Wounded {
        let RuleSet { quen, falls, .. } = self.rules;
        let (shield, health) = (self.quen.as_mut(), Some(&self.health));
        let met = meet_defences(Amount::Points(points), 1.0, shield, health, quen, falls);
        self.take(Wound::new(met.passed, part))
    }

    /// Takes an effect's harm through resistances, and past the shield.
    pub fn suffer_effect(&mut self, points: f32, damage_type: DamageType) {
        let RuleSet { quen, falls, .. } = self.rules;
        let factor = Ward::new(Some(&self.sheet), None, None).factor(damage_type, None);
        let met = meet_defences(Amount::Points(points), factor, None, None, quen, falls);
        self.take(Wound::new(met.passed, None));
    }

    fn take(&mut self, dealt: Wound) -> Wounded {
        let done = wound(&self.rules.pain, dealt, &mut self.victim()).unwrap_or_default();
        self.note(done.settled);
        self.reshaped |= done.limb.is_some();
        if let Some(hand) = done.limb.and_then(|change| change.drops) {
            self.spec.to_mut().equipment.retain(|equipped| equipped.slot != hand);
        }
        if done.settled.died.is_some() && self.effects.is_some() {
            self.bear(self.definitions, |bearer| bearer.update());
        }
        done
    }

    /// Says whether the shock staggers it, which ends its move.
    pub fn shake(&mut self, shock: Shock) -> bool {
        let (poise, rules) = (self.poise.as_mut(), &self.rules.real_time);
        let is_unstoppable = self.timeline.as_ref().is_some_and(Timeline::is_unstoppable);
        let is_felt = !(is_unstoppable && matches!(shock, Shock::Wound(_)));
        let staggered = is_felt && !self.health.is_dead() && self.stagger.take(shock, poise, rules);
        if staggered {
            self.timeline = None;
        }
        staggered
    }

    /// Starts the effects of a wound, which are among its `attacker`'s definitions.
    pub fn catch(&mut self, on_wound: NameList, lost: f32, attacker: (usize, &Definitions)) {
        let source = Some(Actor(attacker.0 as u64));
        self.bear(attacker.1, |bearer| bearer.catch(on_wound, lost, source));
    }

    /// Lets time pass for its stamina and its shield, and ends the turns that are due.
    pub fn rest(&mut self, time: Duration, span: &TurnSpan) {
        span.recover_stamina(&self.rules.melee, &self.sheet, &mut self.stamina);
        if let Some(quen) = &mut self.quen {
            quen.pass(time);
        }
        for _ in 0..span.ended {
            let mut victim =
                Victim::new(Some(&mut self.health), self.pain.as_mut(), Some(&self.sheet));
            let resting = Resting {
                fighter: Some(&mut self.fighter),
                stamina: Some(&mut self.stamina),
                nutrition: self.nutrition.as_mut(),
                fatigue: self.fatigue.as_mut(),
                quen: self.quen.as_mut(),
                effects: self.effects.as_mut(),
                asleep: false,
            };
            let done = end_turn(&self.rules.melee, &self.rules.pain, &mut victim, resting);
            self.note(done.settled);
        }
    }

    /// Makes its sheet anew if a limb or an effect has changed.
    pub fn reshape(&mut self) {
        if self.reshaped {
            self.refresh();
        }
    }

    pub fn refresh(&mut self) {
        for &limb in Limb::HUMANOID.iter().filter(|&&limb| self.fighter.just_broke[limb]) {
            let equipment = self.spec.to_mut().equipment.iter_mut();
            for held in equipment.filter(|equipped| equipped.slot == limb.hand()) {
                held.gear.item.broken = true;
            }
        }
        if self.effects.is_some() {
            let worn = self.spec.sheet_inputs(self.rules).worn_effects(&self.rules.melee);
            self.bear(self.definitions, |bearer| bearer.follow(&worn));
        }
        let mut inputs = self.spec.sheet_inputs(self.rules);
        inputs.effects = self.effects.as_ref();
        inputs.training = self.training.as_ref();
        inputs.wounds = self.wounds.as_ref();
        let sheet = CombatSheet::new(&self.rules.melee, &inputs);
        sheet.apply_to(&mut self.fighter, &mut self.stamina, &mut self.spec.burden.clone());
        self.sheet = Cow::Owned(sheet);
        (self.outdated, self.reshaped, self.is_stuck) = (false, false, false);
    }

    fn victim(&mut self) -> Victim<'_> {
        let victim = Victim::new(Some(&mut self.health), self.pain.as_mut(), Some(&self.sheet));
        Victim { wounds: self.wounds.as_mut(), ..victim }
    }

    fn settle(&mut self) {
        let rules = self.rules;
        let settled = self.victim().settle(&rules.pain);
        self.note(settled);
    }

    fn note(&mut self, settled: Settled) {
        if let Some(cause) = settled.died {
            self.down = Some(Ending::Death(cause));
        } else if self.down.is_none() && self.pain.as_ref().is_some_and(Pain::is_blacked_out) {
            self.down = Some(Ending::Blackout);
        }
    }
}
