//! Starts the global thread pool.

use std::{error::Error, io};

use anyhow::{Result, bail};

/// Starts `count` threads, or one thread for each core if `count` is `None`. This does nothing if
/// the thread pool is already running.
///
/// Most commands do not call this until they need threads, so that a single query starts quickly.
pub fn start(count: Option<u16>) -> Result<()> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(count.map_or(0, usize::from));
    match builder.build_global() {
        // Rayon returns an error in two cases. If the system refuses to start a thread, the error
        // has a `source`. If the pool is already running, the error has no `source`, and is
        // ignored.
        Err(cause) if cause.source().is_some() => {
            bail!(tilebase::Error::Threads(io::Error::other(cause)))
        }
        _ => Ok(()),
    }
}
