//! A monster hunt with no window. All of its combat is in `assets/hunt.mettle.ron`: this code only
//! moves bodies, presses buttons and picks targets.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_mettle::{action::*, prelude::*, rules::files::Catalogue};
use bevy_rapier3d::prelude::*;

/// What everyone does in a tick. The hunter comes first in the cast.
type Play = fn(&mut World, &[Entity], u32);

/// Each scene's title, the hunter's foes in it, and how it is played.
pub(crate) const SCENES: [(&str, &[&str], Play); 9] = [
    ("A combo", &["troll"], hunt),
    ("A parry and a riposte", &["skeleton"], fence),
    ("A wolf pack", &["grey wolf"; 3], pack),
    ("Off the ledge", &["troll"], thrown),
    ("Silver on a ghost", &["ghost"], hunt),
    ("Venom", &["scorpion"], stung),
    ("A crippled leg", &["scorpion"], cripple),
    ("A dead archer's arrow", &["human"], shot),
    ("A bomb", &["grey wolf"; 3], bomb),
];

fn main() -> Result {
    for (title, foes, play) in SCENES {
        println!("\n{title}");
        perform(App::new().add_systems(Last, tell), foes, play)?;
    }
    Ok(())
}

fn tell(mut cues: MessageReader<SoundCue>, names: Query<&Name>, time: Res<Time>) {
    for cue in cues.read() {
        let who = names.get(cue.entity).map_or("the ground", Name::as_str);
        println!("{:5.1} s  {who}: {:?}", time.elapsed_secs(), cue.cue);
    }
}

/// Plays a scene for 20 seconds, on a plateau that ends 2 m behind the hunter, 10 m above a plain.
pub(crate) fn perform(app: &mut App, foes: &[&'static str], play: Play) -> Result {
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default()))
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
        .add_plugins((MettlePlugins::default(), MettleAssetsPlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let world = app.world_mut();
    let file = world.add_asset(MettleFile(Catalogue::read("assets/hunt.mettle.ron")?));
    world.insert_resource(RulesFrom(file.clone()));
    world.spawn((Collider::cuboid(20.0, 5.0, 20.0), Transform::from_xyz(0.0, -5.0, -18.0)));
    world.spawn((Collider::cuboid(99.0, 1.0, 99.0), Transform::from_xyz(0.0, -11.0, 0.0)));
    let marks = [(0.0, 0.0), (0.0, -4.0), (2.0, -4.0), (-2.0, -4.0)];
    let cast = Vec::from_iter(["hunter"].iter().chain(foes).zip(marks).map(|(&name, (x, z))| {
        let fighter = (FighterFrom::new(file.clone(), name), Name::new(name));
        let body = (RigidBody::Dynamic, LockedAxes::ROTATION_LOCKED, Collider::capsule_y(0.5, 0.4));
        let motion = (Velocity::zero(), Transform::from_xyz(x, 0.9, z), FallTracker::default());
        world.spawn((fighter, body, motion)).id()
    }));
    for tick in 0..20 * 64 {
        app.update();
        play(app.world_mut(), &cast, tick);
    }
    Ok(())
}

fn has<C: Component>(world: &World, entity: Entity) -> bool {
    world.get::<C>(entity).is_some()
}

fn place(world: &World, entity: Entity) -> Vec3 {
    world.get::<Transform>(entity).map_or(Vec3::ZERO, |pose| pose.translation)
}

/// Turns to a foe, walks up to it, and then presses the button for a move.
fn engage(world: &mut World, own: Entity, foe: Entity, button: Swing) {
    let offset = (place(world, foe) - place(world, own)).with_y(0.0);
    let mut bodies =
        world.query_filtered::<(&mut Transform, &mut Velocity, &CombatSheet), Without<Dead>>();
    let Ok((mut pose, mut velocity, sheet)) = bodies.get_mut(world, own) else { return };
    pose.look_to(offset, Vec3::Y);
    let speed = if offset.length() > 1.2 { 3.0 * sheet.walk_factor } else { 0.0 };
    velocity.linear = (pose.forward() * speed).with_y(velocity.linear.y);
    if speed == 0.0 {
        world.write_message(button);
    }
}

fn hunt(world: &mut World, cast: &[Entity], _: u32) {
    if let Some(&prey) = cast[1..].iter().find(|&&foe| !has::<Dead>(world, foe)) {
        engage(world, cast[0], prey, Swing::new(cast[0]).with_move("slash"));
    }
}

fn pack(world: &mut World, cast: &[Entity], tick: u32) {
    hunt(world, cast, tick);
    cast[1..]
        .iter()
        .for_each(|&wolf| engage(world, wolf, cast[0], Swing::new(wolf).with_move("lunge")));
}

fn fence(world: &mut World, cast: &[Entity], tick: u32) {
    engage(world, cast[1], cast[0], Swing::new(cast[1]).with_move("heavy"));
    let coming =
        world.get::<Swinging>(cast[1]).is_some_and(|swing| (0.9..1.0).contains(&swing.wind_up()));
    if let Some(mut guard) = world.get_mut::<Guard>(cast[0]) {
        guard.block = if coming { Decision::Always } else { Decision::Never };
    }
    if has::<Staggered>(world, cast[1]) {
        hunt(world, cast, tick);
    }
}

fn thrown(world: &mut World, cast: &[Entity], _: u32) {
    match place(world, cast[0]) {
        Vec3 { z: ..0.1, .. } => {
            engage(world, cast[1], cast[0], Swing::new(cast[1]).with_move("sweep"))
        }
        // The blow has drained his shield, so he casts it again in the air.
        Vec3 { y: -5.0..-4.0, .. } => _ = world.entity_mut(cast[0]).insert(Quen::new(20.0)),
        _ => {}
    }
}

fn cripple(world: &mut World, cast: &[Entity], _: u32) {
    engage(world, cast[0], cast[1], Swing::new(cast[0]).on(BodyPart::named("leg 1")));
}

fn stung(world: &mut World, cast: &[Entity], _: u32) {
    // Venom needs a wound, which his shield would prevent.
    world.entity_mut(cast[0]).remove::<Quen>();
    engage(world, cast[1], cast[0], Swing::new(cast[1]).with_weapon("sting"));
}

/// The archer shoots from far off, as he falls to his death.
fn shot(world: &mut World, cast: &[Entity], tick: u32) {
    if tick == 0 {
        let bow = Transform::from_xyz(0.0, 60.0, 80.0);
        let aim = Velocity::linear((place(world, cast[0]) - bow.translation) / 5.0);
        world.entity_mut(cast[1]).insert(bow);
        world.spawn((Missile::new("arrow", cast[1]), bow, RigidBody::KinematicVelocityBased, aim));
    }
}

fn bomb(world: &mut World, cast: &[Entity], tick: u32) {
    if tick == 10 {
        world.write_message(Blast::new("bomb", place(world, cast[1]).with_y(0.1)).by(cast[0]));
    }
}
