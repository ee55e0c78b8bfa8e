//! A move as a bar of its phases, and a fighter's place on it.

use bevy::prelude::EntityRef;
use bevy_inspector_egui::egui::{Align2, Color32, FontId, Label, Rect, Sense, Stroke, Ui, vec2};
use mettle_rules::action::{Cooldowns, Move, Phase, Progress};

use super::choosers::spell;
use crate::combat::Swinging;

const HEIGHT: f32 = 18.0;
const WIDEST: f32 = 360.0;
/// A phase with no length is still this wide, so that it can be seen.
const NARROWEST: f32 = 3.0;
const PHASES: [(Phase, &str, Color32); 3] = [
    (Phase::WindUp, "wind-up", Color32::from_rgb(125, 95, 25)),
    (Phase::Active, "active", Color32::from_rgb(170, 50, 45)),
    (Phase::Recovery, "recovery", Color32::from_rgb(55, 80, 120)),
];
const INVULNERABLE: Color32 = Color32::from_rgb(130, 240, 240);
const UNSTOPPABLE: Color32 = Color32::from_rgb(250, 210, 90);

/// A plain attack lands after `wind_up_share` of its time.
pub(super) fn of_move(ui: &mut Ui, way: &Move, wind_up_share: f32) {
    bar(ui, way.lengths(wind_up_share), Some(way), None);
    if way.seconds.wind_up.is_none() || way.seconds.recovery.is_none() {
        ui.weak("With a weapon whose plain attack takes a second.");
    }
}

/// It takes the same room between moves, so that nothing under it jumps.
pub(super) fn of_fighter(ui: &mut Ui, fighter: EntityRef) {
    let swing = fighter.get::<Swinging>();
    ui.horizontal(|ui| {
        let name = swing.map(|it| it.with_move().map_or("plain attack", |name| name.text()));
        let label = ui.add_sized([80.0, HEIGHT], Label::new(name.unwrap_or("no move")).truncate());
        let cooling = fighter.get::<Cooldowns>().into_iter().flat_map(Cooldowns::iter);
        let cooling = cooling.map(|(name, seconds)| format!("{name} {seconds:.1} s"));
        label.on_hover_text(format!("Cooling down: {}", spell(cooling)));
        if let Some(Swinging(timeline)) = swing {
            bar(
                ui,
                timeline.lengths(),
                timeline.way(),
                Some(timeline.progress(Default::default())),
            );
        }
    });
}

/// `lengths` are in seconds.
fn bar(ui: &mut Ui, lengths: [f32; 3], way: Option<&Move>, now: Option<Progress>) {
    let width = ui.available_width().clamp(4.0 * NARROWEST, WIDEST);
    let (whole, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::hover());
    let scale = (width - 3.0 * NARROWEST) / lengths.iter().sum::<f32>().max(f32::EPSILON);
    let (mut corner, mut tips) = (whole.min, Vec::new());
    for ((phase, name, colour), seconds) in PHASES.into_iter().zip(lengths) {
        let part = Rect::from_min_size(corner, vec2(NARROWEST + seconds * scale, HEIGHT));
        let (painter, mut tip) = (ui.painter_at(part), format!("{name} {seconds:.2} s"));
        painter.rect_filled(part, 0.0, colour);
        let font = FontId::proportional(11.0);
        let fits = |text: &&str| {
            painter.layout_no_wrap(text.to_string(), font.clone(), colour).size().x < part.width()
        };
        if let Some(text) = [tip.as_str(), &tip[name.len() + 1..]].into_iter().find(fits) {
            painter.text(part.center(), Align2::CENTER_CENTER, text, font, Color32::WHITE);
        }
        let marks = way.into_iter().flat_map(|way| {
            [
                (&way.invulnerable, "invulnerable", INVULNERABLE, part.top()),
                (&way.unstoppable, "unstoppable", UNSTOPPABLE, part.bottom()),
            ]
        });
        for (_, word, colour, edge) in marks.filter(|mark| mark.0.contains(&phase)) {
            painter.hline(part.x_range(), edge, Stroke::new(5.0_f32, colour));
            tip += &format!(", {word}");
        }
        if let Some(now) = now.filter(|now| now.phase == phase) {
            let place = part.left() + now.share * part.width();
            ui.painter().vline(place, part.y_range(), Stroke::new(2.0_f32, Color32::WHITE));
        }
        tips.push(tip);
        corner = part.right_top();
    }
    response.on_hover_text(tips.join("\n"));
}
