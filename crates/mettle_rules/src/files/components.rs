//! A game's own components in a file.

use std::sync::Arc;

use super::{
    error::Read,
    node::Node,
    section::{bounded, by_name},
};
use crate::{authored::GameComponent, base::Source};

/// Edits `components` by type path.
pub(super) fn read_components<'a>(
    node: Node<'a>,
    components: &mut Vec<GameComponent>,
    sources: &[Arc<Source>],
) -> Read<'a, ()> {
    for (type_path, key, value) in by_name(node)? {
        components.retain(|inherited| inherited.type_path != type_path);
        let Some((value, source)) = value.optional()?.zip(Source::holding(sources, key.text))
        else {
            continue;
        };
        let (key_at, start) = (source.offset(key.text), source.offset(value.text));
        let (source, value) = (Arc::clone(source), start..start + value.text.len());
        components.push(GameComponent { type_path, source, key_at, value });
    }
    bounded(node, components.iter().collect()).map(drop)
}
