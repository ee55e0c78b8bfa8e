//! Noticing edits, and clamping senseless values with a warning that names them.

use std::fmt::Display;

use bevy::{
    ecs::{component::Mutable, system::SystemParam},
    platform::collections::HashSet,
    prelude::*,
};
use mettle_rules::tunable::Tunable;

use crate::{plugins::combat_schedule, prelude::*, requests::Requests, schedule::Step};

/// Creatures that were given new components or named in a [`Refresh`] since the last tick.
#[derive(Resource, Default)]
pub(crate) struct Touched {
    waiting: Vec<Entity>,
    /// Those that this tick deals with.
    pub due: Vec<Entity>,
}

impl Touched {
    #[inline]
    pub fn add(&mut self, entity: Entity) {
        self.waiting.push(entity);
    }
}

pub(crate) fn build(app: &mut App) {
    let schedule = combat_schedule(app);
    app.init_resource::<Touched>()
        .add_observer(touch::<Insert, (Health, Pain, Quen, Nutrition, Fatigue)>)
        .add_systems(
            schedule,
            (take_touched, check_rules, check_vitals).chain().in_set(Step::CheckValues),
        );
}

pub(crate) fn touch<E: EntityEvent, B: Bundle>(event: On<E, B>, mut touched: ResMut<Touched>) {
    touched.add(event.event_target());
}

fn take_touched(
    mut touched: ResMut<Touched>,
    mut requests: Requests<Refresh>,
    items: Query<&EquippedBy>,
) {
    let Touched { waiting, due } = &mut *touched;
    due.clear();
    due.append(waiting);
    due.extend(
        requests.drain().map(|Refresh(entity)| items.get(entity).map_or(entity, EquippedBy::owner)),
    );
    due.sort_unstable();
    due.dedup();
}

/// Warns about entities, once for each entity and topic.
#[derive(SystemParam)]
pub(crate) struct Warnings<'w, 's> {
    names: Query<'w, 's, &'static Name>,
    given: Local<'s, HashSet<(Entity, String)>>,
}

impl Warnings<'_, '_> {
    /// Past this many, the memory of warnings starts over rather than grow without end.
    const REMEMBERED: usize = 4096;

    #[cold]
    pub fn once(&mut self, entity: Entity, topic: &str, text: impl Display) {
        if self.given.len() >= Self::REMEMBERED {
            self.given.clear();
        }
        if self.given.insert((entity, topic.to_owned())) {
            match self.names.get(entity) {
                Ok(name) => warn!("{name:?} ({entity}): {text}"),
                Err(_) => warn!("{entity}: {text}"),
            }
        }
    }

    /// Clamps what is senseless in a component.
    #[inline]
    pub fn check<T: Tunable + TypePath>(&mut self, entity: Entity, value: &mut Mut<T>) {
        if !value.is_sensible() {
            let repairs = value.repair();
            self.report::<T>(entity, repairs);
        }
    }

    #[cold]
    fn report<T: TypePath>(&mut self, entity: Entity, repairs: Vec<mettle_rules::tunable::Repair>) {
        for repair in repairs {
            let name = T::short_type_path();
            self.once(
                entity,
                &format!("{name}.{}", repair.path),
                format_args!("{name}.{repair}; it was put in range"),
            );
        }
    }

    #[inline]
    fn check_pain(&mut self, entity: Entity, pain: &mut Mut<Pain>) {
        self.check(entity, pain);
        if !pain.modifiers().iter().all(Modifier::is_sensible) {
            let repairs = pain.repair_modifiers();
            self.report::<Modifier>(entity, repairs);
        }
    }
}

fn check_resource<T: Resource<Mutability = Mutable> + Tunable + TypePath>(mut rules: ResMut<T>) {
    if rules.is_changed() && !rules.is_sensible() {
        for repair in rules.repair() {
            warn!("{}.{repair}; it was put in range", T::short_type_path());
        }
    }
}

fn check_rules(
    melee: ResMut<MeleeRules>,
    pain: ResMut<PainRules>,
    falls: ResMut<FallRules>,
    aftermath: ResMut<AftermathRules>,
    real_time: ResMut<RealTimeRules>,
) {
    check_resource(melee);
    check_resource(pain);
    check_resource(falls);
    check_resource(aftermath);
    check_resource(real_time);
}

/// The components of one type that may have been edited.
#[derive(SystemParam)]
struct Edited<'w, 's, T: Component<Mutability = Mutable>> {
    changed_and_all: ParamSet<
        'w,
        's,
        (
            Query<'w, 's, (Entity, &'static mut T), Changed<T>>,
            Query<'w, 's, (Entity, &'static mut T)>,
        ),
    >,
}

impl<T: Component<Mutability = Mutable>> Edited<'_, '_, T> {
    fn each(
        &mut self,
        scan: EditScan,
        touched: &Touched,
        mut check: impl FnMut(Entity, &mut Mut<T>),
    ) {
        match scan {
            EditScan::On => self
                .changed_and_all
                .p0()
                .iter_mut()
                .for_each(|(entity, mut value)| check(entity, &mut value)),
            EditScan::Off => {
                let mut all = self.changed_and_all.p1();
                let mut due = all.iter_many_mut(&touched.due);
                while let Some((entity, mut value)) = due.fetch_next() {
                    check(entity, &mut value);
                }
            }
        }
    }
}

fn check_vitals(
    scan: Res<EditScan>,
    touched: Res<Touched>,
    mut health: Edited<Health>,
    mut pain: Edited<Pain>,
    mut quen: Edited<Quen>,
    mut nutrition: Edited<Nutrition>,
    mut fatigue: Edited<Fatigue>,
    mut surfaces: Edited<Surface>,
    mut own_rules: Edited<OwnFallRules>,
    mut warnings: Warnings,
) {
    let (scan, touched) = (*scan, &*touched);
    health.each(scan, touched, |entity, value| warnings.check(entity, value));
    pain.each(scan, touched, |entity, value| warnings.check_pain(entity, value));
    quen.each(scan, touched, |entity, value| warnings.check(entity, value));
    nutrition.each(scan, touched, |entity, value| warnings.check(entity, value));
    fatigue.each(scan, touched, |entity, value| warnings.check(entity, value));
    // Few entities have these, so they are scanned in every game.
    surfaces.each(EditScan::On, touched, |entity, value| warnings.check(entity, value));
    own_rules.each(EditScan::On, touched, |entity, value| {
        warnings.check(entity, &mut value.reborrow().map_unchanged(|own| &mut own.0));
    });
}
