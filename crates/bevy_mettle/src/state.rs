//! The one list of the plugin's state, for reflection, saves, rollback and replication.

use std::any::TypeId;

use bevy::{ecs::component::Mutable, prelude::*, reflect::GetTypeRegistration};
use serde::{Serialize, de::DeserializeOwned};

use crate::{melee::ItemSkills, prelude::*};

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
    /// It would let a client foresee rolls.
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
    each!(component, Everyone: Fighter, Arms, Attributes, Body, Skills, Burden, Stamina, Conditions);
    each!(component, Everyone: Guard, CannotSee, Training, ItemSkills, Item, Weapon, Armour);
    each!(component, Everyone: Health, Dead, Quen, Pain, Nutrition, Fatigue, Asleep, Inventory);
    each!(component, Everyone: FallTracker, FallImmune, OwnFallRules, Hover, Cushion, Surface);
    each!(component, Everyone: Faction, Fight, Defeated, Undefeatable, WantedDead, Looter, Executing);
    each!(component, Server: Dice);
    each!(resource, Everyone: MeleeRules, PainRules, FallRules, QuenRules, AftermathRules);
    each!(resource, Everyone: RealTimeRules, Standings);
    each!(resource, Server: WorldSeed, TurnClock);
    #[cfg(feature = "rapier3d")]
    {
        each!(component, Everyone: Swinging);
        each!(resource, Server: crate::swing::SwingCount);
    }
    #[cfg(feature = "replicon")]
    each!(component, Server: crate::replicon::Recovering);
    visitor.equipment();
}

pub(crate) fn build(app: &mut App) {
    struct Register<'a>(&'a mut App);

    impl StateVisitor for Register<'_> {
        fn component<C: State>(&mut self, _: Audience) {
            self.0.register_type::<C>();
        }
        fn resource<R: State + Resource + Default>(&mut self, _: Audience) {
            self.0.register_type::<R>().init_resource::<R>();
        }
        fn equipment(&mut self) {
            self.0.register_type::<EquippedBy>().register_type::<Equipment>();
        }
    }

    visit(&mut Register(app));
}

/// The types that a save must hold, for a game that lists what it saves. Everything else of the
/// plugin's is derived from these.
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
