//! The words in which the tour's script is written.

use bevy::prelude::*;

use super::{hands::Input, stage::Stage};
use crate::{camera::View, walker::Stature};

/// How near a goal counts as there, along each axis, in metres.
const THERE: f32 = 0.3;

pub enum Entry {
    /// The part of this name begins.
    Part(&'static str),
    Step(Step),
    /// Puts the player here, to save a walk.
    Place(Vec3),
    /// Breaks the player's Quen and takes this much Health, to save a long beating.
    Wound(f32),
    /// Sets up what would take too long to bring about.
    Do(fn(&mut World) -> Result),
    Picture(&'static str, View),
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
    /// Each input, with whether it is held in a frame of the step.
    inputs: Vec<(Input, Box<dyn Fn(&Stage, u32) -> bool + Send + Sync>)>,
    by_stick: bool,
}

pub fn until(expectation: &str, done: impl Fn(&Stage) -> bool + Send + Sync + 'static) -> Step {
    Step {
        expectation: expectation.to_owned(),
        done: Box::new(done),
        goal: None,
        inputs: vec![],
        by_stick: false,
    }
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

    /// Walks with the gamepad, in place of the keys.
    pub fn by_stick(self) -> Self {
        Self { by_stick: true, ..self }
    }

    fn with(
        mut self,
        input: impl Into<Input>,
        when: impl Fn(&Stage, u32) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.inputs.push((input.into(), Box::new(when)));
        self
    }

    pub fn holding(self, input: impl Into<Input>) -> Self {
        self.with(input, |_, _| true)
    }

    pub fn holding_while(
        self,
        input: impl Into<Input>,
        when: impl Fn(&Stage) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.with(input, move |stage, _| when(stage))
    }

    pub fn pressing(self, input: impl Into<Input>) -> Self {
        self.with(input, |_, frame| frame == 1)
    }

    pub fn tapping(self, input: impl Into<Input>) -> Self {
        self.with(input, |_, frame| frame % 2 == 1)
    }

    /// Keeps the pointer off the panel, so that a click is an attack.
    pub fn pointing_at_the_game(self) -> Self {
        self.holding(Input::Point(Vec2::new(-700.0, 300.0)))
    }

    pub fn attacking(self) -> Self {
        self.pointing_at_the_game().tapping(Input::Click)
    }

    /// Clicks at this offset from the window's top right corner.
    pub fn clicking(self, x: f32, y: f32) -> Self {
        self.holding(Input::Point(Vec2::new(x, y))).with(Input::Click, |_, frame| frame == 3)
    }

    pub fn inputs(&self, stage: &Stage, frame: u32) -> Vec<Input> {
        use GamepadAxis::{LeftStickX, LeftStickY};
        let way = match self.goal {
            Some(Goal::Place(place)) => place - stage.feet("player"),
            Some(Goal::Fighter(name)) => {
                let near = 1.35 + stage.get(name).map_or(0.0, |stature: &Stature| stature.radius);
                Some(stage.feet(name) - stage.feet("player"))
                    .filter(|way| way.length() > near)
                    .unwrap_or_default()
            }
            None => Vec3::ZERO,
        };
        let headings = [
            (way.x, KeyCode::KeyD, Input::Tilt(LeftStickX, 1.0)),
            (-way.x, KeyCode::KeyA, Input::Tilt(LeftStickX, -1.0)),
            (way.z, KeyCode::KeyS, Input::Tilt(LeftStickY, -1.0)),
            (-way.z, KeyCode::KeyW, Input::Tilt(LeftStickY, 1.0)),
        ];
        let walking = headings
            .into_iter()
            .filter(|&(along, ..)| along > THERE)
            .map(|(_, key, tilt)| if self.by_stick { tilt } else { key.into() });
        let held = self.inputs.iter().filter(|(_, when)| when(stage, frame));
        walking.chain(held.map(|&(input, _)| input)).collect()
    }
}

#[derive(Default)]
pub struct Script(pub Vec<Entry>);

impl Script {
    pub fn place(&mut self, feet: Vec3) -> &mut Self {
        self.0.push(Entry::Place(feet));
        self
    }

    pub fn wound(&mut self, points: f32) -> &mut Self {
        self.0.push(Entry::Wound(points));
        self
    }

    pub fn arrange(&mut self, action: fn(&mut World) -> Result) -> &mut Self {
        self.0.push(Entry::Do(action));
        self
    }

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
