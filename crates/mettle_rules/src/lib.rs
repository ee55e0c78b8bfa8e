//! The rules of `bevy_mettle` as plain functions and data: IVAN's melee, Mazeworld's Pain, and
//! falls against a Quen shield. The plugin, its inspector and the balance tool all call these.
//!
//! | To | Call |
//! |---|---|
//! | derive a fighter's values | [`melee::CombatSheet::new`] |
//! | know the odds of an attack | [`odds::AttackOdds::new`] |
//! | simulate a fight | [`duel::Duel`], [`duel::GroupFight`] |
//! | define a kind of body | [`definitions::Definitions::define_body`] |
//! | follow a fall | [`falls::Fall::advance`] |
//!
//! No function panics on any input. Results are finite once the inputs are within their ranges,
//! which [`Tunable::repair`](tunable::Tunable::repair) sees to.

// The floors, from the lowest. Each imports only from those above it in this list.
#[macro_use]
mod base;

mod authored;

mod sheet;

mod life;

mod combat;

mod analysis;

#[cfg(feature = "files")]
pub mod files;

/// Moves, poise, missiles and blasts.
pub mod action {
    pub use crate::{
        authored::{
            BlastKind, Bonus, Charge, Deed, MissileKind, Move, MoveSeconds, Moves, Phase, When,
        },
        combat::{Cooldowns, Poise, Progress, Stagger, SwingShape},
    };
}

/// Sides, and what they think of one another.
pub mod aftermath {
    pub use crate::authored::{AftermathRules, Attitude, Faction, Standings};
}

/// The names of parts, limbs and slots.
pub mod anatomy {
    pub use crate::base::{BodyPart, Limb, PerLimb, Slot};
}

/// Types of damage, and resistances to them.
pub mod damage {
    pub use crate::authored::{DamageType, Resistances};
}

/// All that a game defines by name.
pub mod definitions {
    pub use crate::authored::{Conflict, DefinitionFault, Definitions};
}

/// Where the rules get their random numbers.
pub mod dice {
    pub use crate::base::{Dice, Generator, Roll, WorldSeed};
}

/// Whole fighters as plain data, and simulated fights between them.
pub mod duel {
    pub use crate::{
        analysis::{Duel, Ending, GroupAttack, GroupEvent, GroupFight, GroupResult, Side},
        combat::{Equipped, FighterSpec, RuleSet},
    };
}

/// Potions, rings, oils, poison, regeneration, curses and stuns, as one concept.
pub mod effects {
    pub use crate::{
        authored::{
            Actor, Effect, EffectStatus, Effects, Factors, Harming, Healing, Imposed, Sums,
        },
        combat::{EffectEnd, EffectEvent},
    };
}

/// How high a fall was, and what it costs.
pub mod falls {
    pub use crate::{
        authored::Landing,
        life::{
            Fall, FallCost, FallMeasure, FallRules, FallSample, FallTier, Footing, Heights, Hover,
            Overlap, Surface, Touchdown,
        },
    };
}

/// How much a harm is, and what it did.
pub mod harm {
    pub use crate::{
        authored::Wounds,
        life::{Amount, DeathCause, LimbChange, PartHealth, Settled, Wounded},
    };
}

/// Health.
pub mod health {
    pub use crate::life::Health;
}

/// Money, valuables and medicine.
pub mod inventory {
    pub use crate::life::{Doses, Inventory, Loot, Valuable};
}

/// IVAN's melee: what a fighter's arms, items and burden come to, and how a strike ends.
pub mod melee {
    pub use crate::{
        authored::{
            Arm, Armour, ArmouryKind, Arms, Attributes, BlockCost, Body, BodyRules, Bound, Burden,
            BurdenLevel, BurdenRules, BurdenState, Coverage, DodgeRules, Enchanting, GameComponent,
            Gear, Item, ItemRules, LimbState, MeleeRules, NaturalRules, PartChoice, PartRules,
            Pooling, Preset, SecondWeapon, SkillRules, Skills, SpeedRules, StaminaRules,
            StrikeRules, Style, StyleRules, Trained, Training, TrainingRules, UnarmedRules,
            WalkingRules, Weapon, WeaponClass, WieldingRules, WoundRules,
        },
        combat::{
            AttackCost, AttackOptions, Block, Conditions, Decision, Fighter, FighterView, Guard,
            Outcome, OwnValues, Readiness, Stamina, Stance, Strike, Vigour,
        },
        sheet::{
            ArmSheet, BodySheet, CombatSheet, Grip, HeldSheet, NaturalSheet, PartSheet, SheetInputs,
        },
    };
}

/// The names of things that are defined as data.
pub mod names {
    pub use crate::base::{Name, NameList};
}

/// The exact odds of a strike and of a whole attack. They add up every face of every die, through
/// the formulas that the rolls use.
///
/// ```
/// use mettle_rules::{anatomy::Limb, melee::*, odds::StrikeOdds};
///
/// let rules = MeleeRules::default();
/// let (arms, attributes, body, skills) = Default::default();
/// let sheet = CombatSheet::new(&rules, &SheetInputs::new(&arms, &attributes, &body, &skills));
/// let human = FighterView::new(&sheet, Fighter::default(), Stamina::default(), Stance::default());
///
/// let options = AttackOptions::default();
/// let punch = StrikeOdds::new(&rules, &options, Some(Limb::RIGHT_ARM), Some(&human), &human);
/// assert_eq!(format!("{:.0}% dodged", 100.0 * punch.dodged), "26% dodged");
/// assert_eq!(punch.max_damage(), 4);
/// ```
pub mod odds {
    pub use crate::analysis::{AttackOdds, DamageRun, StrikeOdds, Sufferer};
}

/// Mazeworld's Pain: stages, thresholds, healing, modifiers and medicine.
pub mod pain {
    pub use crate::{
        authored::{ArmourClass, Modifier},
        life::{
            Bill, ClassFactors, Consciousness, Fatigue, Medicine, Nutrition, Pain, PainChange,
            PainRules, PainStage, PartFactors, Thresholds,
        },
    };
}

/// Body plans: which parts a creature has, what covers them, and what it bites and claws with.
///
/// ```
/// use mettle_rules::{definitions::Definitions, plan::*};
///
/// let scorpion = BodyPlan::default()
///     .with_part(PartPlan::new("body", Role::Vital, 60.0))
///     .with_part(PartPlan::new("leg", Role::Leg, 3.0).times(8))
///     .with_part(PartPlan::new("tail", Role::Other, 16.0))
///     .with_weapon("sting", NaturalWeapon::new(Style::Bite, 400).on("tail"));
/// Definitions::default().define_body("scorpion", scorpion)?;
/// # Ok::<(), PlanFault>(())
/// ```
pub mod plan {
    pub use crate::authored::{BodyPlan, NaturalWeapon, PartPlan, PlanFault, Role, Style};
}

/// The shield that takes harm before Health does.
pub mod quen {
    pub use crate::life::{Quen, QuenRules, ShieldHit};
}

/// How turns map to seconds, and how far a swing reaches.
pub mod real_time {
    pub use crate::authored::RealTimeRules;
}

/// Why a request was not carried out.
pub mod refusal {
    pub use crate::base::Refusal;
}

/// Fighters who fight by themselves.
pub mod tactics {
    pub use crate::{
        authored::{Prowess, Tactics, TacticsRules},
        combat::{Choice, Why},
    };
}

/// Fields with a default, a range and a unit.
pub mod tunable {
    pub use crate::base::{Choice, FieldInfo, Number, Repair, Tunable, Value};
}

/// What the plugin and the tool need beyond the API. It changes in any release.
#[doc(hidden)]
pub mod plumbing {
    #[cfg(feature = "files")]
    pub use crate::files::plumbing::*;
    pub use crate::{
        analysis::{Lint, MovePicker},
        authored::{Defined, DefinitionChanges, GearView},
        base::{Figure, Line, Shapes, Store, Subject, short},
        combat::{
            Ask, Aspect, Bearer, BlastHit, Combatant, Course, ENTRIES, Entry, Foe, Gait,
            GuardTimer, Hold, Mind, Moment, Mover, Neighbour, Outlook, Pace, Prop, Resting, Shock,
            Sighting, Situation, Standing, Surroundings, SwingOrder, Threat, Timeline, TurnSpan,
            Visitor, Wish, bearing, end_turn, resolve_attack, visit_creature, visit_item,
        },
        life::{
            Restored, Shielded, Victim, Ward, Wound, is_dead, meet_defences, meet_shield, wound,
        },
    };
}
