//! The plans that every game has.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{BodyPlan, NaturalWeapon, PartPlan, Role};
use crate::{authored::constants::Style, base::Slot};

/// All but the humanoid's, which the rules give.
pub(crate) static BUILT_IN_PLANS: LazyLock<BTreeMap<&str, BodyPlan>> = LazyLock::new(|| {
    let part = |name, role, share, toughness, slots: &[Slot]| PartPlan {
        toughness,
        slots: slots.to_vec(),
        ..PartPlan::new(name, role, share)
    };
    let head = |share, slots| part("head", Role::Vital, share, 200, slots);
    let torso = |share, slots| part("torso", Role::Vital, share, 250, slots);
    let legs = |count, share| part("leg", Role::Leg, share, 125, &[]).times(count);
    let wings = part("wing", Role::Wing, 14.0, 100, &[]).times(2);
    let tail = part("tail", Role::Other, 20.0, 150, &[]);
    let (helmet, barding): (&[_], &[_]) = (&[Slot::HELMET], &[Slot::BODY, Slot::CLOAK]);
    let biting = |parts| {
        let bite = NaturalWeapon { style: Style::Bite, ..NaturalWeapon::default() }.on("head");
        BodyPlan { parts, ..BodyPlan::default() }.with_weapon("bite", bite)
    };
    BTreeMap::from([
        ("beast", BodyPlan::default().with_part(torso(100.0, &[]))),
        ("quadruped", biting(vec![head(10.0, helmet), legs(4, 8.0), torso(58.0, barding)])),
        ("arachnid", biting(vec![head(16.0, &[]), legs(8, 3.0), torso(60.0, &[])])),
        ("serpent", biting(vec![head(10.0, &[]), tail, torso(70.0, &[])])),
        ("winged", biting(vec![head(10.0, helmet), wings, legs(2, 6.0), torso(50.0, barding)])),
    ])
});
