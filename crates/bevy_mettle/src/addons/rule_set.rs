//! All the rules resources at once, as a file holds them.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::{
    aftermath::AftermathRules,
    duel::RuleSet,
    falls::FallRules,
    melee::{MeleeRules, Preset},
    pain::PainRules,
    quen::QuenRules,
    real_time::RealTimeRules,
};

/// The preset that the game has chosen, for the files that name none.
#[derive(Resource, Default)]
#[cfg_attr(not(any(feature = "assets", feature = "inspector")), expect(dead_code))]
pub(crate) struct GamePreset(pub Preset);

pub(crate) fn insert(app: &mut App, preset: Preset) {
    let rules = RuleSet::preset(preset);
    app.insert_resource(GamePreset(preset))
        .insert_resource(rules.melee)
        .insert_resource(rules.pain)
        .insert_resource(rules.falls)
        .insert_resource(rules.quen)
        .insert_resource(rules.aftermath)
        .insert_resource(rules.real_time);
}

#[cfg_attr(not(any(feature = "assets", feature = "ggrs", feature = "inspector")), allow(dead_code))]
#[derive(SystemParam)]
pub(crate) struct AllRules<'w> {
    melee: ResMut<'w, MeleeRules>,
    pain: ResMut<'w, PainRules>,
    falls: ResMut<'w, FallRules>,
    quen: ResMut<'w, QuenRules>,
    aftermath: ResMut<'w, AftermathRules>,
    real_time: ResMut<'w, RealTimeRules>,
}

#[cfg(any(feature = "assets", feature = "ggrs", feature = "inspector"))]
impl AllRules<'_> {
    #[cfg(any(feature = "ggrs", feature = "inspector"))]
    pub fn get(&self) -> RuleSet {
        let mut rules = RuleSet::default();
        rules.melee = self.melee.clone();
        rules.pain = self.pain.clone();
        rules.falls = self.falls.clone();
        rules.quen = self.quen.clone();
        rules.aftermath = self.aftermath.clone();
        rules.real_time = self.real_time.clone();
        rules
    }

    /// Whether a save has brought any of them since the last scan.
    #[cfg(feature = "inspector")]
    pub fn were_loaded(edits: &crate::base::Edits) -> bool {
        edits.has_loaded::<MeleeRules>()
            || edits.has_loaded::<PainRules>()
            || edits.has_loaded::<FallRules>()
            || edits.has_loaded::<QuenRules>()
            || edits.has_loaded::<AftermathRules>()
            || edits.has_loaded::<RealTimeRules>()
    }

    /// Marks as changed only the resources that differ.
    pub fn set(&mut self, rules: RuleSet) {
        self.melee.set_if_neq(rules.melee);
        self.pain.set_if_neq(rules.pain);
        self.falls.set_if_neq(rules.falls);
        self.quen.set_if_neq(rules.quen);
        self.aftermath.set_if_neq(rules.aftermath);
        self.real_time.set_if_neq(rules.real_time);
    }
}
