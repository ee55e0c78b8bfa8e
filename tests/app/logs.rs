//! What the tests' apps have logged. All tests share it, so each looks for a name of its own.

use std::{
    io,
    sync::{Mutex, Once},
};

use bevy::log::tracing_subscriber;

static TEXT: Mutex<String> = Mutex::new(String::new());

struct Sink;

impl io::Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        TEXT.lock().unwrap().push_str(&String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn capture() {
    static START: Once = Once::new();
    START.call_once(|| {
        tracing_subscriber::fmt()
            .with_env_filter("warn,bevy_mettle::base::requests=debug")
            .with_ansi(false)
            .with_writer(|| Sink)
            .init()
    });
}

/// The warnings, errors and refusals that mention `name`.
pub fn about(name: &str) -> Vec<String> {
    TEXT.lock().unwrap().lines().filter(|line| line.contains(name)).map(str::to_owned).collect()
}

/// Asserts that just one line mentions `name`, and that it gives this `advice`.
#[track_caller]
pub fn assert_one(name: &str, advice: &str) {
    let lines = about(name);
    assert!(matches!(&lines[..], [line] if line.contains(advice)), "{lines:#?}");
}
