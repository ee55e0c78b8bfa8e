//! The sliders, in a real egui context.

use bevy_inspector_egui::egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput};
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
        for x in [-500.0, 5000.0] {
            let (least, most) = track(&info, bench.value, whole).into_inner();
            let end = if x < 0.0 { least } else { most };
            bench.drag(Bench::TRACK, Pos2::new(x, 9.0));
            assert_eq!(bench.value, end, "{}", info.name);
        }
        for (text, expected) in [
            ("1e300", info.max),
            ("NaN", info.max),
            ("-inf", info.max),
            ("twelve", info.max),
            ("-1e300", info.min),
        ] {
            bench.type_in(text);
            assert_eq!(bench.value, expected, "{text} in {}", info.name);
        }
    }
}
