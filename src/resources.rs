//! What work may use: a memory budget, a progress callback, threads, and files that are replaced safely.

use std::{
    fmt,
    ops::{ControlFlow, Range},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use rayon::prelude::*;

use crate::platform::{free_memory, threads};

use crate::{Error, Result, error::invalid};

/// Asking the system what is free takes longer than work of this size does.
const SMALL_ALLOCATION: u128 = 4 << 20;

type Callback = dyn Fn(Progress<'_>) -> ControlFlow<()> + Send + Sync;

/// The memory that work may take, and who hears of its progress.
///
/// Clones share one budget. Threads come from the current `rayon` pool.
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
    max_memory: Option<u64>,
    held: Arc<AtomicU64>,
    /// The part of `held` that searches have reserved.
    reserved: Arc<AtomicU64>,
    callback: Option<Arc<Callback>>,
}

/// How far a piece of work has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The work, in words for a person.
    pub task: &'a str,
    /// Units finished.
    pub done: u64,
    /// Units in all, where that is known.
    pub total: Option<u64>,
    /// Whether `task` is rather something to say once, such as that a checkpoint was found.
    pub is_news: bool,
}

impl Resources {
    /// All free memory, within a container's limit, and no progress reports.
    pub fn new() -> Self {
        Self::default()
    }

    /// Caps the bytes that tables and searches hold at one time.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = Some(bytes);
        self
    }

    /// Reads `4GiB`, `4G` (the same), `4GB` (powers of ten) or a bare count of bytes.
    pub fn parse_bytes(text: &str) -> Result<u64> {
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let unit = unit.to_ascii_lowercase();
        let power = unit.chars().next().and_then(|prefix| "kmgt".find(prefix));
        let scale = match (power, &unit[power.map_or(0, |_| 1)..]) {
            (None, "" | "b") => Some(1),
            (Some(power), "" | "i" | "ib") => Some(1024u64.pow(power as u32 + 1)),
            (Some(power), "b") => Some(1000u64.pow(power as u32 + 1)),
            _ => None,
        };
        match (number.trim().parse::<f64>(), scale) {
            (Ok(number), Some(scale)) if number > 0.0 => Ok((number * scale as f64) as u64),
            _ => Err(invalid!("write a size such as 512MiB or 4GiB")),
        }
    }

    /// Calls `callback` now and then, from any thread. `Break` ends the work with
    /// [`Error::Cancelled`].
    #[must_use]
    pub fn on_progress(
        mut self,
        callback: impl Fn(Progress<'_>) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.callback = Some(Arc::new(callback));
        self
    }

    pub(crate) fn report(&self, task: &str, done: u64, total: Option<u64>) -> Result<()> {
        let progress = Progress { task, done, total, is_news: false };
        match self.callback.as_ref().map(|callback| callback(progress)) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    /// Gives news, whose answer is left for the next report.
    pub(crate) fn tell(&self, task: &str) {
        let news = Progress { task, done: 0, total: None, is_news: true };
        self.callback.iter().for_each(|callback| _ = callback(news));
    }

    /// Does some of a task's `total` pieces on all threads, with progress, and gives `keep` their
    /// results in order while the next are made. The error, if any, is that of the earliest to fail.
    pub(crate) fn in_order<T: Send, E: From<Error> + Send>(
        &self,
        task: &str,
        pieces: Range<u64>,
        total: u64,
        work: impl Fn(u64) -> Result<T, E> + Sync,
        mut keep: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (wave, mut ready) = (8 * threads()?, Vec::<Result<T, E>>::new());
        // From inside the pool, a wave starts without putting one thread to sleep and waking another.
        rayon::scope(|_| {
            for first in pieces.clone().step_by(wave).chain([pieces.end]) {
                self.report(task, first, Some(total))?;
                let next = (first..pieces.end.min(first + wave as u64)).into_par_iter();
                let (kept, made) = rayon::join(
                    || ready.drain(..).try_for_each(|result| keep(result?)),
                    || next.map(&work).collect(),
                );
                ready = kept.map(|()| made)?;
            }
            Ok(())
        })
    }

    /// Whether `needed` more bytes fit both the budget and the machine.
    pub(crate) fn fits(&self, needed: u128) -> bool {
        needed <= self.available(needed).into()
    }

    pub(crate) fn cap(&self) -> Option<u64> {
        self.max_memory
    }

    /// The bytes that fit.
    pub(crate) fn room(&self) -> u64 {
        self.available(u128::MAX).min(u64::MAX / 2)
    }

    /// Refuses `work` unless it [`fits`](Self::fits).
    pub(crate) fn check(&self, work: &str, needed: u128) -> Result<()> {
        if self.fits(needed) { Ok(()) } else { Err(self.shortage(work, needed)) }
    }

    /// Leases `needed` bytes, or refuses `work`.
    pub(crate) fn take(&self, work: &str, needed: u128) -> Result<Lease> {
        self.check(work, needed).map(|()| self.lease(needed as u64))
    }

    /// Grows `lease` to `needed` bytes, or refuses `work`. The collection that it stands for may
    /// move to twice its room at any time, so the machine must have all of it free.
    pub(crate) fn grow(&self, lease: &mut Option<Lease>, work: &str, needed: u128) -> Result<()> {
        if lease.as_ref().is_none_or(|lease| needed > lease.bytes.into()) {
            *lease = None;
            *lease = Some(self.take(work, needed + needed / 8)?);
        }
        Ok(())
    }

    pub(crate) fn shortage(&self, work: &str, needed: u128) -> Error {
        Error::Memory {
            work: work.to_owned(),
            needed,
            available: self.available(needed),
            refusal: None,
        }
    }

    fn available(&self, needed: u128) -> u64 {
        let budget = self.max_memory.unwrap_or(u64::MAX).saturating_sub(self.held());
        let free = if needed > SMALL_ALLOCATION { free_memory::bytes() } else { None };
        budget.min(free.unwrap_or(u64::MAX))
    }

    /// Leases `bytes` for a search, if they fit. Searches grow side by side into memory that they
    /// have not yet touched, so all that they have reserved must still be free.
    pub(crate) fn reserve(&self, bytes: u64) -> Option<[Lease; 2]> {
        let leases = [self.lease(bytes), Lease::new(&self.reserved, bytes)];
        let free = if u128::from(bytes) > SMALL_ALLOCATION { free_memory::bytes() } else { None };
        let fits = self.max_memory.is_none_or(|most| self.held() <= most)
            && free.is_none_or(|free| self.reserved.load(Relaxed) <= free);
        fits.then_some(leases)
    }

    pub(crate) fn held(&self) -> u64 {
        self.held.load(Relaxed)
    }

    /// Counts `bytes` against the budget until the lease is dropped.
    pub(crate) fn lease(&self, bytes: u64) -> Lease {
        Lease::new(&self.held, bytes)
    }
}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resources").field("max_memory", &self.max_memory).finish_non_exhaustive()
    }
}

/// A share of the memory budget.
#[derive(Debug)]
pub(crate) struct Lease {
    held: Arc<AtomicU64>,
    bytes: u64,
}

impl Lease {
    fn new(held: &Arc<AtomicU64>, bytes: u64) -> Self {
        held.fetch_add(bytes, Relaxed);
        Self { held: Arc::clone(held), bytes }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.held.fetch_sub(self.bytes, Relaxed);
    }
}
