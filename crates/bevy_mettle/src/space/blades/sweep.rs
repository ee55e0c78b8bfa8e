//! Finding what blades have passed through.

use bevy::prelude::*;
use mettle_rules::{
    action::SwingShape,
    anatomy::{BodyPart, Limb},
    names::Name,
};
use smallvec::SmallVec;

use super::{
    Blade, BladePath,
    cut::{Cut, Cuts, Hit, Posing},
    hits::{Contacts, Met},
    screw::Screw,
};
use crate::{
    base::Frame,
    space::{
        arcs::Targets,
        scene::{ColliderIn, Engine, Lookout, Scene, Traveller},
        targeting::Stand,
    },
};

/// A blade may meet what it misses by up to this many metres.
const TOLERANCE: f32 = 0.01;
/// How often a step is halved at most. That keeps to the tolerance for steps of up to 80 m.
const MOST_HALVINGS: u32 = 12;
/// The most that a blade turns between two steps of its `BladePath`, in radians.
const DRAWN_TURN: f32 = 0.2;
const MOST_DRAWN: usize = 1024;

/// One blade's way from one pose to the next, in the world's units.
struct Stroke {
    screw: Screw,
    ends: [Vec3; 2],
    radius: f32,
    travel: f32,
    tolerance: f32,
}

/// Something that a blade has met, after a `share` of its stroke.
struct Touched {
    share: f32,
    place: Vec3,
    weapon: Option<Name>,
    arm: Option<Limb>,
    collider: Entity,
    /// `None` for a wall.
    target: Option<(Entity, Option<BodyPart>)>,
}

impl Stroke {
    fn new(blade: &Blade, from: Transform, to: Transform, frame: Frame) -> Self {
        let (screw, ends) =
            (Screw::new(from, to), [blade.hilt, blade.tip].map(|end| frame.point(end)));
        // Only its scale across its length makes it thicker.
        let along = (ends[1] - ends[0]).normalize_or_zero();
        let across = frame.point(1.0 - along * along).max(Vec3::ZERO);
        let radius = blade.radius * (to.scale.abs() * across).max_element() / across.max_element();
        Self { screw, ends, radius, travel: screw.travel(ends), tolerance: TOLERANCE * frame.units }
    }

    fn ends_at(&self, share: f32) -> [Vec3; 2] {
        let pose = self.screw.at(share);
        self.ends.map(|end| pose * end)
    }

    /// The point of its axis that is nearest to its hilt and within a `margin` of touching a collider.
    fn touch<S: Scene>(&self, collider: &ColliderIn<S>, share: f32, margin: f32) -> Option<Vec3> {
        let [hilt, tip] = self.ends_at(share);
        let (along, length) = (tip - hilt).normalize_and_length();
        let radius = (self.radius + margin).max(self.tolerance / 10.0);
        let ball = Traveller::Ball { centre: hilt, radius, leaves_freely: false };
        Some(hilt + along * collider.met_by(ball, along, length.max(self.tolerance / 10.0))?.gap)
    }

    /// When it first meets a collider between two shares of its way, and where its axis does. The
    /// blade at the middle, made thicker by half its travel, holds all that it sweeps.
    fn first_touch<S: Scene>(
        &self,
        collider: &ColliderIn<S>,
        [from, to]: [f32; 2],
        halvings: u32,
    ) -> Option<(f32, Vec3)> {
        let (middle, margin) = (from.midpoint(to), self.travel * (to - from) / 2.0);
        let touch = self.touch::<S>(collider, middle, margin)?;
        if margin <= self.tolerance || halvings == MOST_HALVINGS {
            return Some((middle, touch));
        }
        let mut halves = [[from, middle], [middle, to]].into_iter();
        halves.find_map(|half| self.first_touch::<S>(collider, half, halvings + 1))
    }
}

/// One fighter's view of its scene.
struct Wielder<'a, 'w, 's, S: Scene> {
    entity: Entity,
    stand: Stand<'a, S>,
    scene: &'a S,
    frame: Frame,
    targets: &'a Targets<'w, 's>,
    shape: SwingShape,
}

pub(super) fn sweep_blades<E: Engine>(
    (mut lookout, targets): (Lookout<E>, Targets),
    mut cutters: Query<(Entity, &mut Cuts)>,
    mut blades: Query<(&Blade, &mut BladePath)>,
    mut contacts: ResMut<Contacts>,
) {
    let is_active = |cut: &Cut| cut.from.is_some() && !cut.is_done && cut.posing != Posing::Game;
    if !cutters.iter().any(|(_, cuts)| cuts.iter().any(is_active)) {
        return;
    }
    lookout.look();
    for (entity, mut cuts) in &mut cutters {
        let Some(scene) = lookout.scene(entity) else { continue };
        for cut in cuts.iter_mut().filter(|cut| is_active(cut)) {
            let own: SmallVec<[Blade; 2]> =
                blades.iter_many(&cut.blades).map(|(blade, _)| *blade).collect();
            let (tips, is_new) =
                (SmallVec::<[_; 2]>::from_iter(own.iter().map(|it| it.tip)), cut.swept == 0);
            let stand = targets.stand(&scene, entity).zip(targets.shape(entity, &cut.timeline));
            let (Some(first), Some((stand, shape))) = (cut.advance(&tips), stand) else { continue };
            let wielder = Wielder {
                entity,
                stand,
                scene: &scene,
                frame: scene.frame,
                targets: &targets,
                shape,
            };
            let mut paths = blades.iter_many_mut(cut.blades.iter().filter(|_| is_new));
            while let Some((_, mut path)) = paths.fetch_next() {
                *path = wielder.new_path();
            }
            for step in first..cut.marks.len() - 1 {
                wielder.sweep(cut, step, &mut blades, &mut contacts);
            }
        }
    }
}

impl<S: Scene> Wielder<'_, '_, '_, S> {
    /// Sweeps all the blades of a cut from one of its marks to the next.
    fn sweep(
        &self,
        cut: &mut Cut,
        step: usize,
        blades: &mut Query<(&Blade, &mut BladePath)>,
        contacts: &mut Contacts,
    ) {
        let (mut strokes, mut touched) = (SmallVec::<[_; 2]>::new(), Vec::new());
        let poses = cut.marks[step].blades.iter().zip(&cut.marks[step + 1].blades);
        let all = cut.blades.iter().zip(poses).enumerate().filter(|_| !cut.has_rebounded);
        let mut has_moved = false;
        for (index, (&entity, (&from, &to))) in all {
            let arm = cut.arms.get(index).copied().flatten();
            let Ok((blade, _)) = blades.get(entity) else { continue };
            let stroke = Stroke::new(blade, from, to, self.frame);
            let bounds = stroke.screw.bounds(stroke.ends, stroke.radius + stroke.tolerance);
            if (bounds.max - bounds.min).is_finite() {
                self.scene.near(bounds, |collider| {
                    touched.extend(self.meet(&stroke, (blade, arm), &collider, cut))
                });
                has_moved |= stroke.travel > stroke.tolerance / 100.0;
                strokes.push((entity, stroke));
            }
        }
        cut.has_moved |= has_moved;
        touched.sort_by_key(|it| {
            (
                it.share.to_bits(),
                it.target.is_none(),
                it.place.to_array().map(f32::to_bits),
                it.target.map(|it| it.1),
            )
        });
        let mut got_to = 1.0;
        for Touched { share, place, weapon, arm, collider, target } in touched {
            let met = match target {
                Some((target, part)) => Met::Target { hit: Hit { target, arm }, part, weapon },
                None => Met::Wall(collider),
            };
            contacts.note(self.targets, (self.entity, self.stand.origin), cut, met, place);
            if cut.has_rebounded {
                got_to = share;
                break;
            }
        }
        for (entity, stroke) in strokes {
            if let Ok((_, mut path)) = blades.get_mut(entity) {
                self.draw(&mut path, &stroke, got_to);
            }
        }
    }

    fn meet(
        &self,
        stroke: &Stroke,
        (blade, arm): (&Blade, Option<Limb>),
        collider: &ColliderIn<S>,
        cut: &Cut,
    ) -> Option<Touched> {
        let (owners, Stand { trunk, .. }) = (&self.targets.owners, &self.stand);
        if trunk.is_some_and(|trunk| trunk.entity == collider.entity) {
            return None;
        }
        let target = owners.target_on(self.scene, collider);
        let is_spared = |(target, _): (Entity, _)| {
            cut.has_struck(Hit { target, arm }) || !self.targets.may_strike(self.entity, target)
        };
        if target.is_some_and(is_spared) {
            return None;
        }
        let (share, on_axis) = stroke.first_touch::<S>(collider, [0.0, 1.0], 0)?;
        let place = collider.nearest_point(on_axis);
        let counts = match target {
            Some((target, _)) => owners.is_open_to(self.scene, &self.stand, target, place),
            // A wind-up may have left it in a wall, which it then comes out of.
            None => {
                owners.is_wall(self.scene, collider, *trunk, self.entity)
                    && stroke.touch::<S>(collider, 0.0, 0.0).is_none()
            }
        };
        counts.then_some(Touched {
            share,
            place,
            weapon: blade.weapon,
            arm,
            collider: collider.entity,
            target,
        })
    }

    fn new_path(&self) -> BladePath {
        let reach = self.shape.reach + self.stand.front / self.scene.units_per_metre();
        BladePath { wielder: Some(self.entity), expected: [reach, self.shape.arc], ..default() }
    }

    /// Adds a stroke up to a `share` of its way.
    fn draw(&self, path: &mut BladePath, stroke: &Stroke, share: f32) {
        let steps = (stroke.screw.angle() * share / DRAWN_TURN).ceil().max(1.0);
        let Stand { axes, origin, .. } = self.stand;
        for step in u8::from(!path.steps.is_empty())..=steps as u8 {
            let ends @ [hilt, tip] = stroke.ends_at(share * f32::from(step) / steps);
            let reach = hilt.distance(origin).max(tip.distance(origin)) + stroke.radius;
            let bearing = axes.bearing(tip - origin).to_degrees();
            let [right, left] = path.bearings.unwrap_or([bearing; 2]);
            path.reach = path.reach.max(reach / self.scene.units_per_metre());
            path.bearings = Some([right.min(bearing), left.max(bearing)]);
            path.steps.truncate(MOST_DRAWN);
            path.steps.push(ends);
        }
    }
}
