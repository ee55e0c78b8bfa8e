//! Reading the two sides of an attack, and writing back what it changed.

use std::panic::Location;

use bevy::{
    ecs::{
        change_detection::{ContiguousMut, Tick},
        entity::Entities,
        query::QueryData,
    },
    prelude::*,
};
use mettle_rules::{
    dice::Dice,
    melee::{CombatSheet, Fighter, Stamina, Stance, Training},
    plumbing::Combatant,
};

use super::{
    inputs::Hands,
    stances::{Standing, StandingItem},
};
use crate::base::prefetch_row;

/// All of a fighter that an attack touches.
#[derive(QueryData)]
#[query_data(mutable, contiguous(mutable))]
pub(super) struct Parts {
    entity: Entity,
    sheet: &'static CombatSheet,
    hands: &'static Hands,
    standing: Standing,
    dice: &'static mut Dice,
    fighter: &'static mut Fighter,
    stamina: &'static mut Stamina,
    training: Option<&'static mut Training>,
}

/// What an attack only looks at in one of its sides.
pub(super) struct Side<'a, 's> {
    pub sheet: &'a CombatSheet,
    pub hands: &'a Hands,
    pub standing: StandingItem<'a, 's>,
    pub dice: &'a Dice,
}

/// A copy of what an attack changes in either side.
#[derive(Default)]
pub(super) struct Live {
    fighter: Fighter,
    stamina: Stamina,
    training: Option<Training>,
}

impl Live {
    #[inline(always)]
    fn copy(&mut self, &fighter: &Fighter, &stamina: &Stamina, training: Option<&Training>) {
        (self.fighter, self.stamina) = (fighter, stamina);
        if let Some(training) = training {
            self.training = Some(training.clone());
        }
    }

    #[inline(always)]
    pub fn combatant<'a>(&'a mut self, sheet: &'a CombatSheet, stance: Stance) -> Combatant<'a> {
        let mut combatant = Combatant::new(sheet, &mut self.fighter, &mut self.stamina, stance);
        combatant.training = self.training.as_mut();
        combatant
    }
}

/// Where the fighters are kept.
pub(super) trait Sides<'s> {
    /// Where one fighter is.
    type Seat: Copy;

    fn find(&self, fighter: Entity) -> Option<Self::Seat>;

    /// Copies the rest of the fighter into `live`.
    fn read(&self, seat: Self::Seat, live: &mut Live) -> Option<Side<'_, 's>>;

    /// Stores `live`, with the `dice` if it rolled, and says when its training had last changed.
    fn write(&mut self, seat: Self::Seat, live: &Live, dice: Option<&Dice>) -> Option<Tick>;

    /// Has a fighter fetched from memory, without waiting for it.
    fn prefetch(&self, _seat: Self::Seat) {}
}

/// For a game with a sparse disabling component, whose tables hold fighters that must be left out.
impl<'s> Sides<'s> for Query<'_, 's, Parts> {
    type Seat = Entity;

    fn find(&self, fighter: Entity) -> Option<Entity> {
        self.contains(fighter).then_some(fighter)
    }

    fn read(&self, fighter: Entity, live: &mut Live) -> Option<Side<'_, 's>> {
        let PartsReadOnlyItem { sheet, hands, standing, dice, fighter, stamina, training, .. } =
            self.get(fighter).ok()?;
        live.copy(fighter, stamina, training);
        Some(Side { sheet, hands, standing, dice })
    }

    fn write(&mut self, fighter: Entity, live: &Live, dice: Option<&Dice>) -> Option<Tick> {
        let mut own = self.get_mut(fighter).ok()?;
        own.fighter.set_if_neq(live.fighter);
        own.stamina.set_if_neq(live.stamina);
        dice.inspect(|dice| own.dice.clone_from(dice));
        let (mut training, learned) = own.training.zip(live.training.clone())?;
        let last_changed = training.last_changed();
        *training = learned;
        Some(last_changed)
    }
}

/// The fighters' tables, opened once for a tick. A query finds each column anew at each look-up,
/// which would be a sixth of a strike's cost.
pub(super) struct Tables<'a, 'w, 's> {
    entities: &'a Entities,
    tables: &'a mut [PartsContiguousItem<'w, 's>],
    /// By the id of a table, its position in `tables`.
    positions: &'a [Option<usize>],
}

impl<'a, 'w, 's> Tables<'a, 'w, 's> {
    /// `positions` is room to work in.
    pub fn new(
        tables: &'a mut [PartsContiguousItem<'w, 's>],
        entities: &'a Entities,
        positions: &'a mut Vec<Option<usize>>,
    ) -> Self {
        positions.clear();
        for (position, table) in tables.iter().enumerate() {
            let first = table.entity.first().and_then(|&it| entities.get_spawned(it).ok());
            let Some(id) = first.map(|location| location.table_id.as_usize()) else { continue };
            positions.resize(positions.len().max(id + 1), None);
            positions[id] = Some(position);
        }
        Self { entities, tables, positions }
    }
}

impl<'s> Sides<'s> for Tables<'_, '_, 's> {
    /// The position of its table, and its row.
    type Seat = (usize, usize);

    #[inline(always)]
    fn find(&self, fighter: Entity) -> Option<Self::Seat> {
        let location = self.entities.get_spawned(fighter).ok()?;
        let position = self.positions.get(location.table_id.as_usize()).copied().flatten()?;
        Some((position, location.table_row.index()))
    }

    #[inline(always)]
    fn read(&self, (position, row): Self::Seat, live: &mut Live) -> Option<Side<'_, 's>> {
        let table = &self.tables[position];
        let training = table.training.as_ref().map(|column| &column[row]);
        live.copy(&table.fighter[row], &table.stamina[row], training);
        Some(Side {
            sheet: &table.sheet[row],
            hands: &table.hands[row],
            standing: table.standing.row(row),
            dice: &table.dice[row],
        })
    }

    #[inline(always)]
    fn write(&mut self, seat: Self::Seat, live: &Live, dice: Option<&Dice>) -> Option<Tick> {
        let (table, row) = (&mut self.tables[seat.0], seat.1);
        if table.fighter[row] != live.fighter {
            set(&mut table.fighter, row, &live.fighter);
        }
        if table.stamina[row] != live.stamina {
            set(&mut table.stamina, row, &live.stamina);
        }
        dice.inspect(|dice| _ = set(&mut table.dice, row, dice));
        Some(set(table.training.as_mut()?, row, live.training.as_ref()?))
    }

    #[inline(always)]
    fn prefetch(&self, (position, row): Self::Seat) {
        let table = &self.tables[position];
        prefetch_row(table.sheet, row);
        prefetch_row(table.hands, row);
        prefetch_row(&table.fighter, row);
        prefetch_row(&table.stamina, row);
        table.standing.prefetch(row);
        if let Some(training) = &table.training {
            prefetch_row(training, row);
            prefetch_row(training.changed_ticks_slice(), row);
        }
    }
}

/// Writes one row and marks it as `Mut` would. Returns when it had last changed.
#[inline(always)]
fn set<T: Clone>(column: &mut ContiguousMut<T>, row: usize, value: &T) -> Tick {
    let now = column.this_run_tick();
    column.bypass_change_detection()[row] = value.clone();
    column.changed_by_ticks_slice_mut().map(|callers| callers[row] = Location::caller());
    std::mem::replace(&mut column.changed_ticks_slice_mut()[row], now)
}
