//! This module lets several processes share one search. MPI calls each process a **rank**. In this
//! module, "rank" always means an MPI rank, and has nothing to do with ranking a board.
//!
//! [`Ranks`] has the operations that all ranks do together, such as adding up their counts. All
//! these operations use one basic operation, [`Network::exchange`]. The file `mpi.rs` implements
//! that basic operation with MPI. For tests, `simulated.rs` implements it with threads.
//! [`ownership`] divides the work among the ranks.

#[cfg(feature = "mpi")]
mod mpi;
mod ownership;
#[cfg(test)]
mod simulated;

use std::{fmt, sync::Arc};

pub(super) use ownership::Ownership;
#[cfg(test)]
pub(crate) use simulated::simulate_ranks;

use crate::{Error, Resources, Result, error::invalid};

/// The connection between the ranks. It is used only from the thread that started the search.
trait Network: Send + Sync {
    /// Sends `outgoing[r]` to each rank `r`, including this rank. Returns the message that each
    /// rank sent to this rank. Waits until all ranks have called this method.
    fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>>;
}

/// The processes that together count boards or build a table. The value also says which of them the
/// current process is.
///
/// MPI calls each process a rank. The default value is a single process that works alone. With the
/// feature `mpi`, the function `Ranks::mpi` joins an MPI job. Pass its result to a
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
    /// Returns the MPI rank of this process. The first process has rank 0.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// Returns how many processes share the work, including this process.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Waits until every rank has called this method. If `result` is an error on any rank, the
    /// method returns an error on all ranks.
    ///
    /// If no rank passes an error, each rank gets its own `result` back. Otherwise the lowest rank
    /// that failed gets its own error, and all other ranks get [`Error::OtherRank`].
    ///
    /// Call this method after any step that can fail on some ranks and succeed on others. Without
    /// it, the successful ranks would wait for the failed ranks forever.
    pub fn agree<T, E: From<Error>>(&self, result: Result<T, E>) -> Result<T, E> {
        let failures = self.gather(&[u64::from(result.is_err())]);
        match failures.iter().position(|has_failed| has_failed[..] == [1]) {
            Some(rank) if rank != self.rank => Err(Error::OtherRank(rank).into()),
            _ => result,
        }
    }

    /// Fails on all ranks unless they all pass the same description of their `job`. Ranks with
    /// different jobs could wait for each other forever, or give a false result.
    pub fn expect_same_job(&self, job: &str) -> Result<()> {
        let jobs = self.exchange(vec![job.as_bytes().to_vec(); self.size]);
        let Some(other) = jobs.iter().position(|job| *job != jobs[0]) else { return Ok(()) };
        self.agree(Err(invalid!(
            "the ranks have different jobs: rank 0 has \"{}\", and rank {other} has \"{}\"; \
             give every rank the same command",
            String::from_utf8_lossy(&jobs[0]),
            String::from_utf8_lossy(&jobs[other])
        )))
    }

    /// Sends `outgoing[r]` to each rank `r`. Returns the message that each rank sent to this rank.
    pub(super) fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        match &self.network {
            Some(network) => network.exchange(outgoing),
            None => outgoing,
        }
    }

    /// Sends `numbers` to all ranks. Returns the list that each rank sent, beginning with rank 0.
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

    /// Returns whether `condition` is true on any rank.
    pub(crate) fn any(&self, condition: bool) -> bool {
        self.sum(u64::from(condition)) > 0
    }

    /// Adds up `number` over all ranks, and returns the sum on every rank.
    pub(crate) fn sum(&self, number: u64) -> u64 {
        self.gather(&[number]).iter().flatten().sum()
    }

    /// Returns a copy of `resources` with a memory budget for this rank only. The available memory
    /// of a machine is divided equally among the ranks on that machine.
    pub(crate) fn share_memory(&self, resources: &Resources) -> Resources {
        let share = resources.held() + resources.available_memory() / self.on_this_machine as u64;
        // Wait for the other ranks. No rank may allocate memory until all ranks have measured the
        // free memory.
        self.gather(&[]);
        resources.clone().max_memory(share)
    }
}

impl fmt::Debug for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ranks({} of {})", self.rank, self.size)
    }
}
