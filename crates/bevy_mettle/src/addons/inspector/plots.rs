//! The exact odds and the cost of falls, plotted.

use std::ops::RangeInclusive;

use bevy::prelude::Entity;
use bevy_inspector_egui::egui::{Color32, Ui};
use egui_plot::{AxisHints, Bar, BarChart, Corner, GridInput, GridMark, Legend, Line, Plot, VLine};
use mettle_rules::{
    anatomy::Limb,
    falls::{FallCost, Landing},
    names::Name,
    odds::{AttackOdds, StrikeOdds},
};

use crate::space::FallForecast;

pub(super) const RED: Color32 = Color32::from_rgb(235, 95, 85);
pub(super) const GOLD: Color32 = Color32::from_rgb(250, 195, 70);
pub(super) const BLUE: Color32 = Color32::from_rgb(110, 170, 250);
pub(super) const GREEN: Color32 = Color32::from_rgb(110, 210, 120);
const FALL_SAMPLES: u16 = 240;
const LEAST_HEIGHT: f32 = 130.0;
/// The points on screen that a `GridInput`'s base step stands for.
const BASE_STEP: f32 = 8.0;

fn still_plot<'a>(ui: &Ui, name: &str, [x, y]: [&str; 2]) -> Plot<'a> {
    let axis = |hints: AxisHints<'a>, label: &str| {
        vec![hints.label(label).label_spacing(0.0..=1.0).formatter(label_of)]
    };
    Plot::new(name.to_owned())
        .height(ui.available_height().max(LEAST_HEIGHT))
        .include_y(0.0)
        .include_x(0.0)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .grid_spacing(BASE_STEP..=300.0)
        .x_grid_spacer(|input| marks(input, 40.0))
        .y_grid_spacer(|input| marks(input, 20.0))
        .custom_x_axes(axis(AxisHints::new_x(), x))
        .custom_y_axes(axis(AxisHints::new_y().min_thickness(20.0), y))
}

/// Marks at steps of 1, 2 or 5 times a power of ten, at least `gap` points apart. With the usual
/// powers of ten alone, many ranges have no step that is both in sight and wide enough for a label.
fn marks(
    GridInput { bounds: (least, most), base_step_size }: GridInput,
    gap: f32,
) -> Vec<GridMark> {
    const MOST_MARKS: usize = 100;
    let smallest = base_step_size * f64::from(gap / BASE_STEP);
    let power = 10_f64.powf(smallest.log10().floor());
    let step_size = [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&it| it >= smallest);
    let step_size = step_size.unwrap_or(10.0 * power);
    let first = (least / step_size).ceil();
    let values = (0..MOST_MARKS).map(|index| (first + index as f64) * step_size);
    values.take_while(|&it| it <= most).map(|value| GridMark { value, step_size }).collect()
}

/// A number that fits between two marks; none for a mark so near the end that it would be cut off.
fn label_of(GridMark { value, .. }: GridMark, range: &RangeInclusive<f64>) -> String {
    if range.end() - value < 0.04 * (range.end() - range.start()) {
        return String::new();
    }
    let scales = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (scale, suffix) = scales.into_iter().find(|&(it, _)| value >= it).unwrap_or((1.0, ""));
    format!("{}{suffix}", (value / scale) as f32 + 0.0)
}

pub(super) fn name_of(strike: &StrikeOdds) -> &'static str {
    strike.limb.map(Limb::name).or(strike.weapon.map(Name::text)).unwrap_or("strike")
}

pub(super) fn damage(ui: &mut Ui, odds: &AttackOdds) {
    let plot = still_plot(ui, "damage", ["damage of a hit", "chance, %"]);
    let plot = if odds.strikes.len() > 1 { plot.legend(Legend::default()) } else { plot };
    plot.show(ui, |plot| {
        for (strike, colour) in odds.strikes.iter().zip([RED, BLUE, GOLD].into_iter().cycle()) {
            let hits = strike.distribution().into_iter().filter(|run| run.most > 0);
            let bars = hits.map(|run| {
                let (least, most) = (f64::from(run.least), f64::from(run.most));
                let bar = Bar::new(least.midpoint(most), 100.0 * run.chance_each);
                bar.width(most - least + 0.9).fill(colour.gamma_multiply(0.7))
            });
            plot.bar_chart(BarChart::new(name_of(strike), bars.collect()).color(colour));
        }
    });
}

pub(super) fn falls(
    ui: &mut Ui,
    forecast: &FallForecast,
    subject: Entity,
    shield: f32,
    height_now: f32,
) {
    let [injury, shielded, death] = forecast.tier_heights(subject, Landing::Plain);
    ui.label(format!(
        "With {:.0}% of a shield: harmless to {injury:.1} m, absorbed to {shielded:.1} m, lethal from {death:.1} m.",
        100.0 * shield
    ));
    let top = 1.15 * death.max(1.0);
    let curve = |loss: &dyn Fn(FallCost) -> f32| -> Vec<[f64; 2]> {
        let heights =
            (0..=FALL_SAMPLES).map(|step| top * f32::from(step) / f32::from(FALL_SAMPLES));
        heights
            .map(|height| {
                [height, 100.0 * loss(forecast.from_height(subject, height, Landing::Plain))]
                    .map(f64::from)
            })
            .collect()
    };
    let plot = still_plot(ui, "falls", ["height, m", "lost, %"]).include_y(100.0);
    plot.legend(Legend::default().position(Corner::LeftTop)).show(ui, |plot| {
        plot.line(
            Line::new("shield", curve(&|cost| cost.shield * shield)).color(GOLD).width(2.0_f32),
        );
        plot.line(Line::new("Health", curve(&|cost| cost.health)).color(RED).width(2.0_f32));
        if height_now > 0.0 {
            plot.vline(VLine::new("falling now", height_now.min(top)).color(BLUE));
        }
    });
}
