//! Runs numbered jobs on all threads, and delivers their results in order.
//!
//! The jobs run in batches. While one batch runs, the results of the batch before it are consumed.
//! So at most two batches of results are in memory at a time.

use std::ops::Range;

use rayon::prelude::*;

use super::Resources;
use crate::{Error, Result, platform::threads};

/// A batch has this many jobs for each thread.
const JOBS_PER_THREAD: usize = 8;

impl Resources {
    /// Calls `run` for each number in `jobs` on all threads, and passes the results to `consume` in
    /// the order of their numbers.
    ///
    /// `jobs` may be only a part of `task`, which has `total` jobs. Progress is reported before
    /// each batch. If several jobs fail, the error is that of the job with the lowest number.
    pub(crate) fn run_in_order<T: Send, E: From<Error> + Send>(
        &self,
        task: &str,
        jobs: Range<u64>,
        total: u64,
        run: impl Fn(u64) -> Result<T, E> + Sync,
        mut consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let batch_size = JOBS_PER_THREAD * threads()?;
        // The last batch is empty. It only gives the results of the one before it their turn.
        let batch_starts = jobs.clone().step_by(batch_size).chain([jobs.end]);
        let mut finished: Vec<Result<T, E>> = Vec::new();
        // The loop runs inside the pool. There, a batch starts without putting one thread to sleep
        // and waking another.
        rayon::scope(|_| {
            for start in batch_starts {
                self.report(task, start, Some(total))?;
                let batch = start..jobs.end.min(start + batch_size as u64);
                let (consumed, results) = rayon::join(
                    || finished.drain(..).try_for_each(|result| consume(result?)),
                    || batch.into_par_iter().map(&run).collect(),
                );
                consumed?;
                finished = results;
            }
            Ok(())
        })
    }
}
