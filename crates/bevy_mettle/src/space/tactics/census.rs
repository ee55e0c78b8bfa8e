//! Where all living fighters are, for finding those near a place.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::{
    aftermath::Faction,
    melee::{Body, Fighter},
    tactics::TacticsRules,
};

use super::Thoughts;
use crate::{
    base::{Frame, Places},
    life::Dead,
};

/// The depth of a row of the census, in metres.
const ROW_DEPTH: f32 = 3.0;

/// One fighter. Lengths are in metres, with level ground in XZ.
#[derive(Clone, Copy)]
pub(super) struct Counted {
    pub entity: Entity,
    pub place: Vec3,
    pub radius: f32,
    pub faction: Option<Faction>,
    /// Its row, and then its place from west to east.
    key: u64,
}

#[derive(Default)]
pub(super) struct Census {
    all: Vec<Counted>,
    /// The greatest radius.
    widest: f32,
}

#[derive(SystemParam)]
pub(super) struct Living<'w, 's> {
    fighters: Query<
        'w,
        's,
        (
            Entity,
            &'static Transform,
            Has<ChildOf>,
            &'static Body,
            Option<&'static Faction>,
            Option<&'static Thoughts>,
        ),
        (With<Fighter>, Without<Dead>),
    >,
    places: Places<'w, 's>,
}

impl Census {
    pub fn take(
        &mut self,
        Living { fighters, places }: &Living,
        frame: Frame,
        rules: &TacticsRules,
    ) {
        self.all.clear();
        fighters.iter().for_each(|(entity, pose, is_child, body, faction, thoughts)| {
            let place =
                if is_child { places.of(entity) } else { Some(frame.in_metres(pose.translation)) };
            let is_here = places.frames.is_in(frame.dimensions, entity);
            if let Some(place) =
                place.map(|it| frame.for_rules(it)).filter(|it| is_here && it.is_finite())
            {
                let radius = thoughts.and_then(|it| it.radius).unwrap_or(rules.radius(body.size));
                let (faction, key) = (faction.copied(), key(row(place.z), place.x));
                self.all.push(Counted { entity, place, radius, faction, key });
            }
        });
        self.all.sort_unstable_by_key(|it| (it.key, it.place.z.to_bits(), it.place.y.to_bits()));
        self.widest = self.all.iter().map(|it| it.radius).fold(0.0, f32::max);
    }

    /// Visits at least those whose bodies are within `metres` of `centre`, seen from above.
    pub fn near(&self, centre: Vec3, metres: f32, mut visit: impl FnMut(&Counted)) {
        let (reach, mut rest) = (metres + self.widest, &self.all[..]);
        let (mut next_row, last_row) = (row(centre.z - reach), row(centre.z + reach));
        while next_row <= last_row {
            let [west, east] = [-reach, reach].map(|side| key(next_row, centre.x + side));
            rest = &rest[rest.partition_point(|it| it.key < west)..];
            let Some(first) = rest.first() else { return };
            rest.iter().take_while(|it| it.key <= east).for_each(&mut visit);
            next_row = (next_row + 1).max(row(first.place.z));
        }
    }
}

fn row(z: f32) -> i64 {
    i64::from((z / ROW_DEPTH).floor() as i32)
}

fn key(row: i64, x: f32) -> u64 {
    // These bits are in the order of the numbers.
    let ordered = x.to_bits() ^ if x.is_sign_negative() { u32::MAX } else { 1 << 31 };
    ((row - i64::from(i32::MIN)) as u64) << 32 | u64::from(ordered)
}
