//! Writing definitions as a file's entries, each with only the fields that are not their defaults.

use super::{describe, field_path::Key};
use crate::{
    authored::{BlastKind, BodyPlan, Defined, Definitions, Effect, MissileKind, Move},
    combat::RuleSet,
};

impl Definitions {
    /// The comment that the written definitions begin with.
    #[doc(hidden)]
    pub const HEADING: &str = "// What the game defines. A field that is left out has its default.";

    /// The lines of a file that define all of these; none if nothing is defined.
    #[doc(hidden)]
    pub fn to_ron_sections(&self) -> String {
        let sections = [
            section::<Effect>(self),
            section::<BodyPlan>(self),
            section::<Move>(self),
            section::<MissileKind>(self),
            section::<BlastKind>(self),
        ]
        .concat();
        if sections.is_empty() { sections } else { format!("    {}\n{sections}", Self::HEADING) }
    }
}

impl RuleSet {
    /// The same as [`to_ron`](Self::to_ron), with `definitions` after the rules.
    #[doc(hidden)]
    pub fn to_ron_with(&self, definitions: &Definitions) -> String {
        self.file_with(&definitions.to_ron_sections())
    }
}

fn section<T: Defined>(definitions: &Definitions) -> String {
    const NEW_LINE: &str = "\n            ";
    let lines = T::defined(definitions).map(|(name, thing)| {
        format!("        {},\n", Key::Name(name).with(&describe::definition(thing).brief(NEW_LINE)))
    });
    match lines.collect::<String>() {
        lines if lines.is_empty() => lines,
        lines => format!("    {}: {{\n{lines}    }},\n", T::SECTION),
    }
}
