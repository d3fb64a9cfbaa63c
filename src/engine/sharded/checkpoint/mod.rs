//! This module saves a sharded search in a work folder, so that the search can resume after a
//! crash.
//!
//! - A **shard** is a compressed part of the set of boards that the search has reached.
//! - A **piece** is a numbered group of boards that the search handles together.
//! - An **MPI rank** is one of the processes that share a search. Each MPI rank owns some ranges of
//!   pieces.
//! - A **pass** is one step of the search. A checkpoint is saved between two passes.
//! - A **part** is a file with the shards of one range of pieces.
//! - The **manifest** is a small file that lists the parts.
//!
//! A checkpoint consists of parts and one manifest. It is saved in three steps:
//!
//! 1. Each MPI rank writes one part for each of its ranges of pieces, and syncs it to the disk.
//! 2. MPI rank 0 writes a new manifest, and renames it so that it replaces the old manifest.
//! 3. MPI rank 0 removes the old parts.
//!
//! So if the job dies at any moment, the manifest lists only complete parts. `docs/file-format.md`
//! describes the format of the files.
//!
//! | File | Its job |
//! |---|---|
//! | `mod.rs` | saves and loads a checkpoint on all MPI ranks together |
//! | [`folder`] | names, locks and removes the files |
//! | [`manifest`] | reads and writes the manifest |
//! | [`part`] | reads and writes one part |

mod folder;
mod manifest;
mod part;

use std::path::Path;

use folder::WorkFolder;
use manifest::Manifest;
use part::PartSummary;

use super::{pass_log::PassLog, ranks::Ranks, side::Side};
use crate::{Result, platform::sync_folder};

/// Saves and loads the checkpoints of one job. No other job can use the folder while this value
/// exists.
#[derive(Debug)]
pub(crate) struct Checkpoints {
    folder: WorkFolder,
    /// A list of integers that identifies the search. It encodes the shape, the goal, the metric
    /// and the depth limit.
    job_id: Vec<u64>,
}

impl Checkpoints {
    /// Creates the folder if it does not exist, and locks it. All MPI ranks must call this
    /// function. Fails if another job is using the folder, or if the MPI ranks do not all see the
    /// same folder.
    pub fn open(folder: &Path, job_id: Vec<u64>, ranks: &Ranks) -> Result<Self> {
        Ok(Self { folder: WorkFolder::open(folder, ranks)?, job_id })
    }

    pub fn folder(&self) -> &Path {
        &self.folder.path
    }

    /// Saves the shards in `side` and the results in `log`. The new checkpoint replaces the
    /// previous checkpoint. All MPI ranks must call this method.
    pub(super) fn save(&self, side: &Side, log: &PassLog) -> Result<()> {
        let new_pass = side.pass as u64;
        let own_parts = side.ranks.agree(self.write_own_parts(side)).inspect_err(|_| {
            // Remove the unfinished parts, because they may have filled the disk.
            self.folder.remove_parts(|pass| pass == new_pass);
        })?;
        // If this fails, either manifest may be on the disk. So the parts of both must stay.
        self.write_manifest(side, log, &own_parts)?;
        self.folder.remove_parts(|pass| pass != new_pass);
        Ok(())
    }

    /// Writes the manifest that lists the parts of every MPI rank.
    fn write_manifest(&self, side: &Side, log: &PassLog, own_parts: &[PartSummary]) -> Result<()> {
        let ranks = side.ranks;
        let all_parts = ranks.gather(&PartSummary::encode_all(own_parts)).concat();
        let manifest = Manifest {
            pass: side.pass as u64,
            job_id: self.job_id.clone(),
            parts: PartSummary::decode_all(&all_parts),
            log: log.encode(),
        };
        let written = if ranks.rank() == 0 { manifest.write(&self.folder) } else { Ok(()) };
        ranks.agree(written)
    }

    /// Writes one part for each range of pieces that this MPI rank owns. The parts of MPI rank 0
    /// are numbered first, then the parts of MPI rank 1, and so on.
    fn write_own_parts(&self, side: &Side) -> Result<Vec<PartSummary>> {
        let ranges = side.own_pieces();
        let first_number = side.ranks.rank() * ranges.len();
        let mut parts = Vec::new();
        for (number, pieces) in (first_number..).zip(ranges) {
            let path = self.folder.part_path(side.pass as u64, number);
            parts.push(part::write(&path, pieces, side)?);
        }
        Ok(parts)
    }

    /// Loads this MPI rank's saved shards into `side`, and returns the saved log. Returns `None` if
    /// the folder has no checkpoint. All MPI ranks must call this method.
    pub(super) fn load(&self, side: &mut Side) -> Result<Option<PassLog>> {
        let ranks = side.ranks;
        let log = ranks.agree(self.read(side))?;
        let ranks_that_loaded = ranks.sum(u64::from(log.is_some()));
        if ranks_that_loaded != 0 && ranks_that_loaded != ranks.size() as u64 {
            let cause = "not every rank sees its checkpoint; choose a folder that all share";
            return ranks.agree(Err(self.folder.error(cause)));
        }
        // If a job died while it was saving, it may have left parts that the manifest does not
        // list. They may be needed until the manifest is certain to be on the disk.
        if sync_folder(self.folder()).is_ok() {
            self.folder.remove_parts(|pass| log.is_none() || pass != side.pass as u64);
        }
        Ok(log)
    }

    /// Reads the manifest. Then reads each part that holds pieces of this MPI rank. The job that
    /// wrote the checkpoint may have had a different number of MPI ranks.
    fn read(&self, side: &mut Side) -> Result<Option<PassLog>> {
        let Some(manifest) = Manifest::read(&self.folder)? else { return Ok(None) };
        if manifest.job_id != self.job_id {
            return Err(self.folder.error(
                "its checkpoint is of another size, goal, metric or depth; \
                 run the command that made it again, or choose another folder",
            ));
        }
        let own_pieces = side.own_pieces();
        for (number, summary) in manifest.parts.iter().enumerate() {
            if own_pieces.iter().any(|pieces| summary.overlaps(pieces)) {
                let path = self.folder.part_path(manifest.pass, number);
                part::read(&self.folder, &path, summary, side)?;
            }
        }
        side.pass = manifest.pass as usize;
        match PassLog::decode(&manifest.log) {
            Some(log) => Ok(Some(log)),
            None => Err(self.folder.damaged(&self.folder.manifest_path())),
        }
    }

    /// Removes the checkpoint. Call this method only after the result of the search is safely
    /// stored.
    pub fn clear(self) {
        self.folder.remove_checkpoint();
    }
}
