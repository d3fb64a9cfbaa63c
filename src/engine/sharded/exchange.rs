//! This file lets the processes of a sharded search send each other the data that they need for the
//! next step of the search.
//!
//! - An **MPI rank** is one of the processes that share a search.
//! - A **plane** is an array of bits, typically with one bit for each solvable board that has the
//!   blank in a given cell. The bit is set when the search has reached that board.
//! - A **block** is 336 consecutive 64-bit words of a plane.
//! - A **piece** is a group of boards that the search handles together. It covers the same range of
//!   blocks in every plane. Each piece is owned by one MPI rank.
//! - A **shard** is the compressed part of one plane that belongs to one piece.
//! - A **far block** is a block that a move copies from one piece to another piece.
//!
//! If another MPI rank owns the target piece of a far block, that MPI rank needs a copy of the
//! block. The copies are sent in several **rounds**. Each round has a size limit, so the messages
//! take little memory. Each message ends with its checksum.

use std::collections::BTreeSet;

use super::{
    side::Side,
    storage::{Shard, ShardKey, Shards},
};
use crate::{Result, error::invalid};

impl Side<'_> {
    /// Sends each far block to the MPI rank that owns its target piece. Adds the blocks that arrive
    /// to this MPI rank's shards. All MPI ranks must call this method, and there must be at least
    /// two MPI ranks.
    pub fn exchange_far_blocks(&mut self) -> Result<()> {
        let ranks = self.ranks;
        let mut unsent = self.shards.iter().peekable();
        let mut received = Shards::new();
        while ranks.any(unsent.peek().is_some()) {
            let mut outgoing = ranks.agree(self.encode_round(&mut unsent))?;
            self.sent_bytes += outgoing.iter().map(|message| message.len() as u64).sum::<u64>();
            outgoing.iter_mut().for_each(append_checksum);
            let incoming = ranks.exchange(outgoing);
            ranks.agree(self.decode_round(incoming, &mut received))?;
        }
        self.shards.append(&mut received);
        Ok(())
    }

    /// Takes shards from `unsent` until one message exceeds its size limit, or no shard is left.
    /// Returns one message for each MPI rank.
    fn encode_round<'s>(
        &self,
        unsent: &mut impl Iterator<Item = (&'s ShardKey, &'s Shard)>,
    ) -> Result<Vec<Vec<u8>>> {
        // With this size limit, no MPI rank receives much more than `round_bytes`, even if all the
        // other MPI ranks send to it.
        let message_limit = self.round_bytes / (self.ranks.size() - 1);
        let mut messages = vec![Vec::new(); self.ranks.size()];
        for (&key, shard) in unsent {
            let targets = self.far_targets_of_shard(key, shard);
            let mut receivers: BTreeSet<_> =
                targets.into_iter().map(|piece| self.owner(piece)).collect();
            receivers.remove(&self.ranks.rank());
            for receiver in receivers {
                let is_needed = |block| {
                    self.far_targets_of_block(key, block).any(|piece| self.owner(piece) == receiver)
                };
                self.store.encode(key, shard, is_needed, &mut messages[receiver])?;
            }
            if messages.iter().any(|message| message.len() > message_limit) {
                break;
            }
        }
        Ok(messages)
    }

    /// Decodes the `messages` of one round, and adds their shards to `received`.
    fn decode_round(&self, messages: Vec<Vec<u8>>, received: &mut Shards) -> Result<()> {
        for (sender, message) in messages.into_iter().enumerate() {
            let mut unread = without_checksum(&message).ok_or_else(|| {
                invalid!(
                    "data from rank {sender} to rank {} was damaged on the way; test the network \
                     and the memory, and run the same command again",
                    self.ranks.rank()
                )
            })?;
            while !unread.is_empty() {
                self.store.decode(&mut unread, |_| true, received)?;
            }
        }
        Ok(())
    }
}

fn append_checksum(message: &mut Vec<u8>) {
    let checksum = crc32fast::hash(message);
    message.extend(checksum.to_le_bytes());
}

/// Returns `message` without the checksum at its end, or `None` if that checksum is wrong.
fn without_checksum(message: &[u8]) -> Option<&[u8]> {
    let (body, checksum) = message.split_last_chunk()?;
    (crc32fast::hash(body) == u32::from_le_bytes(*checksum)).then_some(body)
}
