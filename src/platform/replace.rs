//! Replacing a file whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::{NamedTempFile, TempPath};

use crate::{Error, Result};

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
        let target = follow_links(name)?;
        if is_descriptor(&target) || existing.as_ref().is_some_and(|found| !found.is_file()) {
            let file = system::share(&target)
                .unwrap_or_else(|| File::options().append(true).open(name))?;
            return Ok(Self { file, name: name.to_owned(), rename: None });
        }
        if name.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        // `create_new` gives the usual permissions, where a temporary file's are private.
        let (file, unfinished) = beside(&target, |path| File::create_new(path))?.into_parts();
        if let Some(existing) = existing {
            // A rename would replace a file that its owner has protected from writing.
            File::options().write(true).open(&target)?;
            let is_mounted = || {
                let link = beside(&target, |path| fs::hard_link(&target, path));
                link.is_err_and(|cause| cause.kind() == io::ErrorKind::CrossesDevices)
            };
            if system::is_anothers(&existing, &file.metadata()?, &folder_of(&target).metadata()?)
                || is_mounted()
            {
                let cause = "it is mounted by itself, or another user's in a shared folder, and so cannot be replaced";
                return Err(io::Error::other(format!(
                    "{cause}; use another path, or redirect standard output to it"
                )));
            }
            system::keep_owner(&file, &existing);
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(existing.permissions());
        }
        Ok(Self { file, name: name.to_owned(), rename: Some((unfinished, target)) })
    }

    /// The file that it will replace or make, with links followed; `None` for a pipe or a device.
    pub fn target(&self) -> Option<&Path> {
        self.rename.as_ref().map(|(_, target)| &**target)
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
        self.unfinished().map_or(Ok(()), |path| super::expect_room(path, &self.name, bytes.into()))
    }

    /// Makes the new contents durable, and puts them in the target's place. If only that last
    /// step fails, they are kept, and the error says where.
    pub fn commit(self) -> Result<()> {
        let Some((mut unfinished, target)) = self.rename else { return Ok(()) };
        let failed = |cause| Error::file("write", &self.name, cause);
        super::sync(&self.file).map_err(failed)?;
        drop(self.file);
        unfinished.disable_cleanup(true);
        fs::rename(&unfinished, &target).map_err(|cause| {
            failed(io::Error::new(
                cause.kind(),
                format!("{cause}; the whole result is in {}", unfinished.display()),
            ))
        })?;
        super::sync_folder(folder_of(&target));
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

/// Makes a uniquely named file beside `target`, which is removed when it is dropped.
fn beside<T>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new()
        .prefix(".tilebase-")
        .suffix(".partial")
        .make_in(folder_of(target), make)
}

/// An open descriptor, such as `/dev/stdout`, stays on the old file whatever is renamed over it.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/proc") || path.starts_with("/dev/fd")
}

/// Where `name` leads.
fn follow_links(name: &Path) -> io::Result<PathBuf> {
    let mut path = name.to_owned();
    loop {
        // Some drives have no canonical names, such as RAM disks on Windows.
        let folder = folder_of(&path);
        let folder = folder
            .canonicalize()
            .or_else(|_| folder.metadata().and(std::path::absolute(folder)))?;
        path = folder.join(path.file_name().unwrap_or_default());
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor(&path) => path = folder.join(next),
            _ => return Ok(path),
        }
    }
}

#[cfg(unix)]
mod system {
    use std::{
        fs::{File, Metadata},
        io,
        os::{
            fd::BorrowedFd,
            unix::fs::{MetadataExt, fchown},
        },
        path::Path,
    };

    /// A copy of this process's descriptor that `path` names. Opening it anew would lose its offset.
    #[allow(unsafe_code)]
    pub fn share(path: &Path) -> Option<io::Result<File>> {
        let own = [format!("/proc/{}/fd", std::process::id()), "/dev/fd".into()];
        let number: u16 =
            own.iter().find_map(|folder| path.strip_prefix(folder).ok())?.to_str()?.parse().ok()?;
        // SAFETY: the borrow ends with the one call that copies the descriptor, which fails if it is closed.
        Some(unsafe { BorrowedFd::borrow_raw(number.into()) }.try_clone_to_owned().map(File::from))
    }

    /// Whether a sticky `folder` keeps whoever made the file `ours` from replacing `existing`.
    pub fn is_anothers(existing: &Metadata, ours: &Metadata, folder: &Metadata) -> bool {
        folder.mode() & 0o1000 != 0 && ![0, existing.uid(), folder.uid()].contains(&ours.uid())
    }

    /// Only root may give a file away, but anyone may choose among their groups.
    pub fn keep_owner(file: &File, old: &Metadata) {
        let _ = fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())));
    }
}

#[cfg(not(unix))]
mod system {
    use std::{
        fs::{File, Metadata},
        io,
        path::Path,
    };

    pub fn share(_: &Path) -> Option<io::Result<File>> {
        None
    }

    pub fn is_anothers(_: &Metadata, _: &Metadata, _: &Metadata) -> bool {
        false
    }

    pub fn keep_owner(_: &File, _: &Metadata) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_system_with_no_size_is_not_full() {
        crate::platform::expect_room(Path::new("/proc"), Path::new(""), 1).unwrap();
    }

    #[test]
    fn a_result_that_cannot_be_renamed_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = Replacement::create(folder.path().join("out")).unwrap();
        let unfinished = file.unfinished().unwrap().to_owned();
        file.write_all(b"hours of work").unwrap();
        fs::create_dir(folder.path().join("out")).unwrap();
        assert!(file.commit().unwrap_err().to_string().contains(unfinished.to_str().unwrap()));
        assert_eq!(fs::read(unfinished).unwrap(), b"hours of work");
    }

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
