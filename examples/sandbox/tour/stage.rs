//! What the tour can see of the game.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_mettle::{
    action::Effects,
    fx::{CueEffect, CueSound},
    prelude::*,
};

use crate::{
    cast::Role,
    hud::hints::Hint,
    marks::Mark,
    moves::{is_winding_up, move_of},
    player::Player,
    telegraphs::Telegraph,
    walker::Stature,
};

/// What has happened since the current step began.
#[derive(Resource, Default)]
pub struct Seen {
    pub ticks: u32,
    pub cues: Vec<(Entity, Cue)>,
    pub harms: Vec<Harmed>,
    pub strikes: Vec<Struck>,
    pub swings: Vec<Swung>,
    pub landings: Vec<Landed>,
    pub sounds: Vec<Cue>,
    pub effects: Vec<Cue>,
    pub picture: Option<Image>,
}

pub fn watch(
    mut seen: ResMut<Seen>,
    (mut cues, mut harms): (MessageReader<VfxCue>, MessageReader<Harmed>),
    (mut strikes, mut landings): (MessageReader<Struck>, MessageReader<Landed>),
    mut swings: MessageReader<Swung>,
    sounds: Query<&CueSound, Added<CueSound>>,
    effects: Query<&CueEffect, Added<CueEffect>>,
) {
    seen.cues.extend(cues.read().map(|cue| (cue.entity, cue.cue)));
    seen.harms.extend(harms.read());
    seen.strikes.extend(strikes.read());
    seen.swings.extend(swings.read());
    seen.landings.extend(landings.read());
    seen.sounds.extend(sounds.iter().map(|sound| sound.cue));
    seen.effects.extend(effects.iter().map(|effect| effect.cue));
}

/// A read-only look at the game.
pub struct Stage<'a> {
    pub world: &'a World,
    pub seen: &'a Seen,
    /// The game time spent on this step.
    pub seconds: f32,
    /// Of several with one name, the nearest who is alive.
    cast: HashMap<&'static str, Entity>,
}

impl<'a> Stage<'a> {
    pub fn new(world: &'a mut World, ticks: u32) -> Self {
        let mut players = world.query_filtered::<&Transform, With<Player>>();
        let here = players.single(world).map_or(Vec3::ZERO, |place| place.translation);
        let mut roles = world.query::<(&Role, Entity, &Transform, Has<Dead>)>();
        let mut all = Vec::from_iter(roles.iter(world));
        all.sort_by_key(|&(.., place, dead)| (dead, place.translation.distance(here).to_bits()));
        let cast = all.into_iter().rev().map(|(role, entity, ..)| (role.name, entity)).collect();
        let seconds = world.resource::<Time<Fixed>>().timestep().as_secs_f32() * ticks as f32;
        Self { world, seen: world.resource(), seconds, cast }
    }

    pub fn get<C: Component>(&self, name: &str) -> Option<&C> {
        self.world.get(self.cast[name])
    }

    /// Whether the player has this component, and it passes the test.
    pub fn player<C: Component>(&self, test: impl FnOnce(&C) -> bool) -> bool {
        self.get("player").is_some_and(test)
    }

    pub fn feet(&self, name: &str) -> Vec3 {
        let both = self.get::<Stature>(name).zip(self.get(name));
        both.map_or(Vec3::NAN, |(stature, place)| stature.feet(place))
    }

    /// The name of the move that it winds up, if that has come at least this far.
    pub fn winding_up(&self, name: &str, least: f32) -> Option<&str> {
        let swing = self.get::<Swinging>(name)?;
        (is_winding_up(swing) && swing.wind_up() >= least).then(|| move_of(swing))
    }

    /// The moves with which the player has struck, in their order.
    pub fn own_moves(&self) -> Vec<&str> {
        let own = self.seen.strikes.iter().filter(|struck| struck.attacker == self.cast["player"]);
        own.filter_map(|struck| Some(struck.with_move?.text())).collect()
    }

    pub fn harms_to(&self, name: &str) -> impl Iterator<Item = &Harmed> {
        let target = self.cast[name];
        self.seen.harms.iter().filter(move |harmed| harmed.target == target)
    }

    pub fn suffers(&self, name: &str, effect: &str) -> bool {
        self.get::<Effects>(name).is_some_and(|effects| effects.get(effect).is_some())
    }

    /// Whether any part of its body passes the test.
    fn carries(&self, entity: Entity, test: &impl Fn(EntityRef) -> bool) -> bool {
        let children = self.world.get::<Children>(entity);
        test(self.world.entity(entity))
            || children.is_some_and(|all| all.iter().any(|child| self.carries(child, test)))
    }

    pub fn shows(&self, name: &str, mark: Mark) -> bool {
        self.carries(self.cast[name], &|part| part.get() == Some(&mark))
    }

    pub fn telegraphs(&self, name: &str) -> bool {
        self.carries(self.cast[name], &|part| part.contains::<Telegraph>())
    }

    pub fn count<C: Component>(&self) -> usize {
        self.world.try_query::<&C>().map_or(0, |mut all| all.iter(self.world).count())
    }

    pub fn is_down(&self, name: &str) -> bool {
        self.get::<Dead>(name).is_some() || self.get(name).is_some_and(Pain::is_blacked_out)
    }

    /// Whether the line at the foot of the screen has these words.
    pub fn hints(&self, words: &str) -> bool {
        self.world.resource::<Hint>().text.contains(words)
    }

    pub fn cued(&self, name: &str, cue: Cue) -> bool {
        self.seen.cues.contains(&(self.cast[name], cue))
    }

    /// The name of what the player holds in this slot.
    pub fn held(&self, slot: Slot) -> Option<&str> {
        let mut items = self.get::<Equipment>("player")?.iter();
        let item = items.find(|&item| {
            self.world.get::<EquippedBy>(item).is_some_and(|item| item.slot() == slot)
        })?;
        self.world.get::<Name>(item).map(Name::as_str)
    }

    pub fn report(&self) -> String {
        let cues: Vec<_> = self.seen.cues.iter().rev().take(12).collect();
        format!(
            "The player is at {:.1}. The last cues, newest first: {cues:?}",
            self.feet("player")
        )
    }
}
