//! One copy of each entry in use, which all that are made from it share.

use bevy::prelude::*;

use super::MettleFile;
use crate::combat::{Entry, EntryKind, InUse, Said, armoury_in_force};

#[derive(Resource, Default)]
pub(super) struct Listings(InUse<(AssetId<MettleFile>, EntryKind, String)>);

impl Listings {
    /// What a loaded file now says under `name`. A name that it lacks is logged for `entity`.
    pub fn of<E: Entry>(
        entity: &mut EntityWorldMut,
        file: AssetId<MettleFile>,
        name: &str,
    ) -> Option<Said> {
        let world = entity.world();
        let catalogue = world.get_resource::<Assets<MettleFile>>()?.get(file)?;
        let entry = E::find(catalogue.under(armoury_in_force(world)), name);
        let entry = entry.inspect_err(|error| error!("{}: {error}", entity.id())).ok()?;
        let key = (file, E::KIND, name.to_owned());
        let known = world.get_resource::<Self>()?.0.get(&key);
        if let Some(known) = known.filter(|known| E::listed(known.listing()) == Some(entry)) {
            return Some(known);
        }
        let said = Said::from(entry.clone().list());
        entity.resource_mut::<Self>().0.insert(key, &said);
        Some(said)
    }
}
