//! Asking for a swing, and its time from the start to the end of its recovery.

mod changes;
mod deeds;
mod pace;

use bevy::{
    ecs::{entity::MapEntities, entity_disabling::Disabled, schedule::InternedScheduleLabel},
    prelude::*,
};
use mettle_rules::{
    action::Deed,
    anatomy::{BodyPart, Limb},
    melee::AttackOptions,
    names::Name,
    plumbing::{Moment, Timeline},
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    melee::{Attack, PendingAttacks, option_builders},
    poise::Staggered,
    swinging::Swinging,
};
use crate::base::{AddRequest, Step, taggable, take, waiting};

/// Carries out [`Swing`] and [`SwingSignal`].
#[derive(Clone, Copy, Debug, Default)]
pub struct SwingPlugin;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let take = take::<Swing, pace::AskedSwings>.run_if(waiting::<Swing>);
    app.init_resource::<Landings>()
        .add_request::<Swing>()
        .add_request::<SwingSignal>()
        .add_message::<Swung>()
        .add_systems(
            schedule,
            (
                take.run_if(resource_exists::<PendingAttacks>).in_set(Step::TakeSwings),
                deeds::perform.run_if(any_lands).in_set(Step::Perform),
            ),
        );
}

/// Steps timelines. A server paces its clients' attacks with them, so melee has this without swings too.
pub(crate) fn keep_time(app: &mut App, schedule: InternedScheduleLabel) {
    let is_asked = |asked: Res<pace::AskedSwings>, signals: Option<Res<Messages<SwingSignal>>>| {
        !asked.is_empty() || signals.is_some_and(|signals| !signals.is_empty())
    };
    let pace = pace::pace_swings.run_if(is_asked.or_else(any_with_component::<Swinging>));
    app.init_resource::<pace::AskedSwings>()
        .init_resource::<Landings>()
        .init_resource::<Carried>()
        .add_observer(cut_short)
        .add_systems(schedule, pace.in_set(Step::PaceSwings));
}

/// A disabled fighter's blow would otherwise land when it is next taken from its pool.
fn cut_short(
    add: On<Add, (Disabled, Staggered)>,
    swinging: Query<(), (With<Swinging>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    if swinging.contains(add.entity) {
        commands.entity(add.entity).try_remove::<Swinging>();
    }
}

/// Asks that a fighter make a move: a blow at whatever is in front of it (its −Z) when the wind-up
/// ends, or a roll, a cast, a drink or a shot. The stamina is paid at once, hit or miss. It is refused
/// while the fighter is [`Swinging`], unless it has a move that continues a combo or can nearly
/// start; then it waits.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn heavy_blow(hero: Entity, swings: &mut MessageWriter<Swing>) {
///     swings.write(Swing::new(hero).with_move("heavy"));
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, MapEntities)]
#[non_exhaustive]
pub struct Swing {
    /// Who swings.
    #[entities]
    pub attacker: Entity,
    /// The options of the attack on each target.
    pub options: AttackOptions,
    /// Whether the game's [`SwingSignal`]s time it, in place of its action points.
    pub timed_by_game: bool,
    /// The caller's tag.
    pub tag: u64,
    /// Whether it waits at the end of its wind-up and charges, if its move has a `charge`.
    pub held: bool,
    /// The way in the world that its move travels and shoots. With `None` or zero, that is ahead.
    pub toward: Option<Vec3>,
    /// The one target that it may strike, if a network client has named one.
    #[entities]
    pub(crate) only: Option<Entity>,
}

option_builders!(Swing);
taggable!(Swing);

impl Swing {
    /// A swing with each arm that can strike, paced by its action points.
    pub fn new(attacker: Entity) -> Self {
        Self {
            attacker,
            options: default(),
            timed_by_game: false,
            tag: 0,
            held: false,
            toward: None,
            only: None,
        }
    }

    /// The same, charging at the end of its wind-up until a [`SwingSignal::Release`], or for as long
    /// as its move allows.
    #[must_use]
    pub fn held(self) -> Self {
        Self { held: true, ..self }
    }

    /// The same, travelling and shooting this way in the world. It need not have a length of 1.
    #[must_use]
    pub fn toward(self, direction: impl Into<Vec3>) -> Self {
        Self { toward: Some(direction.into()), ..self }
    }

    /// The same, winding up until a [`SwingSignal`], as from an animation event.
    #[must_use]
    pub fn timed_by_game(self) -> Self {
        Self { timed_by_game: true, ..self }
    }
}

/// The game's say in a fighter's swing. A signal to one who is not swinging does nothing.
#[derive(Message, Clone, Copy, Debug, PartialEq, MapEntities)]
#[non_exhaustive]
pub enum SwingSignal {
    /// Ends the wind-up now. A swing that the game times is then over, unless it has a move. A held
    /// swing is only released.
    Land(#[entities] Entity),
    /// Lets go of a held swing, which lands once its wind-up is over. Any other is left alone.
    Release(#[entities] Entity),
    /// Has a move that is winding up shoot and travel this way in the world.
    Aim(#[entities] Entity, Vec3),
    /// Ends the swing that is under way, and not one asked for in the same tick. If it has not
    /// landed, it never does; its stamina stays spent.
    Cancel(#[entities] Entity),
}

/// Written when any move becomes active, before its attacks resolve.
#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct Swung {
    /// Who swung.
    #[entities]
    pub attacker: Entity,
    /// How many targets it found at that moment; 0 for a miss, and for a blade, which has yet to
    /// cut. Allies are among them, unless `RealTimeRules::strike_allies` is off.
    pub targets: u32,
    /// The move that it was made with, if any.
    pub with_move: Option<Name>,
    /// The swing's tag.
    pub tag: u64,
}

/// How many swings have begun. It orders those that land together, and so is saved.
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Resource, Default)]
#[type_path = "bevy_mettle"]
pub(crate) struct SwingCount(u64);

/// What finds a move's targets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Finder {
    Arc,
    Blades,
    Game,
}

/// A target of a move, and all in which the attack on it differs from the move's others.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub target: Entity,
    pub place: Vec3,
    /// The one arm that reaches it, if not all do.
    pub arm: Option<Limb>,
    pub part: Option<BodyPart>,
    pub attacker_unseen: bool,
}

impl Found {
    pub fn attack(&self, attacker: Entity, timeline: &Timeline) -> Attack {
        let mut attack = Attack::new(attacker, self.target).at(self.place).tagged(timeline.tag());
        (attack.options, attack.attacker_unseen) = (*timeline.options(), self.attacker_unseen);
        attack.options.arm = self.arm;
        attack.options.part = attack.options.part.or(self.part);
        attack
    }
}

/// A moment of a move in this tick.
pub(crate) struct Landing {
    pub moment: Moment,
    pub attacker: Entity,
    pub timeline: Timeline,
    /// The one target that it may strike.
    pub only: Option<Entity>,
    pub finder: Finder,
    /// Whom it strikes, once a physics engine has looked for targets.
    pub found: Option<SmallVec<[Found; 1]>>,
    /// The middle of the fighter's body, once that has looked.
    pub origin: Option<Vec3>,
}

impl Landing {
    /// What its move does now.
    pub fn deeds(&self) -> &[Deed] {
        let way = self.timeline.way().filter(|_| self.moment == Moment::Lands);
        way.map_or(&[], |way| &way.does)
    }

    /// Whether it looks for targets now.
    pub fn strikes(&self) -> bool {
        self.moment != Moment::Charges && self.timeline.strikes()
    }
}

pub(crate) fn any_lands(landings: Res<Landings>) -> bool {
    !landings.0.is_empty()
}

/// The one target of the swing that has this serial number. It says nothing of any later swing.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
#[type_path = "bevy_mettle"]
pub(crate) struct Aim {
    #[entities]
    target: Entity,
    serial: u64,
}

/// In the order in which their moves began. It is empty between ticks.
#[derive(Resource, Default)]
pub(crate) struct Landings(pub Vec<Landing>);

/// Those whom their moves carry in this tick. It is empty between ticks.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Carried(Vec<Entity>);
