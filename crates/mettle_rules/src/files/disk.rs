//! Writing rewritten files to a disk, all or none.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::{FileError, Rewrite};

const MOST_LINKS: usize = 40;

impl Rewrite {
    /// Writes all of the files, or none.
    ///
    /// It refuses if a file no longer has the bytes [`before`](Self::before), or if a new one exists
    /// already. Each is written beside its target and then renamed, so none is ever half written.
    /// Permissions stay, and so do symbolic links.
    pub fn write_all(all: &[Rewrite]) -> Result<(), FileError> {
        let mut staged: Vec<(PathBuf, NamedTempFile)> = Vec::new();
        for rewrite in all {
            rewrite.check_unchanged()?;
            let target = target_of(&rewrite.path).map_err(|error| rewrite.failure(error))?;
            if staged.iter().any(|(other, _)| *other == target) {
                return Err(rewrite.failure("it would be written twice"));
            }
            let file = stage(&target, &rewrite.after).map_err(|error| rewrite.failure(error))?;
            staged.push((target, file));
        }
        // Again, since a slow disk leaves time for another program to save.
        all.iter().try_for_each(Self::check_unchanged)?;
        let mut done = Vec::new();
        for (rewrite, (target, file)) in all.iter().zip(staged) {
            if let Err(error) = file.persist(&target) {
                let stuck = done.iter().filter_map(|(it, at): &(&Self, PathBuf)| it.undo(at).err());
                let errors = [rewrite.failure(&error.error)].into_iter().chain(stuck);
                return FileError::gathered(errors).map_or(Ok(()), Err);
            }
            done.push((rewrite, target));
        }
        Ok(())
    }

    fn check_unchanged(&self) -> Result<(), FileError> {
        let now = match fs::read(&self.path) {
            Ok(bytes) => Some(bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(self.failure(error)),
        };
        if now != self.before {
            return Err(self.failure("it was changed on disk meanwhile"));
        }
        Ok(())
    }

    fn undo(&self, target: &Path) -> Result<(), FileError> {
        let undone = match &self.before {
            Some(bytes) => stage(target, bytes)
                .and_then(|file| file.persist(target).map(drop).map_err(|failure| failure.error)),
            None => fs::remove_file(target),
        };
        undone.map_err(|error| {
            FileError::whole(
                &self.path,
                format_args!("it was saved, and cannot be put back: {error}"),
            )
        })
    }

    fn failure(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::whole(&self.path, format_args!("cannot save: {cause}"))
    }
}

/// The file that `path` leads to through any links. It need not exist yet.
fn target_of(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { break };
        path.pop();
        path.push(next);
    }
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
    Ok(fs::canonicalize(folder)?.join(name))
}

/// A temporary file beside `target`, with `bytes` and the target's permissions.
fn stage(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    // A temporary file of the library's own making could be read by its owner alone.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(earlier) = fs::metadata(target) {
        // A rename would replace it all the same.
        if earlier.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        file.as_file().set_permissions(earlier.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}
