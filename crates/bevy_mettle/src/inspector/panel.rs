//! The panel's layout: editors above, and what they lead to below.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::{self, Ui};
use mettle_rules::{
    effects::Effects,
    falls::Surface,
    harm::Wounds,
    health::Health,
    melee::{CombatSheet, Fighter, Item},
    pain::Pain,
    quen::Quen,
};

use super::{
    Editor, InspectorPanel, Readout,
    creature::{CreatureEditor, Names},
    log::CombatLog,
    plots,
    rules::RulesEditor,
    sheet,
};
use crate::{
    falls::{FallForecast, FallTracker},
    melee::{EquippedBy, Explainer, Odds},
};

const WIDTH: f32 = 370.0;
const MARGIN: f32 = 8.0;
/// The share of the panel's height that the editors get.
const EDITOR_SHARE: f32 = 0.5;
/// A list shows no more entities than this; its search finds the others.
const MOST_LISTED: usize = 100;

type Editable = Or<(
    With<Health>,
    With<Quen>,
    With<Pain>,
    With<FallTracker>,
    With<Surface>,
    (With<Item>, Without<EquippedBy>),
)>;

#[derive(SystemParam)]
struct Readouts<'w, 's> {
    odds: Odds<'w, 's>,
    forecast: FallForecast<'w, 's>,
    subjects: Query<
        'w,
        's,
        (Option<&'static CombatSheet>, Option<&'static Quen>, Option<&'static FallTracker>),
    >,
    states: Query<'w, 's, (Option<(&'static Wounds, &'static Health)>, Option<&'static Effects>)>,
    explainer: Explainer<'w, 's>,
    log: Res<'w, CombatLog>,
}

#[derive(SystemParam)]
pub(super) struct Panel<'w, 's> {
    pub choices: ResMut<'w, InspectorPanel>,
    halves: ParamSet<
        'w,
        's,
        (
            CreatureEditor<'static, 'static>,
            RulesEditor<'static, 'static>,
            Readouts<'static, 'static>,
        ),
    >,
    editable: Query<'w, 's, Entity, Editable>,
    fighters: Query<'w, 's, Entity, With<Fighter>>,
    names: Names<'w, 's>,
    search: Local<'s, String>,
}

impl Panel<'_, '_> {
    /// Returns the area that it covers, in physical pixels.
    pub fn draw(&mut self, context: &egui::Context) -> Option<Rect> {
        let mut choices = self.choices.clone();
        let mut open = choices.open;
        let screen = context.content_rect();
        let window = egui::Window::new("Mettle")
            .open(&mut open)
            .pivot(egui::Align2::RIGHT_TOP)
            .default_pos(screen.right_top() + egui::vec2(-MARGIN, MARGIN))
            .default_size([WIDTH, (screen.height() - 8.0 * MARGIN).clamp(200.0, 900.0)]);
        let shown = window.show(context, |ui| {
            ui.spacing_mut().slider_width = 90.0;
            ui.spacing_mut().indent = 12.0;
            self.pickers(ui, &mut choices);
            self.editors(ui, &mut choices);
            ui.separator();
            self.readouts(ui, &mut choices);
            ui.take_available_space();
        });
        choices.open = open;
        self.choices.set_if_neq(choices);
        let area = shown?.response.rect * context.pixels_per_point();
        Some(Rect::new(area.min.x, area.min.y, area.max.x, area.max.y))
    }

    fn pickers(&mut self, ui: &mut Ui, choices: &mut InspectorPanel) {
        let subject = choices.subject.filter(|&subject| self.names.exists(subject));
        choices.subject =
            subject.or_else(|| self.fighters.iter().next()).or_else(|| self.editable.iter().next());
        let mut opponents =
            self.fighters.iter().filter(|&fighter| Some(fighter) != choices.subject);
        let opponent = choices.opponent.filter(|&opponent| self.fighters.contains(opponent));
        choices.opponent = opponent.or_else(|| opponents.next());
        ui.horizontal(|ui| {
            pick(
                ui,
                "subject",
                &mut choices.subject,
                self.editable.iter(),
                &self.names,
                &mut self.search,
            );
            ui.label("against");
            pick(
                ui,
                "opponent",
                &mut choices.opponent,
                self.fighters.iter(),
                &self.names,
                &mut self.search,
            );
            if ui.button("Swap").clicked() {
                std::mem::swap(&mut choices.subject, &mut choices.opponent);
            }
        });
    }

    fn editors(&mut self, ui: &mut Ui, choices: &mut InspectorPanel) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut choices.editor, Editor::Subject, "Fighter and items");
            ui.selectable_value(&mut choices.editor, Editor::Rules, "Rules");
            ui.toggle_value(&mut choices.world_inspector, "World inspector");
        });
        ui.separator();
        let area = egui::ScrollArea::vertical()
            .id_salt(choices.editor as u8)
            .max_height(ui.available_height() * EDITOR_SHARE);
        area.auto_shrink(false).show(ui, |ui| match (choices.editor, choices.subject) {
            (Editor::Rules, _) => self.halves.p1().draw(ui, choices),
            (Editor::Subject, Some(subject)) => {
                for (entity, slip) in self.halves.p2().explainer.slips(subject) {
                    let text = format!("{}: {slip}", self.names.of(entity));
                    ui.colored_label(ui.visuals().warn_fg_color, text);
                }
                self.halves.p0().draw(ui, subject);
            }
            (Editor::Subject, None) => _ = ui.weak("There is no fighter or item yet."),
        });
    }

    fn readouts(&mut self, ui: &mut Ui, choices: &mut InspectorPanel) {
        ui.horizontal(|ui| {
            for readout in [Readout::Odds, Readout::Sheet, Readout::Falls, Readout::Log] {
                ui.selectable_value(&mut choices.readout, readout, format!("{readout:?}"));
            }
        });
        let mut readouts = self.halves.p2();
        let [subject, opponent] =
            [choices.subject, choices.opponent].map(|entity| entity.unwrap_or(Entity::PLACEHOLDER));
        let (sheet, quen, tracker) = readouts.subjects.get(subject).unwrap_or_default();
        match (choices.readout, sheet) {
            (Readout::Log, _) => readouts.log.draw(ui),
            (Readout::Falls, _) => {
                plots::falls(
                    ui,
                    &readouts.forecast,
                    subject,
                    quen.map_or(0.0, Quen::fraction),
                    tracker.map_or(0.0, FallTracker::height),
                );
            }
            (_, None) => _ = ui.weak("Choose a fighter."),
            (Readout::Sheet, Some(sheet)) => {
                let terms = readouts.explainer.explain(subject);
                let (wounds, effects) = readouts.states.get(subject).unwrap_or_default();
                let parts =
                    wounds.into_iter().flat_map(|(wounds, health)| wounds.parts(sheet, health));
                egui::ScrollArea::both().id_salt("sheet").auto_shrink(false).show(ui, |ui| {
                    sheet::draw_state(ui, parts, effects);
                    sheet::draw(ui, sheet, &terms);
                });
            }
            (Readout::Odds, Some(_)) => match readouts.odds.between(subject, opponent) {
                Ok(odds) => plots::odds(ui, &odds),
                Err(reason) => _ = ui.weak(format!("No odds: {reason}.")),
            },
        }
    }
}

fn pick(
    ui: &mut Ui,
    id: &str,
    chosen: &mut Option<Entity>,
    all: impl Iterator<Item = Entity>,
    names: &Names,
    search: &mut String,
) {
    let label = chosen.map_or("nobody".to_owned(), |entity| names.of(entity));
    let list =
        egui::ComboBox::from_id_salt(id).selected_text(label).width(115.0).height(400.0).truncate();
    list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
        ui.add(egui::TextEdit::singleline(search).hint_text("Find"));
        let wanted = search.to_lowercase();
        let named = all.map(|entity| (names.of(entity), entity));
        let mut listed: Vec<_> = named
            .filter(|(name, _)| name.to_lowercase().contains(&wanted))
            .take(MOST_LISTED)
            .collect();
        listed.sort_by_cached_key(|(name, entity)| (name.to_lowercase(), *entity));
        for (name, entity) in listed {
            if ui.selectable_value(chosen, Some(entity), name).clicked() {
                search.clear();
                ui.close();
            }
        }
    });
}
