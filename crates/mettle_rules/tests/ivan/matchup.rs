//! The two fighters of a row of exchanges.csv.
//!
//! A row has the arms' values but not the weapons behind them. So each sheet is derived from
//! stand-ins of the recorded weight and strength, and then given the recorded T, D, V and blocks.

use mettle_rules::{
    anatomy::{BodyPart, Limb, Slot},
    melee::*,
    plumbing::*,
    tunable::Tunable,
};

use crate::table::Row;

/// That of every creature in IVAN but the player.
pub const LEARNING_RATE: f64 = 1.5;

/// With their names in the columns.
pub const PARTS: [(BodyPart, &str); 7] = [
    (BodyPart::HEAD, "head"),
    (BodyPart::RIGHT_ARM, "r_arm"),
    (BodyPart::LEFT_ARM, "l_arm"),
    (BodyPart::GROIN, "groin"),
    (BodyPart::RIGHT_LEG, "r_leg"),
    (BodyPart::LEFT_LEG, "l_leg"),
    (BodyPart::TORSO, "torso"),
];

/// With their names in the columns.
pub const TRAINED: [(Trained, &str); 6] = [
    (Trained::Strength(Limb::RIGHT_ARM), "r_str"),
    (Trained::Dexterity(Limb::RIGHT_ARM), "r_dex"),
    (Trained::Strength(Limb::LEFT_ARM), "l_str"),
    (Trained::Dexterity(Limb::LEFT_ARM), "l_dex"),
    (Trained::Agility, "agility"),
    (Trained::Perception, "perception"),
];

const HANDS: [(Limb, &str); 2] = [(Limb::RIGHT_ARM, "r"), (Limb::LEFT_ARM, "l")];

const WORN: [(Slot, &str); 8] = [
    (Slot::HELMET, "helmet_sv"),
    (Slot::CLOAK, "cloak_sv"),
    (Slot::BODY, "body_armour_sv"),
    (Slot::BELT, "belt_sv"),
    (Slot::RIGHT_GAUNTLET, "r_gauntlet_sv"),
    (Slot::LEFT_GAUNTLET, "l_gauntlet_sv"),
    (Slot::RIGHT_BOOT, "r_boot_sv"),
    (Slot::LEFT_BOOT, "l_boot_sv"),
];

#[derive(Clone)]
pub struct Side {
    pub sheet: CombatSheet,
    pub fighter: Fighter,
    pub stamina: Stamina,
    pub training: Training,
    pub stance: Stance,
}

#[derive(Clone)]
pub struct Matchup {
    pub rules: MeleeRules,
    pub options: AttackOptions,
    pub attacker: Side,
    pub defender: Side,
}

pub fn stamina(row: &Row, column: &str, max: u32) -> Stamina {
    let mut stamina = Stamina::new(max);
    stamina.spend(max.saturating_sub(row.get(column)));
    row.expect(column, stamina.current());
    stamina
}

fn held(row: &Row, weight_column: &str, grip_column: &str) -> Option<Gear> {
    let two_handed = row.flag(grip_column);
    row.optional(weight_column).map(|weight| {
        let item = Item::default().with(|item| (item.weight, item.breakable) = (weight, false));
        Gear::weapon(item, Weapon::default().with(|weapon| weapon.two_handed = two_handed))
    })
}

impl Side {
    /// `role` is "attacker" or "defender". The body is the defender's, which is all that matters.
    pub fn new(row: &Row, rules: &MeleeRules, role: &str, equipment: &[(Slot, Gear)]) -> Self {
        let natural_points = row.get("natural_points");
        let gained = row.get::<f64>(&format!("{role}_points")) - natural_points;
        let mut training = Training::default().with(|it| it.learning_rate = LEARNING_RATE);
        for (attribute, _) in TRAINED {
            training.set_gained(attribute, gained);
        }
        let natural = rules.training.level(natural_points);
        let attributes = Attributes::all(natural).with(|attributes| {
            attributes.endurance = row.get("endurance");
            // Burden is already in the recorded values, and must not refuse the attack.
            attributes.leg_strength = 1000;
        });
        let (arms, skills) = (Arms::both(natural, natural), Skills::default());
        let body = Body::default().with(|body| body.volume = row.get("total_volume"));
        let mut inputs = SheetInputs::new(&arms, &attributes, &body, &skills);
        inputs.training = Some(&training);
        for (slot, gear) in equipment {
            inputs.equip(*slot, gear);
        }
        let sheet = CombatSheet::new(rules, &inputs);
        let max_stamina = row.get(&format!("{role}_max_stamina"));
        let stamina = stamina(row, &format!("{role}_stamina"), max_stamina);
        Self { sheet, fighter: Fighter::default(), stamina, training, stance: Stance::default() }
    }

    pub fn combatant(&mut self) -> Combatant<'_> {
        let mut combatant =
            Combatant::new(&self.sheet, &mut self.fighter, &mut self.stamina, self.stance);
        combatant.training = Some(&mut self.training);
        combatant
    }
}

fn attacker(row: &Row, rules: &MeleeRules) -> Side {
    let weapon = held(row, "weapon_weight", "weapon_two_hand_grip");
    let equipment = Vec::from_iter(weapon.map(|gear| (Slot::RIGHT_HAND, gear)));
    let mut side = Side::new(row, rules, "attacker", &equipment);
    let arm = &mut side.sheet.arms[Limb::RIGHT_ARM];
    (arm.to_hit, arm.damage) = (row.get("to_hit"), row.get("damage"));
    side.stance.confused = row.flag("attacker_confused");
    side.stance.sees_opponent = !row.flag("defender_unseen");
    side
}

fn defender(row: &Row, rules: &MeleeRules) -> Side {
    let mut equipment = Vec::from_iter(HANDS.into_iter().filter_map(|(limb, hand)| {
        let gear = held(row, &format!("{hand}_weight"), &format!("{hand}_two_hand_grip"))?;
        Some((limb.hand(), gear))
    }));
    // Which hand has the shield is not recorded, and makes no difference to the armour.
    if let (strength @ 1.0.., Some((_, gear))) = (row.get("shield_sv"), equipment.last_mut()) {
        gear.item.strength = Some(strength);
        gear.weapon = Some(Weapon::new(WeaponClass::Shields));
    }
    equipment.extend(WORN.into_iter().filter_map(|(slot, column)| {
        let strength = row.optional(column)?;
        let item = Item::default().with(|item| item.strength = Some(strength));
        Some((slot, Gear::armour(item, Armour::default())))
    }));

    let mut side = Side::new(row, rules, "defender", &equipment);
    side.sheet.dodge_value = row.get("dodge_value");
    for (limb, hand) in HANDS {
        side.sheet.arms[limb].block_value = row.get(&format!("{hand}_block_value"));
        side.sheet.arms[limb].block_capability = row.get(&format!("{hand}_block_capability"));
    }
    side.fighter = Fighter::having_blocked(row.get("prior_blocks"));
    side.stance.busy = row.flag("defender_busy");
    side.stance.sees_opponent = !row.flag("attacker_unseen");
    side
}

impl Matchup {
    pub fn new(row: &Row) -> Self {
        let rules =
            MeleeRules::ivan().with(|it| it.strike.critical_one_in = row.get("crit_one_in"));
        let mut options = AttackOptions::default();
        options.arm = Some(Limb::RIGHT_ARM);
        options.dodge = if row.flag("forced") { Decision::Never } else { Decision::Roll };
        Self { attacker: attacker(row, &rules), defender: defender(row, &rules), rules, options }
    }
}
