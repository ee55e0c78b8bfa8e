//! A sweep as an SVG plot.

use anyhow::Result;
use plotters::prelude::*;

use crate::{knob::Knob, measure::Measure, report::short, tally::Estimate, trial::Point};

const INK: RGBColor = RGBColor(31, 96, 170);
const GRID: RGBColor = RGBColor(226, 229, 234);
const FONT: &str = "sans-serif";
const REFUSED: RGBColor = RGBColor(178, 52, 42);
/// The room for a line of text, in pixels.
const LINE_WIDTH: f64 = 700.0;
/// In pixels, at the size of a tick's label.
const DIGIT_WIDTH: f64 = 10.5;
const MOST_TICKS: f64 = 11.0;
const SMALLEST_FONT: f64 = 12.0;

pub fn draw(title: &str, knob: &Knob, measure: Measure, points: &[Point]) -> Result<String> {
    let ((title, title_size), (x_label, label_size)) = (fit(title, 26.0), fit(&knob.label(), 16.0));
    let (least, most) = points
        .iter()
        .fold((f64::MAX, f64::MIN), |(least, most), &(x, _)| (least.min(x), most.max(x)));
    let highest = points.iter().flat_map(|(_, y)| y).fold(0.0, |most, y| y.high.max(most));
    let (x_unit, y_unit) = (unit(most - least), unit(highest));
    let x_margin = ((most - least) / x_unit).max(1.0) * 0.02;
    let x_range = least / x_unit - x_margin..most / x_unit + x_margin;
    let y_range = 0.0..(highest / y_unit).max(1.0) * 1.05;

    // Ticks are round numbers between these, so none is much longer.
    let step = x_unit / 10.0;
    let widest = [least, most, least + step].map(|x| short((x / step).round() * step).len());
    let widest = widest.into_iter().max().unwrap_or(1) as f64;
    let mut x_ticks = (LINE_WIDTH / (DIGIT_WIDTH * (widest + 1.0))).min(MOST_TICKS);
    if knob.field.is_whole {
        x_ticks = x_ticks.min(most - least + 1.0);
    }
    let y_digits = short(y_unit).len() as f64;

    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (800, 480)).into_drawing_area();
    area.fill(&WHITE)?;
    if let Some(note) = refusals(points) {
        let (note, size) = fit(&note, 14.0);
        area.draw_text(&note, &(FONT, size).into_font().color(&REFUSED), (90, 462))?;
    }
    let mut chart = ChartBuilder::on(&area)
        .caption(title, (FONT, title_size))
        .margin(20)
        .margin_right((DIGIT_WIDTH * widest / 2.0).max(20.0) as u32)
        .x_label_area_size(50)
        .y_label_area_size((DIGIT_WIDTH * (y_digits + 3.0)).max(70.0) as u32)
        .build_cartesian_2d(x_range, y_range)?;
    let y_tick = |y: &f64| match y * y_unit {
        share if measure.is_share() => short(100.0 * share) + "%",
        number => short(number),
    };
    chart
        .configure_mesh()
        .x_labels(x_ticks as usize)
        .max_light_lines(0)
        .bold_line_style(GRID)
        .label_style((FONT, 16))
        .axis_desc_style((FONT, label_size))
        .x_desc(x_label)
        .y_desc(measure.label())
        .x_label_formatter(&|x| short(x * x_unit))
        .y_label_formatter(&y_tick)
        .draw()?;

    // A refused attack has no result, and leaves a gap in the line.
    for stretch in points.split(|(_, result)| result.is_err()) {
        let line = |of: fn(Estimate) -> f64| {
            stretch
                .iter()
                .filter_map(move |(x, y)| Some((x / x_unit, of(*y.as_ref().ok()?) / y_unit)))
        };
        if measure.is_sampled() {
            let band: Vec<_> = line(|y| y.high).chain(line(|y| y.low).rev()).collect();
            chart.draw_series([Polygon::new(band, INK.mix(0.2))])?;
        }
        chart.draw_series(LineSeries::new(line(|y| y.value), INK.stroke_width(2)))?;
        chart.draw_series(line(|y| y.value).map(|point| Circle::new(point, 3, INK.filled())))?;
    }
    let refused = points.iter().filter(|(_, result)| result.is_err());
    chart.draw_series(
        refused.map(|(x, _)| Cross::new((x / x_unit, 0.0), 4, REFUSED.stroke_width(2))),
    )?;
    area.present()?;
    drop((chart, area));
    Ok(svg)
}

/// What the crosses on the axis mean, if there are any.
fn refusals(points: &[Point]) -> Option<String> {
    let mut refused =
        points.iter().filter_map(|(value, result)| Some((value, result.as_ref().err()?)));
    let (value, reason) = refused.next()?;
    let more =
        Some(refused.count()).filter(|&count| count > 0).map(|count| format!(" and {count} more"));
    Some(format!("× No result at {}{}: {reason}", short(*value), more.unwrap_or_default()))
}

/// `text` with a font size of at most `size` at which it fits a line. One that is too long for any loses
/// its middle, since both its ends tell what it is.
fn fit(text: &str, size: f64) -> (String, f64) {
    // In ems, generously, since the viewer picks the font.
    let width = |c: char| {
        if c.is_ascii() && !c.is_ascii_uppercase() && !"mw@%".contains(c) { 0.6 } else { 1.0 }
    };
    let size =
        (LINE_WIDTH / text.chars().map(width).sum::<f64>()).floor().clamp(SMALLEST_FONT, size);
    let (mut kept, room) = (Vec::from_iter(text.chars()), LINE_WIDTH / size + 1e-6);
    let mut length: f64 = kept.iter().copied().map(width).sum();
    if length > room {
        while length + width('…') > room {
            length -= width(kept.remove(kept.len() / 2));
        }
        kept.insert(kept.len().div_ceil(2), '…');
    }
    // Plotters escapes markup, but XML has no way to write these at all.
    let is_unwritable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    (String::from_iter(kept).replace(is_unwritable, "\u{fffd}"), size)
}

/// The power of ten in which an axis of this length is drawn. Rules run from 1e-17 to 1e13, and
/// plotters places ticks well only on lengths near 1.
fn unit(length: f64) -> f64 {
    if length > 1e-300 { 10f64.powf(length.log10().floor()) } else { 1.0 }
}
