//! What the panel says of a fighter or an item.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::{
    anatomy::Slot,
    duel::FighterSpec,
    melee::{Burden, CombatSheet, Training},
    plumbing::{Line, Lint},
};

use super::inputs::{Authored, ItemParts, SheetSources};

#[derive(SystemParam)]
pub(crate) struct Explainer<'w, 's> {
    fighters:
        Query<'w, 's, (Authored, Option<&'static Training>, &'static Burden, &'static CombatSheet)>,
    items: Query<'w, 's, ItemParts>,
    sources: SheetSources<'w, 's>,
}

impl Explainer<'_, '_> {
    /// The terms of each value on a fighter's sheet.
    pub fn explain(&self, fighter: Entity) -> Vec<Line> {
        let Ok((own, training, burden, _)) = self.fighters.get(fighter) else { return Vec::new() };
        let mut inputs = self.sources.gather(&own, burden.extra, &mut default());
        inputs.training = training;
        self.sources.derive(&inputs, CombatSheet::explain)
    }

    /// Gives `spec` a copy of each item that a fighter holds and wears.
    pub fn dress(&self, fighter: Entity, spec: &mut FighterSpec) {
        let Ok((own, ..)) = self.fighters.get(fighter) else { return };
        self.sources.derive(&self.sources.gather(&own, 0, &mut default()), |_, inputs| {
            let worn = Slot::ALL.iter().filter_map(|&slot| Some((slot, inputs.in_slot(slot)?)));
            worn.for_each(|(slot, gear)| spec.equip(slot, "", gear.to_gear()));
        });
    }

    /// What is legal and surely a mistake in a fighter or an item, each with the entity that has it.
    pub fn lints(&self, entity: Entity) -> Vec<(Entity, Lint)> {
        let of = |entity, lints: Vec<Lint>| lints.into_iter().map(move |lint| (entity, lint));
        let mut found = Vec::new();
        if let Ok(parts) = self.items.get(entity) {
            found.extend(of(entity, Lint::of_item(&parts.view().to_gear())));
        }
        if let Ok((own, .., sheet)) = self.fighters.get(entity) {
            let all = self.sources.equipped(&own);
            let all = Vec::from_iter(all.map(|(item, slot, gear)| (item, slot, gear.to_gear())));
            let held = all.iter().map(|(_, slot, gear)| (*slot, gear));
            found.extend(of(entity, Lint::of_fighter(own.body, sheet, held)));
            found.extend(all.iter().flat_map(|(item, _, gear)| of(*item, Lint::of_item(gear))));
        }
        found
    }
}
