//! A sweep as an SVG plot.

use anyhow::Result;
use plotters::prelude::*;

use super::{Measure, Point};
use crate::{report::short, tally::Estimate};

const INK: RGBColor = RGBColor(31, 96, 170);
const GRID: RGBColor = RGBColor(226, 229, 234);
const FONT: &str = "sans-serif";

pub fn draw(title: &str, x_label: &str, measure: Measure, points: &[Point]) -> Result<String> {
    // Plotters escapes markup, but XML has no way to write these two at all.
    let title = title.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    let (least, most) = points
        .iter()
        .fold((f64::MAX, f64::MIN), |(least, most), &(x, _)| (least.min(x), most.max(x)));
    let highest = points.iter().flat_map(|(_, y)| y).fold(0.0, |most, y| y.high.max(most));
    let (x_unit, y_unit) = (unit(most - least), unit(highest));
    let x_margin = ((most - least) / x_unit).max(1.0) * 0.02;
    let x_range = least / x_unit - x_margin..most / x_unit + x_margin;
    let y_range = 0.0..(highest / y_unit).max(1.0) * 1.05;

    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (800, 480)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(title, (FONT, 26))
        .margin(20)
        .x_label_area_size(50)
        .y_label_area_size(70)
        .build_cartesian_2d(x_range, y_range)?;
    let y_tick = |y: &f64| match y * y_unit {
        share if measure.is_share() => short(100.0 * share) + "%",
        number => short(number),
    };
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .label_style((FONT, 16))
        .x_desc(x_label)
        .y_desc(measure.label())
        .x_label_formatter(&|x| short(x * x_unit))
        .y_label_formatter(&y_tick)
        .draw()?;

    // A refused attack has no result, and leaves a gap in the line.
    for stretch in points.split(|(_, result)| result.is_err()) {
        let line = |of: fn(Estimate) -> f64| {
            stretch.iter().filter_map(move |&(x, y)| Some((x / x_unit, of(y.ok()?) / y_unit)))
        };
        if measure.is_sampled() {
            let band: Vec<_> = line(|y| y.high).chain(line(|y| y.low).rev()).collect();
            chart.draw_series([Polygon::new(band, INK.mix(0.2))])?;
        }
        chart.draw_series(LineSeries::new(line(|y| y.value), INK.stroke_width(2)))?;
        chart.draw_series(line(|y| y.value).map(|point| Circle::new(point, 3, INK.filled())))?;
    }
    area.present()?;
    drop((chart, area));
    Ok(svg)
}

/// The power of ten in which an axis of this length is drawn. Rules run from 1e-17 to 1e13, and
/// plotters places ticks well only on lengths near 1.
fn unit(length: f64) -> f64 {
    if length > 1e-300 { 10f64.powf(length.log10().floor()) } else { 1.0 }
}
