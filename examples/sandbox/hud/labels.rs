//! What is written at places in the scene: signs, the others' names and bars, and floating numbers.

use bevy::prelude::*;
use bevy_mettle::{
    action::{Effects, Poise},
    inspector::bevy_inspector_egui::egui::{Align2, Color32, Rect, Vec2, pos2, vec2},
    prelude::*,
};

use super::{Canvas, GOLD, GREEN, ORANGE, RED, status::effect_line};
use crate::{player::Player, walker::Stature};

const FLOAT_SECONDS: f32 = 1.4;
/// How near the player a fighter must be to show its name, and its bars, in metres.
const NAME_RANGE: f32 = 13.0;
const BAR_RANGE: f32 = 6.5;
/// The room that a name and its bars take, in points.
const LABEL: Vec2 = vec2(72.0, 34.0);

/// Words at an entity's place.
#[derive(Component)]
#[require(Transform)]
pub struct Sign {
    pub text: String,
    /// How near the player must be along the ground, in metres.
    range: f32,
}

impl Sign {
    pub fn new(text: &str, range: f32) -> Self {
        Self { text: text.to_owned(), range }
    }
}

struct Floater {
    over: Entity,
    text: String,
    colour: Color32,
    age: f32,
    /// How far it has risen, in points of the screen.
    risen: f32,
}

#[derive(Resource, Default)]
pub(super) struct Floaters(Vec<Floater>);

fn caption(cue: Cue, amount: f32) -> Option<(String, Color32)> {
    let (word, colour) = match cue {
        Cue::Wound { critical: false } => return Some((format!("−{amount:.0}"), RED)),
        Cue::Wound { critical: true } => return Some((format!("−{amount:.0} critical!"), ORANGE)),
        Cue::ShieldHit { broke: false } => return Some((format!("−{amount:.0} Quen"), GOLD)),
        Cue::Heal => return Some((format!("+{amount:.0}"), GREEN)),
        Cue::Loot => return Some((format!("robbed of {amount:.0} coins"), GOLD)),
        Cue::Treatment if amount > 0.0 => return Some((format!("−{amount:.0}% Pain"), GREEN)),
        Cue::Poisoned => return Some((format!("−{amount:.0} venom"), GREEN)),
        Cue::Treatment => ("treated", GREEN),
        Cue::ShieldHit { broke: true } => ("Quen shatters", GOLD),
        Cue::Dodge => ("dodged", Color32::WHITE),
        Cue::Block => ("blocked", Color32::LIGHT_BLUE),
        Cue::Parry => ("parried!", GOLD),
        Cue::GuardBroken => ("guard broken", ORANGE),
        Cue::Stagger => ("staggered", GOLD),
        Cue::Resisted => ("no effect", Color32::LIGHT_GRAY),
        Cue::LimbDisabled => ("crippled!", ORANGE),
        Cue::LimbRestored => ("mended", GREEN),
        Cue::Deflect => ("armour holds", Color32::LIGHT_GRAY),
        Cue::ItemBroke => ("it broke!", ORANGE),
        Cue::Cushioned if amount > 3.0 => ("unhurt", Color32::LIGHT_BLUE),
        Cue::Blackout => ("blacks out", ORANGE),
        Cue::Execution => ("executed", RED),
        _ => return None,
    };
    Some((word.to_owned(), colour))
}

pub(super) fn float_up(
    time: Res<Time>,
    mut cues: MessageReader<VfxCue>,
    mut floaters: ResMut<Floaters>,
) {
    floaters.0.retain_mut(|floater| {
        floater.age += time.delta_secs();
        floater.risen += 30.0 * time.delta_secs();
        floater.age < FLOAT_SECONDS
    });
    for cue in cues.read() {
        let Some((text, colour)) = caption(cue.cue, cue.amount) else { continue };
        // Those before it move up a line, so that none is written over another.
        let mut least = 0.0;
        for older in floaters.0.iter_mut().rev().filter(|older| older.over == cue.entity) {
            older.risen = older.risen.max(least + 32.0);
            least = older.risen;
        }
        floaters.0.push(Floater { over: cue.entity, text, colour, age: 0.0, risen: 0.0 });
    }
}

/// How far above a creature's middle its label is, in metres.
fn over_head(stature: Option<&Stature>) -> f32 {
    stature.copied().unwrap_or_default().half_height + 0.45
}

pub(super) fn draw(
    mut canvas: Canvas,
    (floaters, rules): (Res<Floaters>, Res<PainRules>),
    camera: Single<(&Camera, &GlobalTransform)>,
    player: Single<&GlobalTransform, With<Player>>,
    places: Query<(&GlobalTransform, Option<&Stature>)>,
    signs: Query<(&Sign, &GlobalTransform)>,
    others: Query<
        (
            (&Name, &GlobalTransform, &Stature),
            (&Health, Option<&Pain>, Option<&Poise>, Option<&Effects>),
        ),
        Without<Player>,
    >,
) -> Result {
    let pen = canvas.pen()?;
    let distance =
        |place: &GlobalTransform| place.translation().xz().distance(player.translation().xz());
    let on_screen = |place: &GlobalTransform, above: f32| {
        let point =
            camera.0.world_to_viewport(camera.1, place.translation() + Vec3::Y * above).ok()?;
        Some(pos2(point.x, point.y))
    };

    for (sign, place) in signs.iter().filter(|(sign, place)| distance(place) < sign.range) {
        on_screen(place, 0.0)
            .into_iter()
            .for_each(|point| pen.plate(point, &sign.text, 13.0, Color32::WHITE));
    }
    let mut others = Vec::from_iter(&others);
    others.sort_by_key(|((_, place, _), _)| distance(place).to_bits());
    let mut taken = Vec::<Rect>::new();
    for ((name, place, stature), (health, pain, poise, effects)) in others {
        let near = place.translation().distance(player.translation()) < NAME_RANGE;
        let point = on_screen(place, over_head(Some(stature)));
        let Some(mut point) = point.filter(|_| near && !health.is_dead()) else { continue };
        // A label moves up past those of nearer fighters.
        let area = |point| Rect::from_center_size(point, LABEL);
        while let Some(other) = taken.iter().find(|other| other.intersects(area(point))) {
            point.y = other.top() - LABEL.y / 2.0 - 1.0;
        }
        taken.push(area(point));
        pen.write(point, Align2::CENTER_BOTTOM, name, 13.0, Color32::WHITE);
        if distance(place) > BAR_RANGE {
            continue;
        }
        let bars = [
            Some((health.fraction(), RED)),
            pain.map(|pain| (pain.level() / pain.thresholds(&rules).blackout, ORANGE)),
            poise.filter(|poise| !poise.is_full()).map(|poise| (poise.fraction(), Color32::WHITE)),
        ];
        for (row, (fraction, colour)) in bars.into_iter().flatten().enumerate() {
            let middle = point + vec2(0.0, 5.0 + 7.0 * row as f32);
            pen.bar(Rect::from_center_size(middle, vec2(56.0, 4.0)), fraction, colour);
        }
        for (row, (text, colour)) in
            effects.into_iter().flat_map(Effects::iter).map(effect_line).enumerate()
        {
            pen.write(point + vec2(35.0, 14.0 * row as f32), Align2::LEFT_TOP, &text, 12.0, colour);
        }
    }
    for Floater { over, text, colour, age, risen } in &floaters.0 {
        let Some(point) = places
            .get(*over)
            .ok()
            .and_then(|(place, stature)| on_screen(place, over_head(stature)))
        else {
            continue;
        };
        let colour = colour.gamma_multiply((3.0 * (FLOAT_SECONDS - age)).clamp(0.0, 1.0));
        pen.plate(point - vec2(0.0, 34.0 + risen), text, 18.0, colour);
    }
    Ok(())
}
