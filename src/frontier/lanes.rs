//! Vectors of words, and the choice among them at run time.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

/// Some words side by side, each treated alike.
pub(super) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const WORDS: usize;

    fn splat(word: u64) -> Self;
    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);

    /// Loads a group of six words into each lane: vector `i` has word `i` of every group.
    fn load_sixes(words: &[u64]) -> [Self; 6];

    /// Puts the words of [`load_sixes`](Self::load_sixes) back in the order that memory has.
    fn interleave_sixes(words: [Self; 6]) -> [Self; 6];

    /// Moves those of four words that are neither 0 nor `full` to the front of `mixed`, which has
    /// room for four. Gives their mark: a low bit for each mixed word, a high one for each full.
    #[inline(always)]
    fn pack_four(words: &[u64; 4], full: u64, mixed: &mut [u64]) -> u8 {
        let (mut mark, mut len) = (0, 0);
        for (i, &word) in words.iter().enumerate() {
            let is_mixed = word != 0 && word != full;
            mixed[len] = word;
            len += usize::from(is_mixed);
            mark |= (u8::from(is_mixed) | u8::from(word == full) << 4) << i;
        }
        mark
    }

    /// Undoes [`pack_four`](Self::pack_four). With `MERGE` it ORs into `words`.
    #[inline(always)]
    fn unpack_four<const MERGE: bool>(mixed: &[u64], mark: u8, full: u64, words: &mut [u64; 4]) {
        let mut len = 0;
        for (i, word) in words.iter_mut().enumerate() {
            let [is_mixed, is_full] = [i, i + 4].map(|bit| u64::from(mark >> bit & 1));
            let next = mixed.get(len).copied().unwrap_or(0);
            *word = (next * is_mixed) | (full * is_full) | if MERGE { *word } else { 0 };
            len += is_mixed as usize;
        }
    }
}

/// The portable vector, which a compiler may widen by itself.
impl Lanes for u64 {
    const WORDS: usize = 1;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }

    #[inline(always)]
    fn load_sixes(words: &[u64]) -> [Self; 6] {
        std::array::from_fn(|i| words[i])
    }

    #[inline(always)]
    fn interleave_sixes(words: [Self; 6]) -> [Self; 6] {
        words
    }
}

/// Work that can be done with any vector. `run` must be `#[inline(always)]`, so that it is
/// compiled with the instructions of its caller.
pub(super) trait Work {
    type Output;

    fn run<V: Lanes>(self) -> Self::Output;
}

/// Instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Detected),
}

impl InstructionSet {
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(detected) = super::avx2::Detected::new() {
            return Self::Avx2(detected);
        }
        Self::Portable
    }

    pub(super) fn run<W: Work>(self, work: W) -> W::Output {
        match self {
            Self::Portable => work.run::<u64>(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) => detected.run(work),
        }
    }
}
