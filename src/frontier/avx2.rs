//! Four words at a time, on x86-64 processors with AVX2.
//!
//! [`Vector`] is private, and only [`Detected::run`] hands it to other code. So none of its
//! methods can run on a processor that lacks the instructions.
#![allow(unsafe_code)]

use std::{
    arch::x86_64::{
        __m256i, _mm_cvtsi32_si128, _mm256_and_si256, _mm256_castsi256_pd, _mm256_cmpeq_epi64,
        _mm256_movemask_pd, _mm256_or_si256, _mm256_permute2x128_si256,
        _mm256_permutevar8x32_epi32, _mm256_sll_epi64, _mm256_srl_epi64, _mm256_unpackhi_epi64,
        _mm256_unpacklo_epi64, _mm256_xor_si256,
    },
    ops::{BitAnd, BitOr, BitXor, Shl, Shr},
};

use super::lanes::{Lanes, Work};

/// Proof that the processor has AVX2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Detected(());

impl Detected {
    pub fn new() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Self(()))
    }

    #[expect(clippy::unused_self, reason = "having one is the precondition")]
    pub(super) fn run<W: Work>(self, work: W) -> W::Output {
        #[target_feature(enable = "avx2,popcnt")]
        fn enabled<W: Work>(work: W) -> W::Output {
            work.run::<Vector>()
        }
        // SAFETY: `self` exists only if both features were detected.
        unsafe { enabled(work) }
    }
}

#[derive(Clone, Copy)]
struct Vector(__m256i);

/// Calls an intrinsic that works on registers alone.
macro_rules! avx2 {
    ($call:expr) => {
        // SAFETY: a `Vector` exists only under `Detected::run`, and the call touches no memory.
        Vector(unsafe { $call })
    };
}

macro_rules! operator {
    ($trait:ident<$right:ty>::$method:ident, |$a:ident, $b:ident| $call:expr) => {
        impl $trait<$right> for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $right) -> Self {
                let $a = self;
                avx2!($call)
            }
        }
    };
}

operator!(BitAnd<Vector>::bitand, |a, b| _mm256_and_si256(a.0, b.0));
operator!(BitOr<Vector>::bitor, |a, b| _mm256_or_si256(a.0, b.0));
operator!(BitXor<Vector>::bitxor, |a, b| _mm256_xor_si256(a.0, b.0));
operator!(Shl<u32>::shl, |a, bits| _mm256_sll_epi64(a.0, _mm_cvtsi32_si128(bits.cast_signed())));
operator!(Shr<u32>::shr, |a, bits| _mm256_srl_epi64(a.0, _mm_cvtsi32_si128(bits.cast_signed())));

impl Vector {
    /// A bit for each word that equals `word`.
    #[inline(always)]
    fn equal(self, word: u64) -> u8 {
        // SAFETY: as for `avx2!`.
        unsafe {
            _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0, Self::splat(word).0)))
                as u8
        }
    }

    #[inline(always)]
    fn permute(self, halves: &[u64; 4]) -> Self {
        avx2!(_mm256_permutevar8x32_epi32(self.0, Self::load(halves).0))
    }

    /// `[a0 b0 a2 b2]` and `[a1 b1 a3 b3]`.
    #[inline(always)]
    fn zip(a: Self, b: Self) -> [Self; 2] {
        [avx2!(_mm256_unpacklo_epi64(a.0, b.0)), avx2!(_mm256_unpackhi_epi64(a.0, b.0))]
    }

    /// `[a0 a1 b0 b1]` and `[a2 a3 b2 b3]`.
    #[inline(always)]
    fn zip_halves(a: Self, b: Self) -> [Self; 2] {
        let low = avx2!(_mm256_permute2x128_si256::<0x20>(a.0, b.0));
        [low, avx2!(_mm256_permute2x128_si256::<0x31>(a.0, b.0))]
    }
}

/// For each set of four words: the half-words that gather them at the front, those that spread
/// them out again, and a mask of them.
static SETS: [[[u64; 4]; 3]; 16] = {
    let (mut sets, mut set) = ([[[0; 4]; 3]; 16], 0);
    while set < 16 {
        let (mut word, mut front) = (0, 0);
        while word < 4 {
            if set >> word & 1 == 1 {
                sets[set][0][front] = (2 * word as u64 + 1) << 32 | (2 * word as u64);
                sets[set][1][word] = (2 * front as u64 + 1) << 32 | (2 * front as u64);
                sets[set][2][word] = u64::MAX;
                front += 1;
            }
            word += 1;
        }
        set += 1;
    }
    sets
};

impl Lanes for Vector {
    const WORDS: usize = 4;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(bytemuck::cast([word; 4]))
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..4])))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..4].copy_from_slice(&bytemuck::cast::<_, [u64; 4]>(self.0));
    }

    /// With groups A to D, `ac0` is `[A0 A1 C0 C1]` and `bd0` is `[B0 B1 D0 D1]`.
    #[inline(always)]
    fn load_sixes(words: &[u64]) -> [Self; 6] {
        let [ac0, ac2] = Self::zip_halves(Self::load(words), Self::load(&words[12..]));
        let [ac4, bd0] = Self::zip_halves(Self::load(&words[4..]), Self::load(&words[16..]));
        let [bd2, bd4] = Self::zip_halves(Self::load(&words[8..]), Self::load(&words[20..]));
        let ([w0, w1], [w2, w3]) = (Self::zip(ac0, bd0), Self::zip(ac2, bd2));
        let [w4, w5] = Self::zip(ac4, bd4);
        [w0, w1, w2, w3, w4, w5]
    }

    #[inline(always)]
    fn interleave_sixes([w0, w1, w2, w3, w4, w5]: [Self; 6]) -> [Self; 6] {
        let ([ac0, bd0], [ac2, bd2]) = (Self::zip(w0, w1), Self::zip(w2, w3));
        let [ac4, bd4] = Self::zip(w4, w5);
        let ([v0, v3], [v1, v4]) = (Self::zip_halves(ac0, ac2), Self::zip_halves(ac4, bd0));
        let [v2, v5] = Self::zip_halves(bd2, bd4);
        [v0, v1, v2, v3, v4, v5]
    }

    #[inline(always)]
    fn pack_four(words: &[u64; 4], full: u64, mixed: &mut [u64]) -> u8 {
        let words = Self::load(words);
        let (are_empty, are_full) = (words.equal(0), words.equal(full));
        let are_mixed = !(are_empty | are_full) & 15;
        words.permute(&SETS[usize::from(are_mixed)][0]).store(mixed);
        are_full << 4 | are_mixed
    }

    #[inline(always)]
    fn unpack_four<const MERGE: bool>(mixed: &[u64], mark: u8, full: u64, words: &mut [u64; 4]) {
        let ([_, spread, are_mixed], [.., are_full]) =
            (&SETS[usize::from(mark & 15)], &SETS[usize::from(mark >> 4)]);
        let new = Self::load(mixed).permute(spread) & Self::load(are_mixed)
            | Self::splat(full) & Self::load(are_full);
        if MERGE { new | Self::load(words) } else { new }.store(words);
    }
}
