//! The real panel with no screen: a test reads what egui paints, and clicks and types on that.

use bevy::{
    camera::{CameraProjection, RenderTargetInfo},
    input::InputPlugin,
    prelude::*,
};
use bevy_mettle::{
    inspector::{
        InspectorPanel,
        bevy_inspector_egui::{
            bevy_egui::{
                EguiContext, EguiFullOutput, EguiPostUpdateSet, PrimaryEguiContext,
                input::EguiInputEvent,
            },
            egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Shape},
        },
    },
    prelude::*,
};

use crate::sim::Sim;

pub const SCREEN: UVec2 = UVec2::new(1280, 1000);

/// What the last frame painted.
#[derive(Resource, Default)]
pub struct Painted {
    /// Those in sight, in the order painted.
    pub texts: Vec<(String, egui::Rect)>,
    pub lines: Vec<Vec<Pos2>>,
}

impl Painted {
    fn add(&mut self, shape: &Shape, clip: egui::Rect) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| self.add(shape, clip)),
            Shape::Text(text) if clip.contains(shape.visual_bounding_rect().center()) => {
                self.texts.push((text.galley.text().trim().into(), shape.visual_bounding_rect()));
            }
            Shape::Path(path) if !path.closed => self.lines.push(path.points.clone()),
            _ => {}
        }
    }
}

fn read_the_output(
    outputs: Query<(&EguiFullOutput, &mut EguiContext)>,
    mut painted: ResMut<Painted>,
) {
    *painted = Painted::default();
    for (output, mut context) in outputs {
        context.get_mut().all_styles_mut(|style| style.animation_time = 0.0);
        let shapes = output.0.iter().flat_map(|output| &output.shapes);
        shapes.for_each(|clipped| painted.add(&clipped.shape, clipped.clip_rect));
    }
}

/// One that looks straight down from 10 m, as the renderer would have set it up.
pub fn camera() -> impl Bundle {
    let aspect_ratio = SCREEN.x as f32 / SCREEN.y as f32;
    let mut camera = Camera::default();
    camera.computed.target_info =
        Some(RenderTargetInfo { physical_size: SCREEN, scale_factor: 1.0 });
    camera.computed.clip_from_view =
        PerspectiveProjection { aspect_ratio, ..default() }.get_clip_from_view();
    (camera, Transform::from_xyz(0.0, 10.0, 0.0).looking_at(Vec3::ZERO, Vec3::NEG_Z))
}

#[derive(Deref, DerefMut)]
pub struct Desk(Sim);

impl Desk {
    pub fn new() -> Self {
        Self::with(|app| _ = app.add_plugins(MettlePlugins::default()))
    }

    pub fn with(game: impl FnOnce(&mut App)) -> Self {
        Self::with_assets(AssetPlugin::default(), game)
    }

    pub fn with_assets(assets: AssetPlugin, game: impl FnOnce(&mut App)) -> Self {
        let mut sim = Sim::built(|app| {
            app.add_plugins((assets, WindowPlugin::default(), InputPlugin))
                .init_asset::<Shader>()
                .init_asset::<Image>();
            game(app);
            let read = read_the_output
                .after(EguiPostUpdateSet::EndPass)
                .before(EguiPostUpdateSet::ProcessOutput);
            app.add_plugins((MettleAssetsPlugin, MettleInspectorPlugin))
                .init_resource::<Painted>()
                .add_systems(PostUpdate, read);
        });
        sim.spawn(camera());
        sim.frames(4);
        Self(sim)
    }

    pub fn panel(&mut self) -> Mut<'_, InspectorPanel> {
        self.rules()
    }

    /// Spawns the subject and its opponent.
    pub fn pair(&mut self, subject: impl Bundle, opponent: impl Bundle) -> [Entity; 2] {
        let pair = [self.spawn(subject), self.spawn(opponent)];
        self.panel().subject = Some(pair[0]);
        self.panel().opponent = Some(pair[1]);
        self.frames(4);
        pair
    }

    pub fn painted(&self) -> &Painted {
        self.world().resource()
    }

    pub fn texts(&self) -> Vec<&str> {
        self.painted().texts.iter().map(|(text, _)| text.as_str()).collect()
    }

    pub fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    #[track_caller]
    pub fn assert_shows(&self, part: &str) {
        assert!(self.shows(part), "no {part:?} among {:?}", self.texts());
    }

    /// Gives the duels their time. Each frame fights at least one.
    #[track_caller]
    pub fn wait_for(&mut self, part: &str) {
        for _ in 0..1200 {
            if !self.shows(part) {
                self.update();
            }
        }
        self.assert_shows(part);
    }

    /// Where `text` was painted last, and so on top. It scrolls through the editor if it has to.
    #[track_caller]
    pub fn find(&mut self, text: &str) -> egui::Rect {
        for scroll in [5000.0].into_iter().chain([-200.0; 12]) {
            if let Some(&(_, at)) = self.painted().texts.iter().rfind(|(it, _)| it == text) {
                return at;
            }
            let (unit, delta) = (egui::MouseWheelUnit::Point, egui::vec2(0.0, scroll));
            let (modifiers, phase) = (Modifiers::NONE, egui::TouchPhase::Move);
            self.send(Event::PointerMoved(Pos2::new(SCREEN.x as f32 - 40.0, 300.0)));
            self.send(Event::MouseWheel { unit, delta, modifiers, phase });
            self.frames(15);
        }
        panic!("no {text:?} among {:?}", self.texts());
    }

    fn send(&mut self, event: Event) {
        let context = self.all::<With<PrimaryEguiContext>>()[0];
        self.ask(EguiInputEvent { context, event });
    }

    /// Presses at `from`, and lets go `pixels` to the right of that.
    pub fn drag(&mut self, from: Pos2, pixels: u8) {
        let (button, modifiers, to) =
            (PointerButton::Primary, Modifiers::NONE, from + egui::vec2(pixels.into(), 0.0));
        self.send(Event::PointerMoved(from));
        self.send(Event::PointerButton { pos: from, button, pressed: true, modifiers });
        (1..=pixels)
            .for_each(|step| self.send(Event::PointerMoved(from + egui::vec2(step.into(), 0.0))));
        self.send(Event::PointerButton { pos: to, button, pressed: false, modifiers });
        self.frames(3);
    }

    pub fn click_at(&mut self, pos: Pos2) {
        self.send(Event::PointerMoved(pos));
        for pressed in [true, false] {
            let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
            self.send(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.frames(3);
    }

    /// Clicks on each of these texts in turn.
    #[track_caller]
    pub fn click(&mut self, texts: &[&str]) {
        for text in texts {
            let at = self.find(text);
            self.click_at(at.center());
        }
    }

    /// Clicks on the widget in the row of the field called `name`.
    #[track_caller]
    pub fn open(&mut self, name: &str) {
        let row = self.find(name);
        let mut places = self.painted().texts.iter().map(|(_, at)| at.center());
        let first = places.find(|at| (at.y - row.center().y).abs() < 6.0).unwrap();
        self.click_at(first);
    }

    /// One key in each frame.
    pub fn type_in(&mut self, text: &str) {
        text.chars().for_each(|key| self.send(Event::Text(key.into())));
    }

    pub fn press(&mut self, key: Key) {
        for pressed in [true, false] {
            let modifiers = Modifiers::NONE;
            self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
        self.frames(3);
    }

    pub fn enter(&mut self, text: &str) {
        self.type_in(text);
        self.press(Key::Enter);
    }

    #[track_caller]
    pub fn set(&mut self, field: &str, text: &str) {
        self.open(field);
        self.enter(text);
    }
}
