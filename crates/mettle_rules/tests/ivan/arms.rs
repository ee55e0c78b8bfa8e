//! arms.csv: whole combat sheets.

use mettle_rules::{
    anatomy::{Limb, Slot},
    melee::*,
    tunable::Tunable,
};

use crate::table::{Row, check_each};

/// One arm's columns. The figures give each arm its own class level, so each has its own class.
struct Side {
    prefix: &'static str,
    limb: Limb,
    gauntlet_slot: Slot,
    class: WeaponClass,
}

const SIDES: [Side; 2] = [
    Side {
        prefix: "r",
        limb: Limb::RIGHT_ARM,
        gauntlet_slot: Slot::RIGHT_GAUNTLET,
        class: WeaponClass::Axes,
    },
    Side {
        prefix: "l",
        limb: Limb::LEFT_ARM,
        gauntlet_slot: Slot::LEFT_GAUNTLET,
        class: WeaponClass::Blunt,
    },
];

const HELD_RESULTS: [&str; 5] =
    ["strength_requirement", "two_hand_grip", "hit_strength", "block_modifier", "block_value"];
const ARM_RESULTS: [&str; 6] =
    ["to_hit", "block_capability", "damage", "min_damage", "max_damage", "ap_cost"];

pub fn burden_state(row: &Row, column: &str) -> BurdenState {
    match row.text(column) {
        "0" => BurdenState::Overloaded,
        "1" => BurdenState::Stressed,
        "2" => BurdenState::Burdened,
        "3" => BurdenState::Unburdened,
        other => panic!("{row}: {other:?} is no burden state"),
    }
}

fn limb_state(present: bool, usable: bool) -> LimbState {
    match (present, usable) {
        (false, _) => LimbState::Missing,
        (true, false) => LimbState::Unusable,
        (true, true) => LimbState::Usable,
    }
}

impl Side {
    fn column(&self, name: &str) -> String {
        format!("{}_{name}", self.prefix)
    }

    fn result(&self, name: &str) -> String {
        format!("out_{}_{name}", self.prefix)
    }

    fn arm(&self, row: &Row) -> Arm {
        let flag = |name| row.flag(&self.column(name));
        Arm::new(row.get(&self.column("base_str")), row.get(&self.column("base_dex")))
            .with(|arm| arm.state = limb_state(flag("present"), flag("usable")))
    }

    fn held(&self, row: &Row) -> Option<Gear> {
        let (number, flag) =
            (|name| row.get(&self.column(name)), |name| row.flag(&self.column(name)));
        flag("wielding").then(|| {
            let item = Item::default().with(|item| {
                item.weight = number("weight");
                item.main_weight = number("main_weight");
                item.size = number("size");
                item.roundness = number("roundness");
                item.form_modifier = number("form_modifier");
                item.material_strength = number("material_strength");
                item.strength_modifier = number("strength_modifier");
                item.enchantment = row.get(&self.column("enchantment"));
            });
            let class = if flag("shield") { WeaponClass::Shields } else { self.class };
            Gear::weapon(item, Weapon::new(class).with(|it| it.two_handed = flag("two_handed")))
        })
    }

    fn gauntlet(&self, row: &Row) -> Option<Gear> {
        let number = |name| row.get(&self.column(name));
        row.flag(&self.column("gauntlet")).then(|| {
            let item = Item::default().with(|item| {
                // Its whole weight is not recorded, and stays in the load.
                item.weight = 0;
                item.main_weight = number("gauntlet_main_weight");
                item.form_modifier = number("gauntlet_form_modifier");
                item.material_strength = number("gauntlet_material_strength");
                item.enchantment = row.get(&self.column("gauntlet_enchantment"));
            });
            let armour = Armour::default().with(|armour| {
                armour.stiffness = number("gauntlet_stiffness");
                armour.flexibility = number("gauntlet_flexibility");
            });
            Gear::armour(item, armour)
        })
    }

    fn check(&self, row: &Row, rules: &MeleeRules, arm: &ArmSheet) {
        row.expect(&self.column("str"), arm.strength);
        row.expect(&self.column("dex"), arm.dexterity);
        match self.held(row) {
            Some(gear) => self.check_held(row, rules, arm, &gear),
            None => {
                assert_eq!((arm.held, arm.block_value), (None, 0.0), "{row}");
                HELD_RESULTS.iter().for_each(|name| row.expect_blank(&self.result(name)));
            }
        }
        if !row.flag(&self.column("present")) {
            assert_eq!(*arm, ArmSheet::default(), "{row}");
            return ARM_RESULTS.iter().for_each(|name| row.expect_blank(&self.result(name)));
        }
        if arm.held.is_none() {
            row.expect("unarmed_bonus", rules.skills.class_bonus(arm.class_level));
        }
        let (least, most) = arm.shown_damage(&rules.strike);
        row.expect_float(&self.result("to_hit"), arm.to_hit);
        row.expect(&self.result("block_capability"), arm.block_capability);
        row.expect_float(&self.result("damage"), arm.damage);
        row.expect(&self.result("min_damage"), least);
        row.expect(&self.result("max_damage"), most);
        row.expect_optional(&self.result("ap_cost"), Some(arm.action_points).filter(|&ap| ap > 0));
    }

    fn check_held(&self, row: &Row, rules: &MeleeRules, arm: &ArmSheet, gear: &Gear) {
        let held = arm.held.unwrap_or_else(|| panic!("{row}: the {} holds nothing", self.limb));
        let specific_bonus = rules.skills.specific_bonus(held.specific_level);
        row.expect(&self.column("strength_value"), held.strength_value);
        row.expect(&self.column("class_bonus"), rules.skills.class_bonus(arm.class_level));
        row.expect(&self.column("specific_bonus"), specific_bonus);
        row.expect(&self.result("strength_requirement"), held.strength_requirement);
        row.expect(&self.result("two_hand_grip"), u8::from(held.grip == Grip::TwoHanded));
        row.expect(&self.result("hit_strength"), held.hit_strength);
        row.expect_float(&self.result("block_modifier"), gear.block_modifier(&rules.items));
        row.expect_float(&self.result("block_value"), arm.block_value);
    }
}

fn sheet(row: &Row, rules: &MeleeRules) -> CombatSheet {
    let arms = Arms::default().with(|arms| [arms.right, arms.left] = SIDES.map(|s| s.arm(row)));
    let attributes = Attributes::default().with(|attributes| {
        attributes.perception = row.get("perception");
        attributes.agility = row.get("agility");
        attributes.leg_strength = row.get("leg_strength");
    });
    let leg = |nth: u32| limb_state(nth <= row.get("legs"), nth <= row.get("usable_legs"));
    let body = Body::default().with(|body| {
        body.size = row.get("size");
        body.unarmed_strength = row.get("base_unarmed_strength");
        body.flying = row.flag("flying");
        (body.right_leg, body.left_leg) = (leg(1), leg(2));
    });

    let mut skills = Skills::default().with(|skills| skills.unarmed = row.get("unarmed_level"));
    let mut training = Training::default();
    let mut equipment = Vec::new();
    for side in SIDES {
        equipment.extend(side.gauntlet(row).map(|gear| (side.gauntlet_slot, gear)));
        let Some(gear) = side.held(row) else { continue };
        *match gear.class() {
            WeaponClass::Axes => &mut skills.axes,
            WeaponClass::Blunt => &mut skills.blunt,
            _ => &mut skills.shields,
        } = row.get(&side.column("class_level"));
        if let Some(below) = row.get::<usize>(&side.column("specific_level")).checked_sub(1) {
            training.set_item_hits(side.limb, rules.skills.specific_hits[below]);
        }
        equipment.push((side.limb.hand(), gear));
    }

    let mut inputs = SheetInputs::new(&arms, &attributes, &body, &skills);
    inputs.training = Some(&training);
    inputs.load = row.get("carried_weight");
    for (slot, gear) in &equipment {
        inputs.equip(*slot, gear);
        inputs.load = inputs.load.saturating_sub(gear.item.weight.into());
    }
    CombatSheet::new(rules, &inputs)
}

#[test]
fn every_fighter_has_the_recorded_sheet() {
    let rules = MeleeRules::ivan();
    check_each("arms.csv", |row| {
        let sheet = sheet(row, &rules);
        assert_eq!(sheet.burden, burden_state(row, "burden_state"), "{row}: burden_state");
        row.expect("carried_weight", sheet.carried_weight);
        row.expect("move_ease", sheet.move_ease);
        row.expect_float("out_dodge_value", sheet.dodge_value);
        row.expect("out_stamina_cost", sheet.attack_stamina);
        for side in SIDES {
            side.check(row, &rules, sheet.arm(side.limb));
        }
    });
}
