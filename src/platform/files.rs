//! Reading and writing at a place in a file, from any thread, and making that durable.

use std::{
    fs::File,
    io::{self, ErrorKind},
    path::Path,
};

use crate::{Error, Result, error::Bytes};

/// Refuses to write `name` if the disk under `path` is known to have less than `bytes` free.
pub(crate) fn expect_room(path: &Path, name: &Path, bytes: u128) -> Result<()> {
    // Some network and virtual file systems report no size at all, and are not full.
    let disk = fs4::statvfs(path).ok().filter(|it| it.total_space() > 0);
    let Some(free) = disk.map(|it| it.available_space().into()).filter(|&free| free < bytes) else {
        return Ok(());
    };
    let cause = format!("it needs {} of disk, and {} is free", Bytes(bytes), Bytes(free));
    Err(Error::file("write", name, io::Error::new(ErrorKind::StorageFull, cause)))
}

/// Some shares cannot sync at all. Only a full or failing disk means that bytes are lost.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    // `ERROR_IO_DEVICE`, and `EIO`.
    let failing = Some(if cfg!(windows) { 1117 } else { 5 });
    let is_loss = |cause: &io::Error| {
        matches!(cause.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
            || cause.raw_os_error() == failing
    };
    file.sync_all().err().filter(is_loss).map_or(Ok(()), Err)
}

#[cfg(unix)]
pub(crate) fn read_at(file: &File, bytes: &mut [u8], at: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, at)
}

#[cfg(unix)]
pub(crate) fn write_at(file: &File, bytes: &[u8], at: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::write_all_at(file, bytes, at)
}

#[cfg(not(unix))]
pub(crate) fn read_at(file: &File, bytes: &mut [u8], at: u64) -> io::Result<()> {
    in_turn(file, at, |mut file| io::Read::read_exact(&mut file, bytes))
}

#[cfg(not(unix))]
pub(crate) fn write_at(file: &File, bytes: &[u8], at: u64) -> io::Result<()> {
    in_turn(file, at, |mut file| io::Write::write_all(&mut file, bytes))
}

/// Without positioned access, threads take turns at the file's one cursor.
#[cfg(not(unix))]
fn in_turn(mut file: &File, at: u64, act: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    static CURSOR: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = CURSOR.lock();
    io::Seek::seek(&mut file, io::SeekFrom::Start(at)).and_then(|_| act(file))
}

/// Not every system can, and the files in it are whole either way.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
