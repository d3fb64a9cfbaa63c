//! A puzzle's passes over shards, and what is noted of each.

use std::path::Path;

use crate::{
    Error, Metric, Ranks, Resources, Result,
    engine::sharded::Sharded,
    engine::{Graph, InstructionSet, Layout, Plane},
    error::{grouped, invalid},
    puzzle::Class,
    table::StateSpace,
};

/// A side's unreached states are listed once they are this few. The last list is the farthest.
const MAX_UNREACHED: u64 = 1 << 16;

/// A whole puzzle, cut into pieces.
pub(crate) struct PackedSpace {
    pub whole: StateSpace,
    pub graph: Graph,
    /// The plane of each cell of the blank.
    pub planes: Vec<Plane>,
}

/// What the passes so far have found.
pub(crate) struct Logbook {
    /// The states that each pass found.
    pub rows: Vec<u64>,
    /// For each side, the index of every state that it lacked, when it last lacked any but a few.
    unreached: [Vec<u64>; 2],
}

impl PackedSpace {
    pub fn new(whole: StateSpace) -> Self {
        let shape = whole.class.shape;
        // With fewer, a far rotation would cut through blocks, or the pieces be too many.
        let piece_tiles = (Layout::BLOCK_TILES - 1 + shape.cols()).max(10);
        let (graph, planes) = whole.graph(piece_tiles.min(shape.cells() - 1));
        Self { whole, graph, planes }
    }

    /// What a checkpoint must have been made for.
    pub fn job(&self, max_depth: Option<u32>) -> Vec<u64> {
        let StateSpace { class: Class { shape, blank }, metric } = self.whole;
        let space = [shape.rows(), shape.cols(), blank, self.graph.piece_blocks];
        let mut job = space.map(|it| it as u64).to_vec();
        job.push(max_depth.map_or(u64::MAX, u64::from));
        job.extend((metric != Metric::Single).then_some(metric as u64));
        job
    }

    /// A search that holds nothing yet.
    pub fn search<'a>(
        &'a self,
        ranks: &'a Ranks,
        folder: Option<&Path>,
        resources: &Resources,
    ) -> Result<Sharded<'a>> {
        ranks.agree(Sharded::new(&self.graph, ranks, folder, InstructionSet::best(), resources))
    }

    pub fn start(&self, search: &mut Sharded) -> Result<Logbook> {
        search.start(self.planes[self.whole.class.blank])?;
        Ok(Logbook { rows: vec![1], unreached: Default::default() })
    }

    /// Makes the next pass, unless there is none to make.
    pub fn advance(
        &self,
        search: &mut Sharded,
        log: &mut Logbook,
        max_depth: Option<u32>,
        resources: &Resources,
    ) -> Result<bool> {
        let (pass, states) = (log.rows.len(), self.whole.class.states());
        let found = self.whole.histogram(&log.rows).total();
        let last = max_depth.map(|most| u64::from(most) * self.whole.passes_per_move() as u64);
        if found == states || last.is_some_and(|last| pass as u64 > last) {
            return Ok(false);
        }
        let (done, total) = last.map_or((found, states), |last| (pass as u64 - 1, last));
        let task = |held: &str| format!("pass {pass}, {} states, {held}", grouped(found));
        let reached = search.advance(|held| resources.report(&task(held), done, Some(total)))?;
        let before: u64 = log.rows.iter().skip(pass % 2).step_by(2).sum();
        let in_plane = states / self.planes.len() as u64;
        let in_side = in_plane * self.graph.planes(pass % 2) as u64;
        if reached <= before || reached > in_side {
            let wrong =
                invalid!("pass {pass} gave an impossible count; test the memory and the disk");
            return search.ranks.agree(Err(wrong));
        }
        log.rows.push(reached - before);

        if (1..=MAX_UNREACHED).contains(&(in_side - reached)) {
            let mut unreached = Vec::new();
            for (cell, plane) in (0..).zip(&self.planes).filter(|(_, it)| it.side == pass % 2) {
                unreached
                    .extend(search.missing(plane.number)?.iter().map(|it| cell * in_plane + it));
            }
            log.unreached[pass % 2] = unreached;
        }
        Ok(true)
    }
}

impl Logbook {
    /// The indices of the boards in the last row of a whole count.
    pub fn farthest(&self) -> Result<&[u64]> {
        let radius = self.rows.len() - 1;
        let listed =
            Some(&self.unreached[radius % 2][..]).filter(|it| it.len() as u64 == self.rows[radius]);
        listed.ok_or_else(|| {
            Error::OutOfReach(format!(
                "the farthest boards are too many to list: over {MAX_UNREACHED}"
            ))
        })
    }

    /// As a checkpoint holds it: two lengths, the rows, and the two lists.
    pub fn notes(&self) -> Vec<u64> {
        let [even, odd] = &self.unreached;
        [&[self.rows.len() as u64, even.len() as u64][..], &self.rows, even, odd].concat()
    }

    pub fn from_notes(notes: &[u64]) -> Option<Self> {
        let ([rows, even], rest) = notes.split_first_chunk()?;
        let (rows, rest) = rest.split_at_checked(*rows as usize)?;
        let (even, odd) = rest.split_at_checked(*even as usize)?;
        Some(Self { rows: rows.to_vec(), unreached: [even.to_vec(), odd.to_vec()] })
    }
}
