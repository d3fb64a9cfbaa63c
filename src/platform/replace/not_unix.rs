//! Provides the functions of the module `unix` on other systems. These systems have no Unix file
//! descriptors or file owners, so the functions do nothing.

use std::{
    fs::{File, Metadata},
    io,
    path::Path,
};

/// Returns `None`, because no path names a file descriptor on these systems.
pub(super) fn duplicate_descriptor(_path: &Path) -> Option<io::Result<File>> {
    None
}

/// Returns `false`, because these systems have no sticky folders. (In a sticky folder on Unix,
/// users cannot replace each other's files.)
pub(super) fn is_protected_by_sticky_folder(
    _existing: &Metadata,
    _new_file: &Metadata,
    _folder: &Metadata,
) -> bool {
    false
}

/// Does nothing: on these systems, the new file keeps the owner that it was created with.
pub(super) fn copy_owner(_existing: &Metadata, _new_file: &File) {}
