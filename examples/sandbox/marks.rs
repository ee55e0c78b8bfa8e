//! What shows a creature's state on its body: stars for a stagger, motes for each effect, a sheen on an
//! oiled blade, and blood on a useless limb.

use std::f32::consts::TAU;

use bevy::{light::NotShadowCaster, prelude::*};
use bevy_mettle::{action::*, prelude::*};

use crate::{
    beast::{BeastRig, VENOM},
    figure::{Rig, SIDES},
    moves::OIL,
    poses::is_crippled,
    walker::Stature,
    workshop::*,
};

const BLOOD: Srgba = Srgba::rgb(0.85, 0.05, 0.05);
/// In radians a second.
const SPIN: f32 = 3.5;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (keep_in_step, spin).chain());
}

#[derive(Component, Clone, Copy, PartialEq)]
#[require(Transform, Visibility)]
pub enum Mark {
    Stars,
    /// For the effect of this name.
    Motes(&'static str),
    Sheen(&'static str),
    Blood,
}

/// The colour of an effect, on the body and in the HUD.
pub fn effect_colour(name: &str) -> Srgba {
    match name {
        "venom" => VENOM,
        "bleeding" => Srgba::rgb(1.0, 0.3, 0.25),
        "mending" | "troll's blood" => Srgba::rgb(1.0, 0.55, 0.8),
        "enraged" => Srgba::rgb(1.0, 0.4, 0.05),
        "chill" => Srgba::rgb(0.35, 0.75, 1.0),
        _ => Srgba::rgb(0.75, 0.95, 1.0),
    }
}

fn keep_in_step(
    creatures: Query<(Entity, Option<&Effects>, Has<Staggered>), (With<Stature>, Without<Dead>)>,
    blades: Query<(Entity, &EquippedBy), With<Blade>>,
    figures: Query<(&Rig, &Wounds)>,
    beasts: Query<(&BeastRig, &Wounds)>,
    shown: Query<(Entity, &ChildOf, &Mark)>,
    sizes: Query<AnyOf<(&Stature, &Item)>>,
    mut shop: Workshop,
    mut commands: Commands,
) {
    let mut wanted = Vec::new();
    for (entity, effects, staggered) in &creatures {
        for effect in effects.into_iter().flat_map(Effects::iter).map(|it| it.name.text()) {
            if effect == OIL {
                let held = blades.iter().filter(|(_, held)| held.owner() == entity);
                wanted.extend(held.map(|(blade, _)| (blade, Mark::Sheen(effect))));
            } else {
                wanted.push((entity, Mark::Motes(effect)));
            }
        }
        wanted.extend(staggered.then_some((entity, Mark::Stars)));
    }
    let mut bloody = |wounds, joint, part| {
        wanted.extend(is_crippled(Some(wounds), part).then_some((joint, Mark::Blood)));
    };
    for (rig, wounds) in &figures {
        for (side, (arm, leg)) in rig.sides.iter().zip(SIDES) {
            bloody(wounds, side.elbow, arm);
            bloody(wounds, side.knee, leg);
        }
    }
    for (rig, wounds) in &beasts {
        rig.legs.iter().for_each(|leg| bloody(wounds, leg.joint, leg.part));
    }

    for (entity, parent, &mark) in &shown {
        match wanted.iter().position(|&it| it == (parent.parent(), mark)) {
            Some(position) => _ = wanted.swap_remove(position),
            None => commands.entity(entity).try_despawn(),
        }
    }
    for (parent, mark) in wanted {
        let (stature, item) = sizes.get(parent).unwrap_or((None, None));
        let length = item.map_or(1.0, |item| item.size as f32 / 100.0);
        let parts = parts(&mut shop, mark, stature.copied().unwrap_or_default(), length);
        let parts = Vec::from_iter(parts.into_iter().map(|part| (part, NotShadowCaster)));
        commands.spawn((mark, ChildOf(parent), Children::spawn(parts)));
    }
}

fn parts(shop: &mut Workshop, mark: Mark, stature: Stature, length: f32) -> Vec<Part> {
    let around = |turns: f32, radius, height| {
        let place = Quat::from_rotation_y(turns * TAU) * Vec3::new(radius, height, 0.0);
        Transform::from_translation(place)
    };
    let shares = |count: u8| (0..count).map(move |index| f32::from(index) / f32::from(count));
    match mark {
        Mark::Stars => shares(5)
            .map(|share| around(share, stature.radius, stature.half_height + 0.15))
            .map(|place| shop.glow(boulder(0.07), Srgba::rgb(1.0, 0.95, 0.2), place))
            .collect(),
        Mark::Motes(effect) => {
            // So that two effects do not hide each other.
            let start = effect.len() as f32 * 0.37;
            shares(9)
                .map(|share| {
                    around(
                        start + 2.0 * share,
                        stature.radius + 0.2,
                        (1.3 * share - 0.6) * stature.half_height,
                    )
                })
                .map(|place| shop.glow(boulder(0.05), effect_colour(effect), place))
                .collect()
        }
        Mark::Sheen(effect) => {
            let colour = effect_colour(effect).with_alpha(0.6);
            vec![shop.glow(limb(0.065, 0.68 * length), colour, at(0.0, 0.15 + 0.36 * length, 0.0))]
        }
        Mark::Blood => vec![shop.glow(limb(0.09, 0.18), BLOOD, at(0.0, -0.08, 0.0))],
    }
}

fn spin(time: Res<Time>, mut marks: Query<&mut Transform, With<Mark>>) {
    for mut place in &mut marks {
        place.rotation = Quat::from_rotation_y(SPIN * time.elapsed_secs_wrapped());
    }
}
