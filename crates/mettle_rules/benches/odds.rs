//! How long the exact odds of one matchup take: `cargo bench -p mettle_rules --bench odds`.

use std::{hint::black_box, time::Instant};

use mettle_rules::{
    anatomy::Slot,
    health::Health,
    melee::*,
    odds::{AttackOdds, Sufferer},
    pain::{ArmourClass, Pain, PainRules},
    quen::{Quen, QuenRules},
    tunable::Tunable,
};

const BATCHES: u32 = 50;
const CALLS: u32 = 200;

fn sheet(rules: &MeleeRules, equipment: &[(Slot, &Gear)]) -> CombatSheet {
    let (arms, attributes, body, skills) = Default::default();
    let mut inputs = SheetInputs::new(&arms, &attributes, &body, &skills);
    for &(slot, gear) in equipment {
        inputs.equip(slot, gear);
    }
    CombatSheet::new(rules, &inputs)
}

fn measure(name: &str, attacker: &[(Slot, &Gear)], target: &[(Slot, &Gear)], quen: Option<&Quen>) {
    let (melee, pain_rules, quen_rules) =
        (MeleeRules::default(), PainRules::default(), QuenRules::default());
    let sheets = [attacker, target].map(|equipment| sheet(&melee, equipment));
    let [attacker, target] = sheets.each_ref().map(|sheet| {
        FighterView::new(sheet, Fighter::default(), Stamina::default(), Stance::default())
    });
    let (options, health, pain) = (AttackOptions::default(), Health::default(), Pain::default());
    let sufferer = Sufferer::new(Some(&health), Some(&pain), quen);

    let batch = |_| {
        let start = Instant::now();
        for _ in 0..CALLS {
            let odds = AttackOdds::new(
                black_box(&melee),
                &pain_rules,
                &quen_rules,
                black_box(&options),
                Some(black_box(&attacker)),
                black_box(&target),
                black_box(&sufferer),
            );
            black_box(odds.expect("the attack is not refused"));
        }
        start.elapsed() / CALLS
    };
    let mut times = Vec::from_iter((0..BATCHES).map(batch));
    times.sort();
    println!("{name}: {:.1} µs", times[times.len() / 2].as_secs_f64() * 1e6);
}

fn main() {
    let sword = Gear::weapon(Item::default(), Weapon::default());
    let shield = Gear::weapon(Item::iron_shield(), Weapon::new(WeaponClass::Shields));
    let mail = Item::default().with(|item| item.strength = Some(8.0));
    let mail = Gear::armour(mail, Armour::new(ArmourClass::Class3));
    let one_sword = [(Slot::RIGHT_HAND, &sword)];
    let two_swords = [(Slot::RIGHT_HAND, &sword), (Slot::LEFT_HAND, &sword)];
    let knight = [(Slot::RIGHT_HAND, &sword), (Slot::LEFT_HAND, &shield), (Slot::BODY, &mail)];

    println!("The median of {BATCHES} batches of {CALLS} calls to AttackOdds::new");
    measure("a sword against a sword", &one_sword, &one_sword, None);
    measure("a sword against sword, shield and mail", &one_sword, &knight, None);
    measure("fists against fists", &[], &[], None);
    measure("two swords against sword, shield and mail", &two_swords, &knight, None);
    measure("the same through Quen", &two_swords, &knight, Some(&Quen::new(3.0)));
}
