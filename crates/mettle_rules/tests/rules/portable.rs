//! The rules give the same bits on every platform.

use std::{fs, path::Path};

use mettle_rules::dice::{Generator, Roll};

/// The methods of `f32` and `f64` whose precision the standard library leaves to the platform.
const PLATFORM_DEPENDENT: &str = "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc \
    exp exp2 exp_m1 gamma hypot ln ln_1p ln_gamma log log10 log2 powf powi sin sin_cos sinh tan tanh";

/// The first such function that `line` calls as a method or names by its type.
fn offence(line: &str) -> Option<&'static str> {
    let code = line.split("//").next().unwrap_or_default();
    PLATFORM_DEPENDENT.split_whitespace().find(|name| {
        let by_type = ["f32", "f64"].into_iter().any(|float| {
            let path = format!("{float}::{name}");
            let mut after = code.split(&path).skip(1);
            after.any(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
        });
        by_type || code.contains(&format!(".{name}("))
    })
}

/// Adds each offence under `path` to `found`, and returns how many files it read.
fn scan(path: &Path, found: &mut Vec<String>) -> usize {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| scan(&entry.unwrap().path(), found)).sum();
    }
    if path.extension().is_none_or(|extension| extension != "rs") {
        return 0;
    }
    for (number, line) in (1..).zip(fs::read_to_string(path).unwrap().lines()) {
        found.extend(offence(line).map(|name| format!("{}:{number}: {name}", path.display())));
    }
    1
}

#[test]
fn the_source_calls_no_platform_dependent_float_function() {
    let mut found = Vec::new();
    let files = scan(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut found);
    assert!(files > 0);
    assert!(found.is_empty(), "use libm in place of these:\n{}", found.join("\n"));
}

#[test]
fn the_scan_tells_such_calls_from_others() {
    assert_eq!(offence("let ease = factor.powi(blocks);"), Some("powi"));
    assert_eq!(offence("values.map(f64::log10)"), Some("log10"));
    assert_eq!(offence("libm::log10(x).sqrt() * f64::consts::PI // not x.ln()"), None);
    assert_eq!(offence("value.expect(\"a cost\").cost()"), None);
}

#[test]
fn a_seed_gives_the_same_rolls_in_every_release() {
    // The top 32 bits of the first outputs of xoshiro256++, seeded by SplitMix64 from 0.
    let mut dice = Generator::new(0);
    assert_eq!(
        [(); 3].map(|()| dice.below(1 << 32)),
        [1_394_040_161, 1_641_705_277, 1_544_544_145]
    );
}
