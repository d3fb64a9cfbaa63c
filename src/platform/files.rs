//! Provides the file operations that differ between operating systems. They read and write at an
//! offset from any thread, sync a file to the disk, and check for free disk space.

use std::{
    fs::File,
    io::{self, ErrorKind},
    path::Path,
};

use crate::{Error, Result, error::ByteSize};

/// The system's error code for a failing disk: `ERROR_IO_DEVICE` on Windows, and `EIO` elsewhere.
const DISK_FAILURE: i32 = if cfg!(windows) { 1117 } else { 5 };

/// Fails if the disk that holds `path` is known to have less than `bytes` free.
///
/// The error says that `name` cannot be written.
pub(crate) fn check_disk_space(path: &Path, name: &Path, bytes: u128) -> Result<()> {
    match free_disk_space(path) {
        Some(free) if free < bytes => {
            let cause = format!(
                "it needs {} of disk, and {} is free",
                ByteSize::new(bytes),
                ByteSize::new(free)
            );
            Err(Error::file("write", name, io::Error::new(ErrorKind::StorageFull, cause)))
        }
        _ => Ok(()),
    }
}

/// Returns the free bytes on the disk that holds `path`, or `None` if they are not known.
fn free_disk_space(path: &Path) -> Option<u128> {
    let disk = fs4::statvfs(path).ok()?;
    // Some network and virtual file systems report a size of zero, although they are not full.
    (disk.total_space() > 0).then(|| disk.available_space().into())
}

/// Waits until the contents of `file` are on the disk.
///
/// It fails only if the disk is full or faulty, because only then is data lost. Other errors are
/// ignored, because some network file systems do not support syncing.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(cause) if means_data_loss(&cause) => Err(cause),
        _ => Ok(()),
    }
}

fn means_data_loss(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
        || error.raw_os_error() == Some(DISK_FAILURE)
}

/// Tries to write the list of files in `folder` to the disk, so that a rename survives a crash.
///
/// Errors are ignored. Some systems cannot sync a folder, and the files in the folder are complete
/// even if this step fails.
pub(crate) fn sync_folder(folder: &Path) {
    if let Ok(folder) = File::open(folder) {
        let _ = folder.sync_all();
    }
}

/// Asks the system to start loading `len` bytes of `file` from `offset`, and does not wait.
///
/// This is only advice: without it, later reads give the same bytes more slowly. It does nothing
/// on systems other than Linux.
pub(crate) fn read_ahead(file: &File, offset: u64, len: u64) {
    #[cfg(target_os = "linux")]
    if let Some(len) = std::num::NonZero::new(len) {
        let _ = rustix::fs::fadvise(file, offset, Some(len), rustix::fs::Advice::WillNeed);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = (file, offset, len);
}

/// Fills `bytes` from `file`, starting at `offset`. Several threads may do this at once.
#[cfg(unix)]
pub(crate) fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

/// Writes all of `bytes` to `file`, starting at `offset`. Several threads may do this at once.
#[cfg(unix)]
pub(crate) fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::write_all_at(file, bytes, offset)
}

/// Fills `bytes` from `file`, starting at `offset`. Several threads may do this at once.
#[cfg(not(unix))]
pub(crate) fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    with_cursor_at(file, offset, |mut file| io::Read::read_exact(&mut file, bytes))
}

/// Writes all of `bytes` to `file`, starting at `offset`. Several threads may do this at once.
#[cfg(not(unix))]
pub(crate) fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    with_cursor_at(file, offset, |mut file| io::Write::write_all(&mut file, bytes))
}

/// Moves the cursor of `file` to `offset`, and then runs `access`.
///
/// A file has only one cursor, so a lock lets only one thread at a time use it.
#[cfg(not(unix))]
fn with_cursor_at(
    mut file: &File,
    offset: u64,
    access: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    static CURSOR: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _guard = CURSOR.lock();
    io::Seek::seek(&mut file, io::SeekFrom::Start(offset))?;
    access(file)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_system_that_reports_no_size_is_not_full() {
        check_disk_space(Path::new("/proc"), Path::new(""), 1).unwrap();
    }
}
