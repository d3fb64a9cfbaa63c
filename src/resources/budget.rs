//! Manages the memory budget. It decides whether more memory may be used, and it counts the memory
//! that is in use.
//!
//! An amount of memory **fits** if it is within the caller's memory limit, and the machine has that
//! much memory free.
//!
//! A [`Lease`] is a record that some bytes are in use. It allocates nothing. It only adds its bytes
//! to the total in use, until it is dropped. Code that holds much memory also holds a lease for
//! that memory.
//!
//! Several functions here have the argument `work`. That text describes the purpose of the memory,
//! for the error message.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::Resources;
use crate::{Error, Result, platform::free_memory};

/// For a request of at most this many bytes, the code does not ask the system how much memory is
/// free. Asking would take longer than the work that needs so little memory.
const SMALL_ALLOCATION: u128 = 4 << 20;

impl Resources {
    /// Returns the memory limit that the caller has set, in bytes, or `None` if there is no limit.
    pub(crate) fn memory_limit(&self) -> Option<u64> {
        self.max_memory
    }

    /// Returns the bytes that all leases hold now.
    pub(crate) fn held(&self) -> u64 {
        self.held.load(Relaxed)
    }

    /// Returns how many more bytes fit. The result is at most half of `u64::MAX`, so that callers
    /// can add to it without overflow.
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
    ///
    /// If the caller has set a limit, both figures include the bytes that are in use already. The
    /// user can then compare them with that limit.
    pub(crate) fn memory_error(&self, work: &str, needed: u128) -> Error {
        let in_use = self.max_memory.map_or(0, |limit| self.held().min(limit));
        Error::Memory {
            work: work.to_owned(),
            needed: needed.saturating_add(in_use.into()),
            available: self.available_for(needed) + in_use,
            refusal: None,
        }
    }

    /// Adds `bytes` to the memory in use, until the returned lease is dropped. It does not check
    /// that the bytes fit.
    pub(crate) fn lease(&self, bytes: u64) -> Lease {
        Lease::new(&self.held, bytes)
    }

    /// Returns a lease for `needed` bytes, or fails with [`Error::Memory`] if they do not fit.
    pub(crate) fn try_lease(&self, work: &str, needed: u128) -> Result<Lease> {
        self.check(work, needed)?;
        Ok(self.lease(needed as u64))
    }

    /// Enlarges the `lease` of a growing collection to at least `needed` bytes. If they do not fit,
    /// it fails with [`Error::Memory`] and sets `lease` to `None`.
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
            // Lease an eighth more than is needed. This avoids a new check after every small
            // increase.
            *lease = Some(self.try_lease(work, needed + needed / 8)?);
        }
        Ok(())
    }

    /// Reserves `bytes` for a search, or returns `None` if they do not fit. The first lease adds
    /// the bytes to the total `held`, and the second lease adds them to the total `reserved`.
    ///
    /// Several searches may be growing at the same time. The system reports their memory as free
    /// until they write to it. So it is not enough that each reservation fits in the free memory:
    /// the sum of all reservations must fit.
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

/// Returns the machine's free memory, or `None` if that is unknown. It also returns `None`, without
/// asking the system, if `needed` is at most [`SMALL_ALLOCATION`].
fn free_memory_for(needed: u128) -> Option<u64> {
    if needed > SMALL_ALLOCATION { free_memory::bytes() } else { None }
}

/// A record that some bytes of the memory budget are in use. Dropping the lease returns the bytes
/// to the budget.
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
