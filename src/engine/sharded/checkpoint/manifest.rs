//! This file reads and writes the **manifest** of a checkpoint. The manifest is a small file that
//! says three things:
//!
//! - which search was saved
//! - after which **pass** (one step of the search) it was saved
//! - which **parts** (files with the search's data) belong to the checkpoint
//!
//! The manifest is a list of 8-byte little-endian integers. The last integer is a checksum.
//! `docs/file-format.md` describes the fields.

use std::io::{self, Read, Write};

use super::{folder::WorkFolder, part::PartSummary};
use crate::{
    Error, Result,
    platform::{DiskFile, rename, sync_folder},
};

const MAGIC: u64 = u64::from_le_bytes(*b"TILECKPT");
const VERSION: u64 = 1;

/// The contents of a manifest.
pub(super) struct Manifest {
    /// The pass after which the search was saved.
    pub pass: u64,
    /// A list of integers that identifies the search. It encodes the shape, the goal, the metric
    /// and the depth limit.
    pub job_id: Vec<u64>,
    /// A summary of each part. A part's position in this list is the last number in its file name.
    pub parts: Vec<PartSummary>,
    /// The results of the passes so far, as `PassLog::encode` returns them.
    pub log: Vec<u64>,
}

impl Manifest {
    /// Replaces the manifest in `folder`. After a crash, the folder holds either the complete old
    /// manifest or the complete new manifest.
    pub fn write(&self, folder: &WorkFolder) -> Result<()> {
        replace_manifest(folder, &self.encode())
            .map_err(|cause| Error::file("write", folder.manifest_path(), cause))
    }

    fn encode(&self) -> Vec<u8> {
        let parts = PartSummary::encode_all(&self.parts);
        let mut numbers =
            vec![MAGIC, VERSION, self.pass, self.job_id.len() as u64, parts.len() as u64];
        numbers.extend(&self.job_id);
        numbers.extend(parts);
        numbers.extend(&self.log);
        let mut bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    /// Reads the manifest in `folder`, or returns `None` if there is none. It fails if the manifest
    /// is damaged or has a newer format.
    pub fn read(folder: &WorkFolder) -> Result<Option<Self>> {
        let path = folder.manifest_path();
        let mut bytes = Vec::new();
        match DiskFile::open(&path).and_then(|mut file| file.read_to_end(&mut bytes)) {
            Ok(_) => {}
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(cause) => return Err(Error::file("read", &path, cause)),
        }
        let manifest = match checked_numbers(&bytes).as_deref() {
            Some([MAGIC, VERSION, fields @ ..]) => Self::decode_fields(fields),
            Some([MAGIC, version, ..]) if *version > VERSION => {
                return Err(folder.error("its checkpoint is in a newer format; upgrade tilebase"));
            }
            _ => None,
        };
        manifest.map(Some).ok_or_else(|| folder.damaged(&path))
    }

    /// Decodes the integers between the version and the checksum. Returns `None` if `fields` is too
    /// short.
    fn decode_fields(fields: &[u64]) -> Option<Self> {
        let (&[pass, job_id_len, parts_len], rest) = fields.split_first_chunk()?;
        let (job_id, rest) = rest.split_at_checked(job_id_len as usize)?;
        let (parts, log) = rest.split_at_checked(parts_len as usize)?;
        Some(Self {
            pass,
            job_id: job_id.to_vec(),
            parts: PartSummary::decode_all(parts),
            log: log.to_vec(),
        })
    }
}

/// Writes `bytes` under a temporary name, and then renames that file to be the manifest.
fn replace_manifest(folder: &WorkFolder, bytes: &[u8]) -> io::Result<()> {
    let new_path = folder.new_manifest_path();
    let mut file = DiskFile::create(&new_path)?;
    file.write_all(bytes)?;
    file.sync()?;
    // The names of the new parts must be on the disk before the manifest that lists them.
    sync_folder(&folder.path)?;
    rename(&new_path, &folder.manifest_path())?;
    sync_folder(&folder.path)
}

/// Verifies the checksum of a manifest, and returns the integers before the checksum. Returns
/// `None` if the checksum or the length is wrong.
fn checked_numbers(bytes: &[u8]) -> Option<Vec<u64>> {
    let (body, stored_checksum) = bytes.split_last_chunk()?;
    let (numbers, stray_bytes) = body.as_chunks();
    if !stray_bytes.is_empty() || u64::from_le_bytes(*stored_checksum) != checksum(body) {
        return None;
    }
    Some(numbers.iter().copied().map(u64::from_le_bytes).collect())
}

fn checksum(bytes: &[u8]) -> u64 {
    crc32fast::hash(bytes).into()
}
