//! What one arm can do with what it holds.

use libm::sqrt;

use super::{
    BlockCost, Bound, Enchanting, Gear, LimbState, MeleeRules, Pooling, SecondWeapon, SheetInputs,
    StrikeRules, Trained, WeaponClass, WieldingRules,
};
use crate::anatomy::{ARMS, Limb, PerLimb};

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
    #[inline]
    pub(crate) fn pools(self, rules: &WieldingRules) -> bool {
        self == Self::TwoHanded
            || (self == Self::TwoWeapons && rules.pooling == Pooling::GripAndTwoWeapons)
    }
}

/// The terms of a held item.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HeldSheet {
    /// How it is held.
    pub grip: Grip,
    /// Q.
    pub strength_requirement: u32,
    /// H. At 0 or less the item is too heavy to use.
    pub hit_strength: i32,
    /// σ.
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
    /// T, before conditions. Cursed gear can make it negative.
    pub to_hit: f64,
    /// D, in points of Health. The arm strikes only if it is above 0.
    pub damage: f64,
    /// How likely it is to block.
    pub block_value: f64,
    /// The most damage that one block stops.
    pub block_capability: u32,
    /// The stamina that a block costs.
    pub block_stamina: u32,
    /// The time that a strike takes; 0 for an empty hand that does not fight.
    pub action_points: u32,
    /// S, with training and injury.
    pub strength: u32,
    /// X, with training, gauntlet and injury.
    pub dexterity: u32,
    /// The skill that it uses.
    pub class: WeaponClass,
    /// The level of that skill.
    pub class_level: u32,
    /// Its item's terms, if it holds one.
    pub held: Option<HeldSheet>,
    pub(crate) strength_lesson: u32,
    pub(crate) dexterity_lesson: u32,
    pub(crate) next_class_level_at: u32,
}

impl ArmSheet {
    /// The damage range that IVAN displays, in points of Health. No roll uses it.
    pub fn shown_damage(&self, rules: &StrikeRules) -> (i64, i64) {
        ((rules.shown_low * self.damage) as i64, (rules.shown_high * self.damage + 1.0) as i64)
    }
}

/// One arm's attributes and items.
#[derive(Clone, Copy)]
struct Side<'a> {
    limb: Limb,
    usable: bool,
    strength: u32,
    dexterity: u32,
    held: Option<&'a Gear>,
    gauntlet: Option<&'a Gear>,
}

impl<'a> Side<'a> {
    fn new(rules: &MeleeRules, inputs: &SheetInputs<'a>, limb: Limb) -> Self {
        let state = inputs.arms.of(limb).state;
        let gauntlet = inputs.in_slot(limb.gauntlet());
        let mut dexterity = u64::from(inputs.trained(rules, Trained::Dexterity(limb)));
        if let Some(armour) = gauntlet.and_then(|gear| gear.armour.as_ref()) {
            let divisor = u64::from(rules.items.stiffness_divisor) * u64::from(armour.flexibility);
            dexterity =
                dexterity.saturating_sub(dexterity * u64::from(armour.stiffness) / divisor.max(1));
        }
        let injured = |value: u32| match state {
            LimbState::Usable => value.max(1),
            LimbState::Unusable => (value / rules.wielding.unusable_divisor.max(1)).max(1),
            LimbState::Missing => 0,
        };
        Self {
            limb,
            usable: state == LimbState::Usable,
            strength: injured(inputs.trained(rules, Trained::Strength(limb))),
            dexterity: injured(dexterity as u32),
            held: inputs.held(limb),
            gauntlet,
        }
    }

    fn grip(&self, gear: &Gear, other: &Side) -> Grip {
        let two_handed = gear.weapon.as_ref().is_some_and(|weapon| weapon.two_handed);
        match other.held {
            _ if gear.is_shield() || !other.usable => Grip::OneHanded,
            None if two_handed => Grip::TwoHanded,
            Some(second) if !second.is_shield() => Grip::TwoWeapons,
            _ => Grip::OneHanded,
        }
    }

    fn hit_strength(&self, rules: &MeleeRules, gear: &Gear, other: &Side) -> i32 {
        let mut requirement = gear.item.strength_requirement(&rules.items);
        let mut strength = i64::from(self.strength);
        if self.grip(gear, other).pools(&rules.wielding) {
            strength += i64::from(other.strength);
            requirement /= rules.wielding.pooled_requirement_divisor.max(1);
        }
        (strength - i64::from(requirement)).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }
}

/// What both arms share.
struct Wielder<'a> {
    rules: &'a MeleeRules,
    inputs: &'a SheetInputs<'a>,
    move_ease: f64,
    /// g.
    sight: f64,
}

/// Both arms' sheets, and the stamina that an attack costs.
pub(crate) fn both(
    rules: &MeleeRules,
    inputs: &SheetInputs,
    move_ease: u32,
    perception: u32,
) -> (PerLimb<ArmSheet>, u32) {
    let sides = PerLimb::from_fn(|limb| Side::new(rules, inputs, limb));
    let [right, left] = ARMS.map(|limb| sides[limb].strength);
    let attack_stamina = rules.stamina.attack_cost(right.midpoint(left));
    let sight = sqrt(rules.wielding.perception_scale * f64::from(perception));
    let wielder = Wielder { rules, inputs, move_ease: f64::from(move_ease), sight };
    let arms = PerLimb::from_fn(|limb| match inputs.arms.of(limb).state {
        LimbState::Missing => ArmSheet::default(),
        _ => wielder.arm(&sides[limb], &sides[limb.other()], attack_stamina),
    });
    (arms, attack_stamina)
}

impl Wielder<'_> {
    fn arm(&self, side: &Side, other: &Side, attack_stamina: u32) -> ArmSheet {
        let Self { rules, inputs, .. } = *self;
        let class = side.held.map_or(WeaponClass::Unarmed, Gear::class);
        let hits = inputs.training.map_or(0, |training| training.class_hits(class));
        let (class_level, next_class_level_at) =
            rules.skills.class_progress(inputs.skills.level(class), hits);
        let (strength_lesson, dexterity_lesson) =
            rules.training.lesson(side.held.map(|gear| gear.item.weight));
        let mut arm = ArmSheet {
            strength: side.strength,
            dexterity: side.dexterity,
            block_stamina: match rules.stamina.block_cost {
                BlockCost::ByBlockingArm => rules.stamina.block_scale / side.strength,
                BlockCost::AsAttack => attack_stamina,
            },
            class,
            class_level,
            next_class_level_at,
            strength_lesson,
            dexterity_lesson,
            ..ArmSheet::default()
        };
        match side.held {
            Some(gear) => self.wield(&mut arm, gear, side, other),
            None if self.may_punch(side, other) => self.punch(&mut arm, side),
            None => {}
        }
        if !side.usable {
            arm.damage = 0.0;
        }
        arm
    }

    fn may_punch(&self, side: &Side, other: &Side) -> bool {
        other.held.is_none_or(|gear| {
            !other.usable
                || gear.is_shield()
                || (self.rules.unarmed.beside_too_heavy
                    && other.hit_strength(self.rules, gear, side) <= 0)
        })
    }

    fn punch(&self, arm: &mut ArmSheet, side: &Side) {
        let MeleeRules { unarmed, items, speed, skills, .. } = self.rules;
        let class_bonus = f64::from(skills.class_bonus(arm.class_level));
        let enchantment = side.gauntlet.map_or(0.0, |gear| f64::from(gear.item.enchantment));
        let power = side.gauntlet.map_or(0.0, |gear| gear.item.power(items));
        let fist = f64::from(self.inputs.body.unarmed_strength);
        let handling = unarmed.handling + enchantment * unarmed.enchantment_share;

        arm.to_hit =
            f64::from(side.dexterity) * self.sight * self.move_ease * class_bonus * handling
                / unarmed.to_hit_divisor;
        arm.damage = (sqrt(items.power_scale * (fist * fist + power)) + enchantment)
            * sqrt(unarmed.damage_scale * f64::from(side.strength))
            * class_bonus;
        let time =
            speed.unarmed_scale / (speed.quickness(side.dexterity) * self.move_ease * class_bonus);
        arm.action_points = (time as u32).max(speed.least_action_points);
    }

    fn wield(&self, arm: &mut ArmSheet, gear: &Gear, side: &Side, other: &Side) {
        let MeleeRules { wielding, items, speed, skills, .. } = self.rules;
        let hits = self.inputs.training.map_or(0, |training| training.item_hits(side.limb));
        let (specific_level, next_specific_level_at) =
            skills.specific_progress(self.inputs.skills.specific, hits);
        let held = HeldSheet {
            grip: side.grip(gear, other),
            strength_requirement: gear.item.strength_requirement(items),
            hit_strength: side.hit_strength(self.rules, gear, other),
            strength_value: gear.item.strength_value(items),
            breakable: gear.item.breakable && !gear.item.broken,
            length: gear.item.length(items),
            specific_level,
            next_specific_level_at,
        };
        arm.held = Some(held);
        arm.action_points = speed.least_action_points;
        let Ok(hit_strength @ 1..) = u32::try_from(held.hit_strength) else { return };

        let bounded = |bound: Bound| match bound {
            Bound::AtLeast => hit_strength.max(wielding.strength_pivot),
            Bound::AtMost => hit_strength.min(wielding.strength_pivot),
        };
        let (class_bonus, specific_bonus) =
            (skills.class_bonus(arm.class_level), skills.specific_bonus(specific_level));
        let (c, k) = (f64::from(class_bonus), f64::from(specific_bonus));
        let (mut strength, mut dexterity) = (f64::from(side.strength), f64::from(side.dexterity));
        if held.grip == Grip::TwoHanded {
            strength += f64::from(other.strength);
            dexterity = dexterity.midpoint(f64::from(other.dexterity));
        }

        arm.to_hit = wielding.to_hit_scale
            * f64::from(bounded(wielding.to_hit_strength))
            * c
            * k
            * self.move_ease
            * handling(wielding, gear)
            * dexterity
            * self.sight;
        if let (Grip::TwoWeapons, Some(second)) = (held.grip, other.held) {
            arm.to_hit /= second_weapon_divisor(wielding, gear, second);
        }
        arm.block_value = arm.to_hit * gear.block_modifier(items) / wielding.block_value_divisor;
        let capability =
            [bounded(wielding.block_strength), held.strength_value, class_bonus, specific_bonus]
                .into_iter()
                .fold(1, |product: u64, factor| product.saturating_mul(factor.into()))
                / u64::from(wielding.capability_divisor.max(1));
        arm.block_capability = u32::try_from(capability).unwrap_or(u32::MAX);

        if !gear.is_shield() {
            arm.damage = gear.base_damage(items) * sqrt(wielding.damage_scale * strength) * k * c;
            let control = k * f64::from(bounded(Bound::AtMost));
            let time = 1.0
                / (speed.armed_scale
                    * speed.quickness(side.dexterity)
                    * self.move_ease
                    * c
                    * control);
            arm.action_points = (time as u32).max(speed.least_action_points);
        }
    }
}

/// w.
fn handling(rules: &WieldingRules, gear: &Gear) -> f64 {
    let weight = rules.handling_weight + f64::from(gear.item.weight);
    let enchantment = f64::from(gear.item.enchantment) * rules.enchantment_share;
    match rules.enchanting {
        // A deep curse could otherwise bring the divisor to 0.
        Enchanting::InDivisor => rules.handling_scale / (weight + enchantment).max(1.0),
        Enchanting::Added => rules.handling_scale / weight + enchantment,
    }
}

fn second_weapon_divisor(rules: &WieldingRules, own: &Gear, second: &Gear) -> f64 {
    let second = f64::from(second.item.weight);
    let hindrance = match rules.second_weapon {
        SecondWeapon::Sum => rules.second_weapon_base + second,
        SecondWeapon::Product => rules.second_weapon_base * second,
    };
    1.0 + hindrance
        / (rules.second_weapon_offset + rules.second_weapon_own_weight * f64::from(own.item.weight))
}
