//! What a file holds.

use std::{
    fs::File,
    io::Read,
    path::Path,
    sync::{Arc, LazyLock},
};

use super::{
    FileError, MAX_FILE_BYTES, RuleSet, UnknownName, document, error::Mistake, shelf::Shelf,
};
use crate::{
    definitions::Definitions,
    duel::FighterSpec,
    makeup::{BUILT_IN_EFFECTS, BUILT_IN_MOVES, BlastKind, Effect, MissileKind, Move},
    melee::Gear,
    pain::Medicine,
    plan::{self, BodyPlan},
    source::Source,
};

static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut catalogue = Catalogue {
        rules: RuleSet::default(),
        has_rules: false,
        items: Shelf::new("item"),
        medicines: Shelf::new("medicine"),
        fighters: Shelf::new("fighter"),
        bodies: Shelf::new("body plan"),
        effects: Shelf::new("effect"),
        moves: Shelf::new("move"),
        missiles: Shelf::new("missile"),
        blasts: Shelf::new("blast"),
        definitions: Arc::default(),
    };
    catalogue.bodies.stock(&plan::BUILT_IN);
    catalogue.effects.stock(&BUILT_IN_EFFECTS);
    catalogue.moves.stock(&BUILT_IN_MOVES);
    let text = include_str!("armoury.mettle.ron").to_owned();
    document::read(&Arc::new(Source { path: "the built-in armoury".into(), text }), &mut catalogue)
        .expect("the tests read the built-in armoury");
    catalogue
});

/// The rules, definitions, items, medicines and fighters of one file, on top of the built-in
/// armoury. Every value in it is within its range.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalogue {
    pub(super) rules: RuleSet,
    pub(super) has_rules: bool,
    pub(super) items: Shelf<Gear>,
    pub(super) medicines: Shelf<Medicine>,
    pub(super) fighters: Shelf<FighterSpec>,
    /// Every plan that the file can name.
    pub(super) bodies: Shelf<BodyPlan>,
    pub(super) effects: Shelf<Effect>,
    pub(super) moves: Shelf<Move>,
    pub(super) missiles: Shelf<MissileKind>,
    pub(super) blasts: Shelf<BlastKind>,
    pub(super) definitions: Arc<Definitions>,
}

impl Default for Catalogue {
    fn default() -> Self {
        Self::built_in()
    }
}

impl Catalogue {
    /// The default rules and the built-in armoury.
    pub fn built_in() -> Self {
        BUILT_IN.clone()
    }

    /// The same, without a copy.
    pub fn armoury() -> &'static Self {
        &BUILT_IN
    }

    /// Reads the bytes of a file: UTF-8, or UTF-16 with a byte order mark. `path` is only for the
    /// error.
    pub fn parse(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, FileError> {
        let path = path.as_ref();
        if bytes.len() > MAX_FILE_BYTES {
            let cause = format!("the file is over {} MiB", MAX_FILE_BYTES >> 20);
            return Err(FileError::whole(path, cause));
        }
        let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Arc::new(Source { path: path.to_owned(), text: text.into_owned() });
        if malformed {
            let at = &source.text[source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0)..];
            let cause = format!("this is not {} text; save the file as UTF-8", encoding.name());
            return Err(Mistake::new(at, cause).locate(&source));
        }
        let mut catalogue = Self::built_in();
        document::read(&source, &mut catalogue).map_err(|mistake| mistake.locate(&source))?;
        Ok(catalogue)
    }

    /// Reads a file from disk.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| FileError::whole(path, error))?;
        Self::parse(path, &bytes)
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

    /// Whether there is an item called `name`.
    pub fn has_item(&self, name: &str) -> bool {
        self.items.things.contains_key(name)
    }

    /// Whether there is a fighter called `name`.
    pub fn has_fighter(&self, name: &str) -> bool {
        self.fighters.things.contains_key(name)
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
