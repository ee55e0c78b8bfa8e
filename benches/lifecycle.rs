//! What a game pays for a crowd of fighters from a file: to spawn, pool, reload, save, load and despawn it.

use bevy::{
    ecs::{entity::EntityHashMap, entity_disabling::Disabled},
    prelude::*,
    world_serialization::{DynamicWorldBuilder, WorldFilter, serde::WorldDeserializer},
};
use bevy_mettle::{prelude::*, rules::files::Catalogue, state::SavedTypes};
use mettle_bench::{ticking_app, time};
use serde::de::DeserializeSeed;

const SIZES: [usize; 2] = [300, 3000];

fn file(strength: u32) -> Result<MettleFile> {
    let text = format!(
        r#"(version: 1, rules: (preset: Action), fighters: {{
            "guard": (like: "knight", arms: (both: (strength: {strength})), poise: (), wounds: (),
                inventory: (doses: {{ "painkiller": 2 }}), moves: ["light", "roll"], faction: 1),
        }})"#
    );
    Ok(MettleFile(Catalogue::parse("crowd.mettle.ron", text.as_bytes())?))
}

fn game() -> App {
    let mut app = ticking_app();
    app.add_plugins((AssetPlugin::default(), MettlePlugins::default(), MettleAssetsPlugin));
    (0..3).for_each(|_| app.update());
    app
}

/// The milliseconds of `work`, and of the frames in which all that it leads to is done.
fn step(app: &mut App, work: impl FnOnce(&mut World)) -> f64 {
    let nanoseconds = time(|| {
        work(app.world_mut());
        (0..3).for_each(|_| app.update());
    });
    nanoseconds / 1e6
}

fn save(world: &mut World) -> Result<String> {
    let mut saved = world.query_filtered::<Entity, Or<(With<Fighter>, With<Item>)>>();
    let SavedTypes { components, resources, .. } = SavedTypes::all();
    let registry = world.resource::<AppTypeRegistry>().read();
    let saved = DynamicWorldBuilder::from_world(world, &registry)
        .with_component_filter(WorldFilter::Allowlist(components.into_iter().collect()))
        .with_resource_filter(WorldFilter::Allowlist(resources.into_iter().collect()))
        .extract_entities(saved.iter(world))
        .extract_resources()
        .build();
    Ok(saved.serialize(&registry)?)
}

fn strengths(app: &mut App) -> Vec<u32> {
    let world = app.world_mut();
    world.query::<&CombatSheet>().iter(world).map(|it| it.arm(Limb::LEFT_ARM).strength).collect()
}

fn measure(count: usize) -> Result {
    let (mut app, mut all) = (game(), Vec::new());
    let handle = app.world_mut().resource_mut::<Assets<MettleFile>>().add(file(16)?);
    step(&mut app, |_| {});
    let spawn = step(&mut app, |world| {
        all.extend((0..count).map(|_| world.spawn(FighterFrom::new(handle.clone(), "guard")).id()));
    });
    let each = |change: fn(EntityWorldMut)| {
        let all = &all;
        move |world: &mut World| all.iter().for_each(|&one| change(world.entity_mut(one)))
    };
    let pool = step(&mut app, each(|mut one| _ = one.insert_recursive::<Equipment>(Disabled)));
    let unpool = step(&mut app, each(|mut one| _ = one.remove_recursive::<Equipment, Disabled>()));
    let edited = file(17)?;
    let reload = step(&mut app, |world| {
        _ = world.resource_mut::<Assets<MettleFile>>().insert(&handle, edited);
    });
    assert_eq!(strengths(&mut app), vec![17; count]);

    let (mut text, mut parsed, mut other) = (Ok(String::new()), None, game());
    let saving = time(|| text = save(app.world_mut())) / 1e6;
    let (text, registry) = (text?, other.world().resource::<AppTypeRegistry>().clone());
    let mut reader = ron::Deserializer::from_str(&text)?;
    let load_from_path = &mut other.world().resource::<AssetServer>().clone();
    let parse = time(|| {
        let seed = WorldDeserializer { type_registry: &registry.read(), load_from_path };
        parsed = Some(seed.deserialize(&mut reader));
    }) / 1e6;
    let parsed = parsed.ok_or("the save was not read")??;
    let load =
        step(&mut other, |world| _ = parsed.write_to_world(world, &mut EntityHashMap::new()));
    assert_eq!(strengths(&mut other), vec![17; count]);
    let despawn = step(&mut app, each(|one| one.despawn()));

    let times = [spawn, pool, unpool, reload, saving, parse, load, despawn];
    let times = times.map(|milliseconds| format!("{milliseconds:>9.1}")).concat();
    println!("{count:>8}{times}{:>15}", text.len() / count);
    Ok(())
}

fn main() -> Result {
    println!("In milliseconds");
    println!(
        "fighters    spawn     pool   unpool   reload     save    parse     load  despawn  bytes of save"
    );
    SIZES.into_iter().try_for_each(measure)
}
