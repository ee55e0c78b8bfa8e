//! The line at the top, which teaches one thing at a time.

use bevy::prelude::*;
use bevy_mettle::{
    inspector::{
        InspectorPanel,
        bevy_inspector_egui::egui::{Color32, pos2},
    },
    prelude::*,
};

use super::{Canvas, vitals::BOARD};
use crate::{
    cast::Role,
    hunt::{self, BARRELS, CLEARINGS, Trophies},
    moves::{FINISHER, HEAVY, KICK},
    player::Player,
    scenery::{ARENA, ARENA_RADIUS},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lesson {
    Strike,
    Combo,
    Heavy,
    Kick,
    Arena,
    Parry,
    Trail,
    Tower,
    Panel,
    Bomb,
}

/// Those of the yard and the arena, in their order.
const COURSE: [(Lesson, &str); 9] = [
    (Lesson::Strike, "Walk up to the straw dummy, and strike it: {attack}"),
    (Lesson::Combo, "Strike again as each blow lands, for a combo of three"),
    (Lesson::Heavy, "A heavy attack is slow, and hits hard: {heavy attack}"),
    (Lesson::Kick, "A kick goes through any guard, and staggers: {kick}"),
    (Lesson::Arena, "Fight someone in the arena. Hold {guard} to block"),
    (Lesson::Parry, "Press {guard} just before a yellow wedge is full, to parry"),
    (Lesson::Trail, "The hunt begins at the wooden gate, past the hospital"),
    (Lesson::Tower, "Cast Quen with {Quen}, ride the lift, and jump from the yellow band"),
    (Lesson::Panel, "Open the panel with {panel}, raise your strength, and strike again"),
];

#[derive(Resource, Default)]
pub struct Progress {
    pub learned: Vec<Lesson>,
    strength_at_first_strike: Option<u32>,
}

impl Progress {
    fn note(&mut self, lesson: Lesson, shown: bool) {
        if shown && !self.learned.contains(&lesson) {
            self.learned.push(lesson);
        }
    }
}

pub(super) fn follow_progress(
    player: Single<(Entity, &Arms, &Transform), With<Player>>,
    (mut strikes, mut harms): (MessageReader<Struck>, MessageReader<Harmed>),
    mut progress: ResMut<Progress>,
) {
    let (player, arms, place) = *player;
    for struck in strikes.read() {
        let (own, parried) = (struck.attacker == player, struck.outcome == Outcome::Parried);
        let strength = arms.right.strength + arms.left.strength;
        let tuned = *progress.strength_at_first_strike.get_or_insert(strength) != strength;
        progress.note(Lesson::Strike, own);
        for (lesson, name) in
            [(Lesson::Combo, FINISHER), (Lesson::Heavy, HEAVY), (Lesson::Kick, KICK)]
        {
            progress.note(lesson, own && struck.with_move == Some(name.into()));
        }
        progress.note(Lesson::Arena, struck.target == player);
        progress.note(Lesson::Parry, struck.target == player && parried);
        progress.note(Lesson::Panel, own && tuned);
    }
    for harmed in harms.read() {
        progress.note(Lesson::Tower, harmed.tier == Some(FallTier::Absorbed));
        progress
            .note(Lesson::Bomb, harmed.kind == HarmKind::Blast && harmed.source == Some(player));
    }
    progress.note(Lesson::Trail, hunt::covers(place.translation));
}

pub(super) fn draw(
    mut canvas: Canvas,
    (progress, trophies, panel): (Res<Progress>, Res<Trophies>, Res<InspectorPanel>),
    player: Single<&Transform, With<Player>>,
    living: Query<&Role, Without<Dead>>,
) -> Result {
    let (pen, place) = (canvas.pen()?, player.translation);
    let is_new = |lesson| !progress.learned.contains(&lesson);
    let prowled = CLEARINGS
        .iter()
        .find(|it| it.is_near(place) && living.iter().any(|role| role.name == it.quarry));
    let text = if let Some(clearing) = prowled {
        Some(clearing.advice)
    } else if !hunt::covers(place) {
        // The parry is taught only where there is someone to parry, so that it holds nobody up.
        let in_arena = place.distance(ARENA) < ARENA_RADIUS;
        let fits = |lesson| match lesson {
            Lesson::Arena => true,
            Lesson::Parry => in_arena,
            _ => !in_arena,
        };
        COURSE.into_iter().find(|&(lesson, _)| is_new(lesson) && fits(lesson)).map(|(_, text)| text)
    } else if is_new(Lesson::Bomb) && place.distance(BARRELS) < 11.0 {
        Some("Face the barrels from a few steps off, and throw a bomb: {bomb}")
    } else if trophies.0.contains(&false) {
        Some("Follow the trail. Each side path leads to a monster, and its end to the Warden")
    } else {
        Some("The hunt is done. They all come back when you have gone")
    };
    if let Some(text) = text {
        // It wraps between the player's bars and what stands at the right: the panel, or the quarry.
        let (size, taken) = if panel.open { (14.0, 410.0) } else { (17.0, 184.0) };
        let (left, right) = (BOARD.right() + 16.0, pen.clip_rect().right() - taken);
        let text = pen.with_controls(text, size, Color32::WHITE, (right - left).max(160.0));
        let centred = pen.clip_rect().center().x - text.size().x / 2.0;
        let corner = pos2(centred.min(right - text.size().x).max(left), 16.0);
        pen.mount(corner, text, size, Color32::WHITE);
    }
    Ok(())
}
