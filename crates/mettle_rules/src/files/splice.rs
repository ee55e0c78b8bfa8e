//! Changing one value in RON text. All else stays as it is written, the comments too.

use std::ops::Range;

use super::{
    error::Read,
    field_path::{Key, nested},
    node::Node,
    tree::Tree,
};

/// Where a new field or entry goes among its neighbours.
#[derive(Clone, Copy)]
pub(super) enum End {
    First,
    Last,
}

/// `text` with `value` typed at `keys`. What is not there yet is added after its neighbours.
pub(super) fn splice<'a>(text: &'a str, keys: &[Key], value: &str) -> Read<'a, String> {
    splice_at(End::Last, text, keys, value)
}

/// The same, but what is not there yet is added at `end`.
pub(super) fn splice_at<'a>(
    end: End,
    text: &'a str,
    keys: &[Key],
    value: &str,
) -> Read<'a, String> {
    let (node, missing) = descend(text, keys)?;
    let Some((&key, rest)) = missing.split_first() else {
        // A `Some(…)` stays around the new value.
        let is_plain = value != "None" && !value.starts_with("Some");
        let inner = node.optional().ok().flatten().filter(|_| is_plain);
        return Ok(replaced(text, span(text, inner.unwrap_or(node).text), value));
    };
    if node.text == "None" {
        return Ok(replaced(text, span(text, node.text), &nested(missing, value)));
    }
    let members = key.neighbours(node)?;
    let inside = span(text, node.text).start + 1;
    let neighbour = match end {
        End::First => members.first(),
        End::Last => members.last(),
    };
    let Some(&(name, last_value)) = neighbour else {
        return Ok(add_only(text, inside, key, &nested(rest, value)));
    };
    let value_end = span(text, last_value.text).end;
    let comma_end = past_comma(text, value_end);
    let line = own_line(text, inside, span(text, name).start, comma_end.unwrap_or(value_end));
    let member = match (line, rest) {
        // A new map is likely to grow, so its entries get lines too.
        (Some(line), [name @ Key::Name(_), within @ ..]) => {
            let entry = name.with(&nested(within, value));
            key.with(&format!("{{{line}{}{entry},{line}}}", indent_step(text)))
        }
        _ => key.with(&nested(rest, value)),
    };
    let insert = |after: usize, comma: &str| {
        let at = past_remarks(text, after, line.is_some());
        replaced(text, at..at, &format!("{}{member}{comma}", line.unwrap_or(" ")))
    };
    Ok(match (end, comma_end) {
        (End::First, _) => insert(inside, ","),
        (End::Last, Some(comma_end)) => insert(comma_end, ","),
        (End::Last, None) => replaced(&insert(value_end, ""), value_end..value_end, ","),
    })
}

/// `text` without the field or the entry at `keys`, and without its line if it had one to itself.
pub(super) fn remove<'a>(text: &'a str, keys: &[Key]) -> Read<'a, String> {
    let Some((key, above)) = keys.split_last() else { return Ok(text.to_owned()) };
    let group = match descend(text, above)? {
        (root, _) if above.is_empty() => Some(root),
        (node, []) => node.optional()?,
        _ => None,
    };
    let member = group.map(|group| key.member(group)).transpose()?.flatten();
    let Some((name, value)) = member else { return Ok(text.to_owned()) };
    let value_end = span(text, value.text).end;
    let before = &text[..span(text, name).start];
    let after = text[past_comma(text, value_end).unwrap_or(value_end)..].trim_start_matches(SPACES);
    let previous_lines = before.trim_end_matches(SPACES);
    Ok(match after.strip_prefix("\r\n").or(after.strip_prefix('\n')) {
        Some(next_lines) if previous_lines.ends_with('\n') => [previous_lines, next_lines].concat(),
        Some(_) => [previous_lines, after].concat(),
        None => [before, after].concat(),
    })
}

/// `text` with all of the map that `keys` lead into, if it only inherits that from what is described by
/// `now`. A map in a file replaces the one that was there, but an edit is to change one value. The first
/// `outer` keys lead to the entry.
pub(super) fn with_inherited_map<'a>(
    text: &'a str,
    keys: &[Key],
    outer: usize,
    now: Option<&Tree>,
) -> Read<'a, String> {
    match now.and_then(|now| now.replacing_map(&keys[outer..])) {
        Some((depth, map)) if value_at(text, &keys[..outer + depth]).is_none() => {
            splice(text, &keys[..outer + depth], map)
        }
        _ => Ok(text.to_owned()),
    }
}

/// The value that `text` states at `keys`.
pub(super) fn value_at<'a>(text: &'a str, keys: &[Key]) -> Option<Node<'a>> {
    descend(text, keys).ok().filter(|(_, missing)| missing.is_empty()).map(|(node, _)| node)
}

/// Whether `text` states the value at `keys`, or removes the part that holds it.
pub(super) fn decides(text: &str, keys: &[Key]) -> bool {
    descend(text, keys).is_ok_and(|(node, missing)| missing.is_empty() || node.text == "None")
}

/// Where `slice` lies in `text`, which it is a part of.
pub(super) fn span(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    start..start.wrapping_add(slice.len())
}

const SPACES: [char; 2] = [' ', '\t'];

/// The deepest value on the way to `keys`, and the keys that it lacks.
fn descend<'a, 'k>(text: &'a str, keys: &'k [Key<'k>]) -> Read<'a, (Node<'a>, &'k [Key<'k>])> {
    let mut node = Node::root(text)?;
    for (depth, key) in keys.iter().enumerate() {
        let within = if depth == 0 { Some(node) } else { node.optional()? };
        match within.map(|within| key.find(within)).transpose()?.flatten() {
            Some(inner) => node = inner,
            None => return Ok((within.unwrap_or(node), &keys[depth..])),
        }
    }
    Ok((node, &[]))
}

fn replaced(text: &str, old: Range<usize>, new: &str) -> String {
    [&text[..old.start], new, &text[old.end..]].concat()
}

/// Adds the first member of the group or the map whose contents begin at `inside`.
fn add_only(text: &str, inside: usize, key: Key, value: &str) -> String {
    let (close, member) = (past_blanks(text, inside), key.with(value));
    match (line_before(text, inside, close).filter(|it| it.end == close), key) {
        (Some(line), _) => {
            let added = format!("{}{}{member},", &text[line.clone()], indent_step(text));
            replaced(text, line.start..line.start, &added)
        }
        (None, Key::Name(_)) => replaced(text, close..close, &format!(" {member} ")),
        (None, Key::Field(_)) => replaced(text, close..close, &member),
    }
}

/// The line end and the indent of the member from `start` to `end`, if its group is set in lines.
fn own_line(text: &str, inside: usize, start: usize, end: usize) -> Option<&str> {
    let line = line_before(text, inside, start)?;
    let ends_line = text[end..past_blanks(text, end)].contains('\n');
    (line.end == start || ends_line).then(|| &text[line])
}

/// The last line end between `from` and `to`, with the indent after it.
fn line_before(text: &str, from: usize, to: usize) -> Option<Range<usize>> {
    let newline = from + text.get(from..to)?.rfind('\n')?;
    let start = newline - usize::from(text[..newline].ends_with('\r'));
    Some(start..text.len() - text[newline + 1..].trim_start_matches(SPACES).len())
}

fn indent_step(text: &str) -> &'static str {
    if text.contains("\n\t") { "\t" } else { "    " }
}

fn past_comma(text: &str, at: usize) -> Option<usize> {
    let next = past_blanks(text, at);
    text[next..].starts_with(',').then_some(next + 1)
}

/// The offset of the first thing from `at` that is neither white space nor a comment.
fn past_blanks(text: &str, mut at: usize) -> usize {
    loop {
        let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}');
        let rest = text[at..].trim_start_matches(is_blank);
        at = text.len() - rest.len();
        match comment_length(rest) {
            Some(length) => at += length,
            None => return at,
        }
    }
}

/// The offset after the comments that follow `at` on its line, a `//` one only if `to_line_end`.
fn past_remarks(text: &str, mut at: usize, to_line_end: bool) -> usize {
    loop {
        let rest = text[at..].trim_start_matches(SPACES);
        match comment_length(rest).filter(|_| to_line_end || rest.starts_with("/*")) {
            Some(length) => at = text.len() - rest.len() + length,
            None => return at,
        }
    }
}

/// The length of the comment that `text` begins with, without its line end.
fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return text.lines().next().map(str::len);
    }
    let (mut rest, mut depth) = (text.strip_prefix("/*")?.as_bytes(), 1);
    while depth > 0 {
        (rest, depth) = match rest {
            [b'/', b'*', rest @ ..] => (rest, depth + 1),
            [b'*', b'/', rest @ ..] => (rest, depth - 1),
            [_, rest @ ..] => (rest, depth),
            [] => break,
        };
    }
    Some(text.len() - rest.len())
}
