//! The name that someone probably meant.

/// How alike two names must be, from 0 to 1.
const LEAST_LIKENESS: f64 = 0.6;

/// Longer than any name, in bytes.
const LONGEST: usize = 400;

/// ` (did you mean "x"?)` with the nearest of `known` between `quote`s, or nothing if none is near.
pub fn did_you_mean<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
    quote: char,
) -> String {
    nearest(typed, known)
        .map(|name| format!(" (did you mean {quote}{name}{quote}?)"))
        .unwrap_or_default()
}

pub(super) fn nearest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let plain = |name: &str| name.trim().to_lowercase().replace(['_', '-'], " ");
    let typed = plain(Some(typed).filter(|it| it.len() <= LONGEST)?);
    let scored = known.into_iter().filter_map(|name| {
        let known = plain(name);
        let longer = typed.chars().count().max(known.chars().count()).max(1);
        let likeness = 1.0 - strsim::osa_distance(&typed, &known) as f64 / longer as f64;
        // As "dagger" is of "iron dagger".
        let is_part = typed.len() > 2 && known.contains(&typed);
        (is_part || likeness >= LEAST_LIKENESS).then_some((likeness, name))
    });
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, name)| name)
}

/// Whether one slip of a finger makes one name of the other. Short names, those that are numbered and
/// those that begin differently, as "light" and "blight" do, are often so near on purpose.
pub(super) fn is_typo(one: &str, other: &str) -> bool {
    let sorted = |name: &str| {
        let mut letters = Vec::from_iter(name.chars());
        letters.sort_unstable();
        letters
    };
    let is_long = [one, other].iter().all(|it| it.chars().count() > 5);
    one.chars().next() == other.chars().next()
        && ![one, other].iter().any(|it| it.contains(char::is_numeric))
        && strsim::osa_distance(one, other) == 1
        && (is_long || sorted(one) == sorted(other))
}

/// Whether two names are the same but for two letters in a row. It is quick enough for any number of names.
pub(super) fn differ_in_one_place(one: &str, other: &str) -> bool {
    let front = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let back = one.chars().rev().zip(other.chars().rev()).take_while(|(a, b)| a == b).count();
    front + back + 2 >= one.chars().count().max(other.chars().count())
}
