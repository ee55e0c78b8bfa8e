//! Everything that is drawn over the scene, with the egui that the panel brings.

mod boss;
pub mod hints;
mod labels;
mod legend;
pub mod lessons;
mod status;
mod vitals;

use std::sync::Arc;

use bevy::{asset::AssetEventSystems, ecs::system::SystemParam, prelude::*};
use bevy_mettle::inspector::bevy_inspector_egui::{
    bevy_egui::{EguiContexts, EguiPostUpdateSet, EguiPrimaryContextPass},
    egui::{
        Align2, Color32, FontId, Galley, Painter, Pos2, Rect, TextFormat, text::LayoutJob, vec2,
    },
};
pub use labels::Sign;

use crate::controls::{Controls, Device, name_of};

const BACKING: Color32 = Color32::from_black_alpha(228);
const RED: Color32 = Color32::from_rgb(245, 80, 70);
const GOLD: Color32 = Color32::from_rgb(250, 200, 70);
const GREEN: Color32 = Color32::from_rgb(110, 200, 110);
const ORANGE: Color32 = Color32::from_rgb(245, 135, 50);

pub fn plugin(app: &mut App) {
    let draw = (
        vitals::darken,
        labels::draw,
        vitals::draw,
        status::draw_states,
        status::draw_quarry,
        boss::draw,
        legend::draw,
        lessons::draw,
        hints::draw,
        hints::draw_pause,
        hints::draw_missing_file,
    );
    app.init_resource::<labels::Floaters>()
        .init_resource::<lessons::Progress>()
        .init_resource::<hints::LastRefusal>()
        .init_resource::<hints::Hint>()
        .add_systems(Update, (labels::float_up, lessons::follow_progress))
        .add_systems(Update, (hints::note_refusals, hints::choose).chain())
        .add_systems(EguiPrimaryContextPass, draw.chain())
        // Or a glyph that is new to the font's texture is missing for a frame.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

/// The layer behind the panel, which takes no input.
#[derive(SystemParam)]
struct Canvas<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    controls: Res<'w, Controls>,
}

impl Canvas<'_, '_> {
    fn pen(&mut self) -> Result<Pen> {
        let layer = bevy_mettle::inspector::bevy_inspector_egui::egui::LayerId::background();
        Ok(Pen {
            painter: self.contexts.ctx_mut()?.layer_painter(layer),
            device: self.controls.device,
        })
    }
}

#[derive(Deref)]
struct Pen {
    #[deref]
    painter: Painter,
    device: Device,
}

impl Pen {
    /// Text with an outline, which can be read against sky and sand alike.
    fn write(&self, place: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> Rect {
        let font = FontId::proportional(size);
        for offset in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
            let outline = Color32::from_black_alpha(colour.a() / 4 * 3);
            self.text(place + offset, anchor, text, font.clone(), outline);
        }
        self.text(place, anchor, text, font, colour)
    }

    fn plate(&self, middle: Pos2, text: &str, size: f32, colour: Color32) {
        self.plate_at(middle, Align2::CENTER_CENTER, text, size, colour);
    }

    /// Lays out text in which a control in braces is written as what to press for it.
    fn with_controls(&self, text: &str, size: f32, colour: Color32, width: f32) -> Arc<Galley> {
        let mut job = LayoutJob::default();
        job.wrap.max_width = width;
        for (index, piece) in text.split(['{', '}']).enumerate() {
            let (piece, colour) =
                if index % 2 == 1 { (name_of(piece, self.device), GOLD) } else { (piece, colour) };
            job.append(piece, 0.0, TextFormat::simple(FontId::proportional(size), colour));
        }
        self.layout_job(job)
    }

    /// Text on a dark plate.
    fn plate_at(&self, place: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        let text = self.with_controls(text, size, colour, f32::INFINITY);
        self.mount(anchor.anchor_size(place, text.size()).min, text, size, colour);
    }

    /// Puts laid-out text on a plate, with its top left at `corner`.
    fn mount(&self, corner: Pos2, text: Arc<Galley>, size: f32, colour: Color32) {
        let area = Rect::from_min_size(corner, text.size()).expand2(vec2(0.55, 0.25) * size);
        self.rect_filled(area, 5.0, BACKING.gamma_multiply_u8(colour.a()));
        self.galley(corner, text, colour);
    }

    /// An opaque board, which hides the scene's labels where they pass behind it.
    fn board(&self, area: Rect) {
        self.rect_filled(area, 6.0, Color32::from_gray(27));
    }

    fn bar(&self, area: Rect, fraction: f32, colour: Color32) {
        self.rect_filled(area.expand(1.0), 3.0, BACKING);
        if fraction > 0.0 {
            self.rect_filled(
                area.with_max_x(area.left() + area.width() * fraction.min(1.0)),
                2.0,
                colour,
            );
        }
    }
}

fn tint(colour: Srgba) -> Color32 {
    let [red, green, blue] = colour.to_u8_array_no_alpha();
    Color32::from_rgb(red, green, blue)
}
