//! Asks the processor to load memory into its cache before the program reads it.
#![allow(unsafe_code)]

/// The size of a cache line, in bytes.
const CACHE_LINE: usize = 64;

/// Starts to load `items` into the cache, and returns without waiting for them.
///
/// This is only a hint. On processors other than x86-64 and aarch64 it does nothing.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T]) {
    let items_per_line = CACHE_LINE.div_ceil(size_of::<T>());
    items.iter().step_by(items_per_line).for_each(prefetch_line);
}

/// Starts to load one cache line into the second-level cache. It is the line that holds the first
/// byte of `item`.
#[inline(always)]
fn prefetch_line<T>(item: &T) {
    let address = std::ptr::from_ref(item);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has the instruction, and it changes nothing that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every aarch64 has the instruction, and it changes nothing that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl2keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    // On other processors, this line avoids a warning about an unused variable.
    let _ = address;
}
