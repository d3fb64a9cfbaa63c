//! Stand-ins for systems other than Unix. No signal is caught, and the processes that a solver
//! starts are not tracked.

use std::{
    io,
    process::{Child, Command},
};

pub fn spawn_solver(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

pub fn kill_solver_then(action: impl FnOnce()) {
    action();
}

pub fn on_ending_signal(_handler: fn(i32)) {}

pub fn end_by_signal(_signal: i32) {}
