//! The first step of a pass on several MPI ranks: each sends the others the blocks that they need.
//!
//! A far rotation carries a block from one piece to another. If another rank owns the target piece,
//! that rank needs a copy of the block. The copies travel in rounds of bounded size.

use std::collections::BTreeSet;

use super::{
    side::Side,
    storage::{Shard, ShardKey, Shards},
};
use crate::Result;

impl Side<'_> {
    /// Sends each far block to the rank that makes its target, and adds the blocks that arrive to
    /// this rank's shards. All ranks must call this, and there must be at least two.
    pub fn exchange_far_blocks(&mut self) -> Result<()> {
        let ranks = self.ranks;
        let mut unsent = self.shards.iter().peekable();
        let mut received = Shards::new();
        while ranks.any(unsent.peek().is_some()) {
            let outgoing = ranks.agree(self.encode_round(&mut unsent))?;
            self.sent_bytes += outgoing.iter().map(|message| message.len() as u64).sum::<u64>();
            let incoming = ranks.exchange(outgoing);
            ranks.agree(self.decode_round(incoming, &mut received))?;
        }
        self.shards.append(&mut received);
        Ok(())
    }

    /// Takes shards from `unsent` until one round is full, and returns the message for each rank.
    fn encode_round<'s>(
        &self,
        unsent: &mut impl Iterator<Item = (&'s ShardKey, &'s Shard)>,
    ) -> Result<Vec<Vec<u8>>> {
        // With this limit no rank gets much more than `round_bytes`, even if all ranks send to it.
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

    /// Adds the shards in the `messages` of one round to `received`.
    fn decode_round(&self, messages: Vec<Vec<u8>>, received: &mut Shards) -> Result<()> {
        for message in messages {
            let mut unread = &message[..];
            while !unread.is_empty() {
                self.store.decode(&mut unread, |_| true, received)?;
            }
        }
        Ok(())
    }
}
