//! The one system that looks for edits, and clamps senseless values with a warning that names them.

use std::any::TypeId;

use bevy::{
    ecs::{
        change_detection::{ContiguousMut, Tick},
        component::{ComponentId, Mutable},
        system::{
            DynParamBuilder, DynSystemParam, ParamBuilder, ParamSetBuilder, SystemChangeTick,
            SystemParam,
        },
    },
    prelude::*,
};
use mettle_rules::{
    aftermath::AftermathRules,
    definitions::Definitions,
    effects::Effects,
    falls::FallRules,
    health::Health,
    melee::MeleeRules,
    pain::{Pain, PainRules},
    plumbing::{Aspect, Visitor},
    real_time::RealTimeRules,
    tunable::{Tunable, Value},
};

use super::{Edits, Flaw, RealTimeCopy, Watched, watched::Declared};
use crate::base::{
    equipment::{Equipment, EquippedBy},
    requests::Requests,
    schedule::{EditScan, Refresh},
    warnings::Warnings,
};

/// What is derived from a component.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shapes {
    TheSheet,
    Nothing,
}

/// The types of component whose edits are noticed.
#[derive(Default)]
pub(crate) struct Watchlist {
    register: Vec<(fn(&mut World) -> ComponentId, Shapes)>,
    queries: Vec<DynParamBuilder<'static>>,
    looks: Vec<fn(DynSystemParam, &mut Look)>,
}

impl Watchlist {
    /// Notices when a `C` is inserted or removed.
    pub fn notice<C: Component>(&mut self, shapes: Shapes) {
        self.register.push((World::register_component::<C>, shapes));
    }

    /// Notices that, and edits in place too.
    pub fn watch<C: Watched<Origin>, Origin>(&mut self) {
        self.notice::<C>(if C::SHAPES_SHEET { Shapes::TheSheet } else { Shapes::Nothing });
        self.queries.push(DynParamBuilder::new(ParamBuilder::of::<Query<(Entity, &mut C)>>()));
        self.looks.push(|query, look| {
            if let Some(query) = query.downcast::<Query<(Entity, &mut C)>>() {
                look.at(query);
            }
        });
    }

    pub(super) fn components(&self, shapes: Shapes, world: &mut World) -> Vec<ComponentId> {
        let such = self.register.iter().filter(|(_, own)| *own == shapes);
        such.map(|(register, _)| register(world)).collect()
    }

    pub(super) fn into_system(self, world: &mut World) -> impl System<In = (), Out = ()> + use<> {
        let Self { queries, looks, .. } = self;
        (ParamSetBuilder(queries), ParamBuilder::of::<Scan>()).build_state(world).build_system(
            move |mut queries: ParamSet<Vec<DynSystemParam>>, mut scan: Scan| {
                scan.run(|look| {
                    for (index, look_at) in looks.iter().enumerate() {
                        look_at(queries.get_mut(index), look);
                    }
                });
            },
        )
    }
}

impl Visitor for Watchlist {
    fn aspect<A: Aspect>(&mut self) {
        // Flags and choices cannot be senseless.
        let mut has_numbers = false;
        if let Some(tunable) = A::default().tunable() {
            tunable.fields(&mut |_, value| {
                has_numbers |= !matches!(value, Value::Flag(_) | Value::Choice(_));
            });
        }
        if has_numbers || A::SHAPES_SHEET {
            self.watch::<A, Declared>();
        }
    }
}

#[derive(SystemParam)]
struct Scan<'w, 's> {
    edits: ResMut<'w, Edits>,
    mode: Res<'w, EditScan>,
    refreshes: Requests<'w, Refresh>,
    melee: ResMut<'w, MeleeRules>,
    pain: ResMut<'w, PainRules>,
    falls: ResMut<'w, FallRules>,
    aftermath: ResMut<'w, AftermathRules>,
    real_time: ResMut<'w, RealTimeRules>,
    real_time_copy: ResMut<'w, RealTimeCopy>,
    definitions: Res<'w, Definitions>,
    owners: Query<'w, 's, &'static Equipment>,
    items: Query<'w, 's, &'static EquippedBy>,
    affected: Query<'w, 's, (), With<Effects>>,
    warnings: Warnings<'w, 's>,
    ticks: SystemChangeTick,
    /// The touched creatures and their items.
    named: Local<'s, Vec<Entity>>,
}

impl Scan<'_, '_> {
    fn run(&mut self, look_at_components: impl FnOnce(&mut Look)) {
        let (edits, now) = (&mut *self.edits, self.ticks.this_run());
        edits.sheets.clear();
        edits.loaded.clear();
        edits.vitals.bound();
        edits.effects.bound();
        let all = std::mem::take(&mut edits.touched_all);
        let redefined = edits.is_unseen(self.definitions.last_changed(), now);
        if redefined {
            let conflicts = self.definitions.conflicts();
            conflicts.iter().for_each(|conflict| self.warnings.of_app(&conflict.to_string()));
        }
        edits.sheets.all = all
            | redefined
            | check_rules(&mut self.melee, edits, now)
            | check_rules(&mut self.aftermath, edits, now);
        edits.vitals.all |= all | check_rules(&mut self.pain, edits, now);
        check_rules(&mut self.falls, edits, now);
        if check_rules(&mut self.real_time, edits, now) {
            self.real_time_copy.0.clone_from(&self.real_time);
        }

        let creature = |entity| self.items.get(entity).map_or(entity, EquippedBy::owner);
        edits.touched.extend(self.refreshes.drain().map(|Refresh(entity)| creature(entity)));
        edits.touched.sort_unstable();
        edits.touched.dedup();
        edits.sheets.some.extend(&edits.touched);
        edits.vitals.some.extend(&edits.touched);
        self.named.clear();
        self.named.extend(self.owners.iter_many(&edits.touched).flat_map(Equipment::iter));
        self.named.append(&mut edits.touched);

        look_at_components(&mut Look {
            edits,
            mode: *self.mode,
            named: &self.named,
            creature: &creature,
            is_affected: &|entity| self.affected.contains(entity),
            warnings: &self.warnings,
            now,
        });
        edits.effects.all |= edits.sheets.all;
        edits.effects.some.extend(&edits.sheets.some);
        edits.sheets.some.append(&mut edits.outdated);
        (edits.scanned, edits.scanned_lately) = (now, true);
    }
}

/// Says whether the rules have changed.
fn check_rules<R>(rules: &mut ResMut<R>, edits: &Edits, now: Tick) -> bool
where
    R: Resource<Mutability = Mutable> + Tunable + TypePath,
{
    let changed = edits.is_unseen(rules.last_changed(), now);
    if changed && !rules.is_sensible() {
        for flaw in Flaw::in_type(R::short_type_path(), rules.repair()) {
            warn!("{}; it was put in range", flaw.text);
        }
    }
    changed
}

/// One scan, as each type of component sees it.
struct Look<'a, 'w, 's> {
    edits: &'a mut Edits,
    mode: EditScan,
    named: &'a [Entity],
    /// The owner of an item, or else the entity itself.
    creature: &'a dyn Fn(Entity) -> Entity,
    is_affected: &'a dyn Fn(Entity) -> bool,
    warnings: &'a Warnings<'w, 's>,
    now: Tick,
}

impl Look<'_, '_, '_> {
    fn at<C: Watched<Origin>, Origin>(&mut self, mut all: Query<(Entity, &mut C)>) {
        let mut named = all.iter_many_mut(self.named);
        while let Some((entity, mut value)) = named.fetch_next() {
            self.check(entity, &mut value);
        }
        let (scanned, now) = (self.edits.scanned, self.now);
        let is_clean = |(_, column): (_, ContiguousMut<C>)| {
            !self.edits.any_unseen(column.changed_ticks_slice(), now)
        };
        if self.mode == EditScan::Off
            || all.contiguous_iter_mut().is_ok_and(|mut tables| tables.all(is_clean))
        {
            return;
        }
        all.iter_mut().for_each(|(entity, mut value)| {
            let changed = value.last_changed();
            if changed.is_newer_than(scanned, now) && self.edits.is_unseen(changed, now) {
                self.follow(entity, &mut value);
            }
        });
    }

    #[inline(never)]
    fn follow<C: Watched<Origin>, Origin>(&mut self, entity: Entity, value: &mut Mut<C>) {
        self.check(entity, value);
        if C::SHAPES_SHEET {
            self.edits.sheets.some.push((self.creature)(entity));
        } else {
            self.edits.vitals.some.push(entity);
        }
        // Writing over one of these takes away what effects did to it.
        let bears_effects = [TypeId::of::<Health>(), TypeId::of::<Pain>()];
        if bears_effects.contains(&TypeId::of::<C>()) && (self.is_affected)(entity) {
            self.edits.effects.some.push(entity);
        }
    }

    fn check<C: Watched<Origin>, Origin>(&self, entity: Entity, value: &mut Mut<C>) {
        if !value.makes_sense() {
            for Flaw { path, text } in value.put_in_range() {
                self.warnings.once(entity, &path, format_args!("{text}; it was put in range"));
            }
        }
    }
}
