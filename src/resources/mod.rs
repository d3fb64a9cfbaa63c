//! What long work may use, and how it reports back: the memory budget, progress and cancellation.
//!
//! This file defines [`Resources`], which callers pass to all such work.
//!
//! | File | Its job |
//! |---|---|
//! | `budget` | decides whether more memory fits, and counts the memory in use |
//! | `buffer` | a large zeroed buffer that counts against the budget |
//! | `sizes` | reads sizes such as `4GiB` |
//! | `progress` | sends reports to the progress callback, which may cancel the work |
//! | `parallel` | runs jobs on all threads, and delivers their results in order |

mod budget;
mod buffer;
mod parallel;
mod progress;
mod sizes;

use std::{
    fmt,
    ops::ControlFlow,
    sync::{Arc, atomic::AtomicU64},
};

pub(crate) use budget::Lease;
pub(crate) use buffer::Buffer;
pub use progress::Progress;
use progress::Reporter;

use crate::Result;

/// A memory budget and a progress callback, which govern table builds, counts and searches.
///
/// Work that would exceed the budget fails with [`Error::Memory`](crate::Error::Memory). Clones
/// share one budget, so memory that is held through one clone is not available to another. Threads
/// are not set here: they come from the current `rayon` pool.
///
/// ```
/// use tilebase::{Error, Histogram, Resources};
///
/// let tight = Resources::new().max_memory(1 << 20);
/// let refusal = Histogram::count(&"1 2 3 4/5 6 7 8/9 10 11 0".parse()?, &tight);
/// assert!(matches!(refusal, Err(Error::Memory { .. })));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Resources {
    /// The caller's limit in bytes. Without one, only the machine's free memory is a limit.
    max_memory: Option<u64>,
    /// The bytes that all leases hold together.
    held: Arc<AtomicU64>,
    /// The part of `held` that searches have reserved.
    reserved: Arc<AtomicU64>,
    reporter: Reporter,
}

impl Resources {
    /// Allows the use of all free memory, within the limit of a container, and reports no progress.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the bytes that tables and searches may hold at one time.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = Some(bytes);
        self
    }

    /// Sets a callback that long work calls from time to time, from any thread.
    ///
    /// If the callback returns `Break`, the work ends with
    /// [`Error::Cancelled`](crate::Error::Cancelled). Its answer to a one-time message (see
    /// [`Progress::is_news`]) is ignored.
    #[must_use]
    pub fn on_progress(
        mut self,
        callback: impl Fn(Progress<'_>) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.reporter = Reporter::new(callback);
        self
    }

    /// Tells the progress callback that `done` of the `total` units of `task` are finished. Fails
    /// if the callback cancels the work.
    pub(crate) fn report(&self, task: &str, done: u64, total: Option<u64>) -> Result<()> {
        self.reporter.report(task, done, total)
    }

    /// Sends a one-time message to the progress callback. A request to cancel is ignored until the
    /// next [`report`](Self::report).
    pub(crate) fn announce(&self, message: &str) {
        self.reporter.announce(message);
    }
}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resources").field("max_memory", &self.max_memory).finish_non_exhaustive()
    }
}
