//! What ails and what helps the player, and the list of the hunt's quarry.

use bevy::prelude::*;
use bevy_mettle::{
    action::*,
    effects::EffectStatus,
    inspector::{
        InspectorPanel,
        bevy_inspector_egui::egui::{Align2, Color32, Rect, pos2, vec2},
    },
};

use super::{Canvas, GOLD, GREEN, RED, tint, vitals::BOARD};
use crate::{
    figure::SIDES,
    hunt::{self, CLEARINGS, Trophies},
    marks::effect_colour,
    player::Player,
    poses::is_crippled,
};

/// An effect's name with its stacks and the time that it has left, and its colour.
pub(super) fn effect_line(effect: EffectStatus) -> (String, Color32) {
    let stacks = if effect.stacks > 1 { format!(" ×{}", effect.stacks) } else { String::new() };
    let left = effect.seconds_left.map_or_else(String::new, |left| format!("  {} s", left.ceil()));
    (format!("{}{stacks}{left}", effect.name), tint(effect_colour(effect.name.text())))
}

pub(super) fn draw_states(
    mut canvas: Canvas,
    player: Single<(Option<&Effects>, Option<&Wounds>, Has<Staggered>), With<Player>>,
) -> Result {
    let (pen, (effects, wounds, staggered)) = (canvas.pen()?, *player);
    let mut lines = Vec::from_iter(staggered.then(|| ("staggered".to_owned(), GOLD)));
    for (arm, leg) in SIDES {
        for (part, cost) in [(arm, "useless"), (leg, "lame: you limp")] {
            lines.extend(
                is_crippled(wounds, part).then(|| (format!("{} {cost}", part.name()), RED)),
            );
        }
    }
    lines.extend(effects.into_iter().flat_map(Effects::iter).map(effect_line));
    for (index, (text, colour)) in lines.into_iter().enumerate() {
        let place = BOARD.left_bottom() + vec2(8.0, 10.0 + 28.0 * index as f32);
        pen.plate_at(place, Align2::LEFT_TOP, &text, 15.0, colour);
    }
    Ok(())
}

pub(super) fn draw_quarry(
    mut canvas: Canvas,
    (trophies, panel): (Res<Trophies>, Res<InspectorPanel>),
    player: Single<&Transform, With<Player>>,
) -> Result {
    if panel.open || !hunt::covers(player.translation) {
        return Ok(());
    }
    let pen = canvas.pen()?;
    let board = Rect::from_min_size(pos2(pen.clip_rect().right() - 168.0, 8.0), vec2(160.0, 160.0));
    pen.board(board);
    pen.write(board.min + vec2(12.0, 8.0), Align2::LEFT_TOP, "The hunt", 15.0, GOLD);
    for (index, (clearing, taken)) in CLEARINGS.iter().zip(trophies.0).enumerate() {
        let place = board.min + vec2(17.0, 42.0 + 20.0 * index as f32);
        let (fill, colour) =
            if taken { (GREEN, GREEN) } else { (Color32::TRANSPARENT, Color32::WHITE) };
        pen.circle(place, 4.5, fill, (1.0, colour));
        pen.write(place + vec2(13.0, 0.0), Align2::LEFT_CENTER, clearing.title, 14.0, colour);
    }
    Ok(())
}
