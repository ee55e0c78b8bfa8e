//! Keeping a fighter's skill with each item while that is out of its hands.

use bevy::{
    ecs::entity::{EntityMapper, MapEntities},
    prelude::*,
};
use mettle_rules::{
    anatomy::{Limb, PerLimb},
    melee::Training,
};
use serde::{Deserialize, Serialize};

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
    pub(super) fn new(hands: &PerLimb<Option<Entity>>) -> Self {
        Self { in_hand: [hands[Limb::RIGHT_ARM], hands[Limb::LEFT_ARM]], put_away: Vec::new() }
    }

    /// Whether it knows of just these items in hand.
    pub(super) fn has_followed(&self, hands: &PerLimb<Option<Entity>>) -> bool {
        self.in_hand == Self::new(hands).in_hand
    }

    /// Moves hits between `training` and this store as items leave and enter the hands.
    pub(super) fn follow(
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
