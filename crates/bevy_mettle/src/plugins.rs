//! The plugin group, and the core that its other plugins stand on.

use bevy::{
    app::PluginGroupBuilder,
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    prelude::*,
};

use crate::{
    aftermath::AftermathPlugin, checks, cues, falls::FallPlugin, harm, inventory::InventoryPlugin,
    melee::MeleePlugin, pain::PainPlugin, requests::Refused, schedule, state, turn::TurnPlugin,
};

/// Everything that needs no window. Each plugin but the core can be disabled:
///
/// | Plugin | Brings |
/// |---|---|
/// | [`MettleCorePlugin`] | the stages, the rules, harm, Quen, Health, Pain from wounds, death and cues |
/// | [`MeleePlugin`] | attacks, equipment and sheets |
/// | [`PainPlugin`] | medicine and modifiers |
/// | [`TurnPlugin`] | turns, and with them recovery and natural healing |
/// | [`FallPlugin`] | landings, measured in rapier with the `rapier3d` feature |
/// | [`InventoryPlugin`] | doses and the hospital |
/// | [`AftermathPlugin`] | defeat and looting; with turns, rescue and execution |
/// | `SwingPlugin` | real-time swings, with the `rapier3d` feature; disable it if [`MeleePlugin`] is |
#[derive(Clone, Debug)]
pub struct MettlePlugins {
    schedule: InternedScheduleLabel,
}

impl MettlePlugins {
    /// Runs combat in `schedule`. The default is `FixedUpdate`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for MettlePlugins {
    fn default() -> Self {
        Self::new(FixedUpdate)
    }
}

impl PluginGroup for MettlePlugins {
    fn build(self) -> PluginGroupBuilder {
        let group = PluginGroupBuilder::start::<Self>()
            .add(MettleCorePlugin::new(self.schedule))
            .add(MeleePlugin)
            .add(PainPlugin)
            .add(TurnPlugin)
            .add(FallPlugin)
            .add(InventoryPlugin)
            .add(AftermathPlugin);
        #[cfg(feature = "rapier3d")]
        let group = group.add(crate::swing::SwingPlugin);
        group
    }
}

/// The stages, the rules resources and the harm pipeline. It comes before the other plugins.
#[derive(Clone, Debug)]
pub struct MettleCorePlugin {
    schedule: InternedScheduleLabel,
}

impl MettleCorePlugin {
    /// Runs combat in `schedule`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Plugin for MettleCorePlugin {
    fn build(&self, app: &mut App) {
        schedule::build(app, self.schedule);
        state::build(app);
        cues::build(app);
        checks::build(app);
        harm::build(app);
        app.add_message::<Refused>();
    }
}

/// The schedule that combat runs in. A plugin that is added without the core brings it along.
pub(crate) fn combat_schedule(app: &mut App) -> InternedScheduleLabel {
    if !app.world().contains_resource::<schedule::CombatSchedule>() {
        app.add_plugins(MettleCorePlugin::new(FixedUpdate));
    }
    app.world().resource::<schedule::CombatSchedule>().0
}
