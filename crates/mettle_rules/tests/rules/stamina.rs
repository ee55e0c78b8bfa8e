//! What fighting costs, and what tiredness does.

use mettle_rules::melee::*;

use crate::support::*;

fn at(current: u32) -> Stamina {
    let mut stamina = Stamina::new(100_000);
    stamina.spend(100_000 - current);
    stamina
}

#[test]
fn exhaustion_is_below_a_quarter_and_fainting_below_an_eighth() {
    let states = [25_000, 24_999, 12_500, 12_499].map(|it| at(it).vigour(&StaminaRules::default()));
    assert_eq!(states, [Vigour::Fresh, Vigour::Exhausted, Vigour::Exhausted, Vigour::Fainting]);
}

#[test]
fn fighting_stops_short_of_fainting() {
    for (before, after) in [(20_000, 19_000), (13_000, 12_500), (500, 500)] {
        let mut stamina = at(before);
        stamina.exert(1000, &StaminaRules::default());
        assert_eq!(stamina.current(), after);
    }
}

#[test]
fn strength_makes_an_attack_cheaper() {
    let costs = [1, 2, 10, 100].map(|strength| StaminaRules::default().attack_cost(strength));
    assert_eq!(costs, [5000, 3321, 1000, 500]);
    let one_armed = Person::default().with(|it| it.arms.left.state = LimbState::Missing);
    assert_eq!(one_armed.sheet().attack_stamina, 1430);
}

#[test]
fn a_block_costs_by_the_arm_or_as_an_attack() {
    let guard = Person::holding([shield()]).with(|it| it.arms = Arms::both(20, 10));
    for (rules, cost) in [(MeleeRules::default(), 500), (MeleeRules::ivan(), 768)] {
        let mut bout = Bout::under(rules, &Person::holding([long_sword()]), &guard);
        bout.options.block = Decision::Always;
        bout.strike(&[]);
        assert_eq!(bout.target.stamina, at(100_000 - cost));
    }
}

#[test]
fn a_turn_restores_less_under_a_burden() {
    let restored = BurdenState::ALL.iter().map(|&it| MeleeRules::default().stamina_per_turn(it));
    assert_eq!(Vec::from_iter(restored), [100, 70, 50, 20]);
}

#[test]
fn the_tired_hit_and_dodge_less() {
    for (preset, stamina, factor) in [
        (Preset::Default, 20_000, 0.75),
        (Preset::Default, 0, 0.5),
        (Preset::Wiki, 0, 0.5),
        (Preset::Ivan, 0, 0.375),
    ] {
        let mut bout = Bout::under(preset.rules(), &Person::default(), &Person::default());
        bout.options.arm = Some(RIGHT);
        (bout.attacker.stamina, bout.target.stamina) = (at(stamina), at(stamina));
        let strike = bout.strike(&[]);
        assert_near(strike.to_hit, 10.0 * factor, 1e-5);
        assert_near(strike.dodge_value, bout.target.sheet.dodge_value * factor, 1e-5);
    }
}
