#![doc = include_str!("../GUIDE.md")]
// Each engine calls only a part of the far side of the seam to physics.
#![cfg_attr(
    not(all(
        feature = "rapier2d",
        feature = "rapier3d",
        feature = "avian2d",
        feature = "avian3d"
    )),
    allow(dead_code, unused_imports, unused_macros)
)]

// The floors, from the lowest. Each imports only from those above it in this list.
mod base;

mod life;

mod combat;

mod space;

mod physics;

mod addons;

mod plugins;

pub mod action;

#[cfg(feature = "animation")]
pub use addons::animation;
#[cfg(feature = "assets")]
pub use addons::assets;
#[cfg(feature = "sounds")]
pub use addons::fx;
#[cfg(feature = "ggrs")]
pub use addons::ggrs;
#[cfg(feature = "inspector")]
pub use addons::inspector;
#[cfg(feature = "replicon")]
pub use addons::replicon;
pub use addons::state;
pub use base::{cues, requests, schedule};
pub use combat::{aftermath, effects, inventory, melee, pain, turn};
/// The rules as plain functions and data, which the plugin's components and resources are made of.
pub use mettle_rules as rules;
pub use plugins::{MettleCorePlugin, MettlePlugins};
pub use space::{falls, ranged, tactics};

/// The one pipeline for all harm: the game's edits, resistances, Quen, more edits, Health, Pain,
/// wounds to parts, and death.
pub mod harm {
    pub use crate::life::{
        Bypass, Dead, Died, Harm, HarmKind, Harmed, Heal, Healed, LimbChanged, PendingHarm, Revive,
        Revived,
    };
}

/// Moves in real time: each winds up, does what it does, and recovers. A blow finds its targets in an
/// arc or with a blade, and attacks each once.
pub mod swing {
    pub use mettle_rules::action::{Bonus, Charge, Deed, MoveSeconds, Phase, Progress, When};

    pub use crate::{
        combat::{Swing, SwingPlugin, SwingSignal, Swinging, Swung},
        space::{
            Hitbox,
            blades::{Blade, BladePath, OwnHits, Rebounded, SwingHit},
        },
    };
}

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
    #[cfg(feature = "sounds")]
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
