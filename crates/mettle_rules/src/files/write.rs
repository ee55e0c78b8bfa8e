//! Writing the rules as a commented file.

use super::VERSION;
use crate::{
    base::{FieldInfo, Number, Tunable, Value},
    combat::RuleSet,
};

impl RuleSet {
    /// A whole file that states every rule, with its doc, range and unit as a comment. It reads
    /// back equal. A value outside its range is written [repaired](Tunable::repair).
    pub fn to_ron(&self) -> String {
        self.file_with("")
    }

    /// That file, with more lines after the rules.
    pub(super) fn file_with(&self, sections: &str) -> String {
        let mut rules = self.clone();
        rules.repair();
        let mut text = format!("(\n    version: {VERSION},\n    rules: ");
        text += &group(&mut rules, 1);
        text + ",\n" + sections + ")\n"
    }
}

fn group(fields: &mut dyn Tunable, depth: usize) -> String {
    let (mut text, indent) = (String::from("(\n"), "    ".repeat(depth + 1));
    fields.fields(&mut |info, value| {
        let allowed = match &value {
            Value::Number(_) | Value::Optional(_) | Value::Table(_) => {
                format!(" [{}]", range(info))
            }
            Value::Choice(choice) => format!(" [{}]", choice.names().join(", ")),
            Value::Flag(_) | Value::Group(_) => String::new(),
        };
        let written = written(value, depth);
        text += &format!("{indent}// {}{allowed}\n{indent}{}: {written},\n", info.doc, info.name);
    });
    text + &"    ".repeat(depth) + ")"
}

/// One value, in a group that lies `depth` deep.
pub(super) fn written(value: Value, depth: usize) -> String {
    match value {
        Value::Number(field) => ron_number(exact(field)),
        Value::Optional(field) => field.map_or_else(|| "None".to_owned(), ron_number),
        Value::Table(table) => format!("{table:?}"),
        Value::Flag(flag) => flag.to_string(),
        Value::Choice(choice) => choice.names()[choice.chosen()].to_owned(),
        Value::Group(inner) => group(inner, depth + 1),
    }
}

/// A field's value through its own digits, or the f32 0.1 would be 0.10000000149011612.
pub(super) fn exact(field: &dyn Number) -> f64 {
    field.to_string().parse().unwrap_or(field.get())
}

/// A field's range and unit, such as `0 to 1000 m`.
pub(super) fn range(info: &FieldInfo) -> String {
    format!("{} to {} {}", ron_number(info.min), ron_number(info.max), info.unit)
        .trim_end()
        .to_owned()
}

/// A number as it is typed into a file.
pub fn ron_number(value: f64) -> String {
    if value == 0.0 || (1e-4..1e10).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}
