//! Widgets that choose among names.

use std::fmt::Display;

use bevy_inspector_egui::egui::{
    ComboBox, Key, PopupCloseBehavior, TextEdit, Ui, containers::menu::menu_style,
};

/// As in a file.
pub(super) const LONGEST_NAME: usize = 100;
/// As wide as a slider with its number.
const WIDTH: f32 = 138.0;

/// Whether a name can be typed, beside those on offer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Offer {
    Listed,
    AnyName,
}

fn list(ui: &mut Ui, shown: String, entries: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.set_max_width(WIDTH);
        let list = ComboBox::from_id_salt("list").selected_text(shown).width(WIDTH).height(320.0);
        list.truncate().close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
            menu_style(ui.style_mut());
            entries(ui);
        });
    });
}

/// The name that was clicked, or typed and entered.
fn entries(ui: &mut Ui, chosen: &str, offer: Offer, names: Vec<String>) -> Option<String> {
    let mut picked = None;
    for name in names {
        if ui.selectable_label(name == chosen, &name).clicked() {
            picked = Some(name);
        }
    }
    if offer == Offer::AnyName {
        let id = ui.id().with("typed");
        let mut text: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
        let field = TextEdit::singleline(&mut text).hint_text("A new name");
        let left = ui.add(field.char_limit(LONGEST_NAME).desired_width(WIDTH)).lost_focus();
        if left && ui.input(|input| input.key_pressed(Key::Enter)) && !text.trim().is_empty() {
            picked = Some(text.trim().to_owned());
        } else {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
    }
    picked.inspect(|_| ui.close())
}

/// Sets `value` to one of `names`, or to nothing, which is shown as `none`.
pub(super) fn one<T: Display + for<'a> From<&'a str>>(
    ui: &mut Ui,
    value: &mut Option<T>,
    none: &str,
    offer: Offer,
    names: impl FnOnce() -> Vec<String>,
) {
    let shown = value.as_ref().map_or(none.to_owned(), T::to_string);
    list(ui, shown.clone(), |ui| {
        let all =
            std::iter::once(none.to_owned()).chain(names().into_iter().filter(|it| it != none));
        if let Some(name) = entries(ui, &shown, offer, all.collect()) {
            *value = (name != none).then(|| T::from(&name));
        }
    });
}

/// A list called `title`, and the name that was picked from it.
pub(super) fn new(
    ui: &mut Ui,
    title: &str,
    offer: Offer,
    names: impl FnOnce() -> Vec<String>,
) -> Option<String> {
    let mut picked = None;
    ui.push_id(title, |ui| {
        list(ui, title.to_owned(), |ui| picked = entries(ui, "", offer, names()))
    });
    picked
}

/// Ticks any number of `all`. What is chosen stays on offer, whether or not it is among them.
pub(super) fn several<T: Display + Clone + PartialEq>(
    ui: &mut Ui,
    chosen: &mut Vec<T>,
    all: impl FnOnce() -> Vec<T>,
) {
    list(ui, spell(chosen.iter()), |ui| {
        let mut all = all();
        let strays = Vec::from_iter(chosen.iter().filter(|it| !all.contains(it)).cloned());
        all.extend(strays);
        for thing in all {
            let mut ticked = chosen.contains(&thing);
            if ui.checkbox(&mut ticked, thing.to_string()).changed() {
                chosen.retain(|it| *it != thing);
                chosen.extend(ticked.then_some(thing));
            }
        }
    });
}

pub(super) fn spell(names: impl IntoIterator<Item = impl Display>) -> String {
    let names = Vec::from_iter(names.into_iter().map(|it| it.to_string()));
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}
