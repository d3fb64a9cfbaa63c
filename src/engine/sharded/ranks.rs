//! The processes that share one search. All that they do together is built on one exchange.

use std::{fmt, sync::Arc};

use crate::{Error, Resources, Result};

/// A way for every rank to send some bytes to each, itself included. It is only ever used from
/// the thread that started the search.
pub(super) trait Network: Send + Sync {
    fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>>;
}

/// This process among those that share a search. By default it is alone.
///
/// Every rank must make the same calls in the same order. When one fails, it alone returns its
/// error, and the others return [`Error::OtherRank`].
#[derive(Clone)]
pub struct Ranks {
    pub(super) rank: usize,
    pub(super) size: usize,
    /// How many of them are on this machine, and so share its memory.
    pub(super) on_host: usize,
    pub(super) network: Option<Arc<dyn Network>>,
}

impl Default for Ranks {
    fn default() -> Self {
        Self { rank: 0, size: 1, on_host: 1, network: None }
    }
}

impl Ranks {
    /// This one's number, from 0.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// How many there are.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Waits for the others, and fails if any has failed. The first that has keeps its own error.
    pub fn agree<T, E: From<Error>>(&self, own: Result<T, E>) -> Result<T, E> {
        let failed =
            self.gather(&[own.is_err().into()]).iter().position(|failed| failed[..] == [1]);
        match failed {
            Some(rank) if rank != self.rank => Err(Error::OtherRank(rank).into()),
            _ => own,
        }
    }

    pub(super) fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        match &self.network {
            Some(network) => network.exchange(outgoing),
            None => outgoing,
        }
    }

    /// Each rank's `numbers`, on every rank.
    pub(crate) fn gather(&self, numbers: &[u64]) -> Vec<Vec<u64>> {
        let bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        let numbers =
            |bytes: Vec<u8>| bytes.as_chunks().0.iter().map(|it| u64::from_le_bytes(*it)).collect();
        self.exchange(vec![bytes; self.size]).into_iter().map(numbers).collect()
    }

    /// Has the first rank do some `work`, and gives every rank the result.
    pub(crate) fn first(&self, work: impl FnOnce() -> Result<Vec<u64>>) -> Result<Vec<u64>> {
        let own = self.agree(if self.rank == 0 { work() } else { Ok(Vec::new()) })?;
        Ok(self.gather(&own).swap_remove(0))
    }

    pub(crate) fn is_any(&self, own: bool) -> bool {
        self.sum([own.into()]) != [0]
    }

    pub(crate) fn sum<const N: usize>(&self, own: [u64; N]) -> [u64; N] {
        let all = self.gather(&own);
        std::array::from_fn(|at| all.iter().map(|numbers| numbers[at]).sum())
    }

    /// This rank's part of what its host has. All must ask before any takes its own.
    pub(crate) fn budget(&self, resources: &Resources) -> Resources {
        let own = resources.held() + resources.room() / self.on_host as u64;
        self.gather(&[]);
        resources.clone().max_memory(own)
    }
}

impl fmt::Debug for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ranks({} of {})", self.rank, self.size)
    }
}

/// Runs `work` on this many ranks, each a thread that stands for a machine.
#[cfg(test)]
pub(crate) fn in_threads<T: Send>(size: usize, work: impl Fn(Ranks) -> T + Sync) -> Vec<T> {
    use std::sync::{Mutex, mpsc};

    struct Channels(Vec<mpsc::Sender<Vec<u8>>>, Mutex<Vec<mpsc::Receiver<Vec<u8>>>>);

    impl Network for Channels {
        fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
            self.0.iter().zip(outgoing).for_each(|(to, bytes)| to.send(bytes).unwrap());
            self.1.lock().unwrap().iter().map(|from| from.recv().unwrap()).collect()
        }
    }

    let mut all: Vec<_> = (0..size).map(|_| Channels(Vec::new(), Mutex::default())).collect();
    for (from, to) in (0..size).flat_map(|from| (0..size).map(move |to| (from, to))) {
        let (sender, receiver) = mpsc::channel();
        all[from].0.push(sender);
        all[to].1.get_mut().unwrap().push(receiver);
    }
    std::thread::scope(|scope| {
        let start = |(rank, channels)| {
            let (ranks, work) =
                (Ranks { rank, size, on_host: 1, network: Some(Arc::new(channels)) }, &work);
            scope.spawn(move || work(ranks))
        };
        let threads: Vec<_> = all.into_iter().enumerate().map(start).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}
