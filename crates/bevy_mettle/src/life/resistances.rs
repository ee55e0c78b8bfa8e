//! The resistances of anything that can be harmed.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::{damage::Resistances, effects::Effects, melee::CombatSheet, plumbing::Ward};

use super::{Harm, HarmKind};

#[derive(SystemParam)]
pub(crate) struct Wards<'w, 's> {
    parts: Query<
        'w,
        's,
        (Option<&'static CombatSheet>, Option<&'static Resistances>, Option<&'static Effects>),
        Or<(With<CombatSheet>, With<Resistances>, With<Effects>)>,
    >,
}

impl Wards<'_, '_> {
    #[inline]
    pub fn of(&self, entity: Entity) -> Ward<'_> {
        let (sheet, own, effects) = self.parts.get(entity).unwrap_or_default();
        Ward::new(sheet, own, effects)
    }

    /// What resistances have yet to multiply a harm by.
    #[inline]
    pub(super) fn factor(&self, harm: &Harm) -> f64 {
        if harm.met_resistances || harm.bypass.resistances || harm.kind == HarmKind::Execution {
            return 1.0;
        }
        self.of(harm.target).factor(harm.damage_type, harm.part)
    }
}
