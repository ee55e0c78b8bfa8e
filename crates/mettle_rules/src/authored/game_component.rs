//! A game's own data in a file.

use std::{fmt, ops::Range, path::Path, sync::Arc};

use crate::base::{Source, derives::*};

/// One entry of a fighter's or an item's `components`, which the rules keep as text for the game
/// to read. Two are equal if they say the same, wherever they stand.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "(String, String)", into = "(String, String)")]
pub struct GameComponent {
    pub(crate) type_path: String,
    pub(crate) source: Arc<Source>,
    /// Where its type path begins in the source, in bytes.
    pub(crate) key_at: usize,
    pub(crate) value: Range<usize>,
}

impl GameComponent {
    /// The path of its type, such as `game::Bounty`.
    pub fn type_path(&self) -> &str {
        &self.type_path
    }

    /// Its value as it is written, such as `(coins: 200)`.
    pub fn ron(&self) -> &str {
        self.source.text.get(self.value.clone()).unwrap_or_default()
    }

    /// The file that it is in.
    pub fn file(&self) -> &Path {
        &self.source.path
    }

    /// The line and the column of its type path, both from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.source.position(self.key_at)
    }
}

impl From<(String, String)> for GameComponent {
    fn from((type_path, text): (String, String)) -> Self {
        let (value, source) = (0..text.len(), Arc::new(Source { path: "a save".into(), text }));
        Self { type_path, source, key_at: 0, value }
    }
}

impl From<GameComponent> for (String, String) {
    fn from(component: GameComponent) -> Self {
        (component.type_path.clone(), component.ron().to_owned())
    }
}

impl PartialEq for GameComponent {
    fn eq(&self, other: &Self) -> bool {
        (self.type_path(), self.ron()) == (other.type_path(), other.ron())
    }
}

impl fmt::Debug for GameComponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.type_path, self.ron())
    }
}
