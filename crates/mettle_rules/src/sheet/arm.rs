//! What one arm can do with what it holds.

mod wielding;

use wielding::Wielding;

use super::{
    Influence,
    build::{Build, Hand},
    note_attribute,
};
use crate::{
    authored::{
        BlockCost, DamageType, LimbState, MeleeRules, Pooling, StrikeRules, WeaponClass,
        WieldingRules,
    },
    base::{Explain, Figure, Limb, NameList, Page, Real, Subject, Whole},
};

/// How an item is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grip {
    /// In one hand, with no weapon in the other.
    #[default]
    OneHanded,
    /// In both hands.
    TwoHanded,
    /// In one hand, with a second weapon in the other.
    TwoWeapons,
}

impl Grip {
    pub(crate) fn pools(self, rules: &WieldingRules) -> bool {
        self == Self::TwoHanded
            || (self == Self::TwoWeapons && rules.pooling == Pooling::GripAndTwoWeapons)
    }
}

/// The figures of a held item.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HeldSheet {
    /// How it is held.
    pub grip: Grip,
    /// The arm strength that this item needs.
    pub strength_requirement: u32,
    /// The strength to spare. At 0 or less the item is too heavy to use.
    pub hit_strength: i32,
    /// How sturdy the item is, which decides what its blocks stop and when it breaks.
    pub strength_value: u32,
    /// Whether it can still break.
    pub breakable: bool,
    /// Its length, in centimetres.
    pub length: u32,
    /// The level of skill with this one item.
    pub specific_level: u32,
    pub(crate) next_specific_level_at: u32,
}

/// What one arm can do. Every value of a missing arm is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ArmSheet {
    /// How likely it is to hit, before conditions. Cursed gear can make it negative.
    pub to_hit: f64,
    /// Its damage before luck, in points of Health. The arm strikes only if that is above 0.
    pub damage: f64,
    /// How likely it is to block.
    pub block_value: f64,
    /// The most damage that one block stops.
    pub block_capability: u32,
    /// The stamina that a block costs.
    pub block_stamina: u32,
    /// The time that a strike takes; 0 for an empty hand that does not fight.
    pub action_points: u32,
    /// Its strength, with training, effects and injury.
    pub strength: u32,
    /// Its dexterity, with training, effects, gauntlet and injury.
    pub dexterity: u32,
    /// The skill that it uses.
    pub class: WeaponClass,
    /// The level of that skill.
    pub class_level: u32,
    /// Its item's figures, if it holds one.
    pub held: Option<HeldSheet>,
    /// The type of its damage, with effects.
    pub damage_type: DamageType,
    /// The effects that start on one whom it wounds.
    pub on_wound: NameList,
    pub(crate) strength_lesson: u16,
    pub(crate) dexterity_lesson: u16,
    pub(crate) next_class_level_at: u32,
}

impl ArmSheet {
    /// The damage range that IVAN displays, in points of Health. No roll uses it.
    pub fn shown_damage(&self, rules: &StrikeRules) -> (i64, i64) {
        ((rules.shown_low * self.damage) as i64, (rules.shown_high * self.damage + 1.0) as i64)
    }
}

/// What all that a fighter strikes with shares.
pub(super) struct Wielder<'a, 'b, I> {
    pub rules: &'a MeleeRules,
    pub build: &'a Build<'b>,
    pub move_ease: u32,
    /// What perception multiplies to-hit by.
    pub sight: Real<I>,
    pub attack_stamina: u32,
}

/// What one arm's formulas share, armed or not.
pub(super) struct Striking<'a, I> {
    rules: &'a MeleeRules,
    hand: &'a Hand<'a>,
    pub class_bonus: u32,
    pub move_ease: Real<I>,
    pub sight: Real<I>,
}

impl ArmSheet {
    pub(super) fn new<I: Explain>(wielder: &Wielder<I>, limb: Limb, page: &mut Page<I>) -> Self {
        let Wielder { rules, build, .. } = *wielder;
        let (Some(hand), other) = (&build.hands[limb], build.hands[limb.other()].as_ref()) else {
            return Self::default();
        };
        page.subject = Subject::Arm(limb);
        match hand.state {
            LimbState::Usable => {}
            LimbState::Unusable => page.note("state", Figure::Word("unusable"), String::new),
            LimbState::Missing => {
                page.note("state", Figure::Word("missing"), String::new);
                return Self::default();
            }
        }
        let striking = Striking::new(wielder, hand, page);
        let (strength_lesson, dexterity_lesson) =
            rules.training.lesson(hand.held.map(|gear| gear.item.weight));
        let mut arm = Self {
            strength: hand.strength,
            dexterity: hand.dexterity,
            block_stamina: match rules.stamina.block_cost {
                BlockCost::ByBlockingArm => striking.block_stamina().narrow(),
                BlockCost::AsAttack => wielder.attack_stamina,
            },
            class: hand.class,
            class_level: hand.class_skill.level,
            next_class_level_at: hand.class_skill.next_at,
            strength_lesson: u16::try_from(strength_lesson).unwrap_or(u16::MAX),
            dexterity_lesson: u16::try_from(dexterity_lesson).unwrap_or(u16::MAX),
            ..Self::default()
        };
        match Wielding::new(rules, hand, other) {
            Some(wielding) => wielding.fill(&mut arm, &striking, page),
            None if other.is_some_and(|other| fights_alone(rules, other, hand)) => {
                page.note("damage", arm.damage, || "it leaves the fighting to the other arm");
            }
            None => striking.punch(&mut arm, page),
        }
        let tool = hand.held.or(hand.gauntlet);
        let item = tool.and_then(|gear| gear.effects).map_or(&[][..], |it| it.active());
        let influence = Influence { creature: build.effects, item };
        influence.on_strikes((&mut arm.to_hit, &mut arm.damage, &mut arm.action_points), page);
        let weapon = tool.and_then(|gear| gear.weapon);
        arm.damage_type = influence.damage_type(weapon.and_then(|weapon| weapon.damage_type));
        arm.on_wound = influence.on_wound(weapon.map(|weapon| weapon.on_wound).unwrap_or_default());
        arm
    }
}

/// Whether `hand` holds a weapon that keeps the `empty` one from punching.
fn fights_alone(rules: &MeleeRules, hand: &Hand, empty: &Hand) -> bool {
    let too_heavy = || {
        Wielding::new(rules, hand, Some(empty))
            .is_some_and(|it| it.hit_strength::<()>().value <= 0.0)
    };
    hand.is_usable()
        && hand.held.is_some_and(|gear| !gear.is_shield())
        && !(rules.unarmed.beside_too_heavy && too_heavy())
}

impl<'a, I: Explain> Striking<'a, I> {
    fn new(wielder: &Wielder<'a, '_, I>, hand: &'a Hand, page: &mut Page<I>) -> Self {
        let [strength, dexterity] = hand.attributes;
        let strength = note_attribute("strength", strength, page);
        let dexterity = note_attribute("dexterity", dexterity, page);
        for (name, now, natural) in [
            ("strength S", hand.strength, strength.unwrap_or(hand.natural.0)),
            ("dexterity X", hand.dexterity, dexterity.unwrap_or(hand.natural.1)),
        ] {
            let changed = || (now != natural).then(|| format!("{natural} before gear and injury"));
            page.note(name, now, || changed().unwrap_or_default());
        }
        let (rules, level) = (wielder.rules, hand.class_skill.level);
        let class_bonus = rules.skills.class_bonus(level);
        page.note("class bonus C", class_bonus, || format!("{:?} at level {level}", hand.class));
        let (move_ease, sight) = (I::real("E", wielder.move_ease), wielder.sight.clone());
        Self { rules, hand, class_bonus, move_ease, sight }
    }

    /// The damage that `formula` gives, if the arm can deal any.
    pub fn damage(&self, formula: Real<I>, page: &mut Page<I>) -> f64 {
        if self.hand.is_usable() {
            return page.real("damage", formula);
        }
        page.note("damage", 0.0, || "the arm is unusable");
        0.0
    }

    pub fn action_points(&self, time: Real<I>, page: &mut Page<I>) -> u32 {
        let least = I::whole("", self.rules.speed.least_action_points);
        page.whole("action points", least.max(time.floor()))
    }

    /// What a block costs where that goes by the blocking arm.
    pub fn block_stamina(&self) -> Whole<I> {
        self.rules.stamina.block_scale / I::whole("S", self.hand.strength)
    }

    fn punch(&self, arm: &mut ArmSheet, page: &mut Page<I>) {
        let (MeleeRules { unarmed, items, speed, .. }, hand) = (self.rules, self.hand);
        let (c, fist) = (|| I::real("C", self.class_bonus), || I::real("fist", hand.fist));
        let gauntlet = hand.gauntlet.map(|gear| gear.item);
        let enchantment = || I::real("enchantment", gauntlet.map_or(0, |item| item.enchantment));
        let power = I::real("gauntlet", gauntlet.map_or(0.0, |item| item.power(items)));

        let handling = I::real("", unarmed.handling)
            .if_it_counts(|it| it + unarmed.enchantment_share * enchantment());
        let to_hit = I::real("X", hand.dexterity)
            * self.sight.clone()
            * self.move_ease.clone()
            * c()
            * handling;
        arm.to_hit = page.real("to-hit T", to_hit / unarmed.to_hit_divisor);

        let hardness = (fist() * fist()).if_it_counts(|it| it + power);
        let base = (items.power_scale * hardness).sqrt().if_it_counts(|it| it + enchantment());
        let force = (unarmed.damage_scale * I::real("S", hand.strength)).sqrt();
        arm.damage = self.damage(base * force * c(), page);

        let quickness = I::real("quickness", speed.quickness(hand.dexterity));
        let pace = quickness * self.move_ease.clone() * c();
        arm.action_points = self.action_points(speed.unarmed_scale / pace, page);
    }
}
