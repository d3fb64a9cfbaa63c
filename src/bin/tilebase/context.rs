//! Holds the state that all parts of the program share while it runs. `main` makes one [`Context`]
//! and passes it to the command.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use tilebase::{Ranks, Resources};

use crate::{exit_code::Exit, output::OpenFiles};

/// What a command needs besides its own arguments.
pub struct Context {
    /// The MPI ranks, which are the processes that share this job. Without MPI there is one rank.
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
        Self { ranks, resources, files, exit_code: AtomicU8::new(Exit::Success as u8) }
    }

    /// Sets the exit code to `exit`, unless the code is already higher. This does not stop the
    /// command.
    pub fn raise(&self, exit: Exit) {
        self.exit_code.fetch_max(exit as u8, Relaxed);
    }

    /// Returns the highest exit code so far. If the command fails with an error, `main` uses the
    /// code of that error instead.
    pub fn exit_code(&self) -> u8 {
        self.exit_code.load(Relaxed)
    }
}
