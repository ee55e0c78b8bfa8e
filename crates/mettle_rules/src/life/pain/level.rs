//! A creature's Pain and the stage that it is in.

use super::{Fatigue, Nutrition, PainRules};
use crate::{
    authored::{ArmourClass, Modifier},
    base::{Refusal, Repair, Tunable, Validate, amount, at_least, at_most, derives::*, titled},
};

choice! {
    /// How bad Pain is, from mildest to worst.
    pub enum PainStage {
        /// No effect.
        Ok,
        /// Strikes less accurately.
        Hurt,
        /// Strikes far less accurately.
        Agony,
        /// Helpless, blind and deaf.
        Blackout,
        /// Dead of Pain.
        Death,
    }
}

tunable! {
    /// A creature's Pain. Without this component it feels none.
    ///
    /// ```
    /// # use mettle_rules::{pain::*, plumbing::Victim};
    /// let mut pain = Pain::new(75.0);
    /// Victim::new(None, Some(&mut pain), None).settle(&PainRules::default());
    /// assert_eq!(pain.stage(), PainStage::Agony);
    /// ```
    pub struct Pain: Component {
        /// How much it hurts.
        level: f32 = 0.0, 0.0..=Pain::MAX, "%";
        /// Multiplies all incoming Pain, before modifiers.
        pub sensitivity: f32 = 1.0, 0.0..=100.0, "";
        /// The armour class of its own hide, on every part.
        pub natural_class: ArmourClass = ArmourClass::Bare;
        /// Whether Pain past the death threshold leaves it blacked out instead of dead.
        pub spared: bool = false;
    } with {
        stage: PainStage,
        held_down: bool,
        blacked_out: bool,
        modifiers: Vec<Modifier>,
        /// The turns that must still end before it wakes untreated.
        out_for: u32,
    }
}

/// The levels of Pain, in per cent, at which a creature blacks out and dies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thresholds {
    /// The level at which it blacks out. Never above `death`.
    pub blackout: f32,
    /// The level at which it dies.
    pub death: f32,
}

/// A change of consciousness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consciousness {
    /// The creature blacked out.
    Lost,
    /// The creature woke.
    Regained,
}

/// A change of stage, of consciousness, or of both.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PainChange {
    /// The stage before.
    pub from: PainStage,
    /// The stage now.
    pub to: PainStage,
    /// Whether the creature blacked out or woke. Death is neither.
    pub consciousness: Option<Consciousness>,
}

impl Pain {
    const MAX: f32 = 1e9;

    /// With this many modifiers, [`add_modifier`](Self::add_modifier) refuses a new source. A file
    /// or a save with more keeps them all.
    pub const MOST_MODIFIERS: usize = 64;

    /// The source of the one modifier that stands for all of a creature's effects.
    pub const EFFECTS: &str = "active effects";

    /// A creature that starts with `level` per cent of Pain.
    pub fn new(level: f32) -> Self {
        Self { level, ..Self::default() }
    }

    /// The same with a modifier, such as a bionic. A senseless one is clamped by
    /// [`repair_modifiers`](Self::repair_modifiers).
    #[must_use]
    pub fn with_modifier(mut self, modifier: Modifier) -> Self {
        self.merge(modifier);
        self
    }

    /// How much it hurts, in per cent.
    pub fn level(&self) -> f32 {
        amount(self.level)
    }

    /// The stage that the level and thresholds give.
    pub fn stage(&self) -> PainStage {
        self.stage
    }

    /// Whether Pain has the creature helpless: it is in the blackout stage, has only just left it, or
    /// was defeated in a fight that is not over.
    pub fn is_blacked_out(&self) -> bool {
        self.blacked_out
    }

    /// Its permanent modifiers, and one that stands for all its effects. A timed one is here only
    /// until the next combat tick, and then in `Effects::modifiers`.
    pub fn modifiers(&self) -> &[Modifier] {
        &self.modifiers
    }

    /// Sensitivity with its modifiers, at least 0.
    pub fn effective_sensitivity(&self) -> f32 {
        amount(self.sensitivity + self.sum(|modifier| modifier.sensitivity))
    }

    /// Natural healing with its modifiers, in per cent a turn, at least 0.
    pub fn healing_rate(&self, rules: &PainRules) -> f32 {
        amount(rules.healing + self.sum(|modifier| modifier.healing))
    }

    /// Both thresholds with their modifiers.
    pub fn thresholds(&self, rules: &PainRules) -> Thresholds {
        let blackout = rules.blackout_threshold + self.sum(|modifier| modifier.blackout_threshold);
        let death = blackout + rules.death_margin + self.sum(|modifier| modifier.death_threshold);
        let death = at_least(death, rules.least_threshold);
        Thresholds { blackout: at_most(at_least(blackout, rules.least_threshold), death), death }
    }

    /// Adds a modifier, or extends the one from the same source. The stage follows at the next
    /// `settle`.
    pub fn add_modifier(&mut self, modifier: Modifier) -> Result<(), Refusal> {
        if !modifier.is_sensible() {
            return Err(Refusal::SenselessValue);
        }
        let is_new = || self.modifiers.iter().all(|old| old.source != modifier.source);
        if self.modifiers.len() >= Self::MOST_MODIFIERS && is_new() {
            return Err(Refusal::TooManyModifiers);
        }
        if modifier.wakefulness && modifier.turns != Some(0) {
            self.release();
        }
        self.merge(modifier);
        Ok(())
    }

    /// Removes the one of its [`modifiers`](Self::modifiers) from `source`, and returns it if there was
    /// one. `ModifyPain::remove` also ends a timed one that is running.
    pub fn remove_modifier(&mut self, source: &str) -> Option<Modifier> {
        let position = self.modifiers.iter().position(|modifier| modifier.source == source)?;
        Some(self.modifiers.remove(position))
    }

    /// [`Tunable::repair`] for each modifier.
    pub fn repair_modifiers(&mut self) -> Vec<Repair> {
        self.modifiers.iter_mut().flat_map(Tunable::repair).collect()
    }

    /// Whether it is [held down](Self::set_held_down).
    pub fn is_held_down(&self) -> bool {
        self.held_down
    }

    /// While held down, one who has blacked out stays so, however far its Pain heals.
    pub fn set_held_down(&mut self, held_down: bool) {
        self.held_down = held_down && self.blacked_out;
    }

    /// Lets it wake as soon as its Pain allows.
    pub(super) fn release(&mut self) {
        (self.held_down, self.out_for) = (false, 0);
    }

    /// Replaces the modifier that stands for all effects.
    pub(crate) fn impose(&mut self, sum: Modifier) {
        if sum == Modifier::default() {
            self.remove_modifier(Self::EFFECTS);
            return;
        }
        let was_awake =
            self.modifiers.iter().any(|it| it.wakefulness && it.source == Self::EFFECTS);
        if sum.wakefulness && !was_awake {
            self.release();
        }
        self.merge(sum.with(|sum| sum.source = Self::EFFECTS.to_owned()));
    }

    fn merge(&mut self, modifier: Modifier) {
        match self.modifiers.iter_mut().find(|old| old.source == modifier.source) {
            Some(old) => old.extend(modifier),
            None if modifier.turns == Some(0) => {}
            None => self.modifiers.push(modifier),
        }
    }

    /// Hands over the timed modifiers, to be run as effects.
    pub(crate) fn take_timed_modifiers(&mut self) -> impl Iterator<Item = Modifier> {
        self.modifiers.extract_if(.., |modifier| modifier.turns.is_some())
    }

    fn sum(&self, of: impl Fn(&Modifier) -> f32) -> f32 {
        self.modifiers.iter().map(of).sum()
    }

    pub(super) fn stage_by_numbers(&self, rules: &PainRules) -> PainStage {
        let (level, thresholds) = (self.level(), self.thresholds(rules));
        if level >= thresholds.death {
            if self.spared { PainStage::Blackout } else { PainStage::Death }
        } else if level >= thresholds.blackout {
            let forced_awake = self.modifiers.iter().any(|modifier| modifier.wakefulness);
            if forced_awake { PainStage::Agony } else { PainStage::Blackout }
        } else if level >= rules.agony_from {
            PainStage::Agony
        } else if level >= rules.hurt_from {
            PainStage::Hurt
        } else {
            PainStage::Ok
        }
    }

    #[inline(always)]
    pub(crate) fn settle(&mut self, rules: &PainRules) -> Option<PainChange> {
        let change = self.enter(self.stage_by_numbers(rules))?;
        if change.consciousness == Some(Consciousness::Lost) {
            self.out_for = rules.least_blackout_turns;
        }
        Some(change)
    }

    /// For the dead, who neither black out nor wake.
    pub(crate) fn follow_level(&mut self, rules: &PainRules) {
        self.stage = self.stage_by_numbers(rules);
    }

    fn enter(&mut self, to: PainStage) -> Option<PainChange> {
        let from = self.stage;
        if from == to && to < PainStage::Blackout && !self.blacked_out && !self.held_down {
            return None;
        }
        let blacked_out = match to {
            PainStage::Death => self.blacked_out,
            _ => to == PainStage::Blackout || self.held_down || self.out_for > 0,
        };
        let consciousness = match (self.blacked_out, blacked_out) {
            (false, true) => Some(Consciousness::Lost),
            (true, false) => Some(Consciousness::Regained),
            _ => None,
        };
        (self.stage, self.blacked_out) = (to, blacked_out);
        (from != to || consciousness.is_some()).then_some(PainChange { from, to, consciousness })
    }

    /// Adds Pain that has been through sensitivity and armour, and returns how much.
    pub(crate) fn gain(&mut self, level: f32) -> f32 {
        let gained = at_most(at_least(level, 0.0), Self::MAX);
        self.level = at_most(at_least(self.level, 0.0) + gained, Self::MAX);
        gained
    }

    /// Removes up to `level`, and returns how much.
    pub(super) fn relieve(&mut self, level: f32) -> f32 {
        let relieved = amount(level).min(self.level());
        self.level = self.level() - relieved;
        relieved
    }

    /// Removes all Pain, for one who is revived.
    pub(crate) fn clear(&mut self) -> Option<PainChange> {
        self.level = 0.0;
        self.release();
        self.enter(PainStage::Ok)
    }

    pub(crate) fn heal_naturally(
        &mut self,
        rules: &PainRules,
        nutrition: Option<&mut Nutrition>,
        fatigue: Option<&mut Fatigue>,
    ) {
        let mut healing = self.healing_rate(rules).min(self.level());
        if let Some(nutrition) = nutrition.filter(|_| rules.nutrition_per_point > 0.0) {
            healing = healing.min(amount(nutrition.current) / rules.nutrition_per_point);
            nutrition.current = amount(nutrition.current - healing * rules.nutrition_per_point);
        }
        let healed = self.relieve(healing);
        if let Some(fatigue) = fatigue {
            fatigue.change(healed * rules.fatigue_per_point);
        }
    }

    pub(crate) fn age(&mut self) {
        self.out_for = self.out_for.saturating_sub(1);
    }
}

impl Validate for Pain {
    fn rest_is_sound(&self) -> bool {
        self.modifiers.iter().all(Modifier::is_sensible)
    }

    fn mend_rest(&mut self) -> Vec<Repair> {
        titled("Modifier", self.repair_modifiers())
    }

    fn keep_progress(&mut self, live: &Self, old: Option<&Self>) {
        let Self { sensitivity, natural_class, spared, .. } = *self;
        let edited =
            std::mem::replace(self, Self { sensitivity, natural_class, spared, ..live.clone() });
        for modifier in old.into_iter().flat_map(Self::modifiers) {
            self.remove_modifier(&modifier.source);
        }
        edited.modifiers.into_iter().for_each(|modifier| self.merge(modifier));
    }
}
