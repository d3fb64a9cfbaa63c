//! The list of the files that a run reads and writes. With it the program refuses two outputs to
//! one place, keeps a copy of an input that an output replaces, and knows when nobody reads any
//! of its outputs any more.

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
    /// The outputs that the user has named: canonical paths, and `-` for standard output.
    named_outputs: Vec<PathBuf>,
    /// The number of outputs, named or not, that are neither finished nor closed by their reader.
    open_outputs: usize,
    /// Whether a picture is being written to standard output.
    has_picture_on_stdout: bool,
}

impl OpenFiles {
    fn lock(&self) -> MutexGuard<'_, List> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that the run reads `path`, so that an output that replaces the file keeps a copy of
    /// it. `-` means standard input, which the shell may have connected to a file.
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

    /// Returns whether the run reads the file at `path`, under any name.
    pub(super) fn is_input(&self, path: &Path) -> bool {
        Handle::from_path(path).is_ok_and(|handle| self.lock().inputs.contains(&handle))
    }

    /// Reserves `place` for one output. Returns false if another output already goes there.
    pub(super) fn reserve(&self, place: PathBuf) -> bool {
        let mut list = self.lock();
        // An output with no name goes to standard output, which the shell may send to this file.
        let has_unnamed_output = list.open_outputs > list.named_outputs.len();
        let is_stdout = place.is_file() && Handle::from_path(&place).ok() == Handle::stdout().ok();
        if list.named_outputs.contains(&place) || (is_stdout && has_unnamed_output) {
            return false;
        }
        list.named_outputs.push(place);
        true
    }

    /// Counts one more open output.
    pub(super) fn note_opened(&self) {
        self.lock().open_outputs += 1;
    }

    /// Counts one open output fewer.
    pub(super) fn note_closed(&self) {
        self.lock().open_outputs -= 1;
    }

    pub(super) fn has_open_output(&self) -> bool {
        self.lock().open_outputs > 0
    }

    /// Notes that a picture is written to standard output, where nothing else may then go.
    pub(super) fn note_picture_on_stdout(&self) {
        self.lock().has_picture_on_stdout = true;
    }

    pub(super) fn has_picture_on_stdout(&self) -> bool {
        self.lock().has_picture_on_stdout
    }
}
