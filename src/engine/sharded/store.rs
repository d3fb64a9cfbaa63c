//! Where a shard's words lie: in memory while the budget lasts, and then in a file.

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

use crate::{
    Error, Resources, Result,
    engine::sharded::{Packed, Shelves, Slot},
    error::invalid,
    platform::{read_at, write_at},
    resources::Lease,
};

/// What a shard takes in memory besides its words and its slots.
pub(super) const SHARD_BYTES: usize = 192;

/// A piece, and a plane of it.
pub(super) type Key = (usize, usize);

/// One side's shards. An empty one is absent, and costs nothing.
pub(super) type Shards = BTreeMap<Key, Shard>;

/// One plane of one piece. Its index always stays in memory.
pub(super) struct Shard {
    pub index: Box<[Slot]>,
    words: Words,
    _lease: Lease,
}

impl Shard {
    pub fn is_on_disk(&self) -> bool {
        matches!(self.words, Words::Disk(..))
    }

    /// Has the system fetch the words from disk meanwhile. Far rotations read them in small parts.
    pub fn read_ahead(&self) {
        #[cfg(target_os = "linux")]
        if let (Words::Disk(segment, at), Some(last)) = (&self.words, self.index.last()) {
            let bytes = std::num::NonZero::new(8 * (last.end() + Packed::SLACK) as u64);
            // Only advice: without it the reads are the same, and slower.
            let _ = rustix::fs::fadvise(&segment.file, *at, bytes, rustix::fs::Advice::WillNeed);
        }
    }
}

enum Words {
    Memory(Box<[u64]>),
    /// A file, and the byte at which they begin in it.
    Disk(Arc<Segment>, u64),
}

/// A file with no name, which the system removes once its last shard has gone, even after a kill.
struct Segment {
    file: File,
    bytes: AtomicU64,
    on_disk: Arc<AtomicU64>,
}

impl Drop for Segment {
    fn drop(&mut self) {
        self.on_disk.fetch_sub(*self.bytes.get_mut(), Relaxed);
    }
}

pub(super) struct Store {
    pub resources: Resources,
    /// The bytes that `resources` may hold before words go to `folder`, and before all ends.
    limits: [u64; 2],
    folder: Option<PathBuf>,
    /// The file that each plane is filling. A plane's shards are freed in much the same order.
    filling: Mutex<BTreeMap<usize, Arc<Segment>>>,
    segment_bytes: u64,
    pub on_disk: Arc<AtomicU64>,
    pub spilled: AtomicU64,
}

impl Store {
    pub fn new(
        resources: &Resources,
        limits: [u64; 2],
        folder: Option<&Path>,
        segment_bytes: u64,
    ) -> Self {
        let (filling, on_disk, spilled) = Default::default();
        let (resources, folder) = (resources.clone(), folder.map(Path::to_owned));
        Self { resources, limits, folder, filling, segment_bytes, on_disk, spilled }
    }

    pub fn keep(&self, plane: usize, index: Vec<Slot>, words: &[u64]) -> Result<Shard> {
        let bare = (SHARD_BYTES + size_of_val(&index[..])) as u64;
        let mut lease = self.resources.lease(bare + size_of_val(words) as u64);
        let is_over = self.resources.held() > self.limits[0] && words.len() > Packed::SLACK;
        let words = match self.folder.as_ref().filter(|_| is_over) {
            Some(folder) => {
                lease = self.resources.lease(bare);
                self.spill(folder, plane, words)
                    .map_err(|cause| Error::file("write", folder, cause))?
            }
            None => Words::Memory(words.into()),
        };
        let held = self.resources.held();
        if held > self.limits[1] && (self.folder.is_none() || matches!(words, Words::Disk(..))) {
            let work = "going on with the count".into();
            return Err(Error::Memory {
                work,
                needed: held.into(),
                available: self.limits[1],
                refusal: None,
            });
        }
        Ok(Shard { index: index.into(), words, _lease: lease })
    }

    fn spill(&self, folder: &Path, plane: usize, words: &[u64]) -> io::Result<Words> {
        let mut filling = self.filling.lock().unwrap_or_else(PoisonError::into_inner);
        if filling.get(&plane).is_none_or(|it| it.bytes.load(Relaxed) >= self.segment_bytes) {
            let (file, on_disk) = (tempfile::tempfile_in(folder)?, Arc::clone(&self.on_disk));
            filling.insert(plane, Arc::new(Segment { file, bytes: 0.into(), on_disk }));
        }
        let segment = Arc::clone(&filling[&plane]);
        let bytes = size_of_val(words) as u64;
        let at = segment.bytes.fetch_add(bytes, Relaxed);
        self.on_disk.fetch_add(bytes, Relaxed);
        self.spilled.fetch_add(bytes, Relaxed);
        drop(filling);
        write_at(&segment.file, bytemuck::cast_slice(words), at)?;
        Ok(Words::Disk(segment, at))
    }

    /// Ends the files that are being filled, so that none holds two sides.
    pub fn seal(&self) {
        self.filling.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// Some of a shard's words, and the slack after them.
    #[inline]
    pub fn words<'a>(
        &self,
        shard: &'a Shard,
        span: Range<usize>,
        buffer: &'a mut Vec<u64>,
    ) -> Result<&'a [u64]> {
        let (segment, at) = match &shard.words {
            Words::Memory(words) => return Ok(&words[span.start..]),
            Words::Disk(segment, at) => (segment, at),
        };
        let len = span.len() + Packed::SLACK;
        buffer.resize(buffer.len().max(len), 0);
        if !span.is_empty() {
            read_at(
                &segment.file,
                bytemuck::cast_slice_mut(&mut buffer[..len]),
                at + 8 * span.start as u64,
            )
            .map_err(|cause| Error::file("read", self.folder.clone().unwrap_or_default(), cause))?;
        }
        Ok(buffer)
    }

    /// Writes those of a shard's blocks that are `wanted`, as a message and a checkpoint hold them:
    /// the piece, the plane and the count of slots, then the slots, then the words.
    pub fn encode(
        &self,
        key: Key,
        shard: &Shard,
        wanted: impl Fn(usize) -> bool,
        to: &mut Vec<u8>,
    ) -> Result<()> {
        let (mut buffer, mut len) = (Vec::new(), 0);
        let words =
            self.words(shard, 0..shard.index.last().map_or(0, |it| it.end()), &mut buffer)?;
        let spans: Vec<_> =
            Slot::spans(&shard.index, 0).filter(|(block, _)| wanted(*block)).collect();
        to.extend(
            [key.0 as u64, key.1 as u64, spans.len() as u64].map(u64::to_le_bytes).as_flattened(),
        );
        for (block, span) in &spans {
            len += span.len();
            to.extend(Slot::new(*block, len).0.to_le_bytes());
        }
        for (_, span) in spans {
            to.extend(bytemuck::cast_slice::<_, u8>(&words[span]));
        }
        Ok(())
    }

    /// Takes one shard from the front of `bytes`, and keeps it if its piece is `wanted`.
    pub fn decode(
        &self,
        bytes: &mut &[u8],
        wanted: impl Fn(usize) -> bool,
        to: &mut Shards,
    ) -> Result<()> {
        let mut take =
            |count: usize| bytes.split_off(..count).ok_or_else(|| invalid!("a shard is cut short"));
        let head: [u64; 3] = bytemuck::pod_read_unaligned(take(24)?);
        let [piece, plane, slots] = head.map(|number| u64::from_le(number) as usize);
        let index = take(slots.saturating_mul(4))?
            .as_chunks()
            .0
            .iter()
            .map(|it| Slot(u32::from_le_bytes(*it)));
        let index: Vec<_> = index.collect();
        let packed = take(8 * index.last().map_or(0, |slot| slot.end()))?;
        if wanted(piece) {
            let mut words = vec![0; packed.len() / 8 + Packed::SLACK];
            bytemuck::cast_slice_mut(&mut words)[..packed.len()].copy_from_slice(packed);
            to.insert((piece, plane), self.keep(plane, index, &words)?);
        }
        Ok(())
    }
}

/// One thread's view of a side.
pub(super) struct SideView<'a> {
    pub store: &'a Store,
    pub shards: &'a Shards,
    pub piece_blocks: usize,
    pub buffer: Vec<u64>,
}

impl Shelves for SideView<'_> {
    #[inline(always)]
    fn visit(
        &mut self,
        plane: usize,
        blocks: Range<usize>,
        mut visit: impl FnMut(usize, Option<&[u64]>),
    ) -> Result<()> {
        let (piece, first) = (blocks.start / self.piece_blocks, blocks.start % self.piece_blocks);
        let Some(shard) = self.shards.get(&(piece, plane)) else { return Ok(()) };
        let [from, to] = [first, first + blocks.len()]
            .map(|end| shard.index.partition_point(|it| it.block() < end));
        let [start, end] = [from, to].map(|at| shard.index[..at].last().map_or(0, |it| it.end()));
        let words = self.store.words(shard, start..end, &mut self.buffer)?;
        for (block, span) in Slot::spans(&shard.index[from..to], start) {
            visit(block - first, (!span.is_empty()).then(|| &words[span.start - start..]));
        }
        Ok(())
    }
}
