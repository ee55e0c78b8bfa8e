//! What the panel says of a fighter or an item.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::{
    duel::FighterSpec,
    melee::{Armour, Burden, CombatSheet, Gear, Item, Training, Weapon},
    plumbing::{Line, Lint},
};

use super::inputs::{Authored, SheetSources};

#[derive(SystemParam)]
pub(crate) struct Explainer<'w, 's> {
    fighters:
        Query<'w, 's, (Authored, Option<&'static Training>, &'static Burden, &'static CombatSheet)>,
    items: Query<'w, 's, (&'static Item, Option<&'static Weapon>, Option<&'static Armour>)>,
    sources: SheetSources<'w, 's>,
}

impl Explainer<'_, '_> {
    /// The terms of each value on a fighter's sheet.
    pub fn explain(&mut self, fighter: Entity) -> Vec<Line> {
        let Ok((own, training, burden, _)) = self.fighters.get(fighter) else { return Vec::new() };
        let mut maker = self.sources.maker();
        maker.gather(&own);
        maker.derive(maker.inputs(&own, training, burden.extra), CombatSheet::explain)
    }

    /// Gives `spec` a copy of each item that a fighter holds and wears.
    pub fn dress(&mut self, fighter: Entity, spec: &mut FighterSpec) {
        let Ok((own, ..)) = self.fighters.get(fighter) else { return };
        let mut maker = self.sources.maker();
        maker.gather(&own);
        maker.slots().for_each(|(_, slot, gear)| spec.equip(slot, "", gear.clone()));
    }

    /// What is legal and surely a mistake in a fighter or an item, each with the entity that has it.
    pub fn lints(&mut self, entity: Entity) -> Vec<(Entity, Lint)> {
        let of = |entity, lints: Vec<Lint>| lints.into_iter().map(move |lint| (entity, lint));
        let mut found = Vec::new();
        if let Ok((item, weapon, armour)) = self.items.get(entity) {
            let mut gear = Gear::default();
            (gear.item, gear.weapon, gear.armour) =
                (item.clone(), weapon.cloned(), armour.cloned());
            found.extend(of(entity, Lint::of_item(&gear)));
        }
        if let Ok((own, .., sheet)) = self.fighters.get(entity) {
            let mut maker = self.sources.maker();
            maker.gather(&own);
            let held = maker.slots().map(|(_, slot, gear)| (slot, gear));
            found.extend(of(entity, Lint::of_fighter(own.body, sheet, held)));
            found.extend(maker.slots().flat_map(|(item, _, gear)| of(item, Lint::of_item(gear))));
        }
        found
    }
}
