//! Save and Load in a browser, which has no disk: one downloads a file, and the other opens one.

use std::{path::Path, sync::mpsc::Sender};

use bevy::tasks::IoTaskPool;
use mettle_rules::files::{Catalogue, FileError, Rewrite};
use rfd::AsyncFileDialog;
use web_sys::{
    Document, HtmlAnchorElement, HtmlElement,
    wasm_bindgen::{JsCast, JsValue},
};

use super::{files::Read, storage::AssetFolder};

/// A page cannot read back what it has downloaded.
pub(super) fn earlier(_: &Path) -> Option<Result<Catalogue, FileError>> {
    None
}

/// Returns the sentence that says what was downloaded.
pub(super) fn write(
    assets: Vec<Rewrite>,
    own: Vec<Rewrite>,
    _: &AssetFolder,
) -> Result<String, String> {
    let mut names = Vec::new();
    for file in assets.iter().chain(&own) {
        let name = file.path.file_name().unwrap_or_default().to_string_lossy();
        download(&name, &file.after).map_err(|error| format!("{name}: {error:?}"))?;
        names.push(name);
    }
    Ok(format!("Sent {} to the browser's downloads", names.join(" and ")))
}

/// Not by rfd, whose dialog takes the keyboard from the game, and has an Ok that saves nothing.
fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let link: HtmlAnchorElement = page().ok_or("no page")?.create_element("a")?.dyn_into()?;
    link.set_download(name);
    let escaped = String::from_iter(bytes.iter().map(|byte| format!("%{byte:02x}")));
    link.set_href(&format!("data:application/octet-stream,{escaped}"));
    link.click();
    Ok(())
}

pub(super) fn load(_: &Path, done: Sender<Read>) {
    let upload = async move {
        let game = page().and_then(|page| page.active_element());
        let dialog = AsyncFileDialog::new().set_title("Load").add_filter("RON", &["ron"]);
        let file = dialog.pick_file().await;
        // The dialog does not give the keyboard back.
        if let Some(game) = game.as_ref().and_then(JsCast::dyn_ref::<HtmlElement>) {
            _ = game.focus();
        }
        let Some(file) = file else { return };
        let (name, bytes) = (file.file_name(), file.read().await);
        _ = done.send((name.clone(), Catalogue::parse(&name, &bytes)));
    };
    IoTaskPool::get().spawn_local(upload).detach();
}

fn page() -> Option<Document> {
    web_sys::window()?.document()
}
