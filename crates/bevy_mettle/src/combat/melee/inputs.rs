//! Gathering what a fighter's sheet is made from.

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
        Armour, Arms, Attributes, Body, Item, MeleeRules, SheetInputs, Skills, Training, Weapon,
    },
    names::Name,
    plumbing::{Bearer, GearView},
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
pub(super) struct ItemParts {
    item: &'static Item,
    weapon: Option<&'static Weapon>,
    armour: Option<&'static Armour>,
    resistances: Option<&'static Resistances>,
    effects: Option<&'static Effects>,
}

impl<'w> ItemPartsItem<'w, '_> {
    pub fn view(&self) -> GearView<'w> {
        let Self { item, weapon, armour, resistances, effects } = *self;
        GearView { item, weapon, armour, resistances, effects }
    }
}

/// What sheets are made from, beside the fighters themselves.
#[derive(SystemParam)]
pub(super) struct SheetSources<'w, 's> {
    pub rules: Res<'w, MeleeRules>,
    aftermath_rules: Res<'w, AftermathRules>,
    definitions: Res<'w, Definitions>,
    items: Query<'w, 's, (Entity, &'static EquippedBy, ItemParts)>,
    entities: &'w Entities,
}

impl SheetSources<'_, '_> {
    /// Each item that a fighter holds or wears.
    pub fn equipped<'a, 'w: 'a>(
        &'a self,
        fighter: &AuthoredItem<'w, '_>,
    ) -> impl Iterator<Item = (Entity, Slot, GearView<'a>)> {
        let items = fighter.equipment.map_or(&[][..], |it| it.collection());
        let found = items.iter().filter_map(|&item| self.items.get(item).ok());
        found.map(|(item, equipped, parts)| (item, equipped.slot(), parts.view()))
    }

    /// All that a fighter's sheet is made from but its training. It carries `extra` grams beside its
    /// inventory. What its hands hold goes into `hands`.
    #[inline]
    pub fn gather<'a, 'w: 'a>(
        &'a self,
        own: &AuthoredItem<'w, '_>,
        extra: u32,
        hands: &mut Hands,
    ) -> SheetInputs<'a> {
        let mut inputs = SheetInputs::new(own.arms, own.attributes, own.body, own.skills);
        (inputs.resistances, inputs.effects) = (own.resistances, own.effects);
        (inputs.wounds, inputs.definitions) = (own.wounds, Some(&*self.definitions));
        let coin_weight = self.aftermath_rules.coin_weight;
        let carried = own.inventory.map_or(0, |inventory| inventory.weight(coin_weight));
        inputs.load = carried.saturating_add(extra.into());
        for (item, slot, gear) in self.equipped(own) {
            if let Some(&limb) = Limb::HUMANOID.iter().find(|limb| limb.hand() == slot) {
                hands.0[limb] = Some(item);
            }
            inputs.equip_view(slot, gear);
        }
        inputs
    }

    /// Moves skill between `training` and `skills` for the items that are now in `hands`.
    pub fn follow(&self, hands: &Hands, skills: &mut ItemSkills, training: &mut Training) {
        skills.follow(hands, training, |item| self.entities.contains_spawned(item));
    }

    /// Has `make` derive something from `inputs`, with their effects as the next tick will leave them,
    /// so that a ring counts in a pause too.
    pub fn derive<T>(
        &self,
        inputs: &SheetInputs,
        make: impl FnOnce(&MeleeRules, &SheetInputs) -> T,
    ) -> T {
        let own = self.followed(inputs.effects, &inputs.worn_effects(&self.rules));
        let mut of_items = Vec::new();
        for &slot in Slot::ALL {
            if let Some(gear) = inputs.in_slot(slot).filter(|gear| gear.effects.is_some()) {
                of_items.extend(self.followed(gear.effects, &[]).map(|it| (slot, gear, it)));
            }
        }
        if own.is_none() && of_items.is_empty() {
            return make(&self.rules, inputs);
        }
        let mut inputs = *inputs;
        inputs.effects = own.as_ref().or(inputs.effects);
        for (slot, gear, effects) in &of_items {
            inputs.equip_view(*slot, GearView { effects: Some(effects), ..**gear });
        }
        make(&self.rules, &inputs)
    }

    /// What the next tick will make of `effects`, unless it will leave them as they are.
    fn followed(&self, effects: Option<&Effects>, worn: &[Name]) -> Option<Effects> {
        if effects.map_or(worn.is_empty(), |it| it.are_in_line(worn, &self.definitions)) {
            return None;
        }
        let mut effects = effects.cloned().unwrap_or_default();
        // The length of a turn times only harm and healing, which no sheet shows.
        Bearer::new(&mut effects, &self.definitions, &default(), &mut Vec::new()).follow(worn);
        Some(effects)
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
        self.sources.gather(&own, 0, &mut default()).worn_effects(&self.sources.rules)
    }
}
