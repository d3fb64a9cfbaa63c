//! Handles file descriptors and file owners when an output file is replaced. These steps exist only
//! on Unix.

use std::{
    fs::{File, Metadata},
    io,
    os::{
        fd::BorrowedFd,
        unix::fs::{MetadataExt, fchown},
    },
    path::Path,
};

/// The permission bit that makes a folder "sticky". In a sticky folder, such as `/tmp`, users
/// cannot replace each other's files.
const STICKY_BIT: u32 = 0o1000;

/// The user id of root.
const ROOT: u32 = 0;

/// If `path` names a file descriptor of this process, such as `/dev/fd/1`, returns a duplicate of
/// that descriptor. Otherwise returns `None`.
///
/// Opening the path again would lose the descriptor's position in the file.
#[allow(unsafe_code)]
pub(super) fn duplicate_descriptor(path: &Path) -> Option<io::Result<File>> {
    let folders = [format!("/proc/{}/fd", std::process::id()), "/dev/fd".into()];
    let file_name = folders.iter().find_map(|folder| path.strip_prefix(folder).ok())?;
    let number: u16 = file_name.to_str()?.parse().ok()?;
    // SAFETY: the borrow is used only to duplicate the descriptor, which fails if it is closed.
    let descriptor = unsafe { BorrowedFd::borrow_raw(number.into()) };
    Some(descriptor.try_clone_to_owned().map(File::from))
}

/// Returns whether the sticky bit of `folder` forbids the owner of `new_file` to replace
/// `existing`.
///
/// In a sticky folder, a file may be replaced only by root, by the file's owner, or by the folder's
/// owner.
pub(super) fn is_protected_by_sticky_folder(
    existing: &Metadata,
    new_file: &Metadata,
    folder: &Metadata,
) -> bool {
    let is_sticky = folder.mode() & STICKY_BIT != 0;
    let allowed_users = [ROOT, existing.uid(), folder.uid()];
    is_sticky && !allowed_users.contains(&new_file.uid())
}

/// Gives `new_file` the owner and the group of `existing`, as far as that is allowed.
pub(super) fn copy_owner(existing: &Metadata, new_file: &File) {
    if fchown(new_file, Some(existing.uid()), Some(existing.gid())).is_err() {
        // Only root may change a file's owner. But other users may set the file's group to any
        // group that they belong to, so try to change only the group.
        let _ = fchown(new_file, None, Some(existing.gid()));
    }
}
