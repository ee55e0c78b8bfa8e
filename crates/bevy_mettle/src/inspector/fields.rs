//! Widgets for any `Tunable`, from its declared ranges, units and docs.

use bevy_inspector_egui::egui::{self, SliderClamping, Ui};
use mettle_rules::tunable::{FieldInfo, Tunable, Value};

/// A range wider than this gets a logarithmic slider.
const WIDE: f64 = 100.0;

/// Draws the fields whose name or doc contains `search`, which is in lower case.
pub(super) fn fields(ui: &mut Ui, tunable: &mut dyn Tunable, search: &str) {
    tunable.fields(&mut |info, value| {
        let name = info.name.replace('_', " ");
        match value {
            Value::Group(group) => {
                let search = if name.contains(search) { "" } else { search };
                if search.is_empty() || has_match(group, search) {
                    let header = egui::CollapsingHeader::new(name)
                        .default_open(is_small(group))
                        .open((!search.is_empty()).then_some(true));
                    header
                        .show(ui, |ui| fields(ui, group, search))
                        .header_response
                        .on_hover_text(info.doc);
                }
            }
            value if matches(info, search) => {
                _ = ui.push_id(info.name, |ui| ui.horizontal(|ui| field(ui, info, &name, value)))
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

fn has_match(group: &mut dyn Tunable, search: &str) -> bool {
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

fn field(ui: &mut Ui, info: &FieldInfo, name: &str, value: Value) {
    let mut tooltip = info.doc.to_owned();
    if info.min < info.max {
        tooltip += &format!("\nFrom {} to {} {}", info.min, info.max, info.unit);
    }
    match value {
        Value::Number(number) => {
            if let Some(edited) = slider(ui, info, number.get(), number.is_whole()) {
                number.set(edited);
            }
        }
        Value::Optional(number) => {
            let mut stated = number.is_some();
            ui.checkbox(&mut stated, "");
            *number = stated.then(|| number.unwrap_or(1_f64.clamp(info.min, info.max)));
            if let Some(number) = number {
                *number = slider(ui, info, *number, false).unwrap_or(*number);
            }
        }
        Value::Table(numbers) => {
            ui.menu_button("…", |ui| {
                egui::ScrollArea::vertical().show(ui, |ui| {
                    for number in numbers {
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
    ui.add(egui::Label::new(name).truncate().show_tooltip_when_elided(false))
        .on_hover_text(tooltip);
}

/// The new value, if one was dragged or typed. It is always within the field's range.
fn slider(ui: &mut Ui, info: &FieldInfo, before: f64, whole: bool) -> Option<f64> {
    let mut value = before;
    let slider =
        egui::Slider::new(&mut value, info.min..=info.max)
            .clamping(SliderClamping::Edits)
            .logarithmic(info.max - info.min > WIDE)
            .smallest_positive(if whole { 1.0 } else { 0.01 })
            .custom_parser(|text| text.trim().parse().ok().filter(|typed: &f64| typed.is_finite()))
            .custom_formatter(move |value, _| {
                if whole { format!("{value:.0}") } else { format!("{:?}", value as f32) }
            })
            .suffix(if info.unit.is_empty() { String::new() } else { format!(" {}", info.unit) });
    let changed =
        ui.add(if whole { slider.step_by(1.0).drag_value_speed(0.2) } else { slider }).changed();
    (changed && value.is_finite()).then(|| value.clamp(info.min, info.max))
}

#[cfg(test)]
mod tests {
    use bevy_inspector_egui::egui::{
        Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput,
    };
    use mettle_rules::files::RuleSet;

    use super::*;

    /// One slider in a real egui context.
    struct Bench {
        context: Context,
        info: FieldInfo,
        whole: bool,
        value: f64,
    }

    impl Bench {
        const TRACK: Pos2 = Pos2::new(50.0, 9.0);
        const BOX: Pos2 = Pos2::new(120.0, 9.0);

        fn frame(&mut self, events: Vec<Event>) {
            _ = self.context.clone().run_ui(RawInput { events, ..Default::default() }, |ui| {
                self.value = slider(ui, &self.info, self.value, self.whole).unwrap_or(self.value);
            });
        }

        fn drag(&mut self, from: Pos2, to: Pos2) {
            let button = |pos, pressed| Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            };
            for event in [
                Event::PointerMoved(from),
                button(from, true),
                Event::PointerMoved(to),
                button(to, false),
            ] {
                self.frame(vec![event]);
            }
        }

        fn type_in(&mut self, text: &str) {
            self.drag(Self::BOX, Self::BOX);
            self.frame(vec![]);
            self.frame(vec![Event::Text(text.to_owned())]);
            self.frame(vec![Event::Key {
                key: Key::Enter,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Modifiers::NONE,
            }]);
        }
    }

    fn each_number(tunable: &mut dyn Tunable, found: &mut Vec<(FieldInfo, bool, f64)>) {
        tunable.fields(&mut |info, value| match value {
            Value::Group(group) => each_number(group, found),
            Value::Number(number) => found.push((*info, number.is_whole(), number.get())),
            _ => {}
        });
    }

    #[test]
    fn every_slider_reaches_its_ends_and_shrugs_off_nonsense() {
        let (mut numbers, context) = (Vec::new(), Context::default());
        each_number(&mut RuleSet::default(), &mut numbers);
        each_number(&mut mettle_rules::melee::Item::default(), &mut numbers);
        assert!(numbers.len() > 100);
        for (info, whole, value) in numbers {
            let mut bench = Bench { context: context.clone(), info, whole, value };
            bench.frame(vec![]);
            assert_eq!(bench.value, value, "{} changed untouched", info.name);
            for (x, end) in [(-500.0, info.min), (5000.0, info.max)] {
                bench.drag(Bench::TRACK, Pos2::new(x, 9.0));
                assert_eq!(bench.value, end, "{}", info.name);
            }
            for (text, expected) in
                [("NaN", info.max), ("-inf", info.max), ("twelve", info.max), ("-1e300", info.min)]
            {
                bench.type_in(text);
                assert_eq!(bench.value, expected, "{text} in {}", info.name);
            }
        }
    }
}
