//! What holds after any sequence of wounds, medicines, turns and despawns.

use bevy::prelude::*;
use bevy_mettle::prelude::*;
use proptest::prelude::*;

use crate::sim::*;

const CREATURES: usize = 4;
const LONGEST: u32 = 20;

#[derive(Clone, Debug)]
enum Step {
    Wound(usize, f32),
    Hurt(usize, f32),
    Dose(usize, usize, &'static str),
    Modify(usize, Modifier),
    Hospital(usize),
    Turn,
    Despawn(usize),
}

fn step() -> impl Strategy<Value = Step> {
    let who = || 0..CREATURES;
    let timed = (0..3_u8, 1..4_u32, -1.0_f32..1.0, -120.0_f32..120.0, -120.0_f32..120.0).prop_map(
        |(source, turns, sensitivity, blackout, death)| {
            modifier(&source.to_string(), Some(turns), |it| {
                (it.sensitivity, it.blackout_threshold, it.death_threshold) =
                    (sensitivity, blackout, death)
            })
        },
    );
    prop_oneof![
        6 => (who(), 0.0_f32..15.0).prop_map(|(who, points)| Step::Wound(who, points)),
        10 => (who(), 0.0_f32..70.0).prop_map(|(who, level)| Step::Hurt(who, level)),
        5 => (who(), who(), prop::sample::select(&["painkiller", "analgesic", "stimulant"][..])).prop_map(|(a, b, name)| Step::Dose(a, b, name)),
        4 => (who(), timed).prop_map(|(who, modifier)| Step::Modify(who, modifier)),
        1 => who().prop_map(Step::Hospital),
        8 => Just(Step::Turn),
        1 => who().prop_map(Step::Despawn),
    ]
}

/// Coins, the worth of valuables, and doses.
fn wealth(inventory: &Inventory) -> [u64; 3] {
    [
        inventory.coins(),
        inventory.valuables.iter().map(|it| it.value).sum(),
        inventory.doses.iter().map(|it| u64::from(it.count)).sum(),
    ]
}

fn add(a: [u64; 3], b: [u64; 3]) -> [u64; 3] {
    [0, 1, 2].map(|index| a[index] + b[index])
}

fn check_stage(pain: &Pain, rules: &PainRules) {
    let (level, thresholds) = (pain.level(), pain.thresholds(rules));
    assert!(thresholds.blackout <= thresholds.death);
    let forced_awake = pain.modifiers().iter().any(|modifier| modifier.wakefulness);
    let stage = match level {
        _ if level >= thresholds.death => PainStage::Death,
        _ if level >= thresholds.blackout && !forced_awake => PainStage::Blackout,
        _ if level >= thresholds.blackout.min(70.0) => PainStage::Agony,
        _ if level >= 40.0 => PainStage::Hurt,
        _ => PainStage::Ok,
    };
    assert_eq!(pain.stage(), stage, "{pain:?}");
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_books_always_balance(steps in prop::collection::vec(step(), 80), hated: bool) {
        let mut sim = Sim::new();
        sim.rules::<Standings>().set(Faction(1), Faction(0), if hated { -60 } else { -10 });
        let medicines = [Medicine::painkiller(), Medicine::analgesic(), Medicine::stimulant()];
        let kit = medicines.into_iter().fold(Inventory::new(70, 90), |kit, medicine| kit.with_doses(medicine, 1));
        let kit = kit.with_valuable(Valuable::new("ring", 25, 10));
        let all = [0, 1, 0, 1].map(|side| sim.spawn((Fighter::default(), Pain::default(), Faction(side), Looter::new(190), kit.clone())));
        sim.spawn(Fight::new(all));
        // Blackouts and wakings in the order in which they happened.
        let changes = sim.world_mut().spawn(Changes::default()).id();
        sim.add_observer(|out: On<BlackedOut>, mut changes: Single<&mut Changes>| changes.0.push((out.entity, true)));
        sim.add_observer(|woke: On<Woke>, mut changes: Single<&mut Changes>| changes.0.push((woke.entity, false)));

        let (mut gone, mut dead) = ([0; 3], Vec::new());
        let calm = std::iter::repeat_n(Step::Turn, (LONGEST * CREATURES as u32) as usize);
        for step in steps.into_iter().chain(calm) {
            match step {
                Step::Wound(who, points) => sim.write(Harm::new(all[who], points)),
                Step::Hurt(who, level) => sim.write(Harm::pain(all[who], level)),
                Step::Dose(medic, patient, name) => sim.write(UseDose::new(all[medic], name).on(all[patient])),
                Step::Modify(who, modifier) => sim.write(ModifyPain::add(all[who], modifier)),
                Step::Hospital(who) => sim.write(VisitHospital::new(all[who])),
                Step::Turn => sim.write(EndTurn::for_all()),
                Step::Despawn(who) => {
                    gone = add(gone, sim.world().get::<Inventory>(all[who]).map_or([0; 3], wealth));
                    _ = sim.world_mut().try_despawn(all[who]);
                }
            }
            sim.update();

            for died in sim.take::<Died>() {
                prop_assert!(!dead.contains(&died.entity));
                dead.push(died.entity);
            }
            gone = sim.take::<Treated>().iter().fold(gone, |gone, treated| add(gone, [treated.fee, 0, treated.medic.is_some().into()]));
            let held = all.iter().filter_map(|&one| sim.world().get::<Inventory>(one)).map(wealth);
            prop_assert_eq!(held.fold(gone, add), wealth(&kit).map(|each| each * CREATURES as u64));
            for one in all.into_iter().filter(|&one| sim.has::<Pain>(one) && !dead.contains(&one)) {
                check_stage(sim.get(one), sim.world().resource());
            }
        }

        for one in all {
            let own: Vec<bool> = sim.get::<Changes>(changes).0.iter().filter(|change| change.0 == one).map(|change| change.1).collect();
            prop_assert!(own.iter().enumerate().all(|(index, &out)| out == (index % 2 == 0)), "{own:?}");
            if let Some(pain) = sim.world().get::<Pain>(one).filter(|_| !dead.contains(&one)) {
                let thresholds = pain.thresholds(sim.world().resource());
                prop_assert_eq!((pain.modifiers(), pain.effective_sensitivity(), thresholds.blackout, thresholds.death), (&[][..], 1.0, 100.0, 150.0));
            }
        }
    }
}

#[derive(Component, Default)]
struct Changes(Vec<(Entity, bool)>);
