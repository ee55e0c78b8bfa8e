//! A server that resolves and clients that watch, with `bevy_replicon`.
//!
//! Add [`MettleRepliconPlugin`] on both sides. On the server, give fighters and items `Replicated`,
//! and each player's fighter a [`ControlledBy`]. A client then writes [`AskAttack`].

use bevy::{ecs::entity::MapEntities, prelude::*};
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    melee::Fighters,
    plugins::combat_schedule,
    prelude::*,
    requests::{Request, discard_requests},
    schedule::Step,
    state::{Audience, State, StateVisitor, visit},
};

/// Replicates the plugin's state and rules, but no dice; sends the cues to clients; and stops a
/// client from resolving anything. Add it after `RepliconPlugins` and `MettlePlugins`.
#[derive(Clone, Copy, Debug, Default)]
pub struct MettleRepliconPlugin;

impl Plugin for MettleRepliconPlugin {
    fn build(&self, app: &mut App) {
        let schedule = combat_schedule(app);
        visit(&mut Register(app));
        let has_authority = || in_state(ClientState::Disconnected);
        let answer = answer_asks
            .after(Step::Swings)
            .before(Step::TakeAttacks)
            .in_set(MettleSystems::CollectAttacks);
        let forward = (forward::<SoundCue>(|cue| cue.entity), forward::<VfxCue>(|cue| cue.entity));
        app.add_mapped_client_message::<AskAttack>(Channel::Ordered)
            .add_mapped_server_message::<AskRefused>(Channel::Ordered)
            .add_mapped_server_message::<SoundCue>(Channel::Ordered)
            .add_mapped_server_message::<VfxCue>(Channel::Ordered)
            .configure_sets(schedule, MettleSystems::Resolve.run_if(has_authority()))
            .add_systems(schedule, answer.run_if(resource_exists::<PendingAttacks>))
            .add_systems(
                schedule,
                discard_requests.after(MettleSystems::Resolve).run_if(not(has_authority())),
            )
            .add_systems(
                PostUpdate,
                forward.before(ServerSystems::Send).run_if(in_state(ServerState::Running)),
            );
    }
}

/// On the server, names the one client who may attack with this fighter.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct ControlledBy(pub ClientId);

/// A client's request for an attack. It becomes an `Attack` on the server, which should drop it in
/// `MettleSystems::EditAttacks` if the game has a range and the target is beyond it.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct AskAttack {
    /// The client's own fighter.
    #[entities]
    pub attacker: Entity,
    /// Whom it attacks.
    #[entities]
    pub target: Entity,
    /// The one arm that strikes; `None` for each arm that can.
    pub arm: Option<Limb>,
}

impl AskAttack {
    /// An attack with each arm that can strike.
    pub fn new(attacker: Entity, target: Entity) -> Self {
        Self { attacker, target, arm: None }
    }

    /// The same, with this arm alone.
    #[must_use]
    pub fn with_arm(self, arm: Limb) -> Self {
        Self { arm: Some(arm), ..self }
    }
}

/// Tells a client why the server refused one of its [`AskAttack`]s.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct AskRefused {
    /// Why.
    pub reason: Refusal,
}

/// The seconds left of a fighter's last asked attack.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
pub(crate) struct Recovering(f32);

struct Register<'a>(&'a mut App);

impl StateVisitor for Register<'_> {
    fn component<C: State>(&mut self, audience: Audience) {
        if audience == Audience::Everyone {
            self.0.replicate::<C>();
        }
    }

    fn resource<R: State + Resource + Default>(&mut self, audience: Audience) {
        if audience == Audience::Everyone {
            let world = self.0.replicate::<R>().world_mut();
            // Both sides have the resource already, and the signature pairs their entities.
            if let Ok(entity) = world.query_filtered::<Entity, With<R>>().single(world) {
                let path = R::get_type_registration().type_info().type_path();
                world.entity_mut(entity).insert((Replicated, Signature::from(path)));
            }
        }
    }

    fn equipment(&mut self) {
        self.0.replicate::<EquippedBy>();
    }
}

fn forward<C: Message + Copy + Serialize + DeserializeOwned>(
    entity_of: fn(&C) -> Entity,
) -> impl FnMut(MessageReader<C>, MessageWriter<ToClients<C>>, Query<(), With<Replicated>>) {
    move |mut cues, mut outgoing, replicated| {
        let known = cues.read().filter(|cue| replicated.contains(entity_of(cue)));
        outgoing.write_batch(known.map(|&message| ToClients {
            targets: SendTargets::AllExcept(ClientId::Server),
            message,
        }));
    }
}

fn answer_asks(
    mut asks: MessageReader<FromClient<AskAttack>>,
    (time, melee, real_time): (Res<Time>, Res<MeleeRules>, Res<RealTimeRules>),
    owners: Query<&ControlledBy>,
    fighters: Fighters,
    mut recovering: Query<(Entity, &mut Recovering)>,
    mut attacks: MessageWriter<Attack>,
    mut refusals: MessageWriter<Refused>,
    mut answers: MessageWriter<ToClients<AskRefused>>,
    mut commands: Commands,
    mut busy: Local<bevy::ecs::entity::EntityHashSet>,
) {
    busy.clear();
    for (fighter, mut left) in recovering.iter_mut().filter(|(_, left)| left.0 > 0.0) {
        left.0 -= time.delta_secs();
        busy.extend((left.0 > 0.0).then_some(fighter));
    }
    for &FromClient { client_id, message: AskAttack { attacker, target, arm } } in asks.read() {
        let mut attack = Attack::new(attacker, target);
        attack.options.arm = arm;
        let cost = if owners.get(attacker) != Ok(&ControlledBy(client_id)) {
            Err(Refusal::NotYours)
        } else if busy.contains(&attacker) {
            Err(Refusal::TooSoon)
        } else {
            fighters.sides(&attack).and_then(|(attacker, target)| {
                attack.options.cost_against(attacker.as_ref(), &target.stance)
            })
        };
        match cost {
            Ok(cost) => {
                busy.insert(attacker);
                commands
                    .entity(attacker)
                    .try_insert(Recovering(real_time.seconds(&melee, cost.action_points)));
                attacks.write(attack);
            }
            Err(reason) => {
                refusals.write(Request::Attack.refused(attacker, target, reason, 0));
                answers.write(ToClients {
                    targets: SendTargets::Single(client_id),
                    message: AskRefused { reason },
                });
            }
        }
    }
}
