//! What a file holds.

use std::{
    path::Path,
    sync::{Arc, LazyLock},
};

use super::{
    FileError, FileSet, Freedom, Target, UnknownName, Warning, document, error::Read,
    section::Section, targets::enlist, texts::Texts,
};
use crate::{
    authored::{
        ArmouryKind, BUILT_IN_EFFECTS, BUILT_IN_MOVES, BUILT_IN_PLANS, BlastKind, BodyPlan,
        Definitions, Effect, Gear, MissileKind, Move, Preset,
    },
    base::Source,
    combat::{FighterSpec, RuleSet},
    life::Medicine,
};

static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut catalogue = Catalogue {
        rules: RuleSet::default(),
        has_rules: false,
        preset: Preset::default(),
        rules_over_others: Vec::new(),
        items: Section::new("item"),
        medicines: Section::new("medicine"),
        fighters: Section::new("fighter"),
        bodies: Section::new("body plan"),
        effects: Section::new("effect"),
        moves: Section::new("move"),
        missiles: Section::new("missile"),
        blasts: Section::new("blast"),
        targets: Section::new("target"),
        fit: Vec::new(),
        armoury: ArmouryKind::Ivan,
        chosen_armoury: None,
        definitions: Arc::default(),
        warnings: Vec::new(),
        texts: Arc::default(),
    };
    catalogue.bodies.stock(&BUILT_IN_PLANS);
    catalogue.effects.stock(&BUILT_IN_EFFECTS);
    catalogue.moves.stock(&BUILT_IN_MOVES);
    with_built_in(catalogue, include_str!("armoury.mettle.ron"))
});

static FOR_ACTION: LazyLock<Catalogue> =
    LazyLock::new(|| with_built_in(BUILT_IN.clone(), include_str!("armoury-action.mettle.ron")));

fn with_built_in(mut catalogue: Catalogue, text: &str) -> Catalogue {
    let source = Source { path: "the built-in armoury".into(), text: text.to_owned() };
    document::read(&[Arc::new(source)], &mut catalogue)
        .expect("the tests read the built-in armoury");
    catalogue
}

/// The rules, definitions, items, medicines and fighters of a file and all that it includes, on top of
/// the built-in armoury. Every value in it is within its range.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalogue {
    pub(super) rules: RuleSet,
    pub(super) has_rules: bool,
    pub(super) preset: Preset,
    /// If the file names no preset, its rules over each one but the default.
    pub(super) rules_over_others: Vec<(Preset, RuleSet)>,
    pub(super) items: Section<Gear>,
    pub(super) medicines: Section<Medicine>,
    pub(super) fighters: Section<FighterSpec>,
    /// Every plan that the file can name.
    pub(super) bodies: Section<BodyPlan>,
    pub(super) effects: Section<Effect>,
    pub(super) moves: Section<Move>,
    pub(super) missiles: Section<MissileKind>,
    pub(super) blasts: Section<BlastKind>,
    pub(super) targets: Section<Target>,
    pub(super) fit: Vec<Freedom>,
    /// The built-in figures that it stands on.
    armoury: ArmouryKind,
    /// Those that it is to stand on, whatever its rules say.
    chosen_armoury: Option<ArmouryKind>,
    pub(super) definitions: Arc<Definitions>,
    pub(super) warnings: Vec<Warning>,
    pub(super) texts: Arc<Texts>,
}

impl Default for Catalogue {
    fn default() -> Self {
        Self::built_in()
    }
}

impl Catalogue {
    /// The fields of a file that hold entries by name.
    pub const SECTIONS: &[&str] = &[
        "items",
        "medicines",
        "fighters",
        "bodies",
        "effects",
        "moves",
        "missiles",
        "blasts",
        "targets",
    ];

    /// The default rules and the built-in armoury.
    pub fn built_in() -> Self {
        BUILT_IN.clone()
    }

    /// The same, without a copy.
    pub fn armoury() -> &'static Self {
        &BUILT_IN
    }

    /// What these texts hold, on top of the armoury that is `chosen`, or else that their rules name.
    pub(super) fn of_texts(texts: &Texts, chosen: Option<ArmouryKind>) -> Read<'_, Self> {
        let mut catalogue =
            Self { chosen_armoury: chosen, texts: Arc::new(texts.again()), ..Self::built_in() };
        document::read(&texts.parts, &mut catalogue).map(|()| catalogue)
    }

    /// Takes the built-in items and fighters that its rules ask for, before any file's are read.
    pub(super) fn stock_armoury(&mut self) {
        let wanted = self.chosen_armoury.unwrap_or(self.rules.melee.items.armoury);
        if (self.armoury, wanted) == (ArmouryKind::Ivan, ArmouryKind::Action) {
            self.items.clone_from(&FOR_ACTION.items);
            self.fighters.clone_from(&FOR_ACTION.fighters);
            self.armoury = wanted;
        }
    }

    /// The same files on top of these built-in figures, as a game under other rules has them. It is
    /// read once. Files that would not load so stay as they are.
    pub fn under(&self, armoury: ArmouryKind) -> &Self {
        let other = || Self::of_texts(&self.texts, Some(armoury)).ok().map(Box::new);
        let other =
            (armoury != self.armoury).then(|| self.texts.under_other.get_or_init(other).as_deref());
        other.flatten().unwrap_or(self)
    }

    /// Reads the bytes of a file: UTF-8, or UTF-16 with a byte order mark. `path` is only for the
    /// error. A file with an `include` is refused: that takes a [`FileSet`].
    pub fn parse(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, FileError> {
        let (mut files, mut bytes) = (FileSet::new([path.as_ref()]), Some(bytes));
        while files.wanted().is_some() {
            files.supply(
                bytes.take().ok_or("only the bytes of one file were given, so it must stand alone"),
            );
        }
        files.catalogue()
    }

    /// Reads a file, and all that it includes, from disk.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        FileSet::read([path.as_ref()]).catalogue()
    }

    /// The preset that [`rules`](Self::rules) start from: the one that the file names, or else the default.
    pub fn preset(&self) -> Preset {
        self.preset
    }

    pub(super) fn names_a_preset(&self) -> bool {
        self.has_rules && self.rules_over_others.is_empty()
    }

    /// Whether a game's own preset would make a difference, since the file names none.
    pub fn leaves_the_preset_open(&self) -> bool {
        !self.has_rules || self.rules_over_others.iter().any(|(_, rules)| *rules != self.rules)
    }

    /// Its rules in a game that has chosen `preset`. A preset that the file names comes before that.
    pub fn rules_over(&self, preset: Preset) -> &RuleSet {
        let over = self.rules_over_others.iter().find(|(base, _)| *base == preset);
        over.map_or(&self.rules, |(_, rules)| rules)
    }

    /// What is legal in the file and surely a slip, up to 100, by file and position.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The file's `targets`, sorted by name.
    pub fn targets(&self) -> impl Iterator<Item = (&str, &Target)> {
        self.targets.things.iter().map(|(name, target)| (name.as_str(), target))
    }

    /// The numbers under the file's `fit`, in its order.
    pub fn fit(&self) -> &[Freedom] {
        &self.fit
    }

    /// Every name, built in or not, after the one of [`SECTIONS`](Self::SECTIONS) that it is in.
    pub fn names(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let names: [Vec<&str>; Self::SECTIONS.len()] = [
            self.items.names().collect(),
            self.medicines.names().collect(),
            self.fighters.names().collect(),
            self.bodies.names().collect(),
            self.effects.names().collect(),
            self.moves.names().collect(),
            self.missiles.names().collect(),
            self.blasts.names().collect(),
            self.targets.names().collect(),
        ];
        Self::SECTIONS
            .iter()
            .zip(names)
            .flat_map(|(&section, all)| all.into_iter().map(move |it| (section, it)))
    }

    /// The name of each fighter on a side that is written as in a target, where `bandit:3` is three.
    #[doc(hidden)]
    pub fn side(&self, written: &[String]) -> Result<Vec<String>, String> {
        let mut side = Vec::new();
        written.iter().try_for_each(|text| enlist(text, &self.fighters, &mut side)).map(|()| side)
    }

    /// The file's rules; the defaults if it has none.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// Whether the file has a `rules` field. One that only lists items has none.
    pub fn has_rules(&self) -> bool {
        self.has_rules
    }

    /// The body plans, effects, moves, missiles and blasts that the file itself defines.
    pub fn definitions(&self) -> &Definitions {
        &self.definitions
    }

    /// The item called `name`.
    pub fn item(&self, name: &str) -> Result<&Gear, UnknownName> {
        self.items.get(name)
    }

    /// The medicine called `name`.
    pub fn medicine(&self, name: &str) -> Result<&Medicine, UnknownName> {
        self.medicines.get(name)
    }

    /// The fighter called `name`.
    pub fn fighter(&self, name: &str) -> Result<&FighterSpec, UnknownName> {
        self.fighters.get(name)
    }

    /// The move called `name`.
    pub fn move_called(&self, name: &str) -> Result<&Move, UnknownName> {
        self.moves.get(name)
    }

    /// The kind of missile called `name`.
    pub fn missile(&self, name: &str) -> Result<&MissileKind, UnknownName> {
        self.missiles.get(name)
    }

    /// The kind of blast called `name`.
    pub fn blast(&self, name: &str) -> Result<&BlastKind, UnknownName> {
        self.blasts.get(name)
    }

    /// The effect called `name`.
    pub fn effect(&self, name: &str) -> Result<&Effect, UnknownName> {
        self.effects.get(name)
    }

    /// The body plan called `name`.
    pub fn body(&self, name: &str) -> Result<&BodyPlan, UnknownName> {
        self.bodies.get(name)
    }

    /// The names of all items, sorted.
    pub fn item_names(&self) -> impl Iterator<Item = &str> {
        self.items.names()
    }

    /// The names of all medicines, sorted.
    pub fn medicine_names(&self) -> impl Iterator<Item = &str> {
        self.medicines.names()
    }

    /// The names of all fighters, sorted.
    pub fn fighter_names(&self) -> impl Iterator<Item = &str> {
        self.fighters.names()
    }
}
