//! Why a request was not carried out.

use super::derives::*;

/// Why a request was refused. A refused request costs nothing and changes nothing. The *actor* is
/// the attacker or the medic, and the *target* the one attacked or treated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// An attack on oneself.
    #[error("a fighter cannot attack itself")]
    SelfAttack,
    /// The target does not exist, or is no fighter.
    #[error("the target is gone or is no fighter")]
    TargetNotFighter,
    /// The attacker does not exist or is no fighter, and the attack has no values of its own.
    #[error("the attacker is gone or is no fighter, and the attack brings no values of its own")]
    AttackerNotFighter,
    /// The target is dead.
    #[error("the target is dead")]
    TargetDead,
    /// Only the dead can be revived.
    #[error("the target is not dead")]
    TargetAlive,
    /// The actor is dead.
    #[error("the actor is dead")]
    ActorDead,
    /// The actor is blacked out, asleep, or made helpless by the game.
    #[error("the actor is helpless")]
    ActorHelpless,
    /// The attacker carries too much.
    #[error("the attacker is overloaded")]
    Overloaded,
    /// No arm, or not the named one, can do any damage.
    #[error("no arm is able to strike")]
    NoArmAble,
    /// The action points of the attacker's last attack have not passed yet.
    #[error("the attacker has not finished its last attack")]
    TooSoon,
    /// A network client asked for an attack by a fighter that is not its own.
    #[error("the fighter belongs to someone else")]
    NotYours,
    /// A number in the request is NaN, infinite, or negative where it cannot be.
    #[error("a number in the request is NaN, infinite or negative")]
    SenselessValue,
    /// The target does not exist, or has no `Health`.
    #[error("the target is gone or has no Health")]
    NoHealth,
    /// The target does not exist, or has no `Pain`.
    #[error("the patient is gone or feels no Pain")]
    FeelsNoPain,
    /// The patient's Pain is 0 already.
    #[error("the patient has no Pain to treat")]
    NothingToTreat,
    /// The medic carries no dose of that medicine.
    #[error("the medic has no dose of that medicine")]
    NoDose,
    /// The patient cannot pay for any treatment.
    #[error("the patient has no money")]
    NoMoney,
    /// The patient is too far from the medic, or the target from the attacker.
    #[error("the patient or the target is out of reach")]
    OutOfReach,
    /// The target has as many modifiers of Pain as it can, and this one is from a new source.
    #[error("the target has too many Pain modifiers already")]
    TooManyModifiers,
    /// The attack names a natural weapon that the attacker does not have.
    #[error("the attacker has no natural weapon of that name")]
    UnknownWeapon,
    /// The named natural weapon cannot strike; or none can, in a creature without arms.
    #[error("no natural weapon is able to strike")]
    NoWeaponAble,
    /// No effect of that name is defined.
    #[error("no effect of that name is defined")]
    UnknownEffect,
    /// The target has as many different effects as it can, and this is another.
    #[error("the target has too many effects already")]
    TooManyEffects,
    /// The target is immune to the type of the effect's harm, or cannot be made helpless again yet.
    #[error("the target is immune to that effect")]
    Immune,
    /// The effect that was to be removed is not in force.
    #[error("the target does not have that effect")]
    NoSuchEffect,
    /// No move of that name is defined.
    #[error("no move of that name is defined")]
    UnknownMove,
    /// No missile of that name is defined.
    #[error("no missile of that name is defined")]
    UnknownMissile,
    /// No blast of that name is defined.
    #[error("no blast of that name is defined")]
    UnknownBlast,
    /// A network client asked for an attack on an ally, and the rules spare those.
    #[error("the target is an ally")]
    TargetIsAlly,
    /// A network client asked to give a dose to someone who is awake and no ally.
    #[error("the patient is awake, and no ally")]
    Unwilling,
    /// The move costs more stamina than the fighter has left.
    #[error("the fighter has too little stamina")]
    NoStamina,
    /// The move's `cooldown` has not passed since the fighter last made it.
    #[error("the move has not cooled down yet")]
    CoolingDown,
    /// An attack, or its odds, was asked of a move that neither strikes nor looses a missile.
    #[error("the move strikes nobody")]
    NotAnAttack,
}
