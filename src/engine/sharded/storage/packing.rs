//! This file compresses (**packs**) and decompresses (**unpacks**) one block of the search's bit
//! arrays.
//!
//! A **block** is an array of up to 336 64-bit words. Each word uses 60 bits, one for each of 60
//! states. A word is **empty** if none of those bits is set, **full** if all are set, and **mixed**
//! otherwise. Most words are empty or full, so a packed block stores only the mixed words.
//!
//! A packed block begins with **marks**: two bits for each word, which say whether the word is
//! mixed and whether it is full. The mixed words follow the marks.
//!
//! ```text
//! words   0  ff  a  0  b  c  ff  ff      ff is a full word; a, b and c are mixed words
//! mixed   .  .   x  .  x  x  .   .       the marks: two bytes for each group of eight words
//! full    .  x   .  .  .  .  x   x
//! packed  marks  a  b  c
//! ```

use crate::engine::{Layout, lanes::Lanes};

/// The number of words that one [`Mark`] describes.
const GROUP_WORDS: usize = 8;
/// The number of 64-bit words that a block's marks take. Each word of the block needs two bits, so
/// one word of marks describes 32 words.
const MARK_WORDS: usize = Layout::BLOCK_WORDS.div_ceil(32);
/// The number of extra words that must follow a packed block. The code reads and writes whole SIMD
/// vectors, so it can touch words after the block's end.
pub(crate) const PADDING_WORDS: usize = 8;
/// The largest number of words that one packed block can take, including its padding.
pub(crate) const MAX_WORDS: usize = MARK_WORDS + Layout::BLOCK_WORDS + PADDING_WORDS;
/// The largest number of bytes that one stored block can take, including its index entry.
pub(crate) const MAX_BYTES: usize = size_of::<u64>() * MAX_WORDS;

/// The marks of a group of eight words. The first byte has a bit set for each mixed word, and the
/// second byte has a bit set for each full word.
type Mark = [u8; 2];

/// Packs `block` into the front of `packed`, which must have room for [`MAX_WORDS`] words. Returns
/// the number of words used. `full_word` is the value of a full word.
#[inline(always)]
pub(crate) fn pack<V: Lanes>(lanes: V, block: &[u64], full_word: u64, packed: &mut [u64]) -> usize {
    let (marks, mixed_words) = packed[..MAX_WORDS].split_at_mut(MARK_WORDS);
    let marks: &mut [Mark] = bytemuck::cast_slice_mut(marks);
    let (whole_groups, rest) = block.as_chunks::<GROUP_WORDS>();
    let last_group = [padded_group(rest)];
    let groups = whole_groups.iter().chain(&last_group[..usize::from(!rest.is_empty())]);
    marks[whole_groups.len()..].fill([0; 2]);
    let mut mixed_count = 0;
    for (group, mark) in groups.zip(marks) {
        *mark = [0; 2];
        for vector in 0..GROUP_WORDS / V::LEN {
            let offset = vector * V::LEN;
            let (words, [mixed_bits, full_bits]) =
                lanes.compress(lanes.load(&group[offset..]), full_word);
            V::store(words, &mut mixed_words[mixed_count..]);
            mixed_count += mixed_bits.count_ones() as usize;
            *mark = [mark[0] | mixed_bits << offset, mark[1] | full_bits << offset];
        }
    }
    MARK_WORDS + mixed_count
}

/// Unpacks the block at the front of `packed` into `block`. If `MERGE` is true, the result is
/// merged by OR into `block`. Otherwise the result overwrites `block`.
#[inline(always)]
pub(crate) fn unpack<V: Lanes, const MERGE: bool>(
    lanes: V,
    packed: &[u64],
    full_word: u64,
    block: &mut [u64],
) {
    let (marks, mut mixed_words) = packed.split_at(MARK_WORDS);
    let marks: &[Mark] = bytemuck::cast_slice(marks);
    let (whole_groups, rest) = block.as_chunks_mut::<GROUP_WORDS>();
    let mut last_group = [padded_group(rest)];
    let groups = whole_groups.iter_mut().chain(&mut last_group[..usize::from(!rest.is_empty())]);
    for (group, mark) in groups.zip(marks) {
        for vector in 0..GROUP_WORDS / V::LEN {
            let offset = vector * V::LEN;
            let vector_bits = u8::MAX >> (GROUP_WORDS - V::LEN);
            let mixed_bits = mark[0] >> offset & vector_bits;
            let full_bits = mark[1] >> offset & vector_bits;
            let mut words =
                lanes.expand(lanes.load(mixed_words), [mixed_bits, full_bits], full_word);
            if MERGE {
                words = words | lanes.load(&group[offset..]);
            }
            V::store(words, &mut group[offset..]);
            mixed_words = &mixed_words[mixed_bits.count_ones() as usize..];
        }
    }
    for (word, unpacked) in rest.iter_mut().zip(last_group[0]) {
        *word = unpacked;
    }
}

/// Takes the last `words` of a block, which are fewer than a group. Appends empty words to make a
/// whole group.
#[inline(always)]
fn padded_group(words: &[u64]) -> [u64; GROUP_WORDS] {
    std::array::from_fn(|i| words.get(i).copied().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{InstructionSet, Work, kernels};

    /// What each word of a block holds before something is unpacked into it.
    const OLD_WORD: u64 = 5;

    /// Packs a block and counts its states. Then unpacks the block, once with `MERGE` and once
    /// without.
    struct RoundTrip<'a> {
        block: &'a [u64],
        full_word: u64,
    }

    #[derive(Debug, PartialEq)]
    struct Outcome {
        packed: Vec<u64>,
        states: u16,
        replaced: Vec<u64>,
        merged: Vec<u64>,
    }

    impl Work for RoundTrip<'_> {
        type Output = Outcome;

        #[inline(always)]
        fn run(self, lanes: impl Lanes) -> Outcome {
            let Self { block, full_word } = self;
            // The buffer starts with arbitrary nonzero words, as it does when a search reuses it.
            let mut packed = vec![7; MAX_WORDS];
            let len = pack(lanes, block, full_word, &mut packed);
            let mut replaced = vec![OLD_WORD; block.len()];
            unpack::<_, false>(lanes, &packed, full_word, &mut replaced);
            let mut merged = vec![OLD_WORD; block.len()];
            unpack::<_, true>(lanes, &packed, full_word, &mut merged);
            packed.truncate(len);
            Outcome { packed, states: kernels::count(lanes, block), replaced, merged }
        }
    }

    /// Returns a random block. About a quarter of its words are empty, and about a quarter are
    /// full.
    fn random_block(layout: Layout, seed: u64) -> Vec<u64> {
        let multiplier = 0x9e37_79b9_7f4a_7c15u64.wrapping_mul(seed);
        let random_word = |position: u64| {
            let bits = multiplier.wrapping_mul(position * position + 1);
            match bits >> 62 {
                0 => 0,
                1 => layout.word_mask(),
                _ => bits & layout.word_mask(),
            }
        };
        (0..layout.block_words as u64).map(random_word).collect()
    }

    /// Calls `check` with blocks of every size.
    fn for_each_block(check: impl Fn(&[u64], u64)) {
        for layout in (3..=8).map(Layout::new) {
            for seed in 1..40 {
                check(&random_block(layout, seed), layout.word_mask());
            }
        }
    }

    #[test]
    fn unpacking_restores_a_block_or_merges_it_into_another() {
        for_each_block(|block, full_word| {
            let outcome = InstructionSet::Portable.run(RoundTrip { block, full_word });
            let merged: Vec<_> = block.iter().map(|word| word | OLD_WORD).collect();
            assert_eq!(outcome.replaced, block);
            assert_eq!(outcome.merged, merged);
        });
    }

    #[test]
    fn every_instruction_set_packs_unpacks_and_counts_with_the_same_results() {
        for_each_block(|block, full_word| {
            let expected = InstructionSet::Portable.run(RoundTrip { block, full_word });
            for instructions in InstructionSet::all() {
                let outcome = instructions.run(RoundTrip { block, full_word });
                assert_eq!(outcome, expected, "{instructions:?}");
            }
        });
    }
}
