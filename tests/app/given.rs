//! What the game gives a fighter comes before its file's entry, whenever that file loads or changes.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_mettle::{
    action::{BuiltIn, Effects, ModifyEffects},
    prelude::*,
    rules::files::Catalogue,
};

use crate::sim::*;

#[derive(Component, Reflect, Debug, PartialEq)]
#[reflect(Component)]
struct Ransom(u32);

fn file(edition: u32, weapon: &str) -> MettleFile {
    let text = format!(
        r#"(version: 1, items: {{ "club": (weight: {edition}, weapon: (damage: {edition})) }},
        fighters: {{ "boss": (
            arms: (both: (strength: {edition})), health: (max: {edition}), components: {{ "Ransom": ({edition}) }},
            equipment: (right_hand: "{weapon}", helmet: "iron helmet"), faction: 1,
        ) }})"#
    );
    MettleFile(Catalogue::parse("boss.mettle.ron", text.as_bytes()).unwrap())
}

struct Game {
    sim: Sim,
    file: Handle<MettleFile>,
}

impl Game {
    /// Its file has not loaded.
    fn new() -> Self {
        let mut sim =
            Sim::with((AssetPlugin::default(), MettlePlugins::default(), MettleAssetsPlugin));
        sim.register_type::<Ransom>();
        let file = sim.rules::<Assets<MettleFile>>().reserve_handle();
        Self { sim, file }
    }

    fn publish(&mut self, edition: u32, weapon: &str) {
        self.sim.rules::<Assets<MettleFile>>().insert(&self.file, file(edition, weapon)).unwrap();
        self.sim.frames(3);
    }

    /// Runs `act` before the file loads in one game, and after in another.
    fn in_either_order(act: impl Fn(&mut Self) -> Entity) -> [(Self, Entity); 2] {
        [true, false].map(|loads_first| {
            let mut game = Self::new();
            if loads_first {
                game.publish(20, "club");
            }
            let entity = act(&mut game);
            game.sim.frames(2);
            if !loads_first {
                game.publish(20, "club");
            }
            (game, entity)
        })
    }

    fn boss(&self) -> FighterFrom {
        FighterFrom::new(self.file.clone(), "boss")
    }

    fn max_health_and_strength(&self, boss: Entity) -> (f32, u32) {
        (self.sim.get::<Health>(boss).max(), self.sim.get::<Arms>(boss).right.strength)
    }
}

#[test]
fn components_and_items_beside_a_fighter_win_through_every_edit() {
    let spawn = |game: &mut Game| {
        let own = equipment![Slot::RIGHT_HAND => (sword(), Name::new("own"))];
        game.sim.spawn((game.boss(), Health::new(7.0), Ransom(7), own))
    };
    for (mut game, boss) in Game::in_either_order(spawn) {
        for (edition, weapon) in [(20, "club"), (30, "club"), (40, "iron dagger"), (50, "club")] {
            game.publish(edition, weapon);
            assert_eq!(game.max_health_and_strength(boss), (7.0, edition));
            assert_eq!(game.sim.get::<Ransom>(boss), &Ransom(7));
            let held = game.sim.item(boss, Slot::RIGHT_HAND).unwrap();
            assert_eq!(game.sim.get::<Name>(held).as_str(), "own");
            assert_eq!(game.sim.all::<With<Item>>().len(), 2, "its own sword, and the helmet");
        }
    }
}

#[test]
fn a_component_that_is_inserted_just_after_wins_too_but_a_default_does_not() {
    let spawn = |game: &mut Game| {
        let boss = game.sim.spawn((game.boss(), Fighter::default(), Arms::default()));
        game.sim.insert(boss, Health::new(7.0));
        boss
    };
    for (mut game, boss) in Game::in_either_order(spawn) {
        assert_eq!(game.max_health_and_strength(boss), (7.0, 20));
        game.publish(30, "club");
        assert_eq!(game.max_health_and_strength(boss), (7.0, 30));
    }
}

#[test]
fn an_items_own_weapon_wins() {
    let spawn = |game: &mut Game| {
        let own = sword().with(|weapon| weapon.damage = Some(7.0));
        game.sim.spawn((ItemFrom::new(game.file.clone(), "club"), own))
    };
    for (mut game, club) in Game::in_either_order(spawn) {
        game.publish(30, "club");
        let figures = (game.sim.get::<Weapon>(club).damage, game.sim.get::<Item>(club).weight);
        assert_eq!(figures, (Some(7.0), 30));
    }
}

#[test]
fn a_file_that_loads_late_leaves_effects_and_modifiers_running() {
    let spawn = |game: &mut Game| {
        let drug = modifier("drug", Some(9), |drug| drug.sensitivity = -0.5);
        let boss = game.sim.spawn((game.boss(), Pain::default().with_modifier(drug)));
        game.sim.write(ModifyEffects::add(boss, "venom"));
        boss
    };
    for (game, boss) in Game::in_either_order(spawn) {
        assert_eq!(game.sim.get::<Pain>(boss).effective_sensitivity(), 0.5);
        assert!(game.sim.get::<Effects>(boss).get("venom").is_some());
    }
}

#[test]
fn a_load_neither_forgets_what_was_given_nor_counts_as_giving() {
    let mut game = Game::new();
    game.publish(20, "club");
    let boss = game.sim.spawn((game.boss(), Health::new(7.0)));
    let save = game.sim.save(&[boss], &[]);
    game.sim.load(&save, &mut EntityHashMap::from_iter([(boss, boss)]));
    game.publish(30, "club");
    assert_eq!(game.max_health_and_strength(boss), (7.0, 30));
}

#[test]
fn a_fighter_that_is_made_anew_keeps_only_what_is_inserted_with_that_request() {
    let mut game = Game::new();
    game.publish(20, "club");
    let from_file = game.sim.spawn((game.boss(), Health::new(7.0)));
    let built_in = game.sim.spawn((BuiltIn::fighter("human"), Health::new(7.0)));
    game.sim.insert(from_file, (game.boss(), Arms::both(3, 3)));
    game.sim.insert(built_in, (BuiltIn::fighter("human"), Arms::both(3, 3)));
    let human = Catalogue::armoury().fighter("human").unwrap().health.max();
    assert_eq!(game.max_health_and_strength(from_file), (20.0, 3));
    assert_eq!(game.max_health_and_strength(built_in), (human, 3));
}

#[test]
fn a_side_that_the_game_gives_counts_though_it_is_the_default() {
    let mut game = Game::new();
    let boss = game.sim.spawn((game.boss(), Faction(0), Fighter::default()));
    game.publish(20, "club");
    assert_eq!(
        (*game.sim.get::<Faction>(boss), game.max_health_and_strength(boss)),
        (Faction(0), (20.0, 20))
    );
}

#[test]
fn what_the_games_observers_make_of_a_new_fighter_and_its_items_stays() {
    let mut sim = Sim::new();
    sim.add_observer(|add: On<Add, Arms>, mut arms: Query<&mut Arms>| {
        arms.get_mut(add.entity).unwrap().left.strength *= 2;
    });
    sim.add_observer(|add: On<Add, Weapon>, mut items: Query<&mut Item>| {
        items.get_mut(add.entity).unwrap().enchantment += 3;
    });
    let knight = sim.spawn(BuiltIn::fighter("knight"));
    let listed = Catalogue::armoury().fighter("knight").unwrap().arms.left.strength;
    assert_eq!(sim.get::<Arms>(knight).left.strength, 2 * listed);
    assert_eq!(sim.get::<Item>(sim.item(knight, Slot::RIGHT_HAND).unwrap()).enchantment, 3);
}

#[test]
fn a_dropped_item_keeps_its_figures_when_its_first_owner_is_despawned() {
    let mut game = Game::new();
    let text = r#"(version: 1, fighters: { "boss": (like: "swordsman") },
        items: { "iron long sword": (like: "iron dagger", weight: 77) })"#;
    let file = MettleFile(Catalogue::parse("boss.mettle.ron", text.as_bytes()).unwrap());
    game.sim.rules::<Assets<MettleFile>>().insert(&game.file, file).unwrap();
    let (boss, sim) = (game.sim.spawn(FighterFrom::new(game.file.clone(), "boss")), &mut game.sim);
    sim.frames(3);
    let sword = sim.item(boss, Slot::RIGHT_HAND).unwrap();
    let before = sim.get::<Item>(sword).clone();
    sim.remove::<EquippedBy>(sword);
    sim.despawn(boss);
    sim.frames(3);
    assert_eq!(*sim.get::<Item>(sword), before);
}

#[test]
fn a_fighter_whom_an_observer_despawns_as_it_is_made_leaves_no_item() {
    fn check<C: Component>() {
        let mut sim = Sim::new();
        sim.add_observer(|add: On<Add, C>, items: Query<&EquippedBy>, mut commands: Commands| {
            commands
                .entity(items.get(add.entity).map_or(add.entity, EquippedBy::owner))
                .try_despawn();
        });
        let knight = sim.spawn(());
        sim.insert(knight, BuiltIn::fighter("knight"));
        sim.frames(1);
        assert!(!sim.exists(knight) && sim.all::<With<Item>>().is_empty());
    }
    check::<Fighter>();
    check::<Equipment>();
    check::<Item>();
    check::<Armour>();
}
