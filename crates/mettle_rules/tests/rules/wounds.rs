//! Wounds to single parts.

use mettle_rules::{
    anatomy::{BodyPart, Slot},
    dice::Generator,
    harm::*,
    health::Health,
    melee::*,
    pain::PainRules,
    plumbing::{Aspect, *},
    tunable::Tunable,
};

use crate::support::*;

struct Patient {
    rules: MeleeRules,
    person: Person,
    health: Health,
}

impl Patient {
    fn new(rules: MeleeRules, person: Person) -> Self {
        let person = person.with(|it| it.wounds = Some(Wounds::default()));
        Self { rules, person, health: Health::default() }
    }

    fn sheet(&self) -> CombatSheet {
        self.person.sheet_under(&self.rules)
    }

    fn treat<T>(&mut self, operation: impl FnOnce(&mut Victim) -> T) -> T {
        let sheet = self.sheet();
        let mut victim = Victim::new(Some(&mut self.health), None, Some(&sheet));
        victim.wounds = self.person.wounds.as_mut();
        operation(&mut victim)
    }

    fn wound(&mut self, part: BodyPart, points: f32) -> Wounded {
        let dealt = Wound::new(Amount::Points(points), Some(part));
        self.treat(|victim| wound(&PainRules::default(), dealt, victim)).unwrap()
    }

    fn part(&self, part: BodyPart) -> PartHealth {
        let (sheet, wounds) = (self.sheet(), self.person.wounds.as_ref().unwrap());
        wounds.parts(&sheet, &self.health).find(|it| it.part == part).unwrap()
    }
}

#[test]
fn in_the_game_two_wounds_take_an_arm_off() {
    let mut human = Patient::new(MeleeRules::ivan(), Person::holding([long_sword()]));
    let first = human.wound(BodyPart::RIGHT_ARM, 9.0).limb.unwrap();
    assert_eq!((first.to, first.drops), (LimbState::Unusable, None));
    assert_eq!(human.part(BodyPart::RIGHT_ARM).current, 1.0);
    let second = human.wound(BodyPart::RIGHT_ARM, 1.0).limb.unwrap();
    assert_eq!((second.to, second.drops), (LimbState::Missing, Some(Slot::RIGHT_HAND)));

    human.treat(|victim| victim.heal(100.0, false)).unwrap();
    assert_eq!(human.part(BodyPart::RIGHT_ARM).state, LimbState::Missing);
    let regrown = human.treat(|victim| victim.heal(0.0, true)).unwrap();
    assert_eq!(regrown.limbs[0].to, LimbState::Usable);
}

#[test]
fn by_default_limbs_are_only_disabled_and_no_part_kills() {
    let mut human = Patient::new(MeleeRules::default(), Person::default());
    for part in [BodyPart::HEAD, BodyPart::LEFT_ARM, BodyPart::TORSO].repeat(2) {
        human.wound(part, 6.0);
    }
    assert_eq!(human.part(BodyPart::LEFT_ARM).state, LimbState::Unusable);
    assert_eq!((human.part(BodyPart::HEAD).current, human.health.is_dead()), (0.0, false));
}

#[test]
fn a_crippled_swordsman_goes_on_with_his_left_until_he_is_healed() {
    let mut hero = Patient::new(MeleeRules::default(), Person::holding([long_sword()]));
    let (whole, arms) = (hero.sheet(), |hero: &Patient| {
        let strikes = Bout::new(&hero.person, &Person::default()).attack(&mut Generator::new(0));
        Vec::from_iter(strikes.unwrap().iter().map(|strike| strike.arm))
    });
    assert!(hero.wound(BodyPart::RIGHT_ARM, 2.0).limb.is_none());
    assert_eq!(hero.sheet(), whole);
    assert!(hero.wound(BodyPart::RIGHT_ARM, 5.0).limb.is_some());
    assert_eq!(arms(&hero), [Some(LEFT)]);

    let live = hero.person.wounds.take().unwrap();
    let saved = serde_json::to_string(&live).unwrap();
    let mut reloaded = Wounds::default().with(|wounds| wounds.sturdiness = 2.0);
    reloaded.keep_progress(&serde_json::from_str(&saved).unwrap(), Some(&Wounds::default()));
    assert_eq!(reloaded.fraction(BodyPart::RIGHT_ARM), live.fraction(BodyPart::RIGHT_ARM));
    hero.person.wounds = Some(reloaded);
    assert_eq!(arms(&hero), [Some(LEFT)]);

    let healed = hero.treat(|victim| victim.heal(7.0, false)).unwrap();
    assert_eq!((healed.limbs.len(), hero.sheet()), (1, whole));
    assert_eq!(arms(&hero), [Some(RIGHT)]);
}

#[test]
fn healing_restores_parts_in_proportion() {
    let mut human = Patient::new(MeleeRules::default(), Person::default());
    human.wound(BodyPart::TORSO, 12.0);
    human.wound(BodyPart::LEFT_LEG, 4.0);
    human.treat(|victim| victim.heal(4.0, false)).unwrap();
    let lacking = |part| human.part(part).max - human.part(part).current;
    assert_eq!([BodyPart::TORSO, BodyPart::LEFT_LEG].map(lacking), [9.0, 3.0]);
}

#[test]
fn harm_with_no_part_touches_none() {
    let mut human = Patient::new(MeleeRules::ivan(), Person::default());
    let fall = Wound::new(Amount::Fraction(0.9), None);
    human.treat(|victim| wound(&PainRules::default(), fall, victim));
    assert_eq!(human.person.wounds, Some(Wounds::default()));
}

#[test]
fn a_revival_brings_back_a_lost_head() {
    let mut human = Patient::new(MeleeRules::ivan(), Person::default());
    human.wound(BodyPart::TORSO, 1.0);
    human.wound(BodyPart::HEAD, 1.0);
    assert_eq!(human.wound(BodyPart::HEAD, 1.0).settled.died, Some(DeathCause::Wound));
    human.treat(|victim| victim.bring_back(0.5)).unwrap();
    assert_eq!(human.person.wounds, Some(Wounds::default()));
}

#[test]
fn hurt_legs_slow_walking_and_dodging() {
    let mut dog = Patient::new(MeleeRules::default(), Person::of_plan("quadruped"));
    dog.health = Health::new(1000.0);
    dog.rules.wounds.scale = 0.1;
    let whole = dog.sheet().dodge_value;
    let after_each = [1, 2, 3, 4].map(|leg| {
        dog.wound(BodyPart::named(&format!("leg {leg}")), 50.0);
        (dog.sheet().walk_factor, (dog.sheet().dodge_value / whole) as f32)
    });
    assert_eq!(after_each, [(0.875, 0.875), (0.75, 0.75), (0.625, 0.5625), (0.5, 0.375)]);
}

#[test]
fn a_bird_with_no_usable_wing_walks() {
    let bird = Person::of_plan("winged").with(|it| it.body.flying = true);
    let mut bird = Patient::new(MeleeRules::ivan(), bird);
    let flying = bird.sheet().dodge_value;
    let after_each = ["wing 1", "wing 2"].map(|wing| {
        bird.wound(BodyPart::named(wing), 9.0);
        bird.sheet().dodge_value / flying
    });
    assert_eq!(after_each, [1.0, 0.5]);
}
