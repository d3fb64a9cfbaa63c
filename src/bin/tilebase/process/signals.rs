//! Cleans up when a signal such as Ctrl-C ends the program. It kills the user's solver, if
//! `check program` is running one. It also removes the output files that are only partly written.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, Once, PoisonError},
};

use tilebase::Replacement;

use super::platform;

/// The temporary files to remove. This is a static variable because the thread that handles signals
/// needs it.
static UNFINISHED_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Starts to catch signals. Later calls do nothing. Call this before writing any file.
pub fn catch_signals() {
    static START: Once = Once::new();
    START.call_once(|| platform::on_ending_signal(clean_up_and_end));
}

/// Creates a temporary file that will replace `path` when it is complete. If a signal ends the
/// program before that, the temporary file is removed.
pub fn create_replacement(path: &Path) -> tilebase::Result<Replacement> {
    // A pipe or a device needs no temporary file. Also, opening a pipe waits until a reader opens
    // it. That wait must not happen while the lock below is held.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Replacement::create(path);
    }
    catch_signals();
    // A signal could arrive after the file is created but before it is in the list. Holding the
    // lock makes the signal handler wait until the file is in the list.
    let mut unfinished_files = UNFINISHED_FILES.lock().unwrap_or_else(PoisonError::into_inner);
    let file = Replacement::create(path)?;
    if let Some(temporary_path) = file.unfinished() {
        unfinished_files.push(temporary_path.to_owned());
    }
    Ok(file)
}

fn clean_up_and_end(signal: i32) {
    platform::kill_solver_then_run(|| {
        // The lock is held until the program ends, so that no new temporary file can be created.
        let unfinished_files = UNFINISHED_FILES.lock().unwrap_or_else(PoisonError::into_inner);
        for path in unfinished_files.iter() {
            let _ = fs::remove_file(path);
        }
        platform::end_by_signal(signal);
    });
}
