//! Reading and writing at a place in a file, from any thread, and making that durable.

use std::{
    fs::File,
    io::{self, ErrorKind},
};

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

#[cfg(not(unix))]
pub(crate) fn read_at(file: &File, bytes: &mut [u8], at: u64) -> io::Result<()> {
    in_turn(file, at, |mut file| io::Read::read_exact(&mut file, bytes))
}

/// Without positioned access, threads take turns at the file's one cursor.
#[cfg(not(unix))]
fn in_turn(mut file: &File, at: u64, act: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    static CURSOR: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = CURSOR.lock();
    io::Seek::seek(&mut file, io::SeekFrom::Start(at)).and_then(|_| act(file))
}
