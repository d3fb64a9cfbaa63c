//! The engine beyond one machine's memory: one side, packed, in shards.
//!
//! **One side is enough.** After pass `d` a side holds every state within `d` moves, of that
//! parity. Each state of the side before it has a neighbour there, so the next side is exactly
//! this one's neighbours, and a pass needs no old target.
//!
//! A **shard** is one plane of one piece (see [`Workbench`]), without its empty and full words.
//! It lies in memory, in a file, or on another rank; each rank owns some ranges of pieces.
//!
//! ```text
//! source   piece 0   piece 1   piece 2   ...     1. send the far blocks that other ranks need
//!             |   \     |     /   |              2. make each target piece, in order, on rayon
//!             |    far  |  far    |              3. free each source once its last reader is made
//! target   piece 0   piece 1   piece 2   ...     4. join one sum
//! ```

mod checkpoint;
mod deal;
#[cfg(feature = "mpi")]
mod mpi;
pub(super) mod packing;
mod piece;
mod ranks;
mod store;
mod trade;

use std::{
    collections::BTreeSet,
    ops::Range,
    path::Path,
    sync::{Mutex, PoisonError, atomic::Ordering::Relaxed},
};

use bitvec::prelude::*;
pub(crate) use checkpoint::Checkpoints;
pub(crate) use deal::Deal;
pub(crate) use piece::{Packed, Shelves, Slot, Workbench};
pub use ranks::Ranks;
use rayon::prelude::*;
use store::{Key, SHARD_BYTES, Shard, Shards, SideView, Store};
#[cfg(test)]
pub(crate) use {checkpoint::STEPS_LEFT, ranks::in_threads};

use crate::{
    Resources, Result,
    engine::{Graph, InstructionSet, Layout, Plane},
    error::Bytes,
    platform::threads,
    resources::Lease,
};

/// The most that a rank sends in one round: to each other rank, and in all.
const ROUND_BYTES: [u64; 2] = [1 << 20, 64 << 20];

/// A search under way.
pub(crate) struct Sharded<'g> {
    graph: &'g Graph,
    pub ranks: &'g Ranks,
    store: Store,
    shards: Shards,
    /// The passes made. The shards are of side `distance % 2`.
    pub distance: usize,
    benches: Vec<Mutex<Workbench<'g>>>,
    round_bytes: usize,
    /// What this rank has sent to others.
    pub sent: u64,
    _lease: Lease,
}

impl<'g> Sharded<'g> {
    /// The memory that a rank takes besides its shards.
    pub fn fixed_bytes(graph: &Graph, threads: usize) -> u64 {
        (threads.min(graph.pieces()) * Workbench::bytes(graph)) as u64
    }

    /// The memory that the index of a whole side takes, which never leaves it.
    pub fn index_bytes(graph: &Graph) -> u128 {
        let shards = graph.planes(0).max(graph.planes(1)) as u128 * graph.pieces() as u128;
        shards * (SHARD_BYTES + 4 * graph.piece_blocks) as u128
    }

    /// A search that holds nothing yet, within what is left of `resources`.
    pub fn new(
        graph: &'g Graph,
        ranks: &'g Ranks,
        folder: Option<&Path>,
        instructions: InstructionSet,
        resources: &Resources,
    ) -> Result<Self> {
        let (threads, room) = (threads()?.min(graph.pieces()), resources.room());
        let round_bytes =
            (ROUND_BYTES[0] * (ranks.size as u64 - 1)).min(ROUND_BYTES[1]).min(room / 32);
        let fixed = Self::fixed_bytes(graph, threads) + 4 * round_bytes;
        let most = resources.held() + room;
        let lease = resources.take("counting from shards", fixed.into())?;
        // The indexes still grow once the words have begun to spill, and an allocator wastes some.
        let index = (Self::index_bytes(graph) / ranks.size as u128).min((room / 4).into()) as u64;
        let limits = [most.saturating_sub(index + room / 6), most];
        // Small enough to free disk early, and few enough to keep open.
        let side = graph.layout.blocks * graph.planes(0) * Packed::BLOCK_BYTES / ranks.size;
        Ok(Self {
            graph,
            ranks,
            store: Store::new(resources, limits, folder, side as u64 / 256),
            shards: Shards::new(),
            distance: 0,
            benches: (0..threads).map(|_| Workbench::new(graph, instructions).into()).collect(),
            round_bytes: round_bytes as usize,
            sent: 0,
            _lease: lease,
        })
    }

    /// The pieces that this rank makes.
    pub fn stripes(&self) -> Vec<Range<usize>> {
        self.deal().stripes(self.ranks.rank).into()
    }

    fn deal(&self) -> Deal {
        Deal { pieces: self.graph.pieces(), ranks: self.ranks.size }
    }

    fn owns(&self, piece: usize) -> bool {
        self.deal().owner(piece) == self.ranks.rank
    }

    /// Starts from the sorted order of `origin`, a plane of side 0.
    pub fn start(&mut self, origin: Plane) -> Result<()> {
        let Packed { index, words } = Packed::origin(self.graph.layout);
        let shard = self.owns(0).then(|| self.store.keep(origin.number, index, &words));
        self.shards.extend(self.ranks.agree(shard.transpose())?.map(|it| ((0, origin.number), it)));
        Ok(())
    }

    /// The bytes that this rank has written to its folder, checkpoints aside.
    pub fn spilled(&self) -> u64 {
        self.store.spilled.load(Relaxed)
    }

    /// Makes one pass on every rank, and counts the new side. `report` hears now and then of what
    /// this rank holds.
    pub fn advance(&mut self, report: impl Fn(&str) -> Result<()>) -> Result<u64> {
        self.distance += 1;
        if self.ranks.size > 1 {
            self.trade()?;
        }
        let own = self.make_side(report);
        Ok(self.ranks.sum([self.ranks.agree(own)?])[0])
    }

    /// The pieces, besides its own, that the blocks of a source shard lead to.
    fn far_targets(&self, (piece, plane): Key, block: usize) -> impl Iterator<Item = usize> {
        let (blocks, source) =
            (self.graph.piece_blocks, Plane { side: 1 - self.distance % 2, number: plane });
        self.graph
            .far_edges_from(source)
            .map(move |far| far.target(piece * blocks + block) / blocks)
    }

    fn all_far_targets(&self, key: Key, shard: &Shard) -> Vec<usize> {
        let source = Plane { side: 1 - self.distance % 2, number: key.1 };
        let Some(run) = self.graph.far_edges_from(source).map(|far| far.run).min() else {
            return Vec::new();
        };
        let runs = shard.index.chunk_by(|a, b| a.block() / run == b.block() / run);
        let mut targets: Vec<_> =
            runs.flat_map(|run| self.far_targets(key, run[0].block())).collect();
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    fn make_side(&mut self, report: impl Fn(&str) -> Result<()>) -> Result<u64> {
        self.store.seal();
        let readers = |(&key, shard): (&Key, &Shard)| {
            let mut pieces = self.all_far_targets(key, shard);
            pieces.push(key.0);
            pieces.retain(|&piece| self.owns(piece));
            (key, pieces)
        };
        let readers: Vec<_> = self.shards.par_iter().map(readers).collect();
        let mut targets: Vec<_> = readers.iter().flat_map(|(_, pieces)| pieces).copied().collect();
        targets.par_sort_unstable();
        targets.dedup();
        // Each source on disk with each of its readers, the first to be read at the end.
        let on_disk = readers.iter().filter(|(key, _)| self.shards[key].is_on_disk());
        let mut reads: Vec<_> =
            on_disk.flat_map(|(key, pieces)| pieces.iter().map(|&piece| (piece, *key))).collect();
        reads.par_sort_unstable_by(|a, b| b.cmp(a));
        // Each source with its last reader, the one to be freed first at the end.
        let mut sources: Vec<_> =
            readers.into_iter().map(|(key, pieces)| (pieces.into_iter().max(), key)).collect();
        sources.par_sort_unstable_by(|a, b| b.cmp(a));

        let (mut made, mut states) = (Shards::new(), 0);
        // Sources are freed only between waves, but each wave ends with idle threads.
        let wave_len = (targets.len() / 128).clamp(self.benches.len(), 64 * self.benches.len());
        for (number, wave) in targets.chunks(wave_len).enumerate() {
            let beyond_next = targets.get((number + 2) * wave_len).unwrap_or(&usize::MAX);
            let soon = std::iter::from_fn(|| reads.pop_if(|(piece, _)| *piece < *beyond_next));
            for key in soon.map(|(_, key)| key).collect::<BTreeSet<_>>() {
                self.shards[&key].read_ahead();
            }
            let (memory, disk) = (self.store.resources.held(), self.store.on_disk.load(Relaxed));
            report(&format!("{} memory, {} disk", Bytes(memory.into()), Bytes(disk.into())))?;
            for (shards, found) in self.make_pieces(wave)? {
                made.extend(shards);
                states += found;
            }
            while let Some((_, key)) = sources.pop_if(|(last, _)| last.as_ref() <= wave.last()) {
                self.shards.remove(&key);
            }
        }
        self.shards = made;
        Ok(states)
    }

    /// The shards that each thread has made of `pieces`, and their states.
    fn make_pieces(&self, pieces: &[usize]) -> Result<Vec<(Shards, u64)>> {
        let queue = Mutex::new(pieces.iter());
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |bench: &Mutex<Workbench>| {
            let mut bench = bench.lock().unwrap_or_else(PoisonError::into_inner);
            let (mut view, mut shards, mut states) = (self.view(), Shards::new(), 0);
            while let Some(&piece) = next() {
                states +=
                    bench.make((self.distance % 2, piece), &mut view, |plane, index, words| {
                        self.store
                            .keep(plane, index, words)
                            .map(|it| _ = shards.insert((piece, plane), it))
                    })?;
            }
            Ok((shards, states))
        };
        self.benches.par_iter().map(work).collect()
    }

    fn view(&self) -> SideView<'_> {
        let (store, shards) = (&self.store, &self.shards);
        SideView { store, shards, piece_blocks: self.graph.piece_blocks, buffer: Vec::new() }
    }

    /// Puts the states reached in one of this rank's blocks into `words`, unless there are none.
    pub fn reached(&self, plane: usize, block: usize, words: &mut [u64]) -> Result<bool> {
        let mut is_any = false;
        self.view().visit(plane, block..block + 1, |_, packed| {
            Packed::unpack(packed, self.graph.layout, words);
            is_any = true;
        })?;
        Ok(is_any)
    }

    /// The place in `plane` of each state that no rank has reached.
    pub fn missing(&self, plane: usize) -> Result<Vec<u64>> {
        let (layout, blocks) = (self.graph.layout, self.graph.piece_blocks);
        let in_piece = |piece: usize| {
            let (mut missing, mut words) = (Vec::new(), vec![0; layout.block_words]);
            let mut is_full = vec![false; blocks];
            let index = self.shards.get(&(piece, plane)).map_or(&[][..], |shard| &shard.index);
            Slot::spans(index, 0).for_each(|(at, span)| is_full[at] = span.is_empty());
            for block in (piece * blocks..).zip(is_full).filter(|it| !it.1).map(|it| it.0) {
                words.fill(0);
                self.reached(plane, block, &mut words)?;
                for (word, &bits) in
                    words.iter().enumerate().filter(|it| *it.1 != layout.word_mask())
                {
                    let (first, bits) = (
                        block * layout.block_states + word * Layout::WORD_STATES,
                        !bits & layout.word_mask(),
                    );
                    missing.extend(
                        bits.view_bits::<Lsb0>().iter_ones().map(|bit| (first + bit) as u64),
                    );
                }
            }
            Ok(missing)
        };
        let lists: Result<Vec<_>> =
            self.stripes().into_par_iter().flatten().map(in_piece).collect();
        let mut all = self.ranks.gather(&self.ranks.agree(lists)?.concat()).concat();
        all.sort_unstable();
        Ok(all)
    }
}
