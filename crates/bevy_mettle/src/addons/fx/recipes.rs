//! What each cue sounds like.

use mettle_rules::pain::PainStage;

use super::synth::{Voice, Wave};
use crate::base::Cue;

const fn tone(hertz: f32, seconds: f32, gain: f32) -> Voice {
    glide(hertz, hertz, seconds, gain)
}

const fn glide(from: f32, to: f32, seconds: f32, gain: f32) -> Voice {
    Voice::new(Wave::Sine, [from, to], seconds, gain)
}

const fn noise(from: f32, to: f32, seconds: f32, gain: f32) -> Voice {
    Voice::new(Wave::Noise, [from, to], seconds, gain)
}

/// A struck bar, whose overtones are no multiples of its pitch.
fn metal(hertz: f32, seconds: f32) -> Vec<Voice> {
    let ring = [(1.0, 1.0), (2.76, 0.6), (5.4, 0.3)]
        .map(|(ratio, gain)| tone(hertz * ratio, seconds / ratio.sqrt(), gain));
    ring.into_iter().chain([noise(6000.0, 2000.0, 0.05, 1.2)]).collect()
}

fn notes(pitches: &[f32], gap: f32, seconds: f32) -> Vec<Voice> {
    let starts = pitches.iter().enumerate().map(|(index, &hertz)| (hertz, index as f32 * gap));
    starts
        .flat_map(|(hertz, start)| {
            [
                tone(hertz, seconds, 1.0).after(start),
                tone(2.0 * hertz, seconds / 2.0, 0.25).after(start),
            ]
        })
        .collect()
}

fn thud(hertz: f32, seconds: f32) -> Vec<Voice> {
    vec![glide(hertz, hertz / 3.0, seconds, 1.0), noise(8.0 * hertz, hertz, seconds / 2.0, 0.8)]
}

fn heartbeat(hertz: f32) -> Vec<Voice> {
    vec![
        glide(hertz, hertz / 2.0, 0.2, 1.0),
        glide(0.85 * hertz, hertz / 2.0, 0.25, 0.8).after(0.18),
    ]
}

/// Lists `[cue] peak => voices;`, and does not compile if a cue is left out.
macro_rules! recipes {
    ($([$($cue:tt)+] $peak:literal => $voices:expr;)+) => {{
        let _has_a_sound = |cue: Cue| match cue {
            // The stages that are not listed have cues of their own, such as `Blackout`.
            $($($cue)+)|+ | Cue::PainWorsened(_) | Cue::PainEased(_) => {}
        };
        vec![$(($($cue)+, $voices, $peak)),+]
    }};
}

/// Each cue with its voices and its peak level, from 0 to 1.
pub(super) fn all() -> Vec<(Cue, Vec<Voice>, f32)> {
    let hum = vec![
        glide(330.0, 220.0, 0.6, 1.0),
        glide(337.0, 224.0, 0.6, 0.8),
        glide(990.0, 880.0, 0.35, 0.4),
        noise(3000.0, 600.0, 0.12, 0.6),
    ];
    let shards = notes(&[2637.0, 3520.0, 2217.0, 3136.0, 1865.0, 2794.0], 0.045, 0.3);
    let shatter = [hum.clone(), shards, vec![noise(9000.0, 2500.0, 0.6, 2.0)]].concat();
    recipes! {
        [Cue::Swing] 0.35 => vec![noise(400.0, 2400.0, 0.25, 1.0).swelling(0.1)];
        [Cue::Dodge] 0.3 => vec![noise(1600.0, 300.0, 0.3, 1.0).swelling(0.06)];
        [Cue::Block] 0.7 => metal(760.0, 0.5);
        [Cue::Deflect] 0.5 => metal(410.0, 0.16);
        [Cue::ItemBroke] 0.8 =>
            [metal(1250.0, 0.2), notes(&[1900.0, 1500.0, 1720.0], 0.11, 0.12)].concat();
        [Cue::Wound { critical: false }] 0.7 => thud(190.0, 0.2);
        [Cue::Wound { critical: true }] 0.85 =>
            [thud(150.0, 0.4), vec![noise(5000.0, 900.0, 0.2, 0.9)]].concat();
        [Cue::ShieldHit { broke: false }] 0.7 => hum;
        [Cue::ShieldHit { broke: true }] 0.85 => shatter;
        [Cue::ShieldFaded] 0.3 => vec![glide(660.0, 165.0, 0.7, 1.0).swelling(0.1)];
        [Cue::HardLanding] 0.85 => thud(110.0, 0.45);
        [Cue::Cushioned] 0.6 =>
            vec![noise(3500.0, 500.0, 0.7, 1.0).swelling(0.04), glide(180.0, 520.0, 0.15, 0.5)];
        [Cue::Pain] 0.4 => vec![glide(240.0, 170.0, 0.25, 1.0), glide(254.0, 180.0, 0.25, 0.8)];
        [Cue::PainWorsened(PainStage::Hurt)] 0.55 => heartbeat(110.0);
        [Cue::PainWorsened(PainStage::Agony)] 0.7 =>
            [heartbeat(130.0), vec![tone(3100.0, 0.8, 0.08).swelling(0.2)]].concat();
        [Cue::PainEased(PainStage::Ok)] 0.25 => notes(&[392.0, 523.0], 0.12, 0.4);
        [Cue::PainEased(PainStage::Hurt)] 0.25 => notes(&[330.0, 392.0], 0.12, 0.4);
        [Cue::PainEased(PainStage::Agony)] 0.25 => notes(&[262.0, 330.0], 0.12, 0.4);
        [Cue::Blackout] 0.6 =>
            vec![glide(420.0, 55.0, 1.0, 1.0), noise(700.0, 90.0, 0.3, 0.8).after(0.45)];
        [Cue::Wake] 0.4 => vec![glide(160.0, 520.0, 0.6, 1.0).swelling(0.25)];
        [Cue::Heal] 0.4 => notes(&[523.0, 659.0, 784.0], 0.08, 0.45);
        [Cue::Treatment] 0.45 =>
            vec![glide(300.0, 700.0, 0.1, 1.0), glide(360.0, 840.0, 0.1, 1.0).after(0.12), tone(1047.0, 0.4, 0.5).after(0.26)];
        [Cue::Defeat] 0.45 => notes(&[294.0, 233.0, 196.0], 0.2, 0.6);
        [Cue::Loot] 0.4 => notes(&[2093.0, 2637.0, 2349.0, 3136.0], 0.06, 0.2);
        [Cue::Execution] 0.85 => [metal(520.0, 0.3), thud(120.0, 0.5)].concat();
        [Cue::Resisted] 0.4 => vec![glide(900.0, 1400.0, 0.3, 1.0).swelling(0.05), tone(450.0, 0.2, 0.5)];
        [Cue::EffectStarted] 0.35 => notes(&[440.0, 587.0, 880.0], 0.05, 0.3);
        [Cue::EffectEnded] 0.25 => notes(&[587.0, 440.0], 0.07, 0.25);
        [Cue::Burning] 0.45 =>
            vec![noise(900.0, 2600.0, 0.45, 1.0).swelling(0.12), noise(8000.0, 5000.0, 0.03, 1.5).after(0.2)];
        [Cue::Poisoned] 0.35 =>
            vec![glide(150.0, 330.0, 0.1, 1.0), glide(190.0, 420.0, 0.1, 0.8).after(0.11)];
        [Cue::LimbDisabled] 0.8 => [thud(140.0, 0.25), vec![noise(7000.0, 3000.0, 0.04, 2.0).after(0.05)]].concat();
        [Cue::LimbLost] 0.85 => [vec![noise(6000.0, 700.0, 0.3, 1.5)], thud(100.0, 0.5)].concat();
        [Cue::LimbRestored] 0.4 => notes(&[392.0, 523.0, 659.0, 784.0], 0.07, 0.4);
        [Cue::Parry] 0.8 => metal(1480.0, 0.8);
        [Cue::GuardBroken] 0.8 => [metal(300.0, 0.4), thud(130.0, 0.35)].concat();
        [Cue::Stagger] 0.55 => vec![glide(300.0, 120.0, 0.4, 1.0), glide(315.0, 110.0, 0.4, 0.8)];
        [Cue::Push] 0.55 => vec![noise(700.0, 150.0, 0.25, 1.0), glide(120.0, 60.0, 0.2, 0.8)];
        [Cue::MissileLanded] 0.55 => [thud(420.0, 0.08), vec![glide(210.0, 190.0, 0.25, 0.5)]].concat();
        [Cue::Blast] 0.85 => vec![noise(2500.0, 60.0, 1.2, 1.5), glide(90.0, 30.0, 0.9, 1.0)];
        [Cue::Charging] 0.35 => vec![glide(140.0, 420.0, 0.8, 1.0).swelling(0.5), glide(211.0, 633.0, 0.8, 0.4).swelling(0.6)];
        [Cue::Dash] 0.4 => vec![noise(900.0, 220.0, 0.35, 1.0).swelling(0.08), glide(110.0, 60.0, 0.15, 0.5).after(0.25)];
        [Cue::ShieldCast] 0.5 => vec![glide(165.0, 330.0, 0.5, 1.0).swelling(0.1), glide(495.0, 990.0, 0.4, 0.4).swelling(0.1)];
        [Cue::Loosed] 0.5 => vec![glide(260.0, 180.0, 0.15, 1.0), noise(4000.0, 1500.0, 0.2, 0.5).swelling(0.03)];
        [Cue::Rebound] 0.7 => [metal(1050.0, 0.25), thud(300.0, 0.08)].concat();
        [Cue::Death] 0.7 => [notes(&[110.0, 82.0], 0.25, 1.0), thud(90.0, 0.4)].concat();
    }
}
