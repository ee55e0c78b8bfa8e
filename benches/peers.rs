//! The plugin beside Bevy's other crates, each at the work that it is made for.

use bevy::prelude::*;
use bevy_alchemy::{AlchemyPlugin, Delay, EffectCommandsExt, EffectTimer, Effecting, Lifetime};
use bevy_gauge::prelude::{AttributesMut, AttributesPlugin};
use bevy_mettle::{
    action::*,
    prelude::*,
    rules::dice::{Generator, Roll},
};
use mettle_bench::{RUNS, is_wanted, median, spawn_armoured_fighter, ticking_app, time};

const FULL: f32 = 1e6;
const BONUS: f32 = 6.0;
/// Each contestant does its work so often in a run, and its time is the median.
const ROUNDS: usize = 9;

/// Does a piece of work for each of its entities, and returns the nanoseconds that took in all.
type Contestant = Box<dyn FnMut() -> f64>;

/// A request to a peer.
#[derive(Message, Clone, Copy)]
struct Ask {
    target: Entity,
    amount: f32,
}

/// What a peer tells the game, as the plugin does.
#[derive(Message)]
#[expect(dead_code, reason = "writing it is the work that is measured")]
struct Done(Ask, f32);

#[derive(Component)]
struct Life(f32);

fn game() -> App {
    let mut app = ticking_app();
    app.add_plugins(MettlePlugins::default());
    let might = Effect::lasting(1e6).with(|might| might.add.strength = BONUS.into());
    let poison = Effect::lasting(3.0).with(|poison| poison.harm.per_second = 1.0);
    for (name, effect) in [("might", might), ("poison", poison)] {
        let defined = app.world_mut().resource_mut::<Definitions>().define_effect(name, effect);
        defined.expect("its values are in range");
    }
    app
}

fn with_gauge<M>(system: impl IntoSystem<(), (), M>) -> App {
    let mut app = ticking_app();
    app.add_plugins(AttributesPlugin).add_message::<Ask>().add_message::<Done>();
    app.add_systems(FixedUpdate, system);
    app
}

fn fill(app: &mut App, count: usize, spawn: fn(&mut World) -> Entity) -> Vec<Entity> {
    let all = (0..count).map(|_| spawn(app.world_mut())).collect();
    (0..3).for_each(|_| app.update());
    all
}

fn ticks(app: &mut App, count: usize) -> f64 {
    time(|| (0..count).for_each(|_| app.update()))
}

/// Times a tick in which each of `all` has a request about a random other.
fn at_random<M: Message>(
    mut app: App,
    all: Vec<Entity>,
    request: fn(Entity, Entity) -> M,
    check: fn(&World, usize),
) -> Contestant {
    let mut dice = Generator::new(1);
    Box::new(move || {
        for (index, &own) in all.iter().enumerate() {
            let other = (index + 1 + dice.below(all.len() as u64 - 1) as usize) % all.len();
            app.world_mut().write_message(request(own, all[other]));
        }
        let nanoseconds = ticks(&mut app, 1);
        check(app.world(), all.len());
        nanoseconds
    })
}

fn each_has<M: Message>(world: &World, count: usize) {
    assert_eq!(world.resource::<Messages<M>>().iter_current_update_messages().len(), count);
}

fn subtraction(count: usize) -> Contestant {
    let mut app = with_gauge(
        |mut asks: MessageReader<Ask>, mut values: AttributesMut, mut done: MessageWriter<Done>| {
            for &ask in asks.read() {
                let left = values.value(ask.target, "Life") - ask.amount;
                values.set_base(ask.target, "Life", left);
                done.write(Done(ask, left));
            }
        },
    );
    let spawn = |world: &mut World| world.spawn(bevy_gauge::attributes! { "Life" => FULL }).id();
    let all = fill(&mut app, count, spawn);
    at_random(app, all, |_, target| Ask { target, amount: 1.0 }, each_has::<Done>)
}

fn strike(count: usize) -> [Contestant; 2] {
    let mut app = game();
    let all = fill(&mut app, count, spawn_armoured_fighter);
    [at_random(app, all, Attack::new, each_has::<Struck>), subtraction(count)]
}

fn harm(count: usize) -> [Contestant; 2] {
    let mut app = game();
    let all = fill(&mut app, count, |world| world.spawn(Health::new(FULL)).id());
    [
        at_random(app, all, |_, target| Harm::new(target, 1.0), each_has::<Harmed>),
        subtraction(count),
    ]
}

fn spawn(count: usize) -> [Contestant; 2] {
    let frame = move |make: fn(&mut Commands), entities_each: usize| -> Contestant {
        Box::new(move || {
            let mut app = game();
            app.add_systems(Update, move |mut commands: Commands, mut frames: Local<u32>| {
                *frames += 1;
                (0..count).filter(|_| *frames == 3).for_each(|_| make(&mut commands));
            });
            ticks(&mut app, 2);
            // The next frame has the first tick that sees them.
            let nanoseconds = ticks(&mut app, 2);
            let world = app.world_mut();
            assert_eq!(world.query::<&Name>().iter(world).len(), count * entities_each);
            nanoseconds
        })
    };
    let family = |commands: &mut Commands| {
        let parent = commands.spawn(Name::new("knight".to_owned())).id();
        (0..8).for_each(|_| _ = commands.spawn((Name::new("item".to_owned()), ChildOf(parent))));
    };
    [frame(|commands| _ = commands.spawn(BuiltIn::fighter("knight")), 9), frame(family, 9)]
}

fn poison(count: usize) -> [Contestant; 2] {
    const TICKS: usize = 3 * 64 + 2;
    #[derive(Component, Clone)]
    struct Poison;

    let (mut ours, mut theirs) = (game(), ticking_app());
    theirs.add_plugins(AlchemyPlugin).add_systems(
        Update,
        |poisons: Query<(&Effecting, &Delay), With<Poison>>, mut lives: Query<&mut Life>| {
            for (target, _) in poisons.iter().filter(|(_, delay)| delay.timer.is_finished()) {
                lives.get_mut(target.0).into_iter().for_each(|mut life| life.0 -= 1.0);
            }
        },
    );
    let own = fill(&mut ours, count, |world| world.spawn(Health::new(1000.0)).id());
    let other = fill(&mut theirs, count, |world| world.spawn(Life(1000.0)).id());
    let with_ours = move || {
        let left = |app: &App| app.world().get::<Health>(own[0]).map_or(0.0, Health::current);
        let before = left(&ours);
        let requests = own.iter().map(|&target| ModifyEffects::add(target, "poison"));
        let nanoseconds = time(|| _ = ours.world_mut().write_message_batch(requests));
        let nanoseconds = nanoseconds + ticks(&mut ours, TICKS);
        assert_eq!(before - left(&ours), 3.0);
        nanoseconds
    };
    let with_theirs = move || {
        let left = |app: &App| app.world().get::<Life>(other[0]).map_or(0.0, |life| life.0);
        let before = left(&theirs);
        let nanoseconds = time(|| {
            for &target in &other {
                let beat = Delay::from_seconds(1.0).trigger_immediately();
                let poison = (Lifetime::from_seconds(3.0), beat, Poison);
                theirs.world_mut().commands().entity(target).with_effect(poison);
            }
            theirs.world_mut().flush();
        });
        let nanoseconds = nanoseconds + ticks(&mut theirs, TICKS);
        assert_eq!(before - left(&theirs), 3.0);
        nanoseconds
    };
    [Box::new(with_ours), Box::new(with_theirs)]
}

fn bonus(count: usize) -> [Contestant; 2] {
    /// Times the tick that adds a bonus, the one that takes it off, and one after each.
    fn on_and_off<M: Message>(
        mut app: App,
        all: Vec<Entity>,
        request: fn(Entity, bool) -> M,
        damage: fn(&World, Entity) -> f32,
    ) -> Contestant {
        Box::new(move || {
            let [on, off] = [true, false].map(|on| {
                app.world_mut().write_message_batch(all.iter().map(|&it| request(it, on)));
                (ticks(&mut app, 2), damage(app.world(), all[0]))
            });
            assert!(on.1 > off.1);
            on.0 + off.0
        })
    }

    let mut ours = game();
    let mut theirs = with_gauge(|mut asks: MessageReader<Ask>, mut values: AttributesMut| {
        for &Ask { target, amount } in asks.read() {
            match amount > 0.0 {
                true => values.add_modifier(target, "Strength", BONUS),
                false => values.remove_modifier(target, "Strength", &BONUS.into()),
            }
        }
    });
    let own = fill(&mut ours, count, |world| world.spawn(BuiltIn::fighter("knight")).id());
    let other = fill(&mut theirs, count, |world| {
        let knight = bevy_gauge::attributes! {
            "Strength" => 15.0,
            "RightDamage" => "Strength * 0.6",
            "RightToHit" => "Strength * 0.2 + 13.0",
            "RightBlock" => "Strength * 0.3 + 4.0",
            "RightCapability" => "Strength * 0.4",
            "RightTime" => "1000.0 - Strength",
            "LeftDamage" => "Strength * 0.1",
            "LeftToHit" => "Strength * 0.2 + 9.0",
            "LeftBlock" => "Strength * 0.9 + 4.0",
            "LeftCapability" => "Strength * 0.5",
            "LeftTime" => "1200.0 - Strength",
            "AttackStamina" => "10000.0 / Strength",
            "BlockStamina" => "8000.0 / Strength",
        };
        world.spawn(knight).id()
    });
    [
        on_and_off(
            ours,
            own,
            |it, on| if on { ModifyEffects::add } else { ModifyEffects::remove }(it, "might"),
            |world, it| {
                let sheet = world.get::<CombatSheet>(it);
                sheet.map_or(0.0, |sheet| sheet.arm(Limb::RIGHT_ARM).damage as f32)
            },
        ),
        on_and_off(
            theirs,
            other,
            |target, on| Ask { target, amount: f32::from(on) },
            |world, it| {
                let values = world.get::<bevy_gauge::prelude::Attributes>(it);
                values.map_or(0.0, |values| values.value("RightDamage"))
            },
        ),
    ]
}

fn main() {
    let contests: [(&str, &str, &[usize], fn(usize) -> [Contestant; 2]); 5] = [
        ("spawn", "plain", &[1000], spawn),
        ("poison", "alchemy", &[10_000], poison),
        ("bonus", "gauge", &[10_000], bonus),
        ("harm", "gauge", &[10_000], harm),
        ("strike", "gauge", &[1000, 10_000, 100_000], strike),
    ];
    for (work, peer, sizes, enter) in contests.into_iter().filter(|it| is_wanted(it.0)) {
        for &size in sizes {
            let mut both = enter(size);
            let runs = [(); RUNS].map(|()| {
                // They take turns, so that a slow spell of the machine falls on both.
                let rounds = [(); ROUNDS].map(|()| both.each_mut().map(|one| one() / size as f64));
                [0, 1].map(|side| median(&mut rounds.map(|round| round[side])))
            });
            let [ours, theirs] = [0, 1].map(|side| median(&mut runs.map(|run| run[side])));
            let ratio = median(&mut runs.map(|[ours, theirs]| ours / theirs));
            println!("{work}: {ours:.0} ns each, and {theirs:.0} ns with {peer}");
            println!("{work}/{peer} at {size}: {ratio:.3}");
        }
    }
}
