//! One copy of each entry in use, which all that are made from it share.

use std::sync::{Arc, Weak};

use bevy::{platform::collections::HashMap, prelude::*};

use super::MettleFile;
use crate::combat::{Entry, EntryKind, Listing, Said, armoury_in_force};

#[derive(Resource, Default)]
pub(super) struct Listings(HashMap<(AssetId<MettleFile>, EntryKind, String), Weak<Listing>>);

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
        let known = world.get_resource::<Self>()?.0.get(&key).and_then(Weak::upgrade);
        if let Some(known) = known.filter(|known| E::listed(known) == Some(entry)) {
            return Some(Said(known));
        }
        let said = Said::from(entry.clone().list());
        let mut all = entity.resource_mut::<Self>();
        if all.0.len() == all.0.capacity() {
            all.0.retain(|_, listing| listing.strong_count() > 0);
        }
        all.0.insert(key, Arc::downgrade(&said.0));
        Some(said)
    }
}
