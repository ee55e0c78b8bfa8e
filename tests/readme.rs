//! Makes the code in the README and the manual doctests. The guide is the plugin's crate doc.
//!
//! No page with Rust in it is left out, none of that is ignored, and each whole file in RON loads:
//!
//! ```
//! use std::{fs, path::Path};
//!
//! use bevy_mettle::rules::files::Catalogue;
//!
//! let root = Path::new(env!("CARGO_MANIFEST_DIR"));
//! let listed = fs::read_to_string(root.join("tests/readme.rs")).unwrap();
//! let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
//! let mut checked = (0, 0);
//! for page in pages.filter(|page| page.extension().is_some_and(|it| it == "md")) {
//!     let name = page.file_name().unwrap().display().to_string();
//!     let text = fs::read_to_string(&page).unwrap();
//!     for block in text.split(&"`".repeat(3)).skip(1).step_by(2) {
//!         let (language, code) = block.split_once('\n').unwrap();
//!         if language.starts_with("rust") || language.trim().is_empty() {
//!             assert!(listed.contains(&format!("\"{name}\"")), "list {name} in tests/readme.rs");
//!             assert!(!language.contains("ignore"), "{name} has Rust that is not compiled");
//!             checked.0 += 1;
//!         } else if language.trim() == "ron" && code.contains("version:") {
//!             Catalogue::parse(&name, code.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
//!             checked.1 += 1;
//!         }
//!     }
//! }
//! assert!(checked.0 > 0 && checked.1 > 0);
//! ```
//!
//! Each link leads to a file, and to a heading in it if it names one:
//!
//! ```
//! use std::{fs, path::Path};
//!
//! let prose = |page: &Path| -> String {
//!     fs::read_to_string(page).unwrap().split(&"`".repeat(3)).step_by(2).collect()
//! };
//! let anchor = |heading: &str| -> String {
//!     let text = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
//!     text.chars().filter(|&it| it.is_alphanumeric() || "-_".contains(it)).collect()
//! };
//! let root = Path::new(env!("CARGO_MANIFEST_DIR"));
//! let files = [root.to_owned(), root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
//! let files = files.into_iter().flatten().map(|entry| entry.unwrap().path());
//! let (mut checked, mut broken) = (0, Vec::new());
//! for page in files.filter(|file| file.extension().is_some_and(|it| it == "md")) {
//!     let text = prose(&page);
//!     let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
//!     for link in links.filter(|link| !link.contains("://")) {
//!         let (file, heading) = link.split_once('#').unwrap_or((link, ""));
//!         let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
//!         let is_named = |line: &str| line.starts_with('#') && anchor(line) == heading;
//!         if !(target.exists() && (heading.is_empty() || prose(&target).lines().any(is_named))) {
//!             broken.push(format!("{}: {link}", page.display()));
//!         }
//!         checked += 1;
//!     }
//! }
//! assert!(checked > 0 && broken.is_empty(), "{broken:#?}");
//! ```

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

macro_rules! pages {
    ($($module:ident: $page:literal,)+) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../docs/", $page))]
        mod $module {}
    )+};
}

pages! {
    flat: "2d.md",
    action: "action.md",
    aftermath: "aftermath.md",
    blades: "blades.md",
    creatures: "creatures.md",
    cues: "cues.md",
    falls: "falls.md",
    files: "files.md",
    first_fight: "first-fight.md",
    moves: "moves.md",
    networking: "networking.md",
    pain: "pain.md",
    physics: "physics.md",
    ranged: "ranged.md",
    recipes: "recipes.md",
    shipping: "shipping.md",
    tactics: "tactics.md",
    turns: "turns.md",
}
