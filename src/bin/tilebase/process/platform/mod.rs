//! The handling of signals and child processes, which differs between Unix and other systems.

#[cfg(not(unix))]
mod other_systems;
#[cfg(unix)]
mod unix_children;
#[cfg(unix)]
mod unix_signals;

#[cfg(not(unix))]
pub use other_systems::{end_by_signal, kill_solver_then, on_ending_signal, spawn_solver};
#[cfg(unix)]
pub use {
    unix_children::{kill_solver_then, spawn_solver},
    unix_signals::{end_by_signal, on_ending_signal},
};
