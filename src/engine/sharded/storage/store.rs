//! Decides where the words of each shard lie: in memory while the budget lasts, and then in a spill
//! file. A shard is one plane of one piece, packed.

use std::{
    collections::BTreeMap,
    fs::File,
    io,
    ops::Range,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::{index::IndexEntry, packing::PADDING_WORDS};
use crate::{
    Error, Resources, Result,
    platform::{read_ahead, read_at, write_at},
    resources::Lease,
};

/// The memory that a shard takes besides its words and its index entries.
pub(crate) const SHARD_OVERHEAD_BYTES: usize = 192;

/// Which shard of a side is meant. Keys sort by piece first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ShardKey {
    pub piece: usize,
    /// The plane's number on its side.
    pub plane: usize,
}

/// The shards of one side. A shard with no states is absent, and costs nothing.
pub(crate) type Shards = BTreeMap<ShardKey, Shard>;

/// One plane of one piece: the blocks that are not empty, packed end to end.
pub(crate) struct Shard {
    /// An entry for each block. The index always stays in memory.
    pub index: Box<[IndexEntry]>,
    words: Words,
    _lease: Lease,
}

/// Where a shard's packed words lie. In both places [`PADDING_WORDS`] more follow them.
enum Words {
    Memory(Box<[u64]>),
    Disk {
        spill: Arc<SpillFile>,
        /// The byte of the file at which the words begin.
        offset: u64,
    },
}

impl Shard {
    pub fn is_on_disk(&self) -> bool {
        matches!(self.words, Words::Disk { .. })
    }

    /// Asks the system to start fetching the shard's words, if they are on disk. Otherwise far
    /// rotations would read them in many small parts.
    pub fn read_ahead(&self) {
        if let Words::Disk { spill, offset } = &self.words {
            let words = IndexEntry::end_of(&self.index) + PADDING_WORDS;
            read_ahead(&spill.file, *offset, (words * size_of::<u64>()) as u64);
        }
    }
}

/// A file that holds the words of several shards. It has no name, so the system removes it once its
/// last shard is dropped, even if the process is killed.
struct SpillFile {
    file: File,
    /// The bytes of the file that have been given to shards.
    len: AtomicU64,
    /// The store's count of the bytes in all its files.
    store_disk_bytes: Arc<AtomicU64>,
}

impl Drop for SpillFile {
    fn drop(&mut self) {
        self.store_disk_bytes.fetch_sub(*self.len.get_mut(), Relaxed);
    }
}

/// The sizes, in bytes, at which a [`Store`] changes what it does.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// Once more than this of the memory budget is in use, the words of new shards go to disk.
    pub spill_above: u64,
    /// Once more than this of the memory budget is in use, adding a shard fails.
    pub fail_above: u64,
    /// A spill file of this size takes no more shards.
    pub spill_file_bytes: u64,
}

/// Makes shards and reads them back. Many threads may use it at once.
pub(crate) struct Store {
    resources: Resources,
    limits: Limits,
    /// The folder for spill files. Without one, all shards stay in memory.
    folder: Option<PathBuf>,
    /// The spill file that each plane is filling. The shards of one plane are freed in much the
    /// order in which they were made, so a file for each plane frees the disk early.
    open_files: Mutex<BTreeMap<usize, Arc<SpillFile>>>,
    disk_bytes: Arc<AtomicU64>,
    spilled_bytes: AtomicU64,
}

impl Store {
    pub fn new(resources: &Resources, limits: Limits, folder: Option<&Path>) -> Self {
        Self {
            resources: resources.clone(),
            limits,
            folder: folder.map(Path::to_owned),
            open_files: Mutex::default(),
            disk_bytes: Arc::default(),
            spilled_bytes: AtomicU64::new(0),
        }
    }

    /// Returns how much of the memory budget is in use, by shards or by anything else.
    pub fn memory_bytes(&self) -> u64 {
        self.resources.held()
    }

    /// Returns the bytes that are in spill files now.
    pub fn disk_bytes(&self) -> u64 {
        self.disk_bytes.load(Relaxed)
    }

    /// Returns the bytes that have ever been written to spill files.
    pub fn spilled_bytes(&self) -> u64 {
        self.spilled_bytes.load(Relaxed)
    }

    /// Copies `words`, which end with their padding, to memory or to disk, and returns the shard.
    /// It fails if the disk cannot be written or the memory budget is exceeded.
    pub fn add(&self, plane: usize, index: Vec<IndexEntry>, words: &[u64]) -> Result<Shard> {
        let index_bytes = (SHARD_OVERHEAD_BYTES + size_of_val(&index[..])) as u64;
        let mut lease = self.resources.lease(index_bytes + size_of_val(words) as u64);
        // A shard whose blocks are all full has only its padding, which is not worth a write.
        let should_spill =
            self.memory_bytes() > self.limits.spill_above && words.len() > PADDING_WORDS;
        let words = match &self.folder {
            Some(folder) if should_spill => {
                lease = self.resources.lease(index_bytes);
                let spilled = self.spill(folder, plane, words);
                spilled.map_err(|cause| Error::file("write", folder, cause))?
            }
            _ => Words::Memory(words.into()),
        };
        let shard = Shard { index: index.into(), words, _lease: lease };

        let needed = self.memory_bytes();
        let can_save_no_more = self.folder.is_none() || shard.is_on_disk();
        if needed > self.limits.fail_above && can_save_no_more {
            return Err(Error::Memory {
                work: "going on with the count".into(),
                needed: needed.into(),
                available: self.limits.fail_above,
                refusal: None,
            });
        }
        Ok(shard)
    }

    /// Appends `words` to the spill file of `plane`, or to a new one if that file is full.
    fn spill(&self, folder: &Path, plane: usize, words: &[u64]) -> io::Result<Words> {
        let mut open_files = self.open_files.lock().unwrap_or_else(PoisonError::into_inner);
        let is_full =
            |spill: &Arc<SpillFile>| spill.len.load(Relaxed) >= self.limits.spill_file_bytes;
        if open_files.get(&plane).is_none_or(is_full) {
            let spill = SpillFile {
                file: tempfile::tempfile_in(folder)?,
                len: AtomicU64::new(0),
                store_disk_bytes: Arc::clone(&self.disk_bytes),
            };
            open_files.insert(plane, Arc::new(spill));
        }
        let spill = Arc::clone(&open_files[&plane]);
        let bytes = size_of_val(words) as u64;
        let offset = spill.len.fetch_add(bytes, Relaxed);
        self.disk_bytes.fetch_add(bytes, Relaxed);
        self.spilled_bytes.fetch_add(bytes, Relaxed);
        // The shard's place in the file is reserved, so other threads need not wait for the write.
        drop(open_files);
        write_at(&spill.file, bytemuck::cast_slice(words), offset)?;
        Ok(Words::Disk { spill, offset })
    }

    /// Makes later shards go to new spill files, so that no file holds shards of two sides.
    pub fn start_new_files(&self) {
        self.open_files.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// Returns a slice that begins with a `span` of a shard's words, followed by at least
    /// [`PADDING_WORDS`] more. Words that are on disk are read into `buffer`.
    #[inline]
    pub fn read_words<'a>(
        &self,
        shard: &'a Shard,
        span: Range<usize>,
        buffer: &'a mut Vec<u64>,
    ) -> Result<&'a [u64]> {
        match &shard.words {
            Words::Memory(words) => Ok(&words[span.start..]),
            Words::Disk { spill, offset } => {
                let len = span.len() + PADDING_WORDS;
                buffer.resize(buffer.len().max(len), 0);
                if !span.is_empty() {
                    let start = offset + (span.start * size_of::<u64>()) as u64;
                    let bytes = bytemuck::cast_slice_mut(&mut buffer[..len]);
                    read_at(&spill.file, bytes, start).map_err(|cause| self.read_error(cause))?;
                }
                Ok(buffer)
            }
        }
    }

    fn read_error(&self, cause: io::Error) -> Error {
        Error::file("read", self.folder.clone().unwrap_or_default(), cause)
    }
}
