//! A large zeroed buffer, for bit planes and tables, that counts against the memory budget.

use super::{Resources, budget::Lease};
use crate::{Result, platform::ZeroedMemory};

/// Memory that starts as all zeros, and counts against the budget until it is dropped.
///
/// It can be viewed as bytes or as 64-bit words.
pub(crate) struct Buffer {
    memory: ZeroedMemory,
    _lease: Lease,
}

impl Buffer {
    /// Allocates `bytes` bytes, rounded up to whole words. Fails if the system refuses them.
    ///
    /// This does not check the budget: the caller has already checked that the whole of `work`
    /// fits.
    pub fn zeroed(work: &str, bytes: usize, resources: &Resources) -> Result<Self> {
        let memory = ZeroedMemory::new(work, bytes)?;
        let lease = resources.lease(memory.bytes().len() as u64);
        Ok(Self { memory, _lease: lease })
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.memory.bytes()
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        self.memory.bytes_mut()
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        bytemuck::cast_slice(self.bytes())
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(self.bytes_mut())
    }
}
