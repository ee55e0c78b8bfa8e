//! What happens at the far ends of the numbers.

use mettle_rules::{
    harm::{Amount, Victim, Wound, wound},
    health::Health,
    pain::{Pain, PainRules},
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
