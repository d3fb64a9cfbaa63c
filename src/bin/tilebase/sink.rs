//! Where bytes go: standard output, or a file that is replaced whole. No output may destroy
//! another, a table, or the input.

use std::{
    ffi::OsString,
    fs,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tilebase::{Error, Fault, Replacement, Table};

use crate::{interrupt, terminal};

/// What this run reads and writes.
struct Books {
    inputs: Vec<Handle>,
    outputs: Vec<PathBuf>,
    /// The sinks that are neither finished nor closed by their reader.
    open: usize,
    /// Whether a picture has standard output to itself.
    is_stdout_taken: bool,
}

fn books() -> MutexGuard<'static, Books> {
    static BOOKS: Mutex<Books> = Mutex::new(Books {
        inputs: Vec::new(),
        outputs: Vec::new(),
        open: 0,
        is_stdout_taken: false,
    });
    BOOKS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes a file that is read, so that an output of the same name keeps a copy.
pub fn note_input(path: &Path) {
    let file = path.is_file().then(|| Handle::from_path(path));
    books().inputs.extend(if path == Path::new("-") {
        Handle::stdin().ok()
    } else {
        file.and_then(Result::ok)
    });
}

pub struct Sink {
    file: Option<(Replacement, PathBuf)>,
    is_picture: bool,
    /// Whether the work goes on when nobody reads any more, for the sake of its exit code.
    pub must_finish: bool,
    is_closed: bool,
}

impl Sink {
    /// No path means standard output, and so does `-`, which only one output may name.
    pub fn open(path: Option<&Path>, is_picture: bool) -> Result<Self> {
        let is_stdout = path
            .is_none_or(|path| ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path));
        let file =
            path.filter(|_| !is_stdout).map(|path| anyhow::Ok((replace(path)?, path.to_owned())));
        let file = file.transpose()?;
        let place = match &file {
            Some((file, _)) => file.target().map(|it| it.canonicalize().unwrap_or(it.to_owned())),
            None => path.map(|_| "-".into()),
        };
        let mut books = books();
        if let Some((path, place)) = path.zip(place) {
            let is_redirected =
                place.is_file() && Handle::from_path(&place).ok() == Handle::stdout().ok();
            let is_taken =
                books.outputs.contains(&place) || is_redirected && books.open > books.outputs.len();
            ensure!(
                !is_taken,
                "two outputs would go to {}; give each a name of its own",
                path.display()
            );
            books.outputs.push(place);
        }
        books.open += 1;
        books.is_stdout_taken |= is_picture && is_stdout;
        Ok(Self { file, is_picture, must_finish: false, is_closed: false })
    }

    pub fn is_file(&self) -> bool {
        self.file.is_some()
    }

    pub fn is_terminal(&self) -> bool {
        !self.is_file() && io::stdout().is_terminal()
    }

    /// A closed pipe ends the run, once there is nothing else to finish.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if self.is_terminal() {
            terminal::clear_progress();
        }
        let written = match &mut self.file {
            _ if self.is_closed => Err(io::ErrorKind::BrokenPipe.into()),
            Some((file, _)) => file.write_all(bytes),
            None if !self.is_picture && books().is_stdout_taken => io::stderr().write_all(bytes),
            None => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        };
        if written.as_ref().is_err_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            let mut books = books();
            books.open -= usize::from(!std::mem::replace(&mut self.is_closed, true));
            if self.must_finish || books.open > 0 {
                return Ok(());
            }
        }
        let name = || self.file.as_ref().map_or(Path::new("the output"), |(_, path)| path);
        written.with_context(|| format!("cannot write {}", name().display()))
    }

    pub fn finish(self) -> Result<()> {
        books().open -= usize::from(!self.is_closed);
        let Some((file, path)) = self.file else { return Ok(()) };
        let is_input =
            |target: &&Path| Handle::from_path(target).is_ok_and(|it| books().inputs.contains(&it));
        if let Some(input) = file.target().filter(is_input) {
            let backup = back_up(input)
                .with_context(|| format!("cannot keep a copy of {}", path.display()))?;
            warning!(
                "{} is the input too; what it held is now in {}",
                path.display(),
                backup.display()
            );
        }
        Ok(file.commit()?)
    }
}

fn replace(path: &Path) -> Result<Replacement> {
    let is_table = match Table::open(path) {
        Err(Error::Table { fault, .. }) => fault != Fault::NotATable,
        opened => opened.is_ok(),
    };
    let remedy = "choose another name, or delete it";
    ensure!(!is_table, "{} is a table, which this would replace; {remedy}", path.display());
    Ok(interrupt::replace(path)?)
}

/// Gives the file a second name, `NAME.~1~` or the next that is free.
fn back_up(path: &Path) -> io::Result<PathBuf> {
    let name = |number| {
        PathBuf::from(OsString::from_iter([path.into(), OsString::from(format!(".~{number}~"))]))
    };
    let backup =
        (1..u64::MAX).map(name).find(|it| it.symlink_metadata().is_err()).unwrap_or_default();
    fs::hard_link(path, &backup).or_else(|_| fs::copy(path, &backup).map(drop))?;
    Ok(backup)
}
