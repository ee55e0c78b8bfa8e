//! Where each value comes from, and so where an edit to it goes.

use bevy::prelude::*;
use mettle_rules::files::Catalogue;

use crate::addons::assets::{MettleFile, RulesFrom};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Home {
    File(AssetId<MettleFile>),
    /// The panel's own file, for what comes from code or is built in.
    Own,
}

/// The game's files, in the order in which they count.
pub(super) fn files(world: &World) -> Vec<(AssetId<MettleFile>, &Catalogue)> {
    let all = world.get_resource::<Assets<MettleFile>>().into_iter().flat_map(Assets::iter);
    let mut all = Vec::from_iter(all.map(|(id, file)| (id, &file.0)));
    all.sort_by_cached_key(|&(id, _)| {
        world.resource::<AssetServer>().get_path(id).map(|it| it.to_string())
    });
    all
}

impl Home {
    /// Of an entry, or of `("rules", "")`. One that `is_new` goes into the file of the game's rules.
    pub fn of(world: &World, (section, name): (&str, &str), is_new: bool) -> Self {
        let (all, main) = (files(world), world.get_resource::<RulesFrom>().map(|it| it.0.id()));
        let mut stating = all.iter().filter(|(_, file)| file.states(section, name)).map(|it| it.0);
        let found = match section {
            "rules" => stating.find(|&id| Some(id) == main),
            _ => {
                stating.next().or(main.filter(|&main| is_new && all.iter().any(|it| it.0 == main)))
            }
        };
        found.map_or(Self::Own, Self::File)
    }
}
