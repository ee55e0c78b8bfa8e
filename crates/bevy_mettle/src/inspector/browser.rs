//! Save and Load in a browser, which has no disk: one downloads a file, and the other opens one.

use std::{path::Path, sync::mpsc::Sender};

use bevy::tasks::IoTaskPool;
use mettle_rules::files::Catalogue;
use rfd::AsyncFileDialog;

use super::transfer::Transfer;

pub(super) fn save(text: String, path: &Path, done: Sender<Transfer>) {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let download = async move {
        let dialog = AsyncFileDialog::new().set_title("Save").set_file_name(name.as_str());
        let Some(file) = dialog.save_file().await else { return };
        // The page is not told whether the link was followed.
        let result = match file.write(text.as_bytes()).await {
            Ok(()) => Transfer::Saved(format!("Offered {name} as a download")),
            Err(error) => Transfer::Failed(format!("{name} was not saved: {error}")),
        };
        _ = done.send(result);
    };
    IoTaskPool::get().spawn_local(download).detach();
}

pub(super) fn load(_: &Path, done: Sender<Transfer>) {
    let upload = async move {
        let dialog = AsyncFileDialog::new().set_title("Load").add_filter("RON", &["ron"]);
        let Some(file) = dialog.pick_file().await else { return };
        let (name, bytes) = (file.file_name(), file.read().await);
        _ = done.send(Transfer::of_reading(name.clone(), Catalogue::parse(&name, &bytes)));
    };
    IoTaskPool::get().spawn_local(upload).detach();
}
