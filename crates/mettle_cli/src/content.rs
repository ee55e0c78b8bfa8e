//! The files that a command reads, with the values that `--set` gives.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use mettle_rules::{
    files::{Catalogue, FileError, FileSet, Target},
    plumbing::{FieldPath, Lint},
};

use crate::matchup::{Matchup, Sides};

#[derive(clap::Args)]
pub struct Input {
    /// A *.mettle.ron file to read on top of the built-in armoury; of several, the later counts
    #[arg(short, long, help_heading = "Input and output")]
    pub file: Vec<PathBuf>,
    /// A value in place of the file's, such as items.maul.weapon.damage=9 or a.health.max=50
    #[arg(long, value_name = "PATH=VALUE", value_parser = setting, help_heading = "Input and output")]
    pub set: Vec<Setting>,
}

/// A path and its value.
type Setting = (String, String);

fn setting(text: &str) -> Result<Setting, &'static str> {
    let (path, value) =
        text.rsplit_once('=').ok_or("give PATH=VALUE, such as rules.pain.healing=3")?;
    Ok((path.trim().to_owned(), value.trim().to_owned()))
}

#[derive(Clone)]
pub struct Content {
    pub catalogue: Catalogue,
    /// The settings of side A or B alone.
    own: Vec<Setting>,
    pub warnings: Vec<String>,
}

impl Content {
    pub fn read(input: &Input) -> Result<Self> {
        let all = |error: FileError| {
            anyhow!(Vec::from_iter(error.all().iter().map(FileError::to_string)).join("\nerror: "))
        };
        Self::new(FileSet::read(&input.file)).map_err(all)?.with(&input.set)
    }

    pub fn new(files: FileSet) -> Result<Self, FileError> {
        files.catalogue().map(Self::of)
    }

    pub fn of(catalogue: Catalogue) -> Self {
        let warnings = catalogue.warnings().iter().map(ToString::to_string).collect();
        Self { catalogue, own: Vec::new(), warnings }
    }

    /// The same with only what these names, paths and values lead to, so that it is quick to edit.
    pub fn narrowed<'a>(&'a self, texts: impl IntoIterator<Item = &'a String>) -> Result<Self> {
        let texts = texts.into_iter().chain(self.own.iter().map(|(_, value)| value));
        let texts = texts.flat_map(|text| text.split('.').chain([text.as_str()]));
        let narrow = Self::new(FileSet::of(&self.catalogue).narrowed(&Vec::from_iter(texts)))?;
        Ok(Self { own: self.own.clone(), ..narrow })
    }

    /// The matchup of a target, with its `set`. It notes the lints.
    pub fn target(&mut self, name: &str, target: &Target) -> Result<Matchup> {
        let sides = [target.a.clone(), target.b.clone()];
        let (own, shared) = own_and_shared(&target.set);
        let matchup = match shared[..] {
            [] => self.matchup_with(&sides, &own),
            _ => self
                .narrowed(mentions(target))?
                .with(&target.set)
                .and_then(|mut it| it.matchup(&sides)),
        };
        matchup.with_context(|| format!("the target {name:?}"))
    }

    pub fn targets(&self) -> Result<Vec<(String, Target)>> {
        Ok(self.shared()?.targets().map(|(name, it)| (name.to_owned(), it.clone())).collect())
    }

    /// The fighters that its files state.
    pub fn own_fighters(&self) -> Vec<String> {
        let is_own = |name: &&str| {
            Catalogue::armoury().fighter(name).is_err() || self.catalogue.states("fighters", name)
        };
        self.catalogue.fighter_names().filter(is_own).map(str::to_owned).collect()
    }

    pub fn with(mut self, settings: &[Setting]) -> Result<Self> {
        let (own, shared) = own_and_shared(settings);
        self.own.extend(own);
        if shared.is_empty() {
            return Ok(self);
        }
        let mut files = FileSet::of(&self.catalogue);
        for (path, value) in &shared {
            files
                .set(path, value)
                .map_err(|error| anyhow!("cannot set {path}: {}", error.cause))?;
        }
        // Together, since one value may be in range only beside another.
        let paths = Vec::from_iter(shared.iter().map(|it| it.0.as_str())).join(" and ");
        let edited =
            Self::new(files).map_err(|error| anyhow!("cannot set {paths}: {}", error.cause))?;
        Ok(Self { own: self.own, ..edited })
    }

    /// The catalogue, for a command that has no sides.
    pub fn shared(&self) -> Result<&Catalogue> {
        if let Some((path, _)) = self.own.first() {
            bail!(
                "cannot set {path}: this command has no A or B; name the fighter, as in fighters.hero.health.max"
            );
        }
        Ok(&self.catalogue)
    }

    /// These sides with their own settings. It notes their lints.
    pub fn matchup(&mut self, sides: &Sides) -> Result<Matchup> {
        self.matchup_with(sides, &[])
    }

    /// The same with more settings of one side alone.
    pub fn matchup_with(&mut self, sides: &Sides, own: &[Setting]) -> Result<Matchup> {
        let mut matchup = Matchup::new(&self.catalogue, sides)?;
        for (path, value) in self.own.iter().chain(own) {
            let refused = |cause| anyhow!("cannot set {path}: {cause}");
            let path = FieldPath::parse(path).map_err(refused)?;
            let side = path.side.map_or(&mut [][..], |it| &mut matchup.fighters[it.index()]);
            for spec in side {
                path.set_own(spec, value, &self.catalogue).map_err(refused)?;
            }
        }
        for (name, spec) in matchup.everyone() {
            self.note(&format!("fighter {name:?}"), Lint::of_spec(spec, &matchup.rules));
            for held in &spec.equipment {
                let known = self.catalogue.item(&held.name).map(Lint::of_item).unwrap_or_default();
                let mut lints = Lint::of_item(&held.gear);
                lints.retain(|lint| !known.contains(lint));
                self.note(&format!("item {:?}", held.name), lints);
            }
        }
        Ok(matchup)
    }

    /// Adds the lints that no file has been warned of.
    pub fn note(&mut self, subject: &str, lints: Vec<Lint>) {
        for warning in lints.iter().map(|lint| format!("{subject}: {lint}")) {
            if !self.warnings.iter().any(|known| known.ends_with(&warning)) {
                self.warnings.push(warning);
            }
        }
    }
}

fn own_and_shared(settings: &[Setting]) -> (Vec<Setting>, Vec<Setting>) {
    let is_own = |(path, _): &Setting| FieldPath::parse(path).is_ok_and(|it| it.side.is_some());
    settings.iter().cloned().partition(is_own)
}

/// All the text of a target that may name something.
pub fn mentions(target: &Target) -> impl Iterator<Item = &String> {
    target
        .a
        .iter()
        .chain(&target.b)
        .chain(target.set.iter().flat_map(|(path, value)| [path, value]))
}
