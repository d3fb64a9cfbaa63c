//! Zeroed memory for planes and tables, on huge pages where the system has them.

use memmap2::MmapMut;
use rayon::prelude::*;

use super::free_memory;
use crate::resources::{Lease, Resources};
use crate::{Error, Result};

const HUGE_PAGE: usize = 2 << 20;

/// Memory that counts against the budget while it lives.
pub(crate) struct Buffer {
    memory: Memory,
    _lease: Lease,
}

enum Memory {
    Heap(Vec<u64>),
    Mapped(MmapMut),
}

impl Buffer {
    /// At least `bytes` zeros. The caller has already checked that the whole of `work` fits.
    pub fn zeroed(work: &str, bytes: usize, resources: &Resources) -> Result<Self> {
        let bytes = bytes.next_multiple_of(8);
        let memory = if bytes < HUGE_PAGE {
            Memory::Heap(vec![0; bytes / 8])
        } else {
            let mut map = MmapMut::map_anon(bytes).map_err(|cause| Error::Memory {
                work: work.to_owned(),
                needed: bytes as u128,
                available: free_memory::bytes().unwrap_or(0),
                refusal: Some(cause),
            })?;
            // Only advice: small pages give the same results.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            super::threads()?;
            // A page that is read before it is written faults twice.
            map.par_chunks_mut(HUGE_PAGE).for_each(|page| page[0] = std::hint::black_box(0));
            Memory::Mapped(map)
        };
        Ok(Self { memory, _lease: resources.lease(bytes as u64) })
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match &self.memory {
            Memory::Heap(words) => bytemuck::cast_slice(words),
            Memory::Mapped(map) => map,
        }
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        match &mut self.memory {
            Memory::Heap(words) => bytemuck::cast_slice_mut(words),
            Memory::Mapped(map) => map,
        }
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        bytemuck::cast_slice(self.bytes())
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(self.bytes_mut())
    }
}
