//! Defines [`DiskFile`], a file that is read or written from its start to its end.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use super::{faults, files};

/// A file that notices when the system has lost a write.
#[derive(Debug)]
pub(crate) struct DiskFile {
    file: File,
    /// The number of bytes that the system has reported as written.
    written: u64,
}

impl DiskFile {
    /// Wraps a file that is open for writing.
    pub fn new(file: File) -> Self {
        Self { file, written: 0 }
    }

    /// Creates an empty file at `path`, in place of any file that is there.
    pub fn create(path: &Path) -> io::Result<Self> {
        faults::call(|| File::create(path)).map(Self::new)
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        faults::call(|| File::open(path)).map(Self::new)
    }

    /// Waits until the contents are on the disk. Fails if the file is shorter than what was written
    /// to it.
    pub fn sync(&self) -> io::Result<()> {
        files::sync(&self.file)?;
        if self.file.metadata()?.len() < self.written {
            return Err(io::Error::other("the disk lost some of the data; use another disk"));
        }
        Ok(())
    }
}

impl Read for DiskFile {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        faults::call(|| self.file.read(bytes))
    }
}

impl Write for DiskFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A write that is lost reports the whole length.
        let mut count = bytes.len();
        faults::write(|| self.file.write(bytes).map(|written| count = written))?;
        self.written += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
