#![doc = include_str!("../GUIDE.md")]
//!
//! ## A map of the types
//!
//! Add [`MettlePlugins`] to the app, and import [`prelude`] and [`action`].
//!
//! ### Fighters
//!
//! - A [`Fighter`](prelude::Fighter) is built from [`Arms`](prelude::Arms),
//!   [`Attributes`](prelude::Attributes), a [`Body`](prelude::Body) and
//!   [`Skills`](prelude::Skills). [`BuiltIn`](action::BuiltIn) spawns a ready-made one.
//! - An [`Item`](prelude::Item) can be a [`Weapon`](prelude::Weapon) or
//!   [`Armour`](prelude::Armour). [`EquippedBy`](melee::EquippedBy) puts the item in a
//!   [`Slot`](prelude::Slot), and the owner's [`Equipment`](melee::Equipment) lists it.
//! - The [`CombatSheet`](prelude::CombatSheet) holds the values derived from all of those, and
//!   [`Odds`](melee::Odds) compares two fighters.
//! - [`Tactics`](tactics::Tactics) pick a foe by [`Faction`](prelude::Faction), attack with the
//!   fighter's [`Moves`](action::Moves), and walk by writing [`Steering`](tactics::Steering).
//!
//! ### From a request to its outcomes
//!
//! 1. A [`Swing`](swing::Swing) starts a [`Move`](action::Move). The fighter is
//!    [`Swinging`](swing::Swinging) until the move ends, and [`Swung`](swing::Swung) reports that
//!    the move has landed.
//! 2. The move finds targets with an arc, a [`Blade`](swing::Blade) or a
//!    [`Missile`](ranged::Missile), and makes an [`Attack`](melee::Attack) on each.
//! 3. The target's [`Guard`](prelude::Guard) decides whether it dodges, blocks or parries. Armour
//!    and [`Resistances`](action::Resistances) reduce the damage. [`Struck`](melee::Struck) reports
//!    the strike.
//! 4. The remaining damage becomes a [`Harm`](harm::Harm). So does a [`Blast`](ranged::Blast), a
//!    harmful [`Effect`](effects::Effect), and a fall that a [`FallTracker`](falls::FallTracker)
//!    measures.
//! 5. [`Quen`](prelude::Quen) absorbs what it can. The rest reaches [`Health`](prelude::Health),
//!    [`Pain`](prelude::Pain), [`Wounds`](action::Wounds) and [`Poise`](action::Poise).
//! 6. [`Harmed`](harm::Harmed) reports the result, which can lead to
//!    [`WasStaggered`](action::WasStaggered), [`BlackedOut`](pain::BlackedOut) or
//!    [`Died`](harm::Died). [`Heal`](harm::Heal) and [`Revive`](harm::Revive) undo the harm.
//!
//! A request that the rules turn down writes [`Refused`](requests::Refused), with a
//! [`Refusal`](prelude::Refusal). For sounds and visuals, read each [`Cue`](cues::Cue) from
//! [`SoundCue`](cues::SoundCue) and [`VfxCue`](cues::VfxCue).
//!
//! ### Rules, time and state
//!
//! - [`Preset`](action::Preset) sets all the rules at once: [`MeleeRules`](prelude::MeleeRules),
//!   [`RealTimeRules`](prelude::RealTimeRules), [`PainRules`](prelude::PainRules),
//!   [`FallRules`](prelude::FallRules), [`QuenRules`](prelude::QuenRules) and
//!   [`AftermathRules`](prelude::AftermathRules).
//! - [`Definitions`](action::Definitions) holds moves, effects, missiles, blasts and body plans by
//!   name.
//! - [`MettleSystems`](schedule::MettleSystems) names the stages of a tick. Your systems edit
//!   [`PendingAttacks`](melee::PendingAttacks) and [`PendingHarm`](harm::PendingHarm) there.
//! - The [`TurnClock`](turn::TurnClock) ends turns in real time, and [`EndTurn`](turn::EndTurn)
//!   ends one by hand.
//! - [`WorldSeed`](prelude::WorldSeed) seeds each fighter's [`Dice`](prelude::Dice), and
//!   [`SavedTypes`](state::SavedTypes) lists what a save needs.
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
