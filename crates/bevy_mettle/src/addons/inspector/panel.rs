//! The panel's layout: editors above, and what they lead to below.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::{self, Ui};
use mettle_rules::{
    falls::Surface,
    health::Health,
    melee::{CombatSheet, Fighter, Item},
    pain::Pain,
    quen::Quen,
};

use super::{
    Editor, InspectorPanel, Readout,
    creature::{CreatureEditor, Names},
    definitions::DefinitionsEditor,
    log::CombatLog,
    odds::OddsReadout,
    plots,
    rules::RulesEditor,
    sheet,
    time::Clock,
    wounds::WoundsReadout,
};
use crate::{
    combat::{Attackable, EquippedBy, Explainer},
    space::{FallForecast, FallTracker},
};

const TITLE: &str = "Mettle";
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
    odds: OddsReadout<'w, 's>,
    wounds: WoundsReadout<'w, 's>,
    forecast: FallForecast<'w, 's>,
    subjects: Query<
        'w,
        's,
        (Option<&'static CombatSheet>, Option<&'static Quen>, Option<&'static FallTracker>),
    >,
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
            DefinitionsEditor<'static, 'static>,
            Clock<'static>,
        ),
    >,
    editable: Query<'w, 's, Entity, Editable>,
    fighters: Query<'w, 's, Entity, With<Fighter>>,
    opponents: Query<'w, 's, Entity, Or<(With<Fighter>, With<Attackable>)>>,
    names: Names<'w, 's>,
    search: Local<'s, String>,
    /// Where the screen's right edge was when the panel was last drawn.
    right_edge: Local<'s, f32>,
}

impl Panel<'_, '_> {
    /// Returns the area that it covers, in physical pixels.
    pub fn draw(&mut self, context: &egui::Context) -> Option<Rect> {
        let mut choices = self.choices.clone();
        let mut open = choices.open;
        let screen = context.content_rect();
        let mut window = egui::Window::new(TITLE)
            .open(&mut open)
            .pivot(egui::Align2::RIGHT_TOP)
            .default_pos(screen.right_top() + egui::vec2(-MARGIN, MARGIN))
            .default_size([WIDTH, (screen.height() - 8.0 * MARGIN).clamp(200.0, 900.0)]);
        // It keeps its distance from the right edge when the screen is resized.
        let widened = screen.right() - std::mem::replace(&mut *self.right_edge, screen.right());
        let corner = egui::AreaState::load(context, TITLE.into()).and_then(|area| area.pivot_pos);
        if let Some(corner) = corner.filter(|_| widened != 0.0) {
            window = window.current_pos(corner + egui::vec2(widened, 0.0));
        }
        let shown = window.show(context, |ui| {
            ui.spacing_mut().slider_width = 90.0;
            ui.spacing_mut().indent = 12.0;
            self.pickers(ui, &mut choices);
            self.editors(ui, &mut choices);
            ui.separator();
            let spacing = ui.spacing();
            let footer = spacing.interact_size.y + 4.0 * spacing.item_spacing.y + 2.0;
            ui.allocate_ui(ui.available_size() - egui::vec2(0.0, footer), |ui| {
                self.readouts(ui, &mut choices);
                ui.take_available_space();
            });
            ui.separator();
            ui.horizontal(|ui| self.tools(ui, &mut choices));
        });
        choices.open = open;
        self.choices.set_if_neq(choices);
        let area = shown?.response.rect * context.pixels_per_point();
        Some(Rect::new(area.min.x, area.min.y, area.max.x, area.max.y))
    }

    fn pickers(&mut self, ui: &mut Ui, choices: &mut InspectorPanel) {
        let subject = choices.subject.filter(|&subject| self.names.exists(subject));
        let other_than = |one| self.fighters.iter().find(|&fighter| Some(fighter) != one);
        choices.subject = (subject.or_else(|| other_than(choices.opponent)))
            .or_else(|| self.editable.iter().next());
        let opponent = choices.opponent.filter(|&opponent| self.opponents.contains(opponent));
        choices.opponent = opponent.or_else(|| other_than(choices.subject));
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
                self.opponents.iter(),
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
            ui.selectable_value(&mut choices.editor, Editor::Definitions, "Definitions");
            ui.toggle_value(&mut choices.world_inspector, "World inspector");
        });
        ui.separator();
        let area = egui::ScrollArea::vertical().max_height(ui.available_height() * EDITOR_SHARE);
        page(ui, ("editor", choices.editor as u8), area, |ui| {
            match (choices.editor, choices.subject) {
                (Editor::Rules, _) => self.halves.p1().draw(ui, choices),
                (Editor::Definitions, _) => {
                    self.halves.p1().draw_files(ui, choices);
                    self.halves.p3().draw(ui);
                }
                (Editor::Subject, Some(subject)) => {
                    for (entity, lint) in self.halves.p2().explainer.lints(subject) {
                        let text = format!("{}: {lint}", self.names.of(entity));
                        ui.colored_label(ui.visuals().warn_fg_color, text);
                    }
                    self.halves.p0().draw(ui, subject);
                }
                (Editor::Subject, None) => _ = ui.weak("There is no fighter or item yet."),
            }
        });
    }

    fn readouts(&mut self, ui: &mut Ui, choices: &mut InspectorPanel) {
        use Readout::*;
        ui.horizontal(|ui| {
            for readout in [Odds, Sheet, Falls, Log, Wounds] {
                ui.selectable_value(&mut choices.readout, readout, format!("{readout:?}"));
            }
        });
        let rules = self.halves.p1().rules.get();
        let mut readouts = self.halves.p2();
        let subject = choices.subject.unwrap_or(Entity::PLACEHOLDER);
        let (sheet, quen, tracker) = readouts.subjects.get(subject).unwrap_or_default();
        let is_log = choices.readout == Log;
        let area = egui::ScrollArea::new([!is_log, true]).stick_to_bottom(is_log);
        page(ui, ("readout", choices.readout as u8), area, |ui| match (choices.readout, sheet) {
            (Log, _) => readouts.log.draw(ui),
            (Falls, _) => {
                let shield = quen.map_or(0.0, Quen::fraction);
                let height = tracker.map_or(0.0, FallTracker::height);
                plots::falls(ui, &readouts.forecast, subject, shield, height);
            }
            (Wounds, _) => readouts.wounds.draw(ui, subject),
            (_, None) => _ = ui.weak("Choose a fighter."),
            (Sheet, Some(sheet)) => sheet::draw(ui, sheet, &readouts.explainer.explain(subject)),
            (Odds, Some(_)) => readouts.odds.draw(ui, choices, rules),
        });
    }

    fn tools(&mut self, ui: &mut Ui, choices: &mut InspectorPanel) {
        self.halves.p4().draw(ui);
        ui.separator();
        ui.weak("Draw");
        ui.toggle_value(&mut choices.draw_reach, "reach");
        ui.toggle_value(&mut choices.draw_arcs, "arcs");
        ui.toggle_value(&mut choices.draw_hitboxes, "hitboxes");
        let warnings = self.halves.p1().files.warnings().len();
        let text = egui::RichText::new(format!("⚠ {warnings}")).color(ui.visuals().warn_fg_color);
        if warnings > 0 && ui.button(text).on_hover_text("The files' warnings").clicked() {
            choices.editor = Editor::Rules;
        }
    }
}

/// The contents of one tab, whose widgets share no id with another's.
fn page(ui: &mut Ui, tab: (&str, u8), area: egui::ScrollArea, contents: impl FnOnce(&mut Ui)) {
    // Without the scope, whose id stays, egui warns of each change of tab.
    ui.scope(|ui| ui.push_id(tab, |ui| area.auto_shrink(false).show(ui, contents)));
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
