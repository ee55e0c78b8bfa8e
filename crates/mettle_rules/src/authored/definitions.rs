//! All that a game defines by name, from code and from every file in use.

mod changes;
mod register;
mod tuning;

#[doc(hidden)]
pub use changes::DefinitionChanges;
use register::Register;
#[doc(hidden)]
pub use tuning::Defined;

use super::{
    effect::{BUILT_IN_EFFECTS, Effect},
    moves::{BUILT_IN_MOVES, Move},
    plan::{BUILT_IN_PLANS, BodyPlan, PlanFault},
    ranged::{BlastKind, MissileKind},
};
use crate::base::{Name, Shared, Tunable, Validate, derives::*};

/// The source of what code defines. It sorts before the path of any file.
const CODE: &str = "";

/// As many as the effects that a file can hold.
const LONGEST_LOOP: usize = 1000;

/// The body plans, effects, moves, missiles and blasts that a game has defined, on top of
/// the built-in ones.
///
/// Where sources disagree about a name, code wins, and then the file whose path sorts first. So the
/// order of loading never matters. [`conflicts`](Self::conflicts) lists such names.
///
/// ```
/// # use mettle_rules::{definitions::Definitions, plan::*};
/// let mut definitions = Definitions::default();
/// let ooze = BodyPlan::default().with_part(PartPlan::new("mass", Role::Vital, 1.0));
/// definitions.define_body("ooze", ooze)?;
/// assert!(definitions.body("ooze").is_some() && definitions.body("serpent").is_some());
/// # Ok::<(), PlanFault>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Resource, Reflect),
    reflect(opaque, Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize),
    type_path = "bevy_mettle"
)]
#[serde(default)]
pub struct Definitions {
    bodies: Register<BodyPlan>,
    effects: Register<Effect>,
    moves: Register<Move>,
    missiles: Register<MissileKind>,
    blasts: Register<BlastKind>,
}

/// Why a definition was refused. It displays as a sentence that names the value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DefinitionFault(String);

/// `thing`, if every value in it is within its range.
fn checked<T: Tunable + Validate>(name: &str, mut thing: T) -> Result<T, DefinitionFault> {
    match [thing.repair(), thing.mend_rest()].concat().first() {
        Some(repair) => Err(DefinitionFault(format!("{name:?}: {repair}"))),
        None => Ok(thing),
    }
}

/// A name that two sources define differently. It displays as a warning.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} and {loser} define the {kind} {name:?} differently; the first counts",
    if winner == CODE { "code" } else { winner }
)]
#[non_exhaustive]
pub struct Conflict {
    /// What kind of thing it names, such as "body plan".
    pub kind: &'static str,
    /// The name.
    pub name: String,
    /// The path of the file whose definition counts; empty for code.
    pub winner: String,
    /// The path of the file whose definition does not.
    pub loser: String,
}

impl Definitions {
    /// Defines a body plan, in place of a built-in one or one that code gave that name before.
    pub fn define_body(
        &mut self,
        name: impl Into<String>,
        plan: BodyPlan,
    ) -> Result<(), PlanFault> {
        let name = name.into();
        plan.check(&name)?;
        self.bodies.define(Name::new(&name), CODE, plan);
        Ok(())
    }

    /// The plan called `name`, defined or built in. The humanoid's is in the rules, and not here.
    pub fn body(&self, name: &str) -> Option<&BodyPlan> {
        self.bodies.get(Name::looked_up(name)).or_else(|| BUILT_IN_PLANS.get(name))
    }

    /// Defines an effect, in place of a built-in one or one that code gave that name before.
    pub fn define_effect(&mut self, name: &str, effect: Effect) -> Result<(), DefinitionFault> {
        let chain = std::iter::successors(effect.becomes, |&next| self.effect(next)?.becomes);
        if chain.take(LONGEST_LOOP).any(|next| next == Name::new(name)) {
            return Err(DefinitionFault(format!(
                "{name:?}: `becomes` leads back to it, in a loop"
            )));
        }
        self.effects.define(name.into(), CODE, checked(name, effect)?);
        Ok(())
    }

    /// The effect called `name`, defined or built in.
    pub fn effect(&self, name: impl Into<Name>) -> Option<&Effect> {
        self.shared_effect(name.into()).map(|effect| &**effect)
    }

    pub(crate) fn shared_effect(&self, name: Name) -> Option<&Shared<Effect>> {
        self.effects.find(name, &BUILT_IN_EFFECTS)
    }

    /// Defines a move, in place of a built-in one or one that code gave that name before.
    pub fn define_move(&mut self, name: &str, way: Move) -> Result<(), DefinitionFault> {
        self.moves.define(name.into(), CODE, checked(name, way)?);
        Ok(())
    }

    /// The move called `name`, defined or built in.
    pub fn move_called(&self, name: impl Into<Name>) -> Option<&Move> {
        self.shared_move(name.into()).map(|way| &**way)
    }

    pub(crate) fn shared_move(&self, name: Name) -> Option<&Shared<Move>> {
        self.moves.find(name, &BUILT_IN_MOVES)
    }

    /// Defines a kind of missile, in place of one that code gave that name before.
    pub fn define_missile(&mut self, name: &str, kind: MissileKind) -> Result<(), DefinitionFault> {
        self.missiles.define(name.into(), CODE, checked(name, kind)?);
        Ok(())
    }

    /// The kind of missile called `name`.
    pub fn missile(&self, name: impl Into<Name>) -> Option<&MissileKind> {
        self.missiles.get(name.into())
    }

    /// Defines a kind of blast, in place of one that code gave that name before.
    pub fn define_blast(&mut self, name: &str, kind: BlastKind) -> Result<(), DefinitionFault> {
        self.blasts.define(name.into(), CODE, checked(name, kind)?);
        Ok(())
    }

    /// The kind of blast called `name`.
    pub fn blast(&self, name: impl Into<Name>) -> Option<&BlastKind> {
        self.blasts.get(name.into())
    }

    /// Each definition that loses to a different one of the same name.
    pub fn conflicts(&self) -> Vec<Conflict> {
        self.bodies
            .conflicts("body plan")
            .chain(self.effects.conflicts("effect"))
            .chain(self.moves.conflicts("move"))
            .chain(self.missiles.conflicts("missile"))
            .chain(self.blasts.conflicts("blast"))
            .collect()
    }
}
