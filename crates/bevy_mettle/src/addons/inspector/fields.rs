//! Widgets for any `Tunable`, from its declared ranges, units and docs.

use std::{cell::RefCell, ops::RangeInclusive};

use bevy_inspector_egui::egui::{self, Id, Key, SliderClamping, Ui};
use mettle_rules::tunable::{FieldInfo, Tunable, Value};

use super::{
    rows::{caption, header, row},
    stored::Stored,
};

/// A range wider than this gets a logarithmic slider.
const WIDE: f64 = 100.0;

/// Which fields are drawn, and what they are compared with.
#[derive(Clone, Copy, Default)]
pub(super) struct View<'a> {
    /// Only those whose name or doc contains this, which is in lower case.
    pub search: &'a str,
    /// A field that differs from this is marked, and can be reset to it.
    pub base: Option<&'a Stored>,
    pub only_changed: bool,
    /// Only those whose names pass this.
    pub shown: Option<&'a dyn Fn(&str) -> bool>,
}

pub(super) fn fields_against<T: Tunable + Clone>(ui: &mut Ui, tunable: &mut T, base: Option<&T>) {
    fields(ui, tunable, View { base: base.map(Stored::of).as_ref(), ..View::default() });
}

pub(super) fn fields(ui: &mut Ui, tunable: &mut dyn Tunable, view: View) {
    let mut bases = view.base.into_iter().flat_map(Stored::fields);
    tunable.fields(&mut |info, mut value| {
        let (name, base) = (info.name.replace('_', " "), bases.next());
        let changes = base.map_or(0, |base| base.differences(&Stored::of_value(&mut value)));
        match value {
            _ if view.only_changed && changes == 0 => {}
            _ if view.shown.is_some_and(|shown| !shown(info.name)) => {}
            Value::Group(group) => {
                let search = if name.contains(view.search) { "" } else { view.search };
                if search.is_empty() || has_match(group, search) {
                    header(&name, changes)
                        .default_open(is_small(group))
                        .open((view.only_changed || !search.is_empty()).then_some(true))
                        .show(ui, |ui| {
                            fields(ui, group, View { search, base, shown: None, ..view })
                        })
                        .header_response
                        .on_hover_text(info.doc);
                }
            }
            value if matches(info, view.search) => {
                let base = base.filter(|_| changes > 0);
                row(ui, &name, |ui| field(ui, info, &name, value, base));
            }
            _ => {}
        }
    });
}

/// A small group starts unfolded, so that its sliders are in sight.
fn is_small(group: &mut dyn Tunable) -> bool {
    let mut count = 0;
    group.fields(&mut |_, _| count += 1);
    count <= 3
}

fn matches(info: &FieldInfo, search: &str) -> bool {
    search.is_empty()
        || info.name.replace('_', " ").contains(search)
        || info.doc.to_lowercase().contains(search)
}

pub(super) fn has_match(group: &mut dyn Tunable, search: &str) -> bool {
    let mut found = false;
    group.fields(&mut |info, value| {
        found |= match value {
            Value::Group(inner) => {
                info.name.replace('_', " ").contains(search) || has_match(inner, search)
            }
            _ => matches(info, search),
        };
    });
    found
}

fn field(ui: &mut Ui, info: &FieldInfo, name: &str, mut value: Value, back_to: Option<&Stored>) {
    let mut tooltip = info.doc.to_owned();
    if info.min < info.max {
        tooltip += &format!("\nFrom {} to {} {}", info.min, info.max, info.unit);
    }
    match &mut value {
        Value::Number(number) => {
            if let Some(edited) = slider(ui, info, number.get(), number.is_whole()) {
                number.set(edited);
            }
        }
        Value::Optional(number) => {
            let mut stated = number.is_some();
            ui.checkbox(&mut stated, "");
            **number = stated.then(|| number.unwrap_or(1_f64.clamp(info.min, info.max)));
            if let Some(number) = number {
                *number = slider(ui, info, *number, false).unwrap_or(*number);
            }
        }
        Value::Table(numbers) => {
            ui.menu_button("…", |ui| {
                egui::ScrollArea::vertical().show(ui, |ui| {
                    for number in numbers.iter_mut() {
                        *number = slider(ui, info, f64::from(*number), true)
                            .map_or(*number, |edited| edited as u32);
                    }
                })
            });
        }
        Value::Flag(flag) => _ = ui.checkbox(flag, ""),
        Value::Choice(choice) => {
            let (names, mut chosen) = (choice.names(), choice.chosen());
            egui::ComboBox::from_id_salt(info.name).show_index(
                ui,
                &mut chosen,
                names.len(),
                |position| names[position],
            );
            choice.choose(chosen);
        }
        _ => {}
    }
    if let (true, Some(base)) =
        (caption(ui, name, &tooltip, back_to.map(Stored::to_string)), back_to)
    {
        base.restore(&mut value);
    }
}

/// A pure number of up to 100 is a factor, whose useful values lie near 1.
fn is_logarithmic(info: &FieldInfo) -> bool {
    match info.unit {
        "" => info.max >= WIDE,
        "°" => false,
        _ => info.max - info.min > WIDE,
    }
}

/// What a slider's track covers. Over all of a wide range, one pixel would be a leap.
fn track(info: &FieldInfo, value: f64, whole: bool) -> RangeInclusive<f64> {
    let usual = match (info.unit, whole) {
        ("", false) => 10.0,
        _ if info.min < 0.0 => WIDE,
        _ => 1e4,
    };
    let end = value.abs().max(if is_logarithmic(info) { usual } else { f64::INFINITY });
    info.min.max(-end)..=info.max.min(end).max(info.min)
}

/// The new value, if one was dragged, or typed and entered. It is always within the field's range.
pub(super) fn slider(ui: &mut Ui, info: &FieldInfo, before: f64, whole: bool) -> Option<f64> {
    let (mut value, refused) = (before, RefCell::new(None));
    let parse = |text: &str| {
        let number = text.trim().replace('_', "").parse().ok().filter(|it: &f64| it.is_finite());
        *refused.borrow_mut() = number.is_none().then(|| text.to_owned());
        number
    };
    let slider =
        egui::Slider::new(&mut value, track(info, before, whole))
            .clamping(SliderClamping::Never)
            .update_while_editing(false)
            .logarithmic(is_logarithmic(info))
            .smallest_positive(if whole { 1.0 } else { 0.1 })
            .drag_value_speed((before.abs() / 200.0).max(if whole { 0.2 } else { 0.002 }))
            .custom_parser(parse)
            .custom_formatter(move |value, _| {
                if whole { format!("{value:.0}") } else { format!("{:?}", value as f32) }
            })
            .suffix(if info.unit.is_empty() { String::new() } else { format!(" {}", info.unit) });
    let response = ui.add(if whole { slider.step_by(1.0) } else { slider });
    // egui would keep the text for a frame after Escape, and then apply it.
    if ui.input(|input| input.key_pressed(Key::Escape)) {
        ui.data_mut(|data| data.remove::<String>(response.id));
    }
    if let Some(text) = refused.take() {
        ui.data_mut(|data| data.insert_temp(Id::NULL, NoNumber(text)));
    }
    (response.changed() && value.is_finite()).then(|| value.clamp(info.min, info.max))
}

/// Text that was entered in place of a number.
#[derive(Clone, Default)]
struct NoNumber(String);

/// Why what was just entered has been refused, if it has.
pub(super) fn take_refusal(ui: &Ui) -> Option<String> {
    let NoNumber(text) = ui.data_mut(|data| data.remove_temp(Id::NULL))?;
    Some(format!("“{text}” is no number: write one as 0.9 or 1040."))
}

#[cfg(test)]
mod tests;
