//! A game's own components in a file, through reflection.

use bevy::{
    prelude::*,
    reflect::{
        ReflectFromReflect, TypeRegistration, TypeRegistry, serde::TypedReflectDeserializer,
    },
};
use mettle_rules::melee::GameComponent;
use ron::{Options, extensions::Extensions};

use super::{Given, Occasion};

/// Why a component cannot be made. It displays as `path:line:column: cause`.
fn mistake(component: &GameComponent, cause: impl std::fmt::Display) -> String {
    let (line, column) = component.position().unwrap_or((1, 1));
    format!("{}:{line}:{column}: {:?} {cause}", component.file().display(), component.type_path())
}

fn look_up<'a>(
    component: &GameComponent,
    registry: &'a TypeRegistry,
) -> Result<(&'a TypeRegistration, &'a ReflectComponent), String> {
    let path = component.type_path();
    let known =
        registry.get_with_type_path(path).or_else(|| registry.get_with_short_type_path(path));
    let known = known.ok_or_else(|| {
        let advice =
            "is no registered type; derive `Reflect` for it, and call `App::register_type`";
        mistake(component, advice)
    })?;
    let no_component = || mistake(component, "needs `#[reflect(Component)]`");
    Ok((known, known.data().ok_or_else(no_component)?))
}

/// The whole value. Fields that the file leaves out are those of the type's default, if it reflects one.
pub(crate) fn read<'a>(
    component: &GameComponent,
    registry: &'a TypeRegistry,
) -> Result<(&'a ReflectComponent, Box<dyn Reflect>), String> {
    let (known, inserter) = look_up(component, registry)?;
    let stated = Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .from_str_seed(component.ron(), TypedReflectDeserializer::new(known, registry))
        .map_err(|error| mistake(component, format_args!("cannot be read: {}", error.code)))?;
    let whole = known.data::<ReflectFromReflect>().and_then(|maker| maker.from_reflect(&*stated));
    let lacking =
        || mistake(component, "lacks a field; state them all, or add `#[reflect(Default)]`");
    Ok((inserter, whole.ok_or_else(lacking)?))
}

/// Inserts those that are new or edited, and removes those that are gone. One that the entity had
/// before it was first made is the game's, and stays.
pub(super) fn set_components(
    world: &mut World,
    entity: Entity,
    [old, new]: [&[GameComponent]; 2],
    occasion: Occasion,
    given: &mut Given,
) {
    let Some(registry) = world.get_resource::<AppTypeRegistry>().cloned() else { return };
    let is_gone = |old: &&GameComponent| new.iter().all(|new| new.type_path() != old.type_path());
    for gone in old.iter().filter(is_gone).filter(|gone| !given.has(gone.type_path())) {
        if let Ok((_, remover)) = look_up(gone, &registry.read())
            && let Ok(mut entity) = world.get_entity_mut(entity)
        {
            remover.remove(&mut entity);
        }
    }
    for component in new.iter().filter(|&new| occasion != Occasion::Edit || !old.contains(new)) {
        let (registry, Ok(mut entity)) = (registry.read(), world.get_entity_mut(entity)) else {
            return;
        };
        let is_new = old.iter().all(|old| old.type_path() != component.type_path());
        match read(component, &registry) {
            Ok((inserter, _))
                if occasion != Occasion::Again && is_new && inserter.contains(&entity) =>
            {
                given.add(component.type_path());
            }
            Ok(_) if given.has(component.type_path()) => {}
            Ok((inserter, value)) => {
                inserter.insert(&mut entity, value.as_partial_reflect(), &registry)
            }
            Err(mistake) => error!("{mistake}"),
        }
    }
}
