//! Finds the file that an output path really refers to (the **target**), and creates temporary
//! files in the same folder.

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

/// Calls `create` with a unique path in the folder of `target`. `create` must create a file at that
/// path. The file is removed when the returned value is dropped.
pub(super) fn create_beside<T>(
    target: &Path,
    create: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new()
        .prefix(".tilebase-")
        .suffix(".partial")
        .make_in(folder_of(target), create)
}

/// Returns whether `path` may name an open file descriptor. For example, `/dev/stdout` is a link to
/// such a path.
///
/// Such a target must not be replaced: the descriptor would still refer to the old file.
pub(super) fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/proc") || path.starts_with("/dev/fd")
}

/// Follows the symbolic links from `name`, and returns the absolute path at which they end. No file
/// needs to exist at that path. A link that names an open file descriptor is not followed.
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

/// Returns the canonical path of `folder`. If the folder has no canonical path, it returns the
/// absolute path. Fails if the folder does not exist.
fn resolve_folder(folder: &Path) -> io::Result<PathBuf> {
    if let Ok(canonical) = folder.canonicalize() {
        return Ok(canonical);
    }
    // Some drives have no canonical paths, such as RAM disks on Windows.
    folder.metadata()?;
    std::path::absolute(folder)
}
