//! Threads, which may fail to start.

use std::{error::Error as _, sync::OnceLock};

use crate::{Error, Result};

/// The threads of the current pool. Ask before using it: `rayon` panics if its own cannot start.
pub(crate) fn threads() -> Result<usize> {
    static FAILURE: OnceLock<Option<String>> = OnceLock::new();
    // A pool that has been started already is an error too, but one with no source.
    let start =
        || Some(rayon::ThreadPoolBuilder::new().build_global().err()?.source()?.to_string());
    match rayon::current_thread_index()
        .map_or_else(|| FAILURE.get_or_init(start).as_deref(), |_| None)
    {
        Some(cause) => Err(Error::Threads(std::io::Error::other(cause))),
        None => Ok(rayon::current_num_threads()),
    }
}

/// Runs `work` on as many new threads as the current pool has, while this thread sleeps.
///
/// A `rayon` thread that waits in the usual way takes up other tasks meanwhile. If one of those
/// then waits for `work`, which lies beneath it on the stack, neither ends.
pub(crate) fn in_own_pool<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads()?).build();
    let pool = pool.map_err(|cause| Error::Threads(std::io::Error::other(cause)))?;
    std::thread::scope(|scope| {
        let waiter = std::thread::Builder::new().spawn_scoped(scope, || {
            // Threads take address space as they start, so let them before any memory is promised.
            pool.broadcast(|_| ());
            pool.install(work)
        });
        waiter
            .map_err(Error::Threads)?
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
