//! Keeping each entity's frame true to the app's engines and to its `Plane`.

use bevy::{
    ecs::{
        change_detection::Tick,
        schedule::{InternedScheduleLabel, ScheduleLabel},
        system::StaticSystemParam,
    },
    prelude::*,
};

use mettle_rules::melee::Fighter;
use serde::{Deserialize, Serialize};

use super::{Engine, Scene};
use crate::base::{Brief, Dimensions, Frame, Frames, Plane, Step, UnitsPerMetre, note_facings};

/// A game whose fighters have had gravity for so many ticks stays side-on without it, until none is left.
const SETTLING_TICKS: u8 = 32;
/// For so many ticks, the missiles and blasts of one who has gone stay in its world.
const REMEMBERED_TICKS: u16 = 4096;

/// The engines say how their worlds are measured.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Measuring;

/// An engine's units to a metre, and its gravity.
type Measures = (f32, Vec3);

#[derive(Resource, Default)]
struct Measured {
    flat: Option<Measures>,
    solid: Option<Measures>,
    /// The `Plane` as the plugin has left it, until the game chooses one.
    default: Option<(Plane, Tick)>,
}

/// For how many ticks the fighters of a 2D game have had gravity.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Resource, Default)]
#[type_path = "bevy_mettle"]
pub(crate) struct TicksUnderGravity(u8);

/// The frames are right before the first frame, and in each tick.
fn when(combat: InternedScheduleLabel) -> [InternedScheduleLabel; 2] {
    [PostStartup.intern(), combat]
}

pub(super) fn build(app: &mut App, combat: InternedScheduleLabel) {
    let note = note_facings.in_set(TransformSystems::Propagate).ambiguous_with_all();
    app.add_systems(PostUpdate, note).register_type::<Plane>().init_resource::<Measured>();
    if !app.world().contains_resource::<Plane>() {
        follow_the_engine(app.world_mut());
    }
    for schedule in when(combat) {
        let settle = settle.after_ignore_deferred(Measuring).in_set(Step::NoticeEdits);
        app.add_systems(schedule, settle.ambiguous_with_all());
    }
}

fn follow_the_engine(world: &mut World) {
    world.insert_resource(Plane::default());
    let written = world.resource_ref::<Plane>().last_changed();
    world.resource_mut::<Measured>().default = Some((Plane::default(), written));
}

pub(super) fn serve<E: Engine>(app: &mut App, combat: InternedScheduleLabel) {
    for schedule in when(combat) {
        // The engine's step writes the same components, but never its unit or its gravity.
        let measure = measure::<E>.in_set(Measuring).in_set(Step::NoticeEdits);
        app.add_systems(schedule, measure.ambiguous_with_all());
        if E::DIMENSIONS == Dimensions::Two {
            let is_mixed = |frames: Res<Frames>| frames.flat.is_some();
            let enlist = enlist::<E>
                .run_if(is_mixed)
                .after_ignore_deferred(settle)
                .in_set(Step::NoticeEdits);
            app.add_systems(schedule, enlist.ambiguous_with_all());
        }
    }
}

fn measure<E: Engine>(
    engine: StaticSystemParam<E::Param>,
    mut measured: ResMut<Measured>,
    _: Brief,
) {
    if let Some(scene) = E::scene(&engine, Entity::PLACEHOLDER) {
        let measures = Some((scene.units_per_metre(), E::gravity(&engine)));
        match E::DIMENSIONS {
            Dimensions::Two => measured.flat = measures,
            Dimensions::Three => measured.solid = measures,
        }
    }
}

fn settle(
    (mut measured, mut frames): (ResMut<Measured>, ResMut<Frames>),
    (plane, unit): (Option<ResMut<Plane>>, Option<Res<UnitsPerMetre>>),
    mut ticks: ResMut<TicksUnderGravity>,
    (fighters, present): (Query<(), With<Fighter>>, Query<()>),
    mut commands: Commands,
    _: Brief,
) {
    let Some(mut plane) = plane else { return commands.queue(follow_the_engine) };
    let has_gravity = measured.flat.is_some_and(|(_, gravity)| gravity != Vec3::ZERO);
    ticks.0 = match measured.flat.is_none() || fighters.is_empty() {
        true => 0,
        false => ticks.0.saturating_add(has_gravity.into()),
    };
    let by_engine = match measured.flat {
        None => Plane::Space,
        Some(_) if has_gravity || ticks.0 >= SETTLING_TICKS => Plane::SideOn,
        Some(_) => Plane::TopDown,
    };
    measured.default = (measured.default == Some((*plane, plane.last_changed()))).then(|| {
        plane.set_if_neq(by_engine);
        (by_engine, plane.last_changed())
    });
    let plane = *plane;
    let flat = measured.flat.map(|(units, gravity)| {
        let plane = if plane == Plane::Space { by_engine } else { plane };
        Frame::new(plane, Dimensions::Two, units, gravity)
    });
    let solid = measured.solid.map(|(units, gravity)| {
        let plane = if flat.is_some() { Plane::Space } else { plane };
        Frame::new(plane, Dimensions::Three, units, gravity)
    });
    let dimensions = if plane == Plane::Space { Dimensions::Three } else { Dimensions::Two };
    let plain = Frame::new(plane, dimensions, unit.map_or(1.0, |unit| unit.0), Vec3::ZERO);
    frames.usual = solid.or(flat).unwrap_or(plain);
    let mut members = frames.flat.take().map(|(_, members)| members).unwrap_or_default();
    // Each 2D engine enlists its living members anew.
    members.retain(|&member, ticks| {
        *ticks += 1;
        !present.contains(member) && *ticks < REMEMBERED_TICKS
    });
    frames.flat = solid.and(flat).map(|flat| (flat, members));
}

/// With both a 2D and a 3D engine, the first has its own bodies and colliders, and their families.
fn enlist<E: Engine>(
    own: Query<Entity, Or<(With<E::Collider>, With<E::Body>)>>,
    (parents, children): (Query<&ChildOf>, Query<&Children>),
    mut frames: ResMut<Frames>,
) {
    let Some((_, members)) = &mut frames.flat else { return };
    for entity in &own {
        let family = parents.iter_ancestors(entity).chain(children.iter_descendants(entity));
        members.extend(family.chain([entity]).map(|member| (member, 0)));
    }
}
