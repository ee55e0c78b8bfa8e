//! Medicine and the hospital.

use super::{Pain, PainRules, PainStage};
use crate::{
    authored::Modifier,
    base::{NameList, Refusal, Tunable, derives::*},
};

tunable! {
    /// What one dose does. No medicine moves the thresholds.
    ///
    /// ```
    /// # use mettle_rules::pain::*;
    /// let mut pain = Pain::new(50.0);
    /// assert_eq!(Medicine::painkiller().give(&mut pain, &PainRules::default()), Ok(30.0));
    /// ```
    pub struct Medicine {
        /// The Pain that it removes at once.
        pub relief: f32 = 0.0, 0.0..=1e6, "%";
        /// Added to sensitivity while it lasts.
        pub sensitivity: f32 = 0.0, -100.0..=100.0, "";
        /// Whether it forces wakefulness while it lasts.
        pub wakefulness: bool = false;
        /// How long its sensitivity and wakefulness last.
        pub turns: u32 = 0, 0..=1_000_000, "turns";
        /// The weight of a dose.
        pub weight: u32 = 50, 0..=1_000_000, "g";
    } with {
        /// Its name, which is also the source of its modifier.
        pub name: String,
        /// The effects that a dose starts. With any, the patient needs no `Pain`.
        pub effects: NameList,
    }
}

impl Medicine {
    /// A medicine that does nothing until a field is set.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// "painkiller": removes 30 Pain.
    pub fn painkiller() -> Self {
        Self { relief: 30.0, ..Self::named("painkiller") }
    }

    /// "analgesic": takes 0.5 off sensitivity for 20 turns.
    pub fn analgesic() -> Self {
        Self { sensitivity: -0.5, turns: 20, ..Self::named("analgesic") }
    }

    /// "stimulant": forces wakefulness for 10 turns.
    pub fn stimulant() -> Self {
        Self { wakefulness: true, turns: 10, ..Self::named("stimulant") }
    }

    /// Gives a dose to `patient`, and returns the Pain that it removed, in per cent. It does
    /// not start the medicine's `effects`, as the request `Treat` does.
    pub fn give(&self, patient: &mut Pain, rules: &PainRules) -> Result<f32, Refusal> {
        if !self.is_sensible() {
            return Err(Refusal::SenselessValue);
        }
        if self.has_modifier() {
            patient.add_modifier(Modifier {
                sensitivity: self.sensitivity,
                wakefulness: self.wakefulness,
                ..Modifier::timed(&self.name, self.turns)
            })?;
        }
        let relieved = patient.relieve(self.relief);
        if self.rouses() {
            patient.rouse(rules);
        }
        Ok(relieved)
    }

    /// Whether a dose would wake `patient` from a blackout.
    pub fn would_wake(&self, patient: &Pain, rules: &PainRules) -> bool {
        let mut trial = patient.clone();
        patient.is_blacked_out()
            && self.rouses()
            && self.give(&mut trial, rules).is_ok()
            && trial.stage_by_numbers(rules) < PainStage::Blackout
    }

    /// Refuses a dose that only relieves Pain, for a patient who has none.
    pub(crate) fn is_needed_by(&self, patient: Option<&Pain>) -> Result<(), Refusal> {
        let only_relieves = self.relief > 0.0 && self.effects.is_empty() && !self.has_modifier();
        let is_well = patient.is_some_and(|pain| pain.level() <= 0.0 && !pain.is_blacked_out());
        if only_relieves && is_well { Err(Refusal::NothingToTreat) } else { Ok(()) }
    }

    pub(crate) fn has_modifier(&self) -> bool {
        self.turns > 0 && (self.sensitivity != 0.0 || self.wakefulness)
    }

    fn rouses(&self) -> bool {
        self.relief > 0.0 || (self.wakefulness && self.turns > 0)
    }
}

/// What a hospital did and charged.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bill {
    /// The Pain removed, in per cent.
    pub relief: f32,
    /// The fee, in whole coins, rounded up.
    pub fee: u64,
}

impl Pain {
    /// Removes as much Pain as `money` pays for at a hospital. The caller takes the fee.
    pub fn treat_in_hospital(&mut self, money: u64, rules: &PainRules) -> Result<Bill, Refusal> {
        if self.level() <= 0.0 && !self.is_held_down() {
            return Err(Refusal::NothingToTreat);
        }
        let whole_fee = libm::ceilf(self.level() * rules.hospital_fee) as u64;
        let (relief, fee) = match money {
            _ if money >= whole_fee => (self.level(), whole_fee),
            0 => return Err(Refusal::NoMoney),
            _ => (money as f32 / rules.hospital_fee, money),
        };
        let relief = self.relieve(relief);
        self.rouse(rules);
        Ok(Bill { relief, fee })
    }

    /// Treatment, unlike natural healing, gets the defeated back on their feet.
    fn rouse(&mut self, rules: &PainRules) {
        if self.stage_by_numbers(rules) < PainStage::Blackout {
            self.release();
        }
    }
}
