//! Looking for edits to components, and clamping senseless values with a warning that names them.
//! One system does that for all types, since most have nothing to find.

use std::any::TypeId;

use bevy::{
    ecs::{change_detection::Tick, system::RunSystemOnce},
    prelude::*,
};
use mettle_rules::{effects::Effects, health::Health, pain::Pain, plumbing::Shapes};

use super::{Edits, Flaw, Watched, changed::for_each_changed, vouch::is_written_by_fights};
use crate::base::{equipment::EquippedBy, schedule::EditScan, warnings::Warnings};

/// Looks at the components of one type.
pub(super) struct Scanner {
    look: Box<dyn FnMut(&mut World, &mut Scan) + Send + Sync>,
    kind: TypeId,
    shapes: Shapes,
}

/// What a scanner is asked, and what it finds.
#[derive(Default)]
struct Scan {
    /// Those who are checked whether or not they have changed.
    named: Vec<Entity>,
    /// The tick after which a change is an edit, unless edits are not looked for.
    since: Option<Tick>,
    edited: Vec<Entity>,
    flaws: Vec<(Entity, Flaw)>,
}

impl Scanner {
    pub fn of<C: Watched<Origin>, Origin: 'static>() -> Self {
        // It is made late, once the game has named its disabling components.
        let mut state: Option<QueryState<(Entity, &mut C)>> = None;
        let look = move |world: &mut World, Scan { named, since, edited, flaws }: &mut Scan| {
            let now = world.change_tick();
            let mut values = state.get_or_insert_with(|| world.query()).query_mut(world);
            let mut check = |entity, value: &mut Mut<C>| {
                if !value.makes_sense() {
                    flaws.extend(value.put_in_range().into_iter().map(|flaw| (entity, flaw)));
                }
            };
            let mut named = values.iter_many_mut(&*named);
            while let Some((entity, mut value)) = named.fetch_next() {
                check(entity, &mut value);
            }
            let Some(since) = *since else { return };
            for_each_changed(&mut values, [since, now], |entity, mut value| {
                check(entity, &mut value);
                edited.push(entity);
            });
        };
        Self { look: Box::new(look), kind: TypeId::of::<C>(), shapes: C::SHAPES }
    }

    /// Notes what has to follow an edit.
    fn note(&self, entity: Entity, world: &World, edits: &mut Edits) {
        let is_vital = [TypeId::of::<Health>(), TypeId::of::<Pain>()].contains(&self.kind);
        let is_effects = self.kind == TypeId::of::<Effects>();
        let owner = || world.get::<EquippedBy>(entity).map(EquippedBy::owner);
        match self.shapes {
            Shapes::Nothing if is_vital => edits.vitals.some.push(entity),
            Shapes::Nothing => {}
            Shapes::TheSheetAtTimes if !is_effects || owner().is_none() => {
                edits.doubted.push(entity);
                edits.effects.some.extend(is_effects.then_some(entity));
            }
            _ => edits.outdate(owner().unwrap_or(entity)),
        }
    }
}

pub(super) fn scan_all(scanners: &mut [Scanner], world: &mut World) {
    let is_on = *world.resource::<EditScan>() == EditScan::On;
    // Nothing else runs before it is put back.
    let mut edits = std::mem::take(&mut *world.resource_mut::<Edits>());
    let mut scan = Scan { named: std::mem::take(&mut edits.named), ..default() };
    for scanner in scanners {
        scan.since = is_on.then(|| match is_written_by_fights(scanner.kind) {
            true => edits.vouched.scan_from,
            false => world.last_change_tick(),
        });
        (scanner.look)(world, &mut scan);
        scan.edited.drain(..).for_each(|entity| scanner.note(entity, world, &mut edits));
    }
    *world.resource_mut::<Edits>() = Edits { named: scan.named, ..edits };
    if !scan.flaws.is_empty() {
        // It fails only without the core plugin.
        _ = world.run_system_once_with(warn_of_flaws, scan.flaws);
    }
}

fn warn_of_flaws(In(flaws): In<Vec<(Entity, Flaw)>>, warnings: Warnings) {
    for (entity, Flaw { path, text }) in flaws {
        warnings.once(entity, &path, format_args!("{text}; it was put in range"));
    }
}
