//! A headless `App` on a manual clock, which keeps every outcome for a test to read.

use std::{any::TypeId, time::Duration};

use bevy::{
    app::Plugins,
    ecs::{
        component::Mutable, entity::EntityHashMap, query::QueryFilter,
        schedule::SingleThreadedExecutor, system::RunSystemOnce,
    },
    prelude::*,
    time::TimeUpdateStrategy,
    world_serialization::{DynamicWorldBuilder, WorldFilter, serde::WorldDeserializer},
};
use bevy_mettle::{
    action::{
        Blasted, EffectEnded, EffectStarted, LimbChanged, MissileLanded, Pushed, WasStaggered,
    },
    prelude::*,
    rules::{odds::AttackOdds, tunable::Tunable},
    state::SavedTypes,
};
use serde::de::DeserializeSeed;

#[derive(Resource)]
struct Seen<M>(Vec<M>);

#[derive(Deref, DerefMut)]
pub struct Sim(pub App);

impl Sim {
    /// One combat tick a frame, at 60 Hz, and turns only by hand.
    pub fn new() -> Self {
        Self::with(MettlePlugins::default())
    }

    pub fn with<M>(plugins: impl Plugins<M>) -> Self {
        Self::built(|app| _ = app.add_plugins(plugins))
    }

    pub fn built(build: impl FnOnce(&mut App)) -> Self {
        crate::logs::capture();
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin)).insert_resource(TurnClock::stopped());
        let mut sim = Self(app);
        sim.tick_rate(60.0);
        build(&mut sim);
        macro_rules! keep {
            ($($message:ty),+) => { $(sim.keep::<$message>();)+ };
        }
        keep!(
            Struck,
            ItemDamaged,
            Refused,
            Harmed,
            Died,
            Healed,
            Revived,
            Landed,
            SoundCue,
            VfxCue,
            Swung
        );
        keep!(
            PainStageChanged,
            BlackedOut,
            Woke,
            Treated,
            WasDefeated,
            FightEnded,
            Rescued,
            Looted,
            Executed
        );
        keep!(
            LimbChanged,
            EffectStarted,
            EffectEnded,
            WasStaggered,
            Pushed,
            MissileLanded,
            Blasted
        );
        for (_, schedule) in sim.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        sim.finish();
        sim.cleanup();
        // The first frame has no length, and so no fixed step.
        sim.update();
        sim
    }

    pub fn keep<M: Message + Clone>(&mut self) {
        let collect = |messages: Option<MessageReader<M>>, mut seen: ResMut<Seen<M>>| {
            if let Some(mut messages) = messages {
                seen.0.extend(messages.read().cloned());
            }
        };
        self.insert_resource(Seen::<M>(Vec::new())).add_systems(Last, collect);
    }

    pub fn tick_rate(&mut self, hertz: f64) {
        self.insert_resource(Time::<Fixed>::from_hz(hertz));
        self.frame_rate(hertz);
    }

    pub fn frame_rate(&mut self, hertz: f64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            hertz.recip(),
        )));
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(bundle);
    }

    pub fn remove<B: Bundle>(&mut self, entity: Entity) {
        self.world_mut().entity_mut(entity).remove::<B>();
    }

    pub fn exists(&self, entity: Entity) -> bool {
        self.world().get_entity(entity).is_ok()
    }

    /// The entities that match a filter.
    pub fn all<F: QueryFilter>(&mut self) -> Vec<Entity> {
        self.world_mut().query_filtered::<Entity, F>().iter(self.world()).collect()
    }

    pub fn odds(&mut self, attack: Attack) -> Result<AttackOdds, Refusal> {
        self.world_mut().run_system_once(move |odds: Odds| odds.of(&attack)).unwrap()
    }

    pub fn set_paused(&mut self, paused: bool) {
        let mut time = self.rules::<Time<Virtual>>();
        if paused { time.pause() } else { time.unpause() }
    }

    pub fn despawn(&mut self, entity: Entity) {
        self.world_mut().despawn(entity);
    }

    pub fn write(&mut self, request: impl Message) {
        self.world_mut().write_message(request);
    }

    /// Writes a request and runs a frame.
    pub fn ask(&mut self, request: impl Message) {
        self.write(request);
        self.update();
    }

    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.update());
    }

    pub fn turns(&mut self, count: u32) {
        (0..count).for_each(|_| self.ask(EndTurn::for_all()));
    }

    #[track_caller]
    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    #[track_caller]
    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub fn has<C: Component>(&self, entity: Entity) -> bool {
        self.world().get::<C>(entity).is_some()
    }

    pub fn rules<R: Resource<Mutability = Mutable>>(&mut self) -> Mut<'_, R> {
        self.world_mut().resource_mut()
    }

    /// The messages of a type since this was last asked.
    pub fn take<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world_mut().resource_mut::<Seen<M>>().0)
    }

    #[track_caller]
    pub fn one<M: Message + std::fmt::Debug>(&mut self) -> M {
        let mut all = self.take::<M>();
        assert_eq!(all.len(), 1, "{all:#?}");
        all.remove(0)
    }

    pub fn refusals(&mut self) -> Vec<Refusal> {
        self.take::<Refused>().iter().map(|refused| refused.reason).collect()
    }

    /// The cues since this was last asked, each of which must have been both heard and seen.
    pub fn cues(&mut self) -> Vec<Cue> {
        let heard: Vec<_> = self
            .take::<SoundCue>()
            .iter()
            .map(|cue| (cue.entity, cue.cue, cue.place, cue.amount))
            .collect();
        let seen: Vec<_> = self
            .take::<VfxCue>()
            .iter()
            .map(|cue| (cue.entity, cue.cue, cue.place, cue.amount))
            .collect();
        assert_eq!(heard, seen);
        heard.into_iter().map(|cue| cue.1).collect()
    }

    pub fn health(&self, entity: Entity) -> f32 {
        self.get::<Health>(entity).current()
    }

    pub fn pain(&self, entity: Entity) -> f32 {
        self.get::<Pain>(entity).level()
    }

    pub fn stage(&self, entity: Entity) -> PainStage {
        self.get::<Pain>(entity).stage()
    }

    pub fn is_out(&self, entity: Entity) -> bool {
        self.get::<Pain>(entity).is_blacked_out()
    }

    pub fn sheet(&self, entity: Entity) -> &CombatSheet {
        self.get(entity)
    }

    /// The plugin's resources, and of `entities` its components and those of the types `own`.
    pub fn save(&self, entities: &[Entity], own: &[TypeId]) -> String {
        let SavedTypes { components, resources, .. } = SavedTypes::all();
        let components = components.iter().chain(own).copied().collect();
        let registry = self.world().resource::<AppTypeRegistry>().read();
        DynamicWorldBuilder::from_world(self.world(), &registry)
            .with_component_filter(WorldFilter::Allowlist(components))
            .with_resource_filter(WorldFilter::Allowlist(resources.into_iter().collect()))
            .extract_entities(entities.iter().copied())
            .extract_resources()
            .build()
            .serialize(&registry)
            .unwrap()
    }

    /// Loads a save onto the entities that `map` gives for its own, or onto new ones.
    pub fn load(&mut self, text: &str, map: &mut EntityHashMap<Entity>) {
        let registry = self.world().resource::<AppTypeRegistry>().clone();
        let mut assets = App::new()
            .add_plugins((TaskPoolPlugin::default(), AssetPlugin::default()))
            .world()
            .resource::<AssetServer>()
            .clone();
        let seed =
            WorldDeserializer { type_registry: &registry.read(), load_from_path: &mut assets };
        let saved = seed.deserialize(&mut ron::Deserializer::from_str(text).unwrap()).unwrap();
        saved.write_to_world(self.world_mut(), map).unwrap();
    }

    pub fn item(&self, owner: Entity, slot: Slot) -> Option<Entity> {
        self.world()
            .get::<Equipment>(owner)?
            .iter()
            .find(|&item| self.get::<EquippedBy>(item).slot() == slot)
    }
}

pub fn sword() -> Weapon {
    Weapon::new(WeaponClass::LargeSwords)
}

pub fn shield() -> impl Bundle {
    (Weapon::new(WeaponClass::Shields), Item::iron_shield())
}

pub fn swordsman() -> impl Bundle {
    (Fighter::default(), equipment![Slot::RIGHT_HAND => sword()])
}

/// A fighter that outlives any test.
pub fn dummy() -> impl Bundle {
    (Fighter::default(), Health::new(1e6))
}

pub fn modifier(source: &str, turns: Option<u32>, edit: impl FnOnce(&mut Modifier)) -> Modifier {
    turns.map_or(Modifier::permanent(source), |turns| Modifier::timed(source, turns)).with(edit)
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, within: f32) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

/// Equal but for the rounding of `f32`.
#[track_caller]
pub fn assert_same(found: f32, expected: f32) {
    assert_near(found, expected, 1e-5 * expected.abs().max(1.0));
}

#[cfg(not(target_family = "wasm"))]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 50,
        ..default()
    }
}
