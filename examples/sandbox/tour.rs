//! The sandbox playing itself. Each frame is a fixed number of ticks, so the outcome is the same
//! however slowly the frames are drawn.

mod hands;
mod script;
mod stage;
mod step;

use std::{collections::VecDeque, ffi::OsString, path::PathBuf};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
    time::{TimeSystems, TimeUpdateStrategy},
};
use bevy_mettle::{
    fx::{CueEffect, CueSound},
    prelude::*,
};
use hands::Hands;
use stage::{Seen, Stage};
use step::Entry;

use crate::{
    camera::View,
    cast::Role,
    player::Player,
    walker::{HALF_HEIGHT, Walker},
};

const TICKS_A_FRAME: u32 = 4;
/// A step that takes a minute of game time has failed.
const PATIENCE_FRAMES: u32 = 60 * 64 / TICKS_A_FRAME;
/// The frames drawn before a picture is taken, in which meshes and shaders get ready.
const SETTLING_FRAMES: u32 = 2;

pub struct TourPlugin {
    folder: PathBuf,
    parts: Vec<script::Part>,
}

impl TourPlugin {
    /// Reads `--tour DIR [PART]...`, or says how to write that.
    pub fn from_arguments(mut arguments: impl Iterator<Item = OsString>) -> Result<Self, String> {
        let names = script::PARTS.map(|(name, _)| name).join(", ");
        let usage = format!("Usage: sandbox [--tour DIR [PART]...]\nThe parts are {names}.");
        let is_tour = arguments.next().is_some_and(|flag| flag == "--tour");
        let folder = arguments.next().filter(|_| is_tour).ok_or(&usage)?.into();
        let find = |asked: OsString| {
            let part = script::PARTS.into_iter().find(|(name, _)| asked == *name);
            part.ok_or_else(|| format!("The tour has no part called {asked:?}.\n{usage}"))
        };
        let parts = arguments.map(find).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { folder, parts: if parts.is_empty() { script::PARTS.into() } else { parts } })
    }
}

impl Plugin for TourPlugin {
    fn build(&self, app: &mut App) {
        let (folder, script) = (self.folder.clone(), script::script(&self.parts).into());
        app.insert_resource(Tour { folder, script, hands: default(), frames: 0, pictures: 0 })
            .init_resource::<Seen>()
            .add_systems(First, advance.before(TimeSystems))
            .add_systems(Last, watch);
    }
}

#[derive(Resource)]
struct Tour {
    folder: PathBuf,
    script: VecDeque<Entry>,
    hands: Hands,
    /// The frames spent on the first entry of the script.
    frames: u32,
    pictures: u32,
}

fn watch(
    mut seen: ResMut<Seen>,
    (mut cues, mut harms): (MessageReader<VfxCue>, MessageReader<Harmed>),
    (mut strikes, mut landings): (MessageReader<Struck>, MessageReader<Landed>),
    mut swings: MessageReader<Swung>,
    sounds: Query<&CueSound, Added<CueSound>>,
    effects: Query<&CueEffect, Added<CueEffect>>,
) {
    seen.cues.extend(cues.read().map(|cue| (cue.entity, cue.cue)));
    seen.harms.extend(harms.read());
    seen.strikes.extend(strikes.read());
    seen.swings.extend(swings.read());
    seen.landings.extend(landings.read());
    seen.sounds.extend(sounds.iter().map(|sound| sound.cue));
    seen.effects.extend(effects.iter().map(|effect| effect.cue));
}

fn advance(world: &mut World) {
    world.resource_scope(|world, mut tour: Mut<Tour>| {
        world.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
        let cast: Vec<_> = world.query_filtered::<Has<Fighter>, With<Role>>().iter(world).collect();
        let file = world.resource::<RulesFrom>().0.id();
        let outcome = if world.resource::<AssetServer>().load_state(file).is_failed() {
            Err("the sandbox's file did not load".into())
        } else if cast.is_empty() || cast.contains(&false) {
            Ok(())
        } else {
            tour.play(world)
        };
        if let Err(error) = outcome {
            error!("The tour failed: {error}");
            world.write_message(AppExit::error());
        }
    });
}

/// Drawing is by far the slowest part without a GPU, so the camera runs only for pictures.
fn set_camera(world: &mut World, view: Option<View>) {
    // With no yaw, W A S D go along the world's axes.
    world.insert_resource(view.unwrap_or(View { yaw: 0.0, ..default() }));
    for mut camera in world.query::<&mut Camera>().iter_mut(world) {
        camera.is_active = view.is_some();
    }
}

impl Tour {
    fn next_entry(&mut self, world: &mut World) {
        self.script.pop_front();
        self.frames = 0;
        world.insert_resource(Seen::default());
    }

    fn play(&mut self, world: &mut World) -> Result {
        match self.script.front() {
            None => {
                info!("The tour met every expectation, and saved {} pictures.", self.pictures);
                world.write_message(AppExit::Success);
            }
            Some(&Entry::Picture(name, view)) => self.take_picture(world, name, view)?,
            Some(&Entry::Place(feet)) => {
                let player = world.query_filtered::<Entity, With<Player>>().single(world)?;
                let place = feet + Vec3::Y * (HALF_HEIGHT + 0.02);
                let fresh = (Walker::standing_at(place), FallTracker::default());
                world.entity_mut(player).insert((Transform::from_translation(place), fresh));
                self.next_entry(world);
            }
            Some(Entry::Step(step)) => {
                let stage = Stage::new(world, self.frames * TICKS_A_FRAME);
                if self.frames > 0 && (step.done)(&stage) {
                    self.next_entry(world);
                    return self.play(world);
                }
                if self.frames > PATIENCE_FRAMES {
                    return Err(format!("expected {}. {}", step.expectation, stage.report()).into());
                }
                let inputs = step.inputs(&stage, self.frames);
                self.hands.hold(world, inputs)?;
                self.frames += 1;
                set_camera(world, None);
                world.insert_resource(TimeUpdateStrategy::FixedTimesteps(TICKS_A_FRAME));
            }
        }
        Ok(())
    }

    fn take_picture(&mut self, world: &mut World, name: &str, view: View) -> Result {
        self.frames += 1;
        set_camera(world, (self.frames <= SETTLING_FRAMES).then_some(view));
        if self.frames == SETTLING_FRAMES {
            world.spawn(Screenshot::primary_window()).observe(
                |captured: On<ScreenshotCaptured>, mut seen: ResMut<Seen>| {
                    seen.picture = Some(captured.image.clone());
                },
            );
        }
        if let Some(picture) = world.resource_mut::<Seen>().picture.take() {
            self.pictures += 1;
            let file = self.folder.join(format!("{:02}-{name}.png", self.pictures));
            let unwritable = |error: &dyn std::fmt::Display| format!("{}: {error}", file.display());
            std::fs::create_dir_all(&self.folder).map_err(|error| unwritable(&error))?;
            picture
                .try_into_dynamic()?
                .to_rgb8()
                .save(&file)
                .map_err(|error| unwritable(&error))?;
            info!("Saved {}", file.display());
            self.next_entry(world);
        } else if self.frames > PATIENCE_FRAMES {
            return Err(format!("the picture {name:?} never came").into());
        }
        Ok(())
    }
}
