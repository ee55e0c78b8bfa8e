//! The controls: a few at the foot of the screen, and all of them when they are asked for.

use bevy::prelude::*;
use bevy_mettle::inspector::bevy_inspector_egui::egui::{Align2, Color32, Rect, Vec2, vec2};

use super::{Canvas, GOLD};
use crate::controls::{BINDINGS, Controls, name_of};

const FIRST: &str = "{move} move     {look} look     {attack} attack     {all controls} all controls     {panel} panel";
const ROWS: usize = 9;
const CELL: Vec2 = vec2(200.0, 21.0);
const MARGIN: Vec2 = vec2(10.0, 8.0);

/// Where on the `screen` all the controls are listed.
pub(super) fn board(screen: Rect) -> Rect {
    let size = CELL * vec2(3.0, ROWS as f32) + 2.0 * MARGIN;
    Rect::from_min_size(screen.left_bottom() + vec2(8.0, -8.0 - size.y), size)
}

pub(super) fn draw(mut canvas: Canvas, controls: Res<Controls>) -> Result {
    let pen = canvas.pen()?;
    let corner = pen.clip_rect().left_bottom() + vec2(8.0, -8.0);
    if !controls.help {
        pen.plate_at(corner + vec2(8.0, -4.0), Align2::LEFT_BOTTOM, FIRST, 14.0, Color32::WHITE);
        return Ok(());
    }
    let board = board(pen.clip_rect());
    pen.board(board);
    let bound = BINDINGS.iter().map(|binding| binding.does);
    for (index, does) in
        ["move", "look"].into_iter().chain(bound).chain(["zoom", "panel"]).enumerate()
    {
        let place =
            board.min + MARGIN + CELL * vec2((index / ROWS) as f32 + 0.38, (index % ROWS) as f32);
        pen.write(place, Align2::RIGHT_TOP, name_of(does, controls.device), 14.0, GOLD);
        pen.write(place + vec2(8.0, 0.0), Align2::LEFT_TOP, does, 14.0, Color32::WHITE);
    }
    Ok(())
}
