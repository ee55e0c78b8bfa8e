//! What the `Action` preset promises of the built-in armoury.

use mettle_rules::{
    aftermath::{Faction, Standings},
    anatomy::{BodyPart, Limb},
    duel::{Duel, FighterSpec, RuleSet, Side},
    falls::{FallTier, Landing},
    files::Catalogue,
    harm::Amount,
    health::Health,
    melee::{AttackOptions, Decision, Fighter, FighterView, Stamina, Stance},
    odds::StrikeOdds,
    pain::Pain,
    plumbing::{Resting, Standing, TurnSpan, Victim, Wound, end_turn, wound},
    tactics::Tactics,
};

use crate::parse;

const FIGHTS: u64 = 3000;

/// The built-in `human` with other fields.
fn human(fields: &str) -> FighterSpec {
    let file = parse(&format!(r#"fighters: {{ "a": (like: "human", {fields}) }}"#)).unwrap();
    file.fighter("a").unwrap().clone()
}

fn built_in(name: &str) -> &'static FighterSpec {
    Catalogue::armoury().fighter(name).unwrap()
}

fn armed(strength: u32, hands: &str) -> FighterSpec {
    human(&format!("arms: (both: (strength: {strength})), equipment: ({hands})"))
}

fn win_rate(a: &FighterSpec, b: &FighterSpec) -> f64 {
    let duel = Duel::new(&RuleSet::action(), a, b);
    let wins = (0..FIGHTS).filter(|&seed| duel.fight(seed).winner == Some(Side::A)).count();
    wins as f64 / FIGHTS as f64
}

/// The odds of a strike by each built-in humanoid on its equal.
fn mirror_strikes() -> [StrikeOdds; 4] {
    ["human", "swordsman", "knight", "brute"].map(|name| {
        let rules = RuleSet::action();
        let sheet = built_in(name).sheet(&rules);
        let stamina = Stamina::new(sheet.max_stamina);
        let view = FighterView::new(&sheet, Fighter::default(), stamina, Stance::default());
        let options = AttackOptions::default();
        StrikeOdds::new(&rules.melee, &options, Some(Limb::RIGHT_ARM), Some(&view), &view)
    })
}

#[test]
fn a_file_and_one_line_of_code_give_the_same_rules() {
    assert_eq!(*parse("rules: (preset: Action)").unwrap().rules(), RuleSet::action());
}

#[test]
fn a_mirror_fight_takes_5_to_20_seconds() {
    let rules = RuleSet::action();
    for name in ["human", "swordsman", "knight", "brute"] {
        let duel = Duel::new(&rules, built_in(name), built_in(name));
        let mut lengths = Vec::from_iter((0..1001).map(|seed| duel.fight(seed).action_points));
        lengths.sort_unstable();
        let median = rules.real_time.seconds(&rules.melee, lengths[500] as u32);
        assert!((5.0..=20.0).contains(&median), "{name}: {median} s");
    }
}

#[test]
fn neither_two_swords_nor_a_two_hander_is_the_better() {
    for strength in 14..=20 {
        let armed = [
            r#"right_hand: "iron two-handed sword""#,
            r#"right_hand: "iron long sword", left_hand: "iron long sword""#,
        ]
        .map(|hands| armed(strength, hands));
        let fair = if strength == 15 { 0.4..=0.6 } else { 0.3..=0.7 };
        let rate = win_rate(&armed[0], &armed[1]);
        assert!(fair.contains(&rate), "{rate} at strength {strength}");
    }
}

/// A guard is down in a move, so a shield does little for one who swings without pause.
#[test]
fn a_shield_is_worth_a_two_hander_to_a_master_and_not_to_a_masher() {
    let rate = |tactics| {
        let hands = [
            r#"right_hand: "iron long sword", left_hand: "iron shield""#,
            r#"right_hand: "iron two-handed sword""#,
        ];
        let [mut shield, mut two_hander] = hands.map(|hands| armed(15, hands));
        [shield.tactics, two_hander.tactics] = [tactics; 2];
        win_rate(&shield, &two_hander)
    };
    assert!(rate(None) < 0.3 && (0.4..=0.6).contains(&rate(Some(Tactics::skilled(100.0)))));
}

#[test]
fn a_sword_beats_a_lone_shield_and_bare_hands() {
    for other in [r#"right_hand: "iron shield""#, r#"left_hand: "iron shield""#, ""] {
        let rate = win_rate(built_in("swordsman"), &armed(10, other));
        assert!(rate > 0.8, "{rate} against ({other})");
    }
}

#[test]
fn a_dagger_takes_at_most_three_fifths_of_a_two_handers_time() {
    let [dagger, two_hander] = ["iron dagger", "iron two-handed sword"].map(|name| {
        let sheet = armed(40, &format!("right_hand: {name:?}")).sheet(&RuleSet::action());
        f64::from(sheet.arm(Limb::RIGHT_ARM).action_points)
    });
    assert!(dagger <= 0.6 * two_hander, "{dagger} against {two_hander}");
}

#[test]
fn an_equal_who_stands_still_dodges_few_strikes() {
    for odds in mirror_strikes() {
        assert!(odds.dodged > 0.0 && odds.dodged < 0.15, "{}", odds.dodged);
    }
}

#[test]
fn hits_are_spread_over_the_body() {
    for odds in mirror_strikes() {
        let reached: f64 = odds.parts().map(|(_, chance)| chance).sum();
        assert!(odds.part(BodyPart::TORSO) < 0.6 * reached);
    }
}

#[test]
fn stamina_returns_smoothly_in_under_10_seconds() {
    let rules = RuleSet::action();
    for name in ["human", "knight", "brute"] {
        let sheet = built_in(name).sheet(&rules);
        let (mut stamina, mut ticks) = (Stamina::new(sheet.max_stamina), 0);
        stamina.spend(u32::MAX);
        let turns = |tick: u32| f64::from(tick) / 60.0 / f64::from(rules.real_time.turn_seconds);
        while stamina.fraction() < 1.0 {
            let before = stamina.fraction();
            let span = TurnSpan { from: turns(ticks), to: turns(ticks + 1), ended: 0 };
            span.recover_stamina(&rules.melee, &sheet, &mut stamina);
            // It waits for 0.6 s after the spending.
            assert_eq!(stamina.fraction() > before, ticks >= 36, "{ticks}");
            assert!(stamina.fraction() < before + 0.01);
            ticks += 1;
        }
        assert!(ticks < 600, "{name}: {ticks}");
    }
}

#[test]
fn a_blackout_from_just_past_the_threshold_lasts_at_least_4_seconds() {
    let seconds_out = |rules: RuleSet| {
        let (mut health, mut pain) = (Health::new(100.0), Pain::default());
        let mut victim = Victim::new(Some(&mut health), Some(&mut pain), None);
        wound(&rules.pain, Wound::new(Amount::Pain(100.1), None), &mut victim);
        let mut turns = 0;
        while victim.pain.as_ref().unwrap().is_blacked_out() {
            end_turn(&rules.melee, &rules.pain, &mut victim, Resting::default());
            turns += 1;
        }
        // The first turn may end at once.
        (turns - 1) as f32 * rules.real_time.turn_seconds
    };
    assert_eq!(seconds_out(RuleSet::default()), 0.0);
    assert!(seconds_out(RuleSet::action()) >= 4.0);
}

#[test]
fn a_full_shield_meets_all_four_tiers() {
    for landing in [Landing::Plain, Landing::Roll] {
        let falls = RuleSet::action().falls;
        let mut tiers =
            Vec::from_iter((0..400).map(|it| falls.cost(it as f32 / 10.0, landing, 1.0).tier));
        tiers.dedup();
        assert_eq!(tiers, FallTier::ALL);
    }
}

#[test]
fn allies_are_spared_guards_face_front_and_clients_must_be_near() {
    for (rules, is_action) in [(RuleSet::default(), false), (RuleSet::action(), true)] {
        let RuleSet { real_time, aftermath, .. } = &rules;
        let spares =
            |other| real_time.spares(Some(Faction(0)), other, &Standings::default(), aftermath);
        assert_eq!(
            [Some(Faction(0)), Some(Faction(1)), None].map(spares),
            [is_action, false, false]
        );
        let blocks = |bearing| {
            Standing::default().stance(&Default::default(), real_time, || Some(bearing)).guard.block
                != Decision::Never
        };
        assert_eq!([0.0, 180.0].map(blocks), [true, !is_action]);
    }
}
