//! Cleans up when a signal such as Ctrl-C ends the program. It kills the user's solver, if
//! `check program` is running one. It also removes the output files that are only partly written.
//!
//! A scheduler ends a job with SIGTERM. A count that saves checkpoints can delay that signal.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, Once, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use tilebase::Replacement;

use super::platform;

/// The temporary files to remove. This is a static variable because the thread that handles signals
/// needs it.
static UNFINISHED_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The number of this signal, which is the same on every system.
const SIGTERM: i32 = 15;

/// The exit code after SIGTERM. Shells use 128 plus the signal's number.
pub const TERMINATED: u8 = 128 + SIGTERM as u8;

/// If this holds a flag, the next SIGTERM only sets that flag.
static STOP_FLAG: Mutex<Option<Arc<AtomicBool>>> = Mutex::new(None);

/// Runs `work`. During that time, the first SIGTERM only sets `stop`. Any further signal ends the
/// program as usual.
pub fn delay_termination<T>(stop: &Arc<AtomicBool>, work: impl FnOnce() -> T) -> T {
    replace_stop_flag(Some(Arc::clone(stop)));
    catch_signals();
    let result = work();
    replace_stop_flag(None);
    result
}

fn replace_stop_flag(flag: Option<Arc<AtomicBool>>) -> Option<Arc<AtomicBool>> {
    std::mem::replace(&mut STOP_FLAG.lock().unwrap_or_else(PoisonError::into_inner), flag)
}

/// Starts to catch signals. Later calls do nothing. Call this before writing any file.
pub fn catch_signals() {
    static START: Once = Once::new();
    START.call_once(|| platform::on_ending_signal(handle_signal));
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

fn handle_signal(signal: i32) {
    match replace_stop_flag(None) {
        Some(stop) if signal == SIGTERM => {
            stop.store(true, Relaxed);
            note!("stopping after this pass, with a checkpoint; a second signal stops at once");
        }
        _ => clean_up_and_end(signal),
    }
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
