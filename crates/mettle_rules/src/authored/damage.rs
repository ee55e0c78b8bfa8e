//! Types of damage, and resistances to them.

use std::{collections::BTreeMap, fmt};

use crate::base::{Field, FieldInfo, Knobs, Name, Repair, Shapes, Validate, derives::*, titled};

/// What a harm is made of, such as "slashing", "silver" or "fire". Any name will do.
///
/// ```
/// # use mettle_rules::damage::DamageType;
/// assert_eq!(DamageType::from("physical"), DamageType::default());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, Default, PartialEq, Serialize, Deserialize),
    type_path = "bevy_mettle"
)]
#[serde(transparent)]
pub struct DamageType(Name);

impl DamageType {
    /// "physical": the type of any harm that has no other.
    pub const PHYSICAL: Self = Self(Name::hashed("physical"));
    /// "fall": the type of a fall.
    pub const FALL: Self = Self(Name::hashed("fall"));
    /// "fire", whose harm over time has a cue of its own.
    #[doc(hidden)]
    pub const FIRE: Self = Self(Name::hashed("fire"));
    /// "poison", likewise.
    #[doc(hidden)]
    pub const POISON: Self = Self(Name::hashed("poison"));

    /// Its name.
    pub fn name(self) -> &'static str {
        self.0.text()
    }
}

impl Default for DamageType {
    fn default() -> Self {
        Self::PHYSICAL
    }
}

impl From<&str> for DamageType {
    fn from(name: &str) -> Self {
        Self(Name::new(name))
    }
}

impl fmt::Display for DamageType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for DamageType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What each type of damage is multiplied by: 0 is immune, 0.5 resistant and 2 weak. It serves a
/// creature, or an item for the parts that it is worn over.
///
/// ```
/// # use mettle_rules::damage::Resistances;
/// let ghost = Resistances::default().with("silver", 1.0).otherwise(0.0);
/// assert_eq!((ghost.factor("silver".into()), ghost.factor("fire".into())), (1.0, 0.0));
/// ```
#[apply(saved_whole!)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<DamageType, f64>", into = "BTreeMap<DamageType, f64>")]
pub struct Resistances {
    /// In the order of their names.
    named: Vec<(DamageType, f64)>,
    otherwise: f64,
}

impl Default for Resistances {
    fn default() -> Self {
        Self::NONE
    }
}

impl Resistances {
    pub(crate) const NONE: Self = Self { named: Vec::new(), otherwise: 1.0 };
    const OTHERWISE: &str = "otherwise";

    /// The declaration of each factor.
    #[doc(hidden)]
    pub const FACTOR: FieldInfo = FieldInfo {
        name: "factor",
        doc: "What damage of this type is multiplied by: 0 is immune, 0.5 resistant and 2 weak.",
        unit: "",
        min: 0.0,
        max: 1000.0,
    };

    /// The same with a factor, from 0 to 1000, for one type.
    #[must_use]
    pub fn with(mut self, damage_type: impl Into<DamageType>, factor: f64) -> Self {
        self.set(damage_type.into(), factor);
        self
    }

    /// The same with a factor for every type that it does not name.
    #[must_use]
    pub fn otherwise(self, factor: f64) -> Self {
        Self { otherwise: factor, ..self }
    }

    /// Sets the factor of one type. The type "otherwise" stands for all that are not named.
    pub fn set(&mut self, damage_type: DamageType, factor: f64) {
        if damage_type.0 == const { Name::hashed(Self::OTHERWISE) } {
            self.otherwise = factor;
            return;
        }
        self.named.retain(|&(named, _)| named != damage_type);
        let position = self.named.partition_point(|&(named, _)| named < damage_type);
        self.named.insert(position, (damage_type, factor));
    }

    /// What damage of a type is multiplied by.
    pub fn factor(&self, damage_type: DamageType) -> f64 {
        let named = self.named.iter().find(|&&(named, _)| named == damage_type);
        bounded(named.map_or(self.otherwise, |&(_, factor)| factor))
    }

    /// Each type that it names with its factor, by name, and then "otherwise" unless that is 1.
    pub fn iter(&self) -> impl Iterator<Item = (DamageType, f64)> {
        let otherwise = (self.otherwise != 1.0).then(|| (Self::OTHERWISE.into(), self.otherwise));
        self.named.iter().copied().chain(otherwise)
    }

    pub(crate) fn is_none(&self) -> bool {
        self.named.is_empty() && self.otherwise == 1.0
    }

    /// Multiplies it by `other`, `times` over.
    pub(crate) fn combine(&mut self, other: &Self, times: u32) {
        let product = |own: f64, factor: f64| (0..times).fold(own, |it, _| bounded(it * factor));
        for (damage_type, factor) in &mut self.named {
            *factor = product(*factor, other.factor(*damage_type));
        }
        for &(damage_type, factor) in &other.named {
            if self.named.iter().all(|&(own, _)| own != damage_type) {
                self.set(damage_type, product(self.otherwise, factor));
            }
        }
        self.otherwise = product(self.otherwise, other.otherwise);
    }
}

/// A factor within its range. NaN changes nothing.
fn bounded(factor: f64) -> f64 {
    let FieldInfo { min, max, .. } = Resistances::FACTOR;
    if factor.is_nan() { 1.0 } else { factor.clamp(min, max) }
}

/// What `factor` leaves of a strike's damage, to the nearest point.
pub(crate) fn left_of(damage: u32, factor: f64) -> u32 {
    (f64::from(damage) * factor + 0.5) as u32
}

impl From<BTreeMap<DamageType, f64>> for Resistances {
    fn from(factors: BTreeMap<DamageType, f64>) -> Self {
        factors.into_iter().fold(Self::NONE, |all, (name, factor)| all.with(name, factor))
    }
}

impl From<Resistances> for BTreeMap<DamageType, f64> {
    fn from(all: Resistances) -> Self {
        all.iter().collect()
    }
}

impl Knobs for Resistances {}

impl Validate for Resistances {
    const SHAPES: Shapes = Shapes::TheSheet;

    fn rest_is_sound(&self) -> bool {
        let factors = self.named.iter().map(|&(_, factor)| factor);
        factors.chain([self.otherwise]).all(|factor| Self::FACTOR.allows(factor))
    }

    fn mend_rest(&mut self) -> Vec<Repair> {
        let mut repairs = Vec::new();
        let named = self.named.iter_mut().map(|(damage_type, it)| (damage_type.name(), it));
        for (name, factor) in named.chain([(Self::OTHERWISE, &mut self.otherwise)]) {
            factor.mend(&1.0, &FieldInfo { name, ..Self::FACTOR }, &mut repairs);
        }
        titled("Resistances", repairs)
    }
}
