//! The panel's edits: carrying them out, listing those that are unsaved, and undoing them.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use mettle_rules::{
    definitions::Definitions,
    files::{Catalogue, Edit, FileError, RuleSet},
};

use super::{
    homes::Home,
    own::{Own, is_of_the_armoury},
};
use crate::addons::{
    assets::MettleFile,
    rule_set::{AllRules, GamePreset},
};

/// No more steps than this can be undone.
const MOST_STEPS: usize = 1000;

pub(super) type Edits = BTreeMap<Home, Vec<Edit>>;
/// Writes a value into one entity.
pub(super) type Write = Arc<dyn Fn(&mut World) + Send + Sync>;

/// What one click, drag or typed value changes.
#[derive(Clone, Default)]
pub(super) struct Step {
    pub edits: Edits,
    /// What changes single entities, and what changes them back.
    pub writes: Vec<[Write; 2]>,
}

impl Step {
    pub fn of(home: Home, edits: Vec<Edit>) -> Self {
        Self { edits: Edits::from([(home, edits)]), writes: Vec::new() }
    }

    pub fn reversed(mut self) -> Self {
        for edits in self.edits.values_mut() {
            edits.reverse();
            edits.iter_mut().for_each(|edit| std::mem::swap(&mut edit.old, &mut edit.new));
        }
        self.writes.reverse();
        self.writes.iter_mut().for_each(|pair| pair.reverse());
        self
    }

    fn add_to(&self, all: &mut Edits) {
        for (&home, edits) in &self.edits {
            edits.iter().for_each(|edit| edit.clone().add_to(all.entry(home).or_default()));
        }
        all.retain(|_, edits| !edits.is_empty());
    }
}

/// A game's file as it is on disk, while its asset has unsaved edits.
pub(super) struct Original {
    pub file: Catalogue,
    /// How many of the asset's next events come from the panel.
    echoes: u32,
    /// Keeps the asset, and so its edits, when the game drops its handles.
    _handle: Option<Handle<MettleFile>>,
}

#[derive(Resource, Default)]
pub(super) struct Tuning {
    pub unsaved: Edits,
    pub originals: BTreeMap<AssetId<MettleFile>, Original>,
    pub own: Own,
    /// The rules without the unsaved edits.
    pub rules_before: Option<RuleSet>,
    pub done: Vec<Step>,
    pub undone: Vec<Step>,
    /// Whether the press of the button that made the last step goes on.
    pub is_dragging: bool,
    /// What came of the last thing that was tried.
    pub report: Option<Result<String, String>>,
}

/// The causes of all mistakes. Their places are in a text that nobody sees.
pub(super) fn causes(error: FileError) -> String {
    Vec::from_iter(error.all().iter().map(|it| it.cause.clone())).join("; ")
}

pub(super) fn with_tuning(world: &mut World, action: impl FnOnce(&mut Tuning, &mut World)) {
    world.resource_scope(|world, mut tuning: Mut<Tuning>| action(&mut tuning, world));
}

/// Makes `step`, as one that can be undone.
pub(super) fn edit(step: impl FnOnce(&World) -> Step + Send + 'static) -> impl Command<Out = ()> {
    move |world: &mut World| with_tuning(world, |tuning, world| _ = tuning.make(step(world), world))
}

impl Tuning {
    pub fn count(&self) -> usize {
        self.unsaved.values().map(Vec::len).sum()
    }

    /// Says whether it could.
    pub fn make(&mut self, step: Step, world: &mut World) -> bool {
        if step.writes.is_empty() && step.edits.values().all(Vec::is_empty) {
            return true;
        }
        if !self.carry_out(&step, world) {
            return false;
        }
        self.undone.clear();
        match self.done.last_mut().filter(|_| self.is_dragging) {
            Some(last) => {
                step.add_to(&mut last.edits);
                last.writes.extend(step.writes);
            }
            None => self.done.push(step),
        }
        self.done.drain(..self.done.len().saturating_sub(MOST_STEPS));
        self.is_dragging = true;
        true
    }

    /// Undoes the last step, or redoes the last that was undone.
    pub fn go_back(&mut self, redo: bool, world: &mut World) {
        let Some(step) = if redo { &mut self.undone } else { &mut self.done }.pop() else { return };
        let reversed = step.clone().reversed();
        let worked = self.carry_out(&reversed, world);
        if redo == worked { &mut self.done } else { &mut self.undone }.push(if worked {
            reversed
        } else {
            step
        });
    }

    fn carry_out(&mut self, step: &Step, world: &mut World) -> bool {
        let result = self.try_to(step, world);
        self.report = result.as_ref().err().map(|cause| Err(format!("Refused: {cause}.")));
        result.is_ok()
    }

    /// Changes nothing unless all of it would load.
    fn try_to(&mut self, step: &Step, world: &mut World) -> Result<(), String> {
        let mut unsaved = self.unsaved.clone();
        step.add_to(&mut unsaved);
        let mut files = Vec::new();
        for home in step.edits.keys() {
            let &Home::File(id) = home else { continue };
            let mut assets = world.resource_mut::<Assets<MettleFile>>();
            let _handle = assets.bypass_change_detection().get_strong_handle(id);
            let loaded = assets.get(id).ok_or("its file is no longer loaded")?;
            let original = self.originals.entry(id).or_insert_with(|| Original {
                file: loaded.0.clone(),
                echoes: 0,
                _handle,
            });
            let edits = unsaved.get(home).map_or(&[][..], Vec::as_slice);
            files.push((id, original.file.with_edits(edits).map_err(causes)?));
        }
        let rules = super::own::rules_of(world);
        if let Some(edits) = step.edits.get(&Home::Own) {
            self.own.carry_out(edits, world)?;
        }
        files.into_iter().for_each(|(id, file)| self.show(id, file, world));
        step.writes.iter().for_each(|[write, _]| write(world));
        let has_rules = unsaved.values().flatten().any(|edit| edit.entry().0 == "rules");
        self.rules_before = has_rules.then(|| self.rules_before.take().unwrap_or(rules));
        self.unsaved = unsaved;
        Ok(())
    }

    /// The game then follows its file as in any hot reload.
    fn show(&mut self, id: AssetId<MettleFile>, file: Catalogue, world: &mut World) {
        if world.resource_mut::<Assets<MettleFile>>().insert(id, MettleFile(file)).is_ok() {
            self.originals.entry(id).and_modify(|original| original.echoes += 1);
        }
    }

    /// Makes the unsaved edits again in a file that has been reloaded.
    fn follow_reload(&mut self, id: AssetId<MettleFile>, world: &mut World) {
        let Some(original) = self.originals.get_mut(&id) else { return };
        if original.echoes > 0 {
            return original.echoes -= 1;
        }
        let Some(file) = world.resource::<Assets<MettleFile>>().get(id) else { return };
        // An edit of a value that has changed on disk now starts from that.
        let home = Home::File(id);
        for change in std::mem::replace(&mut original.file, file.0.clone()).differences(file) {
            let is_stale = |edit: &&mut Edit| edit.path == change.path && edit.old == change.old;
            let unsaved = self.unsaved.get_mut(&home).into_iter().flatten().find(is_stale);
            let Some(unsaved) = unsaved else { continue };
            let steps = self.done.iter_mut().rev().filter_map(|step| step.edits.get_mut(&home));
            for edit in steps.flatten().find(is_stale).into_iter().chain([unsaved]) {
                edit.old.clone_from(&change.new);
            }
        }
        match self.unsaved.get(&Home::File(id)).map(|edits| file.with_edits(edits)) {
            Some(Ok(edited)) => self.show(id, edited, world),
            Some(Err(error)) => {
                let text =
                    format!("An unsaved edit does not fit the reloaded file: {}.", causes(error));
                self.report = Some(Err(text));
            }
            None => {}
        }
    }
}

pub(super) fn world_was_loaded(edits: Res<crate::base::Edits>) -> bool {
    edits.has_loaded::<Definitions>() || AllRules::were_loaded(&edits)
}

/// Makes the unsaved edits again in the rules and definitions that a saved world has put back.
pub(super) fn follow_load(world: &mut World) {
    with_tuning(world, |tuning, world| {
        let own = tuning.unsaved.get(&Home::Own).into_iter().flatten().cloned();
        let lost = own.filter(|edit| !is_of_the_armoury(edit)).chain(lost_rules(tuning, world));
        let lost = Vec::from_iter(lost);
        // One that does not fit must not cost the others.
        for edits in lost.chunk_by(|one, next| one.entry() == next.entry()) {
            if let Err(cause) = tuning.own.carry_out(edits, world) {
                let text = format!("An unsaved edit does not fit the loaded world: {cause}.");
                tuning.report = Some(Err(text));
            }
        }
    });
}

/// What brings back the edited rules of the file in force. Files feed their definitions again by themselves.
fn lost_rules(tuning: &Tuning, world: &mut World) -> Vec<Edit> {
    let (loaded, home) = (super::own::rules_of(world), Home::of(world, ("rules", ""), false));
    let (Home::File(id), Some(unsaved)) = (home, tuning.unsaved.get(&home)) else {
        return Vec::new();
    };
    let Some(file) = world.resource::<Assets<MettleFile>>().get(id) else { return Vec::new() };
    let mut lost = Edit::of_rules(&loaded, file.rules_over(world.resource::<GamePreset>().0));
    lost.retain(|edit| unsaved.iter().any(|it| it.path == edit.path));
    lost
}

pub(super) fn follow_reloads(
    mut events: MessageReader<AssetEvent<MettleFile>>,
    mut commands: Commands,
) {
    for event in events.read() {
        if let &AssetEvent::Modified { id } = event {
            commands.queue(move |world: &mut World| {
                with_tuning(world, |it, world| it.follow_reload(id, world))
            });
        }
    }
}
