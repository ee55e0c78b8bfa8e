//! Natural weapons, and what a plan does to a sheet.

use mettle_rules::{
    anatomy::{BodyPart, Slot},
    dice::Generator,
    melee::*,
    names::Name,
    pain::ArmourClass,
    plan::NaturalWeapon,
    refusal::Refusal,
};

use crate::support::*;

fn bear() -> Person {
    Person::of_plan("beast").with(|bear| {
        bear.body = Body::of_plan("beast")
            .with_weapon("claw", NaturalWeapon::new(Style::Claw, 600))
            .with_weapon("bite", NaturalWeapon::new(Style::Bite, 300));
    })
}

#[test]
fn a_human_kicks_only_when_asked() {
    let mut bout = Bout::new(&Person::default(), &Person::default());
    let kick = *bout.attacker.sheet.natural_weapon(Name::KICK).unwrap();
    assert_near(kick.damage, 2.12, 0.005);
    assert_eq!((kick.to_hit, kick.action_points), (5.0, 2000));
    let strikes = bout.attack(&mut Generator::new(0)).unwrap();
    assert!(strikes.len() == 2 && strikes.iter().all(|strike| strike.weapon.is_none()));

    bout.options.weapon = Some(Name::KICK);
    let strike = bout.strike(&[]);
    assert_eq!((strike.weapon, strike.arm), (Some(Name::KICK), None));
    assert!(bout.attacker.training.gained(Trained::LegStrength) > 0.0);
    assert_eq!(bout.attacker.training.style_hits(Style::Kick), 100);
}

#[test]
fn an_attack_is_one_strike_with_any_natural_weapon() {
    let (mut bout, mut dice) = (Bout::new(&bear(), &Person::default()), Generator::new(1));
    let strikes = Vec::from_iter((0..4000).flat_map(|_| bout.attack(&mut dice).unwrap()));
    let claws = strikes.iter().filter(|it| it.weapon == Some(Name::new("claw"))).count();
    assert_eq!(strikes.len(), 4000);
    // 4.5 standard errors.
    assert!(claws.abs_diff(2000) < 143, "{claws}");
}

#[test]
fn a_missing_weapon_is_refused() {
    let mut bout = Bout::new(&bear(), &Person::default());
    bout.options.weapon = Some(Name::new("horn"));
    assert_eq!(bout.attack(&mut Generator::new(0)), Err(Refusal::UnknownWeapon));
    let mut toothless = Bout::new(&Person::of_plan("beast"), &Person::default());
    assert_eq!(toothless.attack(&mut Generator::new(0)), Err(Refusal::NoWeaponAble));
}

#[test]
fn own_weapons_add_to_the_plans_and_replace_them_by_name() {
    let names = |person: &Person| {
        Vec::from_iter(person.sheet().natural_weapons().iter().map(|it| (it.name.text(), it.style)))
    };
    let mut creature = Person::of_plan("quadruped");
    assert_eq!(names(&creature), [("bite", Style::Bite)]);
    for name in ["bite", "horn"] {
        creature.body.weapons.insert(name.into(), NaturalWeapon::new(Style::Claw, 100));
    }
    assert_eq!(names(&creature), [("bite", Style::Claw), ("horn", Style::Claw)]);
}

#[test]
fn only_a_plan_with_the_slot_gains_from_an_item() {
    let equipment = [(Slot::RIGHT_HAND, shield()), (Slot::BODY, armour(6, ArmourClass::Class3))];
    let torso = |plan| {
        let sheet = Person::of_plan(plan).with(|it| it.equipment = equipment.to_vec()).sheet();
        assert!(!sheet.body.has_slot(Slot::RIGHT_HAND) && sheet.arm(RIGHT).block_value == 0.0);
        let torso = sheet.body.part(BodyPart::TORSO);
        (torso.resistance, torso.armour_class)
    };
    assert_eq!(torso("beast"), (1, ArmourClass::Bare));
    assert_eq!(torso("quadruped"), (7, ArmourClass::Class3));
}

#[test]
fn a_missing_arm_or_head_keeps_its_slot() {
    let maimed = Person::default()
        .with(|it| (it.arms.right.state, it.body.head) = (LimbState::Missing, false));
    let body = maimed.sheet().body;
    assert!(body.has_slot(Slot::RIGHT_HAND) && body.has_slot(Slot::HELMET));
}

#[test]
fn hide_adds_to_every_part() {
    let [bare, furry] =
        [0, 4].map(|hide| Person::of_plan("arachnid").with(|it| it.body.hide = hide).sheet().body);
    assert_eq!(furry.parts().count(), 10);
    assert!(furry.parts().all(|(part, it)| it.resistance == bare.part(part).resistance + 4));
}

#[test]
fn an_unknown_plan_says_so_and_stands_in_as_a_humanoid() {
    let body = Person::of_plan("kraken").sheet().body;
    assert!(!body.plan_is_known());
    assert_eq!(body.parts().count(), 7);
}

#[test]
fn a_part_travels_as_text() {
    let tail = BodyPart::named("tail");
    let text = serde_json::to_string(&[tail, BodyPart::HEAD]).unwrap();
    assert_eq!(text, r#"[{"Named":"tail"},"Head"]"#);
    assert_eq!(serde_json::from_str::<[BodyPart; 2]>(&text).unwrap(), [tail, BodyPart::HEAD]);
    assert_eq!(serde_json::from_str::<BodyPart>(r#"{"Named":"head"}"#).unwrap(), BodyPart::HEAD);
}
