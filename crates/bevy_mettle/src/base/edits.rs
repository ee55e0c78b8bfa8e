//! Noticing what the game has changed, so that values are checked and what is derived follows.

mod scan;
mod watched;

use std::any::TypeId;

use bevy::{
    ecs::{
        change_detection::Tick,
        component::ComponentId,
        entity_disabling::{DefaultQueryFilters, Disabled},
        schedule::{InternedScheduleLabel, ScheduleLabel},
        world::DeferredWorld,
    },
    platform::collections::HashSet,
    prelude::*,
};
use mettle_rules::real_time::RealTimeRules;
pub(crate) use scan::{Shapes, Watchlist};
pub(crate) use watched::{Flaw, Watched};

use super::{
    equipment::EquippedBy,
    requests::AddRequest,
    schedule::{CatchUp, EditScan, Refresh, Step, catch_up},
};

/// What has changed and has not been dealt with yet.
#[derive(Resource, Default)]
pub(crate) struct Edits {
    /// Entities to be looked at in the next scan, whatever their change ticks say.
    touched: Vec<Entity>,
    touched_all: bool,
    /// Fighters who need a new sheet after the next scan, and nothing else.
    outdated: Vec<Entity>,
    /// Fighters whose sheets are out of date.
    pub sheets: Due,
    /// Creatures whose death and stage of Pain may not match their numbers.
    pub vitals: Due,
    /// Those whose effects may not match what they wear, have by nature, or what is defined.
    pub effects: Due,
    /// The components that a save has brought since the last scan.
    pub loaded: HashSet<(Entity, TypeId)>,
    /// When the last scan ran.
    scanned: Tick,
    /// When each [`Writer`] last ran.
    own_writes: [Tick; 4],
    /// Whether a scan has run since the last frame's check.
    scanned_lately: bool,
}

/// A system that changes components all the time, and leaves them in order.
#[derive(Clone, Copy)]
pub(crate) enum Writer {
    Strikes,
    Wounds,
    Ageing,
    Afflicting,
}

impl Edits {
    /// Has a creature checked, its sheet made anew and its vitals settled.
    #[inline]
    pub fn touch(&mut self, entity: Entity) {
        self.touched.push(entity);
    }

    /// Has only a fighter's sheet made anew, after a change that the rules made.
    #[inline]
    pub fn outdate(&mut self, fighter: Entity) {
        self.outdated.push(fighter);
    }

    /// Has every sheet made anew and all vitals settled.
    #[cfg(feature = "ggrs")]
    pub fn touch_all(&mut self) {
        self.touched_all = true;
    }

    /// Lets the scan pass over what `writer` marks as changed at `now`.
    pub fn begin_writing(&mut self, writer: Writer, now: Tick) {
        self.own_writes[writer as usize] = now;
    }

    /// To be called before a [`Writer`] marks a component, whose tick would hide an edit that the
    /// game made since the scan.
    #[inline]
    pub fn before_writing(&mut self, entity: Entity, last_changed: Tick, now: Tick) {
        if self.is_unseen(last_changed, now) {
            self.touch(entity);
        }
    }

    #[inline]
    fn is_unseen(&self, changed: Tick, now: Tick) -> bool {
        changed.is_newer_than(self.scanned, now) && !self.own_writes.contains(&changed)
    }

    /// It never stops early, so that the processor can test several ticks at once.
    fn any_unseen(&self, changed: &[Tick], now: Tick) -> bool {
        let is_new = |tick: &Tick| tick.is_newer_than(self.scanned, now);
        changed.iter().fold(false, |any, tick| any | is_new(tick))
            && changed.iter().fold(false, |any, &tick| any | self.is_unseen(tick, now))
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

/// Triggered when the rules have changed the limbs or the effects of a creature or an item, so that
/// the sheet follows within the tick.
#[derive(Event)]
pub(crate) struct Outdated(pub Entity);

/// The real-time rules as of the last scan. `Odds` reads this, so that a game's system can have both
/// `Odds` and `ResMut<RealTimeRules>`.
#[derive(Resource, Deref)]
pub(crate) struct RealTimeCopy(RealTimeRules);

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel, list: fn() -> Watchlist) {
    app.init_resource::<Edits>().init_resource::<EditScan>().add_request::<Refresh>();
    let world = app.world_mut();
    world.insert_resource(RealTimeCopy(world.resource::<RealTimeRules>().clone()));
    for shapes in [Shapes::TheSheet, Shapes::Nothing] {
        let components = list().components(shapes, world);
        world.spawn_batch(observers::<Insert>(components.clone(), shapes));
        world.spawn_batch(observers::<Remove>(components, shapes));
    }
    world.add_observer(|discard: On<Discard, EquippedBy>, world: DeferredWorld| {
        notice(discard.entity, Shapes::TheSheet, world);
    });
    notice_disabling::<Disabled>(world);

    for schedule in [schedule, CatchUp.intern()] {
        let scan = list().into_system(app.world_mut());
        app.add_systems(schedule, scan.in_set(Step::NoticeEdits));
    }
    app.add_systems(PreStartup, notice_other_disabling.ambiguous_with_all()).add_systems(
        RunFixedMainLoop,
        catch_up_without_a_tick
            .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop)
            .ambiguous_with_all(),
    );
}

/// Notices each `E` of any of `components`.
fn observers<E: EntityEvent>(components: Vec<ComponentId>, shapes: Shapes) -> Option<Observer> {
    let observer = Observer::new(move |event: On<E>, world: DeferredWorld| {
        notice(event.event_target(), shapes, world)
    });
    // With no components it would observe them all.
    (!components.is_empty())
        .then(|| components.into_iter().fold(observer, Observer::with_component))
}

/// Queries pass over a disabled entity, so all of it is looked at when it comes back.
fn notice_disabling<C: Component>(world: &mut World) {
    let component = vec![world.register_component::<C>()];
    world.spawn_batch(observers::<Add>(component.clone(), Shapes::TheSheet));
    world.spawn_batch(observers::<Remove>(component, Shapes::TheSheet));
}

/// By startup, the game and other plugins have named their own disabling components.
fn notice_other_disabling(world: &mut World) {
    let known = world.component_id::<Disabled>();
    let filters = world.get_resource::<DefaultQueryFilters>();
    let others: Vec<_> = (filters.into_iter().flat_map(DefaultQueryFilters::disabling_ids))
        .filter(|&component| Some(component) != known)
        .collect();
    world.spawn_batch(observers::<Add>(others.clone(), Shapes::TheSheet));
    world.spawn_batch(observers::<Remove>(others, Shapes::TheSheet));
}

fn notice(entity: Entity, shapes: Shapes, mut world: DeferredWorld) {
    let creature = world.get::<EquippedBy>(entity).map_or(entity, EquippedBy::owner);
    if let Some(mut edits) = world.get_resource_mut::<Edits>() {
        edits.touch(creature);
        if shapes == Shapes::TheSheet {
            world.commands().trigger(Reshaped(creature));
        }
    }
}

fn catch_up_without_a_tick(world: &mut World) {
    if !world.resource::<Edits>().scanned_lately {
        catch_up(world);
    }
    world.resource_mut::<Edits>().scanned_lately = false;
}
