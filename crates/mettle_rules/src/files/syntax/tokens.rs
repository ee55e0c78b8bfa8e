//! The pieces of a text that ron has refused.

use crate::files::error::Mistake;

/// A word, a number, something in quotes, or one sign.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// The file from its start on.
    pub from: &'a str,
    /// The indentation of its line.
    pub indent: usize,
    pub begins_line: bool,
}

impl<'a> Token<'a> {
    pub fn mistake(self, cause: impl std::fmt::Display) -> Option<Mistake<'a>> {
        Some(Mistake::new(self.from, cause))
    }

    pub fn is_number(self) -> bool {
        self.text.trim_start_matches(['+', '-', '.']).starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn closer(self) -> Option<&'static str> {
        [("(", ")"), ("[", "]"), ("{", "}")].iter().find(|it| it.0 == self.text).map(|it| it.1)
    }

    pub fn is_closer(self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }
}

pub(super) fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut indent, mut begins_line) = (0, true);
    std::iter::from_fn(move || {
        loop {
            let (from, first) = (rest, rest.chars().next()?);
            let text;
            (text, rest) = rest.split_at(length_of_token(rest, first));
            if first.is_ascii_whitespace() {
                if let Some((_, spaces)) = text.rsplit_once('\n') {
                    (indent, begins_line) = (spaces.len(), true);
                }
            } else if !text.starts_with("//") && !text.starts_with("/*") {
                return Some(Token {
                    text,
                    from,
                    indent,
                    begins_line: std::mem::take(&mut begins_line),
                });
            }
        }
    })
}

/// In bytes.
fn length_of_token(rest: &str, first: char) -> usize {
    let is_of_word = |c: char| c.is_alphanumeric() || "_.+-".contains(c);
    let mut escaped = true;
    let mut closes = |c: char| {
        let was_escaped = escaped;
        escaped = !was_escaped && c == '\\';
        !was_escaped && c == first
    };
    let length = match first {
        '"' | '\'' => rest.char_indices().find(|&(_, c)| closes(c)).map(|(at, _)| at + 1),
        '/' if rest.starts_with("//") => rest.find('\n'),
        '/' if rest.starts_with("/*") => rest.find("*/").map(|at| at + 2),
        _ if first.is_ascii_whitespace() => rest.find(|c: char| !c.is_ascii_whitespace()),
        _ if is_of_word(first) => rest.find(|c| !is_of_word(c)),
        _ => Some(first.len_utf8()),
    };
    length.unwrap_or(rest.len())
}
