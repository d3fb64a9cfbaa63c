//! Cleans up when a signal such as Ctrl-C ends the program: it kills the user's solver, and removes
//! the output files that are only partly written.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, Once, PoisonError},
};

use tilebase::Replacement;

use super::platform;

/// The temporary files to remove. This is a static because the thread that handles signals needs it.
static UNFINISHED_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Starts to catch signals, unless that has been done. Call it before writing any file.
pub fn catch_signals() {
    static START: Once = Once::new();
    START.call_once(|| platform::on_ending_signal(clean_up_and_end));
}

/// Starts to replace a file, and arranges that a signal removes the temporary file.
pub fn create_replacement(path: &Path) -> tilebase::Result<Replacement> {
    // A pipe or a device has no temporary file. Opening a pipe also waits for its reader, which must
    // not happen while the lock below is held.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Replacement::create(path);
    }
    catch_signals();
    // The lock keeps a signal from being handled after the file is made but before it is listed.
    let mut unfinished_files = UNFINISHED_FILES.lock().unwrap_or_else(PoisonError::into_inner);
    let file = Replacement::create(path)?;
    if let Some(temporary_path) = file.unfinished() {
        unfinished_files.push(temporary_path.to_owned());
    }
    Ok(file)
}

fn clean_up_and_end(signal: i32) {
    platform::kill_solver_then(|| {
        // The lock is held until the program ends, so that no other file can be started.
        let unfinished_files = UNFINISHED_FILES.lock().unwrap_or_else(PoisonError::into_inner);
        for path in unfinished_files.iter() {
            let _ = fs::remove_file(path);
        }
        platform::end_by_signal(signal);
    });
}
