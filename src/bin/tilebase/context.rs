//! The state that a whole run shares. `main` makes one [`Context`] and passes it to the command.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use tilebase::{Ranks, Resources};

use crate::{exit_code::Exit, output::OpenFiles};

/// What a command needs besides its own arguments.
pub struct Context {
    /// The MPI processes of this run. Without MPI there is just one.
    pub ranks: Ranks,
    /// The memory budget and the progress callback.
    pub resources: Resources,
    /// The files that this run reads and writes.
    pub files: OpenFiles,
    /// The highest code passed to [`raise`](Self::raise) so far.
    exit_code: AtomicU8,
}

impl Context {
    pub fn new(ranks: Ranks, resources: Resources, files: OpenFiles) -> Self {
        Self { ranks, resources, files, exit_code: AtomicU8::new(Exit::Yes as u8) }
    }

    /// Raises the exit code to `exit`, unless it is already higher. The command goes on.
    pub fn raise(&self, exit: Exit) {
        self.exit_code.fetch_max(exit as u8, Relaxed);
    }

    /// Returns the code to exit with, unless the command itself fails with an error.
    pub fn exit_code(&self) -> u8 {
        self.exit_code.load(Relaxed)
    }
}
