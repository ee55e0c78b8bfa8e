//! Who is in the sandbox, which side each is on, and bringing them back when they have fallen.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_mettle::{fx::Blood, inspector::InspectorPanel, prelude::*};

use crate::{
    Play,
    ally::Ally,
    beast::{self, Species},
    enemies::Enemy,
    figure::{self, Look},
    hunt,
    player::Player,
    scenery::ARENA,
    walker::{Walker, Wits},
    workshop::Workshop,
};

pub const FRIENDS: Faction = Faction(0);
const GLADIATORS: Faction = Faction(1);
const HEADSMEN: Faction = Faction(2);
pub const MONSTERS: Faction = Faction(3);
/// How long the fallen lie before they are made anew.
const REST_SECONDS: f32 = 12.0;
/// A monster also waits until the player is this many metres from its home.
const OUT_OF_SIGHT: f32 = 16.0;

const ENEMIES: [(&str, Vec3, Srgba); 5] = [
    ("shieldbearer", Vec3::new(7.0, 0.0, 4.5), Srgba::rgb(0.75, 0.2, 0.18)),
    ("greatsword", Vec3::new(-7.0, 0.0, 4.5), Srgba::rgb(0.85, 0.45, 0.12)),
    ("two blades", Vec3::new(8.0, 0.0, -5.0), Srgba::rgb(0.55, 0.22, 0.65)),
    ("looter", Vec3::new(-8.0, 0.0, -5.0), Srgba::rgb(0.42, 0.42, 0.2)),
    ("executioner", Vec3::new(0.0, 0.0, -9.5), Srgba::rgb(0.13, 0.12, 0.14)),
];

pub fn plugin(app: &mut App) {
    let file = app.world().resource::<AssetServer>().load("sandbox.mettle.ron");
    let mut standings = Standings::default();
    standings.set_mutual(GLADIATORS, HEADSMEN, 100);
    standings.set_mutual(MONSTERS, GLADIATORS, 0);
    standings.set_mutual(MONSTERS, HEADSMEN, 0);
    standings.set(HEADSMEN, FRIENDS, -100);
    app.insert_resource(RulesFrom(file))
        .insert_resource(standings)
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, renew_the_fallen.in_set(Play::Others))
        .add_systems(Update, show_opponent_in_panel);
}

/// Which fighter of the file an entity plays, and where it starts.
#[derive(Component)]
pub struct Role {
    pub name: &'static str,
    pub home: Transform,
    seconds_down: f32,
}

/// What a fighter looks like.
#[derive(Clone, Copy)]
pub enum Shape {
    Figure(Look),
    Beast(Species),
}

#[derive(SystemParam)]
pub struct Casting<'w, 's> {
    file: Res<'w, RulesFrom>,
    commands: Commands<'w, 's>,
}

impl Casting<'_, '_> {
    /// Puts a fighter at `place`, whole and with its own gear.
    pub fn renew(&mut self, entity: Entity, role: &Role, place: Transform) {
        let fighter = FighterFrom::new(self.file.0.clone(), role.name);
        let fresh =
            (Conditions::default(), FallTracker::default(), Walker::standing_at(place.translation));
        self.commands.entity(entity).insert((fighter, place, fresh));
    }

    /// Spawns the file's fighter of this name, with its feet at `home`.
    pub fn spawn(
        &mut self,
        shop: &mut Workshop,
        name: &'static str,
        home: Transform,
        shape: Shape,
    ) -> EntityCommands<'_> {
        let stature = match shape {
            Shape::Figure(look) => look.stature(),
            Shape::Beast(species) => species.stature(),
        };
        let home = home.with_translation(home.translation + Vec3::Y * (stature.half_height + 0.02));
        let role = Role { name, home, seconds_down: 0.0 };
        let entity =
            self.commands.spawn((home, stature, stature.collider(), Visibility::default())).id();
        self.renew(entity, &role, home);
        match shape {
            Shape::Figure(look) => {
                let rig = figure::build(&mut self.commands, shop, entity, look);
                let blood = look.blood().map_or_else(Blood::default, |it| Blood(it.into()));
                self.commands.entity(entity).insert((role, rig, blood));
            }
            Shape::Beast(species) => {
                let rig = beast::build(&mut self.commands, shop, entity, species);
                self.commands.entity(entity).insert((role, rig));
            }
        }
        self.commands.entity(entity)
    }
}

fn spawn(mut casting: Casting, mut shop: Workshop, mut panel: ResMut<InspectorPanel>) {
    let start = Transform::from_xyz(0.0, 0.0, 9.5);
    let facing_start = |x, z| Transform::from_xyz(x, 0.0, z).looking_at(start.translation, Vec3::Y);
    let person = |tunic| Shape::Figure(Look::person(tunic));

    let (blue, green) = (Srgba::rgb(0.17, 0.38, 0.78), Srgba::rgb(0.2, 0.62, 0.4));
    let player =
        casting.spawn(&mut shop, "player", start, person(blue)).insert((Player, FRIENDS)).id();
    casting
        .spawn(&mut shop, "ally", facing_start(-8.3, -0.9), person(green))
        .insert((Ally::default(), FRIENDS));
    let dummy = casting
        .spawn(&mut shop, "dummy", facing_start(2.6, 4.0), Shape::Figure(Look::dummy()))
        .id();
    (panel.subject, panel.opponent, panel.open) = (Some(player), Some(dummy), false);

    for (name, post, colour) in ENEMIES {
        let home =
            Transform::from_translation(ARENA + post).looking_at(ARENA + Vec3::Z * 9.0, Vec3::Y);
        let side = if name == "executioner" { HEADSMEN } else { GLADIATORS };
        casting
            .spawn(&mut shop, name, home, person(colour))
            .insert((Enemy::new(home.translation), side))
            .insert_if(Looter::new(600), || name == "looter");
    }
}

fn renew_the_fallen(
    time: Res<Time>,
    player: Single<&Transform, With<Player>>,
    mut others: Query<(Entity, &mut Role, Wits), Without<Player>>,
    mut casting: Casting,
) {
    for (entity, mut role, wits) in &mut others {
        role.seconds_down = if wits.is_up() { 0.0 } else { role.seconds_down + time.delta_secs() };
        let home = role.home.translation;
        let watched = hunt::covers(home) && player.translation.distance(home) < OUT_OF_SIGHT;
        if role.seconds_down > REST_SECONDS && !watched {
            role.seconds_down = 0.0;
            casting.renew(entity, &role, role.home);
        }
    }
}

fn show_opponent_in_panel(
    mut strikes: MessageReader<Struck>,
    mut panel: ResMut<InspectorPanel>,
    fighters: Query<(), With<Fighter>>,
) {
    let subject = panel.subject;
    let own = strikes.read().filter(|struck| Some(struck.attacker) == subject);
    if let Some(struck) = own.filter(|struck| fighters.contains(struck.target)).last() {
        panel.opponent = Some(struck.target);
    }
}
