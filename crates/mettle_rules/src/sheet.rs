//! Everything that is derived from a fighter's attributes, items and load.

mod arm;
mod body;
mod build;
mod effects;
mod movement;
mod natural;
mod progress;
mod resistances;

use arm::Wielder;
pub use arm::{ArmSheet, Grip, HeldSheet};
pub use body::{BodySheet, PartSheet};
pub use build::SheetInputs;
use build::{Build, Level};
pub(crate) use effects::speed_under;
use effects::{Influence, note_attribute};
pub use natural::NaturalSheet;
use resistances::ResistanceSheet;
pub(crate) use resistances::innate;
use smallvec::SmallVec;

#[cfg(feature = "bevy")]
use crate::base::derives::*;
use crate::{
    authored::{BurdenState, MeleeRules, Resistances, Stat, Trained, WoundRules},
    base::{ARMS, BodyPart, Explain, Limb, Line, Name, Page, PerLimb, Pool, Shared, Spelling},
};

/// A fighter's derived values. In a game it is cached, never saved, and refreshed at the start of
/// a tick in which an input has changed; an edit to it does not last.
///
/// ```
/// # use mettle_rules::{anatomy::*, melee::*};
/// let (arms, attributes, body, skills) = Default::default();
/// let sword = Gear::weapon(Item::default(), Weapon::default());
/// let mut inputs = SheetInputs::new(&arms, &attributes, &body, &skills);
/// inputs.equip(Slot::RIGHT_HAND, &sword);
/// let sheet = CombatSheet::new(&MeleeRules::default(), &inputs);
/// assert_eq!(sheet.arm(Limb::RIGHT_ARM).block_capability, 5);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, Reflect),
    reflect(opaque, Clone, Debug, Default),
    type_path = "bevy_mettle"
)]
#[non_exhaustive]
pub struct CombatSheet {
    /// How hard it is to hit, before conditions. A plain human's is 3.8.
    pub dodge_value: f64,
    /// The threat rating.
    pub threat: f64,
    /// Its perception, with training and effects.
    pub perception: u32,
    /// Its agility, with training and effects.
    pub agility: u32,
    /// All that is carried, in grams.
    pub carried_weight: u64,
    /// What that weight comes to.
    pub burden: BurdenState,
    /// How freely it moves under that weight, in per cent.
    pub move_ease: u32,
    /// The most stamina.
    pub max_stamina: u32,
    /// The stamina that an attack with the arms costs.
    pub attack_stamina: u32,
    /// What each arm can do.
    pub arms: PerLimb<ArmSheet>,
    /// The parts that can be struck.
    pub body: BodySheet,
    /// What burden, effects and the state of its legs multiply its speed of walking by. The game applies it.
    pub walk_factor: f32,
    /// The action points that a turn of a move's own time takes, at the speed that effects give.
    pub(crate) points_per_turn: u32,
    effects_hash: u64,
    pub(crate) traits: Shared<Traits>,
}

/// What fighters of one kind mostly have alike, and so share.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Traits {
    pub levels: [Level; Trained::ALL.len()],
    /// A copy, since the operations of harm are given no rules of melee.
    pub wound_rules: WoundRules,
    natural_weapons: SmallVec<[NaturalSheet; 1]>,
    resistances: Option<Box<ResistanceSheet>>,
}

thread_local!(static TRAITS: Pool<Traits> = Pool::default());

impl CombatSheet {
    /// Derives a fighter's sheet.
    pub fn new(rules: &MeleeRules, inputs: &SheetInputs) -> Self {
        Self::derive(rules, inputs, None, &mut Page::<()>::new())
    }

    /// The same for inputs that differ from this sheet's only in their effects, which seldom touch the body.
    #[doc(hidden)]
    pub fn under_other_effects(&self, rules: &MeleeRules, inputs: &SheetInputs) -> Self {
        Self::derive(rules, inputs, Some(&self.body), &mut Page::<()>::new())
    }

    /// Each value of the sheet that [`new`](Self::new) derives, with the terms that make it.
    #[doc(hidden)]
    pub fn explain(rules: &MeleeRules, inputs: &SheetInputs) -> Vec<Line> {
        let mut page = Page::<Spelling>::new();
        Self::derive(rules, inputs, None, &mut page);
        page.lines
    }

    /// What one arm can do.
    pub fn arm(&self, limb: Limb) -> &ArmSheet {
        &self.arms[limb]
    }

    /// What each natural weapon can do, in the order of their names.
    pub fn natural_weapons(&self) -> &[NaturalSheet] {
        &self.traits.natural_weapons
    }

    /// What the natural weapon called `name` can do, if the fighter has it.
    pub fn natural_weapon(&self, name: Name) -> Option<&NaturalSheet> {
        self.traits.natural_weapons.iter().find(|weapon| weapon.name == name)
    }

    /// Its resistances on one part, or against harm with none: its own, its effects' and its items'.
    pub fn resistances(&self, part: Option<BodyPart>) -> &Resistances {
        self.resistances_at(part.and_then(|part| self.body.position(part)))
    }

    pub(crate) fn resistances_at(&self, position: Option<usize>) -> &Resistances {
        static NONE: Resistances = Resistances::NONE;
        let Some(all) = &self.traits.resistances else { return &NONE };
        position.and_then(|position| all.parts.get(position)).unwrap_or(&all.whole)
    }

    /// The sheet of a target that has nothing but resistances.
    pub(crate) fn of_prop(whole: Resistances) -> Self {
        let resistances =
            (!whole.is_none()).then(|| Box::new(ResistanceSheet { whole, parts: Vec::new() }));
        let traits = Shared::pooled(Traits { resistances, ..Traits::default() }, &TRAITS);
        Self { dodge_value: 1.0, threat: 1.0, traits, ..Self::default() }
    }

    /// Whether it has any resistance or weakness.
    pub(crate) fn resists(&self) -> bool {
        self.traits.resistances.is_some()
    }

    fn derive<I: Explain>(
        rules: &MeleeRules,
        inputs: &SheetInputs,
        known_body: Option<&BodySheet>,
        page: &mut Page<I>,
    ) -> Self {
        let frame = inputs.frame(rules);
        let build = &Build::new(rules, inputs, &frame);
        let known_body = known_body.filter(|body| body.suits(build));
        for (name, attribute) in build.attributes {
            note_attribute(name, attribute, page);
        }
        let influence = Influence { creature: build.effects, item: &[] };
        let (carried_weight, burden) = movement::burden(rules, build, page);
        let move_ease = rules.burden.level(burden).move_ease;
        page.note("move ease E", move_ease, || format!("{burden:?}").to_lowercase());
        let dodge_value =
            page.real("dodge value", movement::dodge_value(&rules.dodge, build, move_ease));
        let bounds = (dodge_value, rules.dodge.least);
        let dodge_value = influence.on("dodge with effects", Stat::DODGE, bounds, page);

        let walk_factor =
            page.real("walk factor", movement::walk_factor(&rules.walking, build, move_ease));
        let speed = influence.speed(page);

        let stamina = rules.stamina.per_endurance * I::whole("endurance", build.endurance);
        let max_stamina = page.whole("stamina", stamina);
        let attack_stamina = match ARMS.map(|limb| build.hands[limb].map(|hand| hand.strength)) {
            [None, None] => 0,
            [right, left] => {
                let mean = right.unwrap_or(0).midpoint(left.unwrap_or(0));
                page.whole("stamina an attack", rules.stamina.attack_terms("mean S", mean))
            }
        };
        if I::SPELLS {
            page.whole("stamina a turn", rules.recovery_terms(burden, max_stamina));
        }

        let sight =
            (rules.wielding.perception_scale * I::real("perception", build.perception)).sqrt();
        let wielder = Wielder { rules, build, move_ease, sight, attack_stamina };
        Self {
            dodge_value,
            threat: build.threat,
            perception: build.perception,
            agility: build.agility,
            carried_weight,
            burden,
            move_ease,
            max_stamina,
            attack_stamina,
            arms: PerLimb::from_fn(|limb| ArmSheet::new(&wielder, limb, page)),
            body: known_body.cloned().unwrap_or_else(|| BodySheet::new(rules, build, page)),
            walk_factor: (walk_factor * speed) as f32,
            points_per_turn: (f64::from(rules.speed.action_points_per_turn) / speed + 0.5) as u32,
            effects_hash: progress::hash_of(inputs.effects),
            traits: Shared::pooled(Traits::new(&wielder, page), &TRAITS),
        }
    }
}

impl Traits {
    fn new<I: Explain>(wielder: &Wielder<I>, page: &mut Page<I>) -> Self {
        let Wielder { rules, build, .. } = wielder;
        let weapons = build.weapons.iter().map(|it| NaturalSheet::new(wielder, it, page));
        Self {
            levels: build.levels,
            wound_rules: rules.wounds.clone(),
            natural_weapons: weapons.collect(),
            resistances: ResistanceSheet::new(build),
        }
    }
}
