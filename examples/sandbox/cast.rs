//! Who is in the sandbox, which side each is on, and bringing them back when they have fallen.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_mettle::{inspector::InspectorPanel, prelude::*};

use crate::{
    Play,
    ally::Ally,
    enemies::Enemy,
    figure::{self, Look},
    player::Player,
    scenery::ARENA,
    walker::{HALF_HEIGHT, Walker, Wits},
    workshop::Workshop,
};

pub const FRIENDS: Faction = Faction(0);
const GLADIATORS: Faction = Faction(1);
const HEADSMEN: Faction = Faction(2);
/// How long the fallen lie before they are made anew.
const REST_SECONDS: f32 = 12.0;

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
    standings.set(HEADSMEN, FRIENDS, -100);
    app.insert_resource(RulesFrom(file))
        .insert_resource(standings)
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, renew_the_fallen.in_set(Play::Others))
        .add_systems(FixedUpdate, spare_friends.in_set(MettleSystems::EditAttacks))
        .add_systems(Update, show_opponent_in_panel);
}

/// Which fighter of the file an entity plays, and where it starts.
#[derive(Component)]
pub struct Role {
    pub name: &'static str,
    pub home: Transform,
    seconds_down: f32,
}

#[derive(SystemParam)]
pub struct Casting<'w, 's> {
    file: Res<'w, RulesFrom>,
    commands: Commands<'w, 's>,
}

impl Casting<'_, '_> {
    /// Puts a fighter back at its home, whole and with its own gear.
    pub fn renew(&mut self, entity: Entity, role: &Role) {
        let walker = Walker { before: role.home.translation, ..default() };
        let fighter = FighterFrom::new(self.file.0.clone(), role.name);
        let fresh = (Conditions::default(), FallTracker::default());
        self.commands.entity(entity).insert((fighter, walker, role.home, fresh));
    }

    fn spawn(
        &mut self,
        shop: &mut Workshop,
        name: &'static str,
        home: Transform,
        look: Look,
    ) -> Entity {
        let home = home.with_translation(home.translation + Vec3::Y * (HALF_HEIGHT + 0.02));
        let role = Role { name, home, seconds_down: 0.0 };
        let entity = self.commands.spawn((home, Visibility::default())).id();
        self.renew(entity, &role);
        let rig = figure::build(&mut self.commands, shop, entity, look);
        self.commands.entity(entity).insert((role, rig)).id()
    }
}

fn spawn(mut casting: Casting, mut shop: Workshop, mut panel: ResMut<InspectorPanel>) {
    let start = Transform::from_xyz(0.0, 0.0, 9.5);
    let facing_start =
        |place| Transform::from_translation(place).looking_at(start.translation, Vec3::Y);

    let player =
        casting.spawn(&mut shop, "player", start, Look::person(Srgba::rgb(0.17, 0.38, 0.78)));
    casting.commands.entity(player).insert((Player::default(), FRIENDS));
    let look = Look::person(Srgba::rgb(0.2, 0.62, 0.4));
    let ally = casting.spawn(&mut shop, "ally", facing_start(Vec3::new(-8.3, 0.0, -0.9)), look);
    casting.commands.entity(ally).insert((Ally::default(), FRIENDS));
    let dummy =
        casting.spawn(&mut shop, "dummy", facing_start(Vec3::new(2.6, 0.0, 4.0)), Look::dummy());
    (panel.subject, panel.opponent) = (Some(player), Some(dummy));

    for (name, post, colour) in ENEMIES {
        let home =
            Transform::from_translation(ARENA + post).looking_at(ARENA + Vec3::Z * 9.0, Vec3::Y);
        let enemy = casting.spawn(&mut shop, name, home, Look::person(colour));
        let mut enemy = casting.commands.entity(enemy);
        enemy.insert((Enemy::default(), if name == "executioner" { HEADSMEN } else { GLADIATORS }));
        enemy.insert_if(Looter::new(600), || name == "looter");
    }
}

fn renew_the_fallen(
    time: Res<Time>,
    mut others: Query<(Entity, &mut Role, Wits), Without<Player>>,
    mut casting: Casting,
) {
    for (entity, mut role, wits) in &mut others {
        role.seconds_down =
            if wits.can_act() { 0.0 } else { role.seconds_down + time.delta_secs() };
        if role.seconds_down > REST_SECONDS {
            role.seconds_down = 0.0;
            casting.renew(entity, &role);
        }
    }
}

/// A swing reaches everyone in its arc, and it is for the game to say whom it spares.
fn spare_friends(mut attacks: ResMut<PendingAttacks>, sides: Query<&Faction>) {
    let is_friend = |entity| sides.get(entity).ok().map(|&side| side == FRIENDS);
    attacks.retain(|attack| is_friend(attack.attacker) != is_friend(attack.target));
}

fn show_opponent_in_panel(mut strikes: MessageReader<Struck>, mut panel: ResMut<InspectorPanel>) {
    let subject = panel.subject;
    if let Some(struck) = strikes.read().filter(|struck| Some(struck.attacker) == subject).last() {
        panel.opponent = Some(struck.target);
    }
}
