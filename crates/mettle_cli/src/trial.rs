//! One matchup at any value of one knob.

use std::{cell::LazyCell, collections::BTreeSet};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use mettle_rules::plumbing::{FieldPath, ron_number};

use crate::{
    blow::Blow,
    content::Content,
    knob::Knob,
    matchup::{Matchup, Names, Sides, groups},
    measure::Measure,
    tally::{Estimate, Fights},
};

#[derive(clap::Args)]
pub struct Varied {
    #[command(flatten)]
    names: Names,
    /// The value, named as in a file: items.maul.weapon.damage, fighters.hero.health.max,
    /// rules.pain.healing; or of one side alone: a.arms.both.strength, b.equipment.right_hand.weight
    #[arg(long, value_name = "PATH")]
    vary: String,
    #[command(flatten)]
    blow: Blow,
}

/// One value, and its result or the reason why it has none.
pub type Point = (f64, Result<Estimate, String>);

pub struct Trial {
    content: Content,
    sides: Sides,
    blow: Blow,
    pub knob: Knob,
    pub title: String,
}

impl Trial {
    pub fn new(
        content: &mut Content,
        Varied { names, vary, blow }: &Varied,
        measure: Measure,
    ) -> Result<Self> {
        let sides = groups(&content.catalogue, [&names.a, &names.b].map(std::slice::from_ref))?;
        let mut matchup = content.matchup(&sides)?;
        blow.apply(&mut matchup, &content.catalogue)?;
        blow.check(measure)?;
        let knob = Knob::find(&content.catalogue, &matchup, vary)
            .with_context(|| format!("cannot vary {vary}"))?;
        content.warnings.extend(only_one_copy(&matchup, vary));
        let title = format!("{} against {}", names.a, names.b);
        let mut content = content.narrowed(sides.iter().flatten().chain([vary]))?;
        content.matchup(&sides)?;
        Ok(Self { content, sides, blow: blow.clone(), knob, title })
    }

    /// The matchup with the knob at `value`, and its warnings.
    fn at(&self, value: f64) -> Result<(Matchup, Vec<String>)> {
        let mut content =
            self.content.clone().with(&[(self.knob.path.clone(), ron_number(value))])?;
        let mut matchup = content.matchup(&self.sides)?;
        self.blow.apply(&mut matchup, &content.catalogue)?;
        Ok((matchup, content.warnings))
    }

    /// The warnings that `values` bring, each once, with the first value that does.
    pub fn warnings_among(&self, values: &[f64]) -> Vec<String> {
        // Without its figures, which change with the value.
        let gist = |warning: &String| warning.replace(char::is_numeric, "");
        let mut seen = BTreeSet::from_iter(self.content.warnings.iter().map(gist));
        let at = |&value: &f64| {
            let all = self.at(value).into_iter().flat_map(|(_, warnings)| warnings);
            all.map(move |warning| (value, warning))
        };
        let new = values.iter().flat_map(at).filter(|(_, warning)| seen.insert(gist(warning)));
        new.map(|(value, warning)| format!("at {}: {warning}", ron_number(value))).collect()
    }

    pub fn take(
        &self,
        value: f64,
        measure: Measure,
        fights: &Fights,
        progress: &ProgressBar,
    ) -> Point {
        let result = match self.at(value) {
            Ok((it, _)) => measure.take(&it, &LazyCell::new(|| fights.run(&it, progress))),
            Err(error) => Err(format!("{error:#}")),
        };
        (value, result)
    }
}

/// A warning where `path` varies one side's copy of an item that the other has too.
fn only_one_copy(matchup: &Matchup, path: &str) -> Option<String> {
    let path = FieldPath::parse(path).ok()?;
    let (side, (slot, field)) = (path.side?, path.own_item()?);
    let name = &matchup.first(side).in_slot(slot)?.name;
    let mut theirs = matchup.fighters[side.other().index()].iter().flat_map(|it| &it.equipment);
    theirs.any(|it| it.name == *name).then(|| {
        format!("both sides have {name:?}, and only {side:?}'s is varied; items.{name:?}.{field} varies every copy")
    })
}
