//! How requests wait, and how they are refused.
//!
//! A request, such as an `Attack` or a `Harm`, is a message that the plugin takes out of its queue
//! when the combat schedule next runs, however many frames later that is. So none is lost or done
//! twice, and a game reads them from `PendingAttacks` and `PendingHarm`, not with a `MessageReader`.

use std::ops::DerefMut;

use bevy::{
    ecs::{
        component::Mutable,
        entity::MapEntities,
        schedule::ScheduleConfigs,
        system::{ScheduleSystem, SystemParam},
    },
    prelude::*,
};
use mettle_rules::refusal::Refusal;
use serde::{Deserialize, Serialize};

/// A kind of request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// An `Attack`.
    Attack,
    /// A `Swing`.
    Swing,
    /// A `Harm`.
    Harm,
    /// A `Heal`.
    Heal,
    /// A `Revive`.
    Revive,
    /// A `ModifyPain`.
    ModifyPain,
    /// A `Treat`.
    Treat,
    /// A `UseDose`.
    UseDose,
    /// A `VisitHospital`.
    VisitHospital,
    /// A `ModifyEffects`.
    ModifyEffects,
    /// A `Missile`.
    Missile,
    /// A `Blast`.
    Blast,
    /// A network client's `AskGuard`.
    Guard,
    /// A `ForceStagger`.
    ForceStagger,
}

/// Written in place of an outcome when a request cannot be met, and logged at the debug level. The
/// request cost nothing.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn explain(mut refusals: MessageReader<Refused>) {
///     for refused in refusals.read() {
///         info!("{:?}: {}", refused.request, refused.reason);
///     }
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// What was asked.
    pub request: Request,
    /// The attacker, medic or source, if the request names one.
    pub actor: Option<Entity>,
    /// The target or patient, if the request names one.
    pub target: Option<Entity>,
    /// Why not. Its `Display` is a sentence for a log.
    pub reason: Refusal,
    /// The request's tag.
    pub tag: u64,
}

/// Refuses requests.
#[derive(SystemParam)]
pub(crate) struct Refusals<'w>(MessageWriter<'w, Refused>);

impl Refusals<'_> {
    pub fn refuse(
        &mut self,
        request: Request,
        actor: impl Into<Option<Entity>>,
        target: impl Into<Option<Entity>>,
        reason: Refusal,
        tag: u64,
    ) {
        let (actor, target) = (actor.into(), target.into());
        debug!(?actor, ?target, tag, "{request:?} was refused: {reason}");
        self.0.write(Refused { request, actor, target, reason, tag });
    }
}

/// Whether any request of a kind waits.
pub(crate) fn waiting<M: Message>(requests: Res<Messages<M>>) -> bool {
    !requests.is_empty()
}

/// Moves waiting requests to a resource that holds this tick's.
///
/// Its `Commands` make Bevy apply everyone's after it, as [`gather`] does.
pub(crate) fn take<M, Pending>(mut requests: Requests<M>, mut pending: ResMut<Pending>, _: Commands)
where
    M: Message,
    Pending: Resource<Mutability = Mutable> + DerefMut<Target = Vec<M>>,
{
    pending.extend(requests.drain());
}

/// The queue of one kind of request, to be drained.
pub(crate) type Requests<'w, M> = ResMut<'w, Messages<M>>;

/// The requests of one kind that [`gather`] has taken. It is empty between ticks.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Taken<M>(Vec<M>);

/// Takes the waiting requests of one kind, and then applies everyone's commands. So whatever a system
/// spawned along with a request exists by the time the request is met, even if that system has no order.
pub(crate) fn gather<M: Message>() -> ScheduleConfigs<ScheduleSystem> {
    let take =
        |mut requests: Requests<M>, mut taken: ResMut<Taken<M>>| taken.extend(requests.drain());
    let apply = ApplyDeferred.into_configs().ambiguous_with_all();
    (take, apply).chain_ignore_deferred().run_if(waiting::<M>)
}

/// Whether any request of a kind has been gathered.
pub(crate) fn gathered<M: Message>(taken: Res<Taken<M>>) -> bool {
    !taken.is_empty()
}

pub(crate) trait AddRequest {
    /// Like `add_message`, but the messages never expire.
    fn add_request<M: Message + Clone + MapEntities>(&mut self) -> &mut Self;
}

impl AddRequest for App {
    fn add_request<M: Message + Clone + MapEntities>(&mut self) -> &mut Self {
        #[cfg(any(feature = "ggrs", feature = "replicon"))]
        super::backlog::register::<M>(self);
        self.init_resource::<Messages<M>>().insert_resource(Taken::<M>(Vec::new()))
    }
}

/// Gives requests the `tagged` method.
macro_rules! taggable {
    ($($request:ty),+) => {$(
        impl $request {
            /// The same with a tag of the caller's, which all its outcomes and refusals carry.
            #[must_use]
            pub fn tagged(mut self, tag: u64) -> Self {
                self.tag = tag;
                self
            }
        }
    )+};
}
pub(crate) use taggable;
