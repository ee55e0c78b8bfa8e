//! The one declaration of a creature's components. It drives validation, files, hot reload, sweeps,
//! the panel, saves and networks, so a new component takes its own file and a line here.

#[macro_use]
mod declare;
mod aspect;
mod sheet;
mod spec;

pub use aspect::{Aspect, Visitor};
pub use spec::Equipped;

use super::{
    cooldowns::Cooldowns,
    melee::{Conditions, Guard, GuardTimer},
    poise::{Poise, Stagger},
};
use crate::{
    authored::{
        Armour, Arms, Attributes, Body, Burden, Effects, Faction, Item, Moves, Resistances, Skills,
        Tactics, Training, Weapon, Wounds,
    },
    base::{Shapes, Store},
    life::{Fatigue, Health, Inventory, Nutrition, Pain, Quen},
};

creature! {
    always {
        /// Both arms.
        arms: Arms,
        /// The other attributes.
        attributes: Attributes,
        /// Its size and shape.
        body: Body,
        /// The starting skill levels.
        skills: Skills,
        /// Weight carried on top of equipment and inventory.
        burden: Burden,
        /// Its Health.
        health: Health,
        /// The moves that its tactics, or a simulated fight, pick from.
        moves: Moves,
    }
    opt_in {
        /// Its Pain, if it feels any.
        pain: Pain,
        /// Its nutrition, if healing costs any.
        nutrition: Nutrition,
        /// Its Fatigue, if healing tires it.
        fatigue: Fatigue,
        /// The shield that it starts with.
        quen: Quen,
        /// What it has learned, if it learns.
        training: Training,
        /// Its money, valuables and medicine.
        inventory: Inventory,
        /// The wounds of its parts, if those can be crippled.
        wounds: Wounds,
        /// What it takes less or more of.
        resistances: Resistances,
        /// The effects that are on it.
        effects: Effects,
        /// Its side.
        faction: Faction,
        /// Its say in dodging and blocking, and its parry.
        guard: Guard,
        /// Its poise, if wounds can stagger it.
        poise: Poise,
        /// How it fights by itself, if it does.
        tactics: Tactics,
    }
    set_in_play { Conditions, GuardTimer, Stagger, Cooldowns }
    of_items { Weapon, Armour, Item }
}

impl Knobs for Faction {}
impl Validate for Faction {}
