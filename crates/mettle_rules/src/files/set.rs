//! Files and all that they include.

use std::{
    collections::BTreeSet,
    fmt,
    fs::File,
    io::Read as _,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Catalogue, FileError, document,
    error::{MOST_MISTAKES, Mistake, Read},
    field_path::FieldPath,
    narrow::narrowed,
    paths::{included_path, tidy, with_nearest_file},
    section::bounded,
    texts::{Encoding, Original, Texts},
};
use crate::base::Source;

/// The size of the largest file that is read, in bytes: 8 MiB.
pub const MAX_FILE_BYTES: usize = 8 << 20;

const DEEPEST: usize = 16;
const MOST_FILES: usize = 256;
const MOST_BYTES: usize = 4 * MAX_FILE_BYTES;

/// The text of some files and of all that they include. It asks for one file at a time, so the bytes
/// can come from anywhere, an async reader too.
///
/// ```
/// use mettle_rules::files::FileSet;
///
/// let mut files = FileSet::new(["data/game.mettle.ron"]);
/// while let Some(path) = files.wanted() {
///     files.supply(match path.file_name().and_then(|name| name.to_str()) {
///         Some("game.mettle.ron") => Ok(r#"(version: 1, include: ["beasts.mettle.ron"])"#),
///         Some("beasts.mettle.ron") => Ok(r#"(version: 1, fighters: { "rat": (like: "wolf") })"#),
///         _ => Err("no such file"),
///     });
/// }
/// assert!(files.catalogue()?.fighter("rat").is_ok());
/// # Ok::<(), mettle_rules::files::FileError>(())
/// ```
#[derive(Clone, Default)]
pub struct FileSet {
    /// In the order in which they count: each after all that it includes.
    parts: Vec<Arc<Source>>,
    originals: Vec<Original>,
    /// The chain of files whose includes are being followed.
    open: Vec<Arc<Source>>,
    /// What is left to do, last first.
    steps: Vec<Step>,
    asked: BTreeSet<PathBuf>,
    bytes: usize,
    errors: Vec<FileError>,
}

#[derive(Clone)]
enum Step {
    /// A file, and the offset of its name in the one that includes it.
    Read(PathBuf, Option<usize>),
    Close,
}

impl FileSet {
    /// A set that wants these files. Where they disagree, the later counts.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let mut steps = Vec::from_iter(paths.into_iter().map(|path| Step::Read(path.into(), None)));
        steps.reverse();
        Self { steps, ..Self::default() }
    }

    /// These files and all that they include, from disk.
    pub fn read(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let mut files = Self::new(paths);
        while let Some(path) = files.wanted() {
            let mut bytes = Vec::new();
            let read = File::open(&path)
                .and_then(|it| it.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
            files.supply(read.map(|_| bytes).map_err(|error| with_nearest_file(&error, &path)));
        }
        files
    }

    /// The files of a catalogue, with any edits that it was made with.
    #[doc(hidden)]
    pub fn of(catalogue: &Catalogue) -> Self {
        let Texts { parts, originals, .. } = catalogue.texts.again();
        let asked = originals.iter().map(|it| tidy(&it.source.path)).collect();
        Self { parts, originals, asked, ..Self::default() }
    }

    /// The same without the targets, the `fit`, and the items and fighters that none of these texts lead
    /// to. It is quick to read again, however large the files are.
    #[doc(hidden)]
    #[must_use]
    pub fn narrowed(mut self, texts: &[&str]) -> Self {
        self.parts = narrowed(&self.parts, texts);
        self
    }

    /// The file to [`supply`](Self::supply) next; `None` once it has all. An included file's path is
    /// joined to its includer's folder, and has no `..` that can be resolved. None is wanted twice.
    pub fn wanted(&self) -> Option<PathBuf> {
        match self.steps.last()? {
            Step::Read(path, _) => Some(path.clone()),
            Step::Close => None,
        }
    }

    /// Whether it has asked for the file at `path`.
    #[doc(hidden)]
    pub fn has(&self, path: &Path) -> bool {
        self.asked.contains(&tidy(path))
    }

    /// Gives it the bytes of the file that it wants, or the reason why there are none. The bytes are
    /// UTF-8, or UTF-16 with a byte order mark. One past 8 MiB is enough to refuse a file.
    pub fn supply(&mut self, bytes: Result<impl AsRef<[u8]>, impl fmt::Display>) {
        let Some(Step::Read(path, named_at)) = self.steps.pop() else { return };
        self.asked.insert(tidy(&path));
        match bytes {
            Ok(bytes) => self.open(path, bytes.as_ref()),
            Err(error) => self.refuse(&path, named_at, error),
        }
        self.go_on();
    }

    /// Edits the text as if `value` had been typed at `path`, such as `items.maul.weapon.damage` or
    /// `rules.pain.healing`. A name with a dot in it goes in double quotes. What is `like` the entry
    /// follows the edit. A wrong name or value shows in [`catalogue`](Self::catalogue).
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), FileError> {
        FieldPath::parse(path)
            .and_then(|path| match path.side {
                Some(_) => {
                    Err("a file has no A or B; name the fighter, as in fighters.hero".into())
                }
                None => path.set_in(&mut self.parts, value, |parts| {
                    Catalogue::of_texts(&Texts::new(parts.to_vec(), Vec::new()), None).ok()
                }),
            })
            .map_err(|cause| FileError::whole(Path::new(path), cause))
    }

    /// What the files hold, on top of the built-in armoury.
    pub fn catalogue(&self) -> Result<Catalogue, FileError> {
        let unread =
            self.wanted().map(|path| FileError::whole(&path, "the file has not been supplied"));
        if let Some(error) = FileError::gathered(self.errors.iter().cloned().chain(unread)) {
            return Err(error);
        }
        let texts = Texts::new(self.parts.clone(), self.originals.clone());
        let mut catalogue =
            Catalogue::of_texts(&texts, None).map_err(|it| it.locate(&self.parts))?;
        // The text that `set` makes up has no lines that anyone could look at.
        for warning in catalogue.warnings.iter_mut().filter(|it| !self.has(&it.path)) {
            warning.position = None;
        }
        Ok(catalogue)
    }

    fn open(&mut self, path: PathBuf, bytes: &[u8]) {
        self.bytes += bytes.len();
        if bytes.len() > MAX_FILE_BYTES {
            let cause = format!("the file is over {} MiB", MAX_FILE_BYTES >> 20);
            return self.refuse(&path, None, cause);
        }
        let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = [Arc::new(Source { path, text: text.into_owned() })];
        let [file] = &source;
        let included = if malformed {
            let at = &file.text[file.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0)..];
            let cause = format!("this is not {} text; save the file as UTF-8", encoding.name());
            Err(Mistake::new(at, cause))
        } else {
            includes(file)
        };
        match included {
            Ok(included) => {
                self.steps.extend([Step::Close].into_iter().chain(included.into_iter().rev()));
                self.originals
                    .push(Original { source: Arc::clone(file), encoding: Encoding::of(bytes) });
                self.open.extend(source);
            }
            Err(mistake) => self.errors.push(mistake.locate(&source)),
        }
    }

    /// Takes every step that needs no new file.
    fn go_on(&mut self) {
        while let Some(step) = self.steps.pop().filter(|_| self.errors.len() < MOST_MISTAKES) {
            let Step::Read(path, named_at) = &step else {
                self.parts.extend(self.open.pop());
                continue;
            };
            let key = tidy(path);
            if let Some(start) = self.open.iter().position(|it| tidy(&it.path) == key) {
                let chain = self.open[start..].iter().map(|it| format!("{:?} includes ", it.path));
                let cause = format!("that makes a cycle: {}{path:?}", String::from_iter(chain));
                self.refuse(path, *named_at, cause);
            } else if self.asked.contains(&key) {
                continue;
            } else if self.open.len() > DEEPEST {
                self.refuse(path, *named_at, format!("includes are nested over {DEEPEST} deep"));
            } else if self.asked.len() >= MOST_FILES || self.bytes > MOST_BYTES {
                let cause =
                    format!("no more is read after {MOST_FILES} files or {} MiB", MOST_BYTES >> 20);
                self.refuse(path, *named_at, cause);
                break;
            } else {
                return self.steps.push(step);
            }
        }
        self.steps.clear();
    }

    fn refuse(&mut self, path: &Path, named_at: Option<usize>, cause: impl fmt::Display) {
        self.errors.push(match self.open.last().zip(named_at) {
            Some((includer, at)) => FileError {
                position: includer.position(at),
                ..FileError::whole(&includer.path, format_args!("cannot include {path:?}: {cause}"))
            },
            None => FileError::whole(path, cause),
        });
    }
}

impl fmt::Debug for FileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.parts.iter().map(|it| &it.path)).finish()
    }
}

fn includes(file: &Source) -> Read<'_, Vec<Step>> {
    // Most files have none, and are spared a second parse.
    if !file.text.contains("include") {
        return Ok(Vec::new());
    }
    let Some(list) = document::open(&file.text)?.take("include") else { return Ok(Vec::new()) };
    let step = |node| Ok(Step::Read(included_path(file, node)?, Some(file.offset(node.text))));
    bounded(list, list.list()?)?.into_iter().map(step).collect()
}
