//! Tables for scripts and spreadsheets.

use anyhow::Result;
use mettle_rules::melee::Preset;
use serde_json::{Map, Number, Value};

use super::{Cell, Layout, Table};

/// An object with a member for each table, and one for the preset.
pub fn json(tables: &[Table], preset: Option<Preset>) -> Result<String> {
    let member = |table: &Table| {
        let mut rows = table.rows.iter().map(|row| {
            Value::Object(table.columns.iter().cloned().zip(row.iter().map(value)).collect())
        });
        let rows = if table.layout == Layout::Record { rows.next().into() } else { rows.collect() };
        (table.key.clone(), rows)
    };
    let preset = preset.map(|preset| ("preset".to_owned(), format!("{preset:?}").into()));
    Ok(serde_json::to_string_pretty(
        &tables.iter().map(member).chain(preset).collect::<Map<_, _>>(),
    )? + "\n")
}

/// One table as it is. Several share the columns `table,row,column,value`, since a CSV file has
/// one header.
pub fn csv(tables: &[Table]) -> Result<String> {
    let mut out = csv::Writer::from_writer(Vec::new());
    if let [table] = tables {
        out.write_record(&table.columns)?;
        table.rows.iter().try_for_each(|row| out.write_record(row.iter().map(field)))?;
    } else {
        out.write_record(["table", "row", "column", "value"])?;
        for table in tables {
            let named = usize::from(table.layout != Layout::Record);
            for row in &table.rows {
                let name: String = row.iter().take(named).map(field).collect();
                for (column, cell) in table.columns.iter().zip(row).skip(named) {
                    out.write_record([&table.key, &name, &inert(column), &field(cell)])?;
                }
            }
        }
    }
    Ok(String::from_utf8(out.into_inner()?)?)
}

fn value(cell: &Cell) -> Value {
    match cell {
        Cell::Empty => Value::Null,
        Cell::Flag(flag) => (*flag).into(),
        Cell::Text(text) => text.as_str().into(),
        Cell::Whole(whole) => Number::from_i128(*whole).into(),
        Cell::Number(number) | Cell::Share(number) => (*number).into(),
    }
}

fn field(cell: &Cell) -> String {
    match value(cell) {
        Value::Null => String::new(),
        Value::String(text) => inert(&text),
        other => other.to_string(),
    }
}

/// `text`, so written that a spreadsheet does not run it as a formula.
fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}
