//! The look of a field's row and of a group's header, with the mark of what has been changed.

use bevy_inspector_egui::egui::{CollapsingHeader, Color32, Label, RichText, Ui, UiBuilder};

const CHANGED: Color32 = Color32::from_rgb(90, 200, 250);

pub(super) fn marked(text: impl Into<String>, is_changed: bool) -> RichText {
    if is_changed { RichText::new(text).color(CHANGED) } else { RichText::new(text) }
}

/// A header that counts the changed fields under it.
pub(super) fn header(name: &str, changes: usize) -> CollapsingHeader {
    let title = if changes == 0 { name.to_owned() } else { format!("{name} ({changes})") };
    CollapsingHeader::new(marked(title, changes > 0)).id_salt(name)
}

/// Lays out one row. Its widgets keep their ids, and so a drag goes on, when a warning appears above.
pub(super) fn row<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let builder = UiBuilder::new().id(ui.id().with(("row", name)));
    ui.scope_builder(builder, |ui| ui.horizontal(contents).inner).inner
}

/// Ends a row with the field's name. A changed field has a value to go `back_to`, and a button
/// that asks for it; this returns whether that was clicked.
pub(super) fn caption(ui: &mut Ui, name: &str, doc: &str, back_to: Option<String>) -> bool {
    let label = Label::new(marked(name, back_to.is_some())).truncate();
    let reset = back_to.map(|it| ui.small_button("⟲").on_hover_text(format!("Reset to {it}")));
    ui.add(label.show_tooltip_when_elided(false)).on_hover_text(doc);
    reset.is_some_and(|button| button.clicked())
}
