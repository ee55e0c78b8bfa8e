//! How a creature is faring: its Health, Pain and poise, the effects on it, and each part's wounds.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::{Color32, Grid, ProgressBar, Ui};
use mettle_rules::{
    action::Poise,
    effects::Effects,
    harm::{PartHealth, Wounds},
    health::Health,
    melee::{CombatSheet, LimbState},
    pain::{Pain, PainRules},
    quen::Quen,
};

use super::plots::{BLUE, GOLD, GREEN, RED};

#[derive(SystemParam)]
pub(super) struct WoundsReadout<'w, 's> {
    stores: Query<
        'w,
        's,
        (
            Option<&'static Health>,
            Option<&'static Quen>,
            Option<&'static Pain>,
            Option<&'static Poise>,
        ),
    >,
    bodies: Query<'w, 's, (&'static CombatSheet, &'static Health, Option<&'static Wounds>)>,
    effects: Query<'w, 's, &'static Effects>,
    pain_rules: Res<'w, PainRules>,
    commands: Commands<'w, 's>,
}

impl WoundsReadout<'_, '_> {
    pub fn draw(&mut self, ui: &mut Ui, subject: Entity) {
        let body = self.bodies.get(subject).ok();
        Grid::new("wounds").min_col_width(70.0).min_row_height(14.0).show(ui, |ui| {
            self.draw_stores(ui, subject);
            for effect in self.effects.get(subject).into_iter().flat_map(Effects::iter) {
                let (name, stacks) = (effect.name.text(), format!("×{}", effect.stacks));
                match effect.seconds_left.zip(effect.effect.seconds) {
                    Some((left, all)) => {
                        bar(
                            ui,
                            name,
                            left / all as f32,
                            BLUE,
                            format!("{stacks}, {left:.1} s left"),
                        );
                    }
                    None => bar(ui, name, 1.0, BLUE, stacks),
                }
            }
            if let Some((sheet, health, Some(wounds))) = body {
                wounds.parts(sheet, health).for_each(|part| draw_part(ui, part));
            }
        });
        if let Some((.., None)) = body {
            ui.weak("Its parts have no hit points of their own.");
            if ui.button("Add Wounds").clicked() {
                self.commands.entity(subject).try_insert(Wounds::default());
            }
        }
    }

    fn draw_stores(&self, ui: &mut Ui, subject: Entity) {
        let (health, quen, pain, poise) = self.stores.get(subject).unwrap_or_default();
        let stores = [
            health.map(|it| ("Health", it.current(), it.max(), GREEN)),
            quen.map(|it| ("Quen", it.remaining(), it.capacity(), GOLD)),
            poise.map(|it| ("poise", it.current(), it.max(), Color32::GRAY)),
        ];
        for (name, left, max, colour) in stores.into_iter().flatten() {
            bar(ui, name, left / max, colour, format!("{left:.1} of {max:.1}"));
        }
        if let Some(pain) = pain {
            let share = pain.level() / pain.thresholds(&self.pain_rules).blackout;
            bar(ui, "Pain", share, RED, format!("{:.0}%, {:?}", pain.level(), pain.stage()));
        }
    }
}

fn draw_part(ui: &mut Ui, PartHealth { part, current, max, badly_hurt, state, .. }: PartHealth) {
    let (colour, note) = match state {
        LimbState::Usable if badly_hurt => (GOLD, ", badly hurt".to_owned()),
        LimbState::Usable => (GREEN, String::new()),
        state => (RED, format!(", {state:?}").to_lowercase()),
    };
    bar(ui, part.name(), current / max, colour, format!("{current:.1} of {max:.1}{note}"));
}

fn bar(ui: &mut Ui, name: &str, share: f32, colour: Color32, text: String) {
    ui.label(name);
    let bar = ProgressBar::new(if share.is_finite() { share } else { 0.0 }).corner_radius(2.0);
    ui.add(bar.desired_width(110.0).desired_height(10.0).fill(colour));
    ui.label(text);
    ui.end_row();
}
