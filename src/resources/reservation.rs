//! Defines [`Reservation`], which charges a growing collection to the memory budget.

use super::{Lease, Resources};
use crate::Result;

/// A part of the memory budget, held for data that grows. Dropping it frees that part.
///
/// Use it to keep your own data and tilebase's data within one limit. It allocates nothing itself.
///
/// ```
/// use tilebase::{Reservation, Resources};
///
/// let resources = Resources::new().max_memory(1 << 20);
/// let mut reservation = Reservation::new(&resources, "keeping the results");
/// assert!(reservation.grow_to(1000).is_ok());
/// assert!(reservation.grow_to(2 << 20).is_err());
/// ```
#[derive(Debug)]
pub struct Reservation {
    resources: Resources,
    work: &'static str,
    lease: Option<Lease>,
}

impl Reservation {
    /// Returns an empty reservation. `work` says what the memory is for, in an error message.
    pub fn new(resources: &Resources, work: &'static str) -> Self {
        Self { resources: resources.clone(), work, lease: None }
    }

    /// Makes the reservation hold at least `bytes`. If they do not fit, it fails with
    /// [`Error::Memory`](crate::Error::Memory), and then holds nothing.
    pub fn grow_to(&mut self, bytes: usize) -> Result<()> {
        self.resources.grow_lease(&mut self.lease, self.work, bytes as u128)
    }
}
