//! A block without its empty and full words, which are most of them.
//!
//! ```text
//! words   0  ff  a  0  b  c  ff  ff      ff stands for all 60 bits
//! mixed   .  .   x  .  x  x  .   .       the marks: two bytes for each eight words
//! full    .  x   .  .  .  .  x   x
//! packed  marks  a  b  c
//! ```

use crate::engine::{Layout, lanes::Lanes};

const MARK_WORDS: usize = Layout::BLOCK_WORDS.div_ceil(32);
/// Whole vectors are read and written, so this many more words must follow a packed block.
pub(crate) const SLACK: usize = 8;
/// The most room that packing a block takes.
pub(crate) const MAX_WORDS: usize = MARK_WORDS + Layout::BLOCK_WORDS + SLACK;

/// Packs `block` into the front of `packed`, and gives the words that this took.
#[inline(always)]
pub(crate) fn pack<V: Lanes>(lanes: V, block: &[u64], full: u64, packed: &mut [u64]) -> usize {
    let (marks, mixed) = packed[..MAX_WORDS].split_at_mut(MARK_WORDS);
    let marks: &mut [[u8; 2]] = bytemuck::cast_slice_mut(marks);
    let ((eights, rest), mut len) = (block.as_chunks::<8>(), 0);
    let last = [std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0))];
    marks[eights.len()..].fill([0; 2]);
    for (eight, mark) in eights.iter().chain(&last[..usize::from(!rest.is_empty())]).zip(marks) {
        *mark = [0; 2];
        for part in 0..8 / V::LEN {
            let (words, bits) = lanes.compress(lanes.load(&eight[part * V::LEN..]), full);
            V::store(words, &mut mixed[len..]);
            len += bits[0].count_ones() as usize;
            *mark = [mark[0] | bits[0] << (part * V::LEN), mark[1] | bits[1] << (part * V::LEN)];
        }
    }
    MARK_WORDS + len
}

/// Unpacks the block at the front of `packed`. With `MERGE` it ORs into `block`.
#[inline(always)]
pub(crate) fn unpack<V: Lanes, const MERGE: bool>(
    lanes: V,
    packed: &[u64],
    full: u64,
    block: &mut [u64],
) {
    let (marks, mut mixed) = packed.split_at(MARK_WORDS);
    let marks: &[[u8; 2]] = bytemuck::cast_slice(marks);
    let (eights, rest) = block.as_chunks_mut::<8>();
    let mut last = [std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0))];
    for (eight, mark) in
        eights.iter_mut().chain(&mut last[..usize::from(!rest.is_empty())]).zip(marks)
    {
        for part in 0..8 / V::LEN {
            let (at, own) = (part * V::LEN, u8::MAX >> (8 - V::LEN));
            let bits = [mark[0] >> at & own, mark[1] >> at & own];
            let words = lanes.expand(lanes.load(mixed), bits, full);
            V::store(
                if MERGE { words | lanes.load(&eight[at..]) } else { words },
                &mut eight[at..],
            );
            mixed = &mixed[bits[0].count_ones() as usize..];
        }
    }
    rest.iter_mut().zip(last[0]).for_each(|(word, new)| *word = new);
}
