//! The bracket that is missing or spare, which ron notices only some way further on.

use serde::{Deserialize, de::IgnoredAny};

use super::error::Mistake;

pub(super) const ENDS_EARLY: &str = "the file ends before every bracket is closed";
pub(super) const ONE_TOO_MANY: &str = "there is one closing bracket too many, here or just before";

const PAIRS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

/// Past the error, nothing else bounds the depth.
const MOST_OPEN: usize = 1000;

#[derive(Clone, Copy)]
struct Open<'a> {
    /// The text from the bracket on.
    from: &'a str,
    pair: (char, char),
    /// The indentation of its line.
    indent: usize,
}

/// Blames a bracket that is still open where ron left `rest` unread, and is never rightly closed.
pub(super) fn unbalanced<'a>(text: &'a str, rest: &'a str) -> Option<Mistake<'a>> {
    let was_read = |open: &Open| open.from.len() > rest.len();
    let (mut open, mut indent) = (Vec::<Open>::new(), 0);
    let (mut outdented, mut clashes) = (None, false);
    for (sign, from) in outline(text) {
        if sign == '\n' {
            let line = from[1..].trim_start_matches([' ', '\t']);
            indent = from.len() - 1 - line.len();
            // A line that is no deeper than the one on which a bracket opened is meant to be outside it.
            let depth = indent + usize::from(line.starts_with([')', ']', '}']));
            if let [_, .., inner] = open[..]
                && was_read(&inner)
                && depth <= inner.indent
                && inner.indent > 0
                && !line.starts_with(['\r', '\n', '/'])
            {
                outdented = outdented.or(Some(inner));
            }
        } else if let Some(&pair) = PAIRS.iter().find(|pair| pair.0 == sign) {
            (open.len() < MOST_OPEN).then(|| open.push(Open { from, pair, indent }))?;
        } else if open.last()?.pair.1 == sign {
            open.pop();
        } else if is_spare(text, sign) {
            return Some(Mistake::new(from, ONE_TOO_MANY));
        } else {
            clashes = true;
            break;
        }
    }
    let innermost = open.pop().filter(was_read)?;
    let Open { from, pair: (opener, closer), .. } = outdented.unwrap_or(innermost);
    if outdented.is_some() || clashes {
        let cause = format!("this `{opener}` is not closed: a `{closer}` is missing");
        return Some(Mistake::new(from, cause));
    }
    rest.is_empty().then(|| Mistake::new(rest, format!("{ENDS_EARLY}: a `{closer}` is missing")))
}

/// Whether the file closes more brackets with `closer` than it opens.
fn is_spare(text: &str, closer: char) -> bool {
    let count = |wanted| outline(text).filter(|&(sign, _)| sign == wanted).count();
    PAIRS.iter().any(|pair| pair.1 == closer && count(closer) > count(pair.0))
}

/// Each bracket and line end, with the text from it on. ron skips the strings and the comments.
fn outline(mut rest: &str) -> impl Iterator<Item = (char, &str)> {
    std::iter::from_fn(move || {
        loop {
            let from = &rest[rest.find(['(', ')', '[', ']', '{', '}', '\n', '"', '/'])?..];
            let sign = from.chars().next()?;
            if !matches!(sign, '"' | '/') {
                rest = &from[1..];
                return Some((sign, from));
            }
            let mut parser = ron::Deserializer::from_str(from).ok()?;
            if sign == '"' {
                IgnoredAny::deserialize(&mut parser).ok()?;
            }
            let skipped = from[..from.len() - parser.remainder().len()].trim_end();
            rest = &from[skipped.len().max(1)..];
        }
    })
}
