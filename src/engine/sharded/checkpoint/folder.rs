//! The work folder that holds a checkpoint: the names of its files, its lock, and its errors.
//!
//! Rank 0 holds the lock, and only rank 0 removes files. It removes no file but tilebase's own.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use super::step::step;
use crate::{Error, Result, engine::sharded::ranks::Ranks};

/// The name of the manifest. A part has the same name, followed by `-PASS-NUMBER`.
const MANIFEST: &str = "tilebase-checkpoint";
/// The name of a manifest while it is being written.
const NEW_MANIFEST: &str = "tilebase-checkpoint.new";
const LOCK: &str = "tilebase-lock";

/// A folder that one job has to itself until this value is dropped.
#[derive(Debug)]
pub(super) struct WorkFolder {
    pub path: PathBuf,
    /// The locked file on rank 0, and `None` on the other ranks.
    lock: Option<File>,
}

impl WorkFolder {
    /// Creates and locks the folder, and checks that every rank sees it. All ranks must call this.
    pub fn open(path: &Path, ranks: &Ranks) -> Result<Self> {
        let mut folder = Self { path: path.to_owned(), lock: None };
        let locked = if ranks.rank() == 0 { folder.lock() } else { Ok(()) };
        ranks.agree(locked)?;

        // A network file system may answer a question about a file from its cache. Opening the file
        // gets past that cache.
        let seen = File::open(path.join(LOCK)).map_err(|_| {
            folder.error(&format!(
                "rank {} sees another folder of this name; choose one that all ranks share",
                ranks.rank()
            ))
        });
        ranks.agree(seen)?;
        Ok(folder)
    }

    fn lock(&mut self) -> Result<()> {
        self.lock =
            try_lock(&self.path).map_err(|cause| Error::file("write", &self.path, cause))?;
        if self.lock.is_none() {
            return Err(
                self.error("another job is using this folder; wait for it, or choose another")
            );
        }
        Ok(())
    }

    pub fn manifest_path(&self) -> PathBuf {
        self.path.join(MANIFEST)
    }

    /// Returns the path at which a manifest is written, before it is renamed into place.
    pub fn new_manifest_path(&self) -> PathBuf {
        self.path.join(NEW_MANIFEST)
    }

    /// Returns the path of the part with this `number`, in the checkpoint made after `pass`.
    pub fn part_path(&self, pass: u64, number: usize) -> PathBuf {
        self.path.join(format!("{MANIFEST}-{pass}-{number}"))
    }

    /// On rank 0, removes the manifest and all parts. Failures are ignored.
    pub fn remove_checkpoint(&self) {
        if self.lock.is_some() {
            let _ = fs::remove_file(self.manifest_path());
            let _ = fs::remove_file(self.new_manifest_path());
            self.remove_parts(|_| true);
        }
    }

    /// On rank 0, removes the parts of each pass for which `is_stale` holds. Failures are ignored.
    pub fn remove_parts(&self, is_stale: impl Fn(u64) -> bool) {
        if self.lock.is_none() {
            return;
        }
        let Ok(entries) = fs::read_dir(&self.path) else { return };
        for entry in entries.flatten() {
            let pass = entry.file_name().to_str().and_then(pass_of_part);
            if pass.is_some_and(&is_stale) {
                let _ = step(|| fs::remove_file(entry.path()));
            }
        }
    }

    /// Returns the error for a `file` of the checkpoint that is damaged or missing.
    pub fn damaged(&self, file: &Path) -> Error {
        self.error(&format!(
            "{} is damaged or missing; restore it, or delete the {MANIFEST} files to start again",
            file.display()
        ))
    }

    /// Returns the error that says why this folder cannot be used.
    pub fn error(&self, cause: &str) -> Error {
        Error::WorkFolder { folder: self.path.clone(), cause: cause.to_owned() }
    }
}

impl Drop for WorkFolder {
    fn drop(&mut self) {
        if self.lock.is_some() {
            let _ = fs::remove_file(self.path.join(LOCK));
        }
    }
}

/// Creates `folder` and returns its lock file, locked. Returns `None` if another job has the lock.
fn try_lock(folder: &Path) -> io::Result<Option<File>> {
    fs::create_dir_all(folder)?;
    let path = folder.join(LOCK);
    let file = File::options().append(true).create(true).open(&path)?;
    // Other failures are ignored, because some network file systems cannot lock at all.
    let is_taken = matches!(fs4::FileExt::try_lock(&file), Err(fs4::TryLockError::WouldBlock));
    // A job removes its lock file when it ends, perhaps just after this job opened that file.
    if is_taken || !path.exists() { Ok(None) } else { Ok(Some(file)) }
}

/// Returns the pass in the name of a part, or `None` if `file_name` is not the name of a part.
fn pass_of_part(file_name: &str) -> Option<u64> {
    let suffix = file_name.strip_prefix(MANIFEST)?.strip_prefix('-')?;
    let (pass, number) = suffix.split_once('-')?;
    number.parse::<u64>().ok()?;
    pass.parse().ok()
}
