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
    creature::CreatureEditor,
    definitions::DefinitionsEditor,
    fields::take_refusal,
    files::Files,
    log::CombatLog,
    odds::OddsReadout,
    pickers::{Names, Pointer, pick},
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
/// From this width on, the editors and the readouts stand side by side.
const TWO_COLUMNS: f32 = 640.0;
/// On a screen this wide, the panel starts with two columns.
const WIDE_SCREEN: f32 = 1900.0;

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
            Files<'static, 'static>,
        ),
    >,
    editable: Query<'w, 's, Entity, Editable>,
    fighters: Query<'w, 's, Entity, With<Fighter>>,
    opponents: Query<'w, 's, Entity, Or<(With<Fighter>, With<Attackable>)>>,
    names: Names<'w, 's>,
    search: Local<'s, String>,
    pointer: Pointer<'w, 's>,
    /// Where the screen's right edge was when the panel was last drawn.
    right_edge: Local<'s, f32>,
}

impl Panel<'_, '_> {
    /// Returns the area that it covers, in physical pixels.
    pub fn draw(&mut self, context: &egui::Context) -> Option<Rect> {
        let mut choices = self.choices.clone();
        let mut open = choices.open;
        let screen = context.content_rect();
        let width = if screen.width() < WIDE_SCREEN { WIDTH } else { 2.2 * WIDTH };
        let height = (screen.height() - 8.0 * MARGIN).max(200.0);
        let mut window = egui::Window::new(TITLE)
            .open(&mut open)
            .pivot(egui::Align2::RIGHT_TOP)
            .default_pos(screen.right_top() + egui::vec2(-MARGIN, MARGIN))
            .default_size([width, height])
            .max_size([screen.width() - 4.0 * MARGIN, height]);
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
            let spacing = ui.spacing();
            let footer = 3.0 * (spacing.interact_size.y + spacing.item_spacing.y)
                + 3.0 * spacing.item_spacing.y;
            ui.allocate_ui(ui.available_size() - egui::vec2(0.0, footer), |ui| {
                if ui.available_width() < TWO_COLUMNS {
                    self.editors(ui, &mut choices, EDITOR_SHARE);
                    ui.separator();
                    self.readouts(ui, &mut choices);
                } else {
                    ui.columns_const(|[left, right]| {
                        self.editors(left, &mut choices, 1.0);
                        self.readouts(right, &mut choices);
                    });
                }
                ui.take_available_space();
            });
            ui.separator();
            self.footer(ui, &mut choices);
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
            choices.subject = self.pointer.pick(ui, self.editable.iter()).or(choices.subject);
        });
    }

    fn editors(&mut self, ui: &mut Ui, choices: &mut InspectorPanel, share: f32) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut choices.editor, Editor::Subject, "Fighter and items");
            ui.selectable_value(&mut choices.editor, Editor::Rules, "Rules");
            ui.selectable_value(&mut choices.editor, Editor::Definitions, "Definitions");
            ui.selectable_value(&mut choices.editor, Editor::Edits, "Edits");
        });
        // A click counts from the next frame, so that the field which it leaves can still apply its text.
        let editor = self.choices.editor;
        let subject = self.choices.subject.filter(|&it| self.names.exists(it)).or(choices.subject);
        ui.separator();
        let area = egui::ScrollArea::vertical().max_height(ui.available_height() * share);
        page(ui, ("editor", editor as u8), area, |ui| match (editor, subject) {
            (Editor::Rules, _) => self.halves.p1().draw(ui),
            (Editor::Definitions, _) => self.halves.p3().draw(ui),
            (Editor::Edits, _) => self.halves.p5().draw_edits(ui, choices),
            (Editor::Subject, Some(subject)) => {
                for (entity, lint) in self.halves.p2().explainer.lints(subject) {
                    let text = format!("{}: {lint}", self.names.of(entity));
                    ui.colored_label(ui.visuals().warn_fg_color, text);
                }
                self.halves.p0().draw(ui, subject);
            }
            (Editor::Subject, None) => _ = ui.weak("There is no fighter or item yet."),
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

    fn footer(&mut self, ui: &mut Ui, choices: &mut InspectorPanel) {
        let mut files = self.halves.p5();
        if let Some(refusal) = take_refusal(ui) {
            files.queue(|tuning, _| tuning.report = Some(Err(refusal)));
        }
        if files.tuning.is_dragging && !ui.input(|input| input.pointer.any_down()) {
            files.queue(|tuning, _| tuning.is_dragging = false);
        }
        ui.horizontal(|ui| files.draw_report(ui));
        ui.horizontal(|ui| files.draw_bar(ui, choices));
        ui.horizontal(|ui| self.tools(ui, choices));
    }

    fn tools(&mut self, ui: &mut Ui, choices: &mut InspectorPanel) {
        self.halves.p4().draw(ui);
        ui.separator();
        ui.weak("Draw");
        ui.toggle_value(&mut choices.draw_reach, "reach");
        ui.toggle_value(&mut choices.draw_arcs, "arcs");
        ui.toggle_value(&mut choices.draw_hitboxes, "hitboxes");
        ui.toggle_value(&mut choices.world_inspector, "World")
            .on_hover_text("The plain inspector of everything");
        let warnings = self.halves.p5().warnings().len();
        let text = egui::RichText::new(format!("⚠ {warnings}")).color(ui.visuals().warn_fg_color);
        if warnings > 0 && ui.button(text).on_hover_text("The files' warnings").clicked() {
            choices.editor = Editor::Edits;
        }
    }
}

/// The contents of one tab, whose widgets share no id with another's.
fn page(ui: &mut Ui, tab: (&str, u8), area: egui::ScrollArea, contents: impl FnOnce(&mut Ui)) {
    // Without the scope, whose id stays, egui warns of each change of tab.
    ui.scope(|ui| ui.push_id(tab, |ui| area.auto_shrink(false).show(ui, contents)));
}
