//! The outcomes that clients are told of.

use bevy::{ecs::entity::MapEntities, prelude::*};
use bevy_replicon::prelude::*;
use mettle_rules::harm::Amount;
use serde::{Deserialize, Serialize};

use crate::{
    base::Pushed,
    combat::{
        BlackedOut, EffectEnded, EffectStarted, Executed, FightEnded, ItemDamaged, Looted,
        PainStageChanged, Rescued, Struck, Swung, Treated, WasDefeated, WasStaggered, Woke,
    },
    life::{Died, Harmed, Healed, LimbChanged, Revived},
    space::{Blasted, Landed, MissileLanded, blades::Rebounded},
};

/// An outcome, such as `Struck` or `Died`, as a client is told of it. A client is told of what happens
/// to the entities that it sees; any other entity in the outcome is `Entity::PLACEHOLDER`. The server
/// and a game without a connection get these too, so one HUD serves all three.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::{prelude::*, replicon::FromServer};
/// fn show_damage(mut harms: MessageReader<FromServer<Harmed>>) {
///     for harmed in harms.read() {
///         info!("{} loses {}", harmed.target, harmed.health_lost);
///     }
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, Deref)]
pub struct FromServer<M: Message>(pub M);

/// Lists each outcome with the entity whose watchers hear of it.
macro_rules! outcomes {
    ($($outcome:ident: $whom:expr,)+) => {
        #[derive(Clone, Serialize, Deserialize)]
        pub(super) enum Outcome {
            $($outcome($outcome),)+
        }

        impl MapEntities for Outcome {
            fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
                match self {
                    $(Self::$outcome(outcome) => outcome.map_entities(mapper),)+
                }
            }
        }

        impl Outcome {
            pub fn deliver(self, commands: &mut Commands) {
                match self {
                    $(Self::$outcome(outcome) => commands.write_message(FromServer(outcome)),)+
                };
            }
        }

        pub(super) fn build(app: &mut App) {
            $(pass_on(app, Outcome::$outcome, $whom);)+
        }
    };
}

outcomes! {
    Swung: |it| it.attacker,
    Rebounded: |it| it.attacker,
    Struck: |it| it.target,
    ItemDamaged: |it| it.owner,
    MissileLanded: |it| it.met,
    Blasted: |_| Entity::PLACEHOLDER,
    Pushed: |it| it.entity,
    Landed: |it| it.entity,
    Harmed: |it| it.target,
    LimbChanged: |it| it.entity,
    WasStaggered: |it| it.entity,
    EffectStarted: |it| it.entity,
    EffectEnded: |it| it.entity,
    Healed: |it| it.entity,
    Treated: |it| it.entity,
    PainStageChanged: |it| it.entity,
    BlackedOut: |it| it.entity,
    Woke: |it| it.entity,
    Died: |it| it.entity,
    Revived: |it| it.entity,
    WasDefeated: |it| it.entity,
    FightEnded: |it| it.entity,
    Rescued: |it| it.entity,
    Looted: |it| it.entity,
    Executed: |it| it.entity,
}

impl Outcome {
    /// If it can happen to nothing that is replicated: where, and who brought it about.
    pub fn in_the_open(&self) -> Option<(Vec3, [Entity; 2])> {
        match self {
            Self::MissileLanded(it) => Some((it.place, [it.entity, it.shooter])),
            Self::Blasted(it) => Some((it.place, [it.source.unwrap_or(Entity::PLACEHOLDER); 2])),
            _ => None,
        }
    }

    /// The same with no figure from which its entity's Health could be worked out.
    pub fn without_health(mut self) -> Self {
        match &mut self {
            Self::Harmed(it) => {
                let points = if let Amount::Points(points) = it.passed { points } else { 0.0 };
                (it.health_lost, it.fraction, it.pain_gained) = (points, 0.0, 0.0);
            }
            Self::Healed(it) => it.points = 0.0,
            _ => {}
        }
        self
    }
}

/// The outcomes that have yet to be sent, each with the entity that it happened to.
#[derive(Resource, Default)]
pub(super) struct Outbox(pub Vec<(Entity, Outcome)>);

/// In it, the server's outcomes are collected.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Collect;

fn pass_on<M: Message + Clone>(app: &mut App, wrap: fn(M) -> Outcome, whom: fn(&M) -> Entity) {
    let collect = move |mut outcomes: MessageReader<M>,
                        mut local: MessageWriter<FromServer<M>>,
                        mut outbox: ResMut<Outbox>,
                        server: Res<State<ServerState>>| {
        for outcome in outcomes.read() {
            local.write(FromServer(outcome.clone()));
            if *server == ServerState::Running {
                outbox.0.push((whom(outcome), wrap(outcome.clone())));
            }
        }
    };
    // A plugin that the game has disabled has not added its own.
    app.add_message::<M>().add_message::<FromServer<M>>().add_systems(
        PostUpdate,
        collect.run_if(on_message::<M>).in_set(Collect).ambiguous_with(Collect),
    );
}
