//! Fighters, items and dice for the tests.

use mettle_rules::{
    anatomy::{Limb, Slot},
    definitions::Definitions,
    dice::{Generator, Roll},
    harm::Wounds,
    melee::*,
    pain::ArmourClass,
    plumbing::*,
    refusal::Refusal,
    tunable::Tunable,
};

pub const RIGHT: Limb = Limb::RIGHT_ARM;
pub const LEFT: Limb = Limb::LEFT_ARM;

#[track_caller]
pub fn assert_near(ours: impl Into<f64>, expected: f64, margin: f64) {
    let ours = ours.into();
    assert!((ours - expected).abs() <= margin, "{ours} is not {expected} ± {margin}");
}

pub fn long_sword() -> Gear {
    Gear::weapon(Item::default(), Weapon::default())
}

pub fn two_hander() -> Gear {
    let item = Item::default().with(|it| {
        (it.weight, it.main_weight, it.size, it.roundness) = (2875, 2800, 150, 15);
        (it.form_modifier, it.strength_modifier) = (135, 200);
    });
    Gear::weapon(item, Weapon::default().with(|it| it.two_handed = true))
}

pub fn shield() -> Gear {
    Gear::weapon(Item::iron_shield(), Weapon::new(WeaponClass::Shields))
}

/// Weightless armour of a strength value.
pub fn armour(strength: u32, class: ArmourClass) -> Gear {
    let item = Item::default().with(|it| (it.weight, it.strength) = (0, Some(strength.into())));
    Gear::armour(item, Armour::new(class))
}

/// What a designer sets about a fighter. The default is a plain human.
#[derive(Clone, Debug, Default)]
pub struct Person {
    pub arms: Arms,
    pub attributes: Attributes,
    pub body: Body,
    pub skills: Skills,
    pub training: Training,
    pub load: u64,
    pub equipment: Vec<(Slot, Gear)>,
    pub wounds: Option<Wounds>,
    pub definitions: Definitions,
}

impl Person {
    pub fn holding(gear: impl IntoIterator<Item = Gear>) -> Self {
        let equipment = [Slot::RIGHT_HAND, Slot::LEFT_HAND].into_iter().zip(gear).collect();
        Self { equipment, ..Self::default() }
    }

    pub fn of_plan(plan: &'static str) -> Self {
        Self { body: Body::of_plan(plan), ..Self::default() }
    }

    pub fn wearing(equipment: impl Into<Vec<(Slot, Gear)>>) -> Self {
        Self { equipment: equipment.into(), ..Self::default() }
    }

    pub fn with(mut self, edit: impl FnOnce(&mut Self)) -> Self {
        edit(&mut self);
        self
    }

    pub fn sheet_under(&self, rules: &MeleeRules) -> CombatSheet {
        let mut inputs = SheetInputs::new(&self.arms, &self.attributes, &self.body, &self.skills);
        (inputs.training, inputs.load) = (Some(&self.training), self.load);
        (inputs.wounds, inputs.definitions) = (self.wounds.as_ref(), Some(&self.definitions));
        for (slot, gear) in &self.equipment {
            inputs.equip(*slot, gear);
        }
        CombatSheet::new(rules, &inputs)
    }

    pub fn sheet(&self) -> CombatSheet {
        self.sheet_under(&MeleeRules::default())
    }
}

/// A fighter in a fight.
#[derive(Clone, Debug)]
pub struct Side {
    pub sheet: CombatSheet,
    pub fighter: Fighter,
    pub stamina: Stamina,
    pub training: Training,
    pub stance: Stance,
}

impl Side {
    fn new(person: &Person, rules: &MeleeRules) -> Self {
        let sheet = person.sheet_under(rules);
        let (stamina, training) = (Stamina::new(sheet.max_stamina), person.training.clone());
        Self { sheet, fighter: Fighter::default(), stamina, training, stance: Stance::default() }
    }

    pub fn view(&self) -> FighterView<'_> {
        FighterView::new(&self.sheet, self.fighter, self.stamina, self.stance)
    }

    fn combatant(&mut self) -> Combatant<'_> {
        let mut combatant =
            Combatant::new(&self.sheet, &mut self.fighter, &mut self.stamina, self.stance);
        combatant.training = Some(&mut self.training);
        combatant
    }
}

#[derive(Clone, Debug)]
pub struct Bout {
    pub rules: MeleeRules,
    pub options: AttackOptions,
    pub attacker: Side,
    pub target: Side,
}

impl Bout {
    pub fn new(attacker: &Person, target: &Person) -> Self {
        Self::under(MeleeRules::default(), attacker, target)
    }

    pub fn under(rules: MeleeRules, attacker: &Person, target: &Person) -> Self {
        let [attacker, target] = [attacker, target].map(|person| Side::new(person, &rules));
        Self { rules, options: AttackOptions::default(), attacker, target }
    }

    pub fn attack(&mut self, dice: &mut impl Roll) -> Result<Vec<Strike>, Refusal> {
        let (mut attacker, mut target) = (self.attacker.combatant(), self.target.combatant());
        let mut strikes = Vec::new();
        let report = |strike: &Strike, _| strikes.push(*strike);
        resolve_attack(&self.rules, &self.options, Some(&mut attacker), &mut target, dice, report)?;
        Ok(strikes)
    }

    /// The only strike of an attack whose dice show `faces`, and then each its highest.
    pub fn strike(&mut self, faces: &[u64]) -> Strike {
        let strikes = self.attack(&mut Loaded(faces.iter())).unwrap();
        assert_eq!(strikes.len(), 1);
        strikes[0]
    }
}

/// The highest face of any die. If all show it: no success, critical, dodge or block; the extra
/// point; the torso; and armour at its best.
pub const HIGH: u64 = u64::MAX;
pub const CRITICAL: &[u64] = &[0, 0, 0];
pub const DODGE: &[u64] = &[0, 0, 1, 0];

struct Loaded<'a>(std::slice::Iter<'a, u64>);

impl Roll for Loaded<'_> {
    fn below(&mut self, sides: u64) -> u64 {
        self.0.next().map_or(HIGH, |&face| face).min(sides - 1)
    }
}

pub fn pick<T: Clone>(dice: &mut Generator, choices: &[T]) -> T {
    choices[dice.below(choices.len() as u64) as usize].clone()
}
