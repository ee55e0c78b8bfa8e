//! Leaving out of files what one matchup has no use for.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::Arc,
};

use super::{Catalogue, fields::Fields, node::Node, splice::span};
use crate::base::Source;

/// One entry that may be left out.
struct Entry<'a> {
    part: usize,
    /// From its name to the next one's.
    span: Range<usize>,
    value: &'a str,
}

/// `parts` with only the items and fighters that `texts` name, and all that those name in turn.
pub(super) fn narrowed(parts: &[Arc<Source>], texts: &[&str]) -> Vec<Arc<Source>> {
    let (mut by_name, mut gaps) =
        (BTreeMap::<String, Vec<Entry>>::new(), vec![Vec::new(); parts.len()]);
    for (part, Source { text, .. }) in parts.iter().map(Arc::as_ref).enumerate() {
        let Ok(fields) = Node::root(text).and_then(Fields::of) else { continue };
        for section in ["items", "fighters", "targets", "fit"] {
            let Some(map) = fields.peek(section) else { continue };
            let entries = map.entries().unwrap_or_default();
            let starts = entries.iter().map(|(key, _)| span(text, key.text).start);
            let ends = starts.clone().skip(1).chain([span(text, map.text).end - 1]);
            for ((key, value), (start, end)) in entries.iter().zip(starts.zip(ends)) {
                match key.name().ok().filter(|_| matches!(section, "items" | "fighters")) {
                    Some(name) => by_name.entry(name).or_default().push(Entry {
                        part,
                        span: start..end,
                        value: value.text,
                    }),
                    None => gaps[part].push(start..end),
                }
            }
        }
    }
    // A built-in fighter has a file's version of a built-in item.
    let mut wanted =
        BTreeSet::from_iter(Catalogue::armoury().item_names().chain(texts.iter().copied()));
    while let Some(text) = wanted.pop_first() {
        for name in text.split('"').chain([text]) {
            wanted.extend(by_name.remove(name).into_iter().flatten().map(|entry| entry.value));
        }
        // With an escape, it could be spelling any name.
        if text.contains('\\') {
            by_name.clear();
        }
    }
    by_name.into_values().flatten().for_each(|entry| gaps[entry.part].push(entry.span));
    let blank = |(part, gaps): (&Arc<Source>, _)| {
        Arc::new(Source { path: part.path.clone(), text: without(&part.text, gaps) })
    };
    parts.iter().zip(gaps).map(blank).collect()
}

/// `text` with only the line ends of these `gaps`, so that a warning names the same line.
fn without(text: &str, mut gaps: Vec<Range<usize>>) -> String {
    gaps.sort_by_key(|gap| gap.start);
    let (mut rest, mut copied) = (String::new(), 0);
    for gap in gaps {
        rest += &text[copied..gap.start];
        rest.extend(text[gap.clone()].matches('\n'));
        copied = gap.end;
    }
    rest + &text[copied..]
}
