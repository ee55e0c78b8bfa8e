//! Fights a second on one core, in which tactics play both sides.

use std::time::Instant;

use mettle_rules::{duel::GroupFight, files::Catalogue};

const FIGHTS: u32 = 3000;

fn main() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/boss.mettle.ron");
    let file = Catalogue::read(path).unwrap();
    let fighter = |name| file.fighter(name).unwrap();
    for foes in [&["warden"][..], &["archer"; 2]] {
        let fight =
            GroupFight::new(file.rules(), [fighter("hero")], foes.iter().copied().map(fighter));
        let (fight, started) = (fight.unwrap(), Instant::now());
        let ticks: u64 = (0..FIGHTS).map(|seed| fight.fight(seed.into()).ticks).sum();
        let rate = f64::from(FIGHTS) / started.elapsed().as_secs_f64();
        let seconds = ticks as f64 / f64::from(FIGHTS) / file.rules().real_time.simulated_tick_rate;
        println!("hero against {foes:?}: {rate:.0} fights a second, of {seconds:.0} s each");
    }
}
