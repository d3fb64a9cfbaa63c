//! Keeps a list of the files that the program reads and writes. The program uses this list to:
//!
//! - refuse two outputs that go to the same file,
//! - keep a backup when an output replaces an input file, and
//! - notice when nobody reads any of its outputs any more.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use same_file::Handle;

/// The inputs and outputs of a run. A clone refers to the same list.
#[derive(Clone, Default)]
pub struct OpenFiles(Arc<Mutex<List>>);

#[derive(Default)]
struct List {
    inputs: Vec<Handle>,
    /// The outputs that the user has named. Each is a canonical path, or `-` for standard output.
    named_outputs: Vec<PathBuf>,
    /// The number of outputs that are still open, with or without a name. An output is open until
    /// it is finished, or until its reader closes the pipe.
    open_outputs: usize,
    /// Whether a picture is being written to standard output.
    has_picture_on_stdout: bool,
}

impl OpenFiles {
    fn lock(&self) -> MutexGuard<'_, List> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Records that the program reads `path`. If an output later replaces that file, a backup is
    /// kept. `-` means standard input, which the shell may have connected to a file.
    pub fn note_input(&self, path: &Path) {
        let handle = if path == Path::new("-") {
            Handle::stdin()
        } else if path.is_file() {
            Handle::from_path(path)
        } else {
            return;
        };
        if let Ok(handle) = handle {
            self.lock().inputs.push(handle);
        }
    }

    /// Returns whether the file at `path` is an input. This also finds an input that was opened
    /// under another name, such as a link.
    pub(super) fn is_input(&self, path: &Path) -> bool {
        Handle::from_path(path).is_ok_and(|handle| self.lock().inputs.contains(&handle))
    }

    /// Reserves `path` for one output. Returns false if another output already goes there.
    pub(super) fn reserve(&self, path: PathBuf) -> bool {
        let mut list = self.lock();
        // An output with no name goes to standard output. The shell may have redirected standard
        // output to this same file.
        let has_unnamed_output = list.open_outputs > list.named_outputs.len();
        let is_stdout = path.is_file() && Handle::from_path(&path).ok() == Handle::stdout().ok();
        if list.named_outputs.contains(&path) || (is_stdout && has_unnamed_output) {
            return false;
        }
        list.named_outputs.push(path);
        true
    }

    /// Adds 1 to the number of open outputs.
    pub(super) fn note_opened(&self) {
        self.lock().open_outputs += 1;
    }

    /// Subtracts 1 from the number of open outputs.
    pub(super) fn note_closed(&self) {
        self.lock().open_outputs -= 1;
    }

    pub(super) fn has_open_output(&self) -> bool {
        self.lock().open_outputs > 0
    }

    /// Records that a picture goes to standard output. No other output may then go there.
    pub(super) fn note_picture_on_stdout(&self) {
        self.lock().has_picture_on_stdout = true;
    }

    pub(super) fn has_picture_on_stdout(&self) -> bool {
        self.lock().has_picture_on_stdout
    }
}
