//! Moves, missiles and blasts in a file.

use super::{
    Catalogue,
    effects::read_edge,
    error::{Mistakes, Read},
    fields::Fields,
    node::{Entries, Node},
    section::Section,
};
use crate::{
    authored::{Definitions, Effect, Move},
    base::{Limb, Name},
};

pub(super) fn read_moves<'a>(
    entries: &Entries<'a>,
    catalogue: &mut Catalogue,
    definitions: &mut Definitions,
) -> Read<'a, ()> {
    let Catalogue { moves, effects, .. } = catalogue;
    let mut mistakes = Mistakes::default();
    mistakes.note(moves.extend(entries, |_, fields, way| read_move(fields, way, effects)));
    // Only now, since a combo may name a move further down.
    for &(_, value) in entries {
        let then =
            Fields::of(value).ok().and_then(|fields| fields.peek("then")?.optional().ok()?);
        if let Some(name) = then.filter(|_| !mistakes.is_full()) {
            mistakes.note(moves.named_by(name));
        }
    }
    mistakes.finish()?;
    moves.define(entries, |name, way| definitions.define_move(name, way))
}

fn read_move<'a>(
    mut fields: Fields<'a>,
    way: &mut Move,
    effects: &Section<Effect>,
) -> Read<'a, ()> {
    if let Some(node) = fields.take("with") {
        let name = node.name()?;
        way.arm = Limb::ALL.iter().copied().find(|limb| limb.name() == name);
        way.weapon = (way.arm.is_none() && name != "arms").then(|| Name::new(&name));
    }
    if let Some(node) = fields.take("then") {
        way.then = node.optional()?.map(Node::name).transpose()?.as_deref().map(Name::new);
    }
    read_edge(&mut fields, (&mut way.damage_type, &mut way.on_wound), effects)?;
    fields.finish_into(way)
}

pub(super) fn read_missiles<'a>(
    entries: &Entries<'a>,
    catalogue: &mut Catalogue,
    definitions: &mut Definitions,
) -> Read<'a, ()> {
    let Catalogue { missiles, effects, .. } = catalogue;
    missiles.extend(entries, |_, mut fields, kind| {
        read_edge(&mut fields, (&mut kind.damage_type, &mut kind.on_wound), effects)?;
        fields.finish_into(kind)
    })?;
    missiles.define(entries, |name, kind| definitions.define_missile(name, kind))
}

pub(super) fn read_blasts<'a>(
    entries: &Entries<'a>,
    catalogue: &mut Catalogue,
    definitions: &mut Definitions,
) -> Read<'a, ()> {
    let Catalogue { blasts, effects, .. } = catalogue;
    blasts.extend(entries, |_, mut fields, kind| {
        read_edge(&mut fields, (&mut kind.damage_type, &mut kind.on_wound), effects)?;
        fields.finish_into(kind)
    })?;
    blasts.define(entries, |name, kind| definitions.define_blast(name, kind))
}
