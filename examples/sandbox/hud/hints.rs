//! The lines that say what is going on and what can be done about it.

use bevy::{asset::LoadState, prelude::*};
use bevy_mettle::{
    action::Wounds,
    inspector::bevy_inspector_egui::egui::{Color32, FontId},
    prelude::*,
};

use super::{Canvas, ORANGE, RED, tint};
use crate::{
    figure::SIDES,
    hospital, hunt,
    pickups::{Loose, SACK_GRAMS},
    player::Player,
    poses::is_crippled,
    tower::tier_look,
};

const REFUSAL_SECONDS: f32 = 2.5;

/// The latest of the player's requests that was refused, with the seconds for which that is still said.
#[derive(Resource, Default)]
pub(super) struct LastRefusal(Option<(Refusal, f32)>);

pub(super) fn note_refusals(
    time: Res<Time>,
    player: Single<Entity, With<Player>>,
    mut refusals: MessageReader<Refused>,
    mut last: ResMut<LastRefusal>,
) {
    // Pressing early is a part of any combo.
    let own = refusals.read().filter(|refused| {
        refused.actor.or(refused.target) == Some(*player) && refused.reason != Refusal::TooSoon
    });
    let aged = last.0.map(|(reason, left)| (reason, left - time.delta_secs()));
    let new = own.last().map(|refused| (refused.reason, REFUSAL_SECONDS));
    last.0 = new.or(aged).filter(|&(_, left)| left > 0.0);
}

pub(super) fn draw(
    mut canvas: Canvas,
    (refusal, rules): (Res<LastRefusal>, Res<PainRules>),
    player: Single<
        ((Entity, &Transform, &FallTracker), (&Pain, Option<&Wounds>, Has<Dead>)),
        With<Player>,
    >,
    forecast: FallForecast,
    loose: Loose,
) -> Result {
    let (pen, ((entity, place, tracker), (pain, wounds, dead))) = (canvas.pen()?, *player);
    let falling = forecast.so_far(entity).filter(|_| tracker.height() > 2.0);
    let help =
        if hunt::covers(place.translation) { "Press" } else { "Wait for your ally, or press" };
    let crippled =
        SIDES.into_iter().flat_map(<[_; 2]>::from).find(|&part| is_crippled(wounds, part));
    let (text, colour) = if dead {
        (format!("You are dead. {help} {{respawn}}"), RED)
    } else if pain.is_blacked_out() {
        (format!("You have blacked out. {help} {{respawn}}"), ORANGE)
    } else if let Some((name, colour)) = falling.map(|cost| tier_look(cost.tier)) {
        (format!("Falling {:.1} m: {name}", tracker.height()), tint(colour))
    } else if let Some((reason, _)) = refusal.0 {
        (format!("Refused: {reason}"), ORANGE)
    } else if hospital::is_inside(place.translation) {
        let fee = rules.hospital_fee;
        (format!("{{take}}: have your Pain treated, at {fee} coins a per cent"), Color32::WHITE)
    } else {
        let text = match (loose.near(place.translation), crippled) {
            (Some((.., true)), _) => {
                format!("{{take}}: shoulder the {} kg sack", SACK_GRAMS / 1000)
            }
            (Some((_, name, _)), _) => {
                format!("{name}.  {{take}}: right hand,  {{take in left hand}}: left hand")
            }
            (None, Some(part)) => format!("A potion mends your {}: {{potion}}", part.name()),
            (None, None) => return Ok(()),
        };
        (text, Color32::WHITE)
    };
    pen.plate(pen.clip_rect().lerp_inside([0.45, 0.88]), &text, 17.0, colour);
    Ok(())
}

/// Without its file the sandbox has no fighters, and in a browser nobody sees the log.
pub(super) fn draw_failed_load(
    mut canvas: Canvas,
    (server, file): (Res<AssetServer>, Res<RulesFrom>),
) -> Result {
    if let LoadState::Failed(error) = server.load_state(&file.0) {
        let (pen, size) = (canvas.pen()?, 17.0);
        let text = format!("A file of the assets folder did not load. {error}");
        let text = pen.layout(text, FontId::proportional(size), RED, 0.6 * pen.clip_rect().width());
        pen.mount(pen.clip_rect().center() - text.size() / 2.0, text, size, RED);
    }
    Ok(())
}
