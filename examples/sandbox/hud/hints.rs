//! Telling the player the controls, what to try next, and what is going on.

use bevy::prelude::*;
use bevy_mettle::{
    inspector::bevy_inspector_egui::egui::{Align2, Color32, Rect, pos2, vec2},
    prelude::*,
};

use super::{Canvas, GOLD, ORANGE, RED, tint};
use crate::{
    controls::LEGEND,
    enemies::Enemy,
    hospital,
    pickups::{Loose, SACK_GRAMS},
    player::Player,
    tower::tier_look,
};

const SUGGESTIONS: [&str; 4] = [
    "Walk up to the straw dummy, and click to strike it",
    "Fight someone in the arena. Hold F to guard",
    "Cast Quen (Q), ride the tower's lift, and jump from the yellow band",
    "Drag your arm's strength in the panel, and strike again",
];

/// Which of the suggestions the player has followed, and the latest refusal with its seconds left.
#[derive(Resource, Default)]
pub(super) struct Progress {
    done: [bool; SUGGESTIONS.len()],
    refusal: Option<(Refusal, f32)>,
    strength_at_first_strike: Option<u32>,
}

pub(super) fn follow_progress(
    time: Res<Time>,
    player: Single<(Entity, &Arms), With<Player>>,
    enemies: Query<(), With<Enemy>>,
    mut strikes: MessageReader<Struck>,
    mut harms: MessageReader<Harmed>,
    mut refusals: MessageReader<Refused>,
    mut progress: ResMut<Progress>,
) {
    let (player, arms) = *player;
    for struck in strikes.read().filter(|struck| struck.attacker == player) {
        let strength = arms.right.strength + arms.left.strength;
        progress.done[0] = true;
        progress.done[1] |= enemies.contains(struck.target);
        progress.done[3] |= *progress.strength_at_first_strike.get_or_insert(strength) != strength;
    }
    progress.done[2] |= harms.read().any(|harmed| harmed.tier == Some(FallTier::Absorbed));

    let own = refusals.read().filter(|refused| refused.actor.or(refused.target) == Some(player));
    let aged = progress.refusal.map(|(reason, left)| (reason, left - time.delta_secs()));
    progress.refusal =
        own.last().map(|refused| (refused.reason, 2.5)).or(aged).filter(|&(_, left)| left > 0.0);
}

pub(super) fn draw_legend(mut canvas: Canvas) -> Result {
    let pen = canvas.pen()?;
    let corner = pen.clip_rect().left_bottom() + vec2(8.0, -76.0);
    pen.board(Rect::from_min_size(corner, vec2(560.0, 68.0)));
    for (index, row) in LEGEND.into_iter().enumerate() {
        let mut place = corner + vec2(10.0, 7.0 + 19.0 * index as f32);
        for (keys, action) in row {
            place.x = pen.write(place, Align2::LEFT_TOP, keys, 13.0, GOLD).right() + 5.0;
            place.x =
                pen.write(place, Align2::LEFT_TOP, action, 13.0, Color32::WHITE).right() + 16.0;
        }
    }
    Ok(())
}

pub(super) fn draw_hints(
    mut canvas: Canvas,
    (progress, rules): (Res<Progress>, Res<PainRules>),
    player: Single<(Entity, &Transform, &Pain, &FallTracker, Has<Dead>), With<Player>>,
    forecast: FallForecast,
    loose: Loose,
) -> Result {
    let (pen, (entity, place, pain, tracker, dead)) = (canvas.pen()?, *player);
    let screen = pen.clip_rect();
    if let Some((next, _)) = SUGGESTIONS.into_iter().zip(progress.done).find(|(_, done)| !done) {
        pen.plate(pos2(screen.center().x - 30.0, 24.0), next, 15.0, Color32::WHITE);
    }

    let falling = forecast.so_far(entity).filter(|_| tracker.height() > 2.0);
    let (text, colour) = if dead {
        ("You are dead. Wait for your ally, or press R".to_owned(), RED)
    } else if pain.is_blacked_out() {
        ("You have blacked out. Wait for your ally, or press R".to_owned(), ORANGE)
    } else if let Some((name, colour)) = falling.map(|cost| tier_look(cost.tier)) {
        (format!("Falling {:.1} m: {name}", tracker.height()), tint(colour))
    } else if let Some((reason, _)) = progress.refusal {
        (format!("Refused: {reason}"), ORANGE)
    } else if hospital::is_inside(place.translation) {
        (
            format!("E: have your Pain treated, at {} coins a per cent", rules.hospital_fee),
            Color32::WHITE,
        )
    } else {
        match loose.near(place.translation) {
            Some((.., true)) => {
                (format!("E: shoulder the {} kg sack", SACK_GRAMS / 1000), Color32::WHITE)
            }
            Some((_, name, _)) => {
                (format!("{name}.  E: right hand,  C: left hand"), Color32::WHITE)
            }
            None => return Ok(()),
        }
    };
    pen.plate(screen.lerp_inside([0.4, 0.82]), &text, 17.0, colour);
    Ok(())
}
