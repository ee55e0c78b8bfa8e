//! A file that a command is asked to write.

use std::{fs::File, path::Path};

use anyhow::{Context, Result, ensure};

pub struct Output<'a>(&'a Path);

impl<'a> Output<'a> {
    /// Sees that it can be written, and that its name has one of these `endings`.
    pub fn new(path: &'a Path, option: &str, endings: &[&str]) -> Result<Self> {
        let is_named_so = path
            .extension()
            .is_none_or(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)));
        let (kind, shown) = (endings[0], path.display());
        ensure!(
            is_named_so,
            "{option} would write {} over {shown}; name an .{kind} file",
            kind.to_uppercase()
        );
        File::options()
            .append(true)
            .create(true)
            .open(path)
            .with_context(|| Self(path).failure())?;
        Ok(Self(path))
    }

    pub fn write(&self, text: &str) -> Result<()> {
        std::fs::write(self.0, text).with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.0.display())
    }
}
