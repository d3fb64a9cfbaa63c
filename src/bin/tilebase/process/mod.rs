//! This process and other processes: threads, signals, a user's solver, and MPI launchers.

pub mod mpi_launch;
mod platform;
pub mod signals;
pub mod solver;
pub mod threads;
