//! Starting the global thread pool.

use std::io;

use anyhow::Result;

/// Starts the threads, unless they have been. Most commands leave that until they need them.
pub fn start(count: Option<u16>) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.map_or(0, usize::from));
    let failure =
        pool.build_global().err().filter(|cause| std::error::Error::source(cause).is_some());
    failure.map_or(Ok(()), |cause| Err(tilebase::Error::Threads(io::Error::other(cause)).into()))
}
