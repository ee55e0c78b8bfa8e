//! The assembly: the plugin group, the core, and what each plugin brings when it is added.

use bevy::{
    app::PluginGroupBuilder,
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    prelude::*,
};
use mettle_rules::melee::{MeleeRules, Preset};

#[cfg(feature = "animation")]
use crate::addons::animation;
#[cfg(feature = "assets")]
use crate::addons::assets::{self, MettleAssetsPlugin};
#[cfg(feature = "inspector")]
use crate::addons::inspector::{self, MettleInspectorPlugin};
#[cfg(feature = "replicon")]
use crate::addons::replicon::{self, MettleRepliconPlugin};
use crate::{
    addons::{rule_set, state},
    base::{CatchUp, CombatSchedule, Edits, Pushed, Refused, Step, Warned, cues, edits, schedule},
    combat::{
        AftermathPlugin, InventoryPlugin, MadeFrom, MeleePlugin, PainPlugin, SwingPlugin,
        TurnPlugin, aftermath, effects, inventory, melee, pain, poise, spawn, swing, turn,
    },
    life,
    physics::each_engine,
    space::{
        FallPlugin, FallTracker, RangedPlugin, arcs, blades, check_unit, falls, hazards, nudges,
        ranged, scene, tactics, tactics::TacticsPlugin,
    },
};

/// Everything that needs no window. Each plugin but the core can be disabled:
///
/// | Plugin | Brings |
/// |---|---|
/// | [`MettleCorePlugin`] | the stages, the rules, harm, Quen, Health, Pain from wounds, effects, poise, death and cues |
/// | [`MeleePlugin`] | attacks, equipment and sheets |
/// | [`PainPlugin`] | medicine and modifiers |
/// | [`TurnPlugin`] | turns, and with them recovery and natural healing |
/// | [`FallPlugin`] | landings, measured in rapier or avian |
/// | [`InventoryPlugin`] | doses and the hospital |
/// | [`AftermathPlugin`] | defeat and looting; with turns, rescue and execution |
/// | [`SwingPlugin`] | real-time moves, with their arcs and blades, aimed in rapier or avian |
/// | [`RangedPlugin`] | missiles, blasts and hazards |
/// | [`TacticsPlugin`] | enemies and allies that fight by themselves |
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// use bevy_mettle::aftermath::AftermathPlugin;
///
/// App::new().add_plugins(MettlePlugins::default().build().disable::<AftermathPlugin>());
/// ```
#[derive(Clone, Debug)]
pub struct MettlePlugins {
    core: MettleCorePlugin,
}

impl MettlePlugins {
    /// Runs combat in `schedule`. The default is `FixedUpdate`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { core: MettleCorePlugin::new(schedule) }
    }

    /// The same, with every group of rules set as `preset` has it.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_mettle::{action::*, prelude::*};
    /// App::new().add_plugins(MettlePlugins::default().with_preset(Preset::Action));
    /// ```
    #[must_use]
    pub fn with_preset(mut self, preset: Preset) -> Self {
        self.core.preset = Some(preset);
        self
    }
}

impl Default for MettlePlugins {
    fn default() -> Self {
        Self::new(FixedUpdate)
    }
}

impl PluginGroup for MettlePlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(self.core)
            .add(MeleePlugin)
            .add(PainPlugin)
            .add(TurnPlugin)
            .add(FallPlugin)
            .add(InventoryPlugin)
            .add(AftermathPlugin)
            .add(SwingPlugin)
            .add(RangedPlugin)
            .add(TacticsPlugin)
    }
}

/// The stages, the rules resources and the harm pipeline. It comes before the other plugins.
#[derive(Clone, Debug)]
pub struct MettleCorePlugin {
    schedule: InternedScheduleLabel,
    preset: Option<Preset>,
}

impl MettleCorePlugin {
    /// Runs combat in `schedule`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), preset: None }
    }
}

impl Plugin for MettleCorePlugin {
    fn build(&self, app: &mut App) {
        if let Some(preset) = self.preset {
            rule_set::insert(app, preset);
        }
        if app.world().contains_resource::<CombatSchedule>() {
            return warn_of_order(app);
        }
        app.init_resource::<Warned>()
            .init_resource::<rule_set::GamePreset>()
            .add_message::<Refused>()
            .add_message::<Pushed>()
            .add_observer(spawn::make_built_in)
            .add_observer(spawn::give_way);
        schedule::build(app, self.schedule);
        state::build(app);
        cues::build(app);
        edits::build(app, self.schedule, state::watch);
        let is_loaded = |edits: Res<Edits>| edits.has_loaded::<MadeFrom>();
        let follow =
            spawn::follow_armoury.run_if(resource_changed::<MeleeRules>.or_else(is_loaded));
        app.add_observer(spawn::keep_the_rest)
            .add_observer(spawn::release_dropped_items)
            .add_systems(CatchUp, follow.before(Step::NoticeEdits));
        life::build(app, self.schedule);
        effects::build(app, self.schedule);
        poise::build(app, self.schedule);
        scene::build(app, self.schedule);
        nudges::build(app, self.schedule);
        each_engine!(|engine| {
            engine::build_core(app, self.schedule);
            check_unit::<engine::Backend, FallTracker>(app, self.schedule);
        });
    }

    // A plugin that is added too early has brought it already, which deserves advice and no panic.
    fn is_unique(&self) -> bool {
        false
    }
}

/// The plugin that was added without the core, and so brought it along.
#[derive(Resource)]
struct BroughtBy(&'static str);

fn warn_of_order(app: &App) {
    let early = app.world().get_resource::<BroughtBy>().map_or("MettleCorePlugin", |it| it.0);
    let schedule = app.world().resource::<CombatSchedule>().0;
    warn!(
        "{early} was added too early, so combat runs in {schedule:?}: move it after `MettlePlugins`"
    );
}

/// Makes each type a plugin that builds on the core, in the schedule that combat runs in.
macro_rules! plugins {
    ($($(#[$cfg:meta])* $plugin:ident: $build:expr;)+) => {$(
        $(#[$cfg])*
        impl Plugin for $plugin {
            fn build(&self, app: &mut App) {
                if !app.world().contains_resource::<CombatSchedule>() {
                    app.insert_resource(BroughtBy(stringify!($plugin)))
                        .add_plugins(MettleCorePlugin::new(FixedUpdate));
                }
                let schedule = app.world().resource::<CombatSchedule>().0;
                let build: fn(&mut App, InternedScheduleLabel) = $build;
                build(app, schedule);
            }
        }
    )+};
}

plugins! {
    MeleePlugin: build_melee;
    PainPlugin: pain::build;
    TurnPlugin: turn::build;
    FallPlugin: build_falls;
    InventoryPlugin: inventory::build;
    AftermathPlugin: aftermath::build;
    SwingPlugin: build_swings;
    RangedPlugin: build_ranged;
    TacticsPlugin: build_tactics;
    #[cfg(feature = "assets")]
    MettleAssetsPlugin: |app, _| assets::build(app);
    #[cfg(feature = "inspector")]
    MettleInspectorPlugin: |app, _| inspector::build(app);
    #[cfg(feature = "replicon")]
    MettleRepliconPlugin: replicon::build;
}

fn build_melee(app: &mut App, schedule: InternedScheduleLabel) {
    melee::build(app, schedule);
    swing::keep_time(app, schedule);
}

fn build_falls(app: &mut App, schedule: InternedScheduleLabel) {
    falls::build(app, schedule);
    each_engine!(|engine| engine::build_falls(app));
}

fn build_swings(app: &mut App, schedule: InternedScheduleLabel) {
    swing::build(app, schedule);
    arcs::build(app, schedule);
    blades::build(app, schedule);
    #[cfg(feature = "animation")]
    animation::build(app, schedule);
    each_engine!(|engine| {
        blades::serve::<engine::Backend>(app, schedule);
        arcs::serve::<engine::Backend>(app, schedule);
    });
}

fn build_ranged(app: &mut App, schedule: InternedScheduleLabel) {
    ranged::build(app, schedule);
    hazards::build(app, schedule);
    each_engine!(|engine| ranged::serve::<engine::Backend>(app, schedule));
}

fn build_tactics(app: &mut App, schedule: InternedScheduleLabel) {
    tactics::build(app, schedule);
    each_engine!(|engine| tactics::serve::<engine::Backend>(app, schedule));
}
