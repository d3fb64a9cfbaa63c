//! Tables to files, and back.

use std::{io::Write, ops::Range, path::Path};

use rayon::prelude::*;

use super::{
    Header, Plan, Table, UNNAMED,
    payload::{Payload, Stored, check_chunks, checksum},
};
use crate::{
    Error, Replacement, Resources, Result,
    format::CHUNK,
    platform::{Buffer, threads},
};

/// The bytes that one thread reads, checks or writes at a time.
const PIECE: u64 = 256 * CHUNK as u64;

impl Table {
    /// Opens a stored table. This reads only the header; each chunk is read and checked when a
    /// query needs it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (header, stored) = Stored::open(path.as_ref())?;
        Ok(Self::new(header, Payload::Disk(stored), Some(path.as_ref().to_owned())))
    }

    pub(super) fn store(plan: Plan, file: Replacement, resources: &Resources) -> Result<Self> {
        resources.check(&plan.work(), plan.bytes)?;
        file.expect_room(plan.header.most_file_bytes())?;
        let table = plan.run(resources)?;
        table.save(file, resources)?;
        Ok(table)
    }

    /// Stores the table in `file`. The bytes are the same on every machine.
    pub fn save(&self, mut file: Replacement, resources: &Resources) -> Result<()> {
        let name = file.name().to_owned();
        self.write(&mut file, &name, resources)?;
        file.commit()
    }

    /// The bytes of its file, for whoever stores or sends tables in some other way.
    pub fn to_bytes(&self, resources: &Resources) -> Result<Vec<u8>> {
        resources.check("copying the table", self.file_bytes().into())?;
        let mut bytes = Vec::with_capacity(self.file_bytes() as usize);
        self.write(&mut bytes, self.name(), resources).map(|()| bytes)
    }

    /// The table whose file would hold `bytes`. Every chunk is checked, and copied.
    pub fn from_bytes(bytes: &[u8], resources: &Resources) -> Result<Self> {
        let refuse = |fault| Error::Table { path: UNNAMED.into(), fault };
        let header = Header::decode(bytes, bytes.len() as u64).map_err(refuse)?;
        let rest = &bytes[header.bytes() as usize..];
        let (checksums, payload) = rest.split_at(4 * header.chunks() as usize);
        check_chunks(0, payload, checksums.as_chunks().0).map_err(refuse)?;
        resources.check("copying the table", payload.len() as u128)?;
        let mut buffer = Buffer::zeroed("copying the table", payload.len(), resources)?;
        buffer.bytes_mut()[..payload.len()].copy_from_slice(payload);
        Ok(Self::new(header, Payload::Memory(buffer), None))
    }

    /// The size of its file.
    pub fn file_bytes(&self) -> u64 {
        self.0.header.file_bytes()
    }

    fn write(&self, file: &mut impl Write, name: &Path, resources: &Resources) -> Result<()> {
        let (work, total) = (format!("writing {}", name.display()), self.0.header.payload_bytes());
        let mut put =
            |bytes: &[u8]| file.write_all(bytes).map_err(|cause| Error::file("write", name, cause));
        threads()?;
        let checksums =
            |piece| Ok(self.0.payload.bytes(piece)?.chunks(CHUNK).flat_map(checksum).collect());
        let checksums: Vec<Vec<u8>> =
            self.pieces().into_par_iter().map(checksums).collect::<Result<_>>()?;
        put(&self.0.header.encode())?;
        put(&checksums.concat())?;
        for piece in self.pieces() {
            resources.report(&work, piece.start, Some(total))?;
            put(&self.0.payload.bytes(piece)?)?;
        }
        Ok(())
    }

    /// The payload's bytes, in runs of whole chunks.
    pub(super) fn pieces(&self) -> Vec<Range<u64>> {
        let total = self.0.header.payload_bytes();
        (0..total).step_by(PIECE as usize).map(|start| start..total.min(start + PIECE)).collect()
    }

    /// The same table in memory, if it fits there.
    pub(super) fn in_memory(&self, resources: &Resources) -> Result<Option<Self>> {
        let reading = Plan::reading(self);
        resources.fits(reading.bytes).then(|| reading.run(resources)).transpose()
    }

    /// The payload of a table in memory.
    pub(super) fn entries(&self) -> &[u8] {
        let Payload::Memory(buffer) = &self.0.payload else { return &[] };
        &buffer.bytes()[..self.0.header.payload_bytes() as usize]
    }

    /// The same table, wholly in memory.
    pub(super) fn load(&self, work: &str, resources: &Resources) -> Result<Self> {
        let Payload::Disk(stored) = &self.0.payload else { return Ok(self.clone()) };
        let bytes = self.0.header.payload_bytes() as usize;
        let mut buffer = Buffer::zeroed(work, bytes, resources)?;
        threads()?;
        let pieces = buffer.bytes_mut()[..bytes].par_chunks_mut(PIECE as usize).enumerate();
        pieces.try_for_each(|(i, piece)| stored.fill(i as u64 * PIECE / CHUNK as u64, piece))?;
        Ok(Self::new(self.0.header.clone(), Payload::Memory(buffer), self.0.path.clone()))
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, io};

    use super::*;
    use crate::TableKind;

    /// A disk that is full after so many bytes.
    struct Cramped(Replacement, usize);

    impl Write for Cramped {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            if self.1 == 0 {
                return Err(io::ErrorKind::StorageFull.into());
            }
            let written = self.0.write(&bytes[..bytes.len().min(self.1)])?;
            self.1 -= written;
            Ok(written)
        }

        fn flush(&mut self) -> io::Result<()> {
            self.0.flush()
        }
    }

    #[test]
    fn a_write_that_fails_at_any_point_leaves_the_old_file_and_nothing_like_a_table() {
        let (folder, resources) = (tempfile::tempdir().unwrap(), Resources::new());
        let path = folder.path().join("t.tb");
        fs::write(&path, "old").unwrap();
        for kind in TableKind::ALL {
            let table = Table::build(&"1 2 3/4 5 0".parse().unwrap(), kind, &resources).unwrap();
            for room in 0..table.file_bytes() as usize {
                let mut file = Cramped(Replacement::create(&path).unwrap(), room);
                let failure = table.write(&mut file, &path, &resources).unwrap_err();
                assert!(failure.to_string().contains("free some space"));
                assert!(Table::open(file.0.unfinished().unwrap()).is_err());
                drop(file);
                assert_eq!(fs::read_to_string(&path).unwrap(), "old");
                assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
            }
        }
    }
}
