//! The exact odds and the cost of falls, plotted.

use bevy::prelude::Entity;
use bevy_inspector_egui::egui::{Color32, Grid, Ui};
use egui_plot::{Bar, BarChart, Corner, Legend, Line, Plot, VLine};
use mettle_rules::{
    anatomy::Limb,
    falls::FallCost,
    falls::Landing,
    names::Name,
    odds::{AttackOdds, StrikeOdds},
};

use crate::falls::FallForecast;

const RED: Color32 = Color32::from_rgb(235, 95, 85);
const GOLD: Color32 = Color32::from_rgb(250, 195, 70);
const BLUE: Color32 = Color32::from_rgb(110, 170, 250);
const FALL_SAMPLES: u16 = 240;

/// A heading of the table of odds, and its chance for one strike.
type Column = (&'static str, fn(&StrikeOdds) -> f64);

const COLUMNS: [Column; 5] = [
    ("dodged", |it| it.dodged),
    ("blocked", |it| it.blocked),
    ("absorbed", |it| it.absorbed),
    ("hit", |it| it.hit),
    ("critical", |it| it.critical),
];
/// These are shown only where they can happen.
const RARE_COLUMNS: [Column; 2] = [("resisted", |it| it.resisted), ("parried", |it| it.parried)];

fn still_plot<'a>(ui: &Ui, name: &str) -> Plot<'a> {
    let plot = Plot::new(name.to_owned())
        .height(ui.available_height().max(90.0))
        .include_y(0.0)
        .include_x(0.0);
    plot.allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .y_axis_min_width(20.0)
}

pub(super) fn odds(ui: &mut Ui, odds: &AttackOdds) {
    let name = |strike: &StrikeOdds| {
        strike.limb.map(Limb::name).or(strike.weapon.map(Name::text)).unwrap_or("strike")
    };
    let AttackOdds { expected_damage, expected_pain, damage_per_turn, .. } = odds;
    ui.label(format!("An attack: {expected_damage:.2} damage, {expected_pain:.1}% Pain. A turn: {damage_per_turn:.2} damage."));
    Grid::new("odds").striped(true).min_col_width(36.0).show(ui, |ui| {
        let possible = |(_, chance): &&Column| odds.strikes.iter().any(|it| chance(it) > 0.0);
        let columns = || COLUMNS.iter().chain(RARE_COLUMNS.iter().filter(possible));
        ui.label("");
        columns().for_each(|(heading, _)| _ = ui.strong(*heading));
        ui.end_row();
        for strike in &odds.strikes {
            ui.label(name(strike));
            columns()
                .for_each(|(_, chance)| _ = ui.label(format!("{:.1}%", 100.0 * chance(strike))));
            ui.end_row();
        }
    });
    let plot = still_plot(ui, "damage").x_axis_label("damage of a hit").y_axis_label("chance, %");
    let plot = if odds.strikes.len() > 1 { plot.legend(Legend::default()) } else { plot };
    plot.show(ui, |plot| {
        for (strike, colour) in odds.strikes.iter().zip([RED, BLUE, GOLD].into_iter().cycle()) {
            let hits = strike.distribution().into_iter().filter(|run| run.most > 0);
            let bars = hits.map(|run| {
                let (least, most) = (f64::from(run.least), f64::from(run.most));
                Bar::new(least.midpoint(most), 100.0 * run.chance_each).width(most - least + 0.9)
            });
            plot.bar_chart(BarChart::new(name(strike), bars.collect()).color(colour));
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
    let plot =
        still_plot(ui, "falls").x_axis_label("height, m").y_axis_label("lost, %").include_y(100.0);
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
