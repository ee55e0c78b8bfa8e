//! What a fighter's arms come to under each preset.

use mettle_rules::{anatomy::Slot, melee::*, pain::ArmourClass};

use crate::support::*;

/// T, block value and capability of the right arm, under the default, the wiki and the game.
#[track_caller]
fn assert_right_arm(person: &Person, expected: [(f64, f64, u32); 3]) {
    let presets = [Preset::Default, Preset::Wiki, Preset::Ivan];
    for (preset, (to_hit, block_value, capability)) in presets.into_iter().zip(expected) {
        let arm = *person.sheet_under(&preset.rules()).arm(RIGHT);
        assert_near(arm.to_hit, to_hit, 5e-6);
        assert_near(arm.block_value, block_value, 5e-6);
        assert_eq!(arm.block_capability, capability, "{preset:?}");
    }
}

fn strong(person: Person) -> Person {
    person.with(|it| it.arms = Arms::both(15, 10))
}

#[test]
fn a_plain_human() {
    let sheet = Person::default().sheet();
    assert_near(sheet.dodge_value, 3.78, 0.005);
    assert_eq!((sheet.max_stamina, sheet.attack_stamina), (100_000, 1000));
    assert_near(sheet.arm(LEFT).to_hit, 10.0, 1e-12);
    assert_near(sheet.arm(LEFT).damage, 1.125_f64.sqrt(), 1e-12);
    assert_eq!(sheet.arm(LEFT).action_points, 1000);
}

#[test]
fn a_long_sword() {
    let wiki = (4.84966, 1.16392, 5);
    assert_right_arm(&Person::holding([long_sword()]), [wiki, wiki, (3.87973, 0.93113, 4)]);
}

#[test]
fn an_enchanted_sword_in_skilled_and_burdened_hands() {
    let person = Person::holding([long_sword()]).with(|it| {
        it.equipment[0].1.item.enchantment = 2;
        (it.arms, it.attributes.perception, it.load) = (Arms::both(25, 15), 20, 30_000);
        (it.skills.large_swords, it.skills.specific) = (4, 2);
    });
    let wiki = (23.4137, 5.61929, 21);
    assert_right_arm(&person, [wiki, wiki, (13.12252, 3.14941, 9)]);
}

#[test]
fn a_two_hander_in_a_grip() {
    let wiki = (4.90323, 2.20645, 19);
    let person = strong(Person::holding([two_hander()]));
    assert_right_arm(&person, [wiki, wiki, (2.58065, 1.16129, 10)]);
}

#[test]
fn a_two_hander_is_too_heavy_beside_a_shield() {
    let person = strong(Person::holding([two_hander(), shield()]));
    assert_right_arm(&person, [(0.0, 0.0, 0); 3]);
    let arm = *person.sheet().arm(RIGHT);
    assert_eq!((arm.held.unwrap().hit_strength, arm.damage, arm.action_points), (-8, 0.0, 100));
}

#[test]
fn two_long_swords() {
    let person = Person::holding([long_sword(), long_sword()]);
    let expected = [(3.23311, 0.77595, 5), (0.02649, 0.00636, 9), (2.58649, 0.62076, 4)];
    assert_right_arm(&person, expected);
    assert_eq!(person.sheet().arm(LEFT), person.sheet().arm(RIGHT));
}

#[test]
fn the_wiki_divides_the_to_hit_of_two_long_swords_by_348() {
    let mut rules = MeleeRules::wiki();
    rules.wielding.pooling = Pooling::Grip;
    let to_hit = |person: Person| person.sheet_under(&rules).arm(RIGHT).to_hit;
    let one = to_hit(Person::holding([long_sword()]));
    assert_near(one / to_hit(Person::holding([long_sword(), long_sword()])), 348.0, 0.5);
}

#[test]
fn an_empty_hand_fights_unless_the_other_holds_a_weapon() {
    let punches = |person: &Person, rules| person.sheet_under(&rules).arm(LEFT).damage > 0.0;
    assert!(!punches(&Person::holding([long_sword()]), MeleeRules::default()));
    assert!(punches(&Person::holding([shield()]), MeleeRules::default()));
    let weakling = Person::holding([two_hander()]).with(|it| it.arms = Arms::both(2, 10));
    assert!(punches(&weakling, MeleeRules::default()));
    assert!(!punches(&weakling, MeleeRules::ivan()));
}

#[test]
fn a_gauntlet_takes_dexterity_before_an_injury_divides_it() {
    let person = Person::wearing([(Slot::RIGHT_GAUNTLET, armour(6, ArmourClass::Class2))]);
    assert_eq!(person.sheet().arm(RIGHT).dexterity, 8);
    let arm = *person.with(|it| it.arms.right.state = LimbState::Unusable).sheet().arm(RIGHT);
    assert_eq!((arm.strength, arm.dexterity, arm.damage), (3, 2, 0.0));
}

#[test]
fn burden_changes_just_past_each_limit() {
    use BurdenState::*;
    for (load, state, ease) in [
        (25_000, Unburdened, 100),
        (25_001, Burdened, 75),
        (50_000, Burdened, 75),
        (50_001, Stressed, 50),
        (75_000, Stressed, 50),
        (75_001, Overloaded, 50),
    ] {
        let sheet = Person::default().with(|it| it.load = load).sheet();
        assert_eq!((sheet.burden, sheet.move_ease), (state, ease), "{load} g");
    }
}

#[test]
fn legs_and_flight_scale_the_dodge_value() {
    use LimbState::*;
    let dodge = |right, left, flying| {
        let mut person = Person::default();
        (person.body.right_leg, person.body.left_leg, person.body.flying) = (right, left, flying);
        person.sheet().dodge_value / Person::default().sheet().dodge_value
    };
    assert_near(dodge(Missing, Missing, true), 2.0, 1e-12);
    assert_near(dodge(Usable, Unusable, false), 0.75, 1e-12);
    assert_near(dodge(Missing, Unusable, false), 0.375, 1e-12);
    assert_eq!(Person::default().with(|it| it.attributes.agility = 1).sheet().dodge_value, 1.0);
}
