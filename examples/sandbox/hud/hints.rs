//! The lines that say what is going on and what can be done about it.

use bevy::{asset::LoadState, ecs::system::SystemParam, prelude::*};
use bevy_mettle::{
    action::{Staggered, Wounds},
    inspector::bevy_inspector_egui::egui::{Align2, Color32, FontId},
    prelude::*,
};
use bevy_rapier3d::prelude::*;

use super::{Canvas, GOLD, ORANGE, RED, legend, tint};
use crate::{
    ally::Ally,
    autoplay::Autoplay,
    controls::Controls,
    figure::SIDES,
    hospital,
    pickups::{Loose, SACK_GRAMS},
    player::Player,
    poses::is_crippled,
    tower::tier_look,
    walker::{GRAVITY, HALF_HEIGHT, Stature, Walker},
};

const REFUSAL_SECONDS: f32 = 2.5;
/// A file that has not come after so many seconds is said to be late.
const LATE_SECONDS: f32 = 5.0;

/// Why the player's latest request was refused, with the seconds for which that is still said.
#[derive(Resource, Default)]
pub(super) struct LastRefusal(Option<(String, f32)>);

/// The line at the foot of the screen.
#[derive(Resource, Default)]
pub struct Hint {
    pub text: String,
    colour: Color32,
}

fn in_a_players_words(reason: Refusal, is_staggered: bool) -> String {
    let words = match reason {
        _ if is_staggered => "You are staggered",
        Refusal::NoStamina => "You are out of breath",
        Refusal::ActorHelpless => "You cannot act",
        Refusal::NoDose => "You have none of those left",
        Refusal::NothingToTreat => "You are in no Pain",
        Refusal::NoMoney => "You have no money",
        Refusal::CoolingDown => "That is not ready yet",
        Refusal::Overloaded => "You carry too much. Drop something: {drop}",
        Refusal::NoArmAble | Refusal::NoWeaponAble => "You have no limb that can strike",
        other => return format!("That cannot be done: {other}"),
    };
    words.to_owned()
}

pub(super) fn note_refusals(
    time: Res<Time>,
    player: Single<(Entity, Has<Staggered>), With<Player>>,
    mut refusals: MessageReader<Refused>,
    (autoplay, mut last): (Res<Autoplay>, ResMut<LastRefusal>),
) {
    let (player, is_staggered) = *player;
    // Pressing early is a part of any combo, and death has a hint of its own.
    let own = refusals.read().filter(|refused| {
        refused.actor.or(refused.target) == Some(player)
            && !matches!(refused.reason, Refusal::TooSoon | Refusal::ActorDead)
    });
    let aged = last.0.take().map(|(words, left)| (words, left - time.delta_secs()));
    let new = own.last().map(|it| (in_a_players_words(it.reason, is_staggered), REFUSAL_SECONDS));
    last.0 = new.or(aged).filter(|&(_, left)| left > 0.0 && autoplay.0.is_none());
}

/// Foresees the player's landing, which `FallForecast` alone cannot, since it knows no surface.
#[derive(SystemParam)]
pub(super) struct Landfall<'w, 's> {
    forecast: FallForecast<'w, 's>,
    physics: ReadRapierContext<'w, 's>,
    grounds: Query<'w, 's, (Option<&'static Surface>, Has<Cushion>), Without<Stature>>,
}

impl Landfall<'_, '_> {
    fn describe(&self, faller: Entity, place: Vec3, velocity: Vec3, fallen: f32) -> Option<Hint> {
        let height = place.y - HALF_HEIGHT;
        let root = (velocity.y * velocity.y + 2.0 * GRAVITY * height.max(0.0)).sqrt();
        let over_the_spot = place + velocity.with_y(0.0) * (velocity.y + root) / GRAVITY;
        let is_ground = |entity| self.grounds.contains(entity);
        let filter = QueryFilter::new().predicate(&is_ground);
        let physics = self.physics.single().ok()?;
        let (ground, depth) = physics.cast_ray(over_the_spot, Vec3::NEG_Y, 100.0, true, filter)?;
        let (surface, is_cushion) = self.grounds.get(ground).ok()?;
        let whole = fallen + (depth - HALF_HEIGHT).max(0.0);
        let counted = surface.map_or(whole, |surface| surface.soften(whole));
        let (outcome, colour) = match is_cushion {
            true => ("unhurt", tier_look(FallTier::Harmless).1),
            false => tier_look(self.forecast.from_height(faller, counted, Landing::Plain).tier),
        };
        Some(Hint { text: format!("Falling {whole:.1} m: {outcome}"), colour: tint(colour) })
    }
}

pub(super) fn choose(
    (refusal, rules, autoplay): (Res<LastRefusal>, Res<PainRules>, Res<Autoplay>),
    player: Single<
        ((Entity, &Transform, &Walker, &FallTracker), (&Pain, &Burden, Option<&Wounds>, Has<Dead>)),
        With<Player>,
    >,
    ally: Single<&Ally>,
    (landfall, loose): (Landfall, Loose),
    mut hint: ResMut<Hint>,
) {
    let ((entity, place, walker, tracker), (pain, burden, wounds, dead)) = *player;
    let (place, fallen) = (place.translation, tracker.height());
    let falling = (fallen > 2.0).then(|| landfall.describe(entity, place, walker.velocity, fallen));
    let help = if ally.is_coming { "Wait for your ally, or press" } else { "Press" };
    let crippled =
        SIDES.into_iter().flat_map(<[_; 2]>::from).find(|&part| is_crippled(wounds, part));
    let plain = |text| (text, Color32::WHITE);
    let (text, colour) = if dead {
        (format!("You are dead. {help} {{respawn}}"), RED)
    } else if pain.is_blacked_out() {
        (format!("You have blacked out. {help} {{respawn}}"), ORANGE)
    } else if let Some(Hint { text, colour }) = falling.flatten() {
        (text, colour)
    } else if let Some((words, _)) = &refusal.0 {
        (words.clone(), ORANGE)
    } else if let Some(skill) = autoplay.0 {
        plain(format!("The plugin fights for you, at skill {skill}. Change that: {{autoplay}}"))
    } else if burden.state() == BurdenState::Overloaded {
        (in_a_players_words(Refusal::Overloaded, false), ORANGE)
    } else if hospital::is_inside(place) {
        let fee = rules.hospital_fee;
        plain(format!("{{take}}: have your Pain treated, at {fee} coins a per cent"))
    } else {
        plain(match (loose.near(place), crippled) {
            (Some((.., true)), _) => {
                format!("{{take}}: shoulder the {} kg sack", SACK_GRAMS / 1000)
            }
            (Some((_, name, _)), _) => {
                format!("{name}.  {{take}}: right hand,  {{take in left hand}}: left hand")
            }
            (None, Some(part)) => format!("A potion mends your {}: {{potion}}", part.name()),
            (None, None) if burden.extra > 0 => "Drop a sack: {drop}".to_owned(),
            (None, None) => String::new(),
        })
    };
    *hint = Hint { text, colour };
}

pub(super) fn draw(mut canvas: Canvas, hint: Res<Hint>, controls: Res<Controls>) -> Result {
    if !hint.text.is_empty() {
        let pen = canvas.pen()?;
        let mut place = pen.clip_rect().lerp_inside([0.45, 0.88]);
        if controls.help {
            place.y = place.y.min(legend::board(pen.clip_rect()).top() - 24.0);
        }
        pen.plate(place, &hint.text, 17.0, hint.colour);
    }
    Ok(())
}

pub(super) fn draw_pause(mut canvas: Canvas, time: Res<Time<Virtual>>) -> Result {
    if time.is_paused() {
        let pen = canvas.pen()?;
        let place = pen.clip_rect().lerp_inside([0.45, 0.2]);
        pen.plate_at(place, Align2::CENTER_CENTER, "Paused. Go on: {pause}", 20.0, GOLD);
    }
    Ok(())
}

/// Without its file the sandbox has no fighters, and in a browser nobody sees the log.
pub(super) fn draw_missing_file(
    mut canvas: Canvas,
    (server, file): (Res<AssetServer>, Res<RulesFrom>),
    time: Res<Time<bevy::time::Real>>,
    fighters: Query<(), With<Fighter>>,
) -> Result {
    let text = match server.load_state(&file.0) {
        LoadState::Failed(error) => format!("A file of the assets folder did not load. {error}"),
        _ if fighters.is_empty() && time.elapsed_secs() > LATE_SECONDS => {
            "The file assets/sandbox.mettle.ron has not arrived yet, and the fighters are in it."
                .to_owned()
        }
        _ => return Ok(()),
    };
    let (pen, size) = (canvas.pen()?, 17.0);
    let text = pen.layout(text, FontId::proportional(size), RED, 0.6 * pen.clip_rect().width());
    pen.mount(pen.clip_rect().center() - text.size() / 2.0, text, size, RED);
    Ok(())
}
