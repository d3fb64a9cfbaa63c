//! Starts threads, and turns a failure to start them into an error.

use std::{error::Error as _, io, sync::OnceLock, thread};

use crate::{Error, Result};

/// Returns the number of threads in the current `rayon` pool, and starts the pool if necessary.
///
/// Call this before any parallel work. It returns an error if the threads of the global pool
/// cannot start, where `rayon` itself would panic.
pub(crate) fn threads() -> Result<usize> {
    static START_FAILURE: OnceLock<Option<String>> = OnceLock::new();
    let is_inside_a_pool = rayon::current_thread_index().is_some();
    if !is_inside_a_pool && let Some(cause) = START_FAILURE.get_or_init(start_global_pool) {
        return Err(Error::Threads(io::Error::other(cause.as_str())));
    }
    Ok(rayon::current_num_threads())
}

/// Starts the global pool unless it is running already. Returns the reason if it cannot start.
fn start_global_pool() -> Option<String> {
    let error = rayon::ThreadPoolBuilder::new().build_global().err()?;
    // `rayon` also reports an error if the pool is running already, but that error has no source.
    error.source().map(ToString::to_string)
}

/// Runs `work` in a new pool with as many threads as the current one, while this thread sleeps.
///
/// This prevents a deadlock. A `rayon` thread that waits in the usual way runs other tasks in the
/// meantime. If one of those tasks waits for the result of `work`, which lies below it on the same
/// stack, then neither can finish.
pub(crate) fn in_own_pool<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads()?)
        .build()
        .map_err(|cause| Error::Threads(io::Error::other(cause)))?;
    let run_in_pool = || {
        // A thread takes address space when it starts. Wait until all have started, so that `work`
        // does not count on that space when it checks how much memory is free.
        pool.broadcast(|_| ());
        pool.install(work)
    };
    // A plain thread waits for the pool, because joining a plain thread runs no other tasks.
    thread::scope(|scope| {
        let waiter =
            thread::Builder::new().spawn_scoped(scope, run_in_pool).map_err(Error::Threads)?;
        waiter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
