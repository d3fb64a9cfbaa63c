//! Chooses the code for signals, child processes, limits and the terminal that suits the operating
//! system. Unix has a real implementation. Other systems get simple replacements with the same
//! names.

#[cfg(not(unix))]
mod other_systems;
#[cfg(unix)]
mod unix_children;
#[cfg(unix)]
mod unix_limits;
#[cfg(unix)]
mod unix_signals;
#[cfg(unix)]
mod unix_terminal;

#[cfg(not(unix))]
pub use other_systems::{
    end_by_signal, is_line_waiting, kill_solver_then_run, on_ending_signal, raise_open_file_limit,
    spawn_solver, without_waiting,
};
#[cfg(unix)]
pub use {
    unix_children::{kill_solver_then_run, spawn_solver},
    unix_limits::raise_open_file_limit,
    unix_signals::{end_by_signal, on_ending_signal},
    unix_terminal::{is_line_waiting, without_waiting},
};
