//! The causes of syntax errors, where ron's own words point away from them.

mod tokens;

use self::tokens::{Token, tokens};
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
        .or_else(|| open_comment(text, &error))
        .or_else(|| slip_of_the_pen(last?, here))
        .or_else(|| slip_of_the_pen(here?, next))
        .or_else(|| unit(last?, here?, next))
        .or_else(|| stray_sign(here?))
        .or_else(|| no_value(last?, here?))
        .or_else(|| wrong_quoting(text, last?, here?))
        .or_else(|| unclosed(text, rest))
        .unwrap_or_else(|| Mistake::new(rest, reworded(error, rest)))
}

/// Past the error, nothing else bounds the depth.
const MOST_OPEN: usize = 1000;

const ENDS_EARLY: &str = "the file ends before every bracket is closed";

const ONE_TOO_MANY: &str = "there is one closing bracket too many, here or just before";

fn reworded(error: ron::Error, rest: &str) -> String {
    match error {
        ron::Error::ExpectedComma | ron::Error::Eof if rest.is_empty() => ENDS_EARLY.to_owned(),
        ron::Error::ExpectedComma => {
            "expected a comma, a closing bracket, or the colon of `name: value`".to_owned()
        }
        ron::Error::SuggestRawIdentifier(found) => {
            format!("`{found}` is no field's name; a number is written as 1.5 or 10_000")
        }
        ron::Error::InvalidEscape(_) => {
            "in double quotes, a `\\` is written `\\\\`; a path takes `/`".to_owned()
        }
        ron::Error::TrailingCharacters if rest.starts_with([')', ']', '}']) => ONE_TOO_MANY.into(),
        ron::Error::TrailingCharacters => {
            "there is trailing text; is a bracket closed too early?".to_owned()
        }
        other => other.to_string(),
    }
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
        _ if is_dice_or_span(token.text) => {
            token.mistake("this must be one number; the rules roll the dice around it")
        }
        _ => None,
    }
}

/// As `2d6` and `3-5` are.
fn is_dice_or_span(text: &str) -> bool {
    let starts_with_digit = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
    text.split_once(['d', '-'])
        .is_some_and(|(first, rest)| first.parse::<f64>().is_ok() && starts_with_digit(rest))
}

fn open_comment<'a>(text: &'a str, error: &ron::Error) -> Option<Mistake<'a>> {
    let at = text.rfind("/*").filter(|_| *error == ron::Error::UnclosedBlockComment)?;
    Some(Mistake::new(&text[at..], "a comment that begins with `/*` has no `*/`"))
}

/// What a merge, another encoding or a web page leaves behind.
fn stray_sign(token: Token<'_>) -> Option<Mistake<'_>> {
    match token.text.chars().next()? {
        '\0' => token.mistake("this is not UTF-8 text; save the file as UTF-8"),
        '<' if token.from.starts_with("<<<<<<<") => token.mistake("a merge left a conflict here"),
        sign if !sign.is_ascii() && !sign.is_alphanumeric() => token.mistake(format_args!(
            "this is the special character U+{:04X}; type a plain space or sign in its place",
            u32::from(sign)
        )),
        _ => None,
    }
}

fn no_value<'a>(last: Token, here: Token<'a>) -> Option<Mistake<'a>> {
    match (last.text, here.text) {
        (":", "," | ")" | "]" | "}") => here.mistake("a value is missing after the colon"),
        (",", ",") => here.mistake("there is one comma too many"),
        _ => None,
    }
}

/// Quotes around a field's name, or none around a name of several words.
fn wrong_quoting<'a>(text: &str, last: Token<'a>, here: Token<'a>) -> Option<Mistake<'a>> {
    let before = tokens(text).take_while(|it| it.from.len() > last.from.len()).last()?;
    let is_word = |it: Token| it.text.starts_with(char::is_alphabetic);
    let after = tokens(here.from).nth(1).map(|it| it.text);
    if last.text.starts_with('"') && here.text == ":" && before.text == "(" {
        last.mistake("between `(` and `)`, a field's name has no quotes")
    } else if is_word(last) && is_word(here) && before.text == ":" && after != Some(":") {
        last.mistake("a name goes in double quotes, as in \"iron axe\"")
    } else {
        None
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
                if surplus_of_closers(text, token) {
                    return token.mistake(ONE_TOO_MANY);
                }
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

/// Whether the file closes more brackets of `closer`'s kind than it opens.
fn surplus_of_closers(text: &str, closer: Token) -> bool {
    let opened = tokens(text).filter(|it| it.closer() == Some(closer.text)).count();
    tokens(text).filter(|it| it.text == closer.text).count() > opened
}
