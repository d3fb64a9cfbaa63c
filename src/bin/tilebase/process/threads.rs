//! Starts the global thread pool.

use std::{error::Error, io};

use anyhow::{Result, bail};

/// Starts `count` threads, or one for each core. It does nothing if the pool is running already.
///
/// Most commands do not call this until they need threads, so that a single query starts quickly.
pub fn start(count: Option<u16>) -> Result<()> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(count.map_or(0, usize::from));
    match builder.build_global() {
        // Only a refusal by the system has a source. The error for a running pool has none.
        Err(cause) if cause.source().is_some() => {
            bail!(tilebase::Error::Threads(io::Error::other(cause)))
        }
        _ => Ok(()),
    }
}
