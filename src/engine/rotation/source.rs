//! Gives a rotation access to the blocks that it reads: those of the side that the pass does not
//! write.

/// A view of the side that a pass reads, or of some consecutive blocks of it.
///
/// The data is stored block by block: first one block of every plane, then the next block of every
/// plane. The position of a plane's block in that sequence is its slot.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    /// The words of all slots.
    pub words: &'a [u64],
    /// One bit for each slot. It is set if the block may hold states that its targets lack.
    pub grew: &'a [u64],
    /// The number of planes in the side.
    pub planes: usize,
    /// The number of words in a block.
    pub block_words: usize,
    /// The number of the block with which `words` begins.
    pub first_block: usize,
}

impl<'a> Source<'a> {
    /// Returns the words of one block of `plane`, or `None` if the block did not grow in the last
    /// pass. Such a block has nothing new for its targets.
    #[inline(always)]
    pub fn grown_block(self, plane: usize, block: usize) -> Option<&'a [u64]> {
        let slot = (block - self.first_block) * self.planes + plane;
        if (self.grew[slot / 64] >> (slot % 64)) & 1 == 0 {
            return None;
        }
        Some(&self.words[slot * self.block_words..][..self.block_words])
    }
}
