//! The one list of the plugin's state, for reflection, saves, rollback and replication.

use mettle_rules::plumbing::{Shapes, Visitor, visit_creature, visit_item};

use crate::{
    combat::{Aim, Given},
    space::{
        Hazard, Hitbox, TicksUnderGravity,
        arcs::Cleaved,
        blades::{Blade, Cuts, OwnHits},
        nudges::Travelling,
        tactics::{ChosenFoe, Manual, Steering, Thoughts},
    },
};
mod migrations;

use std::any::TypeId;

use bevy::{
    ecs::{component::Mutable, relationship::RelationshipHookMode},
    prelude::*,
    reflect::{GetTypeRegistration, ReflectFromReflect, TypeRegistry},
};
use mettle_rules::{
    action::{Cooldowns, Stagger},
    aftermath::{AftermathRules, Standings},
    definitions::Definitions,
    dice::{Dice, WorldSeed},
    effects::Effects,
    falls::{FallRules, Surface},
    health::Health,
    melee::{Fighter, Item, MeleeRules, Stamina},
    pain::{Pain, PainRules},
    plumbing::Aspect,
    quen::QuenRules,
    real_time::RealTimeRules,
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    base::{Edits, Facing, Watchlist},
    combat::{
        Asleep, Attackable, CannotSee, Defeated, Downed, Equipment, EquippedBy, Executing, Fight,
        ItemSkills, Looter, LoweredGuard, MadeFrom, Staggered, SwingCount, Swinging, TurnClock,
        Undefeatable, WantedDead,
    },
    life::Dead,
    space::{Cushion, FallImmune, FallTracker, Hover, Missile, OwnFallRules, OwnGravity},
};

/// A component or resource that is part of the state.
pub(crate) trait State:
    Component<Mutability = Mutable> + Clone + Serialize + DeserializeOwned + GetTypeRegistration
{
}

impl<T> State for T where
    T: Component<Mutability = Mutable> + Clone + Serialize + DeserializeOwned + GetTypeRegistration
{
}

/// Who may know a piece of state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    Everyone,
    /// It would let a client foresee rolls, or is of no use there.
    Server,
}

pub(crate) trait StateVisitor {
    fn component<C: State>(&mut self, audience: Audience);
    fn resource<R: State + Resource + Default>(&mut self, audience: Audience);
    /// `EquippedBy` and `Equipment`, which as a relationship need their own handling.
    fn equipment(&mut self);
}

pub(crate) fn visit(visitor: &mut impl StateVisitor) {
    macro_rules! each {
        ($kind:ident, $audience:ident: $($state:ty),+) => {
            $(visitor.$kind::<$state>(Audience::$audience);)+
        };
    }
    visit_creature(&mut Declared(visitor));
    visit_item(&mut Declared(visitor));
    each!(component, Everyone: Fighter, Stamina, CannotSee, ItemSkills, Dead, Asleep, Swinging, Hitbox);
    each!(component, Everyone: Staggered, Attackable, Missile, Hazard, Manual, Blade, OwnHits, Facing);
    each!(component, Server: Thoughts, Steering, ChosenFoe, Cuts);
    each!(component, Everyone: FallTracker, FallImmune, OwnFallRules, OwnGravity, Hover, Cushion, Surface);
    each!(component, Everyone: Fight, Defeated, Undefeatable, WantedDead, Looter, Executing);
    each!(component, Server: Dice, Aim, LoweredGuard, Downed, MadeFrom, Given, Cleaved, Travelling);
    each!(resource, Everyone: MeleeRules, PainRules, FallRules, QuenRules, AftermathRules);
    each!(resource, Everyone: RealTimeRules, Standings, Definitions);
    each!(resource, Server: WorldSeed, TurnClock, SwingCount, TicksUnderGravity);
    visitor.equipment();
}

/// What two peers must have alike. Builds of one version number differ too, if their rules do.
#[cfg(any(feature = "ggrs", feature = "replicon"))]
pub(crate) fn version() -> String {
    format!("{} {:?}", env!("CARGO_PKG_VERSION"), mettle_rules::duel::RuleSet::default())
}

/// Shows the components that the rules declare to a visitor of all state.
struct Declared<'a, V>(&'a mut V);

impl<V: StateVisitor> Visitor for Declared<'_, V> {
    fn aspect<A: Aspect>(&mut self) {
        self.0.component::<A>(Audience::Everyone);
    }
}

/// The state whose edits the plugin must notice.
pub(crate) fn watch(list: &mut Watchlist) {
    visit_creature(list);
    visit_item(list);
    list.watch::<Surface, _>();
    list.watch::<OwnFallRules, _>();
    list.watch::<OwnGravity, _>();
    list.watch::<Hover, _>();
    list.notice::<Fighter>(Shapes::TheSheet);
    list.notice::<Stamina>(Shapes::Nothing);
    list.notice::<EquippedBy>(Shapes::TheSheet);
    // What follows from a death is seen to in the next tick, whichever system it came in.
    list.notice::<Dead>(Shapes::Nothing);
}

pub(crate) fn build(app: &mut App) {
    struct Register<'a>(&'a mut App);

    impl Register<'_> {
        fn register<C: Component + GetTypeRegistration>(&mut self) {
            let registry = self.0.register_type::<C>().world().resource::<AppTypeRegistry>();
            let mut registry = registry.write();
            let reflected = registry.get_type_data_mut::<ReflectComponent>(TypeId::of::<C>());
            if let Some(reflected) = reflected {
                let mut functions = reflected.fn_pointers().clone();
                functions.apply_or_insert_mapped = load::<C>;
                *reflected = ReflectComponent::new(functions);
            }
        }
    }

    impl StateVisitor for Register<'_> {
        fn component<C: State>(&mut self, _: Audience) {
            self.register::<C>();
        }
        fn resource<R: State + Resource + Default>(&mut self, _: Audience) {
            self.register::<R>();
            self.0.init_resource::<R>();
        }
        fn equipment(&mut self) {
            self.register::<EquippedBy>();
            self.register::<Equipment>();
        }
    }

    visit(&mut Register(app));
    migrations::build(app);
}

/// Puts a saved value in place of the live one. Bevy would merge the two, and never shorten a list.
fn load<C: Component>(
    entity: &mut EntityWorldMut,
    saved: &dyn PartialReflect,
    registry: &TypeRegistry,
    mut mapper: &mut dyn EntityMapper,
    hooks: RelationshipHookMode,
) {
    let maker = registry.get_type_data::<ReflectFromReflect>(TypeId::of::<C>());
    let value = maker.and_then(|maker| maker.from_reflect(saved)?.into_any().downcast::<C>().ok());
    let Some(mut value) = value else {
        return error!("{}: a saved {} is not whole", entity.id(), saved.reflect_type_path());
    };
    C::map_entities(&mut value, &mut mapper);
    let id = entity.id();
    if let Some(mut edits) = entity.get_resource_mut::<Edits>() {
        edits.loaded.insert((id, TypeId::of::<C>()));
    }
    entity.insert_with_relationship_hook_mode(*value, hooks);
    let bearers = [TypeId::of::<Health>(), TypeId::of::<Pain>(), TypeId::of::<Item>()];
    if bearers.contains(&TypeId::of::<C>()) {
        entity.world_scope(|world| undo_what_came_since(world, id));
    }
}

/// A load removes nothing, so what the plugin has added to an entity since the save would outlast it.
/// What this load has brought stays, and what it has yet to bring comes back.
fn undo_what_came_since(world: &mut World, entity: Entity) {
    fn take_older<C: Component>(world: &mut World, entity: Entity) -> Option<C> {
        if world.get_resource::<Edits>()?.loaded.contains(&(entity, TypeId::of::<C>())) {
            return None;
        }
        world.get_entity_mut(entity).ok()?.take()
    }
    take_older::<Swinging>(world, entity);
    take_older::<Cuts>(world, entity);
    take_older::<Travelling>(world, entity);
    take_older::<Cooldowns>(world, entity);
    take_older::<Stagger>(world, entity);
    take_older::<Staggered>(world, entity);
    if let Some(old) = take_older::<Effects>(world, entity).filter(|old| !old.own.is_empty())
        && let Ok(mut entity) = world.get_entity_mut(entity)
    {
        entity.insert(Effects::own(old.own.iter()));
    }
}

/// The types that a save must hold, for a game that lists what it saves. Everything else of the
/// plugin's is derived from these.
///
/// ```
/// use std::any::TypeId;
///
/// use bevy_mettle::{prelude::*, state::SavedTypes};
///
/// let mut types = SavedTypes::all();
/// // So that a patch can rebalance old saves.
/// types.resources.retain(|&resource| resource != TypeId::of::<MeleeRules>());
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SavedTypes {
    /// The components.
    pub components: Vec<TypeId>,
    /// The resources.
    pub resources: Vec<TypeId>,
}

impl SavedTypes {
    /// All of them.
    pub fn all() -> Self {
        let mut types = Self { components: Vec::new(), resources: Vec::new() };
        visit(&mut types);
        types
    }
}

impl StateVisitor for SavedTypes {
    fn component<C: State>(&mut self, _: Audience) {
        self.components.push(TypeId::of::<C>());
    }
    fn resource<R: State + Resource + Default>(&mut self, _: Audience) {
        self.resources.push(TypeId::of::<R>());
    }
    fn equipment(&mut self) {
        self.components.extend([TypeId::of::<EquippedBy>(), TypeId::of::<Equipment>()]);
    }
}
