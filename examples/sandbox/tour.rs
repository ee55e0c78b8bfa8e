//! The sandbox playing itself. Each frame is a fixed number of ticks, so the outcome is the same
//! however slowly the frames are drawn.

mod hands;
mod pictures;
mod script;
mod stage;
mod step;

use std::{collections::VecDeque, ffi::OsString, path::PathBuf};

use bevy::{
    app::MainScheduleOrder,
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
    time::{TimeReceiver, TimeUpdateStrategy},
};
use bevy_mettle::{inspector::InspectorPanel, prelude::*};
use hands::{Hands, Input};
use pictures::{Album, set_camera};
use stage::{Seen, Stage};
use step::Entry;

use crate::{
    cast::Role,
    player::Player,
    walker::{HALF_HEIGHT, Walker},
};

const TICKS_A_FRAME: u32 = 4;
/// A step that takes 100 s of game time has failed.
const PATIENCE_FRAMES: u32 = 100 * 64 / TICKS_A_FRAME;
/// The most frames that are played with nothing drawn, before the window has its turn.
const MOST_UNSEEN_FRAMES: u32 = 64;

pub struct TourPlugin {
    /// Without one, no pictures are taken.
    folder: Option<PathBuf>,
    parts: Vec<script::Part>,
}

impl TourPlugin {
    /// Reads the command line, or says how to write it.
    pub fn from_arguments(mut arguments: impl Iterator<Item = OsString>) -> Result<Self, String> {
        let names = script::PARTS.map(|(name, _)| name).join(", ");
        let usage = format!(
            "Usage: sandbox [--tour DIR [PART]... | --check [PART]...]\n\
             --check plays the tour without pictures. The parts are {names}."
        );
        let folder = match arguments.next() {
            Some(flag) if flag == "--tour" => Some(arguments.next().ok_or(&usage)?.into()),
            Some(flag) if flag == "--check" => None,
            _ => return Err(usage),
        };
        let find = |asked: OsString| {
            let part = script::PARTS.into_iter().find(|(name, _)| asked == *name);
            part.ok_or_else(|| format!("The tour has no part called {asked:?}.\n{usage}"))
        };
        let parts = arguments.map(find).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { folder, parts: if parts.is_empty() { script::PARTS.into() } else { parts } })
    }
}

/// Runs before each of Bevy's own frames.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Touring;

impl Plugin for TourPlugin {
    fn build(&self, app: &mut App) {
        let (album, script) = (self.folder.clone().map(Album::new), script::script(&self.parts));
        let tour = Tour { album, script: script.into(), hands: default(), frames: 0, failures: 0 };
        app.insert_resource(tour)
            .init_resource::<Seen>()
            .add_systems(Touring, advance)
            .add_systems(FixedLast, |mut seen: ResMut<Seen>| seen.ticks += 1)
            .add_systems(Last, stage::watch);
        app.world_mut().resource_mut::<MainScheduleOrder>().insert_before(First, Touring);
        // The renderer's clock would miss the frames that it is not shown.
        app.world_mut().remove_resource::<TimeReceiver>();
        // So that systems with no order between them run in the same one each time.
        let game = [First.intern(), PreUpdate.intern(), FixedUpdate.intern(), Update.intern()];
        for label in game.into_iter().chain([Touring.intern()]) {
            app.edit_schedule(label, |it| _ = it.set_executor(SingleThreadedExecutor::new()));
        }
    }
}

#[derive(Resource)]
struct Tour {
    album: Option<Album>,
    script: VecDeque<Entry>,
    hands: Hands,
    /// The frames spent on the first entry of the script.
    frames: u32,
    failures: u32,
}

/// How much of a frame must run.
#[derive(PartialEq)]
enum Frame {
    Whole,
    /// Input, ticks and poses, with no HUD, panel or drawing.
    Unseen,
}

fn advance(world: &mut World) {
    for _ in 0..MOST_UNSEEN_FRAMES {
        if prepare_frame(world) == Frame::Whole {
            return;
        }
        world.run_schedule(First);
        world.run_schedule(PreUpdate);
        world.run_schedule(RunFixedMainLoop);
        world.run_schedule(Update);
        world.run_schedule(Last);
    }
    prepare_frame(world);
}

fn prepare_frame(world: &mut World) -> Frame {
    world.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
    let cast: Vec<_> = world.query_filtered::<Has<Fighter>, With<Role>>().iter(world).collect();
    let file = world.resource::<RulesFrom>().0.id();
    let outcome = if world.resource::<AssetServer>().load_state(file).is_failed() {
        Err("the sandbox's file did not load".into())
    } else if cast.is_empty() || cast.contains(&false) {
        set_camera(world, None);
        Ok(Frame::Whole)
    } else {
        world.resource_scope(|world, mut tour: Mut<Tour>| tour.play(world))
    };
    outcome.unwrap_or_else(|error| {
        error!("The tour failed: {error}");
        world.write_message(AppExit::error());
        Frame::Whole
    })
}

impl Tour {
    fn next_entry(&mut self, world: &mut World) -> Result<Frame> {
        self.script.pop_front();
        self.frames = 0;
        world.insert_resource(Seen::default());
        self.play(world)
    }

    fn play(&mut self, world: &mut World) -> Result<Frame> {
        match self.script.front() {
            None => self.finish(world),
            Some(&Entry::Part(name)) => {
                info!("Touring: {name}");
                world.resource_mut::<InspectorPanel>().open = false;
                self.next_entry(world)
            }
            Some(&Entry::Picture(name, view)) => {
                self.frames += 1;
                let Some(album) = &mut self.album else { return self.next_entry(world) };
                match album.take(world, name, view, self.frames)? {
                    true => self.next_entry(world),
                    false if self.frames <= PATIENCE_FRAMES => Ok(Frame::Whole),
                    false => Err(format!("the picture {name:?} never came").into()),
                }
            }
            Some(&Entry::Place(feet)) => {
                let player = world.query_filtered::<Entity, With<Player>>().single(world)?;
                let place = feet + Vec3::Y * (HALF_HEIGHT + 0.02);
                let fresh = (Walker::standing_at(place), FallTracker::default());
                world.entity_mut(player).insert((Transform::from_translation(place), fresh));
                self.next_entry(world)
            }
            Some(&Entry::Wound(points)) => {
                let player = world.query_filtered::<Entity, With<Player>>().single(world)?;
                let shield = world.get::<Quen>(player).map_or(0.0, Quen::remaining);
                world.write_message_batch([shield, points].map(|points| Harm::new(player, points)));
                self.next_entry(world)
            }
            Some(&Entry::Do(action)) => {
                action(world)?;
                self.next_entry(world)
            }
            Some(Entry::Step(step)) => {
                let stage = Stage::new(world, self.frames * TICKS_A_FRAME);
                if self.frames > 0 && (step.done)(&stage) {
                    return self.next_entry(world);
                }
                if self.frames > PATIENCE_FRAMES {
                    error!("The tour expected {}. {}", step.expectation, stage.report());
                    return self.give_up_part(world);
                }
                let inputs = step.inputs(&stage, self.frames);
                let needs_panel = world.resource::<InspectorPanel>().open
                    || inputs.contains(&Input::Key(KeyCode::F1));
                self.hands.hold(world, inputs)?;
                self.frames += 1;
                set_camera(world, None);
                world.insert_resource(TimeUpdateStrategy::FixedTimesteps(TICKS_A_FRAME));
                Ok(if needs_panel { Frame::Whole } else { Frame::Unseen })
            }
        }
    }

    fn give_up_part(&mut self, world: &mut World) -> Result<Frame> {
        self.failures += 1;
        while self.script.get(1).is_some_and(|next| !matches!(next, Entry::Part(_))) {
            self.script.pop_front();
        }
        world.resource_mut::<Time<Virtual>>().unpause();
        self.next_entry(world)
    }

    fn finish(&mut self, world: &mut World) -> Result<Frame> {
        let pictures = self.album.as_mut().map_or(Ok(0), Album::close)?;
        if self.failures > 0 {
            return Err(format!("{} of its parts missed an expectation", self.failures).into());
        }
        info!("The tour met every expectation, and saved {pictures} pictures.");
        world.write_message(AppExit::Success);
        Ok(Frame::Whole)
    }
}
