//! Reading and writing files on a disk.

use std::{path::Path, sync::mpsc::Sender};

use bevy::asset::io::file::FileAssetReader;
use mettle_rules::files::{Catalogue, FileError, Rewrite};

use super::{
    files::Read,
    storage::{AssetFolder, mistakes},
};

/// The file that a save will edit, if there is one.
pub(super) fn earlier(path: &Path) -> Option<Result<Catalogue, FileError>> {
    path.exists().then(|| Catalogue::read(path))
}

/// Returns the sentence that says what was written.
pub(super) fn write(
    mut assets: Vec<Rewrite>,
    own: Vec<Rewrite>,
    folder: &AssetFolder,
) -> Result<String, String> {
    let names = Vec::from_iter(assets.iter().chain(&own).map(|it| it.path.display().to_string()));
    let folder = FileAssetReader::get_base_path().join(&folder.0);
    assets.iter_mut().for_each(|it| it.path = folder.join(&it.path));
    assets.extend(own);
    Rewrite::write_all(&assets).map_err(mistakes)?;
    Ok(if names.is_empty() {
        "There is nothing to save".into()
    } else {
        format!("Saved {}", names.join(" and "))
    })
}

pub(super) fn load(path: &Path, done: Sender<Read>) {
    _ = done.send((path.display().to_string(), Catalogue::read(path)));
}
