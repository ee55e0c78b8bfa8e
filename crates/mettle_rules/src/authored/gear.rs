//! An item with all that is on it.

use super::{
    constants::ItemRules,
    damage::Resistances,
    effects::Effects,
    game_component::GameComponent,
    item::{Armour, Item, Weapon, WeaponClass},
};
use crate::base::{Explain, Real, derives::*};

/// A whole item as plain data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gear {
    /// Its physical figures.
    pub item: Item,
    /// How it is fought with, if it is made for that.
    pub weapon: Option<Weapon>,
    /// How it is worn, if it is made for that.
    pub armour: Option<Armour>,
    /// The resistances that it gives to the parts under it.
    #[serde(default)]
    pub resistances: Option<Resistances>,
    /// The effects that are on it, which change its own strikes.
    #[serde(default)]
    pub effects: Option<Effects>,
    /// The game's own components, from a file.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub components: Vec<GameComponent>,
}

impl Gear {
    /// An item that is fought with.
    pub fn weapon(item: Item, weapon: Weapon) -> Self {
        Self { item, weapon: Some(weapon), ..Self::default() }
    }

    /// An item that is worn.
    pub fn armour(item: Item, armour: Armour) -> Self {
        Self { item, armour: Some(armour), ..Self::default() }
    }

    /// The skill that it uses when held.
    pub fn class(&self) -> WeaponClass {
        self.view().class()
    }

    /// Whether it is a shield.
    pub fn is_shield(&self) -> bool {
        self.view().is_shield()
    }

    /// The damage that a plain human deals with it, in points of Health.
    pub fn base_damage(&self, rules: &ItemRules) -> f64 {
        self.view().base_damage(rules)
    }

    /// How well its shape blocks.
    pub fn block_modifier(&self, rules: &ItemRules) -> f64 {
        self.view().block_modifier(rules)
    }

    pub(crate) fn view(&self) -> GearView<'_> {
        GearView {
            item: &self.item,
            weapon: self.weapon.as_ref(),
            armour: self.armour.as_ref(),
            resistances: self.resistances.as_ref(),
            effects: self.effects.as_ref(),
        }
    }
}

/// The parts of a [`Gear`] that a sheet reads, wherever they are kept.
#[derive(Clone, Copy, Debug)]
pub struct GearView<'a> {
    /// Its physical figures.
    pub item: &'a Item,
    /// How it is fought with.
    pub weapon: Option<&'a Weapon>,
    /// How it is worn.
    pub armour: Option<&'a Armour>,
    /// The resistances that it gives.
    pub resistances: Option<&'a Resistances>,
    /// The effects that are on it.
    pub effects: Option<&'a Effects>,
}

impl GearView<'_> {
    /// A copy of these parts.
    pub fn to_gear(&self) -> Gear {
        Gear {
            item: self.item.clone(),
            weapon: self.weapon.cloned(),
            armour: self.armour.cloned(),
            resistances: self.resistances.cloned(),
            effects: self.effects.cloned(),
            components: Vec::new(),
        }
    }

    pub(crate) fn class(&self) -> WeaponClass {
        self.weapon.map_or(WeaponClass::Other, |weapon| weapon.class)
    }

    /// Whether it is a shield.
    pub fn is_shield(&self) -> bool {
        self.class() == WeaponClass::Shields
    }

    /// The damage that a plain human deals with it, in points of Health.
    pub fn base_damage(&self, rules: &ItemRules) -> f64 {
        self.damage_terms::<()>(rules).value
    }

    pub(crate) fn damage_terms<I: Explain>(&self, rules: &ItemRules) -> Real<I> {
        let plain = match self.weapon.and_then(|weapon| weapon.damage) {
            Some(stated) => {
                let broken = I::real("broken", self.item.divisor(rules.broken_form_divisor));
                I::real("stated", stated).if_it_counts(|it| it / broken.sqrt())
            }
            None => (rules.power_scale * self.item.power_terms(rules)).sqrt(),
        };
        self.item.enchanted(plain)
    }

    pub(crate) fn block_modifier(&self, rules: &ItemRules) -> f64 {
        let shield = if self.is_shield() { rules.shield_factor } else { 1.0 };
        rules.block_scale
            * f64::from(self.item.length(rules))
            * f64::from(self.item.roundness)
            * shield
    }
}
