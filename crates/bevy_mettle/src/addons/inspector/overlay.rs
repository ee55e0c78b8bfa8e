//! Reach, arcs, blades and hitboxes, painted over the game's picture.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_inspector_egui::{
    bevy_egui::{EguiContext, EguiPostUpdateSet, PrimaryEguiContext},
    egui::{self, Align2, Color32, FontId, LayerId, Painter, Pos2, Stroke},
};
use mettle_rules::{
    action::SwingShape,
    definitions::Definitions,
    melee::{AttackOptions, Body, CombatSheet, Decision, Fighter, Guard},
    real_time::RealTimeRules,
};

use super::{
    InspectorPanel,
    plots::{BLUE, GOLD, GREEN, RED},
};
use crate::{
    base::{Axes, Places},
    combat::{Attackable, Swinging},
    life::Dead,
    space::{
        arcs::survey::{Survey, Surveying},
        blades::BladePath,
    },
};

/// Only so many are drawn, the nearest to the camera.
const MOST_DRAWN: usize = 32;
const DEGREES_A_SEGMENT: f32 = 6.0;
/// The radius of a guard's arc, as a share of the body's size.
const GUARD_RADIUS: f32 = 0.35;

/// A blade covers what its move says if they are within so many metres, and so many degrees.
const SAME_REACH: f32 = 0.2;
const SAME_ARC: f32 = 30.0;

/// The camera that shows the world, while anything is to be drawn.
#[derive(Resource, Default)]
pub(super) struct Viewer(Option<Entity>);

pub(super) fn build(app: &mut App) {
    app.init_resource::<Viewer>()
        .init_resource::<Survey>()
        .configure_sets(PostUpdate, Surveying.before(EguiPostUpdateSet::EndPass))
        .add_systems(PostUpdate, ask_for_a_survey.before(Surveying));
}

fn ask_for_a_survey(
    panel: Res<InspectorPanel>,
    cameras: Query<(Entity, &Camera, Has<Camera3d>, Has<PrimaryEguiContext>)>,
    targets: Query<Entity, (Or<(With<Fighter>, With<Attackable>)>, Without<Dead>)>,
    places: Places,
    (mut viewer, mut survey): (ResMut<Viewer>, ResMut<Survey>),
) {
    let wanted = panel.draw_reach || panel.draw_arcs || panel.draw_hitboxes;
    // A game may draw its interface, and the panel with it, by a second camera.
    let active = cameras.iter().filter(|(_, camera, ..)| wanted && camera.is_active);
    let best = active.max_by_key(|&(_, camera, is_3d, has_panel)| (is_3d, has_panel, camera.order));
    viewer.0 = best.map(|(entity, ..)| entity);
    *survey = Survey::default();
    let Some(eye) = viewer.0.and_then(|camera| places.drawn_pose(camera)) else { return };
    let distance = |it| Some(places.pose(it)?.translation().distance_squared(eye.translation()));
    let mut near = Vec::from_iter(targets.iter().filter_map(|it| Some((distance(it)?, it))));
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    survey.wanted.extend(near.iter().take(MOST_DRAWN).map(|&(_, entity)| entity));
    survey.eye = panel.draw_hitboxes.then_some(eye.translation());
}

#[derive(QueryData)]
pub(super) struct Drawn {
    sheet: &'static CombatSheet,
    body: &'static Body,
    guard: Option<&'static Guard>,
    swinging: Option<&'static Swinging>,
}

pub(super) fn paint(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    (panel, viewer, survey): (Res<InspectorPanel>, Res<Viewer>, Res<Survey>),
    (definitions, rules): (Res<Definitions>, Res<RealTimeRules>),
    (cameras, fighters, paths): (Query<&Camera>, Query<Drawn>, Query<&BladePath>),
    places: Places,
) {
    let view = viewer.0.and_then(|it| cameras.get(it).ok().zip(places.drawn_pose(it)));
    let Some((camera, eye)) = view else { return };
    let canvas =
        Canvas { painter: context.get_mut().layer_painter(LayerId::background()), camera, eye };
    let is_wanted = |it: &&BladePath| {
        panel.draw_arcs && it.wielder.is_some_and(|it| survey.wanted.contains(&it))
    };
    paths.iter().filter(is_wanted).for_each(|path| canvas.blade(path));
    for &entity in &survey.wanted {
        let found = survey.found.get(&entity);
        for (part, outline) in found.iter().flat_map(|it| &it.outlines) {
            canvas.outline(outline, part.map(|part| part.name()));
        }
        let Some((own, spot)) = fighters.get(entity).ok().zip(places.spot(entity)) else {
            continue;
        };
        let mut idle = AttackOptions::default();
        idle.with_move = panel.with_move.filter(|_| panel.subject == Some(entity));
        let idle = idle.prepared(&definitions, &rules).unwrap_or_default();
        let options = own.swinging.map_or(&idle, |swinging| swinging.0.options());
        let shape = SwingShape::new(options, own.sheet, own.body, &definitions, &rules);
        let (origin, front) = found.map_or((spot.place, 0.0), |it| (it.origin, it.front));
        let (units, axes) = (spot.frame.units, spot.axes);
        let swing =
            Sector { origin, axes, radius: shape.reach * units + front, degrees: shape.arc };
        if panel.draw_reach {
            canvas.line(Sector { degrees: 360.0, ..swing }.rim(), Color32::from_white_alpha(170));
            canvas.text(
                swing.point(180.0),
                &format!("{:.2} m", swing.radius / units),
                Color32::WHITE,
            );
        }
        if panel.draw_arcs {
            canvas.swing(swing, own.swinging);
            let guard = own.guard.filter(|guard| guard.block == Decision::Always);
            if let Some(degrees) = guard.map(|it| it.arc.map_or(rules.guard_arc, |arc| arc as f32))
            {
                let radius = GUARD_RADIUS * own.body.size as f32 / 100.0 * units;
                canvas.fill(Sector { radius, degrees, ..swing }, BLUE.gamma_multiply(0.5));
            }
        }
    }
}

/// A slice of a circle in front of someone, in the world's units.
#[derive(Clone, Copy)]
struct Sector {
    origin: Vec3,
    axes: Axes,
    radius: f32,
    degrees: f32,
}

impl Sector {
    fn point(self, degrees: f32) -> Vec3 {
        let turn = Quat::from_axis_angle(self.axes.pivot, degrees.to_radians());
        self.origin + turn * self.axes.forward * self.radius
    }

    fn rim(self) -> impl Iterator<Item = Vec3> {
        let steps = (self.degrees.min(360.0) / DEGREES_A_SEGMENT).ceil().max(1.0);
        (0..=steps as u32).map(move |step| self.point(self.degrees * (step as f32 / steps - 0.5)))
    }
}

struct Canvas<'a> {
    painter: Painter,
    camera: &'a Camera,
    eye: GlobalTransform,
}

impl Canvas<'_> {
    /// `None` for what is behind the camera.
    fn project(&self, point: Vec3) -> Option<Pos2> {
        let logical = Some(point).filter(|it| it.is_finite());
        let logical = self.camera.world_to_viewport(&self.eye, logical?).ok()?;
        let at = logical * self.camera.target_scaling_factor()? / self.painter.pixels_per_point();
        at.is_finite().then(|| Pos2::new(at.x, at.y))
    }

    fn line(&self, points: impl Iterator<Item = Vec3>, colour: Color32) {
        let points = Vec::from_iter(points.map(|point| self.project(point)));
        for seen in points.split(Option::is_none).filter(|seen| seen.len() > 1) {
            let seen = seen.iter().flatten().copied().collect();
            self.painter.line(seen, Stroke::new(1.5_f32, colour));
        }
    }

    fn fill(&self, sector: Sector, colour: Color32) {
        let Some(centre) = self.project(sector.origin) else { return };
        let (rim, mut mesh) =
            (Vec::from_iter(sector.rim().map(|it| self.project(it))), egui::Mesh::default());
        for pair in rim.windows(2) {
            if let &[Some(from), Some(to)] = pair {
                let first = mesh.vertices.len() as u32;
                [centre, from, to].into_iter().for_each(|it| mesh.colored_vertex(it, colour));
                mesh.add_triangle(first, first + 1, first + 2);
            }
        }
        self.painter.add(mesh);
    }

    /// It fills from the body outwards as the swing winds up, and fades as that recovers.
    fn swing(&self, sector: Sector, swinging: Option<&Swinging>) {
        let colour = if swinging.is_some() { RED } else { GOLD };
        self.fill(sector, colour.gamma_multiply(0.15));
        self.line([sector.origin].into_iter().chain(sector.rim()).chain([sector.origin]), colour);
        if let Some(swinging) = swinging {
            let strength = 0.5 * (1.0 - swinging.recovery().unwrap_or(0.0));
            let radius = sector.radius * swinging.wind_up();
            self.fill(Sector { radius, ..sector }, colour.gamma_multiply(strength));
        }
    }

    /// Its latest cut, with its figures beside those of its move. They are red where they differ.
    fn blade(
        &self,
        &BladePath { ref steps, reach, bearings, expected: [own_reach, own_arc], .. }: &BladePath,
    ) {
        let Some((&[_, middle], [right, left])) = steps.get(steps.len() / 2).zip(bearings) else {
            return;
        };
        steps.iter().for_each(|&step| self.line(step.into_iter(), BLUE.gamma_multiply(0.6)));
        self.line(steps.iter().map(|&[_, tip]| tip), BLUE);
        let arc = left - right;
        let differs = (reach - own_reach).abs() > SAME_REACH || (arc - own_arc).abs() > SAME_ARC;
        let text = format!("blade {reach:.2} m, {arc:.0}°\nmove {own_reach:.2} m, {own_arc:.0}°");
        self.text(middle, &text, if differs { RED } else { Color32::WHITE });
    }

    fn outline(&self, points: &[Vec3], name: Option<&str>) {
        self.line(points.iter().chain(points.first()).copied(), GREEN);
        if let Some((name, &top)) = name.zip(points.first()) {
            self.text(top, name, GREEN);
        }
    }

    fn text(&self, point: Vec3, text: &str, colour: Color32) {
        let Some(at) = self.project(point) else { return };
        for (at, colour) in [(at + egui::Vec2::splat(1.0), Color32::BLACK), (at, colour)] {
            self.painter.text(at, Align2::CENTER_BOTTOM, text, FontId::proportional(12.0), colour);
        }
    }
}
