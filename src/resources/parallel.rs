//! Runs numbered jobs on all threads, and delivers their results in order.
//!
//! The jobs run in batches. While one batch runs, the results of the previous batch are passed to
//! the caller. So at most two batches of results are in memory at a time.

use std::ops::Range;

use rayon::prelude::*;

use super::Resources;
use crate::{Error, Result, platform::threads};

/// A batch has this many jobs for each thread.
const JOBS_PER_THREAD: usize = 8;

impl Resources {
    /// Calls `run` with each job number in `jobs`, on all threads. The results are passed to
    /// `consume` in the order of the job numbers.
    ///
    /// Progress is reported before each batch. In those reports, `task` describes the whole task
    /// and `total` is its number of jobs. The range `jobs` may cover only a part of the task.
    ///
    /// If several jobs fail, the function returns the error of the job with the lowest number.
    pub(crate) fn run_in_order<T: Send, E: From<Error> + Send>(
        &self,
        task: &str,
        jobs: Range<u64>,
        total: u64,
        run: impl Fn(u64) -> Result<T, E> + Sync,
        mut consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let batch_size = JOBS_PER_THREAD * threads()?;
        // An empty batch is added at the end, so that the results of the last real batch are
        // consumed too.
        let batch_starts = jobs.clone().step_by(batch_size).chain([jobs.end]);
        let mut finished: Vec<Result<T, E>> = Vec::new();
        // The loop runs on a thread of the pool. From outside the pool, starting each batch would
        // put this thread to sleep and wake another thread.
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
