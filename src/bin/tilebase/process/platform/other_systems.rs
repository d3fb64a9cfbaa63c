//! Replaces the Unix functions on other systems. These versions catch no signals. They also do not
//! track or kill the processes that the user's solver starts.

use std::{
    io,
    process::{Child, Command},
};

pub fn spawn_solver(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

pub fn kill_solver_then_run(action: impl FnOnce()) {
    action();
}

pub fn on_ending_signal(_handler: fn(i32)) {}

pub fn end_by_signal(_signal: i32) {}

pub fn raise_open_file_limit() {}

pub fn is_line_waiting() -> bool {
    false
}

/// Returns `None`, because these systems cannot read a terminal without waiting.
pub fn without_waiting<T>(_read: impl FnOnce() -> Option<T>) -> Option<T> {
    None
}
