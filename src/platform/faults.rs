//! Lets tests make a call to the file system fail.
//!
//! Every read, write, sync, rename and removal that a count makes goes through [`call`] or
//! [`write()`]. Outside tests, those two functions only make the call.

use std::io;

/// Makes one call to the file system.
#[cfg(not(test))]
#[inline]
pub(super) fn call<T>(action: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    action()
}

/// Makes one call that writes data. In a test, that data may be lost.
#[cfg(not(test))]
#[inline]
pub(super) fn write(action: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    action()
}

#[cfg(test)]
pub(crate) use injection::{Fault, clear_fault, inject_fault};
#[cfg(test)]
pub(super) use injection::{call, write};

#[cfg(test)]
mod injection {
    use std::cell::Cell;

    use super::io;

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Fault {
        /// The call fails as if the disk were full, and so does every later call. The files then
        /// look as if the process had died.
        Death,
        /// The call fails, and has no effect.
        Failure,
        /// The call has its effect, but reports a failure. A network file system does this when its
        /// reply is lost.
        FalseFailure,
        /// A write reports success, but has no effect. Any other call works.
        LostWrite,
    }

    thread_local! {
        /// The fault that is to come on this thread, and the number of calls before it.
        static PLANNED: Cell<Option<(Fault, u64)>> = const { Cell::new(None) };
    }

    /// Lets the next `calls` calls on this thread succeed, and then causes `fault`.
    pub(crate) fn inject_fault(fault: Fault, calls: u64) {
        PLANNED.set(Some((fault, calls)));
    }

    /// Cancels the fault of this thread. Returns whether it was reached.
    pub(crate) fn clear_fault() -> bool {
        matches!(PLANNED.take(), None | Some((Fault::Death, 0)))
    }

    /// Counts one call, and returns the fault that it is to have.
    fn next_fault() -> Option<Fault> {
        let (fault, calls) = PLANNED.get()?;
        if calls > 0 {
            PLANNED.set(Some((fault, calls - 1)));
            return None;
        }
        if fault != Fault::Death {
            PLANNED.set(None);
        }
        Some(fault)
    }

    fn call_with<T>(fault: Option<Fault>, action: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        match fault {
            None | Some(Fault::LostWrite) => action(),
            Some(Fault::Death) => Err(io::ErrorKind::StorageFull.into()),
            Some(Fault::Failure) => Err(io::ErrorKind::StaleNetworkFileHandle.into()),
            Some(Fault::FalseFailure) => action().and(Err(io::ErrorKind::TimedOut.into())),
        }
    }

    pub(in crate::platform) fn call<T>(action: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        call_with(next_fault(), action)
    }

    pub(in crate::platform) fn write(action: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        match next_fault() {
            Some(Fault::LostWrite) => Ok(()),
            fault => call_with(fault, action),
        }
    }
}
