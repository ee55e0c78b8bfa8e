//! The real `mettle` binary, run from an empty folder.

mod commands;
mod files;
mod fit;
mod formula;
mod groups;
mod output;
mod sheet;
mod slips;
mod solve;
mod studies;
mod sweep;

use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A folder to run in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A desk with the file `f.mettle.ron`, which has these fields beside its version.
    fn with_file(fields: &str) -> Self {
        let desk = Self::new();
        desk.write("f.mettle.ron", &format!("(version: 1,\n{fields})"));
        desk
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// `line` is split at spaces, and the file is read if there is one.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mettle"));
        if self.0.path().join("f.mettle.ron").exists() {
            command.args(["--file", "f.mettle.ron"]);
        }
        command.current_dir(self.0.path()).args(line.split(' '));
        command
    }

    fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    #[track_caller]
    fn text(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{line}");
        assert!(output.status.success(), "{line}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// Asserts that the command fails without a panic, and says `cause`.
    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let output = self.run(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {message}");
        assert!(output.stdout.is_empty() && message.contains(cause), "{line}: {message}");
    }
}

/// One column of a table in JSON.
fn column(table: &Value, name: &str) -> Vec<f64> {
    table.as_array().unwrap().iter().map(|row| row[name].as_f64().unwrap()).collect()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}
