//! Reading a file of figures, and comparing with its cells.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    env,
    fmt::{self, Debug},
    path::PathBuf,
    str::FromStr,
};

const RELATIVE_TOLERANCE: f64 = 1e-12;
const STANDARD_ERRORS: f64 = 4.5;
const OWN_ROWS: [(&str, usize); 7] = [
    ("arms.csv", 456),
    ("beasts.csv", 99),
    ("exchanges.csv", 23),
    ("items.csv", 21),
    ("parts.csv", 260),
    ("rules.csv", 221),
    ("traces.csv", 1150),
];

/// One line of a file. Any method panics, naming the cell, on one that is missing or unreadable.
pub struct Row {
    place: String,
    cells: BTreeMap<String, String>,
    compared: RefCell<BTreeSet<String>>,
}

/// The folder that `METTLE_IVAN_DATA` names, if it is set.
fn other_folder() -> Option<PathBuf> {
    // Cargo runs a test in its crate's folder, but a relative path is meant from the shell's.
    let shell_folder = PathBuf::from(env::var_os("PWD").unwrap_or_default());
    env::var_os("METTLE_IVAN_DATA").map(|folder| shell_folder.join(folder))
}

pub fn read(file: &str) -> Vec<Row> {
    // The items are the armoury's source, which another recording need not repeat.
    let other = other_folder().map(|folder| folder.join(file));
    let other = other.filter(|path| file != "items.csv" || path.exists());
    let own = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(file);
    let path = other.clone().unwrap_or_else(own);
    let name = path.display();
    let records = csv::Reader::from_path(&path).unwrap_or_else(|error| panic!("{name}: {error}"));
    let rows: Vec<Row> = (2..)
        .zip(records.into_deserialize())
        .map(|(line, cells)| Row {
            place: format!("{name}:{line}"),
            cells: cells.unwrap_or_else(|error| panic!("{name}: {error}")),
            compared: RefCell::default(),
        })
        .collect();
    assert!(!rows.is_empty(), "{name} has no rows");
    if other.is_none() {
        assert!(OWN_ROWS.contains(&(file, rows.len())), "{name} has lost or gained rows");
    }
    rows
}

/// Runs `check` on each row, and fails if it passes over any column of results.
pub fn check_each(file: &str, mut check: impl FnMut(&Row)) {
    let rows = read(file);
    for row in &rows {
        check(row);
        for column in row.cells.keys().filter(|column| column.starts_with("out")) {
            assert!(row.compared.borrow().contains(column), "{row}: nothing checks {column}");
        }
    }
    println!("{file}: {} rows agree", rows.len());
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.place)
    }
}

impl Row {
    pub fn text(&self, column: &str) -> &str {
        self.cells.get(column).unwrap_or_else(|| panic!("{self}: no column {column}"))
    }

    /// `None` for a blank.
    pub fn optional<T: FromStr>(&self, column: &str) -> Option<T> {
        let text = Some(self.text(column)).filter(|text| !text.is_empty())?;
        Some(text.parse().unwrap_or_else(|_| panic!("{self}: cannot read {column}: {text:?}")))
    }

    pub fn get<T: FromStr>(&self, column: &str) -> T {
        self.optional(column).unwrap_or_else(|| panic!("{self}: {column} is blank"))
    }

    pub fn flag(&self, column: &str) -> bool {
        match self.text(column) {
            "0" => false,
            "1" => true,
            text => panic!("{self}: {column} is {text:?}, not 0 or 1"),
        }
    }

    /// A cell that the caller is about to compare with.
    pub fn recorded<T: FromStr>(&self, column: &str) -> Option<T> {
        self.compared.borrow_mut().insert(column.to_owned());
        self.optional(column)
    }

    /// The cell is exactly `ours`, or blank for `None`.
    #[track_caller]
    pub fn expect_optional<T: FromStr + PartialEq + Debug>(&self, column: &str, ours: Option<T>) {
        assert_eq!(ours, self.recorded(column), "{self}: {column}, ours on the left");
    }

    #[track_caller]
    pub fn expect<T: FromStr + PartialEq + Debug>(&self, column: &str, ours: T) {
        self.expect_optional(column, Some(ours));
    }

    #[track_caller]
    pub fn expect_blank(&self, column: &str) {
        self.expect_optional::<String>(column, None);
    }

    #[track_caller]
    pub fn expect_float(&self, column: &str, ours: f64) {
        let recorded = self.recorded::<f64>(column);
        let agrees = |theirs: f64| {
            (ours - theirs).abs() <= RELATIVE_TOLERANCE * ours.abs().min(theirs.abs())
        };
        assert!(recorded.is_some_and(agrees), "{self}: {column} is {recorded:?}, ours {ours}");
    }

    /// The cell is a sample of a quantity with this mean and variance.
    #[track_caller]
    pub fn expect_sample(&self, column: &str, mean: f64, variance: f64) {
        let recorded = self.recorded::<f64>(column);
        // The second term is for a certain outcome, whose odds are a sum of rounded terms.
        let margin = STANDARD_ERRORS * variance.max(0.0).sqrt() + RELATIVE_TOLERANCE * mean;
        assert!(
            recorded.is_some_and(|theirs| (theirs - mean).abs() <= margin),
            "{self}: {column} is {recorded:?}, ours {mean} ± {margin}"
        );
    }

    /// The cell counts an event of this chance in `trials` trials.
    #[track_caller]
    pub fn expect_count(&self, column: &str, chance: f64, trials: f64) {
        self.expect_sample(column, trials * chance, trials * chance * (1.0 - chance));
    }
}
