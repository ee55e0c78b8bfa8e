//! The player's bars and belongings, and the view that darkens with Pain.

use bevy::prelude::*;
use bevy_mettle::{
    action::{Cooldowns, Effects},
    inspector::bevy_inspector_egui::egui::{self, Align2, Color32, Rect, pos2, vec2},
    prelude::*,
};

use super::{Canvas, GOLD, GREEN, ORANGE, RED};
use crate::{
    moves::{BOMB, MEDICINES, OIL},
    player::Player,
};

pub(super) const BOARD: Rect = Rect::from_min_max(pos2(8.0, 8.0), pos2(318.0, 206.0));

pub(super) fn draw(
    mut canvas: Canvas,
    rules: Res<PainRules>,
    player: Single<(&Health, &Quen, &Stamina, &Pain, &CombatSheet, &Inventory), With<Player>>,
    others: Single<(Entity, Option<&Effects>, Option<&Cooldowns>), With<Player>>,
    items: Query<(&EquippedBy, &Name)>,
) -> Result {
    let (pen, (health, quen, stamina, pain, sheet, inventory)) = (canvas.pen()?, *player);
    let (entity, effects, cooldowns) = *others;
    let thresholds = pain.thresholds(&rules);
    let stage = if pain.is_blacked_out() { PainStage::Blackout } else { pain.stage() };
    let bars = [
        (
            "Health",
            health.fraction(),
            RED,
            format!("{:.0} / {:.0}", health.current(), health.max()),
        ),
        (
            "Quen",
            quen.fraction(),
            GOLD,
            format!("{:.0} / {:.0}", quen.remaining(), quen.capacity()),
        ),
        ("Stamina", stamina.fraction(), GREEN, format!("{:.0}%", 100.0 * stamina.fraction())),
        (
            "Pain",
            pain.level() / thresholds.death,
            ORANGE,
            format!("{:.0}%  {stage:?}", pain.level()),
        ),
    ];
    let row = |index: usize| {
        Rect::from_min_size(pos2(78.0, 18.0 + 22.0 * index as f32), vec2(230.0, 16.0))
    };

    pen.board(BOARD);
    for (index, (name, fraction, colour, value)) in bars.into_iter().enumerate() {
        let area = row(index);
        pen.bar(area, fraction, colour.gamma_multiply(0.5));
        pen.write(pos2(18.0, area.center().y), Align2::LEFT_CENTER, name, 14.0, Color32::WHITE);
        pen.write(
            area.right_center() - vec2(5.0, 0.0),
            Align2::RIGHT_CENTER,
            &value,
            12.0,
            Color32::WHITE,
        );
    }
    let stages =
        [("Hurt", rules.hurt_from), ("Agony", rules.agony_from), ("Blackout", thresholds.blackout)];
    for (name, level) in stages.into_iter().filter(|&(_, level)| level <= thresholds.death) {
        let mark = row(3).lerp_inside([level / thresholds.death, 1.0]);
        pen.vline(mark.x, mark.y - 5.0..=mark.y + 3.0, (1.0, Color32::WHITE));
        pen.write(mark + vec2(0.0, 3.0), Align2::CENTER_TOP, name, 10.0, Color32::LIGHT_GRAY);
    }

    let kilos = sheet.carried_weight as f32 / 1000.0;
    let load = format!("{kilos:.0} kg, {:?}      {} coins", sheet.burden, inventory.coins());
    let colour = if sheet.burden == BurdenState::Unburdened { Color32::WHITE } else { ORANGE };
    pen.write(pos2(18.0, 124.0), Align2::LEFT_TOP, &load, 13.0, colour);
    let [left, right] = [Slot::LEFT_HAND, Slot::RIGHT_HAND].map(|slot| {
        let held = items.iter().find(|(place, _)| **place == EquippedBy::new(entity, slot));
        held.map_or("nothing", |(_, name)| name.as_str())
    });
    let hands = format!("Left: {left}      Right: {right}");
    pen.write(pos2(18.0, 142.0), Align2::LEFT_TOP, &hands, 13.0, Color32::WHITE);
    let doses = MEDICINES.map(|name| {
        let mut modifiers = effects.iter().flat_map(|effects| effects.modifiers());
        let working = modifiers.any(|modifier| modifier.source == name);
        let colour = if working { GREEN } else { Color32::LIGHT_GRAY };
        (format!("{{{name}}} {name} ×{}", inventory.dose_count(name)), colour)
    });
    let bomb = match cooldowns.map_or(0.0, |cooldowns| cooldowns.seconds_left(BOMB)).ceil() {
        0.0 => ("{bomb} bomb".to_owned(), Color32::LIGHT_GRAY),
        left => (format!("{{bomb}} bomb in {left} s"), Color32::GRAY),
    };
    let oil = (format!("{{{OIL}}} {OIL}"), Color32::LIGHT_GRAY);
    for (index, (text, colour)) in doses.into_iter().chain([oil, bomb]).enumerate() {
        let place = pos2(18.0 + 103.0 * (index % 3) as f32, 164.0 + 19.0 * (index / 3) as f32);
        pen.galley(place, pen.with_controls(&text, 12.0, colour, f32::INFINITY), colour);
    }
    Ok(())
}

/// The dark closes in from the edges as Pain nears the blackout threshold.
pub(super) fn darken(
    mut canvas: Canvas,
    rules: Res<PainRules>,
    pain: Single<&Pain, With<Player>>,
) -> Result {
    const SPOKES: u32 = 32;
    let pen = canvas.pen()?;
    let screen = pen.clip_rect();
    let depth = if pain.is_blacked_out() {
        1.0
    } else {
        (pain.level() / pain.thresholds(&rules).blackout).min(1.0)
    };
    let rings = [
        (0.0, 0.5 * depth.powi(4)),
        (0.45 - 0.25 * depth, 0.6 * depth * depth),
        (0.72, depth.sqrt()),
    ];

    let mut mesh = egui::Mesh::default();
    for spoke in 0..=SPOKES {
        let outward = egui::Vec2::angled(spoke as f32 / SPOKES as f32 * std::f32::consts::TAU);
        for (radius, darkness) in rings {
            let colour = Color32::from_rgba_unmultiplied(16, 0, 0, (255.0 * darkness) as u8);
            mesh.colored_vertex(screen.center() + outward * screen.size() * radius, colour);
        }
    }
    for inner in (0..SPOKES).flat_map(|spoke| [3 * spoke, 3 * spoke + 1]) {
        mesh.add_triangle(inner, inner + 1, inner + 4);
        mesh.add_triangle(inner, inner + 4, inner + 3);
    }
    pen.add(mesh);
    Ok(())
}
