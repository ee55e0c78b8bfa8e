//! The formulas of an arm that holds an item.

use super::{ArmSheet, Grip, HeldSheet, Striking};
use crate::{
    authored::{BlockCost, Bound, Enchanting, GearView, MeleeRules, SecondWeapon, WieldingRules},
    base::{Explain, Figure, Page, Real},
    sheet::build::Hand,
};

/// An item in a hand.
pub(super) struct Wielding<'a> {
    rules: &'a MeleeRules,
    gear: &'a GearView<'a>,
    hand: &'a Hand<'a>,
    /// The other hand, if it is usable.
    helper: Option<&'a Hand<'a>>,
    grip: Grip,
}

impl<'a> Wielding<'a> {
    /// `None` if the hand is empty.
    pub fn new(rules: &'a MeleeRules, hand: &'a Hand, other: Option<&'a Hand>) -> Option<Self> {
        let (gear, helper) = (hand.held?, other.filter(|other| other.is_usable()));
        let two_handed = gear.weapon.is_some_and(|weapon| weapon.two_handed);
        let grip = match helper.filter(|_| !gear.is_shield()).map(|helper| helper.held) {
            Some(None) if two_handed => Grip::TwoHanded,
            Some(Some(second)) if !second.is_shield() => Grip::TwoWeapons,
            _ => Grip::OneHanded,
        };
        Some(Self { rules, gear, hand, helper, grip })
    }

    pub fn hit_strength<I: Explain>(&self) -> Real<I> {
        let MeleeRules { items, wielding, .. } = self.rules;
        let requirement = I::whole("Q", self.gear.item.strength_requirement(items));
        let strength = I::real("S", self.hand.strength);
        match self.helper.filter(|_| self.grip.pools(wielding)) {
            Some(helper) => {
                strength + I::real("other S", helper.strength)
                    - (requirement / wielding.pooled_requirement_divisor).real()
            }
            None => strength - requirement.real(),
        }
    }

    fn held<I: Explain>(&self, page: &mut Page<I>) -> HeldSheet {
        let (items, item) = (&self.rules.items, &self.gear.item);
        page.note("holds", Figure::HeldItem, || match self.grip {
            Grip::OneHanded => "in one hand",
            Grip::TwoHanded => "in both hands",
            Grip::TwoWeapons => "beside a second weapon",
        });
        let (hit_strength, strength_value) = (self.hit_strength(), item.strength_terms(items));
        HeldSheet {
            grip: self.grip,
            strength_requirement: page.whole("requirement Q", item.requirement_terms(items)),
            hit_strength: page.enter("hit strength H", hit_strength.value as i32, hit_strength),
            strength_value: page.enter(
                "strength value",
                strength_value.value as u32,
                strength_value,
            ),
            breakable: item.breakable && !item.broken,
            length: item.length(items),
            specific_level: self.hand.item_skill.level,
            next_specific_level_at: self.hand.item_skill.next_at,
        }
    }

    /// Fills in what the arm can do with the item.
    pub fn fill<I: Explain>(&self, arm: &mut ArmSheet, striking: &Striking<I>, page: &mut Page<I>) {
        let (MeleeRules { wielding, items, speed, skills, .. }, gear) = (self.rules, self.gear);
        let held = *arm.held.insert(self.held(page));
        let base =
            (!gear.is_shield()).then(|| page.real("base damage B", gear.damage_terms(items)));
        arm.action_points = speed.least_action_points;
        let Ok(hit_strength @ 1..) = u32::try_from(held.hit_strength) else {
            return page.note("damage", arm.damage, || "the item is too heavy to use");
        };

        let bounded = |bound: Bound| {
            let (h, pivot) = (I::whole("H", hit_strength), I::whole("", wielding.strength_pivot));
            if bound == Bound::AtLeast { h.max(pivot) } else { h.min(pivot) }
        };
        let specific_bonus = skills.specific_bonus(held.specific_level);
        page.note("specific bonus K", specific_bonus, || format!("level {}", held.specific_level));
        let (c, k) = (|| I::whole("C", striking.class_bonus), || I::whole("K", specific_bonus));
        let (strength, dexterity) = self.attributes();

        let mut to_hit = wielding.to_hit_scale
            * bounded(wielding.to_hit_strength).real()
            * c().real()
            * k().real()
            * striking.move_ease.clone()
            * handling(wielding, gear)
            * dexterity
            * striking.sight.clone();
        let second = self.helper.and_then(|helper| helper.held);
        if let (Grip::TwoWeapons, Some(second)) = (self.grip, second) {
            to_hit = to_hit / second_weapon_divisor(wielding, gear, second);
        }
        arm.to_hit = page.real("to-hit T", to_hit);

        if let Some(base) = base {
            let force = (wielding.damage_scale * strength).sqrt();
            arm.damage =
                striking.damage(I::real("B", base) * force * k().real() * c().real(), page);
            let control = k().real() * bounded(Bound::AtMost).real();
            let pace = speed.armed_scale
                * I::real("quickness", speed.quickness(self.hand.dexterity))
                * striking.move_ease.clone()
                * c().real()
                * control;
            arm.action_points = striking.action_points(self.slowed(1.0 / pace), page);
        }

        let value =
            I::real("T", arm.to_hit) * I::real("block modifier", gear.block_modifier(items));
        arm.block_value = page.real("block value", value / wielding.block_value_divisor);
        let sturdiness = I::whole("strength value", held.strength_value);
        let capability = bounded(wielding.block_strength) * sturdiness * c() * k();
        arm.block_capability =
            page.whole("block capability", capability / wielding.capability_divisor);
        match self.rules.stamina.block_cost {
            BlockCost::ByBlockingArm => _ = page.whole("stamina a block", striking.block_stamina()),
            BlockCost::AsAttack => {
                page.note("stamina a block", arm.block_stamina, || "as for an attack");
            }
        }
    }

    /// The time of a strike, with the item's weight, a second weapon and the weapon's own speed.
    fn slowed<I: Explain>(&self, time: Real<I>) -> Real<I> {
        let rules = &self.rules.speed;
        let kilograms = I::real("kg", f64::from(self.gear.item.weight) / 1000.0);
        let second = if self.grip == Grip::TwoWeapons { rules.two_weapons } else { 1.0 };
        let speed = self.gear.weapon.map_or(1.0, |weapon| weapon.speed);
        time.if_it_counts(|it| it * (1.0 + rules.slowing_per_kilogram * kilograms))
            .if_it_counts(|it| it * I::real("two weapons", second))
            .if_it_counts(|it| it / I::real("speed", speed))
    }

    /// The strength and the dexterity behind the item.
    fn attributes<I: Explain>(&self) -> (Real<I>, Real<I>) {
        let own = (I::real("S", self.hand.strength), I::real("X", self.hand.dexterity));
        match self.helper.filter(|_| self.grip == Grip::TwoHanded) {
            Some(helper) => (
                own.0 + I::real("other S", helper.strength),
                (own.1 + I::real("other X", helper.dexterity)) / 2.0,
            ),
            None => own,
        }
    }
}

/// How easily an item is moved, which scales to-hit.
fn handling<I: Explain>(rules: &WieldingRules, gear: &GearView) -> Real<I> {
    let weight = rules.handling_weight + I::real("weight", gear.item.weight);
    let enchantment = rules.enchantment_share * I::real("enchantment", gear.item.enchantment);
    match rules.enchanting {
        // A deep curse could otherwise bring the divisor to 0.
        Enchanting::InDivisor => {
            rules.handling_scale / weight.if_it_counts(|it| (it + enchantment).at_least(1.0))
        }
        Enchanting::Added => (rules.handling_scale / weight).if_it_counts(|it| it + enchantment),
    }
}

fn second_weapon_divisor<I: Explain>(
    rules: &WieldingRules,
    own: &GearView,
    second: &GearView,
) -> Real<I> {
    let (own, second) =
        (I::real("weight", own.item.weight), I::real("other weight", second.item.weight));
    let hindrance = match rules.second_weapon {
        SecondWeapon::Sum => rules.second_weapon_base + second,
        SecondWeapon::Product => rules.second_weapon_base * second,
    };
    1.0 + hindrance / (rules.second_weapon_offset + rules.second_weapon_own_weight * own)
}
