//! Handles the program's threads and signals, and its contact with other processes.
//!
//! - `threads` starts the thread pool.
//! - `signals` cleans up when a signal such as Ctrl-C ends the program.
//! - `solver` runs the user's own solver program, for `check program`.
//! - `mpi_launch` joins the other copies of this program, if `mpirun` or `srun` started several.
//! - `platform` has the code that differs between Unix and other systems.

pub mod mpi_launch;
mod platform;
pub mod signals;
pub mod solver;
pub mod threads;

pub use platform::{is_line_waiting, raise_open_file_limit, without_waiting};
