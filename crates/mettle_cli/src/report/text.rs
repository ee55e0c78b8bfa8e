//! Tables for people.

use comfy_table::{CellAlignment, presets::NOTHING};

use super::{Cell, Layout, Table};

pub fn render(tables: &[Table]) -> String {
    let blocks = tables
        .iter()
        .filter(|table| table.has_rows())
        .map(|table| format!("{}\n{}\n", table.title, grid(table)));
    blocks.collect::<Vec<_>>().join("\n")
}

fn grid(table: &Table) -> String {
    let header: Vec<Cell> = table.headings.iter().map(|name| name.as_str().into()).collect();
    let mut lines: Vec<Vec<Cell>> = [header].into_iter().chain(table.rows.clone()).collect();
    if table.layout != Layout::Rows {
        let column = |index: usize| lines.iter().map(|line| line[index].clone()).collect();
        lines = (0..table.columns.len()).map(column).collect();
    }
    let mut grid = comfy_table::Table::new();
    grid.load_style(NOTHING).add_rows(&lines);
    for (index, column) in grid.column_iter_mut().enumerate() {
        column.set_padding((2, 0));
        if lines.iter().any(|line| line.get(index).is_some_and(Cell::is_number)) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    grid.trim_fmt()
}
