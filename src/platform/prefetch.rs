//! A hint to the processor.
#![allow(unsafe_code)]

const CACHE_LINE: usize = 64;

/// Starts to fetch `items` into the cache, and does not wait for them.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T]) {
    items.iter().step_by(CACHE_LINE.div_ceil(size_of::<T>())).for_each(prefetch_line);
}

#[inline(always)]
fn prefetch_line<T>(place: &T) {
    let address = std::ptr::from_ref(place);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has the instruction, and it changes nothing that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: likewise for every aarch64.
    unsafe {
        std::arch::asm!("prfm pldl2keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
