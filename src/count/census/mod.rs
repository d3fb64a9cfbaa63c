//! Counting the states, by whichever search suits the job and the machine.

mod forecast;
#[cfg(test)]
mod tests;

use std::{path::PathBuf, time::Duration};

pub use forecast::Forecast;

use super::{
    Histogram, Layers,
    packed::{Logbook, PackedSpace},
};
use crate::{
    Board, Index, Metric, Ranks, Resources, Result,
    engine::InstructionSet,
    engine::sharded::Checkpoints,
    engine::state_space::StateSpace,
    error::{Bytes, invalid},
    platform::{Instant, expect_room},
    puzzle::{Frame, MAX_INDEXED_CELLS},
};

/// A count of the states at each distance that may stop early, outgrow memory, outlive a crash,
/// or be shared among the ranks of an MPI job.
///
/// ```
/// use tilebase::{Census, Resources};
/// # let folder = tempfile::tempdir().unwrap();
///
/// let mut census = Census::new(&"1 2 3 4 5/6 7 8 9 0".parse()?);
/// census.work_dir = Some(folder.path().into());
/// census.farthest = true;
/// let counted = census.run(&Resources::new().max_memory(8 << 20))?;
/// assert_eq!((counted.histogram.radius(), counted.farthest.len()), (55, 2));
/// counted.clear_checkpoint();
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    /// The board at distance 0.
    pub goal: Board,
    /// What counts as a move.
    pub metric: Metric,
    /// The last distance to count. With one, any shape will do.
    pub max_depth: Option<u32>,
    /// A folder, which all ranks see, for checkpoints and for what exceeds the memory. A count goes
    /// on from the checkpoint that it finds there, on any number of ranks.
    pub work_dir: Option<PathBuf>,
    /// The least time between checkpoints: by default, half an hour.
    pub checkpoint_every: Duration,
    /// Whether to list the boards at the radius. That rules out a `max_depth`.
    pub farthest: bool,
    /// Who shares the work: by default, nobody.
    pub ranks: Ranks,
}

/// What a [`Census`] found. Every rank has the same.
#[derive(Debug)]
#[non_exhaustive]
pub struct Counted {
    /// The rows, up to the radius or the depth asked for.
    pub histogram: Histogram,
    /// The boards at the radius, in index order, if they were asked for.
    pub farthest: Vec<Board>,
    /// The bytes that this run wrote to the work folder, checkpoints aside.
    pub spilled: u64,
    /// The bytes that the ranks sent each other.
    pub sent: u64,
    checkpoints: Option<Checkpoints>,
}

impl Counted {
    /// Empties the work folder of the count's files. Call it once the result is safe.
    pub fn clear_checkpoint(self) {
        self.checkpoints.into_iter().for_each(Checkpoints::clear);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Dense,
    Packed,
    Lists,
}

impl Census {
    /// A whole count in this process's memory.
    pub fn new(goal: &Board) -> Self {
        let (goal, checkpoint_every) = (goal.clone(), Duration::from_secs(30 * 60));
        let (metric, max_depth, work_dir, farthest, ranks) = Default::default();
        Self { goal, metric, max_depth, work_dir, checkpoint_every, farthest, ranks }
    }

    /// Counts. The ranks on one machine share what `resources` allows, in equal parts. A count
    /// that is not expected to fit is refused before it starts.
    pub fn run(&self, resources: &Resources) -> Result<Counted> {
        let rows = match self.ranks.agree(self.method(self.ranks.size(), resources))? {
            Method::Packed => return self.on_shards(&self.budget(resources)),
            Method::Dense => {
                self.space()?.count(InstructionSet::best(), &self.work(), resources)?.0
            }
            Method::Lists => {
                if self.work_dir.is_some() || self.ranks.size() > 1 {
                    let cells = MAX_INDEXED_CELLS;
                    resources.tell(&format!(
                        "beyond {cells} cells, one process counts in its own memory"
                    ));
                }
                let depth = self.max_depth.unwrap_or(u32::MAX);
                self.ranks.first(|| Layers::count(&self.goal, self.metric, depth, resources))?
            }
        };
        let (farthest, spilled, sent, checkpoints) = Default::default();
        Ok(Counted { histogram: Histogram(rows), farthest, spilled, sent, checkpoints })
    }

    pub(crate) fn space(&self) -> Result<StateSpace> {
        Ok(StateSpace { class: Frame::plain(&self.goal)?.class, metric: self.metric })
    }

    fn method(&self, ranks: usize, resources: &Resources) -> Result<Method> {
        let needs_shards = self.work_dir.is_some() || self.farthest || ranks > 1;
        Ok(match (self.max_depth, self.space()) {
            (Some(_), _) if self.farthest => {
                return Err(invalid!(
                    "only a whole count finds the farthest boards; give no depth"
                ));
            }
            (Some(_), Ok(_)) if needs_shards => Method::Packed,
            (Some(_), _) => Method::Lists,
            (None, Err(too_large)) => return Err(too_large),
            (None, Ok(space)) => {
                let (dense, packed) = (space.engine_bytes(), self.packed(1)?);
                // A small space is at its smallest unpacked.
                let is_best = resources.fits(dense) || dense <= packed.memory;
                if is_best && !needs_shards { Method::Dense } else { Method::Packed }
            }
        })
    }

    /// This rank's share. A count that may spill leaves the system room to cache its files.
    fn budget(&self, resources: &Resources) -> Resources {
        let share = self.ranks.budget(resources);
        match (&self.work_dir, resources.cap(), share.cap()) {
            (Some(_), None, Some(free)) => share.max_memory(free - free / 8),
            _ => share,
        }
    }

    fn work(&self) -> String {
        format!("counting the {} states", self.goal.shape())
    }

    fn on_shards(&self, resources: &Resources) -> Result<Counted> {
        let (index, ranks) = (Index::new(&self.goal)?, &self.ranks);
        let space = PackedSpace::new(self.space()?);
        let open = |folder: &PathBuf| Checkpoints::open(folder, space.job(self.max_depth), ranks);
        let checkpoints = self.work_dir.as_ref().map(open).transpose()?;
        ranks.agree(self.expect_to_fit(resources))?;
        let mut search = space.search(ranks, self.work_dir.as_deref(), resources)?;
        let notes = checkpoints.as_ref().map(|it| it.load(&mut search, Logbook::from_notes));
        let mut log = match (notes.transpose()?.flatten(), &self.work_dir) {
            (Some(log), Some(folder)) => {
                let (folder, pass) = (folder.display(), search.distance);
                resources
                    .tell(&format!("resuming from the checkpoint in {folder}, after pass {pass}"));
                log
            }
            _ => space.start(&mut search)?,
        };
        let mut saved = Instant::now();
        while space.advance(&mut search, &mut log, self.max_depth, resources)? {
            let is_due = || ranks.is_any(saved.elapsed() >= self.checkpoint_every);
            if let Some(checkpoints) = checkpoints.as_ref().filter(|_| is_due()) {
                checkpoints.save(&search, &log.notes())?;
                saved = Instant::now();
            }
        }
        let farthest = if self.farthest { ranks.agree(log.farthest())? } else { &[] };
        let farthest = farthest.iter().map(|&number| index.board(number)).collect();
        let [spilled, sent] = ranks.sum([search.spilled(), search.sent]);
        let histogram = space.whole.histogram(&log.rows);
        Ok(Counted { histogram, farthest, spilled, sent, checkpoints })
    }

    /// The forecast of a count that stops early is only a bound, and refuses nothing.
    fn expect_to_fit(&self, resources: &Resources) -> Result<()> {
        let needs = self.packed(self.ranks.size())?;
        match &self.work_dir {
            _ if self.max_depth.is_some() => Ok(()),
            None => resources.check(&self.work(), needs.memory),
            Some(folder) => {
                resources.check(&self.work(), needs.least_memory)?;
                let spill = needs.memory.saturating_sub(resources.room().into());
                let spill = spill * self.ranks.size() as u128;
                expect_room(folder, folder, spill)?;
                // A count that ends before its first checkpoint needs no room for one.
                if expect_room(folder, folder, spill + needs.disk).is_err() {
                    let most = Bytes(spill + needs.disk);
                    resources.tell(&format!(
                        "with checkpoints this may take {most} of disk, which is more than is free"
                    ));
                }
                Ok(())
            }
        }
    }
}
