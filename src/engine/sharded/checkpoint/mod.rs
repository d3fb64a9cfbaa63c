//! Saves a sharded search in a work folder, so that it can resume after a crash.
//!
//! A checkpoint is some **parts**, which hold the shards, and a **manifest**, which lists the parts.
//! Each rank writes and syncs a part for each of its ranges of pieces. Only then does rank 0 rename
//! a new manifest into place, and only after that are the old parts removed. So whenever the job
//! dies, the manifest names parts that are whole. `docs/file-format.md` gives the bytes.
//!
//! | File | Its job |
//! |---|---|
//! | this one | saves and loads a checkpoint on all ranks together |
//! | [`folder`] | names, locks and removes the files |
//! | [`manifest`] | reads and writes the manifest |
//! | [`part`] | reads and writes one part |
//! | [`step`] | lets a test stop a job at any change to the folder |

mod folder;
mod manifest;
mod part;
mod step;

use std::path::Path;

use folder::WorkFolder;
use manifest::Manifest;
use part::PartSummary;
#[cfg(test)]
pub(crate) use step::fail_after_steps;

use super::{pass_log::PassLog, ranks::Ranks, side::Side};
use crate::Result;

/// The checkpoints of one job, in a folder that no other job may use meanwhile.
#[derive(Debug)]
pub(crate) struct Checkpoints {
    folder: WorkFolder,
    /// The numbers that say which search this is.
    job_id: Vec<u64>,
}

impl Checkpoints {
    /// Creates the folder if need be, and locks it. All ranks must call this. It fails if another
    /// job is using the folder, or if the ranks do not all see the same folder.
    pub fn open(folder: &Path, job_id: Vec<u64>, ranks: &Ranks) -> Result<Self> {
        Ok(Self { folder: WorkFolder::open(folder, ranks)?, job_id })
    }

    pub fn folder(&self) -> &Path {
        &self.folder.path
    }

    /// Saves `side` and `log` in place of the previous checkpoint. All ranks must call this.
    pub(super) fn save(&self, side: &Side, log: &PassLog) -> Result<()> {
        let new_pass = side.pass as u64;
        let result = self.write(side, log);
        if result.is_ok() {
            self.folder.remove_parts(|pass| pass != new_pass);
        } else {
            // The unfinished parts may be what has filled the disk.
            self.folder.remove_parts(|pass| pass == new_pass);
        }
        result
    }

    /// Writes the parts of every rank, and then the manifest.
    fn write(&self, side: &Side, log: &PassLog) -> Result<()> {
        let ranks = side.ranks;
        let own_parts = ranks.agree(self.write_own_parts(side))?;
        let all_parts = ranks.gather(&PartSummary::encode_all(&own_parts)).concat();
        let manifest = Manifest {
            pass: side.pass as u64,
            job_id: self.job_id.clone(),
            parts: PartSummary::decode_all(&all_parts),
            log: log.encode(),
        };
        let written = if ranks.rank() == 0 { manifest.write(&self.folder) } else { Ok(()) };
        ranks.agree(written)
    }

    /// Writes a part for each of this rank's ranges of pieces. Parts are numbered rank by rank.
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

    /// Loads this rank's saved shards into `side`, and returns the saved log. Returns `None` if the
    /// folder has no checkpoint. All ranks must call this.
    pub(super) fn load(&self, side: &mut Side) -> Result<Option<PassLog>> {
        let ranks = side.ranks;
        let log = ranks.agree(self.read(side))?;
        let ranks_that_loaded = ranks.sum(u64::from(log.is_some()));
        if ranks_that_loaded != 0 && ranks_that_loaded != ranks.size() as u64 {
            let cause = "not every rank sees its checkpoint; choose a folder that all share";
            return ranks.agree(Err(self.folder.error(cause)));
        }
        // A job that died while it saved may have left parts that no manifest names.
        self.folder.remove_parts(|pass| log.is_none() || pass != side.pass as u64);
        Ok(log)
    }

    /// Reads the manifest, and the parts that hold any of this rank's pieces. The checkpoint may
    /// have been written by a different number of ranks.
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

    /// Removes the checkpoint. Call it once the result of the search is safe.
    pub fn clear(self) {
        self.folder.remove_checkpoint();
    }
}
