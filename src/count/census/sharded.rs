//! Runs a count by the sharded search, which keeps its states packed. That search can spill to a
//! work folder, save checkpoints there, and share the work among MPI ranks.

use std::path::Path;

use super::{Census, Counted};
use crate::{
    Board, Index, Resources, Result,
    count::{Forecast, Histogram, Layers},
    engine::sharded::{Checkpoints, ShardedSearch, ShardedSpace},
    error::ByteSize,
    platform::{Instant, check_disk_space},
};

impl Census {
    /// Runs the count by the sharded search, from the checkpoint in the work folder if there is one.
    pub(super) fn run_sharded(&self, resources: &Resources) -> Result<Counted> {
        let resources = &self.own_budget(resources);
        let ranks = &self.ranks;
        let index = Index::new(&self.goal)?;
        let space = ShardedSpace::new(self.space()?);
        let folder = self.work_dir.as_deref();
        let checkpoints = match folder {
            Some(folder) => Some(Checkpoints::open(folder, space.job_id(self.max_depth), ranks)?),
            None => None,
        };
        ranks.agree(self.check_that_it_fits(resources))?;

        let mut search = ShardedSearch::new(&space, ranks, folder, resources)?;
        match &checkpoints {
            Some(checkpoints) => self.run_with_checkpoints(&mut search, checkpoints, resources)?,
            None => search.run(self.max_depth, resources, |_| Ok(()))?,
        }

        let mut farthest: Vec<Board> = Vec::new();
        if self.farthest {
            let indices = ranks.agree(search.farthest())?;
            farthest.extend(indices.iter().map(|&number| index.board(number)));
        }
        Ok(Counted {
            histogram: Histogram(search.boards_by_distance()),
            farthest,
            spilled: ranks.sum(search.spilled_bytes()),
            sent: ranks.sum(search.sent_bytes()),
            checkpoints,
        })
    }

    /// Resumes `search` if there is a checkpoint, and runs it. It saves a new checkpoint after each
    /// pass at which one is due.
    fn run_with_checkpoints(
        &self,
        search: &mut ShardedSearch,
        checkpoints: &Checkpoints,
        resources: &Resources,
    ) -> Result<()> {
        if search.resume(checkpoints)? {
            resources.announce(&format!(
                "resuming from the checkpoint in {}, after pass {}",
                checkpoints.folder().display(),
                search.pass()
            ));
        }
        let first_pass = search.pass();
        let mut last_save = Instant::now();
        search.run(self.max_depth, resources, |search| {
            // Saving the resumed pass again would overwrite the only whole checkpoint.
            if search.pass() == first_pass {
                return Ok(());
            }
            // The ranks' clocks differ, and all ranks must save together.
            if self.ranks.any(last_save.elapsed() >= self.checkpoint_every) {
                search.save(checkpoints)?;
                last_save = Instant::now();
            }
            Ok(())
        })
    }

    /// Returns the forecast of this count by the sharded search, on this many `ranks`.
    pub(super) fn sharded_forecast(&self, ranks: usize) -> Result<Forecast> {
        let space = ShardedSpace::new(self.space()?);
        match self.max_depth {
            None => Forecast::of_sharded_search(&space, ranks),
            Some(depth) => {
                let max_states = Layers::max_boards(&self.goal, self.metric, depth);
                Forecast::of_partial_sharded_search(&space, ranks, max_states)
            }
        }
    }

    /// Returns `resources` capped at this rank's share of the memory.
    ///
    /// If the count may spill and the caller has set no cap, an eighth of the share is left for the
    /// system to cache the files in.
    fn own_budget(&self, resources: &Resources) -> Resources {
        let share = self.ranks.share_memory(resources);
        let needs_file_cache = self.work_dir.is_some() && resources.memory_limit().is_none();
        match share.memory_limit() {
            Some(bytes) if needs_file_cache => share.max_memory(bytes - bytes / 8),
            _ => share,
        }
    }

    /// Refuses a count that is not expected to fit in memory and in the work folder.
    fn check_that_it_fits(&self, resources: &Resources) -> Result<()> {
        // The forecast of a count that stops early is only an upper bound, so it refuses nothing.
        if self.max_depth.is_some() {
            return Ok(());
        }
        let needs = self.sharded_forecast(self.ranks.size())?;
        match &self.work_dir {
            None => resources.check(&self.task(), needs.memory),
            Some(folder) => {
                resources.check(&self.task(), needs.least_memory)?;
                self.check_disk(folder, &needs, resources)
            }
        }
    }

    /// Refuses a count whose spilled shards would not fit in `folder`. If only its checkpoints would
    /// not, it warns: a count that ends before its first checkpoint needs no room for one.
    fn check_disk(&self, folder: &Path, needs: &Forecast, resources: &Resources) -> Result<()> {
        let spilled_per_rank = needs.memory.saturating_sub(resources.available_memory().into());
        let spilled = spilled_per_rank * self.ranks.size() as u128;
        check_disk_space(folder, folder, spilled)?;
        let with_checkpoints = spilled + needs.disk;
        if check_disk_space(folder, folder, with_checkpoints).is_err() {
            resources.announce(&format!(
                "with checkpoints this may take {} of disk, which is more than is free",
                ByteSize::new(with_checkpoints)
            ));
        }
        Ok(())
    }
}
