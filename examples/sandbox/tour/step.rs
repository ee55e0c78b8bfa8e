//! The words in which the tour's script is written.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_mettle::prelude::*;

use super::hands::Input;
use crate::{camera::View, cast::Role, walker::HALF_HEIGHT};

/// How near a goal counts as there, along each axis, in metres.
const THERE: f32 = 0.3;

pub enum Entry {
    Step(Step),
    Picture(&'static str, View),
}

/// What has happened since the current step began.
#[derive(Resource, Default)]
pub struct Seen {
    pub cues: Vec<(Entity, Cue)>,
    pub harms: Vec<Harmed>,
    pub strikes: Vec<Struck>,
    pub landings: Vec<Landed>,
    pub sounds: Vec<Cue>,
    pub effects: Vec<Cue>,
    pub picture: Option<Image>,
}

/// A read-only look at the game.
pub struct Stage<'a> {
    pub world: &'a World,
    pub seen: &'a Seen,
    /// The game time spent on this step.
    pub seconds: f32,
    cast: HashMap<&'static str, Entity>,
}

impl<'a> Stage<'a> {
    pub fn new(world: &'a mut World, ticks: u32) -> Self {
        let cast = world
            .query::<(&Role, Entity)>()
            .iter(world)
            .map(|(role, entity)| (role.name, entity))
            .collect();
        let seconds = world.resource::<Time<Fixed>>().timestep().as_secs_f32() * ticks as f32;
        Self { world, seen: world.resource(), seconds, cast }
    }

    pub fn get<C: Component>(&self, name: &str) -> Option<&C> {
        self.world.get(self.cast[name])
    }

    /// Whether the player has this component, and it passes the test.
    pub fn player<C: Component>(&self, test: impl FnOnce(&C) -> bool) -> bool {
        self.get("player").is_some_and(test)
    }

    pub fn feet(&self, name: &str) -> Vec3 {
        self.get::<Transform>(name)
            .map_or(Vec3::NAN, |place| place.translation - Vec3::Y * HALF_HEIGHT)
    }

    pub fn cued(&self, name: &str, cue: Cue) -> bool {
        self.seen.cues.contains(&(self.cast[name], cue))
    }

    /// The name of what the player holds in this slot.
    pub fn held(&self, slot: Slot) -> Option<&str> {
        let mut items = self.get::<Equipment>("player")?.iter();
        let item = items.find(|&item| {
            self.world.get::<EquippedBy>(item).is_some_and(|item| item.slot() == slot)
        })?;
        self.world.get::<Name>(item).map(Name::as_str)
    }

    pub fn report(&self) -> String {
        let cues: Vec<_> = self.seen.cues.iter().rev().take(12).collect();
        format!(
            "The player is at {:.1}. The last cues, newest first: {cues:?}",
            self.feet("player")
        )
    }
}

#[derive(Clone, Copy)]
enum Goal {
    Place(Vec3),
    Fighter(&'static str),
}

/// What the player does, until an expectation is met.
pub struct Step {
    pub expectation: String,
    pub done: Box<dyn Fn(&Stage) -> bool + Send + Sync>,
    goal: Option<Goal>,
    /// Each input, with the frames of the step in which it is held.
    inputs: Vec<(Input, fn(u32) -> bool)>,
}

pub fn until(expectation: &str, done: impl Fn(&Stage) -> bool + Send + Sync + 'static) -> Step {
    Step { expectation: expectation.to_owned(), done: Box::new(done), goal: None, inputs: vec![] }
}

pub fn wait(seconds: f32) -> Step {
    until("time to pass", move |stage| stage.seconds >= seconds)
}

pub fn walk(place: Vec3) -> Step {
    let arrived =
        move |stage: &Stage| (stage.feet("player") - place).xz().abs().max_element() <= THERE;
    until(&format!("to reach {place}"), arrived).toward(place)
}

impl Step {
    pub fn toward(self, place: Vec3) -> Self {
        Self { goal: Some(Goal::Place(place)), ..self }
    }

    pub fn closing_on(self, name: &'static str) -> Self {
        Self { goal: Some(Goal::Fighter(name)), ..self }
    }

    fn with(mut self, input: Input, when: fn(u32) -> bool) -> Self {
        self.inputs.push((input, when));
        self
    }

    pub fn holding(self, key: KeyCode) -> Self {
        self.with(Input::Key(key), |_| true)
    }

    pub fn pressing(self, key: KeyCode) -> Self {
        self.with(Input::Key(key), |frame| frame == 1)
    }

    pub fn attacking(self) -> Self {
        self.with(Input::Point(Vec2::new(-700.0, 300.0)), |_| true)
            .with(Input::Click, |frame| frame % 4 == 3)
    }

    /// Clicks at this offset from the window's top right corner.
    pub fn clicking(self, x: f32, y: f32) -> Self {
        self.with(Input::Point(Vec2::new(x, y)), |_| true).with(Input::Click, |frame| frame == 3)
    }

    pub fn inputs(&self, stage: &Stage, frame: u32) -> Vec<Input> {
        let way = match self.goal {
            Some(Goal::Place(place)) => place - stage.feet("player"),
            Some(Goal::Fighter(name)) => Some(stage.feet(name) - stage.feet("player"))
                .filter(|way| way.length() > 1.7)
                .unwrap_or_default(),
            None => Vec3::ZERO,
        };
        let keys = [
            (way.x, KeyCode::KeyD),
            (-way.x, KeyCode::KeyA),
            (way.z, KeyCode::KeyS),
            (-way.z, KeyCode::KeyW),
        ];
        let walking =
            keys.into_iter().filter(|&(along, _)| along > THERE).map(|(_, key)| Input::Key(key));
        walking
            .chain(self.inputs.iter().filter(|(_, when)| when(frame)).map(|&(input, _)| input))
            .collect()
    }
}

#[derive(Default)]
pub struct Script(pub Vec<Entry>);

impl Script {
    pub fn then(&mut self, step: Step) -> &mut Self {
        self.0.push(Entry::Step(step));
        self
    }

    /// Takes a picture from this yaw and pitch in radians, and this distance in metres.
    pub fn picture(
        &mut self,
        name: &'static str,
        yaw: f32,
        pitch: f32,
        distance: f32,
    ) -> &mut Self {
        self.0.push(Entry::Picture(name, View { yaw, pitch, distance }));
        self
    }
}
