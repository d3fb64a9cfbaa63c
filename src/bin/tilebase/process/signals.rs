//! Leaving no unfinished file or running solver behind when a signal ends the program.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, Once, PoisonError},
};

use tilebase::Replacement;

static WATCH: Once = Once::new();
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Call it before writing any file.
pub fn catch_signals() {
    WATCH.call_once(watch);
}

/// Starts to replace a file, in such a way that Ctrl-C removes what is unfinished.
pub fn create_replacement(path: &Path) -> tilebase::Result<Replacement> {
    // Opening a pipe waits for its reader, and leaves nothing to remove.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Replacement::create(path);
    }
    catch_signals();
    // With the lock held, a signal cannot come between making the file and listing it.
    let mut unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
    let file = Replacement::create(path)?;
    unfinished.extend(file.unfinished().map(Path::to_owned));
    Ok(file)
}

/// A signal that is ignored stays so, as `nohup` and a shell's background jobs expect.
#[cfg(unix)]
fn watch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    let wanted = [SIGHUP, SIGINT, SIGTERM, SIGXFSZ].into_iter().filter(|&it| !is_ignored(it));
    let (ready, is_ready) = std::sync::mpsc::channel();
    // If the thread cannot start, no signal is caught, and each ends the program as usual.
    let _ = std::thread::Builder::new().spawn(move || {
        let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
        let _ = ready.send(());
        // Caught and ignored, a file-size limit becomes an ordinary failed write.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            super::children::kill_all(|| {
                let unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
                for path in unfinished.iter() {
                    let _ = std::fs::remove_file(path);
                }
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            });
        }
    });
    let _ = is_ready.recv();
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills in the old.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut old) == 0
            && old.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn watch() {}
