//! The causes of syntax errors, where ron's own words point away from them.

use super::error::Mistake;

const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '«'];

/// Explains the `error` at which ron left `rest` of `text` unread.
pub(super) fn explain<'a>(
    text: &'a str,
    rest: &'a str,
    error: ron::Error,
    deepest: usize,
) -> Mistake<'a> {
    if error == ron::Error::ExceededRecursionLimit {
        return Mistake::new(rest, format_args!("nested over {deepest} deep"));
    }
    let mut before = tokens(text).take_while(|it| it.from.len() > rest.len());
    let (last, mut after) =
        (before.by_ref().last(), tokens(text).skip_while(|it| it.from.len() > rest.len()));
    let (here, next) = (after.next(), after.next());
    no_outer_brackets(text)
        .or_else(|| slip_of_the_pen(last?, here))
        .or_else(|| slip_of_the_pen(here?, next))
        .or_else(|| unit(last?, here?, next))
        .or_else(|| unclosed(text, rest))
        .unwrap_or_else(|| Mistake::new(rest, reworded(error, rest)))
}

/// Past the error, nothing else bounds the depth.
const MOST_OPEN: usize = 1000;

const ENDS_EARLY: &str = "the file ends before every bracket is closed";

fn reworded(error: ron::Error, rest: &str) -> String {
    match error {
        ron::Error::ExpectedComma | ron::Error::Eof if rest.is_empty() => ENDS_EARLY.to_owned(),
        ron::Error::ExpectedComma => {
            "expected a comma, a closing bracket, or the colon of `name: value`".to_owned()
        }
        ron::Error::SuggestRawIdentifier(found) => {
            format!("`{found}` is no field's name; a number is written as 1.5 or 10_000")
        }
        other => other.to_string(),
    }
}

/// A word, a number, something in quotes, or one sign.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    /// The file from its start on.
    from: &'a str,
    /// The indentation of its line.
    indent: usize,
    begins_line: bool,
}

impl<'a> Token<'a> {
    fn mistake(self, cause: impl std::fmt::Display) -> Option<Mistake<'a>> {
        Some(Mistake::new(self.from, cause))
    }

    fn is_number(self) -> bool {
        self.text.trim_start_matches(['+', '-', '.']).starts_with(|c: char| c.is_ascii_digit())
    }

    fn closer(self) -> Option<&'static str> {
        [("(", ")"), ("[", "]"), ("{", "}")].iter().find(|it| it.0 == self.text).map(|it| it.1)
    }

    fn is_closer(self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }
}

fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut indent, mut begins_line) = (0, true);
    std::iter::from_fn(move || {
        loop {
            let (from, first) = (rest, rest.chars().next()?);
            let text;
            (text, rest) = rest.split_at(length_of_token(rest, first));
            if first.is_whitespace() {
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
        _ if first.is_whitespace() => rest.find(|c: char| !c.is_whitespace()),
        _ if is_of_word(first) => rest.find(|c| !is_of_word(c)),
        _ => Some(first.len_utf8()),
    };
    length.unwrap_or(rest.len())
}

fn no_outer_brackets(text: &str) -> Option<Mistake<'_>> {
    let mut all = tokens(text);
    let (first, second) = (all.next()?, all.next()?);
    (second.text == ":")
        .then_some(first)?
        .mistake("the whole file must be in round brackets, as in `(version: 1, …)`")
}

/// What another language or a word processor would have.
fn slip_of_the_pen<'a>(token: Token<'a>, next: Option<Token>) -> Option<Mistake<'a>> {
    // A name may hold a curly quote, but one that ends its string shows by what follows.
    let is_well_ended = next.is_some_and(|it| it.is_closer() || matches!(it.text, "," | ":"));
    let is_loose = !token.text.starts_with('"') || !is_well_ended;
    let curly = token.text.find(CURLY_QUOTES).filter(|_| is_loose);
    if let Some(at) = curly {
        return Some(Mistake::new(
            &token.from[at..],
            "this is a curly quote; names go in straight ones, as in \"knight\"",
        ));
    }
    let unit = token.text.trim_start_matches(|c: char| !c.is_alphabetic());
    match token.text.chars().next()? {
        '"' if token.text.contains('\n') || !token.text[1..].ends_with('"') => {
            token.mistake("this name has no closing `\"`")
        }
        '\'' => token.mistake("names go in double quotes, as in \"knight\", not in single ones"),
        '#' => token.mistake("a comment begins with `//`, not with `#`"),
        '=' => token.mistake("a field is written as `name: value`, not with `=`"),
        ';' => token.mistake("values are parted by commas, not by `;`"),
        _ if token.is_number() && !unit.is_empty() && unit.chars().all(char::is_alphabetic) => {
            token.mistake(NO_UNIT)
        }
        _ => None,
    }
}

const NO_UNIT: &str = "a number is written without its unit; weights are in grams, sizes in centimetres, and times in seconds";

/// A unit that stands apart from its number.
fn unit<'a>(number: Token<'a>, unit: Token, next: Option<Token>) -> Option<Mistake<'a>> {
    let is_word =
        unit.text.chars().all(char::is_alphabetic) && next.is_none_or(|it| it.text != ":");
    match unit.text {
        _ if !number.is_number() => None,
        "%" => number.mistake("a number is written without `%`: as 50 where the field is in per cent, and as 0.5 where it is a factor"),
        _ if is_word => number.mistake(NO_UNIT),
        _ => None,
    }
}

/// A bracket that is still open where ron stopped, and is never rightly closed.
fn unclosed<'a>(text: &'a str, rest: &'a str) -> Option<Mistake<'a>> {
    let (mut open, mut outdented, mut pairs) = (Vec::<Token>::new(), None, 0);
    let mut clash = None;
    for token in tokens(text) {
        // A line that is no deeper than the one on which a bracket opened is meant to be outside it.
        if let [_, .., inner] = open[..]
            && token.begins_line
            && inner.from.len() > rest.len()
            && token.indent + usize::from(token.is_closer()) <= inner.indent
            && inner.indent > 0
        {
            outdented = outdented.or(Some(inner));
        }
        if open.len() > MOST_OPEN {
            return None;
        } else if token.closer().is_some() {
            open.push(token);
        } else if token.is_closer() {
            let inner = open.pop()?;
            if inner.closer() != Some(token.text) {
                clash = Some(inner);
                break;
            }
            pairs += 1;
        }
    }
    let unclosed = clash.or(open.last().copied()).filter(|it| it.from.len() > rest.len())?;
    let (bracket, closer) = outdented.or(Some(unclosed)).and_then(|it| Some((it, it.closer()?)))?;
    match (outdented, clash) {
        (None, None) if pairs == 0 || !rest.is_empty() => None,
        (None, None) => {
            Some(Mistake::new(rest, format_args!("{ENDS_EARLY}: a `{closer}` is missing")))
        }
        _ => bracket.mistake(format_args!(
            "this `{}` is not closed: a `{closer}` is missing",
            bracket.text
        )),
    }
}
