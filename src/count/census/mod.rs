//! [`Census`] counts the boards at each distance, by whichever search suits the job and the machine.
//!
//! This file has the options and the choice of search. [`sharded`] runs the search that can use a
//! work folder and several MPI ranks.

mod sharded;
#[cfg(test)]
mod tests;

use std::{path::PathBuf, time::Duration};

use super::{Forecast, Histogram, Layers};
use crate::{
    Board, Metric, Ranks, Resources, Result,
    engine::{InstructionSet, sharded::Checkpoints, state_space::StateSpace},
    error::invalid,
    puzzle::MAX_INDEXED_CELLS,
};

const DEFAULT_CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30 * 60);

/// A count of the boards at each distance from a goal, with its options.
///
/// A count can stop at a given depth, use the disk when memory runs out, resume after a crash, and
/// be shared among the ranks (processes) of an MPI job. Start from [`new`](Self::new), set the
/// fields that you need, and call [`run`](Self::run). For a plain count, [`Histogram::count`] is
/// shorter.
///
/// ```
/// use tilebase::{Census, Resources};
/// # let folder = tempfile::tempdir().unwrap();
///
/// let mut census = Census::new(&"1 2 3 4 5/6 7 8 9 0".parse()?);
/// census.work_dir = Some(folder.path().into());
/// census.farthest = true;
/// let counted = census.run(&Resources::new().max_memory(8 << 20))?;
/// assert_eq!(counted.histogram.radius(), 55);
/// assert_eq!(counted.farthest.len(), 2);
/// counted.clear_checkpoint();
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    /// The board at distance 0.
    pub goal: Board,
    /// What counts as one move. The default is [`Metric::Single`].
    pub metric: Metric,
    /// The last distance to count. By default the whole space is counted, which is possible up to
    /// 20 cells. With a depth, the board may have any shape.
    pub max_depth: Option<u32>,
    /// A folder for checkpoints and for whatever does not fit in memory. Every rank must see it.
    ///
    /// If the folder has a checkpoint of the same count, the count resumes from it, on any number
    /// of ranks.
    pub work_dir: Option<PathBuf>,
    /// The shortest time between two checkpoints in the [`work_dir`](Self::work_dir). The default
    /// is half an hour.
    pub checkpoint_every: Duration,
    /// Whether to list the boards that are farthest from the goal, in [`Counted::farthest`]. This
    /// cannot be combined with a [`max_depth`](Self::max_depth).
    pub farthest: bool,
    /// The MPI processes that share the work. By default this process works alone.
    pub ranks: Ranks,
}

/// The result of a [`Census`]. In an MPI job, every rank gets the same result.
#[derive(Debug)]
#[non_exhaustive]
pub struct Counted {
    /// The number of boards at each distance, up to the farthest or to [`Census::max_depth`].
    pub histogram: Histogram,
    /// The boards that are farthest from the goal, in index order. The list is empty unless
    /// [`Census::farthest`] was set.
    pub farthest: Vec<Board>,
    /// The bytes that this run wrote to the work folder for lack of memory. Checkpoints are not
    /// included.
    pub spilled: u64,
    /// The bytes that the ranks sent each other.
    pub sent: u64,
    /// Keeps the work folder locked, if there is one.
    checkpoints: Option<Checkpoints>,
}

impl Counted {
    /// Removes the count's files from the work folder, and leaves all other files alone.
    ///
    /// Call it once you have stored the result. Until then the last checkpoint stays, so that a
    /// crash does not lose the work.
    pub fn clear_checkpoint(self) {
        if let Some(checkpoints) = self.checkpoints {
            checkpoints.clear();
        }
    }
}

/// The search that makes a count.
#[derive(Clone, Copy)]
enum Method {
    /// The engine's search with one bit for each state, all in memory. It is the fastest.
    Dense,
    /// The engine's search over packed shards, which can use a work folder and several ranks.
    Sharded,
    /// The search by sorted lists of boards, which takes any shape but stays near the goal.
    Layers,
}

impl Census {
    /// Returns the options for a count of all boards that can reach `goal`, in the single-tile
    /// metric and in this process's memory.
    pub fn new(goal: &Board) -> Self {
        Self {
            goal: goal.clone(),
            metric: Metric::default(),
            max_depth: None,
            work_dir: None,
            checkpoint_every: DEFAULT_CHECKPOINT_INTERVAL,
            farthest: false,
            ranks: Ranks::default(),
        }
    }

    /// Runs the count. In an MPI job every rank must call this, and the ranks on one machine take
    /// equal shares of the memory that `resources` allows.
    ///
    /// A count that is not expected to fit in memory, or on the disk, is refused before it starts.
    /// It also fails if the shape is too large to count without a [`max_depth`](Self::max_depth),
    /// or if the work folder is in use or has a checkpoint that is damaged or of another count.
    pub fn run(&self, resources: &Resources) -> Result<Counted> {
        let method = self.ranks.agree(self.choose_method(self.ranks.size(), resources))?;
        let rows = match method {
            Method::Sharded => return self.run_sharded(resources),
            Method::Dense => {
                self.space()?.count(InstructionSet::best(), &self.task(), resources)?
            }
            Method::Layers => self.count_layers(resources)?,
        };
        Ok(Counted {
            histogram: Histogram(rows),
            farthest: Vec::new(),
            spilled: 0,
            sent: 0,
            checkpoints: None,
        })
    }

    /// Predicts what the count would need on this many `ranks`, if each had the memory that
    /// `resources` allows. Nothing is counted, and the field [`ranks`](Self::ranks) is not used.
    ///
    /// It fails if the options describe no possible count, but not if the count would not fit.
    pub fn forecast(&self, ranks: usize, resources: &Resources) -> Result<Forecast> {
        let ranks = ranks.max(1);
        let allowed =
            u128::from(resources.memory_limit().unwrap_or_else(|| resources.available_memory()));
        let mut forecast = match self.choose_method(ranks, resources)? {
            Method::Dense => {
                let space = self.space()?;
                Forecast::in_memory(space.class.states().into(), space.dense_search_bytes())
            }
            Method::Sharded => {
                let needs = self.sharded_forecast(ranks)?;
                let spilled = needs.memory.saturating_sub(allowed) * ranks as u128;
                let disk = if self.work_dir.is_some() { needs.disk + spilled } else { 0 };
                Forecast { disk, ..needs }
            }
            Method::Layers => {
                let depth = self.max_depth.unwrap_or(u32::MAX);
                let boards = Layers::max_boards(&self.goal, self.metric, depth);
                Forecast::in_memory(boards, Layers::max_count_bytes(&self.goal, boards))
            }
        };
        forecast.allowed = allowed;
        Ok(forecast)
    }

    /// Chooses the search for a run on this many `ranks`, or fails if none can do the count.
    fn choose_method(&self, ranks: usize, resources: &Resources) -> Result<Method> {
        let needs_shards = self.work_dir.is_some() || self.farthest || ranks > 1;
        if self.max_depth.is_some() {
            if self.farthest {
                return Err(invalid!(
                    "the farthest boards are found only by a complete count; leave out the depth"
                ));
            }
            let has_index = self.space().is_ok();
            return Ok(if needs_shards && has_index { Method::Sharded } else { Method::Layers });
        }
        let dense_bytes = self.space()?.dense_search_bytes();
        let sharded_bytes = self.sharded_forecast(1)?.memory;
        // A small space takes less memory dense than sharded.
        let prefers_dense = resources.fits(dense_bytes) || dense_bytes <= sharded_bytes;
        Ok(if prefers_dense && !needs_shards { Method::Dense } else { Method::Sharded })
    }

    /// Counts by sorted lists, on rank 0 alone, and returns the rows on every rank.
    fn count_layers(&self, resources: &Resources) -> Result<Vec<u64>> {
        if self.work_dir.is_some() || self.ranks.size() > 1 {
            resources.announce(&format!(
                "beyond {MAX_INDEXED_CELLS} cells, a count must run in the memory of one process"
            ));
        }
        let depth = self.max_depth.unwrap_or(u32::MAX);
        self.ranks.run_on_first(|| Layers::count(&self.goal, self.metric, depth, resources))
    }

    fn space(&self) -> Result<StateSpace> {
        StateSpace::new(&self.goal, self.metric)
    }

    /// Returns what progress reports and errors call this count.
    fn task(&self) -> String {
        format!("counting the {} states", self.goal.shape())
    }
}

impl Histogram {
    /// Counts all the boards that can reach `goal`, by their distance in the single-tile metric.
    ///
    /// The search takes one bit for each board, or less, and only the counts are kept. It fails if
    /// the shape has more than 20 cells or the search does not fit in memory. [`Census`] has more
    /// options.
    pub fn count(goal: &Board, resources: &Resources) -> Result<Self> {
        Ok(Census::new(goal).run(resources)?.histogram)
    }
}
