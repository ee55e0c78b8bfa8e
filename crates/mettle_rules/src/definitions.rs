//! All that a game defines by name, from code and from every file in use.

use std::{collections::BTreeMap, fmt};

use crate::{
    derives::*,
    plan::{BUILT_IN, BodyPlan, PlanFault},
};

/// The source of what code defines. It sorts before the path of any file.
const CODE: &str = "";

/// The body plans that a game has defined, on top of the built-in ones.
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
}

/// A name that two sources define differently. It displays as a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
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

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, name, winner, loser } = self;
        let winner = if winner == CODE { "code" } else { winner };
        write!(f, "{winner} and {loser} define the {kind} {name:?} differently; the first counts")
    }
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
        self.bodies.define(name, CODE, plan);
        Ok(())
    }

    /// The plan called `name`, defined or built in. The humanoid's is in the rules, and not here.
    pub fn body(&self, name: &str) -> Option<&BodyPlan> {
        self.bodies.get(name).or_else(|| BUILT_IN.get(name))
    }

    /// Replaces all that the file at `path` defines with what is in `file`.
    pub fn set_file(&mut self, path: &str, file: &Self) {
        self.bodies.set_source(path, &file.bodies);
    }

    /// Each definition that loses to a different one of the same name.
    pub fn conflicts(&self) -> Vec<Conflict> {
        self.bodies.conflicts("body plan").collect()
    }
}

/// Things of one kind, by name and then by source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
struct Register<T>(BTreeMap<String, BTreeMap<String, T>>);

impl<T: Clone + PartialEq> Register<T> {
    fn get(&self, name: &str) -> Option<&T> {
        self.0.get(name)?.values().next()
    }

    fn define(&mut self, name: String, source: &str, thing: T) {
        self.0.entry(name).or_default().insert(source.to_owned(), thing);
    }

    fn set_source(&mut self, source: &str, from: &Self) {
        self.0.retain(|_, sources| {
            sources.remove(source);
            !sources.is_empty()
        });
        for (name, thing) in from.0.keys().filter_map(|name| Some((name, from.get(name)?))) {
            self.define(name.clone(), source, thing.clone());
        }
    }

    fn conflicts(&self, kind: &'static str) -> impl Iterator<Item = Conflict> {
        self.0.iter().flat_map(move |(name, sources)| {
            sources.iter().filter_map(move |(loser, thing)| {
                let (winner, _) = sources.first_key_value().filter(|(_, first)| *first != thing)?;
                let [name, winner, loser] = [name, winner, loser].map(String::clone);
                Some(Conflict { kind, name, winner, loser })
            })
        })
    }
}
