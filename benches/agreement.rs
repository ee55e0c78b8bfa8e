//! How well the simulator predicts a game with physics, in which tactics play both sides.

#[path = "../tests/app/arena.rs"]
mod arena;

use bevy_mettle::rules::files::Catalogue;

const PLAYED: usize = 1500;
const SIMULATED: u32 = 5000;
const MATCHUPS: [[&[&str]; 2]; 12] = [
    [&["hero"], &["warden"]],
    [&["novice"], &["warden"]],
    [&["master"], &["warden"]],
    [&["hero"], &["archer"; 2]],
    [&["hero"], &["hero"]],
    [&["guard"], &["raider"]],
    [&["duellist"], &["raider"]],
    [&["duellist"], &["guard"]],
    [&["scout"], &["bandit"]],
    [&["guard"], &["bandit"; 2]],
    [&["guard"], &["pack wolf"; 3]],
    [&["guard", "scout"], &["raider", "bandit", "bandit"]],
];

fn main() {
    let file =
        Catalogue::read(concat!(env!("CARGO_MANIFEST_DIR"), "/agreement.mettle.ron")).unwrap();
    println!(
        "| A | B | A wins, played | simulated | Seconds, played | simulated |\n|---|---|---|---|---|---|"
    );
    let agreeing = MATCHUPS.into_iter().filter(|&sides| {
        let (game, tool) =
            (arena::play(&file, sides, PLAYED), arena::predict(&file, sides, SIMULATED));
        let [a, b] = sides.map(|names| names.join(", "));
        println!(
            "| {a} | {b} | {:.0}% | {:.0}% | {:.1} | {:.1} |",
            game.win_rate, tool.win_rate, game.seconds, tool.seconds
        );
        game.agrees_with(tool)
    });
    assert_eq!(agreeing.count(), MATCHUPS.len(), "not all agree");
}
