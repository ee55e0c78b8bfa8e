//! Handing the player to his `Tactics`, to watch the fight that the balance tool predicts.

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*};

use crate::{
    Play,
    cast::Role,
    controls::{Action, Controls},
    hunt,
    player::{self, Player},
};

/// The skills of the file's targets for a novice and for a master.
const SKILLS: [f32; 2] = [20.0, 95.0];

pub fn plugin(app: &mut App) {
    app.init_resource::<Autoplay>().add_systems(
        FixedUpdate,
        (hand_over, face_the_boss).in_set(Play::Player).after(player::respawn),
    );
}

/// The skill with which the plugin plays the player, if it does.
#[derive(Resource, Default)]
pub struct Autoplay(pub Option<f32>);

fn hand_over(
    controls: Res<Controls>,
    mut autoplay: ResMut<Autoplay>,
    player: Single<(Entity, &mut Tactics, &mut Guard), With<Player>>,
    mut commands: Commands,
) {
    let (entity, mut tactics, mut guard) = player.into_inner();
    for _ in controls.pressed.iter().filter(|&&action| action == Action::Autoplay) {
        autoplay.0 = SKILLS.into_iter().find(|&skill| Some(skill) > autoplay.0);
        guard.dodge = Decision::Roll;
        guard.block = Decision::Roll;
        match autoplay.0 {
            Some(_) => commands.entity(entity).remove::<Manual>(),
            None => commands.entity(entity).insert(Manual),
        };
    }
    // A respawn brings back the file's skill.
    if let Some(skill) = autoplay.0.filter(|&skill| skill != tactics.skill) {
        tactics.skill = skill;
    }
}

/// At the end of the trail he fights the boss, though another monster may be nearer.
fn face_the_boss(
    player: Single<(Entity, &Transform, Has<ChosenFoe>), With<Player>>,
    cast: Query<(Entity, &Role), Without<Dead>>,
    mut commands: Commands,
) {
    let (player, place, has_chosen) = *player;
    let is_there = hunt::start_for(place.translation) == Some(hunt::THRESHOLD);
    match cast.iter().find(|(_, role)| is_there && role.name == hunt::BOSS) {
        Some((boss, _)) if !has_chosen => _ = commands.entity(player).insert(ChosenFoe(boss)),
        None if has_chosen => _ = commands.entity(player).remove::<ChosenFoe>(),
        _ => {}
    }
}
