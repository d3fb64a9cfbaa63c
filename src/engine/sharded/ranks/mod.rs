//! The processes that share one search. MPI calls each of them a **rank**.
//!
//! This file has [`Ranks`], with the operations that all ranks do together. Each is built on a
//! single one, [`Network::exchange`]. The file `mpi.rs` implements that exchange with MPI, and
//! `simulated.rs` with threads, for tests. [`ownership`] divides the work among the ranks.

#[cfg(feature = "mpi")]
mod mpi;
mod ownership;
#[cfg(test)]
mod simulated;

use std::{fmt, sync::Arc};

pub(super) use ownership::Ownership;
#[cfg(test)]
pub(crate) use simulated::simulate_ranks;

use crate::{Error, Resources, Result};

/// The connection between the ranks. It is used only from the thread that started the search.
trait Network: Send + Sync {
    /// Sends `outgoing[r]` to each rank `r`, this one included, and returns the message that each
    /// rank sent to this one. It waits until all ranks have called it.
    fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>>;
}

/// The processes that share a count or a build, and this process's place among them.
///
/// MPI calls each process a rank. The default is a single process that works alone. With the
/// feature `mpi`, `Ranks::mpi` joins an MPI job. Give the result to a
/// [`Census`](crate::Census) or to [`BuildOptions`](crate::BuildOptions).
///
/// Every rank must make the same calls in the same order. When a call fails on one rank, that rank
/// alone returns the real error, and the others return [`Error::OtherRank`].
#[derive(Clone)]
pub struct Ranks {
    rank: usize,
    size: usize,
    /// The number of ranks on this machine, which share its memory.
    on_this_machine: usize,
    /// A process that works alone has no network.
    network: Option<Arc<dyn Network>>,
}

impl Default for Ranks {
    fn default() -> Self {
        Self { rank: 0, size: 1, on_this_machine: 1, network: None }
    }
}

impl Ranks {
    /// Returns the number of this process, counted from 0.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// Returns the number of processes in all.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Waits until every rank has called this method, and makes all fail if any has failed.
    ///
    /// If no rank passes an error, each gets its own `result` back. Otherwise the lowest rank that
    /// failed gets its own error, and all others get [`Error::OtherRank`]. Call it after any step
    /// that can fail on only some ranks, so that the rest do not wait for them for ever.
    pub fn agree<T, E: From<Error>>(&self, result: Result<T, E>) -> Result<T, E> {
        let failures = self.gather(&[u64::from(result.is_err())]);
        match failures.iter().position(|has_failed| has_failed[..] == [1]) {
            Some(rank) if rank != self.rank => Err(Error::OtherRank(rank).into()),
            _ => result,
        }
    }

    /// Sends `outgoing[r]` to each rank `r`, and returns the message that each rank sent to this one.
    pub(super) fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        match &self.network {
            Some(network) => network.exchange(outgoing),
            None => outgoing,
        }
    }

    /// Returns the `numbers` that each rank passed, in the order of the ranks.
    pub(crate) fn gather(&self, numbers: &[u64]) -> Vec<Vec<u64>> {
        let message: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        let decode = |message: Vec<u8>| {
            let (numbers, _) = message.as_chunks();
            numbers.iter().copied().map(u64::from_le_bytes).collect()
        };
        self.exchange(vec![message; self.size]).into_iter().map(decode).collect()
    }

    /// Runs `work` on rank 0 alone, and returns its result on every rank.
    pub(crate) fn run_on_first(&self, work: impl FnOnce() -> Result<Vec<u64>>) -> Result<Vec<u64>> {
        let result = if self.rank == 0 { work() } else { Ok(Vec::new()) };
        let numbers = self.agree(result)?;
        Ok(self.gather(&numbers).swap_remove(0))
    }

    /// Returns whether any rank passed true.
    pub(crate) fn any(&self, condition: bool) -> bool {
        self.sum(u64::from(condition)) > 0
    }

    /// Returns the sum of the numbers that all ranks passed.
    pub(crate) fn sum(&self, number: u64) -> u64 {
        self.gather(&[number]).iter().flatten().sum()
    }

    /// Returns `resources` capped at this rank's equal share of the memory that its machine has left.
    pub(crate) fn share_memory(&self, resources: &Resources) -> Resources {
        let share = resources.held() + resources.available_memory() / self.on_this_machine as u64;
        // No rank may go on to take memory until all have measured what is free.
        self.gather(&[]);
        resources.clone().max_memory(share)
    }
}

impl fmt::Debug for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ranks({} of {})", self.rank, self.size)
    }
}
