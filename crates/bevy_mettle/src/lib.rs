#![doc = include_str!("../GUIDE.md")]
// Each engine calls only a part of the far side of the seam to physics.
#![cfg_attr(not(all(feature = "rapier3d", feature = "avian3d")), allow(dead_code))]

pub mod action;
pub mod aftermath;
#[cfg(feature = "assets")]
pub mod assets;
#[cfg(feature = "avian3d")]
mod avian;
pub mod cues;
mod edits;
pub mod effects;
mod equipment;
pub mod falls;
#[cfg(feature = "fx")]
pub mod fx;
#[cfg(feature = "ggrs")]
pub mod ggrs;
pub mod harm;
#[cfg(feature = "inspector")]
pub mod inspector;
pub mod inventory;
mod making;
#[cfg(any(feature = "ggrs", feature = "replicon"))]
mod markers;
pub mod melee;
mod mirror;
mod origin;
mod outcomes;
pub mod pain;
mod places;
mod plugins;
mod poise;
mod prefetch;
mod pushes;
pub mod ranged;
#[cfg(feature = "rapier3d")]
mod rapier;
#[cfg(feature = "replicon")]
pub mod replicon;
pub mod requests;
mod rule_set;
pub mod schedule;
mod space;
pub mod state;
pub mod swing;
mod targeting;
pub mod turn;
mod warnings;

/// The rules as plain functions and data, which the plugin's components and resources are made of.
pub use mettle_rules as rules;
pub use plugins::{MettleCorePlugin, MettlePlugins};

/// What most games need: `use bevy_mettle::prelude::*;`.
pub mod prelude {
    pub use mettle_rules::{
        aftermath::{AftermathRules, Faction, Standings},
        anatomy::{BodyPart, Limb, Slot},
        dice::{Dice, WorldSeed},
        falls::{FallMeasure, FallRules, FallTier, Landing, Surface},
        harm::{Amount, DeathCause},
        health::Health,
        inventory::{Inventory, Valuable},
        melee::{
            Arm, Armour, Arms, Attributes, Body, Burden, BurdenState, CombatSheet, Conditions,
            Decision, Fighter, Guard, Item, LimbState, MeleeRules, Outcome, Skills, Stamina,
            Training, Weapon, WeaponClass,
        },
        pain::{ArmourClass, Fatigue, Medicine, Modifier, Nutrition, Pain, PainRules, PainStage},
        quen::{Quen, QuenRules},
        real_time::RealTimeRules,
        refusal::Refusal,
        tunable::Tunable as _,
    };

    #[cfg(feature = "assets")]
    pub use crate::assets::{FighterFrom, ItemFrom, MettleAssetsPlugin, MettleFile, RulesFrom};
    #[cfg(feature = "fx")]
    pub use crate::fx::MettleFxPlugin;
    #[cfg(feature = "inspector")]
    pub use crate::inspector::MettleInspectorPlugin;
    pub use crate::{
        MettlePlugins,
        aftermath::{
            Defeated, Executed, Executing, Fight, FightEnded, Looted, Looter, Rescued,
            Undefeatable, WantedDead, WasDefeated,
        },
        cues::{Cue, SoundCue, VfxCue},
        equipment,
        falls::{Cushion, FallForecast, FallImmune, FallTracker, Hover, Landed, OwnFallRules},
        harm::{Dead, Died, Harm, HarmKind, Harmed, Heal, Healed, PendingHarm, Revive, Revived},
        inventory::{UseDose, VisitHospital},
        melee::{
            Attack, CannotSee, Equipment, EquippedBy, ItemDamaged, Odds, PendingAttacks, Struck,
        },
        pain::{Asleep, BlackedOut, ModifyPain, PainStageChanged, Treat, Treated, Woke},
        requests::Refused,
        schedule::{EditScan, MettleSystems, Refresh},
        swing::{Swing, SwingSignal, Swinging, Swung},
        turn::{EndTurn, TurnClock},
    };
}
