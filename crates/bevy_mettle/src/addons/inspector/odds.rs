//! What the subject's attack does to the opponent, and who would win.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::{Grid, Ui};
use mettle_rules::{
    action::{Move, Moves},
    duel::RuleSet,
    health::Health,
    odds::{AttackOdds, StrikeOdds, Sufferer},
    quen::Quen,
};

use super::{
    InspectorPanel,
    choosers::{self, Offer},
    duels::{Duels, Tally},
    plots,
    rows::row,
    vocabulary::Vocabulary,
};
use crate::combat::{Attack, Odds};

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

#[derive(SystemParam)]
pub(super) struct OddsReadout<'w, 's> {
    odds: Odds<'w, 's>,
    targets: Query<'w, 's, (Option<&'static Health>, Option<&'static Quen>)>,
    moves: Query<'w, 's, &'static Moves>,
    duels: Duels<'w, 's>,
    words: Vocabulary<'w, 's>,
}

impl OddsReadout<'_, '_> {
    pub fn draw(&mut self, ui: &mut Ui, panel: &mut InspectorPanel, rules: RuleSet) {
        let Some((subject, opponent)) = panel.subject.zip(panel.opponent) else {
            ui.weak("The odds take two fighters.");
            return;
        };
        let mut attack = Attack::new(subject, opponent);
        let harms = |way: &Move| way.strikes() || way.missiles().next().is_some();
        let mut own = self.moves.get(subject).into_iter().flat_map(|moves| moves.iter());
        let first = own.find(|&name| self.words.definitions.move_called(name).is_none_or(harms));
        attack.options.with_move = panel.with_move.or(first);
        let odds = self.odds.of(&attack);
        row(ui, "attack", |ui| {
            let moves = || self.words.names::<Move>();
            let usual = first.map_or("plain attack".into(), |name| format!("its own: {name}"));
            choosers::one(ui, &mut panel.with_move, &usual, Offer::Listed, moves);
            let Ok(AttackOdds { expected_damage, expected_pain, .. }) = &odds else { return };
            ui.label(format!("{expected_damage:.2} damage, {expected_pain:.1}% Pain"));
        });
        let odds = match odds {
            Ok(odds) => odds,
            Err(reason) => {
                ui.weak(format!("No odds: {reason}."));
                return;
            }
        };
        let (health, quen) = self.targets.get(opponent).unwrap_or_default();
        let hits = odds.hits_to_kill(&rules.quen, &Sufferer::new(health, None, quen));
        let hits = hits.map_or("It cannot kill.".into(), |it| format!("Hits to kill: {it:.1}."));
        ui.label(format!("A turn: {:.2} damage. {hits}", odds.damage_per_turn)).on_hover_text(
            "The mean number of wounding strikes that take the opponent through its shield to no Health",
        );
        if let Some(tally) = self.duels.tally(rules, [subject, opponent], panel.with_move) {
            draw_tally(ui, tally);
        }
        draw_table(ui, &odds);
        plots::damage(ui, &odds);
    }
}

fn draw_tally(ui: &mut Ui, Tally { fights, wins, draws }: Tally) {
    let share = |count| 100.0 * f64::from(count) / f64::from(fights);
    let (wins, draws) = (share(wins), share(draws));
    ui.label(format!("Wins {wins:.0}% of {fights} duels, and draws {draws:.0}%.")).on_hover_text(
        "Both start as they stand now, rested, and pick from their `Moves`, unless you have \
         chosen a move above for the first. One with `Tactics` is played by those, and any other swings without pause",
    );
}

fn draw_table(ui: &mut Ui, odds: &AttackOdds) {
    Grid::new("odds").striped(true).min_col_width(36.0).show(ui, |ui| {
        let possible = |(_, chance): &&Column| odds.strikes.iter().any(|it| chance(it) > 0.0);
        let columns = || COLUMNS.iter().chain(RARE_COLUMNS.iter().filter(possible));
        ui.label("");
        columns().for_each(|(heading, _)| _ = ui.strong(*heading));
        ui.end_row();
        for strike in &odds.strikes {
            ui.label(plots::name_of(strike));
            columns()
                .for_each(|(_, chance)| _ = ui.label(format!("{:.1}%", 100.0 * chance(strike))));
            ui.end_row();
        }
    });
}
