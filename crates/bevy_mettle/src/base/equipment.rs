//! The relationship between items and their owner.

use bevy::{
    ecs::{
        entity_disabling::Disabled,
        relationship::RelatedSpawner,
        spawn::{SpawnWith, SpawnableList},
    },
    prelude::*,
};
use mettle_rules::{anatomy::Slot, melee::Item};
use serde::{Deserialize, Serialize};

use super::mirror::Mirror;

/// Puts an item in one of a fighter's slots. Remove it to drop the item, and insert another to move
/// it. An item that was in that slot is unequipped, and not despawned. A `Disabled` item counts for
/// nothing until it is enabled.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn pick_up(commands: &mut Commands, hero: Entity, sword: Entity) {
///     commands.entity(sword).insert(EquippedBy::new(hero, Slot::RIGHT_HAND));
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[relationship(relationship_target = Equipment)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[require(Item)]
#[serde(default)]
pub struct EquippedBy {
    #[relationship]
    #[entities]
    owner: Entity,
    slot: Slot,
}

impl EquippedBy {
    /// In `owner`'s `slot`.
    pub fn new(owner: Entity, slot: Slot) -> Self {
        Self { owner, slot }
    }

    /// Who holds or wears the item.
    pub fn owner(&self) -> Entity {
        self.owner
    }

    /// Where.
    pub fn slot(&self) -> Slot {
        self.slot
    }
}

impl Default for EquippedBy {
    fn default() -> Self {
        Self::new(Entity::PLACEHOLDER, Slot::default())
    }
}

/// The items that a fighter holds and wears, in no particular order. They are despawned with it, so
/// unequip what it should leave behind. Spawn it with [`equipment!`](crate::equipment).
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[relationship_target(relationship = EquippedBy, linked_spawn)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
pub struct Equipment(Vec<Entity>);

impl Equipment {
    /// The item in `slot`, if there is one.
    pub fn in_slot(&self, slot: Slot, items: &Query<&EquippedBy>) -> Option<Entity> {
        self.iter().find(|&item| items.get(item).is_ok_and(|equipped| equipped.slot == slot))
    }
}

/// Spawns items in a fighter's slots, as part of its bundle.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// # let mut world = World::new();
/// let knight = world.spawn((
///     Fighter::default(),
///     equipment![
///         Slot::RIGHT_HAND => Weapon::new(WeaponClass::LargeSwords),
///         Slot::LEFT_HAND => (Weapon::new(WeaponClass::Shields), Item::iron_shield()),
///     ],
/// ));
/// assert_eq!(knight.get::<Equipment>().unwrap().len(), 2);
/// ```
#[macro_export]
macro_rules! equipment {
    ($($slot:expr => $item:expr),* $(,)?) => {
        <$crate::melee::Equipment as ::bevy::ecs::spawn::SpawnRelated>::spawn((
            $($crate::melee::equipped($slot, $item),)*
        ))
    };
}

/// One entry of [`equipment!`](crate::equipment).
pub fn equipped(
    slot: Slot,
    item: impl Bundle,
) -> impl SpawnableList<EquippedBy> + Send + Sync + 'static {
    SpawnWith(move |spawner: &mut RelatedSpawner<EquippedBy>| {
        let place = EquippedBy::new(spawner.target_entity(), slot);
        spawner.world_mut().trigger(Outfitting(place));
        spawner.world_mut().spawn((item, place));
    })
}

/// Triggered before [`equipment!`](crate::equipment) spawns an item in a slot.
#[derive(Event)]
pub(crate) struct Outfitting(pub EquippedBy);

pub(crate) fn clear_the_slot(insert: On<Insert, EquippedBy>, mut commands: Commands) {
    // Later, since in a batch the other items may be about to move too.
    commands.trigger(SlotTaken(insert.entity));
}

#[derive(Event)]
pub(crate) struct SlotTaken(Entity);

pub(crate) fn unequip_the_others(
    taken: On<SlotTaken>,
    items: Query<&EquippedBy, (Allow<Disabled>, Without<Mirror>)>,
    owners: Query<&Equipment, Allow<Disabled>>,
    mut commands: Commands,
) {
    let Ok(newcomer) = items.get(taken.0) else { return };
    let Ok(equipment) = owners.get(newcomer.owner) else { return };
    for item in equipment.iter() {
        if item != taken.0 && items.get(item) == Ok(newcomer) {
            commands.entity(item).try_remove::<EquippedBy>();
        }
    }
}
