//! Vectors of words, and the choice among them at run time.

use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr};

use fearless_simd::{Level, prelude::*};

/// A way to treat some words side by side, each alike. Having one proves that the processor can.
pub(crate) trait Lanes: Copy {
    type Words: Copy
        + Add<Output = Self::Words>
        + BitAnd<Output = Self::Words>
        + BitOr<Output = Self::Words>
        + BitXor<Output = Self::Words>
        + Shl<u32, Output = Self::Words>
        + Shr<u32, Output = Self::Words>;

    const LEN: usize;

    fn splat(self, word: u64) -> Self::Words;
    fn load(self, words: &[u64]) -> Self::Words;
    fn store(vector: Self::Words, words: &mut [u64]);
    fn count_ones(vector: Self::Words) -> Self::Words;
    fn sum(vector: Self::Words) -> u64;

    /// `[a0 b0 a1 b1 ...]`, and back.
    fn interleave(a: Self::Words, b: Self::Words) -> (Self::Words, Self::Words);
    fn deinterleave(a: Self::Words, b: Self::Words) -> (Self::Words, Self::Words);

    /// Moves the words that are neither 0 nor `full` to the front. Gives a bit for each of those,
    /// and one for each that is full.
    fn compress(self, vector: Self::Words, full: u64) -> (Self::Words, [u8; 2]);
    /// Undoes that. Bits beyond the vector's do not count.
    fn expand(self, vector: Self::Words, marks: [u8; 2], full: u64) -> Self::Words;

    /// Adds `amount` to the byte of each bit that is set.
    fn add_where(self, bytes: &mut [u8; 64], bits: u64, amount: u8);
}

/// One word at a time, which a compiler may widen by itself.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Lanes for Portable {
    type Words = u64;

    const LEN: usize = 1;

    #[inline(always)]
    fn splat(self, word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> u64 {
        words[0]
    }

    #[inline(always)]
    fn store(word: u64, words: &mut [u64]) {
        words[0] = word;
    }

    #[inline(always)]
    fn count_ones(word: u64) -> u64 {
        word.count_ones().into()
    }

    #[inline(always)]
    fn sum(word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn interleave(a: u64, b: u64) -> (u64, u64) {
        (a, b)
    }

    #[inline(always)]
    fn deinterleave(a: u64, b: u64) -> (u64, u64) {
        (a, b)
    }

    #[inline(always)]
    fn compress(self, word: u64, full: u64) -> (u64, [u8; 2]) {
        (word, [word != 0 && word != full, word == full].map(u8::from))
    }

    #[inline(always)]
    fn expand(self, word: u64, [is_mixed, is_full]: [u8; 2], full: u64) -> u64 {
        (word * u64::from(is_mixed & 1)) | (full * u64::from(is_full & 1))
    }

    #[inline(always)]
    fn add_where(self, bytes: &mut [u8; 64], bits: u64, amount: u8) {
        for (eight, bits) in bytes.as_chunks_mut().0.iter_mut().zip(bits.to_le_bytes()) {
            let own_bits = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            let ones = (own_bits + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101;
            *eight = (u64::from_le_bytes(*eight) + ones * u64::from(amount)).to_le_bytes();
        }
    }
}

/// The widest vector of an instruction set.
#[derive(Clone, Copy)]
struct Wide<S>(S);

impl<S: Simd> Lanes for Wide<S> {
    type Words = S::u64s;

    const LEN: usize = S::u64s::LEN;

    #[inline(always)]
    fn splat(self, word: u64) -> S::u64s {
        S::u64s::splat(self.0, word)
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> S::u64s {
        S::u64s::from_slice(self.0, &words[..Self::LEN])
    }

    #[inline(always)]
    fn store(vector: S::u64s, words: &mut [u64]) {
        vector.store_slice(&mut words[..Self::LEN]);
    }

    #[inline(always)]
    fn count_ones(vector: S::u64s) -> S::u64s {
        vector.count_ones()
    }

    #[inline(always)]
    fn sum(vector: S::u64s) -> u64 {
        vector.reduce_sum()
    }

    #[inline(always)]
    fn interleave(a: S::u64s, b: S::u64s) -> (S::u64s, S::u64s) {
        a.interleave(b)
    }

    #[inline(always)]
    fn deinterleave(a: S::u64s, b: S::u64s) -> (S::u64s, S::u64s) {
        a.deinterleave(b)
    }

    #[inline(always)]
    fn compress(self, vector: S::u64s, full: u64) -> (S::u64s, [u8; 2]) {
        let are_full = vector.simd_eq(self.splat(full));
        let are_mixed = !(are_full | vector.simd_eq(self.splat(0)));
        (vector.compress(are_mixed), [are_mixed.to_bitmask() as u8, are_full.to_bitmask() as u8])
    }

    #[inline(always)]
    fn expand(self, vector: S::u64s, [mixed, full_bits]: [u8; 2], full: u64) -> S::u64s {
        let spread = vector.expand(S::mask64s::from_bitmask(self.0, mixed.into()));
        S::mask64s::from_bitmask(self.0, full_bits.into()).select(self.splat(full), spread)
    }

    #[inline(always)]
    fn add_where(self, bytes: &mut [u8; 64], bits: u64, amount: u8) {
        for (part, bytes) in bytes.chunks_exact_mut(S::u8s::LEN).enumerate() {
            let are_set = S::mask8s::from_bitmask(self.0, bits >> (part * S::u8s::LEN));
            let added = are_set.select(S::u8s::splat(self.0, amount), S::u8s::splat(self.0, 0));
            (S::u8s::from_slice(self.0, bytes) + added).store_slice(bytes);
        }
    }
}

/// Work that can be done with any vector. `run` must be `#[inline(always)]`, so that it is
/// compiled with the instructions of its caller.
pub(crate) trait Work {
    type Output;

    fn run(self, lanes: impl Lanes) -> Self::Output;
}

/// Instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
    Portable,
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
}

impl InstructionSet {
    /// Each of them, the widest last.
    pub fn all() -> impl Iterator<Item = Self> {
        let level = Level::new();
        let wide = [
            #[cfg(target_arch = "aarch64")]
            level.as_neon().map(Self::Neon),
            #[cfg(target_arch = "x86_64")]
            level.as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            level.as_avx512().map(Self::Avx512),
        ];
        [Some(Self::Portable)].into_iter().chain(wide).flatten()
    }

    pub fn best() -> Self {
        Self::all().last().unwrap_or(Self::Portable)
    }

    pub fn run<W: Work>(self, work: W) -> W::Output {
        fn widely<W: Work>(simd: impl Simd, work: W) -> W::Output {
            simd.vectorize(
                #[inline(always)]
                || work.run(Wide(simd)),
            )
        }
        match self {
            Self::Portable => work.run(Portable),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => widely(simd, work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => widely(simd, work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => widely(simd, work),
        }
    }
}
