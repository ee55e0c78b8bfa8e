//! Save and Load in a browser, which has no disk: one downloads a file, and the other opens one.

use std::{path::Path, sync::mpsc::Sender};

use bevy::tasks::IoTaskPool;
use mettle_rules::files::Catalogue;
use rfd::AsyncFileDialog;
use web_sys::{
    Document, HtmlAnchorElement, HtmlElement,
    js_sys::encode_uri_component,
    wasm_bindgen::{JsCast, JsValue},
};

use super::transfer::Transfer;

pub(super) fn save(text: String, path: &Path, done: Sender<Transfer>) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    _ = done.send(match download(&name, &text) {
        Ok(()) => Transfer::Saved(format!("Sent {name} to the browser's downloads")),
        Err(error) => Transfer::Failed(format!("{name} was not saved: {error:?}")),
    });
}

/// Not by rfd, whose dialog takes the keyboard from the game, and has an Ok that saves nothing.
fn download(name: &str, text: &str) -> Result<(), JsValue> {
    let link: HtmlAnchorElement = page().ok_or("no page")?.create_element("a")?.dyn_into()?;
    link.set_download(name);
    link.set_href(&format!("data:application/octet-stream,{}", encode_uri_component(text)));
    link.click();
    Ok(())
}

pub(super) fn load(_: &Path, done: Sender<Transfer>) {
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
        _ = done.send(Transfer::of_reading(name.clone(), Catalogue::parse(&name, &bytes)));
    };
    IoTaskPool::get().spawn_local(upload).detach();
}

fn page() -> Option<Document> {
    web_sys::window()?.document()
}
