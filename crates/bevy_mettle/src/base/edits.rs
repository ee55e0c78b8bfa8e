//! Noticing what the game has changed, so that values are checked and what is derived follows.

mod changed;
mod scan;
mod scanner;
mod vouch;
mod watched;

use std::any::TypeId;

use bevy::{
    ecs::{
        component::ComponentId,
        entity_disabling::{DefaultQueryFilters, Disabled},
        schedule::InternedScheduleLabel,
        world::DeferredWorld,
    },
    platform::collections::HashSet,
    prelude::*,
};
pub(crate) use changed::for_each_changed;
use mettle_rules::{
    plumbing::{Aspect, Shapes, Visitor},
    real_time::RealTimeRules,
    tunable::Value,
};
pub(crate) use vouch::vouched;
use watched::Declared;
pub(crate) use watched::{Flaw, Watched};

use super::{
    equipment::EquippedBy,
    requests::AddRequest,
    schedule::{CatchUp, EditScan, Refresh, Step, catch_up},
};

/// What has changed and has not been dealt with yet.
#[derive(Resource, Default)]
pub(crate) struct Edits {
    /// Entities to be looked at in the next scan, whether or not Bevy marks them as changed.
    touched: Vec<Entity>,
    touched_all: bool,
    /// Those of this scan, with their items.
    named: Vec<Entity>,
    /// Fighters whose sheets are out of date.
    pub sheets: Due,
    /// Those whose training, wounds or effects have changed, which seldom outdates a sheet.
    pub doubted: Vec<Entity>,
    /// Creatures whose death and stage of Pain may not match their numbers.
    pub vitals: Due,
    /// Those whose effects may not match what they wear, have by nature, or what is defined.
    pub effects: Due,
    /// The components that a save or the plugin, and not the game, has brought since the last scan.
    pub loaded: HashSet<(Entity, TypeId)>,
    vouched: vouch::Vouched,
    /// Whether a scan has run since the last frame's check.
    scanned_lately: bool,
    /// The creature that is in the middle of [`reshape`].
    reshaping: Option<Entity>,
}

impl Edits {
    /// Has a creature checked, its sheet made anew and its vitals settled.
    pub fn touch(&mut self, entity: Entity) {
        if self.touched.last() != Some(&entity) {
            self.touched.push(entity);
        }
    }

    /// Gives back the memory that a crowd's arrival took, once that is over.
    fn shrink(&mut self) {
        const USUAL: usize = 1024;
        if self.named.is_empty() && self.named.capacity() > USUAL {
            let due =
                [&mut self.sheets, &mut self.vitals, &mut self.effects].map(|it| &mut it.some);
            let others = [&mut self.touched, &mut self.named, &mut self.doubted];
            due.into_iter().chain(others).for_each(|list| list.shrink_to(USUAL));
        }
    }

    /// Whether a save has brought a `C` since the last scan.
    pub fn has_loaded<C: Component>(&self) -> bool {
        self.loaded.iter().any(|&(_, loaded)| loaded == TypeId::of::<C>())
    }

    /// Has every sheet made anew and all vitals settled.
    #[cfg(feature = "ggrs")]
    pub fn touch_all(&mut self) {
        self.touched_all = true;
    }

    /// Has a creature's sheet made anew after this scan, and its effects brought in line.
    pub fn outdate(&mut self, creature: Entity) {
        self.sheets.some.push(creature);
        self.effects.some.push(creature);
    }
}

/// The entities that one kind of work is due for.
#[derive(Default)]
pub(crate) struct Due {
    all: bool,
    some: Vec<Entity>,
}

impl Due {
    pub fn is_empty(&self) -> bool {
        !self.all && self.some.is_empty()
    }

    /// Each of them once, or `None` if the work is due for all.
    pub fn list(&mut self) -> Option<&[Entity]> {
        self.some.sort_unstable();
        self.some.dedup();
        (!self.all).then_some(&self.some)
    }

    /// Makes the work due for those of `other` who pass `test`, or for all if that one's is.
    pub fn add_from(&mut self, other: &mut Self, test: impl Fn(Entity) -> bool) {
        self.all |= other.all;
        self.some.extend(other.list().unwrap_or_default().iter().filter(|&&entity| test(entity)));
    }

    pub fn clear(&mut self) {
        self.all = false;
        self.some.clear();
    }

    /// Keeps the list short where the work is never done, as on a network client.
    fn bound(&mut self) {
        const MOST_LEFT_OVER: usize = 256;
        if self.some.len() > MOST_LEFT_OVER {
            self.clear();
            self.all = true;
        }
    }
}

/// Triggered once a creature has been given or lost something that its sheet is made from.
#[derive(Event)]
pub(crate) struct Reshaped(pub Entity);

/// Makes many changes to a creature and its items, and derives its sheet once, after the last.
pub(crate) fn reshape<T>(
    world: &mut World,
    creature: Entity,
    changes: impl FnOnce(&mut World) -> T,
) -> T {
    let outer = world.resource_mut::<Edits>().reshaping.replace(creature);
    let result = changes(world);
    world.resource_mut::<Edits>().reshaping = outer;
    world.trigger(Reshaped(creature));
    result
}

/// Triggered when the rules have changed the limbs or the effects of creatures or items, so that
/// the sheets follow within the tick.
#[derive(Event)]
pub(crate) struct Outdated(pub Vec<Entity>, pub Outdating);

/// What has changed of those whose sheets are out of date.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outdating {
    Effects,
    Anything,
}

/// The real-time rules as of the last scan. `Odds` reads this, so that a game's system can have both
/// `Odds` and `ResMut<RealTimeRules>`.
#[derive(Resource, Deref)]
pub(crate) struct RealTimeCopy(RealTimeRules);

/// The types of component whose edits are noticed.
pub(crate) struct Watchlist<'a> {
    world: &'a mut World,
    components: Vec<(ComponentId, bool)>,
    scanners: Vec<scanner::Scanner>,
}

impl Watchlist<'_> {
    /// Notices when a `C` is inserted or removed.
    pub fn notice<C: Component>(&mut self, shapes: Shapes) {
        let id = self.world.register_component::<C>();
        self.components.push((id, shapes != Shapes::Nothing));
    }

    /// Notices that, and edits in place too.
    pub fn watch<C: Watched<Origin>, Origin: 'static>(&mut self) {
        self.notice::<C>(C::SHAPES);
        self.scanners.push(scanner::Scanner::of::<C, Origin>());
    }
}

impl Visitor for Watchlist<'_> {
    fn aspect<A: Aspect>(&mut self) {
        // Flags and choices cannot be senseless.
        let mut has_numbers = false;
        if let Some(tunable) = A::default().tunable() {
            tunable.fields(&mut |_, value| {
                has_numbers |= !matches!(value, Value::Flag(_) | Value::Choice(_));
            });
        }
        if has_numbers || A::SHAPES != Shapes::Nothing {
            self.watch::<A, Declared>();
        }
    }
}

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel, fill: fn(&mut Watchlist)) {
    app.init_resource::<Edits>().init_resource::<EditScan>().add_request::<Refresh>();
    let mut list =
        Watchlist { world: app.world_mut(), components: Vec::new(), scanners: Vec::new() };
    fill(&mut list);
    let Watchlist { world, components, mut scanners } = list;
    world.insert_resource(RealTimeCopy(world.resource::<RealTimeRules>().clone()));
    for reshapes in [true, false] {
        let such = components.iter().filter(|(_, own)| *own == reshapes);
        let such = Vec::from_iter(such.map(|&(id, _)| id));
        world.spawn_batch(observers::<Insert>(such.clone(), reshapes));
        world.spawn_batch(observers::<Remove>(such, reshapes));
    }
    world.add_observer(|discard: On<Discard, EquippedBy>, world: DeferredWorld| {
        notice(discard.entity, true, world);
    });
    notice_disabling::<Disabled>(world);

    let scan_components = move |world: &mut World| scanner::scan_all(&mut scanners, world);
    let scan = (scan::scan_rules, scan::scan_definitions, scan::list_touched, scan_components);
    app.add_systems(CatchUp, scan.chain().in_set(Step::NoticeEdits));
    app.add_systems(schedule, catch_up.in_set(Step::NoticeEdits).ambiguous_with_all());
    app.add_systems(PostStartup, notice_other_disabling.ambiguous_with_all()).add_systems(
        RunFixedMainLoop,
        catch_up_without_a_tick
            .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop)
            .ambiguous_with_all(),
    );
}

/// Notices each `E` of any of `components`, which `reshapes` the sheet or does not.
fn observers<E: EntityEvent>(components: Vec<ComponentId>, reshapes: bool) -> Option<Observer> {
    let observer = Observer::new(move |event: On<E>, world: DeferredWorld| {
        notice(event.event_target(), reshapes, world)
    });
    // With no components it would observe them all.
    (!components.is_empty())
        .then(|| components.into_iter().fold(observer, Observer::with_component))
}

/// Queries pass over a disabled entity, so all of it is looked at when it comes back.
fn notice_disabling<C: Component>(world: &mut World) {
    let component = vec![world.register_component::<C>()];
    world.spawn_batch(observers::<Add>(component.clone(), true));
    world.spawn_batch(observers::<Remove>(component, true));
}

/// By the end of startup, the game and other plugins have named their own disabling components.
fn notice_other_disabling(world: &mut World) {
    let known = world.component_id::<Disabled>();
    let filters = world.get_resource::<DefaultQueryFilters>();
    let others: Vec<_> = (filters.into_iter().flat_map(DefaultQueryFilters::disabling_ids))
        .filter(|&component| Some(component) != known)
        .collect();
    world.spawn_batch(observers::<Add>(others.clone(), true));
    world.spawn_batch(observers::<Remove>(others, true));
}

fn notice(entity: Entity, reshapes: bool, mut world: DeferredWorld) {
    let creature = world.get::<EquippedBy>(entity).map_or(entity, EquippedBy::owner);
    if let Some(mut edits) = world.get_resource_mut::<Edits>() {
        edits.touch(creature);
        if reshapes && edits.reshaping != Some(creature) {
            world.commands().trigger(Reshaped(creature));
        }
    }
}

fn catch_up_without_a_tick(world: &mut World) {
    if !world.resource::<Edits>().scanned_lately {
        catch_up(world);
    }
    let mut edits = world.resource_mut::<Edits>();
    edits.scanned_lately = false;
    edits.shrink();
}
