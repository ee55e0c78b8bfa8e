//! Keeping each fighter's sheet in step with what it is made from.

use bevy::{
    ecs::{
        entity::{EntityMapper, MapEntities},
        query::QueryData,
        system::SystemParam,
    },
    prelude::*,
};
use mettle_rules::{
    anatomy::PerLimb,
    melee::{Gear, SheetInputs},
};
use serde::{Deserialize, Serialize};

use crate::{
    checks::{Touched, Warnings},
    prelude::*,
};

/// What a fighter has learned of single items. The plugin adds it to each fighter with `Training`,
/// which holds the hits of the items in hand; this holds those of items put away.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[component(map_entities)]
#[type_path = "bevy_mettle"]
#[serde(default)]
pub struct ItemSkills {
    in_hand: [Option<Entity>; 2],
    put_away: Vec<(Entity, u32)>,
}

impl MapEntities for ItemSkills {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.in_hand.map_entities(mapper);
        self.put_away.iter_mut().for_each(|(item, _)| item.map_entities(mapper));
    }
}

impl ItemSkills {
    fn new(hands: &PerLimb<Option<Entity>>) -> Self {
        Self { in_hand: [hands[Limb::RIGHT_ARM], hands[Limb::LEFT_ARM]], put_away: Vec::new() }
    }

    /// Moves hits between `training` and this store as items leave and enter the hands.
    fn follow(
        &mut self,
        hands: &PerLimb<Option<Entity>>,
        training: &mut Training,
        exists: impl Fn(Entity) -> bool,
    ) {
        let in_hand = Self::new(hands).in_hand;
        for (item, &limb) in self.in_hand.into_iter().zip(Limb::HUMANOID) {
            self.put_away.extend(item.map(|item| (item, training.item_hits(limb))));
        }
        for ((item, before), &limb) in in_hand.into_iter().zip(self.in_hand).zip(Limb::HUMANOID) {
            let known = self.put_away.iter().find(|&&(known, _)| Some(known) == item);
            // Hits that the game gave to an empty hand go to the first item in it.
            let given = if before.is_none() { training.item_hits(limb) } else { 0 };
            training.set_item_hits(limb, known.map_or(given, |&(_, hits)| hits));
        }
        self.put_away
            .retain(|&(item, hits)| hits > 0 && exists(item) && !in_hand.contains(&Some(item)));
        self.in_hand = in_hand;
    }
}

/// The item in each hand, as at the last refresh.
#[derive(Component, Clone, Copy, Default, Deref)]
pub(crate) struct Hands(PerLimb<Option<Entity>>);

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Inputs {
    entity: Entity,
    arms: &'static mut Arms,
    attributes: &'static mut Attributes,
    body: &'static mut Body,
    skills: &'static mut Skills,
    burden: &'static mut Burden,
    training: Option<&'static mut Training>,
    item_skills: Option<&'static mut ItemSkills>,
    inventory: Option<&'static Inventory>,
    equipment: Option<&'static Equipment>,
    fighter: &'static mut Fighter,
    stamina: &'static mut Stamina,
    sheet: &'static mut CombatSheet,
    hands: Option<&'static mut Hands>,
}

type FighterEdited = Or<(
    Changed<Arms>,
    Changed<Attributes>,
    Changed<Body>,
    Changed<Skills>,
    Changed<Burden>,
    Changed<Training>,
    Changed<Inventory>,
)>;
type ItemEdited = Or<(Changed<Item>, Changed<Weapon>, Changed<Armour>)>;
type ItemParts = (
    &'static EquippedBy,
    &'static mut Item,
    Option<&'static mut Weapon>,
    Option<&'static mut Armour>,
);

#[derive(SystemParam)]
pub(super) struct Refresher<'w, 's> {
    rules: Res<'w, MeleeRules>,
    aftermath_rules: Res<'w, AftermathRules>,
    items: ParamSet<
        'w,
        's,
        (Query<'w, 's, ItemParts>, Query<'w, 's, &'static EquippedBy, ItemEdited>),
    >,
    existing_items: Query<'w, 's, (), With<Item>>,
    gear: Local<'s, Vec<(Slot, Gear)>>,
    warnings: Warnings<'w, 's>,
    commands: Commands<'w, 's>,
}

pub(super) fn refresh_sheets(
    scan: Res<EditScan>,
    touched: Res<Touched>,
    mut fighters: ParamSet<(Query<Inputs>, Query<Entity, (With<Fighter>, FighterEdited)>)>,
    mut refresher: Refresher,
    mut stale: Local<Vec<Entity>>,
) {
    if refresher.rules.is_changed() || refresher.aftermath_rules.is_changed() {
        fighters.p0().iter_mut().for_each(|fighter| refresher.refresh(fighter));
        return;
    }
    stale.clone_from(&touched.due);
    if *scan == EditScan::On {
        fighters.p1().iter().for_each(|fighter| stale.push(fighter));
        refresher.items.p1().iter().for_each(|item| stale.push(item.owner()));
        stale.sort_unstable();
        stale.dedup();
    }
    let mut fighters = fighters.p0();
    let mut stale = fighters.iter_many_mut(&*stale);
    while let Some(fighter) = stale.fetch_next() {
        refresher.refresh(fighter);
    }
}

impl Refresher<'_, '_> {
    fn refresh(&mut self, mut own: InputsItem) {
        let entity = own.entity;
        self.warnings.check(entity, &mut own.arms);
        self.warnings.check(entity, &mut own.attributes);
        self.warnings.check(entity, &mut own.body);
        self.warnings.check(entity, &mut own.skills);
        self.warnings.check(entity, &mut own.burden);
        let hands = self.gather_gear(own.equipment);
        match &mut own.hands {
            Some(known) => known.0 = hands,
            None => _ = self.commands.entity(entity).try_insert(Hands(hands)),
        }
        if let Some(training) = &mut own.training {
            self.warnings.check(entity, training);
            match &mut own.item_skills {
                Some(skills) if skills.in_hand == ItemSkills::new(&hands).in_hand => {}
                Some(skills) => {
                    skills.follow(&hands, training, |item| self.existing_items.contains(item))
                }
                None => _ = self.commands.entity(entity).try_insert(ItemSkills::new(&hands)),
            }
        }

        let mut inputs = SheetInputs::new(&own.arms, &own.attributes, &own.body, &own.skills);
        inputs.training = own.training.as_deref();
        let carried =
            own.inventory.map_or(0, |inventory| inventory.weight(self.aftermath_rules.coin_weight));
        inputs.load = carried.saturating_add(own.burden.extra.into());
        for (slot, gear) in self.gear.iter() {
            inputs.equip(*slot, gear);
        }
        let sheet = CombatSheet::new(&self.rules, &inputs);

        for (limb, arm) in sheet.arms.iter().filter(|(_, arm)| arm.damage < 0.0) {
            let text = format_args!(
                "a curse brings its {limb}'s damage to {}, so that arm will not strike",
                arm.damage
            );
            self.warnings.once(entity, limb.name(), text);
        }
        let mut stamina = *own.stamina;
        sheet.apply_to(
            own.fighter.bypass_change_detection(),
            &mut stamina,
            own.burden.bypass_change_detection(),
        );
        own.stamina.set_if_neq(stamina);
        own.sheet.set_if_neq(sheet);
    }

    /// Copies the equipment into `self.gear`, and returns what the hands hold.
    fn gather_gear(&mut self, equipment: Option<&Equipment>) -> PerLimb<Option<Entity>> {
        let mut hands = PerLimb::default();
        let mut items = self.items.p0();
        self.gear.clear();
        for entity in equipment.into_iter().flat_map(Equipment::iter) {
            let Ok((equipped, mut item, weapon, armour)) = items.get_mut(entity) else { continue };
            let mut gear = Gear::default();
            self.warnings.check(entity, &mut item);
            gear.item = item.clone();
            gear.weapon = weapon.map(|mut weapon| {
                self.warnings.check(entity, &mut weapon);
                weapon.clone()
            });
            gear.armour = armour.map(|mut armour| {
                self.warnings.check(entity, &mut armour);
                armour.clone()
            });
            if let Some(&limb) = Limb::HUMANOID.iter().find(|limb| limb.hand() == equipped.slot()) {
                hands[limb] = Some(entity);
                if gear.item.enchantment < 0
                    && !gear.is_shield()
                    && gear.base_damage(&self.rules.items) <= 0.0
                {
                    let text = format_args!(
                        "an enchantment of {} leaves this weapon no damage",
                        gear.item.enchantment
                    );
                    self.warnings.once(entity, "curse", text);
                }
            }
            self.gear.push((equipped.slot(), gear));
        }
        hands
    }
}
