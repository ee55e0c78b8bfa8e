//! Gathering what a fighter's sheet is made from.

use std::borrow::Cow;

use bevy::{
    ecs::{entity::Entities, query::QueryData, system::SystemParam},
    prelude::*,
};
use mettle_rules::{
    aftermath::AftermathRules,
    anatomy::{Limb, PerLimb, Slot},
    damage::Resistances,
    definitions::Definitions,
    effects::Effects,
    harm::Wounds,
    inventory::Inventory,
    melee::{
        Armour, Arms, Attributes, Body, CombatSheet, Gear, Item, MeleeRules, SheetInputs, Skills,
        Training, Weapon,
    },
    names::Name,
    plumbing::Bearer,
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
    pub body: &'static Body,
    skills: &'static Skills,
    inventory: Option<&'static Inventory>,
    equipment: Option<&'static Equipment>,
    wounds: Option<&'static Wounds>,
    resistances: Option<&'static Resistances>,
    effects: Option<&'static Effects>,
}

#[derive(QueryData)]
struct ItemParts {
    equipped: &'static EquippedBy,
    item: &'static Item,
    weapon: Option<&'static Weapon>,
    armour: Option<&'static Armour>,
    resistances: Option<&'static Resistances>,
    effects: Option<&'static Effects>,
}

/// What sheets are made from, beside the fighters themselves.
#[derive(SystemParam)]
pub(super) struct SheetSources<'w, 's> {
    pub rules: Res<'w, MeleeRules>,
    aftermath_rules: Res<'w, AftermathRules>,
    definitions: Res<'w, Definitions>,
    items: Query<'w, 's, ItemParts>,
    entities: &'w Entities,
}

impl<'w, 's> SheetSources<'w, 's> {
    pub fn maker(&self) -> SheetMaker<'_, 'w, 's> {
        SheetMaker { sources: self, gear: Vec::new() }
    }
}

/// Makes sheets: first [`gather`](Self::gather), and then [`sheet`](Self::sheet).
#[derive(Deref)]
pub(super) struct SheetMaker<'a, 'w, 's> {
    #[deref]
    sources: &'a SheetSources<'w, 's>,
    gear: Vec<(Entity, Slot, Gear)>,
}

impl SheetMaker<'_, '_, '_> {
    /// Copies a fighter's equipment, and returns what its hands hold.
    pub fn gather(&mut self, fighter: &AuthoredItem) -> Hands {
        let mut hands = Hands::default();
        self.gear.clear();
        self.gear.reserve(fighter.equipment.map_or(0, Equipment::len));
        for entity in fighter.equipment.into_iter().flat_map(Equipment::iter) {
            let Ok(parts) = self.sources.items.get(entity) else { continue };
            let slot = parts.equipped.slot();
            if let Some(&limb) = Limb::HUMANOID.iter().find(|limb| limb.hand() == slot) {
                hands.0[limb] = Some(entity);
            }
            let effects = self.followed(parts.effects, &[]).map(Cow::into_owned);
            let (.., gear) = self.gear.push_mut((entity, slot, Gear::default()));
            (gear.item, gear.weapon) = (parts.item.clone(), parts.weapon.cloned());
            (gear.armour, gear.resistances) = (parts.armour.cloned(), parts.resistances.cloned());
            gear.effects = effects;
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
        self.derive(self.inputs(own, training, extra), CombatSheet::new)
    }

    /// The items last gathered, each with its slot.
    pub fn slots(&self) -> impl Iterator<Item = (Entity, Slot, &Gear)> {
        self.gear.iter().map(|(item, slot, gear)| (*item, *slot, gear))
    }

    pub fn derive<T>(&self, inputs: SheetInputs, make: fn(&MeleeRules, &SheetInputs) -> T) -> T {
        let followed = self.followed(inputs.effects, &inputs.worn_effects(&self.rules));
        let mut inputs = inputs;
        inputs.effects = followed.as_deref();
        make(&self.rules, &inputs)
    }

    /// `effects` as the next tick will leave them, so that a ring counts in a pause too.
    fn followed<'e>(
        &self,
        effects: Option<&'e Effects>,
        worn: &[Name],
    ) -> Option<Cow<'e, Effects>> {
        if effects.map_or(worn.is_empty(), |it| it.are_in_line(worn, &self.definitions)) {
            return effects.map(Cow::Borrowed);
        }
        let mut effects = effects.cloned().unwrap_or_default();
        // The length of a turn times only harm and healing, which no sheet shows.
        Bearer::new(&mut effects, &self.definitions, &default(), &mut Vec::new()).follow(worn);
        Some(Cow::Owned(effects))
    }

    pub fn inputs<'a>(
        &'a self,
        own: &'a AuthoredItem,
        training: Option<&'a Training>,
        extra: u32,
    ) -> SheetInputs<'a> {
        let mut inputs = SheetInputs::new(own.arms, own.attributes, own.body, own.skills);
        (inputs.training, inputs.wounds) = (training, own.wounds);
        (inputs.resistances, inputs.effects) = (own.resistances, own.effects);
        inputs.definitions = Some(&self.definitions);
        let coin_weight = self.aftermath_rules.coin_weight;
        let carried = own.inventory.map_or(0, |inventory| inventory.weight(coin_weight));
        inputs.load = carried.saturating_add(extra.into());
        for (_, slot, gear) in self.gear.iter() {
            inputs.equip(*slot, gear);
        }
        inputs
    }
}

/// Tells which effects a fighter's items give it.
#[derive(SystemParam)]
pub(crate) struct WornEffects<'w, 's> {
    fighters: Query<'w, 's, Authored>,
    sources: SheetSources<'w, 's>,
}

impl WornEffects<'_, '_> {
    pub fn worn_by(&self, fighter: Entity) -> Vec<Name> {
        let Ok(own) = self.fighters.get(fighter) else { return Vec::new() };
        let mut maker = self.sources.maker();
        maker.gather(&own);
        maker.inputs(&own, None, 0).worn_effects(&maker.rules)
    }
}
