//! Save, which writes each edit into the file that its value came from, and Load.

use std::path::Path;

use bevy::prelude::*;
use mettle_rules::files::{Catalogue, Edit, FileError, Rewrite};

#[cfg(target_family = "wasm")]
use super::browser::{earlier, write};
#[cfg(not(target_family = "wasm"))]
use super::disk::{earlier, write};
use super::{
    homes::{self, Home},
    own::rules_of,
    tuning::{Step, Tuning, causes},
};
use crate::addons::{assets::MettleFile, rule_set::GamePreset};

/// The asset folder, as `AssetPlugin` names it.
#[derive(Resource)]
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a browser saves by download"))]
pub(super) struct AssetFolder(pub String);

pub(super) fn mistakes(error: FileError) -> String {
    Vec::from_iter(error.all().iter().map(ToString::to_string)).join("\n")
}

/// Whether the asset was read from the asset folder, where Save can write.
fn is_on_disk(server: &AssetServer, id: AssetId<MettleFile>) -> bool {
    server.get_path(id).is_some_and(|path| path.source().as_str().is_none())
}

impl Tuning {
    pub fn save(&mut self, own_file: &Path, world: &mut World) {
        self.report = Some(
            self.try_to_save(own_file, world)
                .map_err(|cause| format!("Nothing was saved: {cause}")),
        );
    }

    fn try_to_save(&mut self, own_file: &Path, world: &mut World) -> Result<String, String> {
        let server = world.resource::<AssetServer>().clone();
        let (mut in_assets, mut homeless) = (Vec::new(), Vec::new());
        for (&home, edits) in &self.unsaved {
            let Home::File(id) = home else { continue };
            let Some(original) = self.originals.get(&id) else { continue };
            if is_on_disk(&server, id) {
                in_assets.extend(original.file.rewritten(edits).map_err(causes)?);
            } else {
                homeless.push(original.file.with_edits(edits).map_err(causes)?);
            }
        }
        if let Some((_, twice)) = (in_assets.iter().enumerate())
            .find(|&(at, it)| in_assets[..at].iter().any(|other| other.path == it.path))
        {
            return Err(format!(
                "two loaded files include {}, and it has edits through both",
                twice.path.display()
            ));
        }
        let needs_own =
            in_assets.is_empty() || !homeless.is_empty() || self.unsaved.contains_key(&Home::Own);
        let own = needs_own.then(|| self.own_rewrites(own_file, &homeless, world)).transpose()?;
        let written = write(in_assets, own.unwrap_or_default(), world.resource());
        // After a refusal, the edits are made again in the files as they now are.
        let reloads = self.unsaved.keys().filter_map(|&home| match home {
            Home::File(id) if is_on_disk(&server, id) => server.get_path(id),
            _ => None,
        });
        if cfg!(target_family = "wasm") {
            // A download changes no file, so the next one needs these edits too.
            return written;
        }
        reloads.for_each(|path| server.reload(path.into_owned()));
        if written.is_ok() {
            for (home, edits) in std::mem::take(&mut self.unsaved) {
                let Home::File(id) = home else { continue };
                let Some(original) = self.originals.get_mut(&id) else { continue };
                let saved = original.file.with_edits(&edits).map_err(causes)?;
                let before = std::mem::replace(&mut original.file, saved);
                for edit in edits.iter().filter(|edit| before.inherits(edit)) {
                    // So that Undo takes the value out of the file again.
                    let steps = self.done.iter_mut().rev().filter_map(|it| it.edits.get_mut(&home));
                    let is_its_start = |it: &&mut Edit| it.path == edit.path && it.old == edit.old;
                    steps.flatten().find(is_its_start).into_iter().for_each(|it| it.old = None);
                }
            }
            self.rules_before = None;
        }
        written
    }

    /// Adds to the panel's own file all that none of the game's files on disk states. What it holds
    /// from earlier runs stays, unless it was edited again.
    fn own_rewrites(
        &self,
        path: &Path,
        homeless: &[Catalogue],
        world: &mut World,
    ) -> Result<Vec<Rewrite>, String> {
        let mut wanted = self.own.catalogue(world)?;
        for file in homeless {
            let mut edits = wanted.edits_to(file);
            edits.retain(|edit| {
                edit.entry().0 != "rules" && file.states(edit.entry().0, edit.entry().1)
            });
            wanted = wanted.with_edits(&edits).map_err(causes)?;
        }
        let is_here = |home| match home {
            Home::File(id) => !is_on_disk(world.resource(), id),
            Home::Own => true,
        };
        let is_own = |entry: (&str, &str)| is_here(Home::of(world, entry, false));
        let made = self.unsaved.iter().filter(|(home, _)| is_here(**home)).flat_map(|it| it.1);
        let was_made = |edit: &Edit| {
            let overlaps =
                |it: &Edit| it.path == edit.path || it.is_inside(edit) || edit.is_inside(it);
            made.clone().any(overlaps)
        };
        // Every rule is stated, so that the file means the same whatever preset it is read over.
        let blank = if is_own(("rules", "")) {
            wanted.rules().to_ron()
        } else {
            "(\n    version: 1,\n)\n".into()
        };
        let earlier = earlier(path).transpose().map_err(mistakes)?;
        let is_new = earlier.is_none();
        let file = earlier
            .map_or_else(|| Catalogue::parse(path, blank.as_bytes()), Ok)
            .map_err(mistakes)?;
        let all = file.edits_to(&wanted);
        let adds = |edit: &Edit| {
            is_new || !file.names().any(|it| it == edit.entry()) && edit.entry().0 != "rules"
        };
        let deletes = |edit: &&Edit| {
            let entry @ (section, name) = edit.entry();
            section != "rules"
                && file.states(section, name)
                && !wanted.names().any(|it| it == entry)
        };
        let edits = |with_copies: bool| {
            let is_due =
                |it: &&Edit| was_made(it) || adds(it) && (with_copies || is_own(it.entry()));
            Vec::from_iter(all.iter().filter(is_due).chain(made.clone().filter(deletes)).cloned())
        };
        // A file sees no other, so it needs a copy of any effect or move of theirs that it names.
        let mut rewrites = file
            .rewritten(&edits(false))
            .or_else(|_| file.rewritten(&edits(true)))
            .map_err(causes)?;
        if is_new {
            rewrites = vec![Rewrite::new(
                path,
                None,
                rewrites.pop().map_or(blank.into_bytes(), |it| it.after),
            )];
        }
        Ok(rewrites)
    }

    /// Edits the game to match all that `file` states, as one step. What it does not state stays.
    pub fn load(&mut self, name: &str, file: &Catalogue, world: &mut World) {
        let mut step = Step::default();
        let (rules, own) = (rules_of(world), self.own.catalogue(world));
        if file.has_rules() {
            let edits = Edit::of_rules(&rules, file.rules_over(world.resource::<GamePreset>().0));
            step.edits.insert(Home::of(world, ("rules", ""), false), edits);
        }
        let Ok(own) = own.inspect_err(|cause| {
            self.report = Some(Err(format!("{name} was not loaded: {cause}")))
        }) else {
            return;
        };
        let known = |entry: (&str, &str)| own.names().any(|known| known == entry);
        let all = homes::files(world).into_iter().map(|(id, file)| (Home::File(id), file));
        for (home, present) in all.chain([(Home::Own, &own)]) {
            let belongs = |edit: &Edit| {
                let entry @ (section, name) = edit.entry();
                section != "rules"
                    && file.states(section, name)
                    && Home::of(world, entry, !known(entry)) == home
            };
            step.edits
                .entry(home)
                .or_default()
                .extend(present.edits_to(file).into_iter().filter(belongs));
        }
        step.edits.retain(|_, edits| !edits.is_empty());
        let count: usize = step.edits.values().map(Vec::len).sum();
        self.is_dragging = false;
        if self.make(step, world) {
            self.report = Some(Ok(format!("Loaded {name}. Values that it changes: {count}")));
        }
    }
}
