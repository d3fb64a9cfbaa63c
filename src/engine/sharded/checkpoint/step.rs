//! This file lets tests simulate a crash while a checkpoint is being saved.
//!
//! A **step** is one change to the work folder, such as creating, writing or renaming a file. The
//! code that saves a checkpoint makes every change through [`step`]. A test can make all steps fail
//! after a chosen number of steps. The folder then looks as if the job had died at that moment.

use std::io;

/// Makes one change to the work folder.
#[cfg(not(test))]
pub(super) fn step<T>(change: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    change()
}

#[cfg(test)]
thread_local! {
    /// The number of steps that will still succeed on this thread.
    static STEPS_LEFT: std::cell::Cell<u64> = const { std::cell::Cell::new(u64::MAX) };
}

/// Lets the next `steps` steps on this thread succeed. All later steps fail as if the disk were
/// full.
#[cfg(test)]
pub(crate) fn fail_after_steps(steps: u64) {
    STEPS_LEFT.set(steps);
}

/// Makes one change to the work folder, unless this thread has used up its steps.
#[cfg(test)]
pub(super) fn step<T>(change: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let Some(steps_left) = STEPS_LEFT.get().checked_sub(1) else {
        return Err(io::ErrorKind::StorageFull.into());
    };
    STEPS_LEFT.set(steps_left);
    change()
}
