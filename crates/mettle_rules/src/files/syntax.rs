//! The causes of syntax errors, where ron's own words point away from them. Each is told from the
//! error that ron gives and the text around the place where it stopped.

use ron::Error;
use serde::de::IgnoredAny;

use super::{brackets, error::Mistake};

const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '«'];
const CURLY: &str = "this is a curly quote; names go in straight ones, as in \"knight\"";
const SINGLE: &str = "names go in double quotes, as in \"knight\", not in single ones";
const HASH: &str = "a comment begins with `//`, not with `#`";
const NO_UNIT: &str = "a number is written without its unit; weights are in grams, sizes in \
    centimetres, and times in seconds";
const NO_PER_CENT: &str = "a number is written without `%`: as 50 where the field is in per cent, \
    and as 0.5 where it is a factor";

/// Explains the `error` at which ron left `rest` of `text` unread.
pub(super) fn explain<'a>(text: &'a str, rest: &'a str, error: &Error) -> Mistake<'a> {
    let read = &text[..text.len() - rest.len()];
    never_ended(text, read, error)
        .or_else(|| in_last_name(read, rest))
        .or_else(|| in_word(text, read))
        .or_else(|| stray_sign(read, rest))
        .or_else(|| brackets::unbalanced(text, rest))
        .unwrap_or_else(|| Mistake::new(rest, reworded(error, rest)))
}

fn reworded(error: &Error, rest: &str) -> String {
    match error {
        Error::ExpectedComma | Error::Eof if rest.is_empty() => brackets::ENDS_EARLY.into(),
        Error::ExpectedComma => {
            "expected a comma, a closing bracket, or the colon of `name: value`".into()
        }
        Error::SuggestRawIdentifier(found) => {
            format!("`{found}` is no field's name; a number is written as 1.5 or 10_000")
        }
        Error::InvalidEscape(_) => {
            "in double quotes, a `\\` is written `\\\\`; a path takes `/`".into()
        }
        Error::TrailingCharacters if rest.starts_with([')', ']', '}']) => {
            brackets::ONE_TOO_MANY.into()
        }
        Error::TrailingCharacters => {
            "there is trailing text; is a bracket closed too early?".into()
        }
        other => other.to_string(),
    }
}

/// What begins some way before the place where ron gave up on it.
fn never_ended<'a>(text: &'a str, read: &str, error: &Error) -> Option<Mistake<'a>> {
    let (start, cause) = match error {
        Error::UnclosedBlockComment => {
            (text.rfind("/*")?, "a comment that begins with `/*` has no `*/`")
        }
        Error::ExpectedStringEnd => return Some(unended_name(&text[read.rfind('"')?..])),
        Error::ExpectedChar => (read.rfind('\'')?, SINGLE),
        Error::ExpectedAttribute => {
            (text.find("\n#").filter(|_| !text.starts_with('#'))? + 1, HASH)
        }
        Error::TrailingCharacters
            if text[read.len()..].starts_with(':') && !read.contains(['(', '[', '{']) =>
        {
            (0, "the whole file must be in round brackets, as in `(version: 1, …)`")
        }
        _ => return None,
    };
    Some(Mistake::new(&text[start..], cause))
}

/// A name that runs on to the next `"`, or to the end of the file.
fn unended_name(name: &str) -> Mistake<'_> {
    match name.lines().next().and_then(|line| line.find(CURLY_QUOTES)) {
        Some(at) => Mistake::new(&name[at..], CURLY),
        None => Mistake::new(name, "this name has no closing `\"`"),
    }
}

/// A name in quotes that ron has just read, and should not have.
fn in_last_name<'a>(read: &'a str, rest: &str) -> Option<Mistake<'a>> {
    let unquoted = read.trim_end_matches(' ').strip_suffix('"')?;
    let (before, name) = unquoted.split_at(unquoted.rfind('"')?);
    // A name may hold a curly quote, but one that should have ended it shows by what follows.
    let is_well_ended = rest.starts_with([',', ':', ')', ']', '}']);
    if name.contains('\n') || (name.contains(CURLY_QUOTES) && !is_well_ended) {
        return Some(unended_name(name));
    }
    (rest.starts_with(':') && before.trim_end().ends_with('('))
        .then(|| Mistake::new(name, "between `(` and `)`, a field's name has no quotes"))
}

/// A number or a name as it is written in prose, in the word where ron stopped or the one before.
fn in_word<'a>(text: &'a str, read: &'a str) -> Option<Mistake<'a>> {
    let is_of_word = |c: char| c.is_alphanumeric() || "_.+-%".contains(c);
    let before_word = read.trim_end_matches(is_of_word);
    let from_word = &text[before_word.len()..];
    let (word, after) =
        from_word.split_at(from_word.find(|c| !is_of_word(c)).unwrap_or(from_word.len()));
    let to_previous = before_word.trim_end_matches([' ', '\t']);
    let (before, previous) = to_previous.split_at(to_previous.trim_end_matches(is_of_word).len());
    let is_field = after.trim_start().starts_with(':');
    let is_name = |word: &str| word.starts_with(char::is_alphabetic);

    if let Some(cause) = beside_number(word) {
        Some(Mistake::new(word, cause))
    } else if word.is_empty() || is_field {
        None
    } else if is_name(previous) && is_name(word) && before.trim_end().ends_with(':') {
        Some(Mistake::new(previous, "a name goes in double quotes, as in \"iron axe\""))
    } else {
        beside_number(&format!("{previous}{word}")).map(|cause| Mistake::new(previous, cause))
    }
}

/// What is wrong with `2kg`, `50%`, `2d6` or `3-5`.
fn beside_number(word: &str) -> Option<&'static str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let digits =
        Some(word.trim_start_matches(['+', '-', '.'])).filter(|it| it.starts_with(is_digit))?;
    match digits.trim_start_matches(|c| is_digit(c) || c == '.' || c == '_') {
        _ if ron::from_str::<IgnoredAny>(word).is_ok() => None,
        "" => None,
        "%" => Some(NO_PER_CENT),
        unit if unit.chars().all(char::is_alphabetic) => Some(NO_UNIT),
        more if more.strip_prefix(['d', '-'])?.starts_with(is_digit) => {
            Some("this must be one number; the rules roll the dice around it")
        }
        _ => None,
    }
}

/// What another language, a word processor, a merge or another encoding leaves behind.
fn stray_sign<'a>(read: &str, rest: &'a str) -> Option<Mistake<'a>> {
    let last = read.trim_end().chars().next_back();
    let cause = match rest.chars().next()? {
        '\'' => SINGLE,
        '"' if !rest.lines().next()?[1..].contains('"') => return Some(unended_name(rest)),
        '#' => HASH,
        '=' => "a field is written as `name: value`, not with `=`",
        ';' => "values are parted by commas, not by `;`",
        '\0' => "this is not UTF-8 text; save the file as UTF-8",
        '<' if rest.starts_with("<<<<<<<") => "a merge left a conflict here",
        ',' | ')' | ']' | '}' if last == Some(':') => "a value is missing after the colon",
        ',' if last == Some(',') => "there is one comma too many",
        sign if CURLY_QUOTES.contains(&sign) => CURLY,
        sign if !sign.is_ascii() && !sign.is_alphanumeric() => &format!(
            "this is the special character U+{:04X}; type a plain space or sign in its place",
            u32::from(sign)
        ),
        _ => return None,
    };
    Some(Mistake::new(rest, cause))
}
