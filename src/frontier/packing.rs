//! A block without its empty and full words, which are most of them.
//!
//! ```text
//! words   0  ff  a  0    b  c  ff  ff      ff stands for all 60 bits
//! marks   mixed ..x.     mixed xx..        a byte for each four words
//!         full  .x..     full  ..xx
//! packed  marks  a  b  c
//! ```

use super::{Layout, lanes::Lanes};

const MARK_WORDS: usize = Layout::BLOCK_WORDS.div_ceil(32);
/// Four words are read and written at a time, so this many more must follow a packed block.
pub(super) const SLACK: usize = 4;
/// The most room that packing a block takes.
pub(super) const MAX_WORDS: usize = MARK_WORDS + Layout::BLOCK_WORDS + SLACK;

/// Packs `block` into the front of `packed`, and gives the words that this took.
#[inline(always)]
pub(super) fn pack<V: Lanes>(block: &[u64], full: u64, packed: &mut [u64]) -> usize {
    let (marks, mixed) = packed[..MAX_WORDS].split_at_mut(MARK_WORDS);
    let marks: &mut [u8] = bytemuck::cast_slice_mut(marks);
    let ((fours, rest), mut len) = (block.as_chunks::<4>(), 0);
    let last = [std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0))];
    marks[fours.len()..].fill(0);
    for (four, mark) in fours.iter().chain(&last[..usize::from(!rest.is_empty())]).zip(marks) {
        *mark = V::pack_four(four, full, &mut mixed[len..len + 4]);
        len += (*mark & 15).count_ones() as usize;
    }
    MARK_WORDS + len
}

/// Unpacks the block at the front of `packed`. With `MERGE` it ORs into `block`.
#[inline(always)]
pub(super) fn unpack<V: Lanes, const MERGE: bool>(packed: &[u64], full: u64, block: &mut [u64]) {
    let (marks, mixed) = packed.split_at(MARK_WORDS);
    let marks: &[u8] = bytemuck::cast_slice(marks);
    let ((fours, rest), mut len) = (block.as_chunks_mut::<4>(), 0);
    for (four, &mark) in fours.iter_mut().zip(marks) {
        V::unpack_four::<MERGE>(&mixed[len..len + 4], mark, full, four);
        len += (mark & 15).count_ones() as usize;
    }
    if !rest.is_empty() {
        let mut last = std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0));
        V::unpack_four::<MERGE>(&mixed[len..], marks[fours.len()], full, &mut last);
        rest.copy_from_slice(&last[..rest.len()]);
    }
}
