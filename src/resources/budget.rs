//! The memory budget: decides whether more memory fits, and counts the memory in use.
//!
//! Memory fits if it is within the caller's limit and the machine has that much free. Code that
//! holds much memory also holds a [`Lease`] for it. A lease allocates nothing: it only counts
//! bytes against the budget until it is dropped.
//!
//! Wherever a function here takes `work`, that text says in the error what the memory was for.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::Resources;
use crate::{Error, Result, platform::free_memory};

/// For up to this many bytes, the system is not asked how much memory is free. Asking would take
/// longer than work of this size does.
const SMALL_ALLOCATION: u128 = 4 << 20;

impl Resources {
    /// Returns the caller's limit in bytes, if there is one.
    pub(crate) fn memory_limit(&self) -> Option<u64> {
        self.max_memory
    }

    /// Returns the bytes that all leases hold now.
    pub(crate) fn held(&self) -> u64 {
        self.held.load(Relaxed)
    }

    /// Returns how many more bytes fit. The result is at most half of `u64::MAX`, so that callers
    /// can add to it.
    pub(crate) fn available_memory(&self) -> u64 {
        self.available_for(u128::MAX).min(u64::MAX / 2)
    }

    /// Returns whether `needed` more bytes fit both the caller's limit and the machine.
    pub(crate) fn fits(&self, needed: u128) -> bool {
        needed <= self.available_for(needed).into()
    }

    /// Fails with [`Error::Memory`] unless `needed` more bytes fit.
    pub(crate) fn check(&self, work: &str, needed: u128) -> Result<()> {
        if self.fits(needed) { Ok(()) } else { Err(self.memory_error(work, needed)) }
    }

    /// Returns the error which says that `needed` bytes do not fit.
    pub(crate) fn memory_error(&self, work: &str, needed: u128) -> Error {
        Error::Memory {
            work: work.to_owned(),
            needed,
            available: self.available_for(needed),
            refusal: None,
        }
    }

    /// Counts `bytes` against the budget until the lease is dropped. It does not check that they
    /// fit.
    pub(crate) fn lease(&self, bytes: u64) -> Lease {
        Lease::new(&self.held, bytes)
    }

    /// Leases `needed` bytes, or fails with [`Error::Memory`] if they do not fit.
    pub(crate) fn try_lease(&self, work: &str, needed: u128) -> Result<Lease> {
        self.check(work, needed)?;
        Ok(self.lease(needed as u64))
    }

    /// Makes `lease` cover at least `needed` bytes for a growing collection. If they do not fit, it
    /// fails with [`Error::Memory`] and leaves no lease.
    ///
    /// The collection may move to an allocation of twice its size at any time. So the machine must
    /// have the whole amount free, and not only the increase.
    pub(crate) fn grow_lease(
        &self,
        lease: &mut Option<Lease>,
        work: &str,
        needed: u128,
    ) -> Result<()> {
        let is_enough = lease.as_ref().is_some_and(|lease| needed <= lease.bytes.into());
        if !is_enough {
            // The old lease ends first, so that its bytes are not counted twice.
            *lease = None;
            // An eighth more than is needed saves checking again after every small step.
            *lease = Some(self.try_lease(work, needed + needed / 8)?);
        }
        Ok(())
    }

    /// Reserves `bytes` for a search, or returns `None` if they do not fit. The two leases count
    /// the bytes as held and as reserved.
    ///
    /// Several searches grow at once into memory that they have not yet touched, which the system
    /// still reports as free. So the sum of all their reservations must fit in the free memory.
    pub(crate) fn reserve(&self, bytes: u64) -> Option<[Lease; 2]> {
        let leases = [self.lease(bytes), Lease::new(&self.reserved, bytes)];
        let free = free_memory_for(bytes.into());
        let fits = self.max_memory.is_none_or(|limit| self.held() <= limit)
            && free.is_none_or(|free| self.reserved.load(Relaxed) <= free);
        fits.then_some(leases)
    }

    /// Returns the bytes that are available to a request for `needed` bytes.
    fn available_for(&self, needed: u128) -> u64 {
        let within_limit = self.max_memory.unwrap_or(u64::MAX).saturating_sub(self.held());
        within_limit.min(free_memory_for(needed).unwrap_or(u64::MAX))
    }
}

/// Returns the machine's free memory, or `None` if it is unknown or `needed` is too small to ask.
fn free_memory_for(needed: u128) -> Option<u64> {
    if needed > SMALL_ALLOCATION { free_memory::bytes() } else { None }
}

/// A number of bytes that count against the memory budget until this value is dropped.
#[derive(Debug)]
pub(crate) struct Lease {
    /// The shared total to which `bytes` was added.
    total: Arc<AtomicU64>,
    bytes: u64,
}

impl Lease {
    fn new(total: &Arc<AtomicU64>, bytes: u64) -> Self {
        total.fetch_add(bytes, Relaxed);
        Self { total: Arc::clone(total), bytes }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.total.fetch_sub(self.bytes, Relaxed);
    }
}
