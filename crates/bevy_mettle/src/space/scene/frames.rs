//! Keeping each entity's frame true to the app's engines and to its `Plane`.

use bevy::{
    ecs::{
        change_detection::Tick,
        entity::EntityHashSet,
        schedule::{InternedScheduleLabel, ScheduleLabel},
        system::StaticSystemParam,
    },
    prelude::*,
};

use super::{Engine, Scene};
use crate::base::{Dimensions, Frame, Frames, Plane, Step};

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

/// The frames are right before the first frame, and in each tick.
fn when(combat: InternedScheduleLabel) -> [InternedScheduleLabel; 2] {
    [PostStartup.intern(), combat]
}

pub(super) fn build(app: &mut App, combat: InternedScheduleLabel) {
    let is_chosen = app.world().contains_resource::<Plane>();
    let plane =
        app.register_type::<Plane>().init_resource::<Plane>().world().resource_ref::<Plane>();
    let default = (!is_chosen).then_some((*plane, plane.last_changed()));
    app.insert_resource(Measured { default, ..Measured::default() });
    for schedule in when(combat) {
        let settle = settle.after(Measuring).in_set(Step::NoticeEdits);
        app.add_systems(schedule, settle.ambiguous_with_all());
    }
}

pub(super) fn serve<E: Engine>(app: &mut App, combat: InternedScheduleLabel) {
    for schedule in when(combat) {
        // The engine's step writes the same components, but never its unit or its gravity.
        let measure = measure::<E>.in_set(Measuring).in_set(Step::NoticeEdits);
        app.add_systems(schedule, measure.ambiguous_with_all());
        if E::DIMENSIONS == Dimensions::Two {
            let is_mixed = |frames: Res<Frames>| frames.flat.is_some();
            let enlist = enlist::<E>.run_if(is_mixed).after(settle).in_set(Step::NoticeEdits);
            app.add_systems(schedule, enlist.ambiguous_with_all());
        }
    }
}

fn measure<E: Engine>(engine: StaticSystemParam<E::Param>, mut measured: ResMut<Measured>) {
    if let Some(scene) = E::scene(&engine, Entity::PLACEHOLDER) {
        let measures = Some((scene.units_per_metre(), E::gravity(&engine)));
        match E::DIMENSIONS {
            Dimensions::Two => measured.flat = measures,
            Dimensions::Three => measured.solid = measures,
        }
    }
}

fn settle(
    mut measured: ResMut<Measured>,
    mut plane: If<ResMut<Plane>>,
    mut frames: ResMut<Frames>,
) {
    let plane = &mut plane.0;
    let by_engine = match measured.flat {
        None => Plane::Space,
        Some((_, Vec3::ZERO)) => Plane::TopDown,
        Some(_) => Plane::SideOn,
    };
    measured.default = (measured.default == Some((**plane, plane.last_changed()))).then(|| {
        plane.set_if_neq(by_engine);
        (by_engine, plane.last_changed())
    });
    let plane = **plane;
    let flat = measured.flat.map(|(units, gravity)| {
        let plane = if plane == Plane::Space { by_engine } else { plane };
        Frame::new(plane, Dimensions::Two, units, gravity)
    });
    let solid = measured.solid.map(|(units, gravity)| {
        let plane = if flat.is_some() { Plane::Space } else { plane };
        Frame::new(plane, Dimensions::Three, units, gravity)
    });
    frames.usual = solid.or(flat).unwrap_or(match plane {
        Plane::Space => Frame::SPACE,
        _ => Frame::new(plane, Dimensions::Two, 1.0, Vec3::ZERO),
    });
    frames.flat = solid.and(flat).map(|flat| (flat, EntityHashSet::new()));
}

/// With both a 2D and a 3D engine, the first has its own bodies and colliders, and their families.
fn enlist<E: Engine>(
    own: Query<Entity, Or<(With<E::Collider>, With<E::Body>)>>,
    (parents, children): (Query<&ChildOf>, Query<&Children>),
    mut frames: ResMut<Frames>,
) {
    let Some((_, members)) = &mut frames.flat else { return };
    for entity in &own {
        members.insert(entity);
        members.extend(parents.iter_ancestors(entity).chain(children.iter_descendants(entity)));
    }
}
