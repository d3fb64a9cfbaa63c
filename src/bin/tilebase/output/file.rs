//! Writes the bytes of an output to standard output or to a file.
//!
//! The bytes for a file go to a temporary file first. That replaces the old file only when the
//! output is complete. An output must never destroy another output, a table from `tilebase build`,
//! or the input.

use std::{
    fs,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tilebase::{Error, Fault, Replacement, Table};

use super::{open_files::OpenFiles, terminal};
use crate::process::signals;

/// The paths that mean standard output.
const STDOUT_NAMES: [&str; 3] = ["-", "/dev/stdout", "/dev/fd/1"];

/// An open destination for bytes. A file keeps its old contents until [`finish`](Self::finish).
pub struct OutputFile {
    destination: Destination,
    files: OpenFiles,
    is_picture: bool,
    /// Whether the command continues after the program that reads this output has closed the pipe.
    ignores_closed_pipe: bool,
    /// Whether this output is finished, or the program that reads it has closed the pipe.
    is_closed: bool,
}

enum Destination {
    Stdout,
    /// A file, and its path as the user wrote it.
    File {
        replacement: Replacement,
        path: PathBuf,
    },
}

impl OutputFile {
    /// Opens `path`, or standard output if `path` is `None` or `-`.
    ///
    /// Fails if `path` is a table file, cannot be written, or is already used by another output. If
    /// a picture goes to standard output, the other results go to standard error instead.
    pub fn open(files: &OpenFiles, path: Option<&Path>, is_picture: bool) -> Result<Self> {
        let destination = match path {
            Some(path) => open_named(files, path)?,
            None => Destination::Stdout,
        };
        files.note_opened();
        if is_picture && matches!(destination, Destination::Stdout) {
            files.note_picture_on_stdout();
        }
        Ok(Self {
            destination,
            files: files.clone(),
            is_picture,
            ignores_closed_pipe: false,
            is_closed: false,
        })
    }

    /// Lets the command continue when nobody reads this output any more. The exit code then still
    /// reflects all of the command's work.
    pub fn ignore_closed_pipe(&mut self) {
        self.ignores_closed_pipe = true;
    }

    /// Returns whether the bytes go to a named file, and not to standard output.
    pub fn is_file(&self) -> bool {
        matches!(self.destination, Destination::File { .. })
    }

    pub fn is_terminal(&self) -> bool {
        !self.is_file() && io::stdout().is_terminal()
    }

    /// Writes `bytes`. A closed pipe is an error only if no other output is open. So
    /// `tilebase ... | head` still completes the other output files.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if self.is_terminal() {
            terminal::clear_progress();
        }
        let Err(cause) = self.write_all(bytes) else { return Ok(()) };
        if cause.kind() == io::ErrorKind::BrokenPipe {
            self.close();
            if self.ignores_closed_pipe || self.files.has_open_output() {
                return Ok(());
            }
        }
        Err(cause).context(match &self.destination {
            Destination::Stdout => "cannot write the output".to_owned(),
            Destination::File { path, .. } => format!("cannot write {}", path.display()),
        })
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_closed {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        match &mut self.destination {
            Destination::File { replacement, .. } => replacement.write_all(bytes),
            Destination::Stdout if !self.is_picture && self.files.has_picture_on_stdout() => {
                io::stderr().write_all(bytes)
            }
            Destination::Stdout => {
                io::stdout().write_all(bytes)?;
                io::stdout().flush()
            }
        }
    }

    /// Stops counting this output as open.
    fn close(&mut self) {
        if !self.is_closed {
            self.is_closed = true;
            self.files.note_closed();
        }
    }

    /// Replaces the old file with the new file. If the old file was also an input of this command,
    /// a backup copy of it is kept.
    pub fn finish(mut self) -> Result<()> {
        self.close();
        let Destination::File { replacement, path } = self.destination else { return Ok(()) };
        if let Some(target) = replacement.target()
            && self.files.is_input(target)
        {
            let name = path.display();
            let backup =
                back_up(target).with_context(|| format!("cannot keep a copy of {name}"))?;
            warning!("{name} is the input too; what it held is now in {}", backup.display());
        }
        Ok(replacement.commit()?)
    }
}

/// Opens a destination that the user has named. Also reserves it, so that no other output can use
/// it.
fn open_named(files: &OpenFiles, path: &Path) -> Result<Destination> {
    let name = path.display();
    let reserve = |reserved_path: PathBuf| {
        ensure!(
            files.reserve(reserved_path),
            "two outputs would go to {name}; give each a name of its own"
        );
        Ok(())
    };
    if STDOUT_NAMES.map(Path::new).contains(&path) {
        reserve("-".into())?;
        return Ok(Destination::Stdout);
    }
    ensure!(
        !holds_table(path),
        "{name} is a table, which this would replace; choose another name, or delete it"
    );
    let replacement = signals::create_replacement(path)?;
    // A device or a pipe is not replaced, so it has no `target`. Several outputs may share it.
    if let Some(target) = replacement.target() {
        reserve(target.canonicalize().unwrap_or_else(|_| target.to_owned()))?;
    }
    Ok(Destination::File { replacement, path: path.to_owned() })
}

/// Returns whether `path` is a table file. A damaged table file counts too.
fn holds_table(path: &Path) -> bool {
    match Table::open(path) {
        Ok(_) => true,
        Err(Error::Table { fault, .. }) => fault != Fault::NotATable,
        Err(_) => false,
    }
}

/// Makes a backup of the file at `path`, and returns the backup's path. That path is `NAME.~1~`, or
/// has a higher number if that name exists. The backup is a hard link if possible.
fn back_up(path: &Path) -> io::Result<PathBuf> {
    let mut number = 1_u64;
    while backup_path(path, number).symlink_metadata().is_ok() {
        number += 1;
    }
    let backup = backup_path(path, number);
    if fs::hard_link(path, &backup).is_err() {
        fs::copy(path, &backup)?;
    }
    Ok(backup)
}

fn backup_path(path: &Path, number: u64) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".~{number}~"));
    name.into()
}
