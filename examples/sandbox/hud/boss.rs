//! The boss's bar, with the name of the move that he winds up.

use bevy::prelude::*;
use bevy_mettle::{
    action::*,
    inspector::{
        InspectorPanel,
        bevy_inspector_egui::egui::{Align2, Color32, Rect, pos2, vec2},
    },
    prelude::*,
};

use super::{Canvas, GOLD, ORANGE, RED, vitals::BOARD};
use crate::{
    cast::Role,
    hunt::BOSS,
    moves::{is_winding_up, move_of},
};

pub(super) fn draw(
    mut canvas: Canvas,
    panel: Res<InspectorPanel>,
    fighters: Query<(&Role, &Health, &Steering, Option<&Effects>, Option<&Swinging>)>,
) -> Result {
    let boss =
        fighters.iter().find(|(role, _, steering, ..)| role.name == BOSS && steering.foe.is_some());
    let Some((_, health, _, effects, swing)) = boss else { return Ok(()) };
    let pen = canvas.pen()?;
    let taken = if panel.open { 420.0 } else { 200.0 };
    let (left, right) = (BOARD.right() + 30.0, pen.clip_rect().right() - taken);
    let bar = Rect::from_min_size(pos2(left, 88.0), vec2((right - left).max(160.0), 10.0));
    let is_enraged = effects.is_some_and(|effects| effects.get("enraged").is_some());
    let (title, colour) =
        if is_enraged { ("The Warden, enraged", ORANGE) } else { ("The Warden", RED) };
    pen.bar(bar, health.fraction(), colour);
    pen.write(bar.left_top() - vec2(0.0, 3.0), Align2::LEFT_BOTTOM, title, 16.0, Color32::WHITE);
    if let Some(swing) = swing.filter(|swing| is_winding_up(swing)) {
        pen.write(
            bar.right_top() - vec2(0.0, 3.0),
            Align2::RIGHT_BOTTOM,
            move_of(swing),
            16.0,
            GOLD,
        );
    }
    Ok(())
}
