//! Missiles and blasts in a game that has no physics.

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*};

use crate::{
    content::{Game, HUNT},
    creatures::assert_odds_hold,
    logs,
};

#[test]
fn a_game_without_physics_writes_the_shot_and_it_matches_its_odds() {
    let mut game = Game::new(HUNT);
    assert_odds_hold(&mut game, |sim| {
        let [archer, knight] = ["human", "knight"].map(|name| sim.spawn(BuiltIn::fighter(name)));
        sim.insert(archer, Conditions::default().with(|it| it.helpless = true));
        Attack::shot(archer, knight, "arrow")
    });
    game.spawn((
        Name::new("lost arrow"),
        Missile::new("arrow", Entity::PLACEHOLDER),
        Transform::default(),
    ));
    game.spawn(Missile::new("arow", Entity::PLACEHOLDER));
    game.ask(Blast::new("bmob", Vec3::ZERO));
    game.ask(Blast::new("bomb", Vec3::NAN));
    assert_eq!(
        game.refusals(),
        [Refusal::UnknownMissile, Refusal::UnknownBlast, Refusal::SenselessValue]
    );
    logs::assert_one("lost arrow", "Attack::shot");
}

#[test]
fn without_physics_a_blast_goes_by_transforms() {
    let mut game = Game::new(HUNT);
    let [near, _] =
        [2.0, 5.0].map(|x| game.spawn((Health::new(100.0), Transform::from_xyz(x, 0.0, 0.0))));
    game.ask(Blast::new("bomb", Vec3::ZERO));
    assert_eq!((game.one::<Harmed>().target, game.health(near)), (near, 80.0));
}
