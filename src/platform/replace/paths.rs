//! Finds the real target of an output path, and creates temporary files beside it.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// Returns the folder that contains `path`. For a bare file name, that is the current folder.
pub(super) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Calls `create` with a unique path in the folder of `target`. The file that it creates there is
/// removed when the result is dropped.
pub(super) fn create_beside<T>(
    target: &Path,
    create: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new()
        .prefix(".tilebase-")
        .suffix(".partial")
        .make_in(folder_of(target), create)
}

/// Returns whether `path` may name an open file descriptor, as the target of `/dev/stdout` does.
///
/// Such a target must not be replaced: the descriptor would still refer to the old file.
pub(super) fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/proc") || path.starts_with("/dev/fd")
}

/// Returns the absolute path that `name` leads to through symbolic links. The file itself need not
/// exist. A link that names an open file descriptor is not followed.
pub(super) fn follow_links(name: &Path) -> io::Result<PathBuf> {
    let mut path = name.to_owned();
    loop {
        let folder = resolve_folder(folder_of(&path))?;
        path = folder.join(path.file_name().unwrap_or_default());
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor(&path) => path = folder.join(next),
            _ => return Ok(path),
        }
    }
}

/// Returns the canonical path of `folder`, or else its absolute path. Fails if it does not exist.
fn resolve_folder(folder: &Path) -> io::Result<PathBuf> {
    if let Ok(canonical) = folder.canonicalize() {
        return Ok(canonical);
    }
    // Some drives have no canonical paths, such as RAM disks on Windows.
    folder.metadata()?;
    std::path::absolute(folder)
}
