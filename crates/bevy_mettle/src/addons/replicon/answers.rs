//! A server's answers. It grants a client nothing that a player in its fighter's place could not do.

use bevy::{
    ecs::{entity::EntityHashSet, system::SystemParam},
    platform::collections::HashMap,
    prelude::*,
};
use bevy_replicon::prelude::*;
use mettle_rules::{
    inventory::Inventory,
    melee::{FighterView, MeleeRules},
    names::Name,
    plumbing::Timeline,
    real_time::RealTimeRules,
    refusal::Refusal,
};

use super::{
    AskAttack, AskDose, AskGuard, AskRefused, AskRelease, AskSwing, ControlledBy, referee::Referee,
};
use crate::{
    base::{Refusals, Refused, Request},
    combat::{Attack, Fighters, Swing, SwingSignal, Swinging, UseDose, set_guard},
};

/// No more of a client's asks of one kind than this wait for a combat tick.
const MOST_WAITING: usize = 32;

/// One kind of ask.
pub(super) trait Ask: Message + Copy {
    const REQUEST: Request;

    /// The client's own fighter.
    fn fighter(&self) -> Entity;
}

macro_rules! asks {
    ($($ask:ty: $request:ident by $fighter:ident),+) => {$(
        impl Ask for $ask {
            const REQUEST: Request = Request::$request;

            fn fighter(&self) -> Entity {
                self.$fighter
            }
        }
    )+};
}
asks!(AskSwing: Swing by attacker, AskRelease: Swing by fighter);
asks!(AskGuard: Guard by fighter, AskDose: UseDose by medic, AskAttack: Attack by attacker);

/// The asks that wait for the next combat tick, however many frames away that is.
#[derive(Resource)]
pub(super) struct Waiting<A>(pub Vec<(ClientId, A)>);

/// The fighters whose clients ask for swings or doses. A game that has messages of its own expects no answers.
#[derive(Resource, Default)]
pub(super) struct Askers(EntityHashSet);

#[derive(SystemParam)]
pub(super) struct Answers<'w, 's> {
    owners: Query<'w, 's, &'static ControlledBy>,
    askers: ResMut<'w, Askers>,
    refusals: Refusals<'w>,
    answers: MessageWriter<'w, ToClients<AskRefused>>,
}

impl Answers<'_, '_> {
    /// Has `grant` carry out each ask for a client's own fighter, and tells the client of a refusal. An ask
    /// for which that gives `false` goes on waiting.
    fn each<A: Ask>(
        &mut self,
        asks: &mut Waiting<A>,
        mut grant: impl FnMut(ClientId, A) -> Result<bool, Refusal>,
    ) {
        asks.0.retain(|&(client, ask)| {
            let fighter = ask.fighter();
            let is_own = self.owners.get(fighter) == Ok(&ControlledBy(client));
            let is_told_later = is_own && is_passed_on(A::REQUEST);
            self.askers.0.extend(is_told_later.then_some(fighter));
            let result = if is_own { grant(client, ask) } else { Err(Refusal::NotYours) };
            if let Err(reason) = result {
                self.refusals.refuse(A::REQUEST, fighter, None, reason, 0);
                if !is_told_later {
                    self.answers.write(AskRefused::to(client, A::REQUEST, reason));
                }
            }
            result == Ok(false)
        });
    }
}

pub(super) fn receive<A: Ask>(
    mut asks: MessageReader<FromClient<A>>,
    authorised: Query<(), With<AuthorizedClient>>,
    (mut waiting, mut answers): (ResMut<Waiting<A>>, MessageWriter<ToClients<AskRefused>>),
) {
    let mut counts = HashMap::<ClientId, usize>::new();
    waiting.0.iter().for_each(|&(client, _)| *counts.entry(client).or_default() += 1);
    for &FromClient { client_id: client, message } in asks.read() {
        let count = counts.entry(client).or_default();
        *count += 1;
        match client.entity().is_none_or(|client| authorised.contains(client)) {
            true if *count <= MOST_WAITING => waiting.0.push((client, message)),
            true => _ = answers.write(AskRefused::to(client, A::REQUEST, Refusal::TooSoon)),
            false => {}
        }
    }
}

/// Answers what has to come before this tick's swings begin.
pub(super) fn hear_clients(
    (mut swings, mut guards): (ResMut<Waiting<AskSwing>>, ResMut<Waiting<AskGuard>>),
    (mut attacks, mut releases): (ResMut<Waiting<AskAttack>>, ResMut<Waiting<AskRelease>>),
    mut signals: Option<MessageWriter<SwingSignal>>,
    (referee, mut answers): (Referee, Answers),
    mut requests: Option<MessageWriter<Swing>>,
    mut commands: Commands,
) {
    answers.askers.0.retain(|&fighter| answers.owners.contains(fighter));
    answers.each(&mut swings, |_, AskSwing { attacker, with_move, held, toward }| {
        referee.allows_move(attacker, with_move)?;
        let mut swing = Swing { held, toward, ..Swing::new(attacker) };
        swing.options.with_move = with_move;
        requests.as_mut().map(|requests| requests.write(swing));
        Ok(true)
    });
    answers.each(&mut releases, |_, AskRelease { fighter, toward }| {
        let aim = toward.map(|toward| SwingSignal::Aim(fighter, toward));
        let both = aim.into_iter().chain([SwingSignal::Release(fighter)]);
        signals.as_mut().map(|signals| signals.write_batch(both));
        Ok(true)
    });
    answers.each(&mut guards, |_, AskGuard { fighter, raised }| {
        commands.entity(fighter).queue_silenced(move |it: EntityWorldMut| set_guard(it, raised));
        Ok(true)
    });
    answers.each(&mut attacks, |client, AskAttack { attacker, target, arm }| {
        referee.allows_target(client, attacker, target)?;
        let Some(requests) = requests.as_mut().filter(|_| referee.must_swing(attacker)) else {
            return Ok(false);
        };
        let mut swing = Swing::new(attacker);
        (swing.options.arm, swing.only) = (arm, Some(target));
        requests.write(swing);
        Ok(true)
    });
}

/// Answers what only a fighter who is not busy can do, now that this tick's swings have begun or ended.
pub(super) fn answer_clients(
    (mut attacks, mut doses): (ResMut<Waiting<AskAttack>>, ResMut<Waiting<AskDose>>),
    (referee, mut answers, fighters): (Referee, Answers, Fighters),
    (melee, real_time): (Res<MeleeRules>, Res<RealTimeRules>),
    (swinging, inventories): (Query<(), With<Swinging>>, Query<&Inventory>),
    (mut attacking, mut dosing): (Option<MessageWriter<Attack>>, Option<MessageWriter<UseDose>>),
    mut commands: Commands,
    mut busy: Local<EntityHashSet>,
) {
    busy.clear();
    let is_free = |fighter, busy: &EntityHashSet| {
        (!(busy.contains(&fighter) || swinging.contains(fighter)))
            .then_some(())
            .ok_or(Refusal::TooSoon)
    };
    answers.each(&mut attacks, |_, AskAttack { attacker, target, arm }| {
        is_free(attacker, &busy)?;
        let mut attack = Attack::new(attacker, target);
        attack.options.arm = arm;
        let cost = fighters.weigh(attack, |attack, own, theirs| {
            let cost = attack.options.cost_against(own, &theirs.stance)?;
            let Some(&FighterView { sheet, mut stamina, .. }) = own else { return Ok(cost) };
            stamina.pay_for_move(cost.stamina, &melee.stamina)?;
            referee.allows_reach(attack, sheet).map(|()| cost)
        })?;
        busy.insert(attacker);
        let seconds = real_time.seconds(&melee, cost.action_points);
        commands.entity(attacker).try_insert(Swinging(Timeline::recovering(seconds)));
        attacking.as_mut().map(|requests| requests.write(attack));
        Ok(true)
    });
    answers.each(&mut doses, |client, AskDose { medic, patient, medicine }| {
        let carried = inventories.get(medic).into_iter().flat_map(|kit| &kit.doses);
        let mut names = carried.filter(|doses| doses.count > 0).map(|doses| &doses.medicine.name);
        let name = names.find(|name| Name::looked_up(name) == medicine).ok_or(Refusal::NoDose)?;
        referee.allows_patient(client, medic, patient)?;
        is_free(medic, &busy)?;
        busy.insert(medic);
        let mut dose = UseDose::new(medic, name).on(patient);
        dose.takes_a_turn = true;
        dosing.as_mut().map(|requests| requests.write(dose));
        Ok(true)
    });
}

fn is_passed_on(request: Request) -> bool {
    matches!(request, Request::Swing | Request::UseDose)
}

/// Tells a client why its fighter did not swing, or take a dose.
pub(super) fn pass_on_refusals(
    mut refusals: MessageReader<Refused>,
    (owners, askers): (Query<&ControlledBy>, Res<Askers>),
    mut answers: MessageWriter<ToClients<AskRefused>>,
) {
    for &Refused { request, actor, target, reason, .. } in refusals.read() {
        // Only an asked attack makes a swing that has a target.
        let is_attack = request == Request::Swing && target.is_some();
        if is_passed_on(request)
            && reason != Refusal::NotYours
            && let Some(actor) = actor.filter(|actor| is_attack || askers.0.contains(actor))
            && let Ok(&ControlledBy(client)) = owners.get(actor)
        {
            answers.write(AskRefused::to(
                client,
                if is_attack { Request::Attack } else { request },
                reason,
            ));
        }
    }
}
