//! Checks that a table is right.
//!
//! Checksums find damage, but not a table that was wrong when it was written. So a byte table is
//! also proved from its own entries, with no code from the engine that built it. A bit table and
//! pattern tables cannot be proved in that way, and are compared with a new build.

use std::ops::Range;

use super::{Plan, Table};
use crate::{
    Board, Error, Index, Metric, MoveOrder, Resources, Result, TableKind, enum_names::names,
    index::Neighbours,
};

/// The number of boards that one thread proves at a time. It is a whole number of words, each of
/// which is the 60 boards that differ only in their last five tiles.
const BATCH_BOARDS: u64 = 60 << 10;

/// The number of distances that a byte can hold.
const MAX_DISTANCES: usize = 256;

/// The strongest check that a table has passed. [`Table::verify`] and [`Table::verify_checksums`]
/// return it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verification {
    /// Every part of the table matches its checksum, so it has not changed since it was written.
    Checksums,
    /// The checksums match, and every entry of a byte table is proved to be the true distance.
    ///
    /// The proof checks that only the goal is at 0, that every other board has a nearer neighbour,
    /// and that neighbours differ by exactly one (in the multi-tile metric, by at most one). It also
    /// checks the histogram. It uses none of the code that built the table.
    Proof,
    /// The checksums match, and a new build of the table is the same, byte for byte.
    ///
    /// This is the check for a bit table and for pattern tables. Comparing neighbours cannot prove
    /// a bit table: after one bit is flipped, every board often still has a neighbour that looks
    /// nearer.
    Rebuild,
}

names!(Verification, "check": Checksums = "checksums", Proof = "proof", Rebuild = "rebuild");

impl Table {
    /// Reads the whole table, and checks it against its checksums. It fails at the first chunk (4096
    /// bytes) that does not match.
    pub fn verify_checksums(&self, resources: &Resources) -> Result<Verification> {
        // Reading a chunk from a file checks it.
        self.check_each_batch("checking the checksums", resources, |batch| {
            self.payload().bytes(batch)?;
            Ok(())
        })?;
        Ok(Verification::Checksums)
    }

    /// Checks the table's checksums and then its contents, and returns which check it passed.
    ///
    /// A byte table gets a [`Proof`](Verification::Proof). The other kinds get a
    /// [`Rebuild`](Verification::Rebuild), which takes as much memory as building them. It fails
    /// with [`Error::Table`] at the first bad chunk or board.
    pub fn verify(&self, resources: &Resources) -> Result<Verification> {
        self.verify_checksums(resources)?;
        if self.kind() != TableKind::Byte {
            self.compare_with_rebuild(resources)?;
            return Ok(Verification::Rebuild);
        }
        let in_memory = Plan::to_load(self).run_if_it_fits(resources)?;
        in_memory.as_ref().unwrap_or(self).prove(resources)?;
        Ok(Verification::Proof)
    }

    /// Calls `check` with each batch of the payload's bytes, on all threads. It returns the error of
    /// the earliest batch that fails.
    fn check_each_batch(
        &self,
        task: &str,
        resources: &Resources,
        check: impl Fn(Range<u64>) -> Result<()> + Sync,
    ) -> Result<()> {
        let batches = self.payload_batches();
        let count = batches.len() as u64;
        let check_batch = |number: u64| check(batches[number as usize].clone());
        resources.run_in_order(task, 0..count, count, check_batch, Ok)
    }

    /// Proves every entry of a byte table, and checks its histogram.
    fn prove(&self, resources: &Resources) -> Result<()> {
        let goal = self.goal();
        let index = Index::new(&goal)?;
        let neighbours = Neighbours::new(&index, self.metric())?;
        let prover = Prover { table: self, goal: &goal, index: &index, neighbours };
        let mut histogram = [0; MAX_DISTANCES];
        let add_counts = |counts: Vec<u64>| {
            for (total, count) in histogram.iter_mut().zip(counts) {
                *total += count;
            }
            Ok::<_, Error>(())
        };
        let batches = index.states().div_ceil(BATCH_BOARDS);
        let prove_batch = |batch| prover.prove_batch(batch);
        resources.run_in_order(
            "proving the distances",
            0..batches,
            batches,
            prove_batch,
            add_counts,
        )?;
        self.expect_histogram(&histogram)
    }

    /// Builds the table again, and fails at the first entry or row of the histogram that differs.
    fn compare_with_rebuild(&self, resources: &Resources) -> Result<()> {
        let rebuilt = Plan::from_header(self.header().clone()).run(resources)?;
        self.check_each_batch("comparing", resources, |batch| {
            let stored = self.payload().bytes(batch.clone())?;
            let expected = rebuilt.payload().bytes(batch.clone())?;
            if stored == expected {
                return Ok(());
            }
            let position = stored.iter().zip(&*expected).take_while(|(a, b)| a == b).count();
            let differing_bits = stored[position] ^ expected[position];
            Err(self.difference_error(batch.start + position as u64, differing_bits))
        })?;
        self.expect_histogram(rebuilt.header().histogram.states())
    }

    /// Returns the error for the byte at `offset` in the payload, whose `differing_bits` are wrong.
    /// For a bit table it names the board.
    fn difference_error(&self, offset: u64, differing_bits: u8) -> Error {
        let bit_number = 8 * offset + u64::from(differing_bits.trailing_zeros());
        let place = match Index::new(&self.goal()).and_then(|index| index.unrank(bit_number)) {
            Ok(board) if self.kind() == TableKind::Bit => format!("the bit of {board}"),
            _ => format!("payload byte {offset}"),
        };
        self.contents_error(format!("{place} differs from that of a fresh build"))
    }

    /// Fails at the first row in which the table's histogram differs from `true_rows`.
    fn expect_histogram(&self, true_rows: &[u64]) -> Result<()> {
        let stored_rows = self.header().histogram.states();
        for distance in 0..MAX_DISTANCES {
            let stored = stored_rows.get(distance).copied().unwrap_or(0);
            let expected = true_rows.get(distance).copied().unwrap_or(0);
            if stored != expected {
                return Err(self.contents_error(format!(
                    "its histogram has {stored} states at distance {distance}, not {expected}"
                )));
            }
        }
        Ok(())
    }
}

/// Checks each entry of a byte table against the entries of the board's neighbours.
struct Prover<'a> {
    table: &'a Table,
    goal: &'a Board,
    index: &'a Index,
    neighbours: Neighbours<'a>,
}

impl Prover<'_> {
    /// Proves the boards of the batch with this number, and returns how many are at each distance.
    fn prove_batch(&self, batch: u64) -> Result<Vec<u64>> {
        let indices = batch * BATCH_BOARDS..self.index.states().min((batch + 1) * BATCH_BOARDS);
        let entries = self.table.payload().bytes(indices.clone())?;
        let word_len = self.index.boards_per_word();
        let mut counts = vec![0; MAX_DISTANCES];
        for (first, word) in indices.step_by(word_len).zip(entries.chunks(word_len)) {
            if !self.passes_quick_test(first, word)? {
                for number in first..first + word_len as u64 {
                    self.prove_board(number)?;
                }
            }
            for &distance in word {
                counts[usize::from(distance)] += 1;
            }
        }
        Ok(counts)
    }

    /// Returns whether every board of a word has a nearer neighbour, and none that is too near or
    /// too far. `word` holds the entries from the index `first` on.
    ///
    /// The goal has no nearer neighbour, so its word always fails this test. Like any word that
    /// fails, it is then left to [`prove_board`](Self::prove_board).
    fn passes_quick_test(&self, first: u64, word: &[u8]) -> Result<bool> {
        // These loops have no branches, so that the compiler can vectorise them.
        let mut neighbours = [0; 64];
        let mut nearest = [u8::MAX; 64];
        let mut bad_bits = 0;
        for (_, base, offsets) in self.neighbours.of(first) {
            self.table.payload().gather(base, offsets, &mut neighbours)?;
            for ((distance, neighbour), nearest) in word.iter().zip(neighbours).zip(&mut nearest) {
                bad_bits |= distance.abs_diff(neighbour) ^ 1;
                *nearest = neighbour.min(*nearest);
            }
        }
        let mut faults = bad_bits & self.checked_bits();
        for (&distance, nearest) in word.iter().zip(nearest) {
            faults |= u8::from(nearest >= distance);
        }
        Ok(faults == 0)
    }

    /// Returns the bits in which the difference between two neighbours must equal 1. The multi-tile
    /// metric also allows a difference of 0, so it leaves the lowest bit out.
    fn checked_bits(&self) -> u8 {
        if self.table.metric() == Metric::Single { u8::MAX } else { !1 }
    }

    /// Proves the entry of the board with this index `number`, or says what is wrong with it. It
    /// makes the moves on a real board, and ranks each result from scratch.
    fn prove_board(&self, number: u64) -> Result<()> {
        let payload = self.table.payload();
        let board = self.index.board(number);
        let distance = payload.byte(number)?;
        let error =
            |why: &str| self.table.contents_error(format!("it has {board} at {distance}, {why}"));
        let is_goal = board == *self.goal;
        if is_goal != (distance == 0) {
            return Err(error("but only the goal has distance 0"));
        }
        let mut has_nearer_neighbour = false;
        for (_, neighbour) in self.table.metric().neighbours(&board, MoveOrder::default()) {
            let neighbour_distance =
                payload.byte(self.index.rank(&neighbour)?.unwrap_or(number))?;
            if (neighbour_distance.abs_diff(distance) ^ 1) & self.checked_bits() != 0 {
                return Err(error(&format!(
                    "and its neighbour {neighbour} at {neighbour_distance}"
                )));
            }
            has_nearer_neighbour |= neighbour_distance < distance;
        }
        if is_goal || has_nearer_neighbour { Ok(()) } else { Err(error("and no neighbour nearer")) }
    }
}
