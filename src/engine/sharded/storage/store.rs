//! This file stores the data of a sharded search. It keeps the data in memory until the memory
//! budget is nearly used up, and then writes new data to files.
//!
//! - A **plane** is an array of bits, typically with one bit for each solvable board that has the
//!   blank in a given cell. The bit is set when the search has reached that board.
//! - A **block** is 336 consecutive 64-bit words of a plane.
//! - A **side** is one of the two groups of planes. Every move leads from one side to the other.
//! - A **piece** is a group of boards that the sharded search handles together. It covers the same
//!   range of blocks in every plane.
//! - A **shard** is the part of one plane that belongs to one piece. It consists of compressed
//!   (**packed**) blocks, and an **index** that says where each block is.
//! - To **spill** a shard is to write its blocks to a temporary file, called a **spill file**.
//!
//! A network file system may report a write as done, and then lose it. So the checksum of each
//! spilled block stays in memory, and every read is checked.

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

use super::{checksum::for_each_checksum, index::IndexEntry, packing::PADDING_WORDS};
use crate::{
    Error, Resources, Result,
    engine::InstructionSet,
    platform::{create_nameless, read_ahead, read_at, write_at},
    resources::Lease,
};

/// The bytes that a shard is assumed to take in addition to its words and its index entries.
pub(crate) const SHARD_OVERHEAD_BYTES: usize = 192;

/// Identifies one shard of a side. Keys are sorted by piece, and then by plane.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ShardKey {
    pub piece: usize,
    /// The plane's position in its side.
    pub plane: usize,
}

/// The shards of one side. A shard with no reached states is not in the map, so it takes no memory.
pub(crate) type Shards = BTreeMap<ShardKey, Shard>;

/// The part of one plane that belongs to one piece. Its packed blocks are stored one directly after
/// another. Empty blocks are left out.
pub(crate) struct Shard {
    /// One entry for each block that is not empty. The index always stays in memory.
    pub index: Box<[IndexEntry]>,
    words: Words,
    /// Counts the shard's memory against the memory budget until the shard is dropped.
    _lease: Lease,
}

/// The location of a shard's packed words. Both in memory and on disk, [`PADDING_WORDS`] extra
/// words follow the packed words.
enum Words {
    Memory(Box<[u64]>),
    Disk {
        spill: Arc<SpillFile>,
        /// The position in the file, in bytes, at which the words begin.
        offset: u64,
        /// The checksum of each block in the shard's index.
        checksums: Box<[u32]>,
    },
}

impl Shard {
    pub fn is_on_disk(&self) -> bool {
        matches!(self.words, Words::Disk { .. })
    }

    /// If the shard's words are on disk, asks the operating system to start reading all of them.
    /// Without this request, the moves between pieces would cause many small reads.
    pub fn read_ahead(&self) {
        if let Words::Disk { spill, offset, .. } = &self.words {
            let words = IndexEntry::end_of(&self.index) + PADDING_WORDS;
            read_ahead(&spill.file, *offset, (words * size_of::<u64>()) as u64);
        }
    }
}

/// A file that holds the words of several shards. The file is closed when its last shard is
/// dropped. It has no name, so the operating system then removes it. The file is also removed if
/// the process is killed.
struct SpillFile {
    file: File,
    /// The number of bytes of the file that have been reserved for shards.
    len: AtomicU64,
    /// The total size of all spill files of the [`Store`]. This file subtracts its own size when it
    /// is dropped.
    store_disk_bytes: Arc<AtomicU64>,
}

impl Drop for SpillFile {
    fn drop(&mut self) {
        self.store_disk_bytes.fetch_sub(*self.len.get_mut(), Relaxed);
    }
}

/// The size limits of a [`Store`], in bytes.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// When more than this many bytes of the memory budget are in use, new shards are spilled.
    pub spill_above: u64,
    /// When more than this many bytes of the memory budget are in use, adding a shard fails.
    pub fail_above: u64,
    /// When a spill file has reached this size, no more shards are added to it.
    pub spill_file_bytes: u64,
}

/// Makes shards and reads them back. Many threads may use it at once.
pub(crate) struct Store {
    resources: Resources,
    limits: Limits,
    instructions: InstructionSet,
    /// The folder for spill files. If it is `None`, all shards stay in memory.
    folder: Option<PathBuf>,
    /// For each plane, the spill file that receives its new shards. The shards of one plane are
    /// freed in nearly the same sequence as they were made. So with separate files for each plane,
    /// whole files become unused early, and their disk space is freed.
    open_files: Mutex<BTreeMap<usize, Arc<SpillFile>>>,
    disk_bytes: Arc<AtomicU64>,
    spilled_bytes: AtomicU64,
}

impl Store {
    pub fn new(resources: &Resources, limits: Limits, folder: Option<&Path>) -> Self {
        Self {
            resources: resources.clone(),
            limits,
            instructions: InstructionSet::best(),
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

    /// Returns the total size of the spill files that exist now.
    pub fn disk_bytes(&self) -> u64 {
        self.disk_bytes.load(Relaxed)
    }

    /// Returns the total number of bytes that have been written to spill files, including files
    /// that no longer exist.
    pub fn spilled_bytes(&self) -> u64 {
        self.spilled_bytes.load(Relaxed)
    }

    /// Makes a shard by copying `words` to memory or to disk. `words` must end with
    /// [`PADDING_WORDS`] extra words. Fails if the disk cannot be written, or if the memory budget
    /// is exceeded.
    pub fn add(&self, plane: usize, index: Vec<IndexEntry>, words: &[u64]) -> Result<Shard> {
        let index_bytes = (SHARD_OVERHEAD_BYTES + size_of_val(&index[..])) as u64;
        let mut lease = self.resources.lease(index_bytes + size_of_val(words) as u64);
        // If all blocks of a shard are full, `words` holds only the padding. Spilling such a shard
        // would save almost no memory.
        let should_spill =
            self.memory_bytes() > self.limits.spill_above && words.len() > PADDING_WORDS;
        let words = match &self.folder {
            Some(folder) if should_spill => {
                lease = self.resources.lease(index_bytes + (index.len() * size_of::<u32>()) as u64);
                let spilled = self.spill(folder, plane, &index, words);
                spilled.map_err(|cause| Error::file("write", folder, cause))?
            }
            _ => Words::Memory(words.into()),
        };
        let shard = Shard { index: index.into(), words, _lease: lease };

        let needed = self.memory_bytes();
        let spilling_cannot_help = self.folder.is_none() || shard.is_on_disk();
        if needed > self.limits.fail_above && spilling_cannot_help {
            return Err(Error::Memory {
                work: "going on with the count".into(),
                needed: needed.into(),
                available: self.limits.fail_above,
                refusal: None,
            });
        }
        Ok(shard)
    }

    /// Appends `words` to the spill file of `plane`. Starts a new spill file if the plane has none,
    /// or if its file is full.
    fn spill(
        &self,
        folder: &Path,
        plane: usize,
        index: &[IndexEntry],
        words: &[u64],
    ) -> io::Result<Words> {
        let mut open_files = self.open_files.lock().unwrap_or_else(PoisonError::into_inner);
        let is_full =
            |spill: &Arc<SpillFile>| spill.len.load(Relaxed) >= self.limits.spill_file_bytes;
        if open_files.get(&plane).is_none_or(is_full) {
            let spill = SpillFile {
                file: create_nameless(folder)?,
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
        let mut checksums = Vec::with_capacity(index.len());
        for_each_checksum(self.instructions, index, 0, words, |checksum| checksums.push(checksum));
        Ok(Words::Disk { spill, offset, checksums: checksums.into() })
    }

    /// Makes later shards go to new spill files, so that no file holds shards of two sides.
    pub fn start_new_files(&self) {
        self.open_files.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// Returns a slice that begins with the words of some blocks. `entries` gives their positions
    /// in the shard's index. At least [`PADDING_WORDS`] extra words follow them.
    ///
    /// If the shard is on disk, the words are read into `buffer`. That fails if they differ from
    /// the words that were written.
    #[inline]
    pub fn read_words<'a>(
        &self,
        shard: &'a Shard,
        entries: Range<usize>,
        buffer: &'a mut Vec<u64>,
    ) -> Result<&'a [u64]> {
        let first_word = IndexEntry::end_of(&shard.index[..entries.start]);
        let (spill, offset, checksums) = match &shard.words {
            Words::Memory(words) => return Ok(&words[first_word..]),
            Words::Disk { spill, offset, checksums } => (spill, offset, checksums),
        };
        let word_count = IndexEntry::end_of(&shard.index[..entries.end]) - first_word;
        let len = word_count + PADDING_WORDS;
        buffer.resize(buffer.len().max(len), 0);
        if word_count == 0 {
            return Ok(buffer);
        }

        let start = offset + (first_word * size_of::<u64>()) as u64;
        let bytes = bytemuck::cast_slice_mut(&mut buffer[..len]);
        read_at(&spill.file, bytes, start).map_err(|cause| self.read_error(cause))?;
        let mut expected = checksums[entries.clone()].iter();
        let mut is_intact = true;
        for_each_checksum(
            self.instructions,
            &shard.index[entries],
            first_word,
            buffer,
            |checksum| {
                is_intact &= expected.next() == Some(&checksum);
            },
        );
        if is_intact { Ok(buffer) } else { Err(self.lost_data_error()) }
    }

    fn lost_data_error(&self) -> Error {
        Error::WorkFolder {
            folder: self.folder.clone().unwrap_or_default(),
            cause: "the disk gave back other data than was written to it; check that the disk is \
                    not full or faulty, and run the same command again"
                .to_owned(),
        }
    }

    fn read_error(&self, cause: io::Error) -> Error {
        // If the last write to a file is lost, the file is too short.
        if cause.kind() == io::ErrorKind::UnexpectedEof {
            return self.lost_data_error();
        }
        Error::file("read", self.folder.clone().unwrap_or_default(), cause)
    }
}
