//! Provides a large buffer for tables and for the engine's arrays of bits. Its size is charged to
//! the memory budget.

use super::{Resources, budget::Lease};
use crate::{Result, platform::ZeroedMemory};

/// Memory that starts as all zeros. Its size is charged to the memory budget until it is dropped.
///
/// It can be viewed as bytes or as 64-bit words.
pub(crate) struct Buffer {
    memory: ZeroedMemory,
    _lease: Lease,
}

impl Buffer {
    /// Allocates `bytes` bytes, rounded up to whole 64-bit words. Fails if the system refuses the
    /// memory. `work` describes the purpose of the memory, for the error message.
    ///
    /// This function does not check the budget. The caller must already have checked that all the
    /// memory for its task fits.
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
