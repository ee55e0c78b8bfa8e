//! The paths of included files.

use std::{
    collections::BTreeSet,
    io,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use super::{
    error::Read,
    fields::Fields,
    nearest::{did_you_mean, nearest},
    node::Node,
};
use crate::base::Source;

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

/// The path of the file that `name`, in the `include` of a `file`, stands for.
pub(super) fn included_path<'a>(file: &Source, name: Node<'a>) -> Read<'a, PathBuf> {
    Ok(tidy(&file.path.parent().unwrap_or(Path::new("")).join(relative_path(name)?)))
}

/// For each of these files, those of them that it includes, straight or through others. They come
/// each after all that it includes.
pub(super) fn inclusions(files: &[Arc<Source>]) -> Vec<BTreeSet<usize>> {
    let (paths, mut all) =
        (Vec::from_iter(files.iter().map(|it| tidy(&it.path))), Vec::<BTreeSet<_>>::new());
    for file in files {
        let names = Node::root(&file.text)
            .and_then(Fields::of)
            .ok()
            .and_then(|it| it.peek("include")?.list().ok());
        let position = |name| {
            included_path(file, name).ok().and_then(|path| paths.iter().position(|it| *it == path))
        };
        let straight = names.into_iter().flatten().filter_map(position);
        all.push(
            straight
                .flat_map(|it| all.get(it).into_iter().flatten().copied().chain([it]))
                .collect(),
        );
    }
    all
}

fn relative_path(node: Node<'_>) -> Read<'_, String> {
    // So that a file means the same on every platform.
    let path = node.parse::<String>("a path in double quotes")?.replace('\\', "/");
    let is_odd = path.starts_with('/') || path.contains(|c: char| c == ':' || c.is_control());
    if is_odd || !(1..=1000).contains(&path.len()) {
        return Err(node.expected("a path relative to this file, with `/` after each folder"));
    }
    Ok(path)
}
