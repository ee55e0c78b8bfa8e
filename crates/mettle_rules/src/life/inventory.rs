//! The least inventory that medicine, the hospital and looting need.

use super::pain::Medicine;
use crate::base::{Knobs, Name, Shapes, Validate, derives::*};

/// Something worth taking.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect), reflect(Default), type_path = "bevy_mettle")]
#[serde(default)]
#[non_exhaustive]
pub struct Valuable {
    /// What it is.
    pub name: String,
    /// Its worth, in coins.
    pub value: u64,
    /// Its weight, in grams.
    pub weight: u32,
}

impl Valuable {
    /// A valuable worth `value` coins that weighs `weight` grams.
    pub fn new(name: impl Into<String>, value: u64, weight: u32) -> Self {
        Self { name: name.into(), value, weight }
    }
}

/// Some doses of one medicine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect), reflect(Default), type_path = "bevy_mettle")]
#[serde(default)]
#[non_exhaustive]
pub struct Doses {
    /// The medicine.
    pub medicine: Medicine,
    /// How many.
    pub count: u32,
}

/// Money, valuables and medicine. Their weight counts toward burden.
///
/// ```
/// # use mettle_rules::{inventory::Inventory, pain::Medicine};
/// let bag = Inventory::new(40, 0).with_doses(Medicine::painkiller(), 2);
/// assert_eq!((bag.coins(), bag.dose_count("painkiller")), (40, 2));
/// ```
#[apply(saved_component!)]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Inventory {
    /// Coins in the backpack's pouch, which are spent and looted first.
    pub pouch: u64,
    /// Coins kept elsewhere.
    pub money: u64,
    /// Things that looters take once the money is gone.
    pub valuables: Vec<Valuable>,
    /// Medicine, in the order in which a rescuer tries it.
    pub doses: Vec<Doses>,
}

/// What one looter takes from one victim.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loot {
    /// Coins from the pouch.
    pub pouch: u64,
    /// Other coins.
    pub money: u64,
    /// Valuables, dearest first.
    pub valuables: Vec<Valuable>,
}

impl Loot {
    /// Its worth, in coins.
    pub fn value(&self) -> u64 {
        let coins = self.pouch.saturating_add(self.money);
        self.valuables.iter().fold(coins, |sum, valuable| sum.saturating_add(valuable.value))
    }
}

impl Inventory {
    /// An inventory with `pouch` coins in the pouch and `money` elsewhere.
    pub fn new(pouch: u64, money: u64) -> Self {
        Self { pouch, money, ..Self::default() }
    }

    /// The same with one more valuable.
    #[must_use]
    pub fn with_valuable(mut self, valuable: Valuable) -> Self {
        self.valuables.push(valuable);
        self
    }

    /// The same with `count` more doses.
    #[must_use]
    pub fn with_doses(mut self, medicine: Medicine, count: u32) -> Self {
        self.add_doses(medicine, count);
        self
    }

    /// Adds `count` doses.
    pub fn add_doses(&mut self, medicine: Medicine, count: u32) {
        match self.doses.iter_mut().find(|doses| doses.medicine == medicine) {
            Some(doses) => doses.count = doses.count.saturating_add(count),
            None => self.doses.push(Doses { medicine, count }),
        }
    }

    /// How many doses of the medicine called `name` there are.
    pub fn dose_count(&self, name: &str) -> u32 {
        let named = self.doses.iter().filter(|doses| doses.medicine.name == name);
        named.fold(0, |sum, doses| sum.saturating_add(doses.count))
    }

    /// The position among [`doses`](Self::doses) of the first that has any left of this medicine.
    #[doc(hidden)]
    pub fn stack_of(&self, medicine: Name) -> Option<usize> {
        let is_it = |doses: &Doses| Name::looked_up(&doses.medicine.name) == medicine;
        self.doses.iter().position(|doses| doses.count > 0 && is_it(doses))
    }

    /// All coins, in the pouch and elsewhere.
    pub fn coins(&self) -> u64 {
        self.pouch.saturating_add(self.money)
    }

    /// Takes up to `coins`, from the pouch first, and returns what it took.
    pub fn take_coins(&mut self, coins: u64) -> Loot {
        let pouch = coins.min(self.pouch);
        let money = (coins - pouch).min(self.money);
        self.pouch -= pouch;
        self.money -= money;
        Loot { pouch, money, valuables: Vec::new() }
    }

    /// The weight of everything, in grams, with coins of `coin_weight` grams each.
    pub fn weight(&self, coin_weight: f32) -> u64 {
        let valuables = self.valuables.iter().map(|valuable| u64::from(valuable.weight));
        let doses = self.doses.iter().map(|d| u64::from(d.count) * u64::from(d.medicine.weight));
        let coins = (self.coins() as f64 * f64::from(coin_weight)) as u64;
        valuables.chain(doses).fold(coins, u64::saturating_add)
    }

    /// Moves up to `greed` coins' worth from `victim` to this inventory: pouch money, then other
    /// money, then valuables from the dearest down, passing over any worth more than the greed left.
    pub fn loot(&mut self, victim: &mut Self, greed: u64) -> Loot {
        let mut loot = victim.take_coins(greed.min(u64::MAX - self.pouch));
        self.pouch += loot.value();
        let mut greed = greed - loot.value();
        let mut dearest_first: Vec<Valuable> = victim.valuables.clone();
        dearest_first.sort_by_key(|valuable| std::cmp::Reverse(valuable.value));
        for valuable in dearest_first {
            if greed == 0 || valuable.value > greed {
                continue;
            }
            greed -= valuable.value;
            if let Some(position) = victim.valuables.iter().position(|own| *own == valuable) {
                self.valuables.push(victim.valuables.remove(position));
                loot.valuables.push(valuable);
            }
        }
        loot
    }
}

impl Knobs for Inventory {}

impl Validate for Inventory {
    const SHAPES: Shapes = Shapes::TheSheet;
}
