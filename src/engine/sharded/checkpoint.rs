//! Saving a side so that the search can go on from it. `docs/file-format.md` has the layout.
//!
//! Each rank writes a **part** for each of its stripes, and syncs it. Only then does the first rank rename a new
//! **manifest** into place, and only then do the old parts go. So whenever the job dies, the
//! manifest names parts that are whole.

use std::{
    fs::{self, File},
    io::{self, BufReader, BufWriter, Read, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use crc32fast::Hasher;

use super::{Ranks, Sharded};
use crate::{Error, Result, platform::sync};

const MAGIC: u64 = u64::from_le_bytes(*b"TILECKPT");
const VERSION: u64 = 1;
const MANIFEST: &str = "tilebase-checkpoint";
const NEW_MANIFEST: &str = "tilebase-checkpoint.new";
const LOCK: &str = "tilebase-lock";
/// No shard is longer: its piece has at most 990 blocks.
const MAX_RECORD: u32 = 4 << 20;

/// What the manifest says of a part: its range of pieces, its records, and a checksum of their heads.
type PartEntry = [u64; 4];

/// A folder that one job has to itself.
#[derive(Debug)]
pub(crate) struct Checkpoints {
    folder: PathBuf,
    /// Numbers that say which search this is.
    job: Vec<u64>,
    /// The first rank holds it.
    lock: Option<File>,
}

impl Checkpoints {
    pub fn open(folder: &Path, job: Vec<u64>, ranks: &Ranks) -> Result<Self> {
        let mut checkpoints = Self { folder: folder.to_owned(), job, lock: None };
        let lock = || {
            fs::create_dir_all(folder)?;
            let file = File::options().append(true).create(true).open(folder.join(LOCK))?;
            // Some shares cannot lock at all.
            let is_taken =
                matches!(fs4::FileExt::try_lock(&file), Err(fs4::TryLockError::WouldBlock));
            // A job that ends removes the file that it locked, perhaps just after this one opened it.
            let is_ours = !is_taken && folder.join(LOCK).exists();
            Ok(is_ours.then_some(file))
        };
        let busy = "another job is using this folder; wait for it, or choose another";
        let lock = (ranks.rank == 0).then(|| match lock() {
            Ok(file) => file.ok_or_else(|| checkpoints.refuse(busy)),
            Err(cause) => Err(Error::file("write", folder, cause)),
        });
        checkpoints.lock = ranks.agree(lock.transpose())?;
        let unseen = format!(
            "rank {} sees another folder of this name; choose one that all ranks share",
            ranks.rank
        );
        // Opening a file, unlike asking about it, gets past what a network file system remembers.
        ranks.agree(File::open(folder.join(LOCK)).map_err(|_| checkpoints.refuse(&unseen)))?;
        Ok(checkpoints)
    }

    /// Saves the side that `search` holds, and `notes` beside it.
    pub fn save(&self, search: &Sharded, notes: &[u64]) -> Result<()> {
        let (ranks, distance) = (search.ranks, search.distance as u64);
        let stripes = search.stripes();
        let write = |(number, pieces): (usize, &Range<usize>)| {
            Self::write_part(&self.part(distance, number), pieces, search)
        };
        let parts: Result<Vec<_>> =
            (ranks.rank * stripes.len()..).zip(&stripes).map(write).collect();
        let saved = ranks.agree(parts).and_then(|parts| {
            let parts = ranks.gather(parts.as_flattened()).concat();
            let counts = [self.job.len(), parts.len()].map(|count| count as u64);
            let numbers =
                [&[MAGIC, VERSION, distance][..], &counts, &self.job, &parts, notes].concat();
            ranks.agree(self.lock.iter().try_for_each(|_| self.write_manifest(&numbers)))
        });
        // A part that is not whole may have filled the disk.
        self.remove_parts(|pass| (pass == distance) != saved.is_ok());
        saved
    }

    /// Gives `search` the saved side, and returns the notes, if there is a checkpoint.
    pub fn load<T>(
        &self,
        search: &mut Sharded,
        parse: impl Fn(&[u64]) -> Option<T>,
    ) -> Result<Option<T>> {
        let ranks = search.ranks;
        let parse = |notes: Vec<u64>| {
            parse(&notes).ok_or_else(|| self.damaged(&self.folder.join(MANIFEST)))
        };
        let notes =
            ranks.agree(self.read(search).and_then(|notes| notes.map(parse).transpose()))?;
        if ranks.sum([notes.is_some().into()]) != [notes.as_ref().map_or(0, |_| ranks.size as u64)]
        {
            return ranks.agree(Err(
                self.refuse("not every rank sees its checkpoint; choose a folder that all share")
            ));
        }
        self.remove_parts(|pass| notes.is_none() || pass != search.distance as u64);
        Ok(notes)
    }

    /// Removes the checkpoint, once its result is safe.
    pub fn clear(self) {
        if self.lock.is_some() {
            let _ = [MANIFEST, NEW_MANIFEST].map(|name| fs::remove_file(self.folder.join(name)));
            self.remove_parts(|_| true);
        }
    }

    fn part(&self, distance: u64, number: usize) -> PathBuf {
        self.folder.join(format!("{MANIFEST}-{distance}-{number}"))
    }

    /// Each shard is a record: its length, its checksum, its bytes.
    fn write_part(path: &Path, pieces: &Range<usize>, search: &Sharded) -> Result<PartEntry> {
        let failed = |cause| Error::file("write", path, cause);
        let mut file = BufWriter::new(step(|| File::create(path)).map_err(failed)?);
        let (mut record, mut records, mut heads) = (Vec::new(), 0, Hasher::new());
        for (&key, shard) in search.shards.range((pieces.start, 0)..(pieces.end, 0)) {
            record.clear();
            search.store.encode(key, shard, |_| true, &mut record)?;
            let head = [record.len() as u32, crc32fast::hash(&record)].map(u32::to_le_bytes);
            step(|| file.write_all(head.as_flattened()).and_then(|()| file.write_all(&record)))
                .map_err(failed)?;
            heads.update(head.as_flattened());
            records += 1;
        }
        step(|| file.flush().and_then(|()| sync(file.get_ref()))).map_err(failed)?;
        Ok([pieces.start as u64, pieces.end as u64, records, heads.finalize().into()])
    }

    fn write_manifest(&self, numbers: &[u64]) -> Result<()> {
        let mut bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        bytes.extend(u64::from(crc32fast::hash(&bytes)).to_le_bytes());
        let (new, path) = (self.folder.join(NEW_MANIFEST), self.folder.join(MANIFEST));
        let sync_folder = || crate::platform::sync_folder(&self.folder);
        let write = || {
            let mut file = step(|| File::create(&new))?;
            step(|| file.write_all(&bytes).and_then(|()| sync(&file)))?;
            sync_folder();
            step(|| fs::rename(&new, &path)).map(|()| sync_folder())
        };
        write().map_err(|cause| Error::file("write", &path, cause))
    }

    fn read(&self, search: &mut Sharded) -> Result<Option<Vec<u64>>> {
        let path = self.folder.join(MANIFEST);
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|cause| Error::file("read", &path, cause))?,
        };
        let numbers: Vec<_> =
            bytes.as_chunks().0.iter().map(|it| u64::from_le_bytes(*it)).collect();
        let is_whole = |sum: u64| {
            bytes.len() == 8 * numbers.len()
                && sum == u64::from(crc32fast::hash(&bytes[..bytes.len() - 8]))
        };
        let (distance, job, parts, rest) = match &numbers[..] {
            [.., sum] if !is_whole(*sum) => return Err(self.damaged(&path)),
            [MAGIC, VERSION, distance, job, parts, rest @ .., _] => (*distance, *job, *parts, rest),
            [MAGIC, version, ..] if *version > VERSION => {
                return Err(self.refuse("its checkpoint is in a newer format; upgrade tilebase"));
            }
            _ => return Err(self.damaged(&path)),
        };
        let (job, rest) = rest.split_at_checked(job as usize).ok_or_else(|| self.damaged(&path))?;
        let (parts, notes) =
            rest.split_at_checked(parts as usize).ok_or_else(|| self.damaged(&path))?;
        if job != self.job {
            let remedy = "run that one's command again, or choose another folder";
            return Err(self.refuse(&format!(
                "its checkpoint is of another size, goal, metric or depth; {remedy}"
            )));
        }
        let own = search.stripes();
        for (number, &part @ [start, end, ..]) in parts.as_chunks::<4>().0.iter().enumerate() {
            if own.iter().any(|own| start < own.end as u64 && (own.start as u64) < end) {
                self.read_part(&self.part(distance, number), part, search)?;
            }
        }
        search.distance = distance as usize;
        Ok(Some(notes.to_vec()))
    }

    fn read_part(
        &self,
        path: &Path,
        [_, _, records, sum]: PartEntry,
        search: &mut Sharded,
    ) -> Result<()> {
        let failed = |cause: io::Error| match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::UnexpectedEof => self.damaged(path),
            _ => Error::file("read", path, cause),
        };
        let (mut file, own) = (BufReader::new(File::open(path).map_err(failed)?), search.stripes());
        let (mut head, mut record, mut heads) = ([[0; 4]; 2], Vec::new(), Hasher::new());
        for _ in 0..records {
            file.read_exact(head.as_flattened_mut()).map_err(failed)?;
            heads.update(head.as_flattened());
            let [len, sum] = head.map(u32::from_le_bytes);
            record.resize(len.min(MAX_RECORD) as usize, 0);
            file.read_exact(&mut record).map_err(failed)?;
            if len == 0 || crc32fast::hash(&record) != sum {
                return Err(self.damaged(path));
            }
            let wanted = |piece| own.iter().any(|own| own.contains(&piece));
            search.store.decode(&mut &record[..], wanted, &mut search.shards)?;
        }
        let is_whole =
            sum == u64::from(heads.finalize()) && file.read(&mut [0]).map_err(failed)? == 0;
        if is_whole { Ok(()) } else { Err(self.damaged(path)) }
    }

    /// Removes the parts of those passes that are `stale`, and nobody else's files.
    fn remove_parts(&self, stale: impl Fn(u64) -> bool) {
        let pass_of = |name: &str| {
            let (pass, number) = name.strip_prefix(MANIFEST)?.strip_prefix('-')?.split_once('-')?;
            number.parse::<u64>().and(pass.parse()).ok()
        };
        let entries = self.lock.iter().flat_map(|_| fs::read_dir(&self.folder)).flatten().flatten();
        for entry in
            entries.filter(|it| it.file_name().to_str().and_then(pass_of).is_some_and(&stale))
        {
            let _ = step(|| fs::remove_file(entry.path()));
        }
    }

    fn damaged(&self, path: &Path) -> Error {
        let remedy = format!("restore it, or delete the {MANIFEST} files to start again");
        self.refuse(&format!("{} is damaged or missing; {remedy}", path.display()))
    }

    fn refuse(&self, cause: &str) -> Error {
        Error::WorkFolder { folder: self.folder.clone(), cause: cause.to_owned() }
    }
}

impl Drop for Checkpoints {
    fn drop(&mut self) {
        if self.lock.is_some() {
            let _ = fs::remove_file(self.folder.join(LOCK));
        }
    }
}

#[cfg(not(test))]
fn step<T>(change: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    change()
}

#[cfg(test)]
thread_local! {
    /// The changes to the folder that still happen, before a test's job is as good as dead.
    pub(crate) static STEPS_LEFT: std::cell::Cell<u64> = const { std::cell::Cell::new(u64::MAX) };
}

#[cfg(test)]
fn step<T>(change: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let left = STEPS_LEFT.replace(STEPS_LEFT.get().saturating_sub(1));
    if left == 0 { Err(io::ErrorKind::StorageFull.into()) } else { change() }
}
