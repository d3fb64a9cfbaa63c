//! What the passes of a sharded search have found: their counts, and the last states to be reached.
//!
//! The graph has two sides, and pass `d` finds states of side `d % 2`.

use crate::{Error, Result};

/// The unreached states of a side are listed once there are at most this many.
pub(super) const MAX_LISTED_STATES: u64 = 1 << 16;

/// The results of the passes so far. Every rank has the same log.
#[derive(Default)]
pub(super) struct PassLog {
    /// The number of new states that each pass found. It is empty until the search starts.
    pub counts: Vec<u64>,
    /// For each side, the indices of its unreached boards after the latest pass that left from 1 to
    /// [`MAX_LISTED_STATES`] of them. When the search ends, one of these lists is the farthest boards.
    pub unreached: [Vec<u64>; 2],
}

impl PassLog {
    /// Returns the number of states that the logged passes have reached on one `side`.
    pub fn reached_on_side(&self, side: usize) -> u64 {
        self.counts.iter().skip(side).step_by(2).sum()
    }

    /// Returns the indices of the boards that the last pass of a whole search found. It fails if
    /// they were too many to be listed.
    pub fn farthest(&self) -> Result<&[u64]> {
        let last_pass = self.counts.len() - 1;
        let listed = &self.unreached[last_pass % 2];
        if listed.len() as u64 != self.counts[last_pass] {
            return Err(Error::OutOfReach(format!(
                "the farthest boards are too many to list: over {MAX_LISTED_STATES}"
            )));
        }
        Ok(listed)
    }

    /// Returns the log as a checkpoint stores it: the lengths of the counts and of the even side's
    /// list, then the counts, and then both lists.
    pub fn encode(&self) -> Vec<u64> {
        let [even, odd] = &self.unreached;
        let mut numbers = vec![self.counts.len() as u64, even.len() as u64];
        numbers.extend(&self.counts);
        numbers.extend(even);
        numbers.extend(odd);
        numbers
    }

    /// Reads what [`encode`](Self::encode) wrote. Returns `None` if the numbers are too few.
    pub fn decode(numbers: &[u64]) -> Option<Self> {
        let (&[counts_len, even_len], rest) = numbers.split_first_chunk()?;
        let (counts, rest) = rest.split_at_checked(counts_len as usize)?;
        let (even, odd) = rest.split_at_checked(even_len as usize)?;
        Some(Self { counts: counts.to_vec(), unreached: [even.to_vec(), odd.to_vec()] })
    }
}
