//! A row whose value is typed as a file has it, and read by the file's own reader.

use bevy_inspector_egui::egui::{Key, TextEdit, Ui};
use mettle_rules::files::Edit;

use super::rows::{self, caption};

const WIDTH: f32 = 200.0;
const LONGEST_TEXT: usize = 10_000;

/// Shows the value of `edit`, and gives it back with a new one once that is entered, or reset to `usual`.
pub(super) fn row(
    ui: &mut Ui,
    (name, doc): (&str, &str),
    mut edit: Edit,
    usual: Option<String>,
) -> Option<Edit> {
    rows::row(ui, name, |ui| {
        let (id, now) = (ui.id().with("typed"), edit.old.clone().unwrap_or_default());
        let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| now.clone());
        let field =
            ui.add(TextEdit::singleline(&mut text).char_limit(LONGEST_TEXT).desired_width(WIDTH));
        if field.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, text));
        } else if field.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape)) {
            edit.new = Some(text);
        }
        let usual = usual.filter(|usual| *usual != now);
        if caption(ui, name, doc, usual.clone()) {
            edit.new = usual;
        }
        (edit.new != edit.old).then_some(edit)
    })
}
