//! The blocks that cross from one rank's pieces to another's.

use std::collections::BTreeSet;

use super::{Deal, Sharded, store::Shards};
use crate::{
    Result,
    engine::{Graph, Plane},
};

impl Sharded<'_> {
    /// Sends each far block to the rank that makes its target, a bounded round at a time.
    pub(super) fn trade(&mut self) -> Result<()> {
        let (ranks, mut foreign) = (self.ranks, Shards::new());
        let owner = |piece| self.deal().owner(piece);
        let (mut unsent, mut sent) = (self.shards.iter().peekable(), 0);
        while ranks.is_any(unsent.peek().is_some()) {
            // No rank may get much more than a round's worth, even if all send to it.
            let (mut outgoing, most) =
                (vec![Vec::new(); ranks.size], self.round_bytes / (ranks.size - 1));
            let mut fill = || {
                while let Some((&key, shard)) =
                    unsent.next_if(|_| outgoing.iter().all(|it| it.len() <= most))
                {
                    let owners: BTreeSet<_> =
                        self.all_far_targets(key, shard).into_iter().map(owner).collect();
                    for rank in owners.into_iter().filter(|&rank| rank != ranks.rank) {
                        let wanted =
                            |block| self.far_targets(key, block).any(|it| owner(it) == rank);
                        self.store.encode(key, shard, wanted, &mut outgoing[rank])?;
                    }
                }
                Ok(())
            };
            ranks.agree::<_, crate::Error>(fill())?;
            sent += outgoing.iter().map(|bytes| bytes.len() as u64).sum::<u64>();
            let keep = |message: Vec<u8>| {
                let mut rest = &message[..];
                while !rest.is_empty() {
                    self.store.decode(&mut rest, |_| true, &mut foreign)?;
                }
                Ok(())
            };
            ranks.agree::<_, crate::Error>(
                ranks.exchange(outgoing).into_iter().try_for_each(keep),
            )?;
        }
        self.shards.append(&mut foreign);
        self.sent += sent;
        Ok(())
    }

    /// The share of a side that this many `ranks` send each other, by a sample of its blocks.
    pub fn share_sent(graph: &Graph, ranks: usize) -> f64 {
        const SAMPLE: usize = 1009;
        let owner =
            |block: usize| Deal { pieces: graph.pieces(), ranks }.owner(block / graph.piece_blocks);
        let planes =
            [0, 1].map(|side| (0..graph.planes(side)).map(move |number| Plane { side, number }));
        let mut sent = 0;
        for plane in planes.into_iter().flatten() {
            let edges: Vec<_> = graph.far_edges_from(plane).collect();
            for block in (0..SAMPLE).map(|it| graph.layout.blocks * it / SAMPLE) {
                let owners: BTreeSet<_> = edges.iter().map(|it| owner(it.target(block))).collect();
                sent += owners.iter().filter(|&&rank| rank != owner(block)).count();
            }
        }
        sent as f64 / (SAMPLE * (graph.planes(0) + graph.planes(1))) as f64
    }
}
