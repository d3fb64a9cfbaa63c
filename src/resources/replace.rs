//! Replacing a file whole or not at all.

use std::{
    fs::{self, File},
    io::{self, ErrorKind::StorageFull, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use crate::{Error, Result, error::Bytes};

/// A file being written, which takes its target's place only when it is whole.
///
/// The bytes go to a uniquely named file beside the target; [`commit`](Self::commit) syncs it,
/// renames it and syncs the folder. Dropping it removes it. A link is followed, and a target that
/// is no regular file (a pipe, a device, an open descriptor) is written to, never replaced.
#[derive(Debug)]
pub struct Replacement {
    file: File,
    name: PathBuf,
    /// The unfinished file and its final path, unless the target is written to directly.
    rename: Option<(TempPath, PathBuf)>,
}

impl Replacement {
    /// Starts to replace `path`. An unwritable path fails here, before any work is done.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref();
        Self::open(name).map_err(|cause| Error::file("write", name, cause))
    }

    fn open(name: &Path) -> io::Result<Self> {
        let existing = match fs::metadata(name) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            found => Some(found?),
        };
        let special = existing.as_ref().is_some_and(|found| !found.is_file());
        let Some(target) = follow_links(name)?.filter(|_| !special) else {
            let file = File::options().append(true).open(name)?;
            return Ok(Self { file, name: name.to_owned(), rename: None });
        };
        if target.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if existing.is_some() {
            // A rename would replace a file that its owner has protected from writing.
            File::options().write(true).open(&target)?;
        }
        // `create_new` gives the usual permissions, where a temporary file's are private.
        let (file, unfinished) = tempfile::Builder::new()
            .prefix(".tilebase-")
            .suffix(".partial")
            .make_in(folder_of(&target), |path| File::create_new(path))?
            .into_parts();
        if let Some(existing) = existing {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(existing.permissions());
        }
        Ok(Self { file, name: name.to_owned(), rename: Some((unfinished, target)) })
    }

    /// The unfinished file, for a signal handler to remove.
    pub fn unfinished(&self) -> Option<&Path> {
        self.rename.as_ref().map(|(unfinished, _)| &**unfinished)
    }

    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    /// Fails if the disk is known to have less than `bytes` free.
    pub(crate) fn expect_room(&self, bytes: u64) -> Result<()> {
        match self.unfinished().map(fs4::available_space) {
            Some(Ok(free)) if free < bytes => {
                let [needed, free] = [bytes, free].map(|bytes| Bytes(bytes.into()));
                let cause = format!("it needs {needed} of disk, and {free} is free");
                Err(Error::file("write", &self.name, io::Error::new(StorageFull, cause)))
            }
            _ => Ok(()),
        }
    }

    /// Makes the new contents durable, and puts them in the target's place.
    pub fn commit(self) -> Result<()> {
        let Some((unfinished, target)) = self.rename else { return Ok(()) };
        let failed = |cause| Error::file("write", &self.name, cause);
        self.file.sync_all().map_err(failed)?;
        drop(self.file);
        unfinished.persist(&target).map_err(|refusal| failed(refusal.error))?;
        // Not every system can sync a folder, and the file is whole either way.
        let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where `name` leads, or `None` for an open descriptor such as `/dev/stdout`, which stays open
/// on the old file whatever is renamed over it.
fn follow_links(name: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = name.to_owned();
    loop {
        let folder = folder_of(&path).canonicalize()?;
        if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(Some(path)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_little_disk_is_found_before_anything_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let file = Replacement::create(folder.path().join("t.tb")).unwrap();
        file.expect_room(1).unwrap();
        assert!(
            file.expect_room(1 << 62).unwrap_err().to_string().contains("needs 4.0 EiB of disk")
        );
    }
}
