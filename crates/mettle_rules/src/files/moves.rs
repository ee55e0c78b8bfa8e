//! Moves in a file.

use super::{
    effects::read_edge,
    error::{Mistakes, Read},
    fields::Fields,
    node::Entries,
    section::Section,
};
use crate::{
    authored::{Effect, Move},
    base::{Limb, Name},
};

pub(super) fn read_move<'a>(
    mut fields: Fields<'a>,
    way: &mut Move,
    effects: &Section<Effect>,
) -> Read<'a, ()> {
    fields.read("with", |node| {
        let name = node.name()?;
        way.arm = Limb::ALL.iter().copied().find(|limb| limb.name() == name);
        way.weapon = (way.arm.is_none() && name != "arms").then(|| Name::new(&name));
        Ok(())
    });
    fields.set("then", &mut way.then, |node| Ok(node.optional_name()?.as_deref().map(Name::new)));
    read_edge(&mut fields, &mut way.damage_type, &mut way.on_wound, effects);
    fields.finish_into(way)
}

/// Checks each `then`, once all moves are known, since a combo may name one further down.
pub(super) fn check_combos<'a>(entries: &Entries<'a>, moves: &Section<Move>) -> Read<'a, ()> {
    let mut mistakes = Mistakes::default();
    for &(_, value) in entries {
        let then =
            Fields::of(value).ok().and_then(|fields| fields.peek("then")?.optional().ok()?);
        if let Some(name) = then.filter(|_| !mistakes.is_full()) {
            mistakes.note(moves.named_by(name));
        }
    }
    mistakes.finish()
}
