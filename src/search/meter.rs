//! Counts a search's work, and stops it at its limits.

use std::time::Duration;

use crate::platform::Instant;

use super::{Answer, Counters, Limit, Outcome, Stop};
use crate::{Error, Moves, Resources, resources::Lease};

/// Successors between two looks at the clock.
const CLOCK_INTERVAL: u64 = 1 << 14;

/// Why a search ends without a path.
pub(crate) enum Halt {
    Limit(Limit),
    Failed(Box<Error>),
}

impl From<Error> for Halt {
    fn from(cause: Error) -> Self {
        Self::Failed(Box::new(cause))
    }
}

pub(crate) struct Meter<'a> {
    pub counters: Counters,
    /// No path is shorter than this, if the search keeps its promise.
    pub proved: u32,
    pub started: Instant,
    pub max_nodes: u64,
    /// Successors that other meters counted before this one started.
    earlier: u64,
    next_check: u64,
    time: Option<Duration>,
    resources: &'a Resources,
    room: usize,
    leases: Vec<Lease>,
}

impl<'a> Meter<'a> {
    pub fn new(max_nodes: u64, time: Option<Duration>, resources: &'a Resources) -> Self {
        let (counters, started, leases) = (Counters::default(), Instant::now(), Vec::new());
        let next_check = max_nodes.min(CLOCK_INTERVAL);
        Self {
            counters,
            proved: 0,
            started,
            max_nodes,
            earlier: 0,
            next_check,
            time,
            resources,
            room: 0,
            leases,
        }
    }

    /// A meter for part of this search, on another thread, after `earlier` successors in all.
    pub fn share(&self, earlier: u64) -> Self {
        let fresh = Self::new(self.max_nodes.saturating_sub(earlier), self.time, self.resources);
        Self { proved: self.proved, started: self.started, earlier, next_check: 0, ..fresh }
    }

    /// A meter for work that only the user's cancelling ends.
    pub fn unlimited(&self) -> Self {
        Self { max_nodes: u64::MAX, time: None, ..self.share(self.counters.generated) }
    }

    /// What a search comes back with. If it met a limit, no path is shorter than `lower_bound`.
    pub fn outcome(
        &self,
        found: Result<Moves, Halt>,
        lower_bound: impl FnOnce(Limit) -> u32,
    ) -> Result<Outcome, Error> {
        let answer = match found {
            Ok(path) => Answer::Found(path),
            Err(Halt::Limit(limit)) => {
                Answer::Limit(Stop { limit, lower_bound: lower_bound(limit) })
            }
            Err(Halt::Failed(cause)) => return Err(*cause),
        };
        Ok(Outcome { answer, counters: Some(self.counters), time: self.started.elapsed() })
    }

    /// Counts an expansion, unless it would pass a limit.
    #[inline]
    pub fn expand(&mut self, successors: usize) -> Result<(), Halt> {
        let generated = self.counters.generated + successors as u64;
        if generated > self.next_check {
            self.check(generated)?;
        }
        self.counters.generated = generated;
        self.counters.expanded += 1;
        Ok(())
    }

    #[cold]
    fn check(&mut self, generated: u64) -> Result<(), Halt> {
        if generated > self.max_nodes {
            return Err(Halt::Limit(Limit::Nodes));
        }
        let elapsed = self.started.elapsed();
        if self.time.is_some_and(|time| elapsed >= time) {
            return Err(Halt::Limit(Limit::Time));
        }
        self.next_check = self.max_nodes.min(generated + CLOCK_INTERVAL);
        // Short searches come in batches, whose own progress says more.
        if elapsed >= Duration::from_millis(200) {
            let task = match self.proved {
                0 => "searching; nodes".to_owned(),
                bound => format!("searching at bound {bound}; nodes"),
            };
            self.resources.report(&task, self.earlier + generated, None)?;
        }
        Ok(())
    }

    #[inline]
    pub fn note_open(&mut self, open: usize) {
        self.counters.max_open = self.counters.max_open.max(open as u64);
    }

    /// Makes sure of memory for one more expansion, when `states` are held at `bytes` each.
    /// The room doubles, as that of the search's collections does.
    #[inline]
    pub fn hold(&mut self, states: usize, bytes: usize) -> Result<(), Halt> {
        while states + 4 > self.room {
            let more = self.room.max(64);
            let lease = self.resources.reserve((more * bytes) as u64);
            // Searches number their states with 32 bits.
            let lease = lease.filter(|_| self.room < 1 << 30).ok_or(Halt::Limit(Limit::Memory))?;
            self.leases.extend(lease);
            self.room += more;
        }
        Ok(())
    }
}

/// The peak bytes for each entry of a hash table: half empty, and beside the one it outgrew.
pub(super) const fn hashed<T>() -> usize {
    3 * (size_of::<T>() + 1)
}
