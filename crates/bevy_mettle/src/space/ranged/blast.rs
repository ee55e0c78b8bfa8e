//! A blast, from its request to its harm.

use bevy::{ecs::entity::MapEntities, prelude::*};
use mettle_rules::{
    action::BlastKind, definitions::Definitions, melee::MeleeRules, names::Name,
    plumbing::Timeline, refusal::Refusal,
};
use serde::{Deserialize, Serialize};

use super::bystanders::{Bystanders, Exposed};
use crate::{
    base::{Cue, Cues, Frame, Frames, Pusher, Refusals, Request, Taken, taggable},
    combat::Swinging,
    life::{Harm, HarmKind, PendingHarm, Wards},
};

/// Asks that a blast go off. It meets everything alive with `Health` that no wall covers, once each,
/// its source too. Without physics there are no walls.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::action::*;
/// App::new().add_observer(|landed: On<MissileLanded>, mut blasts: MessageWriter<Blast>| {
///     blasts.write(Blast::new("bomb", landed.place).by(landed.shooter));
/// });
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, MapEntities)]
#[non_exhaustive]
pub struct Blast {
    /// The name of its kind.
    pub name: Name,
    /// Its centre in the world.
    pub place: Vec3,
    /// Who gets the credit.
    #[entities]
    pub source: Option<Entity>,
    /// The caller's tag.
    pub tag: u64,
    /// The factor on its damage, if a move sets it off. It then spares its source.
    pub(super) of_move: Option<f32>,
}

taggable!(Blast);

impl Blast {
    /// A blast of the kind called `name`.
    pub fn new(name: impl Into<Name>, place: Vec3) -> Self {
        Self { name: name.into(), place, source: None, tag: 0, of_move: None }
    }

    /// The same, credited to `source`.
    #[must_use]
    pub fn by(self, source: Entity) -> Self {
        Self { source: Some(source), ..self }
    }
}

/// Written when a [`Blast`] has gone off. Its harm follows in the same tick.
#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct Blasted {
    /// The name of its kind.
    pub name: Name,
    /// Its centre in the world.
    pub place: Vec3,
    /// Who gets the credit.
    #[entities]
    pub source: Option<Entity>,
    /// How many it met.
    pub targets: u32,
    /// The request's tag.
    pub tag: u64,
}

pub(super) struct Detonation {
    pub blast: Blast,
    pub kind: BlastKind,
    pub frame: Frame,
    /// Whom it meets, once an engine has looked.
    pub found: Option<Vec<Exposed>>,
}

impl Detonation {
    /// Its centre, and its radius in the world's units.
    pub fn sphere(&self) -> (Vec3, f32) {
        (self.blast.place, self.kind.radius * self.frame.units)
    }
}

/// One whom the blast at `place` has met, for a server to tell who may know of that blast.
#[derive(Message)]
#[cfg_attr(not(feature = "replicon"), expect(dead_code))]
pub(crate) struct Witness {
    pub place: Vec3,
    pub entity: Entity,
}

/// This tick's blasts. It is empty between ticks.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Detonations(Vec<Detonation>);

pub(super) fn any_goes_off(detonations: Res<Detonations>) -> bool {
    !detonations.is_empty()
}

pub(super) fn take_blasts(
    mut requests: ResMut<Taken<Blast>>,
    (definitions, frames): (Res<Definitions>, Res<Frames>),
    mut detonations: ResMut<Detonations>,
    mut refusals: Refusals,
) {
    for blast in requests.drain(..) {
        let mut refuse =
            |reason| refusals.refuse(Request::Blast, blast.source, None, reason, blast.tag);
        match definitions.blast(blast.name) {
            None => refuse(Refusal::UnknownBlast),
            Some(_) if !blast.place.is_finite() => refuse(Refusal::SenselessValue),
            Some(kind) => {
                let kind = kind.scaled(blast.of_move.unwrap_or(1.0));
                let frame = frames.of(blast.source.unwrap_or(Entity::PLACEHOLDER));
                let blast = Blast { place: frame.point(blast.place), ..blast };
                detonations.push(Detonation { blast, kind, frame, found: None });
            }
        }
    }
}

pub(super) fn deal_blasts(
    mut detonations: ResMut<Detonations>,
    mut bystanders: Bystanders,
    (rules, wards): (Res<MeleeRules>, Wards),
    (mut pending, mut outcomes): (ResMut<PendingHarm>, MessageWriter<Blasted>),
    (mut pusher, mut cues): (Pusher, Cues),
    swings: Query<&Swinging>,
    mut witnesses: MessageWriter<Witness>,
) {
    bystanders.gather(detonations.iter().filter(|it| it.found.is_none()).map(Detonation::sphere));
    for Detonation { blast, kind, frame: Frame { units, .. }, found } in detonations.drain(..) {
        let Blast { name, place, source, tag, of_move } = blast;
        let mut found =
            found.unwrap_or_else(|| bystanders.near(place, kind.radius * units).collect());
        Exposed::sort(&mut found, place);
        let mut targets = 0;
        cues.write(source.unwrap_or(Entity::PLACEHOLDER), Cue::Blast, Some(place), kind.radius);
        for Exposed { target, point, middle } in found {
            let timeline = swings.get(target).ok().map(|swing| &swing.0);
            let is_its_own = of_move.is_some() && source == Some(target);
            if is_its_own || timeline.is_some_and(Timeline::is_invulnerable) {
                continue;
            }
            let Some(hit) = kind.meet(point.distance(place) / units, &rules, &wards.of(target))
            else {
                continue;
            };
            targets += 1;
            witnesses.write(Witness { place, entity: target });
            let mut harm = Harm::new(target, hit.damage)
                .after_resisting(kind.damage_type.unwrap_or_default(), hit.resisted)
                .of_kind(HarmKind::Blast)
                .at(point)
                .tagged(tag);
            (harm.source, harm.means) = (source, Some(name));
            (harm.on_wound, harm.impact) = (kind.on_wound, kind.impact);
            pending.push(harm);
            if hit.damage == 0.0 && hit.resisted > 0.0 {
                cues.write(target, Cue::Resisted, Some(point), hit.resisted);
            }
            if hit.push > 0.0 && !timeline.is_some_and(Timeline::is_steadfast) {
                let away = (middle - place).normalize_or(Vec3::Y);
                pusher.push(target, (away, hit.push), (source, tag), &mut cues);
            }
        }
        outcomes.write(Blasted { name, place, source, targets, tag });
    }
}
