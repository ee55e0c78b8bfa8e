//! Body parts and the armour over them.

use mettle_rules::{
    anatomy::{BodyPart, Slot},
    health::Health,
    melee::LimbState,
    pain::ArmourClass,
};

use crate::support::*;

/// Head, both arms, groin, both legs, torso.
fn resistances(person: &Person) -> Vec<u32> {
    let body = person.sheet().body;
    BodyPart::HUMANOID.iter().map(|&part| body.part(part).resistance).collect()
}

#[test]
fn a_plain_human_has_these_parts_and_37_health() {
    let body = Person::default().sheet().body;
    let volumes = Vec::from_iter(BodyPart::HUMANOID.iter().map(|&part| body.part(part).volume));
    assert_eq!(volumes, [4000, 7600, 7600, 7600, 10_133, 10_133, 32_933]);
    assert_eq!(resistances(&Person::default()), [1, 0, 0, 0, 0, 0, 1]);
    assert_eq!(Vec::from_iter(body.parts().map(|(part, _)| part)), BodyPart::HUMANOID);
    let hit_points: u32 = volumes.iter().map(|volume| volume * 10 * 10 / 200_000).sum();
    assert_eq!((hit_points, Health::default().max()), (37, 37.0));
}

#[test]
fn each_slot_protects_its_parts() {
    let worn = |slot| resistances(&Person::wearing([(slot, armour(11, ArmourClass::Bare))]));
    assert_eq!(worn(Slot::HELMET), [12, 0, 0, 0, 0, 0, 1]);
    assert_eq!(worn(Slot::BODY), [3, 5, 5, 11, 5, 5, 12]);
    assert_eq!(worn(Slot::BELT), [1, 0, 0, 11, 0, 0, 12]);
    assert_eq!(worn(Slot::CLOAK), [12, 11, 11, 11, 11, 11, 12]);
    assert_eq!(worn(Slot::LEFT_GAUNTLET), [1, 0, 11, 0, 0, 0, 1]);
    assert_eq!(worn(Slot::RIGHT_BOOT), [1, 0, 0, 0, 11, 0, 1]);
    assert_eq!(resistances(&Person::holding([shield(), shield()])), [11, 10, 10, 10, 10, 10, 11]);
}

#[test]
fn a_missing_part_is_never_struck() {
    let maimed = Person::default().with(|it| {
        (it.body.head, it.arms.right.state) = (false, LimbState::Missing);
    });
    let mut bout = Bout::new(&Person::holding([long_sword()]), &maimed);
    bout.options.part = Some(BodyPart::HEAD);
    // The first part tried is taken.
    assert_eq!(bout.strike(&[0, 0, 1, HIGH, 1, 0]).part, Some(BodyPart::LEFT_ARM));
    assert_eq!(bout.target.sheet.body.volume(), 79_999 - 4000 - 7600);
}
