//! Gathering what a fighter's sheet is made from.

use bevy::{
    ecs::{entity::Entities, query::QueryData, system::SystemParam},
    prelude::*,
};
use mettle_rules::{
    aftermath::AftermathRules,
    anatomy::{Limb, PerLimb, Slot},
    inventory::Inventory,
    melee::{
        Armour, Arms, Attributes, Body, CombatSheet, Gear, Item, MeleeRules, SheetInputs, Skills,
        Training, Weapon,
    },
};

use super::{Equipment, EquippedBy, ItemSkills};

/// The item in each hand, as the sheet has it.
#[derive(Component, Clone, Copy, Default, Deref)]
pub(crate) struct Hands(pub PerLimb<Option<Entity>>);

/// What a sheet is made from, apart from what making it can change.
#[derive(QueryData)]
pub(super) struct Authored {
    arms: &'static Arms,
    attributes: &'static Attributes,
    body: &'static Body,
    skills: &'static Skills,
    inventory: Option<&'static Inventory>,
    equipment: Option<&'static Equipment>,
}

type ItemParts =
    (&'static EquippedBy, &'static Item, Option<&'static Weapon>, Option<&'static Armour>);

/// Makes sheets: first [`gather`](Self::gather), and then [`sheet`](Self::sheet).
#[derive(SystemParam)]
pub(super) struct SheetMaker<'w, 's> {
    pub rules: Res<'w, MeleeRules>,
    aftermath_rules: Res<'w, AftermathRules>,
    items: Query<'w, 's, ItemParts>,
    entities: &'w Entities,
    gear: Local<'s, Vec<(Entity, Slot, Gear)>>,
}

impl SheetMaker<'_, '_> {
    /// Copies a fighter's equipment, and returns what its hands hold.
    pub fn gather(&mut self, fighter: &AuthoredItem) -> Hands {
        let mut hands = Hands::default();
        self.gear.clear();
        for entity in fighter.equipment.into_iter().flat_map(Equipment::iter) {
            let Ok((equipped, item, weapon, armour)) = self.items.get(entity) else { continue };
            let mut gear = Gear::default();
            (gear.item, gear.weapon, gear.armour) =
                (item.clone(), weapon.cloned(), armour.cloned());
            if let Some(&limb) = Limb::HUMANOID.iter().find(|limb| limb.hand() == equipped.slot()) {
                hands.0[limb] = Some(entity);
            }
            self.gear.push((entity, equipped.slot(), gear));
        }
        hands
    }

    /// The gathered item of this entity.
    pub fn gear_of(&self, item: Entity) -> Option<&Gear> {
        self.gear.iter().find(|(entity, ..)| *entity == item).map(|(.., gear)| gear)
    }

    /// Moves skill between `training` and `skills` for the items that are now in `hands`.
    pub fn follow(&self, hands: &Hands, skills: &mut ItemSkills, training: &mut Training) {
        skills.follow(hands, training, |item| self.entities.contains_spawned(item));
    }

    /// The sheet of the fighter last gathered, who carries `extra` grams beside its inventory.
    pub fn sheet(
        &self,
        own: &AuthoredItem,
        training: Option<&Training>,
        extra: u32,
    ) -> CombatSheet {
        CombatSheet::new(&self.rules, &self.inputs(own, training, extra))
    }

    fn inputs<'a>(
        &'a self,
        own: &'a AuthoredItem,
        training: Option<&'a Training>,
        extra: u32,
    ) -> SheetInputs<'a> {
        let mut inputs = SheetInputs::new(own.arms, own.attributes, own.body, own.skills);
        inputs.training = training;
        let coin_weight = self.aftermath_rules.coin_weight;
        let carried = own.inventory.map_or(0, |inventory| inventory.weight(coin_weight));
        inputs.load = carried.saturating_add(extra.into());
        for (_, slot, gear) in self.gear.iter() {
            inputs.equip(*slot, gear);
        }
        inputs
    }
}

/// Gives the terms of each value on a fighter's sheet.
#[cfg(feature = "inspector")]
#[derive(SystemParam)]
pub(crate) struct Explainer<'w, 's> {
    fighters:
        Query<'w, 's, (Authored, Option<&'static Training>, &'static mettle_rules::melee::Burden)>,
    maker: SheetMaker<'w, 's>,
}

#[cfg(feature = "inspector")]
impl Explainer<'_, '_> {
    pub fn explain(&mut self, fighter: Entity) -> Vec<mettle_rules::terms::Line> {
        let Ok((own, training, burden)) = self.fighters.get(fighter) else { return Vec::new() };
        self.maker.gather(&own);
        CombatSheet::explain(&self.maker.rules, &self.maker.inputs(&own, training, burden.extra))
    }
}
