//! Things that the player takes and drops: weapons for either hand, and sacks for their weight.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::{
    Play,
    controls::{Action, Controls, Hand},
    figure::Rig,
    hud::Sign,
    player::Player,
    walker::{HALF_HEIGHT, Stature, Wits},
    workshop::*,
};

pub const SACK_GRAMS: u32 = 25_000;
/// In metres.
const REACH: f32 = 1.7;
/// How fast what is dropped falls, in m/s.
const FALL_SPEED: f32 = 9.0;
const RACK: [&str; 6] =
    ["greatsword", "headsman's axe", "mace", "short sword", "dagger", "round shield"];

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(FixedUpdate, take_and_drop.in_set(Play::Player).after(crate::player::respawn))
        .add_systems(FixedUpdate, fall.in_set(Play::Move))
        .add_systems(Update, show_sacks)
        .add_observer(leave_on_the_ground)
        .add_observer(clear_up);
}

/// Where on the ground an item or a sack is, while nobody has it.
#[derive(Component, Clone, Copy)]
pub struct Lying(pub Vec3);

#[derive(Component)]
pub struct Sack;

/// Who last let go of an item.
#[derive(Component)]
struct DroppedBy(Entity);

/// Finds what the player could pick up.
#[derive(SystemParam)]
pub struct Loose<'w, 's> {
    things: Query<'w, 's, (Entity, &'static Lying, &'static Name, Has<Sack>)>,
}

impl Loose<'_, '_> {
    /// The nearest thing in reach, with its name and whether it is a sack.
    pub fn near(&self, place: Vec3) -> Option<(Entity, &Name, bool)> {
        let distance = |lying: &Lying| lying.0.distance(place - Vec3::Y * HALF_HEIGHT);
        let in_reach = self.things.iter().filter(|(_, lying, ..)| distance(lying) < REACH);
        let nearest = in_reach.min_by_key(|(_, lying, ..)| distance(lying).to_bits());
        nearest.map(|(entity, _, name, is_sack)| (entity, name, is_sack))
    }
}

fn spawn(mut commands: Commands, mut shop: Workshop, file: Res<RulesFrom>) {
    for (index, name) in RACK.into_iter().enumerate() {
        let place = Vec3::new(-8.0, 0.0, 1.5 + 1.4 * index as f32);
        commands.spawn((ItemFrom::new(file.0.clone(), name), Lying(place)));
        commands.spawn(shop.part(rod(0.4, 0.3), STONE, Transform::from_translation(place)));
    }
    commands.spawn((Sign::new("Weapons", 16.0), at(-8.0, 2.4, 5.0)));

    for index in 0..3 {
        let burlap = Srgba::rgb(0.72, 0.6, 0.42);
        commands.spawn((
            (
                Name::new("sack"),
                Sack,
                Lying(Vec3::new(-3.6 + 0.6 * index as f32, 0.0, 7.0 + 0.5 * (index % 2) as f32)),
            ),
            shop.part(limb(0.22, 0.2), burlap, Transform::default()),
            children![shop.part(rod(0.07, 0.14), LEATHER, at(0.0, 0.35, 0.0))],
        ));
    }
}

fn ground_ahead(place: &Transform) -> Lying {
    Lying(place.translation + place.forward() * 0.8 - Vec3::Y * HALF_HEIGHT)
}

fn take_and_drop(
    controls: Res<Controls>,
    player: Single<(Entity, &Transform, &mut Burden, Option<&Equipment>, Wits), With<Player>>,
    loose: Loose,
    carried: Query<Entity, (With<Sack>, Without<Lying>)>,
    items: Query<&EquippedBy>,
    mut commands: Commands,
) {
    let (entity, place, mut burden, equipment, wits) = player.into_inner();
    let [right, left] =
        [Slot::RIGHT_HAND, Slot::LEFT_HAND].map(|slot| equipment?.in_slot(slot, &items));
    let put = |commands: &mut Commands, item, slot| {
        commands.entity(item).insert(EquippedBy::new(entity, slot)).remove::<Lying>();
    };
    for &action in &controls.pressed {
        match (action, loose.near(place.translation)) {
            (Action::Respawn, _) => carried
                .iter()
                .for_each(|sack| _ = commands.entity(sack).insert(ground_ahead(place))),
            _ if !wits.can_act() => {}
            (Action::Take(_), Some((sack, _, true))) => {
                commands.entity(sack).remove::<Lying>();
                burden.extra = burden.extra.saturating_add(SACK_GRAMS);
            }
            (Action::Take(Hand::Right), Some((item, ..))) => {
                put(&mut commands, item, Slot::RIGHT_HAND)
            }
            (Action::Take(Hand::Left), Some((item, ..))) => {
                put(&mut commands, item, Slot::LEFT_HAND)
            }
            (Action::SwapHands, _) => {
                right.into_iter().for_each(|item| put(&mut commands, item, Slot::LEFT_HAND));
                left.into_iter().for_each(|item| put(&mut commands, item, Slot::RIGHT_HAND));
            }
            (Action::Drop, _) => {
                if let Some(sack) = carried.iter().next() {
                    commands.entity(sack).insert(ground_ahead(place));
                    burden.extra = burden.extra.saturating_sub(SACK_GRAMS);
                } else if let Some(item) = left.or(right) {
                    commands.entity(item).remove::<EquippedBy>();
                }
            }
            _ => {}
        }
    }
}

fn leave_on_the_ground(
    remove: On<Remove, EquippedBy>,
    items: Query<&EquippedBy>,
    places: Query<&Transform>,
    mut commands: Commands,
) {
    let Ok(owner) = items.get(remove.entity).map(EquippedBy::owner) else { return };
    if let Ok(place) = places.get(owner) {
        commands.entity(remove.entity).try_insert((ground_ahead(place), DroppedBy(owner)));
    }
}

/// One who is made anew gets new gear, so what it has dropped goes. The rack's weapons stay.
fn clear_up(
    renewed: On<Insert, FighterFrom>,
    dropped: Query<(Entity, &DroppedBy), (With<Lying>, Without<ItemFrom>)>,
    mut commands: Commands,
) {
    for (item, _) in dropped.iter().filter(|(_, by)| by.0 == renewed.entity) {
        commands.entity(item).try_despawn();
    }
}

fn fall(
    time: Res<Time>,
    mut things: Query<&mut Lying>,
    (physics, walkers): (ReadRapierContext, Query<(), With<Stature>>),
) -> Result {
    const ABOVE: f32 = 0.5;
    let is_scenery = |entity| !walkers.contains(entity);
    let scenery = QueryFilter::new().exclude_sensors().predicate(&is_scenery);
    let (physics, most) = (physics.single()?, ABOVE + FALL_SPEED * time.delta_secs());
    for mut lying in things.iter_mut().filter(|lying| lying.0.y > 0.0) {
        let ground = physics.cast_ray(lying.0 + Vec3::Y * ABOVE, Vec3::NEG_Y, most, false, scenery);
        lying.0.y = (lying.0.y + ABOVE - ground.map_or(most, |(_, depth)| depth)).max(0.0);
    }
    Ok(())
}

fn show_sacks(
    rig: Single<&Rig, With<Player>>,
    mut sacks: Query<(Entity, Option<&Lying>, Has<ChildOf>, &mut Transform), With<Sack>>,
    mut commands: Commands,
) {
    let mut stacked = 0.0;
    for (sack, lying, on_back, mut transform) in &mut sacks {
        *transform = match lying {
            Some(lying) => Transform::from_translation(lying.0 + Vec3::Y * 0.28),
            None => at(0.0, 0.15 + stacked, 0.36).with_rotation(Quat::from_rotation_z(1.57)),
        };
        stacked += if lying.is_none() { 0.36 } else { 0.0 };
        match (lying, on_back) {
            (None, false) => _ = commands.entity(sack).insert(ChildOf(rig.torso)),
            (Some(_), true) => _ = commands.entity(sack).remove::<ChildOf>(),
            _ => {}
        }
    }
}
