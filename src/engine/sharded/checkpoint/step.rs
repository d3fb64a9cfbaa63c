//! Saving a checkpoint makes each change to the work folder through [`step`]. A test can make all
//! steps fail from some point on, which is as if the job had died there.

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

/// Lets this thread make only so many more `steps`. Later ones fail as if the disk were full.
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
