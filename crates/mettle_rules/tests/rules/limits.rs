//! What happens at the far ends of the numbers.

use mettle_rules::{
    harm::Amount,
    health::Health,
    pain::{Modifier, Pain, PainRules},
    plumbing::{Victim, Wound, wound},
    refusal::Refusal,
};

use crate::support::assert_near;

#[test]
fn a_wound_reports_what_health_really_lost() {
    // At a million, an `f32` counts in steps of 1/16: the first is lost, the second rounded up.
    for (points, whole_loss) in [(1.0 / 64.0, 0.0), (3.0 / 64.0, 40.0), (1.0, 640.0)] {
        let (mut health, mut pain) = (Health::new(1e6), Pain::default());
        let (mut lost, mut fraction) = (0.0, 0.0);
        for _ in 0..640 {
            let mut victim = Victim::new(Some(&mut health), Some(&mut pain), None);
            let scratch = Wound::new(Amount::Points(points), None);
            let done = wound(&PainRules::default(), scratch, &mut victim).unwrap();
            assert_eq!(done.pain_gained, 150.0 * (points / 1e6));
            lost += done.health_lost;
            fraction += f64::from(done.fraction);
        }
        assert_eq!((lost, 1e6 - health.current()), (whole_loss, whole_loss));
        assert_near(fraction, f64::from(whole_loss) / 1e6, 1e-10);
    }
}

#[test]
fn modifiers_past_the_limit_are_refused_but_still_extend() {
    let mut pain = Pain::default();
    for source in 0..1000 {
        let added = pain.add_modifier(Modifier::timed(source.to_string(), 5));
        assert_eq!(added, if source < 64 { Ok(()) } else { Err(Refusal::TooManyModifiers) });
    }
    assert_eq!(pain.add_modifier(Modifier::timed("0", 5)), Ok(()));
    assert_eq!((pain.modifiers().len(), pain.modifiers()[0].turns), (64, Some(10)));
}

#[cfg(feature = "files")]
#[test]
fn a_file_or_a_save_keeps_more_modifiers_than_the_limit() {
    let listed: String = (0..100).map(|source| format!(r#""{source}": (),"#)).collect();
    let file = format!(r#"(version: 1, fighters: {{"a": (pain: (modifiers: {{{listed}}}))}})"#);
    let catalogue = mettle_rules::files::Catalogue::parse("f", file.as_bytes()).unwrap();
    let pain = catalogue.fighter("a").unwrap().pain.as_ref().unwrap();
    let loaded: Pain = serde_json::from_str(&serde_json::to_string(pain).unwrap()).unwrap();
    assert_eq!((pain.modifiers().len(), &loaded), (100, pain));
}
