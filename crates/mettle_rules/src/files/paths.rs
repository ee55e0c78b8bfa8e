//! The paths of included files.

use std::{
    collections::BTreeSet,
    io,
    path::{Component, Path, PathBuf},
};

use super::nearest::{did_you_mean, nearest};

/// Why the file at `path` cannot be read, with the nearest name in its folder.
pub(super) fn with_nearest_file(error: &io::Error, path: &Path) -> String {
    const MOST_COMPARED: usize = 1000;
    let name = path.file_name().filter(|_| error.kind() == io::ErrorKind::NotFound);
    let Some(name) = name.map(|it| it.to_string_lossy()) else { return error.to_string() };
    let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
    let entries = folder.read_dir().into_iter().flatten().flatten().take(MOST_COMPARED);
    let known = BTreeSet::from_iter(entries.filter_map(|it| it.file_name().into_string().ok()));
    // By their stems, or the ending that they share would make them all alike.
    let stem = |name: &str| name.split('.').next().unwrap_or_default().to_owned();
    let is_near = |it: &&String| nearest(&stem(&name), [stem(it).as_str()]).is_some();
    let near = known.iter().filter(|it| **it != name).filter(is_near).map(String::as_str);
    format!("{error}{}", did_you_mean(&name, near, '"'))
}

/// `path` without `.`, and with `..` only at its start. Asset readers have no file system to ask.
pub(super) fn tidy(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, component| {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            other => tidy.push(other),
        }
        tidy
    })
}
