//! One arm's values and their terms.

use mettle_rules::{
    anatomy::{Limb, Slot},
    melee::{
        ArmSheet, BlockCost, Bound, Enchanting, Gear, Grip, HeldSheet, LimbState, MeleeRules,
        Pooling, SecondWeapon,
    },
};

use super::{Subject, Values};
use crate::report::{Cell, Table, short};

pub(super) fn table(subject: &Subject, limb: Limb) -> Table {
    let Subject { rules, spec, sheet } = subject;
    let (title, authored, gauntlet, other) = match limb {
        Limb::RIGHT_ARM => ("Right arm", &spec.arms.right, Slot::RIGHT_GAUNTLET, Limb::LEFT_ARM),
        _ => ("Left arm", &spec.arms.left, Slot::LEFT_GAUNTLET, Limb::RIGHT_ARM),
    };
    let gear = |slot| spec.in_slot(slot).map(|equipped| &equipped.gear);
    let (arm, mut values) = (sheet.arm(limb), Values::new(limb.name(), title));
    if authored.state != LimbState::Usable {
        values.add("state", format!("{:?}", authored.state).to_lowercase(), Cell::Empty);
    }
    if authored.state == LimbState::Missing {
        return values.0;
    }
    let changed =
        |from: u32, to: u32| (from != to).then(|| format!("{from} before gear and injury"));
    values.add("strength S", arm.strength, changed(authored.strength, arm.strength));
    values.add("dexterity X", arm.dexterity, changed(authored.dexterity, arm.dexterity));
    let class_bonus = rules.melee.skills.class_bonus(arm.class_level);
    values.add(
        "class bonus C",
        class_bonus,
        format!("{:?} at level {}", arm.class, arm.class_level),
    );

    let perception_scale = short(rules.melee.wielding.perception_scale);
    let mut terms = Terms {
        values,
        rules: &rules.melee,
        arm,
        other: sheet.arm(other),
        usable: authored.state == LimbState::Usable,
        c: format!("C {class_bonus}"),
        e: format!("E {}", sheet.move_ease),
        sight: format!("sqrt({perception_scale} × perception {})", sheet.perception),
    };
    match arm.held.zip(spec.in_slot(limb.hand())) {
        Some((held, item)) => {
            terms.item(&item.name, &item.gear, &held);
            terms.wield(&item.gear, &held, gear(other.hand()));
        }
        None if arm.action_points > 0 => terms.punch(spec.body.unarmed_strength, gear(gauntlet)),
        None => terms.values.add("damage", arm.damage, "it leaves the fighting to the other arm"),
    }
    if arm.damage > 0.0 {
        let (low, high) = arm.shown_damage(&rules.melee.strike);
        let seconds = rules.real_time.seconds(&rules.melee, arm.action_points);
        terms.values.add("shown damage", format!("{low} to {high}"), Cell::Empty);
        terms.values.add("seconds a strike", seconds, Cell::Empty);
        terms.values.add("reach in metres", rules.real_time.reach(&spec.body, arm), Cell::Empty);
    }
    terms.values.0
}

/// What an arm's formulas share.
struct Terms<'a> {
    values: Values,
    rules: &'a MeleeRules,
    arm: &'a ArmSheet,
    other: &'a ArmSheet,
    usable: bool,
    c: String,
    e: String,
    sight: String,
}

impl Terms<'_> {
    fn damage(&mut self, terms: String) {
        let terms = if self.usable { terms } else { "the arm is unusable".to_owned() };
        self.values.add("damage", self.arm.damage, terms);
    }

    fn action_points(&mut self, numerator: &str, scale: &str, more: &str) {
        let Self { c, e, arm, rules: MeleeRules { speed, .. }, .. } = self;
        let (least, q) = (speed.least_action_points, short(speed.quickness(arm.dexterity)));
        let terms =
            format!("max({least}, floor({numerator} / ({scale}quickness {q} × {e} × {c}{more})))");
        self.values.add("action points", arm.action_points, terms);
    }

    fn punch(&mut self, fist: u32, gauntlet: Option<&Gear>) {
        let Self { c, e, sight, arm, rules: MeleeRules { unarmed, items, speed, .. }, .. } = self;
        let mut handling = short(unarmed.handling);
        let mut base = format!("sqrt({} × fist {fist} × fist {fist})", short(items.power_scale));
        if let Some(Gear { item, .. }) = gauntlet {
            let (enchantment, share) = (item.enchantment, short(unarmed.enchantment_share));
            let (scale, power) = (short(items.power_scale), short(item.power(items)));
            handling = format!("({handling} + {share} × enchantment {enchantment})");
            base = format!(
                "(sqrt({scale} × (fist {fist} × fist {fist} + gauntlet {power})) + enchantment {enchantment})"
            );
        }
        let (x, divisor) = (arm.dexterity, short(unarmed.to_hit_divisor));
        let to_hit = format!("X {x} × {sight} × {e} × {c} × {handling} / {divisor}");
        let damage =
            format!("{base} × sqrt({} × S {}) × {c}", short(unarmed.damage_scale), arm.strength);
        let time = short(speed.unarmed_scale);
        self.values.add("to-hit T", self.arm.to_hit, to_hit);
        self.damage(damage);
        self.action_points(&time, "", "");
    }

    fn item(&mut self, name: &str, gear: &Gear, held: &HeldSheet) {
        let Self { values, arm, other, rules: MeleeRules { items, wielding, .. }, .. } = self;
        let (grip, pooled) = match held.grip {
            Grip::TwoHanded => ("in both hands", true),
            Grip::TwoWeapons => ("beside a second weapon", wielding.pooling != Pooling::Grip),
            _ => ("in one hand", false),
        };
        values.add("holds", name, grip);
        let (item, q) = (&gear.item, held.strength_requirement);
        let (scale, weight, size) = (short(items.requirement_scale), item.weight, held.length);
        values.add(
            "requirement Q",
            q,
            format!("floor({scale} × (weight {weight} × size {size})²)"),
        );
        let mut terms = format!("S {} - Q {q}", arm.strength);
        if pooled {
            let divisor = wielding.pooled_requirement_divisor;
            terms = format!(
                "S {} + other S {} - floor(Q {q} / {divisor})",
                arm.strength, other.strength
            );
        }
        values.add("hit strength H", held.hit_strength, terms);

        let enchantment = match item.enchantment {
            0 => String::new(),
            enchantment => format!(" + enchantment {enchantment}"),
        };
        let source = |stated: bool, formula: String| match (item.broken, stated) {
            (true, _) => "broken".to_owned(),
            (_, true) => "stated by the item, with its enchantment".to_owned(),
            _ if item.enchantment < 0 => format!("max(0, {formula}{enchantment})"),
            _ => formula + &enchantment,
        };
        let (material, divisor) = (item.material_strength, items.strength_divisor);
        let terms =
            format!("floor(modifier {} × material {material} / {divisor})", item.strength_modifier);
        values.add("strength value", held.strength_value, source(item.strength.is_some(), terms));
        if !gear.is_shield() {
            let (scale, form, weight) =
                (short(items.power_scale), item.form_modifier, item.main_weight);
            let terms = format!(
                "sqrt({scale} × form {form} × material {material} × sqrt(main weight {weight}))"
            );
            let stated = gear.weapon.as_ref().is_some_and(|weapon| weapon.damage.is_some());
            values.add("base damage B", gear.base_damage(items), source(stated, terms));
        }
    }

    fn wield(&mut self, gear: &Gear, held: &HeldSheet, second: Option<&Gear>) {
        let (MeleeRules { wielding, items, skills, speed, stamina, .. }, arm) =
            (self.rules, self.arm);
        if held.hit_strength <= 0 {
            return self.values.add("damage", arm.damage, "the item is too heavy to use");
        }
        let specific_bonus = skills.specific_bonus(held.specific_level);
        self.values.add(
            "specific bonus K",
            specific_bonus,
            format!("level {}", held.specific_level),
        );
        let (c, k) = (self.c.clone(), format!("K {specific_bonus}"));
        let bounded = |bound: Bound| {
            let function = if bound == Bound::AtLeast { "max" } else { "min" };
            format!("{function}(H {}, {})", held.hit_strength, wielding.strength_pivot)
        };
        let (mut s, mut x) = (format!("S {}", arm.strength), format!("X {}", arm.dexterity));
        if held.grip == Grip::TwoHanded {
            s = format!("({s} + other S {})", self.other.strength);
            x = format!("({x} + other X {}) / 2", self.other.dexterity);
        }

        let (scale, h) = (short(wielding.to_hit_scale), bounded(wielding.to_hit_strength));
        let (e, sight, handling) = (&self.e, &self.sight, self.handling(gear));
        let mut to_hit = format!("{scale} × {h} × {c} × {k} × {e} × {x} × {sight} × {handling}");
        if let Some(second) = second.filter(|_| held.grip == Grip::TwoWeapons) {
            to_hit += &self.second_weapon(gear, second);
        }
        self.values.add("to-hit T", arm.to_hit, to_hit);
        if !gear.is_shield() {
            let (base, scale) = (short(gear.base_damage(items)), short(wielding.damage_scale));
            self.damage(format!("B {base} × sqrt({scale} × {s}) × {c} × {k}"));
            let scale = format!("{} × ", short(speed.armed_scale));
            self.action_points("1", &scale, &format!(" × {k} × {}", bounded(Bound::AtMost)));
        }

        let [t, modifier, divisor] =
            [arm.to_hit, gear.block_modifier(items), wielding.block_value_divisor].map(short);
        let terms = format!("T {t} × block modifier {modifier} / {divisor}");
        self.values.add("block value", arm.block_value, terms);
        let (h, divisor) = (bounded(wielding.block_strength), wielding.capability_divisor);
        let terms =
            format!("floor({h} × strength value {} × {c} × {k} / {divisor})", held.strength_value);
        self.values.add("block capability", arm.block_capability, terms);
        let terms = match stamina.block_cost {
            BlockCost::ByBlockingArm => {
                format!("floor({} / S {})", stamina.block_scale, arm.strength)
            }
            _ => "as for an attack".to_owned(),
        };
        self.values.add("stamina a block", arm.block_stamina, terms);
    }

    fn handling(&self, Gear { item, .. }: &Gear) -> String {
        let rules = &self.rules.wielding;
        let [scale, base, share] =
            [rules.handling_scale, rules.handling_weight, rules.enchantment_share].map(short);
        let weight = format!("{base} + weight {}", item.weight);
        let enchantment = format!("{share} × enchantment {}", item.enchantment);
        match rules.enchanting {
            _ if item.enchantment == 0 => format!("{scale} / ({weight})"),
            Enchanting::InDivisor => format!("{scale} / max(1, {weight} + {enchantment})"),
            _ => format!("({scale} / ({weight}) + {enchantment})"),
        }
    }

    fn second_weapon(&self, own: &Gear, second: &Gear) -> String {
        let rules = &self.rules.wielding;
        let [base, offset, factor] =
            [rules.second_weapon_base, rules.second_weapon_offset, rules.second_weapon_own_weight]
                .map(short);
        let sign = if rules.second_weapon == SecondWeapon::Sum { '+' } else { '×' };
        let (own, second) = (own.item.weight, second.item.weight);
        format!(
            " / (1 + ({base} {sign} other weight {second}) / ({offset} + {factor} × weight {own}))"
        )
    }
}
