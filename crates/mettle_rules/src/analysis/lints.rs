//! Values that are legal, and surely not what their author meant.
//!
//! ```
//! # use mettle_rules::{melee::*, plumbing::Lint};
//! let mut sword = Gear::weapon(Item::default(), Weapon::default());
//! assert_eq!(Lint::of_item(&sword), []);
//! sword.item.weight = 2;
//! assert_eq!(Lint::of_item(&sword)[0].to_string(), "the weapon weighs 2 g; weights are in grams");
//! ```

mod moves;

use crate::{
    authored::{Body, BurdenState, Gear, Item, LimbState, WeaponClass},
    base::{ARMS, Slot},
    combat::{FighterSpec, RuleSet},
    life::PainRules,
    sheet::CombatSheet,
};

/// In grams.
const LIGHTEST_WEAPON: u32 = 20;
/// In centimetres.
const SHORTEST_WEAPON: u32 = 3;
/// In centimetres.
const SMALLEST_BODY: u32 = 10;

/// Something that is legal, and surely a slip. It displays as a sentence that says what to mend.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Lint {
    /// An item is too heavy for the arm that holds it.
    #[error("the item in the {slot} is too heavy to use; it takes {lacks} more strength")]
    #[non_exhaustive]
    TooHeavy {
        /// The hand.
        slot: Slot,
        /// The strength that the arm lacks.
        lacks: u32,
    },
    /// A weapon weighs under 20 g.
    #[error("the weapon weighs {grams} g; weights are in grams")]
    #[non_exhaustive]
    LightWeapon {
        /// Its weight.
        grams: u32,
    },
    /// A weapon is under 3 cm long.
    #[error("the weapon is {centimetres} cm long; sizes are in centimetres")]
    #[non_exhaustive]
    ShortWeapon {
        /// Its size.
        centimetres: u32,
    },
    /// A body is under 10 cm tall.
    #[error("the body is {centimetres} cm tall; sizes are in centimetres")]
    #[non_exhaustive]
    SmallBody {
        /// Its size.
        centimetres: u32,
    },
    /// An item is in a slot where it makes no sense.
    #[error("the item in the {slot} slot makes no sense there: {why}")]
    #[non_exhaustive]
    WrongSlot {
        /// The slot.
        slot: Slot,
        /// The reason, as a clause.
        why: &'static str,
    },
    /// An item weighs less than its main material.
    #[error(
        "its weight of {weight} g is below its main_weight of {main_weight} g, which sets its damage; state both"
    )]
    #[non_exhaustive]
    MainWeight {
        /// The whole, in grams.
        weight: u32,
        /// The main material, in grams.
        main_weight: u32,
    },
    /// Hurt begins after Agony.
    #[error("hurt_from ({hurt_from}) is above agony_from ({agony_from}), so nobody is ever Hurt")]
    #[non_exhaustive]
    PainStages {
        /// In per cent.
        hurt_from: f32,
        /// In per cent.
        agony_from: f32,
    },
    /// A name differs from another only in case.
    #[error("its name differs from {other:?} only in case, so they are two things")]
    #[non_exhaustive]
    OnlyCase {
        /// The other name.
        other: String,
    },
    /// A damage type is one slip of a finger from another.
    #[error("its name is nearly {other:?}, but they are two things")]
    #[non_exhaustive]
    NearlySame {
        /// The other name.
        other: String,
    },
    /// A fighter has a move, but not the natural weapon that it is made with.
    #[error("it can never make the move {name:?}, since it has no natural weapon {weapon:?}")]
    #[non_exhaustive]
    MoveWithoutWeapon {
        /// The move.
        name: String,
        /// The natural weapon.
        weapon: String,
    },
    /// A field of a move can never do anything.
    #[error("its `{field}` does nothing: {why}")]
    #[non_exhaustive]
    IdleField {
        /// The field.
        field: &'static str,
        /// The reason, as a clause.
        why: String,
    },
    /// A move takes a dose of a medicine that no file defines.
    #[error("there is no medicine called {name:?}, so it needs one that the game's code makes")]
    #[non_exhaustive]
    UnknownDose {
        /// The medicine.
        name: String,
    },
    /// A move strikes a part that no fighter of the file or of the armoury has.
    #[error("no fighter here has a part called {name:?}, so the dice pick one")]
    #[non_exhaustive]
    UnknownPart {
        /// The part.
        name: String,
    },
    /// A name begins or ends with a space.
    #[error("its name begins or ends with a space, so it is not {other:?}")]
    #[non_exhaustive]
    StraySpace {
        /// The name without that.
        other: String,
    },
    /// A resistance is written in per cent.
    #[error(
        "it takes {factor} times the damage from {damage_type:?}; a resistance is a factor, and 0.5 halves the damage"
    )]
    #[non_exhaustive]
    ResistanceAsPerCent {
        /// The type of damage.
        damage_type: String,
        /// What that is multiplied by.
        factor: f64,
    },
    /// A resistance is to a type of damage that nothing in the files deals.
    #[error(
        "nothing deals {damage_type:?}{hint}, so its resistance counts only if the game's code does"
    )]
    #[non_exhaustive]
    NeverDealt {
        /// The type of damage.
        damage_type: String,
        /// The nearest type that is dealt, as a question in brackets, or nothing.
        hint: String,
    },
    /// A move is made with a natural weapon that nobody has.
    #[error(
        "no body has a natural weapon {weapon:?}{hint}; `with` is \"arms\", \"right arm\", \"left arm\" or such a weapon"
    )]
    #[non_exhaustive]
    UnknownWeapon {
        /// The natural weapon.
        weapon: String,
        /// The nearest that would do, as a question in brackets, or nothing.
        hint: String,
    },
    /// Two included files define one name, and neither includes the other.
    #[error("{other} defines it too, and only the order of `include` picks this one")]
    #[non_exhaustive]
    DefinedTwice {
        /// The other file.
        other: String,
    },
    /// A fighter starts with more than it can attack under.
    #[error("it carries too much to attack at all")]
    Overloaded,
    /// A target's win rate is written as a share of 1.
    #[error("its win_rate is from {min}%; win rates are in per cent, from 0 to 100")]
    #[non_exhaustive]
    WinRateAsShare {
        /// In per cent.
        min: f64,
    },
}

impl Lint {
    /// The lints in an item's own figures.
    pub fn of_item(gear: &Gear) -> Vec<Self> {
        let Item { weight, main_weight, size, .. } = gear.item;
        let by_weight = if is_weapon(gear) && weight < LIGHTEST_WEAPON {
            Some(Self::LightWeapon { grams: weight })
        } else {
            let states_damage = gear.weapon.as_ref().is_some_and(|weapon| weapon.damage.is_some());
            (weight < main_weight && !states_damage)
                .then_some(Self::MainWeight { weight, main_weight })
        };
        let is_short = is_weapon(gear) && size < SHORTEST_WEAPON;
        by_weight
            .into_iter()
            .chain(is_short.then_some(Self::ShortWeapon { centimetres: size }))
            .collect()
    }

    /// The lints in a fighter's body and in how it is equipped, without those [of each item](Self::of_item).
    pub fn of_fighter<'a>(
        body: &Body,
        sheet: &CombatSheet,
        equipment: impl IntoIterator<Item = (Slot, &'a Gear)>,
    ) -> Vec<Self> {
        let small =
            (body.size < SMALLEST_BODY).then_some(Self::SmallBody { centimetres: body.size });
        let equipped = equipment.into_iter().filter_map(|(slot, gear)| {
            misfit(slot, gear, sheet)
                .map(|why| Self::WrongSlot { slot, why })
                .or_else(|| too_heavy(slot, sheet))
        });
        small.into_iter().chain(equipped).collect()
    }

    /// [`of_fighter`](Self::of_fighter) for a whole fighter as plain data, with the lints in its moves and its load.
    pub fn of_spec(spec: &FighterSpec, rules: &RuleSet) -> Vec<Self> {
        let equipment = spec.equipment.iter().map(|it| (it.slot, &it.gear));
        let sheet = spec.sheet(rules);
        let mut lints = Self::of_fighter(&spec.body, &sheet, equipment);
        lints.extend((sheet.burden == BurdenState::Overloaded).then_some(Self::Overloaded));
        lints.extend(spec.moves.iter().filter_map(|name| {
            let weapon = spec.definitions.move_called(name)?.weapon?;
            sheet.natural_weapon(weapon).is_none().then(|| Self::MoveWithoutWeapon {
                name: name.text().to_owned(),
                weapon: weapon.text().to_owned(),
            })
        }));
        lints
    }

    /// The lints in the rules of Pain.
    pub fn of_pain_rules(&PainRules { hurt_from, agony_from, .. }: &PainRules) -> Vec<Self> {
        Vec::from_iter(
            (hurt_from > agony_from).then_some(Self::PainStages { hurt_from, agony_from }),
        )
    }
}

/// Whether it is made to be held. Mail that can be swung and a spiked gauntlet are not.
fn is_weapon(gear: &Gear) -> bool {
    gear.weapon.is_some() && gear.armour.is_none() && gear.class() != WeaponClass::Unarmed
}

fn misfit(slot: Slot, gear: &Gear, sheet: &CombatSheet) -> Option<&'static str> {
    let (is_armour, has_no_class) = (gear.armour.is_some(), gear.class() == WeaponClass::Other);
    match slot {
        _ if !sheet.body.has_slot(slot) => Some("this body has no such slot"),
        _ if slot.is_hand() && is_armour && has_no_class => Some("it is armour"),
        _ if slot.is_hand() && gear.weapon.is_none() && !gear.item.worn.is_empty() => {
            Some("it is no weapon, so it gives its effects only when worn")
        }
        _ if slot.is_hand() => None,
        _ if is_weapon(gear) => Some("it is made to be held"),
        _ if slot.is_trinket() && is_armour => Some("it is armour, and this slot gives none"),
        _ => None,
    }
}

fn too_heavy(slot: Slot, sheet: &CombatSheet) -> Option<Lint> {
    let (limb, body) = (ARMS.into_iter().find(|limb| limb.hand() == slot)?, &sheet.body);
    let position = (0..body.organs().len()).find(|&at| body.limb_at(at) == Some(limb))?;
    let spare = sheet.arm(limb).held?.hit_strength;
    (spare <= 0 && body.at(position).state == LimbState::Usable)
        .then(|| Lint::TooHeavy { slot, lacks: spare.unsigned_abs() + 1 })
}
